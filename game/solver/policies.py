"""Simple ways to play, against which perfect play is measured."""

from typing import Literal, NamedTuple

from game.rules import Rules, swing
from game.rules.choice import FOLLOW, NO_PUSH, PUSH, Choice
from game.rules.model import Route
from game.rules.previews import Move
from game.rules.state import Decision, State
from game.rules.trails import CHECKS
from game.rules.turn import Attempt

PLACES = 9  # expected changes that agree to this many places are tied


class Policies(NamedTuple):
    quarry: Literal["perfect", "lowest", "highest", "widest"] = "perfect"
    hunter: Literal["perfect", "follow", "narrowest"] = "perfect"


PERFECT = Policies()


def expected_change(attempt: Attempt) -> float:
    """In the gap, before any cap, and with no push after the roll."""
    if attempt.route.lane is None:
        changes = (
            p * attempt.change(checks, ()) + p * swing.spread_of(checks).mean for checks, p in swing.chances(attempt)
        )
        return round(sum(changes), PLACES)
    q, h = attempt.quarry.chance, attempt.hunter.chance
    weighted = (((q if a else 1 - q) * (h if b else 1 - h), checks) for (a, b), checks in CHECKS.items())
    return round(sum(p * attempt.change(checks, attempt.signed_swings(checks)) for p, checks in weighted), PLACES)


def allowed(policy: str, rules: Rules, state: State, decision: Decision) -> tuple[Choice, ...]:
    """The choices that a policy leaves open. Among them it plays perfectly."""
    choices = decision.choices

    def first(route: Route) -> int:
        return route.difficulty if route.lane is None else route.lane

    def widening(choice: Choice) -> tuple[float, int]:
        move = rules.preview(state, choice)
        assert isinstance(move, Move)
        return min(map(expected_change, move.replies)), -first(move.route)

    def narrowing(choice: Choice) -> tuple[float, bool, int]:
        attempt = rules.preview(state, choice)
        assert isinstance(attempt, Attempt)
        return expected_change(attempt), choice.verb == "cut", first(attempt.their_route)

    match policy, decision.topic:
        case ("lowest" | "highest", "route"):
            dice = [route.difficulty for route in state.routes]
            return (Choice("route", dice.index(min(dice) if policy == "lowest" else max(dice))),)
        case ("lowest" | "highest", _):
            return tuple(choice for choice in choices if choice.item is None and choice != PUSH)
        case ("follow", "reply" | "hunter_push"):
            return tuple(choice for choice in choices if choice in (FOLLOW, NO_PUSH)) or choices
        case ("widest", "route"):
            way = max((Choice("route", slot) for slot in range(len(state.routes))), key=widening)
        case ("narrowest", "reply"):
            way = min((choice for choice in choices if not choice.push), key=narrowing)
        case _:
            return choices
    return tuple(choice for choice in choices if (choice.slot, choice.lane) == (way.slot, way.lane))
