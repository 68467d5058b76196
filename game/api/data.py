"""Previews and events as plain data, for the API. These keys are a promise, whatever the rules' own types become."""

from typing import Any, assert_never

from game.rules import events as ev
from game.rules.base import Rules
from game.rules.checks import Check
from game.rules.previews import (
    Contest,
    Crossing,
    Flight,
    Hiding,
    Lane,
    Move,
    Preview,
    Pushing,
    Resorting,
    Shot,
    Sprint,
    Way,
)
from game.rules.stage import LANES, Effect, Stage
from game.rules.turn import Attempt

Data = dict[str, Any]


def _check(check: Check | None) -> Data | None:
    if check is None:
        return None
    return {
        "side": check.side,
        "kind": check.kind or check.purpose,
        "modifier": check.modifier,
        "difficulty": check.difficulty,
        "chance": check.chance,
    }


def _effect(effect: Effect | None) -> Data | None:
    """Only what it changes, in the scenario's own keys."""
    if effect is None:
        return None
    return {
        key: sorted(value) if isinstance(value, frozenset) else value
        for key, value in (effect._asdict() | {"add": {each.name: each.amount for each in effect.add}}).items()
        if value
    }


def _attempt(attempt: Attempt) -> Data:
    return {
        "quarry": _check(attempt.quarry),
        "hunter": _check(attempt.hunter),
        "lead": attempt.lead,
        "detour": attempt.detour or 0,
        "pass": _effect(attempt.route.passed),
        "fail": _effect(attempt.route.failed),
        "hunter_fail": _effect(attempt.their_route.hunter_failed),
    } | _lanes(attempt)


def _lanes(attempt: Attempt) -> Data:
    ours, theirs = attempt.route, attempt.their_route
    if ours.lane is None or theirs.lane is None:
        return {}
    return {
        "lane": LANES[ours.lane],
        "swing": ours.swing,
        "hunter_lane": LANES[theirs.lane],
        "hunter_swing": theirs.swing,
    }


def lane_data(rules: Rules, stage: Stage, lane: Lane) -> Data:
    """As it would be if it were taken now, with the hunter following."""
    facts = {"blocked": lane.route.blocked, "can_be_reached": lane.can_be_reached, "can_change": lane.can_change}
    return _attempt(rules.following(stage, lane.route)) | facts


def _crossing(crossing: Crossing) -> Data:
    return {"check": _check(crossing.check), "delay": crossing.barrier.delay, "around": crossing.barrier.around}


def preview_data(preview: Preview) -> Data:
    match preview:
        case Move():
            return {
                "type": "route",
                **_attempt(preview.follow),
                "gives_up": preview.lure,
                "cuts": list(map(_attempt, preview.cuts)),
            } | ({} if preview.route.lane is None else {"must_cut": preview.must_cut})
        case Pushing():
            result = preview.result
            effects = map(_effect, result.checks.outcomes(preview.attempt.route, preview.attempt.their_route))
            gaps = {"gap": result.gap, "gap_if_answered": preview.answered and preview.answered.gap}
            return {
                "type": "push",
                "cost": preview.cost,
                **gaps,
                **dict(zip(("outcome", "hunter_outcome"), effects, strict=True)),
            }
        case Resorting():
            return {
                "type": "resort",
                "outcome": _effect(preview.outcome and preview.outcome.effect),
                "instead": _effect(preview.instead),
            }
        case Attempt():
            return {"type": "reply", **_attempt(preview)}
        case Sprint():
            return {"type": "open", "lead": preview.lead, "gives_up": preview.lure}
        case Hiding():
            return {
                "type": "hide",
                "chance": preview.chance,
                "ending": preview.ending,
                "instead": _effect(preview.instead),
            }
        case Way():
            outcomes = {
                "pass": _effect(preview.passed.effect),
                "fail": _effect(preview.failed and preview.failed.effect),
            }
            return {
                "type": "exit",
                "check": _check(preview.check),
                **outcomes,
                "barrier": preview.crossing and _crossing(preview.crossing),
            }
        case Crossing():
            return {"type": "barrier", **_crossing(preview)}
        case Contest():
            return {
                "type": "round",
                "bonus": preview.ours,
                "their_bonus": preview.theirs,
                "win": preview.odds[0],
                "tie": preview.odds[1],
            }
        case Shot():
            return {"type": "shot", "chance": preview.chance}
        case Flight():
            return {"type": "flee", "chance": preview.chance, "score": preview.score}
        case _:
            assert_never(preview)


def event_data(event: ev.Event) -> Data | None:
    """None for what a bot has no use for."""
    match event:
        case ev.Entered():
            return {"type": "place", "place": event.stage.place}
        case ev.TrailDrawn():
            return {"type": "trail", "trail": (event.stage.trail or 0) + 1}
        case ev.TurnBegan():
            return {"type": "turn", "turn": event.turn, "routes": [route.difficulty for route in event.routes]}
        case ev.Chose():
            return {"type": "choice", "side": event.side, "choice": event.choice.id}
        case ev.Checked():
            return {"type": "check", **(_check(event.check) or {}), "dice": list(event.dice), "passed": event.passed}
        case ev.MoraleRolled():
            return {"type": "morale", "dice": list(event.dice), "gave_up": event.gave_up}
        case ev.GapMoved():
            return {"type": "gap", "gap": event.after}
        case ev.Began() | ev.GapHeld():
            return {"type": "gap", "gap": event.gap}
        case ev.Changed():
            return {"type": "outcome", "effect": _effect(event.effect), "gap": event.gap_after}
        case ev.Contested():
            return {"type": "round", "dice": list(event.dice), "margin": event.margin}
        case ev.Saved():
            return {"type": "save", "dice": [event.die], "passed": event.passed}
        case ev.Ended():
            return {"type": "ending", "ending": event.ending, "score": event.score}
        case ev.ReachedExits() | ev.Drew() | ev.Carried() | ev.Ruled():
            return None
        case _:
            assert_never(event)
