"""What the AI and the exact forecast must agree on: when values tie, which choice is then taken, and the habits."""

from typing import Literal, NamedTuple

from game.rules import Routes, Rules
from game.rules.model import Route, Stage
from game.rules.state import Choice, State
from game.rules.turn import after_trick, share_of

# Values are compared in steps of 2**-36, so that rounding noise never decides between equal choices.
GRADES = 2.0**36
SWING = 7  # a pass is worth this much more gap than a fail, on average

Order = tuple[float, ...]  # the lowest is preferred


class Habits(NamedTuple):
    quarry: Literal["perfect", "lowest", "highest"] = "perfect"
    hunter: Literal["perfect", "follow"] = "perfect"


PERFECT = Habits()


def grade(value: float) -> int:
    return int(value * GRADES + 0.5)


def route_order(route: Route, chance: float, follow_chance: float, lead: int) -> Order:
    return -(SWING * (chance - follow_chance) + lead), route.difficulty


def reply_order(route: Route, chance: float, cut: bool, detour: int) -> Order:
    return detour * cut - SWING * chance, cut, route.difficulty


def order(rules: Rules, state: State, choice: Choice) -> Order:
    """Between choices of equal value: spend nothing, and move the gap the way that this side wants it."""
    if not isinstance(rules, Routes):
        return ()
    stage = state.stage
    match choice.verb:
        case "route":
            trick = 2 + rules.droppable(stage.held).index(choice.item) if choice.item is not None else choice.push
            route, stage = rules.route_at(state, choice.slot), after_trick(stage, choice)
            chance = rules.quarry_chance(stage, route, choice.push)
            follow = rules.hunter_chance(stage, route, choice.item)
            return trick, *route_order(route, chance, follow, share_of(rules.lead(stage), route.lead))
        case "follow" | "cut":
            route, cut = rules.route_at(state, choice.slot), choice.verb == "cut"
            chance = rules.hunter_chance(stage, route, None if cut else state.move.item, choice.push)
            return choice.push, *reply_order(route, chance, cut, rules.scenario.detour or 0)
        case "exit":
            return exit_order(rules, stage, choice.slot or 0)
        case "cross" | "around":
            barrier, stage = rules.beyond_barrier(state)
            delay = barrier.delay * (1 - rules.barrier_chance(stage, barrier))
            return (delay if choice.verb == "cross" else barrier.around or 0,)
    return ()


def exit_order(rules: Routes, stage: Stage, slot: int) -> Order:
    outcome = rules.scenario.places[stage.place].exits[slot].outcome
    return len(outcome.loses & stage.held), -outcome.stamina_change, -outcome.gap_change


def allowed(habit: str, state: State, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """The choices that a habit leaves open. Among them it plays perfectly."""
    if habit == "follow":
        return tuple(choice for choice in choices if choice.verb != "cut" and not choice.push)
    if habit not in ("lowest", "highest"):
        return choices
    if state.phase == "route":
        return (Choice("route", state.routes.index((min if habit == "lowest" else max)(state.routes))),)
    return tuple(choice for choice in choices if choice.item is None)
