"""What a chosen route has in its favour, so that a choice reads as behaviour and the behaviour is true."""

from typing import NamedTuple

from game.rules import Routes
from game.rules.model import Route
from game.rules.state import Choice, State
from game.rules.turn import share_of


class Prospect(NamedTuple):
    """One of this turn's routes, with nothing more spent."""

    route: Route
    quarry: float
    follow: float
    cut: float
    lead: int


def prospects(rules: Routes, state: State) -> list[Prospect]:
    stage, found = state.stage, []
    for slot in range(3):
        route = rules.route_at(state, slot)
        quarry = rules.quarry_chance(stage, route, state.move.push)
        follow = rules.hunter_chance(stage, route, state.move.item)
        cut = rules.hunter_chance(stage, route)
        found.append(Prospect(route, quarry, follow, cut, share_of(rules.lead(stage), route.lead)))
    return found


def motives(rules: Routes, state: State, choice: Choice) -> list[str]:
    """The `why:` conditions of a route or a cut."""
    ways = prospects(rules, state)
    taken = ways[choice.slot or 0]
    if choice.verb == "cut":
        followed = ways[state.move.slot or 0]
        holds = {"easier": taken.cut > followed.cut, "hinder": followed.follow < min(followed.cut, taken.cut)}
    else:
        holds = {
            "their_weakness": taken.quarry - taken.follow > 0.19,
            "speed": taken.lead > 0,
            "no_sprint": taken.lead == 0 and any(way.lead < 0 and way.quarry > taken.quarry for way in ways),
            "easy": 0.5 < taken.quarry == max(way.quarry for way in ways),
        }
    return [f"why:{motive}" for motive, true in holds.items() if true]
