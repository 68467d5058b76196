"""Each claim in docs/tactics.md, checked against the solver. A figure must stand in the page as it is computed here."""

from functools import cache

from game.coach.judge import appraise
from game.play.game import Game, Options
from game.rules.checks import pass_chance
from game.rules.choice import Choice
from game.scenario.load import load
from game.solver.policies import Policies
from game.store.solved import forecast_for
from tests.support.tools import ROOT, solved

RIDE, BOUGHS, BUTTON = (Choice("route", slot) for slot in range(3))


@cache
def solution():
    return solved(load("forest_escape"))


def says(words):
    assert words in " ".join((ROOT / "docs" / "tactics.md").read_text(encoding="utf-8").split())


def points(value):
    return round(100 * value)


def at(gap):
    (game := Game(load("forest_escape"), Options("quarry", 1))).settle()
    return appraise(solution(), game.state._replace(gap=gap), game.waiting)


def test_the_easiest_route_is_a_trap():
    perfect, lowest = solution().start_value(), forecast_for(solution(), Policies("lowest")).score
    says(f"Perfect play scores {points(perfect)}, and always taking the lowest die scores {points(lowest)}")
    assert at(12).best == BOUGHS
    says(f"the low boughs, and loses {points(at(12).loss(RIDE))} points")


def test_looking_one_turn_ahead_is_only_a_start():
    lost = solution().start_value() - forecast_for(solution(), Policies("widest")).score
    says(f"it gives away {points(lost)} points a chase")


def test_gap_is_dearest_when_narrow():
    near, far = (solution().value(at(gap + 5).state) - solution().value(at(gap).state) for gap in (3, 18))
    says(f"from 3 to 8 gains {points(near)} points, and from 18 to 23 only {points(far)}")


def test_a_prize_is_worth_spare_ground():
    assert at(23).best == BUTTON
    says(f"loses {points(at(12).loss(BUTTON))} points at a gap of 12")
    says(f"gains {points(at(23).loss(BOUGHS))} at a gap of 23")


def test_a_push_does_most_for_an_even_chance():
    gains = {pass_chance(0, need): pass_chance(0, need, True) - pass_chance(0, need) for need in range(1, 21)}
    assert max(gains, key=gains.get) == 0.5
    says(f"turns 50% into {points(0.5 + gains[0.5])}%, but adds only {points(gains[0.95])} to 95%")
