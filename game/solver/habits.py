"""Simple ways to play, against which perfect play is measured."""

from operator import mul
from typing import Literal, NamedTuple

from game.rules import Rules
from game.rules.choice import Choice
from game.rules.previews import Move
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.solver import swing

PLACES = 9  # expected changes that agree to this many places are tied


class Habits(NamedTuple):
    quarry: Literal["perfect", "lowest", "highest", "widest"] = "perfect"
    hunter: Literal["perfect", "follow", "narrowest"] = "perfect"


PERFECT = Habits()


def expected_change(attempt: Attempt) -> float:
    """In the gap, before any cap."""
    changes = [
        swing.SPREADS[spread].mean
        + sum(each.gap_change for each in result.outcomes(attempt.route, attempt.their_route))
        for result, spread in zip(swing.RESULTS, swing.SPREAD_OF, strict=True)
    ]
    a, b, c, d = (sum(map(mul, row, changes)) for row in swing.kernel(attempt.quarry.push, attempt.hunter.push))
    q, h = attempt.quarry.chance, attempt.hunter.chance
    return round(attempt.lead + (attempt.detour or 0) + a + b * q + (c + d * q) * h, PLACES)


def allowed(habit: str, rules: Rules, state: State, decision: Decision) -> tuple[Choice, ...]:
    """The choices that a habit leaves open. Among them it plays perfectly."""
    choices = decision.choices

    def widening(choice: Choice) -> tuple[float, int]:
        move = rules.preview(state, choice)
        assert isinstance(move, Move)
        return min(map(expected_change, (move.follow, *move.cuts))), -move.route.difficulty

    def narrowing(choice: Choice) -> tuple[float, bool, int]:
        attempt = rules.preview(state, choice)
        assert isinstance(attempt, Attempt)
        return expected_change(attempt), choice.verb == "cut", attempt.their_route.difficulty

    match habit, decision.topic:
        case ("lowest" | "highest", "route"):
            dice = [route.difficulty for route in state.routes]
            return (Choice("route", dice.index(min(dice) if habit == "lowest" else max(dice))),)
        case ("lowest" | "highest", _):
            return tuple(choice for choice in choices if choice.item is None)
        case ("follow", "reply"):
            return tuple(choice for choice in choices if choice.verb == "follow" and not choice.push)
        case ("widest", "route"):
            slot = max((Choice("route", slot) for slot in range(3)), key=widening).slot
        case ("narrowest", "reply"):
            slot = min((choice for choice in choices if not choice.push), key=narrowing).slot
        case _:
            return choices
    return tuple(choice for choice in choices if choice.slot == slot)
