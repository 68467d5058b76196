"""Luck and skill in a chase. Every step moves the value, and each move is a roll's doing or a choice's."""

from typing import NamedTuple

from game.coach.judge import DOUBTFUL, NOISE, Appraisal, appraise
from game.play.game import Game
from game.rules.choice import Choice
from game.rules.rulings import NO_EDGES, Ruling
from game.rules.stage import Side, for_side
from game.rules.state import Decision
from game.solver import Solution

# These rolls finish what the roll before began, and are counted with it.
SECOND_HALVES = ("redeal", "gap_dice", "tracking")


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


class Apart(NamedTuple):
    """A decision that is neither luck nor skill."""

    step: int
    why: str  # "secret", "conscience" or "referee"
    change: float


class Review(NamedTuple):
    """From one side. In a chase that has not ended, `result` is the value where it stands."""

    start: float
    luck: float
    own_errors: float
    their_errors: float
    result: float
    decisions: list[Judged]
    rolls: list[Rolled]
    apart: list[Apart]  # these count in `start`
    curve: list[float]  # the value at the start, and at the end of each turn

    @property
    def mistakes(self) -> list[Judged]:
        return [judged for judged in self.decisions if judged.loss >= DOUBTFUL]


def review(game: Game, solution: Solution, side: Side | None = None, steps: range | None = None) -> Review:
    """Of the player's side, unless another is given, and over all the steps or some."""
    side, steps = side or game.options.side, range(len(game.steps)) if steps is None else steps
    first = game.steps[steps[0]].before if steps else game.state if game.steps else game.first
    start = value = for_side(side, solution.value(first))
    luck = own_errors = their_errors = 0.0
    decisions, rolls, apart, by_turn, began = [], [], [], {0: start}, None
    for index in steps:
        step = game.steps[index]
        began = index if began is None else began
        follows = game.steps[index + 1] if index + 1 in steps else None
        if (bonus := _bonus_worth(game, solution, index)) is not None:
            apart.append(Apart(index, "referee", bonus if side == "quarry" else -bonus))
            value += apart[-1].change
        if follows and follows.waited_for.topic in SECOND_HALVES and not isinstance(follows.answer, Ruling):
            continue
        before, value = value, for_side(side, solution.value(step.after))
        change, roll, began = value - before, began, None
        by_turn[max(step.before.turn, 1)] = value
        if isinstance(step.answer, Ruling):
            apart.append(Apart(index, "referee", change))
        elif not isinstance(step.waited_for, Decision) or not isinstance(step.answer, Choice):
            rolls.append(Rolled(roll, change))
            luck += change
        elif (
            step.waited_for.side == side
            and (why := game.story.set_apart(step.before, step.waited_for))
            and len(step.waited_for.choices) > 1
        ):
            apart.append(Apart(index, why, change))
        else:
            if abs(change) <= NOISE:
                luck += change  # rounding, which is nobody's error
            elif step.waited_for.side == side:
                own_errors += change
            else:
                their_errors += change
            if step.waited_for.side == side and game.asks(step.before, step.waited_for):
                decisions.append(Judged(index, appraise(solution, step.before, step.waited_for), step.answer))
    start += sum(each.change for each in apart)
    return Review(start, luck, own_errors, their_errors, value, decisions, rolls, apart, list(by_turn.values()))


def _bonus_worth(game: Game, solution: Solution, index: int) -> float | None:
    """What a referee's bonus made of a roll, against the same dice without it. None if it made no difference."""
    step = game.steps[index]
    if not index or game.steps[index - 1].edges == NO_EDGES or isinstance(step.answer, Choice | Ruling):
        return None
    plain = game.rules.roll(step.before, step.answer, [])
    return None if plain == step.after else solution.value(step.after) - solution.value(plain)
