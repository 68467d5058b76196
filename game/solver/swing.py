"""What the two route checks and the d6s do to the gap, worked out once.

The chance of any result is linear in each side's chance to pass, since a push alone fixes its chance of a natural.
So a turn's value is A + B*q + C*h + D*q*h, for pass chances q and h. Those four are the "terms".

A turn lands in one of four ways, numbered 2 * (the quarry passed) + (it has a break).
"""

from functools import cache
from itertools import product

import numpy as np

from game.rules.turn import gap_signs, result_of
from game.solver.arrays import Floats, Ints

LEAST, MOST = -18, 12
SWINGS = np.arange(LEAST, MOST + 1)


def _results(push: bool) -> list[tuple[int, bool, tuple[float, float]]]:
    """A die that stands for each kind of result, whether it passes, and its chance as a + b * (chance to pass)."""
    one, twenty = (1 / 400, 39 / 400) if push else (1 / 20, 1 / 20)
    return [(1, False, (one, 0)), (2, False, (1 - one, -1)), (19, True, (-twenty, 1)), (20, True, (twenty, 0))]


@cache
def _spread(signs: tuple[int, ...]) -> Floats:
    totals = np.array(list(product(range(1, 7), repeat=len(signs)))) @ signs
    return np.bincount(totals - LEAST, minlength=len(SWINGS)) / len(totals)


@cache
def kernel(quarry_push: bool, hunter_push: bool) -> Floats:
    """The weight of each term on each landing and swing."""
    weights = np.zeros((4, 4, len(SWINGS)))
    for (ours, passed, q), (theirs, they_passed, h) in product(_results(quarry_push), _results(hunter_push)):
        result = result_of(ours, passed, theirs, they_passed)
        terms = np.outer(h, q).ravel()
        weights[:, 2 * result.quarry_passed + result.quarry_break] += np.outer(terms, _spread(gap_signs(result)))
    return weights


def _columns(widest: int) -> int:
    return widest + 2 + MOST - LEAST


def cells(gaps: Ints, widest: int) -> Ints:
    """For rows of gaps after lead and detour, where their four terms are in a flat `terms`: four rows for each.

    Past either end of the columns, no swing can bring the gap back.
    """
    columns = np.clip(gaps + MOST, 0, _columns(widest) - 1)
    by_term: Ints = (columns[:, None] + np.arange(4)[:, None] * _columns(widest)).reshape(-1, widest)
    return by_term


@cache
def _window(widest: int) -> Ints:
    """For each landing, swing and column, the index into a flat table of landings by gaps 0 to `widest` + 1."""
    gaps = np.clip(SWINGS[:, None] + np.arange(-MOST, widest + 2 - LEAST), 0, widest + 1)
    window: Ints = (np.arange(4)[:, None, None] * (widest + 2) + gaps).reshape(4 * len(SWINGS), -1)
    return window


def terms(landings: Floats, quarry_push: bool, hunter_push: bool) -> Floats:
    """The four terms for every shifted gap, from the value of each landing at each gap."""
    return kernel(quarry_push, hunter_push).reshape(4, -1) @ landings.take(_window(landings.shape[1] - 2))


def landed(weights: Floats, where: Ints, widest: int, quarry_push: bool, hunter_push: bool) -> Floats:
    """The reverse of `terms`: from the weights on some of its cells, the chance of each landing and gap."""
    by_term = np.bincount(where.ravel(), weights.ravel(), 4 * _columns(widest)).reshape(4, -1)
    chances = kernel(quarry_push, hunter_push).reshape(4, -1).T @ by_term
    flat = np.bincount(_window(widest).ravel(), chances.ravel(), 4 * (widest + 2))
    return flat.reshape(4, widest + 2).astype(np.float64, copy=False)
