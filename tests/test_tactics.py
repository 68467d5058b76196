"""Each claim in docs/tactics.md, checked against the solver. A figure must stand in the page as it is computed here."""

from functools import cache
from statistics import fmean

from game.coach.judge import appraise
from game.coach.results import Result
from game.play.game import Game, Options
from game.play.simulate import play_out
from game.rules.checks import pass_chance
from game.rules.choice import Choice
from game.rules.state import State
from game.scenario.load import load
from game.solver.habits import Habits
from tests.support.tools import ROOT

SLOPE, CLEARING, RIVER, THICKET = 10, 3, 17, 18


@cache
def solution():
    return Game(load("forest_escape"), Options("quarry", 0)).solving.result()


def says(words):
    assert words in " ".join((ROOT / "docs" / "tactics.md").read_text(encoding="utf-8").split())


def points(value):
    return round(100 * value)


def at(gap, *routes, phase="route", **more):
    state = State(phase, 1, gap, solution().rules.numbers.start, routes, **more)
    return appraise(solution(), state, solution().rules.waits_for(state))


def start_value(gap):
    return solution().value(State("routes", 1, gap, solution().rules.numbers.start))


def real_decisions(phase):
    steps = (step for seed in range(100) for step in play_out(solution(), seed, "normal", "normal").steps)
    return [appraise(solution(), step.before, step.waited_for) for step in steps if step.before.phase == phase]


def test_the_easiest_route_is_a_trap():
    lowest = solution().forecast(Habits("lowest")).score
    perfect = solution().start_value()
    says(f"Perfect play scores {points(perfect)}, and always taking the lowest die scores {points(lowest)}")
    position = at(16, CLEARING, SLOPE, RIVER)
    assert position.best == Choice("route", 1)
    says(f"the slope is best, and the clearing loses {points(position.loss(Choice('route', 0)))} points")


def test_the_other_two_routes_matter():
    open_way, no_way = (at(16, RIVER, SLOPE, third).values[Choice("route", 0)] for third in (CLEARING, THICKET))
    says(f"worth {points(no_way)} beside a slope and a thicket, and {points(open_way)} beside a slope and a clearing")


def test_a_push_does_most_for_an_even_chance():
    gains = {pass_chance(0, need): pass_chance(0, need, True) - pass_chance(0, need) for need in range(1, 21)}
    assert max(gains, key=gains.get) == 0.5
    says(f"turns 50% into {points(0.5 + gains[0.5])}%, but adds only {points(gains[0.95])} to 95%")
    wasted = at(16, CLEARING, SLOPE, RIVER).loss(Choice("route", 1, push=True))
    says(f"Pushing on that slope loses {points(wasted)} points")


def test_gap_is_dearest_when_narrow():
    near, far = start_value(8) - start_value(3), start_value(30) - start_value(25)
    says(f"from 3 to 8 gains {points(near)} points, and from 25 to 30 only {points(far)}")


def test_drop_what_is_dear_only_when_desperate():
    drops = [gap for gap in range(1, 36) if at(gap, CLEARING, SLOPE, RIVER).best.item == "pelt"]
    assert drops == list(range(1, len(drops) + 1))
    says(f"dropping the pelt is right at a gap of {len(drops)} or less")


def test_hide_when_hiding_scores_more_than_running_on():
    scenario, hides = solution().rules.numbers, []
    for gap in range(1, 36):
        position = at(gap, phase="hide", result=Result(False, False, True, False))
        assert (position.best.verb == "hide") == (scenario.scores["hidden"] > start_value(gap))
        hides += [gap] * (position.best.verb == "hide")
    says(f"hiding scores {points(scenario.scores['hidden'])}, which beats running at a gap of {max(hides)} or less")


def test_the_rule_of_seven_for_the_quarry():
    losses = []
    for position in real_decisions("route"):
        ways = prospects(solution().rules, position.state)

        def swing(slot, ways=ways):
            reply = max(7 * ways[slot].follow, *(7 * ways[slot - step].cut - 2 for step in (1, 2)))
            return 7 * ways[slot].quarry + ways[slot].lead - reply

        plain = [position.values[Choice("route", slot)] for slot in range(3)]
        losses.append(max(plain) - plain[max(range(3), key=swing)])
    assert fmean(losses) < 0.005
    says("costs under half a point a turn")


def test_the_rule_of_seven_for_the_hunter():
    losses = []
    for position in real_decisions("reply"):
        ways, taken = prospects(solution().rules, position.state), position.state.move.slot
        plain = {choice: value for choice, value in position.values.items() if not choice.push}
        pick = max(plain, key=lambda c: 7 * ways[taken].follow if c.slot is None else 7 * ways[c.slot].cut - 2)
        losses.append(max(plain.values()) - plain[pick])
    assert fmean(losses) < 0.001
    says("costs under a tenth of a point a turn")
    conceded = solution().forecast(Habits(hunter="follow")).score - solution().start_value()
    says(f"never cutting or pushing gives away {points(conceded)} points a chase")
