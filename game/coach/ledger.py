"""What follows from each of two choices: how often it ends in capture, and what it scores when it does not."""

from functools import lru_cache
from typing import NamedTuple

from game.coach.judge import Appraisal, values_against
from game.rules.base import Rules
from game.rules.choice import Choice
from game.rules.stage import for_side
from game.solver.solution import Solution

# The chase is solved again with capture scoring this much. Each value then rises by this, times the chance of capture.
TOKEN = 2.0**-17


@lru_cache(maxsize=32)
def counting_captures(rules: Rules) -> Rules:
    return type(rules)(rules.numbers._replace(scores={**rules.numbers.scores, "caught": TOKEN}))


class Prospect(NamedTuple):
    """Of one choice, with perfect play after it."""

    caught: float
    value: float  # the quarry's

    @property
    def score(self) -> float | None:
        """The quarry's, on average, when it gets away."""
        return min(self.value / (1 - self.caught), 1.0) if self.caught < 0.9995 else None


class Ledger(NamedTuple):
    """What the first has over the second, for the side that decides. The two parts add up to the difference."""

    first: Prospect
    second: Prospect
    by_capture: float
    by_score: float

    @property
    def turns_on_capture(self) -> bool:
        return self.by_capture >= self.by_score


def prospect(appraisal: Appraisal, counting: Solution, choice: Choice) -> Prospect:
    value = for_side(appraisal.side, appraisal.values[choice])
    (raised,) = values_against(counting, appraisal.state, [choice], appraisal.replies)
    return Prospect(round(min(max((raised - value) / TOKEN, 0.0), 1.0), 4), value)


def ledger(appraisal: Appraisal, counting: Solution, one: Choice, another: Choice) -> Ledger:
    """`counting` is the solution of `counting_captures`."""
    first, second = (prospect(appraisal, counting, each) for each in (one, another))
    scores = [each for each in (first.score, second.score) if each is not None]
    by_capture = (second.caught - first.caught) * sum(scores) / (len(scores) or 1)
    sign = 1 if appraisal.side == "quarry" else -1
    return Ledger(first, second, sign * by_capture, sign * (first.value - second.value - by_capture))
