"""Every figure in a reason, against the engine and the solver."""

import re
from collections import Counter
from functools import cache
from itertools import combinations, product, takewhile
from statistics import median

import pytest

from game.coach.judge import DOUBTFUL, appraise
from game.coach.ledger import counting_captures
from game.coach.lines import Line
from game.coach.motifs import motifs, nudges_for
from game.coach.worth import prices
from game.rules.events import Changed, Entered, GapMoved, ReachedExits, TurnBegan
from game.rules.stage import SIDES, for_side
from game.rules.state import Decision, Roll
from game.rules.tree import ByChapter
from game.store.solved import solution_for
from game.text.figures import percent, points
from game.views.coach.advice import SMALL as SLIGHT
from game.views.coach.advice import Adviser, reason_for
from game.views.play.menus import Menus
from tests.support.generate import FORMAT_3, generated
from tests.support.tools import CAUSEWAY, FORD, SMALL, WOOD, finished, solved, story, telling_at, words_in

TEMPTED = SMALL.replace("morale = 11", "morale = 5")
GAPS = ("ground", "ground_ahead", "wasted")  # the motifs whose figures are no chances


@cache
def advisers():
    stories = [*map(story, (SMALL, TEMPTED, FORD, CAUSEWAY)), *map(generated, (1, 3, *range(FORMAT_3, FORMAT_3 + 6)))]
    found = []
    for each in stories:
        for seed in range(4):
            game = finished(each, SIDES[seed % 2], seed)
            for index in game.decisions()[:5]:
                appraisal = appraise(solved(each), *game.steps[index][:2])
                found.append(Adviser(Menus.at(game, index, appraisal), appraisal, solution_for))
    return found


def pairs(adviser):
    choices = dict.fromkeys([*adviser.appraisal.plain[:2], list(adviser.appraisal.values)[-1], adviser.appraisal.best])
    return [
        (a, b)
        for a, b in combinations(choices, 2)
        if abs(adviser.appraisal.loss(a) - adviser.appraisal.loss(b)) > SLIGHT
    ]


def chance_to_pass(solution, state, choice, side):
    """By playing the choice, and the best reply, through the engine with every face of the d20."""
    rules = solution.rules
    if choice.verb == "route":
        state = rules.replying(state, choice)
        choice = solution.best(state, rules.waits_for(state))
    state, fails = rules.choose(state, choice, []), 0
    for face in range(1, 21):
        rules.roll(state, (face,) * len(rules.waits_for(state).dice), events := [])
        fails += not events[side == "hunter"].passed
    return 1 - (fails / 20) ** (1 + (state.move if side == "quarry" else state.reply).push)


def test_a_reason_adds_up_mirrors_itself_and_prints_its_own_figures_in_order():
    seen, lengths = set(), []
    for adviser in advisers():
        appraisal, solution = adviser.appraisal, adviser.appraisal.solution
        for one, another in pairs(adviser):
            reason = reason_for(appraisal, adviser.counting, one, another)
            assert reason == reason_for(appraisal, adviser.counting, another, one)
            values = [solution.value(solution.rules.choose(appraisal.state, c, [])) for c in reason[:2]]
            assert [reason.ledger.first.value, reason.ledger.second.value] == pytest.approx(values, abs=1e-9)
            ours, theirs = (for_side(appraisal.side, each) for each in values)
            assert reason.loss == pytest.approx(ours - theirs, abs=1e-8) and reason.loss > 0
            assert reason.ledger.by_capture + reason.ledger.by_score == pytest.approx(reason.loss, abs=1e-8)
            for means in motifs(*(Line(appraisal, each) for each in reason[:2])):
                seen.add(means.name)
                assert_its_means_is_true(appraisal, reason._replace(means=means))
                assert_its_figures_are_printed(means, adviser.means(reason._replace(means=means)))
        for choice in appraisal.plain:
            lengths.append(assert_printed_rightly(adviser, choice))
    assert seen >= {"capture_now", "cornered_now", "ground_ahead", "lure", "surer", "harder", "ground", "keeps"}
    assert median(filter(None, lengths)) < 30


def assert_its_means_is_true(appraisal, reason):
    name, figures = reason.means.name, reason.means.figures
    sign = 1 if appraisal.side == "quarry" else -1
    if name in ("surer", "harder"):
        side = appraisal.side if name == "surer" else "hunter"
        rolled = [chance_to_pass(appraisal.solution, appraisal.state, each, side) for each in reason[:2]]
        assert figures == pytest.approx(rolled) and (rolled[0] > rolled[1]) == (name == "surer")
    if name in ("capture_now", "cornered_now"):
        closed = [sum(p * is_so for p, _, is_so in gaps_after(appraisal, each)) for each in reason[:2]]
        assert figures == pytest.approx(closed) and sign * (closed[1] - closed[0]) > 0
    if name == "ground":
        held = appraisal.solution.rules.numbers.held
        means = [sum(p * max(held(gap), 0) for p, gap, _ in gaps_after(appraisal, each)) for each in reason[:2]]
        assert figures == pytest.approx(means, abs=1) and sign * (means[0] - means[1]) > 0
    if name == "ground_ahead":
        assert list(figures) == [gap_at_the_trails_end(appraisal, each) for each in reason[:2]]
    if name == "lure":
        rules, state = appraisal.solution.rules, appraisal.state
        state = rules.choose(state, reason.better, [])
        events = [[] for _ in range(36)]
        for told, dice in zip(events, product(range(1, 7), repeat=2), strict=True):
            rules.roll(state, dice, told)
        assert figures == pytest.approx([sum(told[0].gave_up for told in events) / 36])
    assert name != "wasted" or figures == (appraisal.solution.rules.numbers.outrun_at - 1,)


def begun(appraisal, choice, events):
    """A route is taken with the best reply to it, as if morale held."""
    solution, state = appraisal.solution, appraisal.state
    if choice.verb == "route":
        state = solution.rules.replying(state, choice)
        choice = solution.best(state, solution.rules.waits_for(state))
    return solution.rules.choose(state, choice, events)


def is_caught(state, events):
    """In this turn, though the gap is open: a counter has run out."""
    told = list(takewhile(lambda each: not isinstance(each, ReachedExits | TurnBegan), events))
    is_instead = any(isinstance(each, Changed) and each.cause == ByChapter("caught") for each in told)
    return is_instead or (state.ending == "caught" and len(told) == len(events))


def gaps_after(appraisal, choice):
    """Each chance, gap and whether it is capture, by the engine, if nobody then pushes or goes round."""
    rules = appraisal.solution.rules

    def after(state, events, gap):
        for event in takewhile(lambda each: not isinstance(each, Entered | TurnBegan), events):
            if isinstance(event, GapMoved):
                return [(1, event.after, event.after <= 0 or is_caught(state, events))]
            if isinstance(event, Changed) and gap > 0:
                gap = 0 if event.effect.to == "caught" else event.gap_after
        return onward(state, gap)

    @cache
    def onward(state, gap):
        waiting, found = rules.waits_for(state), Counter()
        if state.phase in ("push", "hunter_push", "barrier"):
            return after(rules.choose(state, waiting.choices[0], events := []), events, gap)
        if state.phase not in ("checks", "gap_dice", "exit_check", "barrier_check", "morale"):
            return [(1, gap, gap <= 0)]
        for chance, dice in [(1, (1, 1))] if state.phase == "morale" else rules.chances(state, waiting):
            for share, *each in after(rules.roll(state, dice, events := []), events, gap):
                found[tuple(each)] += chance * share
        return [(chance, *each) for each, chance in found.items()]

    return after(begun(appraisal, choice, events := []), events, appraisal.state.gap)


def gap_at_the_trails_end(appraisal, choice):
    """With perfect play, and each die as low or as high as makes its check go the likelier way."""
    solution, state = appraisal.solution, begun(appraisal, choice, [])
    while state.stage.place == appraisal.state.stage.place and state.phase not in ("exit", "fork"):
        if isinstance(waiting := solution.rules.waits_for(state), Decision):
            state = solution.rules.choose(state, solution.best(state, waiting), [])
        elif state.phase == "checks":
            attempt = solution.rules.attempt(state)
            state = solution.rules.roll(
                state, [1 + 19 * (c.chance >= 0.5) for c in (attempt.quarry, attempt.hunter)], []
            )
        else:
            state = solution.rules.roll(state, max(solution.rules.chances(state, waiting))[1], [])
    return state.gap


def assert_its_figures_are_printed(means, said):
    printed = re.findall(r"[<>]?\d[\d.]*%|(?:(?<=gap of )|(?<=about )|(?<=against )|(?<=beyond ))\d+(?![\d.]*%)", said)
    assert printed == [str(each) if means.name in GAPS else percent(each) for each in means.figures]


def assert_printed_rightly(adviser, choice):
    """The player's own move comes first in the outcome, and the better one in the means. Returns its length."""
    appraisal, said = adviser.appraisal, adviser.verdict(choice)
    rival = adviser.best if appraisal.loss(choice) >= SLIGHT else appraisal.rival
    if "worth the same" in said:
        assert ("all worth" in said) == (max(map(appraisal.loss, appraisal.values)) < SLIGHT)
        return None
    reason = adviser.reason(choice, rival)
    mine, other = reason.ledger[:2] if choice == reason.better else reason.ledger[1::-1]
    assert re.match(r"That (loses|is best, by) ([\d.]+)", said).groups() == (
        "loses" if choice == reason.worse else "is best, by",
        points(reason.loss, 1),
    )
    ours, unit, theirs = re.search(r"([\d.]+)(%?)(?: of the time)?, not ([\d.]*\d)", said).groups()
    figures = (mine.caught, other.caught) if unit else (mine.score, other.score)
    assert [float(ours), float(theirs)] == pytest.approx([100 * each for each in figures], abs=0.51)
    assert (float(ours) - float(theirs)) * (figures[0] - figures[1]) >= 0
    assert said.endswith(adviser.means(reason))
    return len(re.sub(r"“.*?”", "it", said).split())


def chance_of_capture(solution):
    """By walking the whole of perfect play."""
    rules = solution.rules

    @cache
    def chance(state):
        if isinstance(waiting := rules.waits_for(state), Decision):
            return chance(rules.choose(state, solution.best(state, waiting), [])._replace(turn=1))
        if isinstance(waiting, Roll):
            return sum(p * chance(after._replace(turn=1)) for after, p in solution.outcomes(state, waiting).items())
        return float(state.ending == "caught")

    return chance


def test_the_chance_of_capture_is_that_of_perfect_play():
    solution = solved(each := story(CAUSEWAY))
    counting, chance = solution_for(counting_captures(each.rules)), chance_of_capture(solution)
    for seed in range(3):
        game = finished(each, seed=seed)
        for state, decision in (game.steps[index][:2] for index in game.decisions()[-3:]):
            appraisal = appraise(solution, state, decision)
            for one, another in combinations(appraisal.plain, 2):
                reason = reason_for(appraisal, counting, one, another)
                walked = [chance(each.rules.choose(state, choice, [])) for choice in reason[:2]]
                assert [reason.ledger.first.caught, reason.ledger.second.caught] == pytest.approx(walked, abs=1e-3)


def test_a_nudge_is_given_only_where_something_is_at_stake():
    nudged = [
        each.appraisal
        for each in advisers()
        if each.appraisal.rival and any(nudges_for(each.appraisal, each.appraisal.rival))
    ]
    assert len(nudged) > 20 and all(each.loss(each.rival) > 0 for each in nudged)
    assert sum(each.loss(each.rival) >= DOUBTFUL for each in nudged) > len(nudged) / 2


def adviser_at(source, *log):
    telling = telling_at(source, *log)
    game = telling.game
    return Adviser(telling.menus, appraise(solved(game.story), game.state, game.waiting), solution_for)


def reason_against(adviser, choice):
    named = next(each for each in adviser.appraisal.values if each.id == choice)
    return reason_for(adviser.appraisal, adviser.counting, named, adviser.best)


def test_certain_capture_is_named_as_the_cause():
    source = SMALL.replace('[{ to = "inn" }]', '[{ to = "inn" }, { to = "inn", gap_change = -14 }]')
    reason = reason_against(
        adviser_at(source.replace('"wood"', '"moor"', 1).replace("length = 2", "length = 0")), "exit 2"
    )
    assert (reason.means.name, reason.means.figures, reason.ledger.second.caught) == ("capture_now", (0, 1), 1)


def test_a_prize_is_weighed_against_capture():
    adviser = adviser_at(FORD.replace("gap = 10", "gap = 19"), "quarry exit 2", "dice 10 17 2")
    reason = reason_against(adviser, "route 3")
    assert not reason.ledger.turns_on_capture and (reason.means.name, reason.means.thing) == ("prize", "child")


def test_worth_prices_the_gap_stamina_and_each_thing():
    adviser = adviser_at(SMALL, "dice 3 10 17")
    solution, state = adviser.appraisal.solution, adviser.state
    priced = dict(adviser.worth()[0].rows)
    assert priced.keys() >= {"1 of gap", "1 stamina", "the venison"}
    wider, narrower = (solution.at(state.stage, state.gap + by) for by in (1, -1))
    assert float(priced["1 of gap"]) == pytest.approx(50 * (wider - narrower), abs=0.2)
    assert "score if not" in words_in(adviser.explain(adviser.appraisal.plain[0]))


def test_what_cannot_differ_yet_on_a_trail_is_priced_further_on():
    found = prices(adviser_at(WOOD).appraisal)
    assert [(each.what, each.is_further_on) for each in found][:2] == [("gap", False), ("stamina", True)]


@pytest.mark.parametrize(("cell", "goes_on"), [("length = 0", False), ('setting = "town"\nlength = 1', True)])
def test_a_capture_is_not_the_end_only_if_there_is_more_running_to_come(cell, goes_on):
    source = WOOD.replace("start = 1", "start = 0").replace("length = 3", 'length = 3\nchapter = "one"')
    source += f'[places.cell]\n{cell}\nexits = [{{ to = "home" }}]\n'
    source += '[chapters.one]\ncaught = { to = "cell", gap = 5 }\n'
    source = source.replace("detour = 2", 'start = "wood"').replace("fox = {}", "fox = { agility = 10 }")
    game = telling_at(source).game
    appraisal = appraise(solved(game.story), game.state, game.waiting)
    risky, safe = (Line(appraisal, appraisal.plain[slot]) for slot in (0, 2))
    assert ("not_the_end" in {each.name for each in motifs(risky, safe)}) == goes_on
