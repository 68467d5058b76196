"""Every figure in a reason's parts, against the engine and the solver."""

from collections import Counter
from typing import get_args

import pytest

from game.coach.judge import appraise
from game.coach.lessons import lesson_of
from game.rules.choice import RUN, Choice
from game.rules.events import Changed
from game.rules.stage import SIDES
from game.store.solved import solution_for
from game.views.coach.advice import Adviser
from game.views.play.menus import Menus
from tests.support.generate import generated
from tests.support.tools import FORD, SMALL, finished, solved, story, telling_at, words_in


def played(solution, state, choice):
    """Found by playing the choice, and the best reply, through the engine with every face of the d20."""
    rules = solution.rules
    if choice.verb == "route":
        state = rules.replying(state, choice)
        choice = solution.best(state, rules.waits_for(state))
    state, rolls = rules.choose(state, choice, []), []
    for face in range(1, 21):
        after = rules.roll(state, (face,) * len(rules.waits_for(state).dice), events := [])
        rolls.append([event.passed for event in events])
    rules.roll(after, (1, 1, 1), events := [])
    fails = [1 - sum(side) / 20 for side in zip(*rolls, strict=True)]
    chances = [1 - fail ** (1 + each.push) for fail, each in zip(fails, (state.move, state.reply), strict=True)]
    return chances, events[0].attempt, state.stage


def assert_true(solution, state, side, choices, part):
    rules, figures = solution.rules, (part.better, part.worse)
    for choice, figure in zip(choices, figures, strict=True):
        after = rules.choose(state, choice, [])
        if choice.verb in ("route", "follow", "cut"):
            (ours, theirs), attempt, stage = played(solution, state, choice)
            stakes = {"pass": ours, "pass_gap": ours, "fail": 1 - ours, "fail_gap": 1 - ours, "trap": 1 - theirs}
            if part.topic in stakes and figure:
                assert figure.chance == pytest.approx(stakes[part.topic])
            assert part.topic != "check" or figure.chance == pytest.approx(ours)
            assert part.topic != "reply" or (figure.hunter.chance, figure.detour) == (
                pytest.approx(theirs),
                attempt.detour,
            )
            assert part.topic != "lead" or figure == attempt.lead
            assert part.topic != "stamina" or figure == stage.stamina_of(side)
            assert part.topic != "held" or figure.held == stage.held
        elif part.topic == "hiding":
            assert figure[2] == solution.value(rules.choose(state, RUN, []))
            assert solution.value(after) == pytest.approx(figure[0] * figure[1] + (1 - figure[0]) * figure[2])
        elif part.topic == "destination":
            assert figure == rules.score(rules.roll(after, (1,), []))
        elif part.topic == "gap":
            rules.roll(after, (20,), events := []) if after.phase == "exit_check" else rules.choose(
                state, choice, events := []
            )
            change = next(event for event in events if isinstance(event, Changed))
            assert figure == change.gap_after - change.gap_before


def test_the_parts_add_up_and_every_figure_is_true():
    topics = Counter()
    for seed in range(150):
        rules = ("routes", "routes", "routes", "quick", "routes", "routes", "save")[seed // 2 % 7]
        for side in SIDES:
            game = finished(generated(seed // 2, rules), side, seed)
            solution = solution_for(game.rules)
            for index in game.decisions():
                state, decision = game.steps[index][:2]
                adviser = Adviser(Menus.at(game, index), solution, appraisal := appraise(solution, state, decision))
                assert adviser.nudge() and adviser.explain(appraisal.best)
                for worse in [choice for choice in decision.choices if appraisal.loss(choice)][-2:]:
                    parts = adviser.parts(worse)
                    assert sum(part.gain for part in parts) == pytest.approx(appraisal.loss(worse), abs=1e-7)
                    assert adviser.explain(worse)
                    for part in parts:
                        topics[part.topic] += 1
                        assert_true(solution, state, side, (appraisal.best, worse), part)
    assert set(topics) == set(get_args(Topic))


def deciding(source, *log, worse):
    telling = telling_at(source, *log)
    game, solution = telling.game, solved(telling.game.story)
    adviser = Adviser(telling.menus, solution, appraise(solution, game.state, game.waiting))
    choice = next(choice for choice in game.waiting.choices if choice.id == worse)
    return adviser, adviser.parts(choice)[0].topic, adviser.reason(choice)


SCENE = """
title = "T"
chase = { gap = 1, start = "a", detour = 2 }
quarry = { creatures.hare = {}, items.whistle = { held = false, droppable = false } }
hunter.creatures.fox = {}
destinations = { home = {}, ditch = { score = 0.2 } }
places.b = { length = 0, exits = [{ to = "home", needs = "whistle" }, { to = "ditch" }] }
places.a = { length = 0, exits = [{ to = "b", gains = "whistle" }, { to = "b" }, { to = "b", gap_change = -5 }] }
"""


def test_certain_capture_is_named_as_the_cause():
    _, topic, reason = deciding(SCENE, worse="exit 3")
    assert topic == "capture" and "certain capture" in reason


def test_a_reason_says_what_an_item_is_for():
    _, topic, reason = deciding(SCENE, worse="exit 2")
    assert topic == "kit" and "the whistle (an ending worth 100 needs it)" in reason


def test_an_exit_with_a_twin_that_differs_only_in_prose_needs_nothing():
    rules = story(SCENE).rules
    twinned = story(
        "format = 2" + SCENE.replace('{ to = "ditch" }', '{ to = "ditch" }, { to = "home", unless = "whistle" }')
    ).rules
    assert rules.needed_ahead(rules.numbers.start, "whistle") == [("b", 0)]
    assert twinned.needed_ahead(twinned.numbers.start, "whistle") == []


def test_a_lure_that_scores_too_little_is_named_as_the_cause():
    source = (
        SMALL.replace("worth = 0.2", "worth = 0").replace("morale = 11", "morale = 5")
        + "[endings.gave_up]\nscore = 0.1\n"
    )
    _, topic, reason = deciding(source, "dice 3 10 17", worse="route 2 drop venison")
    assert topic == "lure" and "giving up is worth only 10" in reason


def test_a_nudge_is_about_the_routes_when_a_route_is_what_matters():
    adviser, _, _ = deciding(SMALL, "dice 1 19 10", worse="route 2")
    better, worse = at_stake(adviser.appraisal)
    assert (
        not (worse.push or worse.item)
        and adviser.nudge() == LESSONS[lesson_of(adviser.appraisal, adviser.parts(worse, better)[0])].nudge
    )
    assert adviser.name(worse) in adviser.every_choice()[-1].text


def test_a_prize_is_weighed_apart_from_its_price():
    adviser, _, _ = deciding(FORD, "quarry exit 2", "dice 10 17 2", worse="route 3")
    gains = {part.topic: part.gain for part in adviser.parts(Choice("route", 2), Choice("route", 0))}
    assert gains["pass"] > 0 > gains["pass_gap"]


def test_a_push_that_adds_little_is_said_to():
    _, _, reason = deciding(SMALL, "dice 1 19 10", worse="route 1 push")
    assert "a push here only turns 95% into 99%" in reason


GATE = """
format = 2
title = "T"
chase = { gap = 19, outrun_at = 20, start = "a" }
quarry = { stamina = 1, creatures.hare = {} }
hunter.creatures.fox = { agility = 4 }
destinations = { home = {}, ditch = { score = 0.2 } }
places.b = { setting = "forest", length = 3, outrun = false, exits = [{ to = "home" }] }
[places.a]
length = 0
outrun = false
exits = [{ to = "b" }, { to = "ditch", gap_change = -5 }, { to = "b", gap_change = 4, stamina_change = -1 }]
"""


def test_an_ending_is_set_against_playing_on_and_its_gap_counts_for_nothing():
    adviser, _, reason = deciding(GATE.replace('{ to = "b" }', '{ to = "b", gap_change = -1 }'), worse="exit 2")
    worth = round(100 * max(adviser.appraisal.values.values()))
    assert f"which is worth {worth}, against ending the chase" in reason and "instead of" not in reason


def test_ground_bought_at_the_limit_of_the_gap_is_said_to_be_wasted():
    adviser, _, reason = deciding(GATE, worse="exit 3")
    assert "The gap is at its limit of 19" in reason
    assert "(the gap stops at 19)" in words_in(
        [adviser.menus.menu(adviser.state, adviser.menus.rules.waits_for(adviser.state))]
    )


def test_a_reason_to_keep_an_item_says_what_its_drop_would_buy_for_good():
    source = SMALL.replace('lure = "food"', 'lure = "food"\nweight = 2').replace("worth = 0.2", "worth = 0.8")
    adviser, _, _ = deciding(source, "dice 3 10 17", worse="route 1 drop venison")
    reason = adviser.reason(Choice("route", 0, item="venison"), Choice("route", 0))
    assert "keeping the venison" in reason and "being 2 lighter from here on" in reason


def test_idle_talk_is_not_credited_with_the_prize_that_can_follow_it():
    scene = """
format = 2
title = "T"
chase = { gap = 9, start = "a" }
quarry = { creatures.hare = {}, items.bill = { held = false, droppable = false, worth = 0.3 } }
hunter.creatures.fox = {}
destinations.home = {}
[places.a]
length = 0
exits = [
  { to = "a", label = "Chat" },
  { to = "a", label = "Search", gains = "bill" },
  { to = "home" },
]
"""
    _, _, reason = deciding(scene, worse="exit 3")
    assert reason.startswith("“Search” beats") and "the bill" in reason


def test_with_the_hunter_at_ones_heels_the_reason_is_survival():
    adviser, _, _ = deciding(SMALL.replace("gap = 14", "gap = 2"), "dice 1 19 10", worse="route 2")
    assert "at a gap of 2 a fail may well mean capture" in adviser.reason(Choice("route", 1), Choice("route", 2))


def test_a_free_prize_in_a_scene_is_not_weighed_against_a_way_out_that_stays_open():
    scene = SCENE.replace('{ to = "b", gains = "whistle" }', '{ to = "a", gains = "whistle" }')
    _, _, reason = deciding("format = 2" + scene.replace("gap_change = -5", "gap_change = 5"), worse="exit 3")
    assert "after which you can still go on" in reason and "outweighs" not in reason
