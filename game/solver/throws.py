"""Which route and reply are played on each throw of three d20s, at every gap.

The input is an array of keys by route, cut and gap for each trick. A key is a graded value with a label in its low
bits, so min and max both choose and say what was chosen. Routes are in order of the hunter's chance, its surest first,
and routes with the same chance share a cut.
"""

from functools import cache, reduce
from itertools import combinations_with_replacement

import numpy as np

from game.solver.arrays import Floats, Ints

A, B, C = np.array(list(combinations_with_replacement(range(20), 3))).T
CHANCES = np.where(A == C, 1, np.where((A == B) | (B == C), 3, 6)) / 8000
BEST_OF_THREE = np.diff(np.arange(21) ** 3) / 8000


def prefers_surer(keys: Ints) -> bool:
    """Whether the hunter always cuts by its surer route, as it does unless it wants to hang back."""
    return bool((keys[:, 1:] >= keys[:, :-1]).all())


@cache
def _cells(cut_of: tuple[int, ...]) -> tuple[Ints, Ints, Ints]:
    cuts, width = np.array(cut_of), max(cut_of) + 1
    return A * width + cuts[B], B * width + cuts[A], C * width + cuts[A]


def by_best_play(tricks: list[Ints], cut_of: tuple[int, ...], surer: bool) -> tuple[Ints, Floats]:
    """The chosen keys, and the chance of each row of them."""
    _, cuts, gaps = tricks[0].shape
    if cuts == 1:
        # With one cut or none, a route's worth does not depend on the others: ranking twenty replaces 1,540 throws.
        return np.sort(reduce(np.maximum, tricks)[:, 0], axis=0), BEST_OF_THREE
    if surer:
        # The hunter's cut is then A, unless the quarry took that.
        best, (first, *others) = reduce(np.maximum, tricks).reshape(-1, gaps), _cells(cut_of)
        chosen = best.take(first, axis=0)
        for cells in others:
            np.maximum(chosen, best.take(cells, axis=0), out=chosen)
        return chosen, CHANCES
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
