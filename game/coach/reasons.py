"""Why one choice beats another: the difference in value, split into parts that add up to it exactly."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from game.coach.judge import NOISE
from game.rules import Quick, Routes, Save
from game.rules.checks import pass_chance
from game.rules.exits import after_outcome
from game.rules.model import Side, Stage
from game.rules.state import Choice, Decision, State
from game.rules.turn import after_trick, share_of
from game.solver import Solution

if TYPE_CHECKING:
    from game.solver.routes import RoutesSolution

Figures = dict[str, Any]  # by topic
Terms = dict[str, tuple[float, Any]]  # by topic: what it adds to the quarry's value, and its figure


class Part(NamedTuple):
    topic: str
    gain: float  # for the side that decides
    better: Any  # the topic's figure under each choice
    worse: Any


class Checking(NamedTuple):
    chance: float
    push: bool
    kind: str
    cut: int | None = None  # the route, if the hunter cuts


def reasons(solution: Solution, state: State, side: Side, better: Choice, worse: Choice) -> list[Part]:
    """The parts that make a difference, the greatest gain first."""
    if state.phase in ("route", "reply", "open"):
        parts = (_open_parts if state.phase == "open" else _turn_parts)(
            cast("RoutesSolution", solution), state, better, worse
        )
    else:
        ours, theirs = _terms(solution, state, better), _terms(solution, state, worse)
        parts = [
            Part(topic, gain - theirs[topic][0], figure, theirs[topic][1]) for topic, (gain, figure) in ours.items()
        ]
    signed = [part._replace(gain=part.gain if side == "quarry" else -part.gain) for part in parts]
    return sorted((part for part in signed if abs(part.gain) > NOISE), key=lambda part: -part.gain)


def _swapped(value: Callable[[Mapping[str, Any]], float], better: Figures, worse: Figures) -> list[Part]:
    """Turn the worse choice into the better one a figure at a time, and see what each change is worth."""
    parts, figures = [], dict(worse)
    for topic, figure in better.items():
        before = value(figures)
        figures[topic] = figure
        parts.append(Part(topic, value(figures) - before, figure, worse[topic]))
    return parts


def _turn_parts(solution: "RoutesSolution", state: State, better: Choice, worse: Choice) -> list[Part]:
    rules = solution.rules

    def value(figures: Mapping[str, Any]) -> float:
        ours, theirs = figures["quarry_check"], figures["hunter_check"]
        stage = state.stage._replace(
            stamina=figures["stamina"], hunter_stamina=figures["hunter_stamina"], held=figures["held"]
        )
        gap = state.gap + figures["lead"] + figures["detour"][0]
        running = solution.turn_value(stage, (ours.push, theirs.push), gap, ours.chance, theirs.chance)
        return _lured(solution, figures, running)

    def figures(choice: Choice) -> Figures:
        replying, reply, gives_up = state, choice, 0.0
        if choice.verb == "route":
            replying = state._replace(phase="reply", stage=after_trick(state.stage, choice), move=choice)
            replies = rules.waits_for(replying)
            assert isinstance(replies, Decision)
            reply, gives_up = solution.best(replying, replies), rules.lure_chance(state.stage, choice.item)
        move, stage = replying.move, replying.stage
        route, their_route = rules.route_at(replying, None), rules.route_at(replying, reply.slot)
        chance = rules.quarry_chance(stage, route, move.push)
        their_chance = rules.hunter_chance(stage, their_route, move.item if reply.slot is None else None, reply.push)
        follow = rules.hunter_chance(stage, route, move.item)
        return {
            "quarry_check": Checking(chance, move.push, route.kind),
            "hunter_check": Checking(their_chance, reply.push, their_route.kind, reply.slot),
            "lead": share_of(rules.lead(stage), route.lead),
            "detour": (0 if reply.slot is None else rules.scenario.detour, follow),
            "lure": gives_up,
            "stamina": stage.stamina,
            "held": stage.held,
            "hunter_stamina": stage.hunter_stamina - reply.push,
        }

    return _swapped(value, figures(better), figures(worse))


def _open_parts(solution: "RoutesSolution", state: State, better: Choice, worse: Choice) -> list[Part]:
    def value(figures: Mapping[str, Any]) -> float:
        stage = state.stage._replace(held=figures["held"]).onward()
        return _lured(solution, figures, solution.arriving(stage, state.gap + figures["lead"]))

    def figures(choice: Choice) -> Figures:
        rules, stage = solution.rules, after_trick(state.stage, choice)
        return {"lead": rules.lead(stage), "lure": rules.lure_chance(stage, choice.item), "held": stage.held}

    return _swapped(value, figures(better), figures(worse))


def _lured(solution: Solution, figures: Mapping[str, Any], running: float) -> float:
    return float(running + figures["lure"] * (solution.rules.scenario.score("gave_up", figures["held"]) - running))


def _terms(solution: Solution, state: State, choice: Choice) -> Terms:
    """A choice's value as a sum."""
    rules = solution.rules
    value = solution.value(rules.choose(state, choice, []))
    if isinstance(rules, Save):
        return {"destination": (value, rules.scenario.score(choice.destination or "", state.stage.held))}
    if isinstance(rules, Quick):
        return _quick_terms(solution, rules, state, choice, value)
    assert isinstance(rules, Routes)
    routes = cast("RoutesSolution", solution)
    if choice.verb == "exit":
        return _exit_terms(routes, state, choice, value)
    if choice.verb in ("cross", "around"):
        barrier, stage = rules.beyond_barrier(state)
        chance, cost = (
            (rules.barrier_chance(stage, barrier), barrier.delay)
            if choice.verb == "cross"
            else (0.0, barrier.around or 0)
        )
        clean, delayed = (routes.arriving(stage, state.gap + added) for added in (0, cost))
        return {"crossing": (value, (chance, cost, 1 - clean, 1 - delayed))}
    running = solution.value(rules.choose(state, Choice("run"), []))
    chance = {"run": 0.0, "hide": rules.hide_chance(state.stage)}.get(choice.verb, rules.lie_low_chance(state.stage))
    return {"hiding": (value, (chance, rules.scenario.score(rules.hiding_ends_as(state), state.stage.held), running))}


def _quick_terms(solution: Solution, rules: Quick, state: State, choice: Choice, value: float) -> Terms:
    side: Side = "quarry" if state.phase in ("drop", "shoot") else "hunter"
    if choice.verb in ("shoot", "hold"):
        difficulty = rules.party(side, state.stage.present).shot_difficulty or 0
        return {"shot": (value, pass_chance(0, difficulty) if choice.verb == "shoot" else 0.0)}
    after = rules.choose(state, choice, [])
    for_free = solution.value(after._replace(stage=state.stage))
    bonus = rules.bonus(side, state.stage, choice.item is not None)
    return {"bonus": (for_free, bonus), "held": (value - for_free, after.stage.held)}


def _exit_terms(solution: "RoutesSolution", state: State, choice: Choice, value: float) -> Terms:
    rules, scenario = solution.rules, solution.rules.scenario
    taken = state._replace(phase="exit_check", move=choice)
    way = rules.exit_taken(taken)
    after, gap = after_outcome(state.stage, way.outcome), state.gap + way.outcome.gap_change
    unchanged: Stage = state.stage._replace(place=after.place, progress=0)
    # The solver knows only the stages that can arise, so what the exit changes cannot always be told apart.
    base = unchanged if after.place not in scenario.places or unchanged in solution.values else after
    ground, equipped, moved = (
        solution.arriving(*each) for each in ((base, state.gap), (after, state.gap), (after, gap))
    )
    passed = solution.value(rules.roll(taken, (20,), [])) if way.check else value
    barrier = way.barrier and (1 - rules.barrier_chance(after, way.barrier), way.barrier.delay, way.barrier.around)
    risk = way.check and (1 - rules.exit_chance(state.stage, way.check), solution.value(rules.roll(taken, (1,), [])))
    return {
        "ground": (ground, (base, ground)),
        "kit": (equipped - ground, after if base != after else None),
        "gap": (moved - equipped, way.outcome.gap_change),
        "barrier": (passed - moved, barrier if after.place in scenario.places else None),
        "risk": (value - passed, risk),
    }
