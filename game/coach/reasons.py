"""Why one choice beats another: the difference in value, split into parts that add up to it exactly."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from game.coach.judge import NOISE
from game.rules.choice import RUN, Choice
from game.rules.previews import Contest, Crossing, Flight, Hiding, Move, Preview, Shot, Sprint, Way
from game.rules.stage import NOTHING, Effect, Side, Stage, apply
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.solver import Solution

Topic = Literal[
    "check", "reply", "lead", "pass", "pass_gap", "fail", "fail_gap", "trap", "lure", "stamina", "held",
    "ground", "kit", "gap", "barrier", "risk", "crossing", "hiding", "bonus", "shot", "destination", "capture",
]  # fmt: skip
Shares = dict[Topic, tuple[float, Any]]  # what each adds to the quarry's value, and its figure


class Part(NamedTuple):
    topic: Topic
    gain: float  # for the side that decides
    better: Any  # the topic's figure under each choice, or None where only the other has one
    worse: Any


class Stake(NamedTuple):
    """One outcome of a route, or only its change to the gap."""

    chance: float
    stage: Stage
    effect: Effect


class Gambit(NamedTuple):
    attempt: Attempt
    lure: float


def reasons(solution: Solution, state: State, side: Side, better: Choice, worse: Choice) -> list[Part]:
    """The parts that make a difference, the greatest gain first."""
    one, another = (solution.rules.preview(state, choice) for choice in (better, worse))
    values = solution.choice_values(state, [better, worse])
    fatal = [_is_capture(solution, state, *each) for each in zip((one, another), values, strict=True)]
    if fatal[0] != fatal[1]:
        parts = [Part("capture", values[0] - values[1], *fatal)]
    elif isinstance(one, Move | Attempt):
        parts = _turn_parts(solution, state, side, *(_turn(solution, state, choice) for choice in (better, worse)))
    elif isinstance(one, Sprint) and isinstance(another, Sprint):
        parts = _open_parts(solution, state, one, another)
    elif isinstance(one, Way) and isinstance(another, Way) and _is_free_to_stay(state, one):
        parts = [Part("ground", values[0] - values[1], one.passed.beyond, another.passed.beyond)]
    else:
        shares = [_shares(solution, state, choice) for choice in (better, worse)]
        is_final = any(ending_of(solution, state, choice) for choice in (better, worse))
        parts = _differences(*(map(_with_gap_as_ground, shares) if is_final else shares))
    signed = [part._replace(gain=part.gain if side == "quarry" else -part.gain) for part in parts]
    return sorted((part for part in signed if abs(part.gain) > NOISE), key=lambda part: -part.gain)


def ending_of(solution: Solution, state: State, choice: Choice) -> str | None:
    """The ending that an exit leads straight to, if it is passed."""
    way, numbers = solution.rules.preview(state, choice), solution.rules.numbers
    if not isinstance(way, Way):
        return None
    effect = way.passed.effect
    if effect.to not in numbers.places:
        return effect.to
    return "outrun" if numbers.outruns(effect.to, effect.moved(state.gap)) else None


def _is_free_to_stay(state: State, way: Way) -> bool:
    """Then nothing that another exit offers is given up, since it can be taken next."""
    return way.stays and not way.check and way.passed.effect.moved(state.gap) == state.gap


def courts_capture(solution: Solution, state: State, choice: Choice) -> bool:
    """Whether it is a route that costs all the gap that there is, in a place that gives a second chance."""
    move = solution.rules.preview(state, choice)
    is_fatal = isinstance(move, Move) and move.route.passed.moved(state.gap) <= 0
    return is_fatal and "caught" in solution.rules.numbers.instead(state.stage.place)


def _with_gap_as_ground(shares: Shares) -> Shares:
    """A gap cannot be set against an ending, which has none: it is a part of what playing on is worth."""
    (ground, stage), (gap, _) = shares["ground"], shares["gap"]
    return shares | {"ground": (ground + gap, stage), "gap": (0.0, 0)}


def _is_capture(solution: Solution, state: State, preview: Preview, value: float) -> bool:
    """At once, or on the open ground that follows."""
    only_capture_scores_0 = list(solution.rules.numbers.scores.values()).count(0) == 1
    if isinstance(preview, Way) and value < NOISE and only_capture_scores_0:
        return True
    if isinstance(preview, Sprint):
        return state.gap + preview.lead <= 0 and not preview.lure
    return isinstance(preview, Way) and all(
        each.is_capture(state.gap) for each in (preview.passed, preview.failed) if each
    )


def _differences(ours: Shares, theirs: Shares) -> list[Part]:
    parts = [Part(topic, gain - theirs[topic][0], figure, theirs[topic][1]) for topic, (gain, figure) in ours.items()]
    # The same thing is worth more in one place than in another. That is the place's doing.
    alike = [part for part in parts[1:] if part.better == part.worse]
    return [
        parts[0]._replace(gain=parts[0].gain + sum(part.gain for part in alike)),
        *(p for p in parts[1:] if p not in alike),
    ]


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


def _turn(solution: Solution, state: State, choice: Choice) -> Gambit:
    preview = solution.rules.preview(state, choice)
    return Gambit(played_out(solution, state, choice), preview.lure if isinstance(preview, Move) else 0.0)


def _shedding(turn: Gambit, is_endless: bool) -> list[tuple[Topic, Stake, Gambit]]:
    """A turn with its routes' outcomes taken away one by one: each, and the turn once it has gone."""
    attempt, steps = turn.attempt, list[tuple[Topic, Stake, Gambit]]()
    ours, plain = attempt.quarry.chance, Effect(progress=int(not is_endless))
    keys: list[tuple[Topic, Topic, str, str, float, Effect]] = [
        ("pass_gap", "pass", "route", "passed", ours, plain),
        ("fail_gap", "fail", "route", "failed", 1 - ours, NOTHING),
        ("trap", "trap", "their_route", "hunter_failed", 1 - attempt.hunter.chance, NOTHING),
    ]
    for of_gap, of_rest, which, key, chance, usual in keys:
        effect = getattr(getattr(attempt, which), key)
        rest = effect._replace(gap_change=0)
        splits = (
            [(of_gap, Effect(effect.gap_change), rest), (of_rest, rest, usual)]
            if of_gap != of_rest
            else [(of_rest, effect, usual)]
        )
        for topic, gone, left in splits:
            if left != getattr(route := getattr(attempt, which), key):
                attempt = attempt._replace(**{which: route._replace(**{key: left})})
                steps.append((topic, Stake(chance, attempt.stage, gone), turn._replace(attempt=attempt)))
    return steps


def _turn_parts(solution: Solution, state: State, side: Side, better: Gambit, worse: Gambit) -> list[Part]:
    """The worse choice sheds its outcomes, takes on the better one's figures one at a time, and then its outcomes."""
    same_route = side == "hunter" or better.attempt.route == worse.attempt.route
    is_endless = solution.rules.numbers.places[state.stage.place].length is None

    def shed(turn: Gambit) -> list[tuple[Topic, Stake, Gambit]]:
        if not same_route:
            return _shedding(turn, is_endless)
        # On one route the quarry's outcomes are common to both, and only the hunter's can differ.
        is_shared = better.attempt.their_route == worse.attempt.their_route
        bare = turn.attempt._replace(their_route=turn.attempt.their_route._replace(hunter_failed=NOTHING))
        stake = Stake(1 - turn.attempt.hunter.chance, bare.stage, turn.attempt.their_route.hunter_failed)
        return [] if is_shared or bare == turn.attempt else [("trap", stake, turn._replace(attempt=bare))]

    theirs, ours = shed(worse), shed(better)
    path = [(Part(topic, 0, None, stake), turn) for topic, stake, turn in theirs]
    start, goal = theirs[-1][2] if theirs else worse, ours[-1][2] if ours else better
    now, old, new = start, start.attempt, goal.attempt

    def swap(
        topic: Topic, figures: tuple[object, object], stage: Mapping[str, object] | None = None, **changes: Any
    ) -> None:
        nonlocal now
        lure = changes.pop("lure", now.lure)
        attempt = now.attempt._replace(stage=now.attempt.stage._replace(**(stage or {})), **changes)  # type: ignore[arg-type]
        if Gambit(attempt, lure) != now:
            path.append((Part(topic, 0, *figures), now := Gambit(attempt, lure)))

    hunter_stamina = {"hunter_stamina": new.stage.hunter_stamina}
    swap("check", (new.quarry, old.quarry), quarry=new.quarry, route=new.route)
    swap("lead", (new.lead, old.lead), lead=new.lead)
    swap(
        "reply",
        (new, old),
        hunter_stamina if side == "quarry" else None,
        hunter=new.hunter,
        detour=new.detour,
        their_route=new.their_route,
    )
    swap(
        "stamina",
        (new.stage.stamina_of(side), old.stage.stamina_of(side)),
        {"stamina": new.stage.stamina, **hunter_stamina},
    )
    swap("held", (new.stage, old.stage), {"held": new.stage.held})
    swap("lure", (goal, start), lure=goal.lure)
    with_each = [better, *(turn for _, _, turn in ours)]
    path += [
        (Part(topic, 0, stake, None), turn)
        for (topic, stake, _), turn in reversed(list(zip(ours, with_each, strict=False)))
    ]

    def value(turn: Gambit) -> float | None:
        stage = turn.attempt.stage._replace(hunter_stamina=state.stage.hunter_stamina)
        return _lured(solution, stage, turn.lure, solution.attempt_value(turn.attempt, state.gap))

    return _along(value(worse), [(part, value(turn)) for part, turn in path])


def _along(before: float | None, path: list[tuple[Part, float | None]]) -> list[Part]:
    """Each step's change in value. A mix of two choices may never arise in play: its share goes with the next."""
    parts = []
    for part, after in path:
        if before is not None and after is not None:
            parts.append(part._replace(gain=after - before))
            before = after
    return parts


def _open_parts(solution: Solution, state: State, better: Sprint, worse: Sprint) -> list[Part]:
    def value(lead: int, stage: Stage, lure: float) -> float | None:
        return _lured(solution, stage, lure, solution.arriving(apply(stage, Effect(progress=1)), state.gap + lead))

    path = [
        (Part("lead", 0, better.lead, worse.lead), value(better.lead, worse.stage, worse.lure)),
        (Part("held", 0, better.stage, worse.stage), value(better.lead, better.stage, worse.lure)),
        (Part("lure", 0, better, worse), value(better.lead, better.stage, better.lure)),
    ]
    return _along(value(worse.lead, worse.stage, worse.lure), path)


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
            return {"bonus": (for_free, preview.ours), "held": (value - for_free, preview.stage)}
        case Way():
            return _exit_shares(solution, state, preview, after)
        case Crossing():
            return {"crossing": (value, (preview.check.chance if preview.check else 0.0, preview.cost))}
        case Hiding():
            running = solution.value(rules.choose(state, RUN, []))
            return {"hiding": (value, (preview.chance, solution.ending_value(preview.ending, state.stage), running))}
        case _:
            raise TypeError(preview)


def _exit_shares(solution: Solution, state: State, way: Way, chosen: State) -> Shares:
    value, effect, after = solution.value(chosen), way.passed.effect, way.passed.beyond
    passed = solution.value(solution.rules.roll(chosen, (20,), [])) if way.check else value
    unchanged = state.stage._replace(place=after.place, progress=0, taken=after.taken)
    # The solver knows only the stages that can arise, so what the exit changes cannot always be told apart.
    equipped, ground = solution.arriving(after, state.gap), solution.arriving(unchanged, state.gap)
    equipped = passed if equipped is None else equipped
    base, ground = (after, equipped) if ground is None else (unchanged, ground)
    gap = effect.moved(state.gap)
    moved = solution.arriving(after, gap) if way.crossing and gap > 0 else None
    moved = passed if moved is None else moved
    return {
        "ground": (ground, base),
        "kit": (
            equipped - ground,
            None if base == after else after._replace(place=state.stage.place, taken=state.stage.taken),
        ),
        "gap": (moved - equipped, gap - state.gap),
        "barrier": (passed - moved, way.crossing),
        "risk": (value - passed, way if way.check else None),
    }
