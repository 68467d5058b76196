"""What the two route checks and the d6s do to the gap, worked out once.

The chance of any result is linear in each side's chance to pass, since a push alone fixes its chance of a natural.
So whatever depends on the result is A + B*q + C*h + D*q*h on average, for pass chances q and h. Those are the "terms".
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from game.rules.turn import Attempt, Checks, checks_of

# A die that stands for each kind of roll, and whether it passes.
_ROLLS = ((1, False), (2, False), (19, True), (20, True))
RESULTS: tuple[Checks, ...] = tuple(
    dict.fromkeys(checks_of(*ours, *theirs) for ours, theirs in product(_ROLLS, _ROLLS))
)
LEAST, MOST = -18, 12


class Spread(NamedTuple):
    """The chance of each total of some signed d6s, from the least."""

    least: int
    chances: tuple[float, ...]

    @property
    def mean(self) -> float:
        return self.least + (len(self.chances) - 1) / 2


def _spread(signs: tuple[int, ...]) -> Spread:
    totals = Counter(map(sum, product(*(range(sign, 7 * sign, sign) for sign in signs))))
    return Spread(min(totals), tuple(totals[total] / totals.total() for total in sorted(totals)))


_BY_RESULT = [_spread(result.signs) for result in RESULTS]
SPREADS = tuple(dict.fromkeys(_BY_RESULT))
SPREAD_OF = tuple(map(SPREADS.index, _BY_RESULT))


def _shares(push: bool) -> list[tuple[float, float]]:
    """The chance of each kind of roll, as a + b * (the chance to pass)."""
    one, twenty = (1 / 400, 39 / 400) if push else (1 / 20, 1 / 20)
    return [(one, 0), (1 - one, -1), (-twenty, 1), (twenty, 0)]


@cache
def kernel(quarry_push: bool, hunter_push: bool) -> list[list[float]]:
    """The weight of each term on each result."""
    weights = [[0.0] * len(RESULTS) for _ in range(4)]
    for ours, q in zip(_ROLLS, _shares(quarry_push), strict=True):
        for theirs, h in zip(_ROLLS, _shares(hunter_push), strict=True):
            for term, (a, b) in enumerate(product(h, q)):
                weights[term][RESULTS.index(checks_of(*ours, *theirs))] += a * b
    return weights


def spread_of(checks: Checks) -> Spread:
    return SPREADS[SPREAD_OF[RESULTS.index(checks)]]


def chances(attempt: Attempt) -> list[tuple[Checks, float]]:
    """Of each result of a dealt turn's checks."""
    q, h, weights = attempt.quarry.chance, attempt.hunter.chance, kernel(attempt.quarry.push, attempt.hunter.push)
    found = ((result, a + b * q + (c + d * q) * h) for result, a, b, c, d in zip(RESULTS, *weights, strict=True))
    return [(result, chance) for result, chance in found if chance > 1e-12]
