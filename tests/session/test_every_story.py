"""Every command, at every decision of a chase, in stories of every shape."""

import pytest

from game.play.game import Game, Options
from game.rules.stage import SIDES
from game.scenario.library import bundled_names
from game.scenario.load import load
from game.session.playing import Playing
from game.session.session import Session
from tests.support.generate import FORMAT_3, RULES, generated
from tests.support.tools import words_in

ASKS = ("hint", "hint", "why 1", "why 2", "worth", "x 1", "x habits", "map", "status", "i", "choices", "rules", "score")


def assert_every_command_answers(folder, story, side):
    session, game = Session(folder), Game(story, Options(side, 3, tutor=False))
    game.assisted.add("hint")  # so that the coach does not stop to ask
    session.begin(lambda: Playing(session).begin(game))
    while game.waiting:
        for line in ASKS if len(game.decisions()) < 12 else ():
            assert words_in(session.send(line).blocks), line
        session.press(game.waiting.choices[len(game.steps) % len(game.waiting.choices)].id)
    assert "You started at" in words_in(session.send("review").blocks)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_names())
def test_in_a_bundled_story(folder, name):
    for side in SIDES:
        assert_every_command_answers(folder / side, load(name), side)


@pytest.mark.parametrize("rules", RULES)
def test_in_a_generated_story(folder, rules):
    for seed in (1, 2, 3, *range(FORMAT_3, FORMAT_3 + 5)):
        assert_every_command_answers(folder / str(seed), generated(seed, rules), SIDES[seed % 2])
