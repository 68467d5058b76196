"""Single positions with one clearly best answer, found in real play."""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

from game.coach.judge import BAD, DOUBTFUL, Appraisal, appraise
from game.coach.lessons import COURSE, at_stake, lesson_of
from game.coach.reasons import reasons
from game.play.dice import number, whim
from game.play.game import Game, Options
from game.play.simulate import play_out
from game.rules.choice import Choice
from game.rules.stage import Side
from game.rules.state import Decision
from game.scenario.story import Story
from game.solver import Solution

MOST_GAMES, MOST_STEPS = 1500, 100_000
# A hunter's cut counts as a trick too: "always cut" must do no better than "always push".
TRICKS = ("cut", "drop", "hide", "lie low", "shoot", "around")


class Drill(NamedTuple):
    game: Game  # stopped at the decision
    appraisal: Appraisal
    mistake: str | None = None  # its key in the record, if it is one of the player's own


def is_trick(choice: Choice) -> bool:
    return choice.push or choice.item is not None or choice.verb in TRICKS


def _in_effect(appraisal: Appraisal, choice: Choice) -> object:
    """Routes with equal dice are the same choice twice."""
    routes = appraisal.state.routes
    return choice._replace(slot=routes[choice.slot].difficulty) if routes and choice.slot is not None else choice


def is_clear(appraisal: Appraisal) -> bool:
    best = _in_effect(appraisal, appraisal.best)
    different = [choice for choice in appraisal.values if _in_effect(appraisal, choice) != best]
    return bool(different) and all(appraisal.loss(choice) >= BAD for choice in different)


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


def _positions(story: Story, solution: Solution, side: Side, key: str) -> Iterator[Drill]:
    """A side's decisions in games between middling players, each position once, until the search has run long."""
    seen, steps, has_choice = set(), 0, False
    for index in range(MOST_GAMES):
        if steps > (MOST_STEPS if has_choice else MOST_STEPS // 50):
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
                game = Game(story, Options(side, run.seed))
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


def lesson_drills(story: Story, solution: Solution, key: str, count: int, seed: int) -> list[Drill]:
    """Positions that the lesson's principle decides, and in which most choices are wrong."""
    drills: list[Drill] = []
    for drill in _positions(story, solution, COURSE[key].side, f"{seed}|{key}"):
        appraisal = drill.appraisal
        wrong = sum(appraisal.loss(choice) >= DOUBTFUL for choice in appraisal.values)
        if 2 * wrong < len(appraisal.values) or any(each.game.seed == drill.game.seed for each in drills):
            continue
        pair = at_stake(appraisal)
        if pair and key == "stamina":  # its wrong answer is the right route with a push
            pair = (pair[0], pushed) if (pushed := pair[0]._replace(push=True)) in appraisal.values else None
        if pair and appraisal.loss(pair[1]) >= DOUBTFUL:
            parts = reasons(solution, appraisal.state, appraisal.side, *pair)
            drills += [drill] * (lesson_of(appraisal, parts[0]) == key)
        if len(drills) == count:
            break
    return _mixed(drills, seed)
