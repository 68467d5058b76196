"""Single positions with one clearly best answer, found in real play."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import log2
from typing import NamedTuple

from game.coach.judge import BAD, DOUBTFUL, Appraisal, appraise
from game.coach.lessons import COURSE, Lesson
from game.coach.lines import Line
from game.coach.motifs import motifs
from game.play.dice import number, whim
from game.play.game import Game, Options
from game.play.simulate import play_out
from game.rules.choice import RUN, Choice
from game.rules.stage import LANES, Side, apply, paying
from game.rules.state import Decision, State
from game.scenario.story import Story
from game.solver import Solution

MOST_GAMES, MOST_STEPS = 1500, 100_000
# A hunter's cut counts as a trick too: "always cut" must do no better than "always push".
TRICKS = ("cut", "drop", "hide", "lie low", "shoot", "around", "push")


class Drill(NamedTuple):
    game: Game  # stopped at the decision, or at its twin in a pair
    appraisal: Appraisal
    mistake: str | None = None  # its key in the record, if it is one of the player's own


def is_trick(choice: Choice) -> bool:
    return choice.push or choice.item is not None or choice.verb in TRICKS


def _in_effect(appraisal: Appraisal, choice: Choice) -> object:
    """Routes with equal dice are the same choice twice."""
    routes = appraisal.state.routes
    return (
        choice._replace(slot=routes[choice.slot].difficulty)
        if routes and choice.slot is not None and routes[0].lane is None
        else choice
    )


def is_clear(appraisal: Appraisal) -> bool:
    best = _in_effect(appraisal, appraisal.best)
    different = [choice for choice in appraisal.values if _in_effect(appraisal, choice) != best]
    return bool(different) and appraisal.best != RUN and all(appraisal.loss(choice) >= BAD for choice in different)


def _fits(appraisal: Appraisal, theme: str | None) -> bool:
    """A theme's drills include those where its trick is on offer and wrong."""
    found = appraisal.theme(appraisal.best)
    if theme in ("push", "drop") and found == "route":
        return any(appraisal.theme(choice) == theme for choice in appraisal.values)
    return theme in (None, found)


def difficulty(appraisal: Appraisal) -> float:
    """On the scale of the drill rating: harder with a narrow margin, or with a trick in the answer."""
    best = _in_effect(appraisal, appraisal.best)
    margin = min((appraisal.loss(c) for c in appraisal.values if _in_effect(appraisal, c) != best), default=BAD)
    breadth = 100 * log2(len(appraisal.values) / 2)
    return 1300 + breadth + 250 * is_trick(appraisal.best) - 400 * log2(max(margin, BAD) / BAD)


def rating_after(rating: float, appraisal: Appraisal, passed: bool, tried: int) -> float:
    """Elo's rule, with larger steps while there is little to go on."""
    expected = 1 / (1 + 10 ** ((difficulty(appraisal) - rating) / 400))
    return rating + max(24, 96 - 4 * tried) * (passed - expected)


def _positions(story: Story, solution: Solution, side: Side, key: str, most_steps: int = MOST_STEPS) -> Iterator[Drill]:
    """A side's decisions in games between middling players, each position once, until the search has run long."""
    seen, steps, has_choice = set(), 0, False
    for index in range(MOST_GAMES):
        if steps > (most_steps if has_choice else MOST_STEPS // 50):
            return
        run = play_out(solution, number(f"drill|{key}|{index}") >> 1, "normal", "normal")
        steps += len(run.steps)
        for count, step in enumerate(run.steps):
            decision, position = step.waited_for, step.before._replace(turn=0)
            if (
                not isinstance(decision, Decision)
                or decision.side != side
                or len(decision.choices) < 2
                or position in seen
            ):
                continue
            seen.add(position)
            appraisal = appraise(solution, step.before, decision)
            has_choice = has_choice or appraisal.stake >= BAD / 100
            if appraisal.stake >= DOUBTFUL / 2 and not story.set_apart(step.before, decision):
                game = Game(story, Options(side, run.seed, "perfect"))
                game.steps = list(run.steps)
                game.rewind(count)
                if game.asks(game.state, game.waiting):
                    yield Drill(game, appraisal)


def _mixed(drills: list[Drill], seed: int) -> list[Drill]:
    return sorted(drills, key=lambda drill: whim("drill", seed, f"{drill.game.seed}|{len(drill.game.steps)}"))


def find_drills(
    story: Story, solution: Solution, side: Side, theme: str | None, count: int, seed: int, rating: float | None = None
) -> list[Drill]:
    """Up to `count` drills, near a rating if one is given. A trick on offer is the answer at most half the time."""
    plain: list[Drill] = []
    tricks: list[Drill] = []
    spare = 1 if rating is None else 3
    most_tricks = 0 if theme == "route" else (count + (whim("drill", seed, "odd") < 0.5)) // 2
    most_plain = count - most_tricks if theme in ("push", "drop", "hide", "hunt", "shot") else count
    for drill in _positions(story, solution, side, f"{seed}|{theme}"):
        pool, most = (tricks, most_tricks) if is_trick(drill.appraisal.best) else (plain, most_plain)
        is_new = all(each.game.seed != drill.game.seed for each in pool)
        if len(pool) < most * spare and is_new and is_clear(drill.appraisal) and _fits(drill.appraisal, theme):
            pool.append(drill)
        if len(plain) + len(tricks) >= count * spare:
            break
    for pool in (plain, tricks) if rating is not None else ():
        pool.sort(key=lambda drill: abs(difficulty(drill.appraisal) - (rating or 0)))
    tricks = tricks[: min(most_tricks, -(-len(tricks) // spare) if len(plain) >= count else most_tricks)]
    plain = plain[: min(most_plain, count - len(tricks))]
    return _mixed(plain + tricks[: len(plain) + 1], seed)


def _twins(state: State, lesson: Lesson, solution: Solution) -> Iterator[State]:
    """The same routes, with another gap, lane or stamina."""
    stage, rules, side = state.stage, solution.rules, lesson.side
    for vary in lesson.vary:
        if vary == "gap":
            gaps = (state.gap + by for by in (5, -5, 9, -9, 14, -14) if lesson.is_behind in (None, by > 0))
            yield from (state._replace(gap=gap) for gap in gaps if gap in rules.numbers.gaps)
        elif vary == "lane" and stage.lane is not None and state.phase == "route":
            for moved in (stage._replace(lane=lane) for lane in range(len(LANES)) if lane != stage.lane):
                yield state._replace(
                    stage=moved, routes=tuple(e.route for e in rules.ahead(moved)[0] if e.can_be_reached)
                )
        elif vary == "stamina" and state.phase == "route" and lesson.is_behind is None:
            stages = (apply(stage, paying(side, by)) for by in (1, -1, 2))
            yield from (state._replace(stage=each) for each in stages if solution.at(each, state.gap) is not None)


def _way(appraisal: Appraisal, choice: Choice) -> object:
    """The same in both positions of a pair."""
    return (
        choice._replace(slot=appraisal.state.routes[choice.slot or 0].lane)
        if choice.verb == "route" and appraisal.state.stage.trail is not None
        else choice
    )


def _twin_of(drill: Drill, lesson: Lesson, key: str) -> Drill | None:
    """One whose answer is wrong here, as this one's is there."""
    first = drill.appraisal
    if (
        first.topic not in lesson.topics
        or (key == "push" and not first.best.push)
        or (key == "drop" and not first.best.item)
    ):
        return None
    if lesson.is_behind and first.state.gap > first.solution.rules.numbers.outrun_at / 3:
        return None
    ours = {_way(first, each): each for each in first.values}
    for state in _twins(first.state, lesson, first.solution):
        decision = first.solution.rules.waits_for(state)
        if (
            state == first.state
            or not isinstance(decision, Decision)
            or (
                state.replies
                and state.phase == "reply"
                and state.stage.trail is not None
                and first.solution.rules.numbers.habits
            )
        ):
            continue
        second = appraise(first.solution, state, decision)
        theirs = {_way(second, each): each for each in second.values}
        wrong_here, wrong_there = ours.get(_way(second, second.best)), theirs.get(_way(first, first.best))
        if wrong_here and wrong_there and min(first.loss(wrong_here), second.loss(wrong_there)) >= DOUBTFUL / 2:
            found = {each.name for each in motifs(Line(first, first.best), Line(first, wrong_here))}
            if not lesson.motifs or found.intersection(lesson.motifs):
                return Drill(drill.game, second)
    return None


def lesson_drills(stories: Iterable[tuple[Story, Solution]], key: str, pairs: int, seed: int) -> list[Drill]:
    """In pairs, each from another story where it can be: the principle decides the first, and not the second."""
    lesson, drills, searches = COURSE[key], list[Drill](), []
    used: set[object] = set()

    def search(story: Story, solution: Solution) -> Iterator[tuple[Drill, Drill]]:
        for drill in _positions(story, solution, lesson.side, f"{seed}|{key}", MOST_STEPS // 8):
            state = drill.appraisal.state
            about: set[object] = {
                (story.origin, state.stage.place, each.row) for each in state.routes if each.row is not None
            }
            about = about or {(story.origin, state.stage.place, state.routes)}
            if used.isdisjoint(about) and (twin := _twin_of(drill, lesson, key)):
                used.update(about)
                yield drill, twin

    for each in stories:
        searches.append(search(*each))
        drills += next(searches[-1], ())
        if len(drills) == 2 * pairs:
            return drills
    return [*drills, *chain.from_iterable(islice(chain(*searches), pairs - len(drills) // 2))]
