"""One random game, checked at every step. benchmarks/soak.py plays many more."""

import re

from game.play.dice import weighted, whim
from game.play.game import Game, Options
from game.play.log import log_of, play_log
from game.rules.model import MOST_STAMINA
from game.rules.state import Roll
from game.story.account import account
from game.story.narrator import Narrator

MOST_STEPS = 50_000


def play_at_random(story, side, seed):
    game, scenario = Game(story, Options(side, seed)), story.scenario
    while decision := game.settle():
        assert len(game.steps) < MOST_STEPS
        assert len({choice.id for choice in decision.choices}) == len(decision.choices)
        game.step(decision.choices[weighted([1] * len(decision.choices), whim("soak", seed, str(len(game.steps))))])
    for state in (step.after for step in game.steps):
        stage = state.stage
        assert 0 <= stage.stamina <= MOST_STAMINA and 0 <= stage.hunter_stamina <= scenario.start.hunter_stamina
        assert {scenario.creatures[name].side for name in stage.present} == {"quarry", "hunter"}
        if state.phase in ("routes", "route", "open", "exit", "hide"):
            assert 0 < state.gap < scenario.outrun_at
            assert stage.progress <= (scenario.places[stage.place].length or 0)
    rolls = [(step.before.turn, step.waited_for) for step in game.steps if isinstance(step.waited_for, Roll)]
    dice = [(turn, die.purpose, roll.place) for turn, roll in rolls for die in roll.dice]
    assert len(set(dice)) == len(dice), "two rolls share a die"
    assert game.state.ending in scenario.scores and 0 <= game.score <= 1
    again = Game(story, Options(side, seed))
    play_log(again, log_of(game.steps), seeded=True)
    assert again.state == game.state
    assert not re.search(r"\{\{\w", repr([*Narrator(game).catch_up(), *account(game)]))
    return game
