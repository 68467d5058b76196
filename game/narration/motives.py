"""What a chosen route has in its favour, so that a choice reads as behaviour and the behaviour is true."""

from game.rules import Rules
from game.rules.choice import Choice
from game.rules.previews import Move
from game.rules.state import State
from game.rules.turn import Attempt


def moves_at(rules: Rules, state: State) -> list[Move]:
    """The routes on offer, with no trick."""
    previews = [rules.preview(state, Choice("route", slot)) for slot in range(len(state.routes))]
    return [preview for preview in previews if isinstance(preview, Move)]


def route_motives(rules: Rules, state: State, slot: int) -> list[str]:
    moves = moves_at(rules, state)
    taken = moves[slot]
    holds = {
        "their_weakness": taken.check.chance - taken.follow.hunter.chance > 0.19,
        "speed": taken.lead > 0,
        "no_sprint": taken.lead == 0 and any(m.lead < 0 and m.check.chance > taken.check.chance for m in moves),
        "easy": 0.5 < taken.check.chance == max(move.check.chance for move in moves),
    }
    return [f"why:{motive}" for motive, true in holds.items() if true]


def cut_motives(rules: Rules, state: State, reply: Choice) -> list[str]:
    attempt = rules.preview(state, reply)
    assert isinstance(attempt, Attempt)
    route = attempt.route
    unhindered = rules.following(attempt.stage, route).hunter.chance
    hindered = rules.following(attempt.stage, route, state.move.item).hunter.chance
    holds = {"easier": attempt.hunter.chance > unhindered, "hinder": hindered < min(unhindered, attempt.hunter.chance)}
    return [f"why:{motive}" for motive, true in holds.items() if true]
