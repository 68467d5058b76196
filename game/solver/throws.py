"""Which route and reply are played on each throw of three d20s, at every gap.

The input is an array of keys by route, cut and gap for each trick. A key is a graded value with a label in its low
bits, so min and max both choose and say what was chosen. Routes are in order of the hunter's chance, its surest first,
and routes with the same chance share a cut.
"""

from functools import lru_cache, reduce
from itertools import combinations_with_replacement

import numpy as np

from game.solver.arrays import Floats, Ints

A, B, C = np.array(list(combinations_with_replacement(range(20), 3))).T
CHANCES = np.where(A == C, 1, np.where((A == B) | (B == C), 3, 6)) / 8000
BEST_OF_THREE = np.diff(np.arange(21) ** 3) / 8000


def prefers_surer(keys: Ints) -> bool:
    """Whether the hunter always cuts by its surer route, as it does unless it wants to hang back."""
    return bool((keys[:, 1:] >= keys[:, :-1]).all())


@lru_cache(maxsize=256)
def _cells(cut_of: tuple[int, ...], same_as: tuple[int, ...]) -> tuple[Ints, Floats]:
    """The three cells that each throw chooses among, and its chance. Throws with the same cells are merged."""
    cuts, routes = np.array(cut_of), np.array(same_as) * (max(cut_of) + 1)
    cells = np.sort([routes[A] + cuts[B], routes[B] + cuts[A], routes[C] + cuts[A]], axis=0)
    _, first, merged = np.unique([1 << 20, 1 << 10, 1] @ cells, return_index=True, return_inverse=True)
    return cells[:, first].copy(), np.bincount(merged, CHANCES).astype(np.float64)


def by_best_play(
    tricks: list[Ints], cut_of: tuple[int, ...], same_as: tuple[int, ...], surer: bool
) -> tuple[Ints, Floats]:
    """The chosen keys, and the chance of each row of them. `same_as` gives the first route with the same odds."""
    _, cuts, gaps = tricks[0].shape
    if cuts == 1:
        # With one cut or none, a route's worth does not depend on the others: ranking twenty replaces 1,540 throws.
        return np.sort(reduce(np.maximum, tricks)[:, 0], axis=0), BEST_OF_THREE
    if surer:
        # The hunter's cut is then A, unless the quarry took that.
        best, ((first, *others), chances) = reduce(np.maximum, tricks).reshape(-1, gaps), _cells(cut_of, same_as)
        chosen = best.take(first, axis=0)
        for cells in others:
            np.maximum(chosen, best.take(cells, axis=0), out=chosen)
        return chosen, chances
    taken = (_answered(keys, cut_of, *throw) for keys in tricks for throw in ((A, B, C), (B, A, C), (C, A, B)))
    return reduce(np.maximum, taken), CHANCES


def by_habit(keys: Ints, cut_of: tuple[int, ...], faces: list[int], habit: str) -> tuple[Ints, Floats]:
    """For a quarry that always takes its lowest or highest die."""
    rows = np.argsort(faces)
    return _answered(keys, cut_of, *(rows[die] for die in ((A, B, C) if habit == "lowest" else (C, A, B)))), CHANCES


def _answered(keys: Ints, cut_of: tuple[int, ...], taken: Ints, one: Ints, another: Ints) -> Ints:
    cuts = np.array(cut_of)
    least: Ints = np.minimum(keys[taken, cuts[one]], keys[taken, cuts[another]])
    return least
