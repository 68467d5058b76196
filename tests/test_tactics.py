"""Each claim in docs/tactics.md, checked against the solver. A figure must stand in the page as it is computed here."""

from functools import cache

from game.coach.judge import appraise
from game.rules.checks import pass_chance
from game.rules.choice import Choice
from game.rules.state import State
from game.scenario.load import load
from game.solver.policies import Policies
from game.store.solved import forecast_for
from tests.support.tools import ROOT, solved

RIDE, BRAMBLES, BANK, TRUNK, THICKET = 1, 8, 9, 11, 19
FIRST, SECOND = Choice("route", 0), Choice("route", 1)


@cache
def solution():
    return solved(load("forest_escape"))


def says(words):
    assert words in " ".join((ROOT / "docs" / "tactics.md").read_text(encoding="utf-8").split())


def points(value):
    return round(100 * value)


def start(gap):
    return State("routes", 1, gap, solution().rules.numbers.start)


def at(gap, *faces):
    state = solution().rules.roll(start(gap), faces, [])
    return appraise(solution(), state, solution().rules.waits_for(state))


def test_the_easiest_route_is_a_trap():
    perfect, lowest = solution().start_value(), forecast_for(solution(), Policies("lowest")).score
    says(f"Perfect play scores {points(perfect)}, and always taking the lowest die scores {points(lowest)}")
    position = at(12, RIDE, BANK, THICKET)
    assert position.best == SECOND
    says(f"the ride loses {points(position.loss(FIRST))} points")


def test_counting_in_sevens_is_only_a_start():
    lost = solution().start_value() - forecast_for(solution(), Policies("widest")).score
    says(f"it gives away {points(lost)} points a chase")


def test_gap_is_dearest_when_narrow():
    near, far = (solution().value(start(gap + 5)) - solution().value(start(gap)) for gap in (3, 22))
    says(f"from 3 to 8 gains {points(near)} points, and from 22 to 27 only {points(far)}")


def test_a_prize_is_worth_spare_ground():
    close, clear = (at(gap, BRAMBLES, BANK, RIDE) for gap in (5, 26))
    says(
        f"loses {points(close.loss(FIRST))} points at a gap of 5, and gains {points(clear.loss(SECOND))} at a gap of 26"
    )


def test_a_gamble_is_for_when_behind():
    close, clear = (at(gap, TRUNK, BANK, RIDE) for gap in (2, 20))
    assert close.best == FIRST._replace(push=True)
    says(f"loses {points(clear.loss(close.best))} points at a gap of 20")


def test_a_push_does_most_for_an_even_chance():
    gains = {pass_chance(0, need): pass_chance(0, need, True) - pass_chance(0, need) for need in range(1, 21)}
    assert max(gains, key=gains.get) == 0.5
    says(f"turns 50% into {points(0.5 + gains[0.5])}%, but adds only {points(gains[0.95])} to 95%")
    says(f"Pushing on the bank loses {points(at(12, RIDE, BANK, THICKET).loss(SECOND._replace(push=True)))} points")
