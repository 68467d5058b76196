"""A rating that means the same in every story: losses, against those of blind choice in the same positions."""

from collections.abc import Sequence
from math import cbrt, sqrt
from statistics import fmean
from typing import NamedTuple

from game.coach.review import Judged

PERFECT, BLIND = 2400, 1150
LOWEST = 400
LEAST_DECISIONS = 30
HALF_FELT = 0.01  # a loss of this size counts as half a blunder, so that one fatal fork cannot outweigh a whole game
BANDS = {"master": 2100, "expert": 1800, "skilled": 1550, "apprentice": 1350, "novice": LOWEST}

Graded = tuple[int, float, float]  # decisions, the blunders made in them, and those that blind choice would make


class Rating(NamedTuple):
    value: int
    margin: int  # two standard errors
    decisions: int

    @property
    def band(self) -> str:
        return next(name for name, least in BANDS.items() if self.value >= least)


def graded(decisions: Sequence[Judged]) -> Graded:
    blind = (fmean(_felt(each.appraisal.loss(choice)) for choice in each.appraisal.values) for each in decisions)
    return len(decisions), sum(_felt(each.loss) for each in decisions), sum(blind)


def _felt(loss: float) -> float:
    return loss / (loss + HALF_FELT)


def rating_from(games: Sequence[Graded]) -> Rating | None:
    """None on too little evidence."""
    decisions, made, blind = (sum(game[column] for game in games) for column in range(3))
    if decisions < LEAST_DECISIONS or not blind:
        return None
    value = PERFECT - (PERFECT - BLIND) * cbrt(made / blind)
    # Blunders are counted as rare events, whose variance is their number.
    counted = max(made, 1)
    error = (PERFECT - BLIND) * cbrt(counted / blind) / (3 * sqrt(counted))
    return Rating(round(max(value, LOWEST)), round(2 * error), int(decisions))
