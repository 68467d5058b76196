"""Which route and reply are played on each throw of three d20s.

The input is an array of keys by route, cut and column. A key is a graded value with a label in its low bits, so min
and max both choose and say what was chosen. A *cell* is one route with the two cuts that it leaves to the hunter.
"""

from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from game.rules.model import Deal
from game.rules.turn import stands
from game.solver.tables import Floats, Ints

_FACES = np.array(list(combinations_with_replacement(range(20), 3))).T


@lru_cache(maxsize=256)
def dealt(deal: Deal, kinds: tuple[str, ...]) -> tuple[Ints, Floats]:
    """Each throw that can come up, as three rows of faces from the lowest, and its chance."""
    names = list(dict.fromkeys(kinds))
    kind_of, every = np.array([names.index(kind) for kind in kinds]), frozenset(kinds)
    second = np.array([stands(deal, b, [a], every) for a, b in product(names, repeat=2)])
    third = np.array([stands(deal, c, [a, b], every) for a, b, c in product(names, repeat=3)])
    second = second.reshape([len(names)] * 2)[np.ix_(kind_of, kind_of)]
    third = third.reshape([len(names)] * 3)[np.ix_(kind_of, kind_of, kind_of)]
    ordered = (second / second.sum(-1, keepdims=True))[:, :, None] * third / third.sum(-1, keepdims=True) / 20
    throw = [400, 20, 1] @ np.sort(np.indices((20, 20, 20)).reshape(3, -1), axis=0)
    chances = np.bincount(throw, ordered.ravel())[[400, 20, 1] @ _FACES].astype(np.float64)
    return _FACES[:, chances > 0], chances[chances > 0]


class Throws(NamedTuple):
    first: Ints  # each cell's first cut, as an index into the flat routes and cuts
    second: Ints  # its other one, for the last cells: those where the choice between them is in doubt
    cells: Ints  # three rows: the cells that each throw offers
    chances: Floats

    def answered(self, keys: Ints) -> Ints:
        """Each cell's key, once the hunter has chosen."""
        keys = keys.reshape(-1, keys.shape[-1])
        cells = keys.take(self.first, axis=0)
        if len(self.second):
            doubtful = cells[-len(self.second) :]
            np.minimum(doubtful, keys.take(self.second, axis=0), out=doubtful)
        return cells

    def chosen(self, cells: Ints) -> Ints:
        chosen: Ints = cells.take(self.cells[0], axis=0)
        for row in self.cells[1:]:
            np.maximum(chosen, cells.take(row, axis=0), out=chosen)
        return chosen


def throws_of(faces: Ints, chances: Floats, cut_of: Ints, risks_of: Ints, same_as: Ints | None) -> Throws:
    """Of two cuts with the same `risks_of`, the hunter takes the earlier. With `same_as`, equal throws are merged."""
    cuts, routes = len(risks_of), faces if same_as is None else same_as[faces]
    one, another = cut_of[faces[[1, 2, 0]]], cut_of[faces[[2, 0, 1]]]
    low, high = np.minimum(one, another), np.maximum(one, another)
    high = np.where(risks_of[low] == risks_of[high], low, high)
    codes, cells = np.unique((low != high) * 8000 + routes * 400 + low * 20 + high, return_inverse=True)
    cells, route = cells.reshape(3, -1), codes % 8000 // 400 * cuts
    if same_as is not None:
        cells.sort(axis=0)
        _, kept, merged = np.unique([1 << 28, 1 << 14, 1] @ cells, return_index=True, return_inverse=True)
        cells, chances = cells[:, kept].copy(), np.bincount(merged, chances).astype(np.float64)
    return Throws(route + codes % 400 // 20, (route + codes % 20)[codes >= 8000], cells, chances)


@lru_cache(maxsize=512)
def merged_throws(deal: Deal, kinds: tuple[str, ...], *classes: tuple[int, ...]) -> Throws:
    cut_of, risks_of, same_as = map(np.array, classes)
    return throws_of(*dealt(deal, kinds), cut_of, risks_of, same_as)
