"""Why one choice beats another: the difference in value, split into parts that add up to it exactly."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from game.coach.judge import NOISE
from game.rules.checks import Check
from game.rules.choice import FOLLOW, RUN, Choice
from game.rules.previews import Contest, Crossing, Flight, Hiding, Move, Shot, Sprint, Way
from game.rules.stage import Effect, Side, Stage, apply
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.solver import Solution

Topic = Literal[
    "quarry_check", "hunter_check", "lead", "detour", "stakes", "hunter_stakes", "lure", "stamina", "held",
    "hunter_stamina", "ground", "kit", "gap", "barrier", "risk", "crossing", "hiding", "bonus", "shot", "destination",
]  # fmt: skip
Figures = dict[Topic, Any]
Shares = dict[Topic, tuple[float, Any]]  # what each adds to the quarry's value, and its figure


class Part(NamedTuple):
    topic: Topic
    gain: float  # for the side that decides
    better: Any  # the topic's figure under each choice
    worse: Any


class Checking(NamedTuple):
    check: Check
    cuts: bool = False


def reasons(solution: Solution, state: State, side: Side, better: Choice, worse: Choice) -> list[Part]:
    """The parts that make a difference, the greatest gain first."""
    one, another = (solution.rules.preview(state, choice) for choice in (better, worse))
    if isinstance(one, Move | Attempt):
        parts = _turn_parts(solution, state, better, worse)
    elif isinstance(one, Sprint) and isinstance(another, Sprint):
        parts = _open_parts(solution, state, one, another)
    else:
        ours, theirs = _shares(solution, state, better), _shares(solution, state, worse)
        parts = [
            Part(topic, gain - theirs[topic][0], figure, theirs[topic][1]) for topic, (gain, figure) in ours.items()
        ]
    signed = [part._replace(gain=part.gain if side == "quarry" else -part.gain) for part in parts]
    return sorted((part for part in signed if abs(part.gain) > NOISE), key=lambda part: -part.gain)


def _swapped(value: Callable[[Figures], float | None], better: Figures, worse: Figures) -> list[Part]:
    """Turn the worse choice into the better one a figure at a time, and see what each change is worth."""
    parts, figures, before = [], dict(worse), value(worse)
    for topic, figure in better.items():
        figures[topic] = figure
        # A mix of the two may never arise in play. Its share then goes with the next figure's.
        if figure != worse[topic] and (after := value(figures)) is not None and before is not None:
            parts.append(Part(topic, after - before, figure, worse[topic]))
            before = after
    return parts


def played_out(solution: Solution, state: State, choice: Choice) -> Attempt:
    """The turn that a route leads to against the best reply, or that a reply makes."""
    rules = solution.rules
    if choice.verb == "route":
        state = rules.replying(state, choice)
        replies = rules.waits_for(state)
        assert isinstance(replies, Decision)
        choice = solution.best(state, replies)
    attempt = rules.preview(state, choice)
    assert isinstance(attempt, Attempt)
    return attempt


def _turn_parts(solution: Solution, state: State, better: Choice, worse: Choice) -> list[Part]:
    def value(figures: Figures) -> float | None:
        paid = state.stage._replace(stamina=figures["stamina"], held=figures["held"])
        routes, checks = (
            (figures["stakes"], figures["hunter_stakes"]),
            (figures["quarry_check"].check, figures["hunter_check"].check),
        )
        stage = paid._replace(hunter_stamina=figures["hunter_stamina"])
        running = solution.attempt_value(
            Attempt(stage, *routes, *checks, figures["lead"], figures["detour"][0]), state.gap
        )
        return _lured(solution, paid, figures["lure"], running)

    def figures(choice: Choice) -> Figures:
        attempt, preview = played_out(solution, state, choice), solution.rules.preview(state, choice)
        follow = preview.follow if isinstance(preview, Move) else solution.rules.preview(state, FOLLOW)
        assert isinstance(follow, Attempt)
        return {
            "quarry_check": Checking(attempt.quarry),
            "hunter_check": Checking(attempt.hunter, attempt.detour is not None),
            "lead": attempt.lead,
            "detour": (attempt.detour or 0, follow.hunter.chance),
            "stakes": attempt.route,
            "hunter_stakes": attempt.their_route,
            "lure": preview.lure if isinstance(preview, Move) else 0.0,
            "stamina": attempt.stage.stamina,
            "held": attempt.stage.held,
            "hunter_stamina": attempt.stage.hunter_stamina,
        }

    return _swapped(value, figures(better), figures(worse))


def _open_parts(solution: Solution, state: State, better: Sprint, worse: Sprint) -> list[Part]:
    def value(figures: Figures) -> float | None:
        stage = state.stage._replace(held=figures["held"])
        running = solution.arriving(apply(stage, Effect(progress=1)), state.gap + figures["lead"])
        return _lured(solution, stage, figures["lure"], running)

    def figures(sprint: Sprint) -> Figures:
        return {"lead": sprint.lead, "lure": sprint.lure, "held": sprint.stage.held}

    return _swapped(value, figures(better), figures(worse))


def _lured(solution: Solution, stage: Stage, chance: float, running: float | None) -> float | None:
    if running is None or not chance:
        return running
    given_up = solution.ending_if_known("gave_up", stage)
    return None if given_up is None else running + chance * (given_up - running)


def _shares(solution: Solution, state: State, choice: Choice) -> Shares:
    """A choice's value as a sum."""
    rules = solution.rules
    after = rules.choose(state, choice, [])
    value = solution.value(after)
    match preview := rules.preview(state, choice):
        case Flight():
            return {"destination": (value, preview.score)}
        case Shot():
            return {"shot": (value, preview.chance)}
        case Contest():
            for_free = solution.value(after._replace(stage=state.stage))
            return {"bonus": (for_free, preview.ours), "held": (value - for_free, preview.stage.held)}
        case Way():
            return _exit_shares(solution, state, preview, after)
        case Crossing():
            clean, delayed = (
                solution.arriving(preview.beyond, state.gap + added) or 0.0 for added in (0, preview.cost)
            )
            return {
                "crossing": (
                    value,
                    (preview.check.chance if preview.check else 0.0, preview.cost, 1 - clean, 1 - delayed),
                )
            }
        case Hiding():
            running = solution.value(rules.choose(state, RUN, []))
            return {"hiding": (value, (preview.chance, solution.ending_value(preview.ending, state.stage), running))}
        case _:
            raise TypeError(preview)


def _exit_shares(solution: Solution, state: State, way: Way, chosen: State) -> Shares:
    value, effect, after = solution.value(chosen), way.passed.effect, way.passed.beyond
    passed, failed = (
        solution.value(solution.rules.roll(chosen, (die,), [])) if way.check else value for die in (20, 1)
    )
    unchanged = state.stage._replace(place=after.place, progress=0, taken=after.taken)
    # The solver knows only the stages that can arise, so what the exit changes cannot always be told apart.
    equipped, ground = solution.arriving(after, state.gap), solution.arriving(unchanged, state.gap)
    equipped = passed if equipped is None else equipped
    base, ground = (after, equipped) if ground is None else (unchanged, ground)
    gap = effect.moved(state.gap)
    moved = solution.arriving(after, gap) if way.crossing and gap > 0 else None
    moved = passed if moved is None else moved
    return {
        "ground": (ground, (base, ground)),
        "kit": (equipped - ground, after if base != after else None),
        "gap": (moved - equipped, gap - state.gap),
        "barrier": (passed - moved, way.crossing),
        "risk": (value - passed, way.check and (1 - way.check.chance, failed)),
    }
