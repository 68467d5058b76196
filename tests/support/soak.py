"""Random games, checked at every step. `python -m tests.support.soak [GAMES]` plays many more than the tests do."""

import re
import sys
from collections import Counter
from contextlib import suppress
from random import Random
from typing import get_args

from game.coach.review import review
from game.play.dice import rolled, weighted, whim
from game.play.game import Game, Options
from game.play.log import log_of, play_log
from game.play.run import IllegalMoveError
from game.rules.rulings import NUMBERED, Ruling, RulingKind
from game.rules.stage import MOST_STAMINA, SIDES
from game.rules.state import Roll
from game.store.solved import solution_for
from game.views.play.summary import summary
from game.views.play.telling import Telling
from tests.support.generate import FORMAT_3, RULES, generated

MOST_STEPS = 50_000


def rule_at_random(game, rng):
    """Any kind of ruling, whether or not it can be made."""
    what, numbers = rng.choice(get_args(RulingKind)), game.story.numbers
    sides = tuple(rng.sample(SIDES, 1 if what == "bonus" else rng.randint(0, 2) * (what == "volley")))
    names = {"end": list(numbers.scores), "note": ["rain"]}
    names |= {key: list(numbers.creatures) for key in ("leave", "injure", "set")}
    number = (
        len(game.steps) + 1 if what in ("stealth", "morale", "tracking") else rng.randint(1, 9) * (what in NUMBERED)
    )
    with suppress(IllegalMoveError):
        game.step(
            Ruling(
                what,
                number,
                tuple(sorted(sides, reverse=True)),
                rng.choice(names.get(what, [""])),
                "speed" * (what == "set"),
            )
        )


def play_at_random(story, side, seed, with_rulings=False):
    game, scenario, rng = Game(story, Options(side, seed)), story.numbers, Random(f"{story.title} {seed}")
    while game.settle(roll=False) or game.waiting:
        if with_rulings and rng.random() < 0.4:
            rule_at_random(game, rng)
            continue
        if isinstance(game.waiting, Roll) and with_rulings:
            game.step(rolled(seed, game.state.turn, game.waiting))
            continue
        if not (decision := game.settle()):
            break
        assert len(game.steps) < MOST_STEPS
        assert len({choice.id for choice in decision.choices}) == len(decision.choices)
        game.step(decision.choices[weighted([1] * len(decision.choices), whim("soak", seed, str(len(game.steps))))])
    for state in (step.after for step in game.steps):
        stage = state.stage
        assert 0 <= stage.stamina <= MOST_STAMINA and 0 <= stage.hunter_stamina <= MOST_STAMINA
        assert {scenario.creatures[name].side for name in stage.present} == {"quarry", "hunter"}
        if state.phase in ("routes", "route", "open", "exit", "hide"):
            assert 0 < state.gap < scenario.outrun_at
            assert stage.progress <= (scenario.places[stage.place].length or 0)
    rolls = [(step.before.turn, step.waited_for) for step in game.steps if type(step.answer) is tuple]
    dice = [(turn, die.key, roll.place, roll.repeat) for turn, roll in rolls for die in roll.dice]
    assert len(set(dice)) == len(dice), "two rolls share a die"
    assert game.state.ending in scenario.scores and 0 <= game.score <= 1
    again = Game(story, Options(side, seed))
    play_log(again, log_of(game.steps), seeded=True)
    assert again.state == game.state
    assert not re.search(r"\{\{\w", repr([*Telling(game, None).catch_up(), *summary(game)]))
    if with_rulings:
        found = review(game, solution_for)

        assert abs(found.start + found.luck + found.own_errors + found.their_errors - game.score) < 1e-6
    return game


if __name__ == "__main__":
    endings = Counter()
    for number in range(int(sys.argv[1]) if sys.argv[1:] else 20_000):
        if number % 20 == 0:
            each = generated(
                number // 20 + FORMAT_3 * (number % 60 == 0), ("routes", "routes", *RULES)[number // 20 % 5]
            )
        endings[play_at_random(each, SIDES[number % 2], number, number % 10 == 0).state.ending] += 1
    print(f"{endings.total():,} games, with no crash, hang or illegal state: {dict(endings)}")
