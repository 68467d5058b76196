"""The quick and save rules, worked by hand from chosen dice."""

import pytest

from game.play.log import play_log
from game.play.run import Run
from tests.support.tools import story

SOURCE = """
title = "By hand"
[chase]
head_start = true
[quarry.creatures.scout]
chase_bonus = "Light"
shot_difficulty = 12
dex = 20
[quarry.items.ham]
lure = "food"
[hunter.creatures.orc]
chase_bonus = 3
wants = "food"
shot_difficulty = 15
[hunter.items.shield]
[destinations.gate]
[destinations.well]
"""
ROUND = ["dice 1", "quarry keep", "hunter keep"]


def after(rules, *log):
    chase = Run(story(SOURCE, rules).rules, 0)
    play_log(chase, log, seeded=False)
    return chase


@pytest.mark.parametrize(("dice", "phase"), [("3 4", "ended"), ("3 3", "shoot"), ("4 3", "morale")])
def test_the_higher_roll_wins_the_round(dice, phase):
    assert after("quick", *ROUND, f"dice {dice}").state.phase == phase


def test_each_drop_adds_one_for_the_round():
    assert after("quick", "dice 1", "quarry drop ham", "hunter keep", "dice 3 3").state.phase == "morale"
    assert after("quick", "dice 1", "quarry keep", "hunter drop shield", "dice 3 3").state.ending == "caught"


def test_a_lure_dropped_in_an_earlier_round_still_counts():
    tie = ["dice 1", "quarry drop ham", "hunter keep", "dice 2 3", "quarry hold", "hunter hold"]
    assert after("quick", *tie, "dice 1", "hunter keep", "dice 6 1", "dice 3 4").state.ending == "gave_up"
    assert after("quick", *ROUND, "dice 6 1", "dice 3 4").state.phase == "stealth"


def test_shots_land_together_and_injure_for_good():
    chase = after("quick", *ROUND, "dice 3 3", "quarry shoot", "hunter shoot", "dice 12 15")
    assert [chase.rules.bonus(side, chase.state.stage, False) for side in ("quarry", "hunter")] == [-1, -2]


@pytest.mark.parametrize(("die", "ending"), [(19, "well"), (20, "caught")])
def test_a_twenty_always_fails_the_save(die, ending):
    assert after("save", "quarry flee well", f"dice {die}").state.ending == ending
