"""Luck and skill in a chase. Every step moves the value, and each move is a roll's doing or a choice's."""

from typing import NamedTuple

from game.coach.judge import DOUBTFUL, NOISE, Appraisal, appraise_at
from game.play.game import Game, Solutions
from game.rules.choice import Choice
from game.rules.rulings import NO_EDGES, Ruling
from game.rules.stage import Side, for_side
from game.rules.state import Decision, State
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


def _is_veiled(game: Game, steps: int, state: State) -> bool:
    """Whether a turn is under way with a route in it that is still a secret, so that it cannot be valued."""
    if not (state.routes and game.story.has_secrets):
        return False
    secrets = game.story.secrets_among(state, Decision("route", "quarry", ()))
    return not (game.met | game.ways_taken(steps)).issuperset(secrets)


def review(game: Game, solutions: Solutions, side: Side | None = None, steps: range | None = None) -> Review:
    """Of the player's side, unless another is given, and over all the steps or some."""
    side, steps = side or game.options.side, range(len(game.steps)) if steps is None else steps
    first = game.steps[steps[0]].before if steps else game.state if game.steps else game.first
    solution = solutions(game.known_rules(steps.start))
    start = value = for_side(side, solution.value(first))
    luck = own_errors = their_errors = 0.0
    decisions, rolls, apart, by_turn, began, secret = [], [], [], {0: start}, None, None
    for index in steps:
        step = game.steps[index]
        began = index if began is None else began
        follows = game.steps[index + 1] if index + 1 in steps else None
        was_known, solution = solution, solutions(game.known_rules(index + 1))
        if _is_veiled(game, index + 1, step.after):
            secret = index if secret is None and isinstance(step.answer, Choice) else secret
            continue
        if (bonus := _bonus_worth(game, solution, index)) is not None:
            apart.append(Apart(index, "referee", bonus if side == "quarry" else -bonus))
            value += apart[-1].change
        if follows and follows.waited_for.topic in SECOND_HALVES and not isinstance(follows.answer, Ruling):
            continue
        before, value = value, for_side(side, solution.value(step.after))
        change, roll, began = value - before, began, None
        by_turn[max(step.before.turn, 1)] = value
        decision = (
            step.waited_for if isinstance(step.waited_for, Decision) and isinstance(step.answer, Choice) else None
        )
        why = game.story.set_apart(step.before, decision) if decision and decision.side == side else None
        if isinstance(step.answer, Ruling):
            apart.append(Apart(index, "referee", change))
        elif secret is not None or solution is not was_known:
            apart.append(Apart(index if secret is None else secret, "secret", change))
            secret = None
        elif decision is None or not isinstance(step.answer, Choice):
            rolls.append(Rolled(roll, change))
            luck += change
        elif why and len(decision.choices) > 1:
            apart.append(Apart(index, why, change))
        elif decision.side == side and game.asks(step.before, decision):
            decisions.append(judged := Judged(index, appraise_at(game, index, solutions), step.answer))
            # What a reply that was announced gives away is the other side's error, and is counted when it is made.
            own_errors -= judged.loss
            their_errors += change + judged.loss if judged.appraisal.replies else 0.0
            luck += 0.0 if judged.appraisal.replies else change + judged.loss
        elif abs(change) <= NOISE or (decision.side == side and side in game.sides):
            luck += change  # rounding, or a choice that was not asked, is nobody's error
        elif decision.side == side:
            own_errors += change
        else:
            their_errors += change
    start += sum(each.change for each in apart)
    return Review(start, luck, own_errors, their_errors, value, decisions, rolls, apart, list(by_turn.values()))


def _bonus_worth(game: Game, solution: Solution, index: int) -> float | None:
    """What a referee's bonus made of a roll, against the same dice without it. None if it made no difference."""
    step = game.steps[index]
    if not index or game.steps[index - 1].edges == NO_EDGES or isinstance(step.answer, Choice | Ruling):
        return None
    plain = game.rules.roll(step.before, step.answer, [])
    return None if plain == step.after else solution.value(step.after) - solution.value(plain)
