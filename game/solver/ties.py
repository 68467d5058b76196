"""When values tie, and which choice is then taken. The AI and the exact forecast both go by this."""

from typing import assert_never

from game.rules.choice import Choice
from game.rules.previews import Contest, Crossing, Flight, Hiding, Move, Preview, Pushing, Resorting, Shot, Sprint, Way
from game.rules.stage import Side, Stage
from game.rules.turn import Attempt

# Values are compared in steps of 2**-36, so that rounding noise never decides between equal choices.
GRADES = 2.0**36
SWING = 7  # a pass is worth this much more gap than a fail, on average

Order = tuple[float, ...]  # the lowest is preferred


def grade(value: float) -> int:
    return int(value * GRADES + 0.5)


def route_order(difficulty: int, chance: float, follow_chance: float, lead: int) -> Order:
    return -(SWING * (chance - follow_chance) + lead), difficulty


def reply_order(difficulty: int, chance: float, detour: int | None) -> Order:
    return (detour or 0) - SWING * chance, detour is not None, difficulty


def order(side: Side, stage: Stage, choice: Choice, choices: tuple[Choice, ...], preview: Preview) -> Order:
    """Between choices of equal value: spend nothing, and move the gap the way that this side wants it."""
    match preview:
        case Move() if preview.route.lane is not None:
            return (choices.index(choice),)
        case Attempt() if preview.route.lane is not None:
            return (choices.index(choice),)
        case Move():
            trick = choices.index(choice._replace(slot=choices[0].slot))
            chances = preview.check.chance, preview.follow.hunter.chance
            return trick, *route_order(preview.route.difficulty, *chances, preview.lead)
        case Attempt():
            return choice.push, *reply_order(preview.their_route.difficulty, preview.hunter.chance, preview.detour)
        case Way():
            effect = preview.passed.effect
            if side == "hunter":
                return -effect.hunter_stamina_change, effect.gap_change
            return len(effect.loses & stage.held), -effect.stamina_change, -effect.gap_change
        case Crossing():
            return (preview.cost * (1 - preview.check.chance) if preview.check else preview.cost,)
        case Sprint() | Hiding() | Contest() | Shot() | Flight() | Pushing() | Resorting():
            return ()
        case _:
            assert_never(preview)
