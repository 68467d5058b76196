"""The routes rules, worked by hand from chosen dice."""

import pytest

from game.play.run import IllegalMoveError, Run
from game.rules.choice import Choice
from game.rules.events import Checked
from tests.support.generate import story_from


def chase(*answers, quarry=None, hunter=None, place=None, items=None, more=None, **keys):
    """A chase from gap 20 in a forest, after these dice and choices. Forced choices take themselves."""
    data = {
        "title": "By hand",
        "chase": {"gap": 20, "start": "here", **keys},
        "quarry": {"stamina": 1, "creatures": {"hare": quarry or {}}, "items": items or {}},
        "hunter": {"creatures": {"fox": hunter or {}}},
        "places": {"here": {"setting": "forest", **(place or {})}, "next": {"setting": "town"}},
        "destinations": {"burrow": {"score": 0.5}},
    }
    if more:
        more(data)
    played = Run(story_from(data).rules, 0)
    for answer in answers:
        played.settle(roll=False)
        played.step(next(c for c in played.waiting.choices if c.id == answer) if isinstance(answer, str) else answer)
    played.settle(roll=False)
    return played


def checks(played):
    return [event for step in played.steps for event in step.events if isinstance(event, Checked)]


@pytest.mark.parametrize(
    ("d20s", "d6s", "gap", "phase"),
    [
        ((8, 10), (4, 1), 23, "routes"),  # both pass, the quarry by its +2
        ((7, 9), (4, 1), 17, "routes"),  # both fail
        ((8, 20), (4, 1, 2), 21, "routes"),  # the hunter's break is 2d6
        ((1, 9), (4, 1, 2), 13, "routes"),  # and comes from the quarry's 1, though the hunter failed
        ((20, 10), (4, 1), 23, "hide"),
        ((1, 1), (4, 1, 2), 13, "hide"),  # both have a break
    ],
)
def test_checks_move_the_gap(d20s, d6s, gap, phase):
    state = chase((10, 12, 12), "route 1", d20s, d6s).state
    assert (state.gap, state.phase) == (gap, phase)


@pytest.mark.parametrize(("die", "gap"), [(4, 15), (5, 18), (7, 20)])
def test_the_lead_counts_in_full_or_by_half_toward_zero_or_not_at_all(die, gap):
    assert chase((die, 20, 20), "route 1", (15, 15), (3, 3), hunter={"speed": 17}).state.gap == gap


def test_only_the_kept_die_of_a_push_is_natural():
    played = chase((10, 10, 10), "route 1 push", (1, 8, 10), (2, 2))
    assert (played.state.gap, played.state.stage.stamina) == (20, 0)
    with pytest.raises(IllegalMoveError):
        chase((10, 10, 10), "route 1 push", (1, 8, 10), (2, 2), (3, 3, 3), Choice("route", 0, push=True))


@pytest.mark.parametrize(("reply", "modifier", "difficulty", "gap"), [("follow", -5, 10, 20), ("cut 2", 0, 12, 23)])
def test_a_drop_sheds_weight_at_once_and_hinders_only_a_follower(reply, modifier, difficulty, gap):
    items = {"net": {"weight": 3, "hinder": 5}}
    played = chase((10, 12, 12), "route 1 drop net", reply, (19, 19), (1, 1), items=items, detour=3)
    assert [(roll.check.modifier, roll.check.difficulty) for roll in checks(played)] == [
        (2, 10),
        (modifier, difficulty),
    ]
    assert played.state.gap == gap


@pytest.mark.parametrize(("dice", "ending"), [((3, 4), "gave_up"), ((3, 3), None)])
def test_a_wanted_lure_forces_morale_at_plus_two(dice, ending):
    items = {"ham": {"lure": "Food", "worth": 0.25}}
    played = chase((9, 9, 9), "route 1 drop ham", dice, items=items, hunter={"wants": "food"})
    assert played.state.ending == ending
    assert ending is None or played.rules.score(played.state) == 0.75


@pytest.mark.parametrize(("tracking", "ending"), [(13, "hidden"), (14, None)])
def test_tracking_is_against_twelve_plus_stealth(tracking, ending):
    answers = ((9, 9, 9), "route 1", (20, 15), (1, 1), "hide", (10,), (tracking,))
    assert chase(*answers, quarry={"stealth": 3}, hunter={"tracking": 1}).state.ending == ending


def test_where_nobody_is_outrun_the_gap_is_held():
    place = {"length": 3, "outrun": False, "exits": [{"to": "next"}]}
    turn = ((9, 9, 9), "route 1", (15, 2), (6, 6))
    assert chase(*turn, outrun_at=25).state.ending == "outrun"
    assert chase(*turn, outrun_at=25, place=place).state[:3] == ("routes", 2, 24)


def test_the_quarry_is_its_worst_runner_and_riders_do_not_run():
    def more(data):
        data["quarry"]["creatures"] |= {"horse": {"carries": "hare", "speed": 20, "agility": 4}, "dog": {"speed": 15}}
        data["hunter"]["creatures"]["hawk"] = {"speed": 14, "agility": -2, "knacks": {"climb": 9}}

    played = chase(quarry={"speed": 3, "agility": -9, "stealth": -2}, more=more)
    quarry, hunter = (played.rules.party(side, played.state.stage) for side in ("quarry", "hunter"))
    assert (quarry.speed, quarry.modifier("run"), quarry.stealth) == (15, 0, -2)
    assert (hunter.speed, hunter.modifier("run"), hunter.modifier("climb")) == (14, 0, 7)


def test_open_ground_is_speed_alone_and_has_no_cover():
    place = {"setting": "open", "length": 2, "exits": [{"to": "burrow"}]}
    played = chase(place=place, hunter={"speed": 15}, opening="unseen")
    assert (played.state.ending, played.state.gap, played.state.turn) == ("burrow", 14, 2)


def test_lying_low_fails_only_on_a_one_and_then_tries_hiding():
    assert chase("lie low", (2,), opening="unseen").state.ending == "evaded"
    assert chase("lie low", (1,), (12,), opening="unseen").state.ending == "evaded"
    assert chase("lie low", (1,), (11,), opening="unseen").state.phase == "routes"


@pytest.mark.parametrize(
    ("answers", "gap"),
    [([(10,), "cross", (12,)], 22), ([(10,), "cross", (11,)], 29), ([(10,), "around"], 25), ([(9,)], 16)],
)
def test_a_barrier_stands_only_if_the_check_was_passed(answers, gap):
    way = {
        "to": "next",
        "gap_change": 2,
        "check": {"kind": "jump", "difficulty": 10},
        "fail": {"gap_change": -4},
        "barrier": {"kind": "jump", "difficulty": 12, "delay": 7, "around": 3},
    }
    state = chase(*answers, place={"length": 0, "exits": [way]}).state
    assert (state.stage.place, state.gap) == ("next", gap)


def test_a_closed_gap_comes_before_a_destination_and_a_wide_one_does_not():
    for change, ending in ((-20, "caught"), (99, "burrow")):
        assert chase(place={"length": 0, "exits": [{"to": "burrow", "gap_change": change}]}).state.ending == ending


def test_an_exit_needs_its_items_and_stamina():
    exits = [{"to": "next"}, {"to": "next", "needs": "key"}, {"to": "next", "stamina_change": -2}]
    exits.append({"to": "next", "stamina_change": -1})
    played = chase(place={"length": 0, "exits": exits}, items={"key": {"held": False}})
    assert [choice.id for choice in played.waiting.choices] == ["exit 1", "exit 4"]
