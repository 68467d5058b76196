"""What a chosen route has in its favour, so that a choice reads as behaviour and the behaviour is true."""

from game.rules import Rules
from game.rules.choice import FOLLOW, Choice
from game.rules.previews import Move
from game.rules.state import State
from game.rules.turn import Attempt


def moves_at(rules: Rules, state: State) -> list[Move]:
    """The turn's three routes, with no trick."""
    previews = [rules.preview(state, Choice("route", slot)) for slot in range(3)]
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


def cut_motives(rules: Rules, state: State, slot: int) -> list[str]:
    def chance(reply: Choice, move: Choice = state.move) -> float:
        attempt = rules.preview(state._replace(move=move), reply)
        assert isinstance(attempt, Attempt)
        return attempt.hunter.chance

    cut, unhindered = chance(Choice("cut", slot)), chance(FOLLOW, state.move._replace(item=None))
    holds = {"easier": cut > unhindered, "hinder": chance(FOLLOW) < min(unhindered, cut)}
    return [f"why:{motive}" for motive, true in holds.items() if true]
