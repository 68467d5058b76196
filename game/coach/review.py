"""Luck and skill in a chase. Every step moves the value, and each move is a roll's doing or a choice's."""

from typing import NamedTuple

from game.coach.judge import DOUBTFUL, NOISE, Appraisal, appraise
from game.play.game import Game
from game.rules.model import for_side
from game.rules.state import Choice, Decision
from game.solver import Solution

# These rolls finish what the roll before began, and are counted with it.
SECOND_HALVES = ("gap_dice", "tracking")


class Judged(NamedTuple):
    step: int
    appraisal: Appraisal
    choice: Choice

    @property
    def loss(self) -> float:
        return self.appraisal.loss(self.choice)


class Rolled(NamedTuple):
    step: int
    luck: float


class Review(NamedTuple):
    """From the player's side. In a chase that has not ended, `result` is the value where it stands."""

    start: float
    luck: float
    own_errors: float
    their_errors: float
    result: float
    decisions: list[Judged]
    rolls: list[Rolled]
    curve: list[float]  # the value at the start, and at the end of each turn

    @property
    def mistakes(self) -> list[Judged]:
        return [judged for judged in self.decisions if judged.loss >= DOUBTFUL]


def review(game: Game, solution: Solution) -> Review:
    start = value = for_side(game.options.side, solution.value(game.first))
    luck = own_errors = their_errors = 0.0
    decisions, rolls, by_turn = [], [], {0: start}
    for index, step in enumerate(game.steps):
        if step.after.phase in SECOND_HALVES and index + 1 < len(game.steps):
            continue
        before, value = value, for_side(game.options.side, solution.value(step.after))
        change = value - before
        by_turn[max(step.before.turn, 1)] = value
        if not isinstance(step.waited_for, Decision) or not isinstance(step.answer, Choice):
            rolls.append(Rolled(index - (step.before.phase in SECOND_HALVES), change))
            luck += change
            continue
        if abs(change) <= NOISE:
            luck += change  # rounding, which is nobody's error
        elif step.waited_for.side == game.options.side:
            own_errors += change
        else:
            their_errors += change
        if game.asks(step.before, step.waited_for):
            decisions.append(Judged(index, appraise(solution, step.before, step.waited_for), step.answer))
    return Review(start, luck, own_errors, their_errors, value, decisions, rolls, list(by_turn.values()))
