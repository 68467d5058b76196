"""Single positions with one clearly best answer, found in real play."""

from collections.abc import Iterator
from typing import NamedTuple

from game.coach.judge import BAD, Appraisal, appraise
from game.play.dice import number, whim
from game.play.game import Game, Options
from game.play.run import Step
from game.play.simulate import play_out
from game.rules.choice import Choice
from game.rules.stage import Side
from game.rules.state import Decision
from game.scenario.story import Story
from game.solver import Progress, Solution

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


def _candidates(
    story: Story, solution: Solution, side: Side, theme: str | None, seed: int, progress: Progress
) -> Iterator[tuple[int, list[Step], Appraisal]]:
    seen, steps, has_choice = set(), 0, False
    for index in range(MOST_GAMES):
        if steps > (MOST_STEPS if has_choice else MOST_STEPS // 50):
            return
        progress(max(index * MOST_STEPS // MOST_GAMES, steps), MOST_STEPS)
        run = play_out(solution, number(f"drill|{seed}|{theme}|{index}") >> 1, "normal", "normal")
        steps += len(run.steps)
        for count, step in enumerate(run.steps):
            decision, position = step.waited_for, step.before._replace(turn=0)
            if (
                isinstance(decision, Decision)
                and decision.side == side
                and len(decision.choices) > 1
                and position not in seen
            ):
                appraisal = appraise(solution, step.before, decision)
                has_choice = has_choice or appraisal.stake >= BAD / 100
                if is_clear(appraisal) and _fits(appraisal, theme) and not story.set_apart(step.before, decision):
                    seen.add(position)
                    yield run.seed, run.steps[:count], appraisal


def find_drills(
    story: Story, solution: Solution, side: Side, theme: str | None, count: int, seed: int, progress: Progress
) -> list[Drill]:
    """Up to `count` drills. Where a trick is on offer, it is the answer no more often than it is not."""
    plain: list[Drill] = []
    tricks: list[Drill] = []
    most_tricks = 0 if theme == "route" else (count + (whim("drill", seed, "odd") < 0.5)) // 2
    most_plain = count - most_tricks if theme in ("push", "drop", "hide", "hunt", "shot") else count
    for game_seed, steps, appraisal in _candidates(story, solution, side, theme, seed, progress):
        pool, most = (tricks, most_tricks) if is_trick(appraisal.best) else (plain, most_plain)
        if len(pool) >= most or any(drill.game.seed == game_seed for drill in pool):
            continue
        game = Game(story, Options(side, game_seed))
        for step in steps:
            game.step(step.answer)
        if game.asks(game.state, game.waiting):
            pool.append(Drill(game, appraisal))
        if len(plain) + len(tricks) >= count:
            break
    drills = plain + tricks[: len(plain) + 1]
    return sorted(drills, key=lambda drill: whim("drill", seed, f"{drill.game.seed}|{len(drill.game.steps)}"))
