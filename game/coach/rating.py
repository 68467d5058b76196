"""A rating that travels: that of a model player who would blunder as much in the same positions."""

from bisect import bisect_left
from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from game.coach.review import Judged
from game.text.messages import N_

PERFECT, BLIND = 2400, 1100
LOWEST = 400
LEAST_DECISIONS = 30
HALF_FELT = 0.005  # this loss counts as half a blunder. How often one errs travels between stories better than how far.
BANDS = {N_("master"): 2100, N_("expert"): 1800, N_("skilled"): 1550, N_("apprentice"): 1350, N_("novice"): LOWEST}
# The model players, evenly spaced in rating from just under perfect to blind. Records keep a figure for each.
# One takes a choice with a weight of exp(-loss * keenness).
RUNGS = 10
KEENNESS = tuple(25 * ((RUNGS / rung) ** 2 - 1) for rung in range(1, RUNGS + 1))


class Graded(NamedTuple):
    decisions: int
    blunders: float
    expected: list[float]  # the blunders of each model player


class Rating(NamedTuple):
    value: int
    margin: int  # two standard errors
    decisions: int

    @property
    def band(self) -> str:
        return next(name for name, least in BANDS.items() if self.value >= least)


def graded(decisions: Sequence[Judged]) -> Graded:
    positions = [list(map(each.appraisal.loss, each.appraisal.values)) for each in decisions]
    expected = [round(sum(_expected(losses, keenness) for losses in positions), 4) for keenness in KEENNESS]
    return Graded(len(decisions), sum(_felt(each.loss) for each in decisions), expected)


def _felt(loss: float) -> float:
    return loss / (loss + HALF_FELT)


def _expected(losses: list[float], keenness: float) -> float:
    weights = [exp(-loss * keenness) for loss in losses]
    return sum(weight * _felt(loss) for weight, loss in zip(weights, losses, strict=True)) / sum(weights)


def rating_from(games: Sequence[Graded]) -> Rating | None:
    """None on too little evidence."""
    decisions, made = sum(game.decisions for game in games), sum(game.blunders for game in games)
    ladder = [0.0, *map(sum, zip(*(game.expected for game in games), strict=True))]
    if decisions < LEAST_DECISIONS or ladder[-1] <= ladder[-2]:
        return None
    # Blunders are counted as rare events, whose variance is their number.
    doubt = 2 * sqrt(max(made, 1))
    margin = (_on(ladder, made - doubt) - _on(ladder, made + doubt)) / 2
    return Rating(round(_on(ladder, made)), round(margin), decisions)


def _on(ladder: list[float], blunders: float) -> float:
    """In a straight line between two model players, or on past the last."""
    if blunders <= 0:
        return PERFECT
    rung = min(bisect_left(ladder, blunders), RUNGS)
    down = rung - (ladder[rung] - blunders) / (ladder[rung] - ladder[rung - 1])
    return max(PERFECT - (PERFECT - BLIND) * down / RUNGS, LOWEST)
