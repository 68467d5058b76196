"""Marks, landmarks, forks and chapters, worked by hand from chosen dice."""

import pytest

from game.play.log import log_of, play_log
from game.play.run import Run
from game.rules.choice import FOLLOW
from game.rules.reach import reach_of
from tests.support.tools import FORD, story

OUT = ["quarry exit 2"]


def after(*log, source=FORD):
    run = Run(story(source).rules, 0)
    play_log(run, log, seeded=False)
    return run


def test_a_pass_applies_its_outcome_with_the_rest_of_the_gap():
    state = after(*OUT, "dice 10 17 2", "quarry route 1", "hunter follow", "dice 15 15", "dice 4 1").state
    assert (state.gap, state.stage.progress, "child" in state.stage.held) == (10 + 4 - 1 - 3, 1, True)


def test_a_row_stops_applying_when_its_terms_fail():
    run = after(*OUT, "dice 10 17 2", "quarry route 1", "hunter follow", "dice 15 15", "dice 4 1", "dice 11 17 2")
    assert [(route.kind, route.row) for route in run.state.routes] == [("jump", None), ("swim", 0), ("run", None)]


def test_the_hunter_risks_its_own_route_and_a_mark_counts_from_the_next_turn():
    turn = ["dice 10 17 2", "quarry route 3", "hunter cut 2", "dice 15 2", "dice 1 1"]
    run = after(*OUT, *turn, "dice 10 17 2", "quarry route 1")
    assert run.state.gap == 10 + 1 + 1 - 2 + 3
    assert run.rules.preview(run.state, FOLLOW).hunter.modifier == 2 - 2


def test_a_shortcut_stops_at_the_end_of_the_place():
    run = after(*OUT, "dice 10 17 2", "quarry route 2", "hunter follow", "dice 19 19", "dice 1 1")
    assert (run.state.stage.place, run.state.gap) == ("stile", 13)


def test_a_distinct_deal_rolls_again_until_the_kind_is_new():
    run = after(*OUT, "dice 2 3 4", "dice 1", "dice 17", "dice 18", "dice 9")
    assert [route.difficulty for route in run.state.routes] == [2, 17, 9]
    keys = [(step.waited_for.dice[0].key, step.waited_for.repeat) for step in run.steps[-4:]]
    assert keys == [("route 2", 1), ("route 2", 2), ("route 3", 3), ("route 3", 4)]


def test_an_exit_back_to_its_scene_is_on_offer_once():
    run = after("quarry exit 1")
    assert run.state.stage.place == "wood" and "warned" in run.state.stage.held


def test_a_chapter_turns_capture_into_a_way_on():
    run = after(*OUT, "dice 2 17 10", "quarry route 1", "hunter follow", "dice 1 20", "dice 6 6 6")
    stage = run.state.stage
    assert (run.state.ending, run.state.gap, stage.place, stage.progress, stage.held) == (None, 4, "den", 0, set())


@pytest.mark.parametrize(("chooser", "waits"), [("quarry", "quarry"), ("hunter", "hunter"), ("dice", None)])
def test_a_fork_is_chosen_by_whom_the_place_says(chooser, waits):
    waiting = after(source=FORD.replace("quiet = true", f'chosen_by = "{chooser}"')).waiting
    assert getattr(waiting, "side", None) == waits and (waits or waiting.dice[0].high == 2)


def test_marks_for_the_prose_alone_add_no_positions():
    marks = "".join(f"marks.m{n} = {{}}\n" for n in range(50))
    talk = "".join(
        f'[[places.inn.exits]]\nto = "inn"\ngains = "m{n}"\n' + f'needs = "m{n - 1}"\n' * bool(n) for n in range(50)
    )
    chatty = FORD.replace("marks.warned", marks + "marks.warned").replace("[places.wood]", talk + "[places.wood]")
    assert reach_of(story(chatty).rules).positions == reach_of(story(FORD).rules).positions


@pytest.mark.parametrize(
    ("ruling", "check"),
    [
        ("gap 3", lambda run: run.state.gap == 3),
        ("end hidden", lambda run: run.state.ending == "hidden"),
        ("stealth 1", lambda run: run.waiting.topic == "stealth"),
        ("bonus hunter -4", lambda run: run.edges == (0, -4)),
    ],
)
def test_a_ruling_is_a_step_of_the_log(ruling, check):
    run = after(*OUT, "dice 10 17 2", f"referee {ruling}")
    assert check(run) and log_of(run.steps)[-1] == f"referee {ruling}"


def test_a_failed_call_for_stealth_goes_back_to_the_same_decision():
    assert after(*OUT, "dice 10 17 2", "referee stealth 1", "dice 2").state == after(*OUT, "dice 10 17 2").state
