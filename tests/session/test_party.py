"""Chases for a party of four, worked out from docs/rules.md."""

import re

import pytest

from game.play.game import AtTable, Options
from game.scenario.table import SetUp
from game.session.session import Session
from game.session.table import SettingUp
from game.store.folder import find, open_save
from tests.support.tools import DATA, ONES, WITH_A_DOG, words_in

MEMBERS = (
    "Pip:speed=12,climb=2,armour=light,holds=gold",
    "Oda:speed=9,stealth=-1,armour=heavy,holds=ham",
    "Bo:speed=13,agility=1,armour=medium",
    "Cy:speed=14,stealth=2,armour=none",
)
PARTY = [word for member in MEMBERS for word in ("--quarry", member)]
ORC = ["--hunter", "Orc:speed=11,wants=ham,morale=8,notice=12,armour=medium,tracking=1"]


def at_table(cli, *flags, typed):
    return cli(
        "table", "--yes", "--dice", "manual", "--as", "both", *flags, typed=typed.replace(";", "\n") + "\n"
    ).words


def test_under_the_routes_rules(cli):
    # Oda, the slowest, loses 2 a turn on a run. Her ham adds 2 to morale, which holds at 8. The 20 allows hiding, which
    # Oda spoils. Without her Pip gains 1, and hides on the same die. The tracker needs 12.
    first, second = "3 10 17;1 drop ham;3 3;20 5;4 2;12", "3 10 17;1;20 5;4 2;12;yes;2"
    told = at_table(cli, "--gap", 12, *PARTY, *ORC, typed=f"{first};referee leave Oda;{second}")
    for sum_ in (
        "3 +3 +2 lure = 8 vs morale 8 morale holds",
        "12 +4 −2 −2 speed = 12",
        "(Oda) stealth d20 12 −1 = 11 vs 12 fail",
        "12 +4 −2 +1 speed = 15",
        "stealth d20 12 +0 = 12 vs 12 pass",
        "tracking d20 2 +1 = 3 vs 12 fail Hidden",
    ):
        assert sum_ in told


def test_under_the_quick_rules(cli):
    # Oda's heavy armour is +0, and her drop +1. Once she is left, Bo's medium armour is the worst.
    typed = "2;drop ham;3 2;3 3;yes;12;referee leave Oda;1;keep;2 2;1;keep;1 4"
    told = at_table(cli, "--rules", "quick", *PARTY, *ORC, typed=typed)
    for sum_ in ("(Oda) d6 3 +1 = 4 higher", "+2 lure = 8", "(Oda) stealth d20 12 −1", "(Bo) d6 2 +1 = 3 tie"):
        assert sum_ in told
    assert "Caught" in told and "have the initiative" in told and "Score" not in told


def test_each_request_for_dice_says_who_should_pick_them_up(cli):
    told = at_table(cli, "--gap", 12, *PARTY, *ORC, typed="3 10 17;1;20 5;4 2;12")
    assert "follows. Pip rolls for the quarry. Roll for the quarry's check" in told
    assert "Oda rolls for the quarry. Roll for stealth" in told and "rolls for the hunter" not in told
    told = at_table(cli, "--rules", "quick", *PARTY, *ORC, typed="2;keep")
    assert "Oda rolls for the quarry. Roll for the quarry (d6)" in told


def test_a_bonus_goes_on_the_next_roll_of_any_kind(cli):
    told = at_table(cli, "--rules", "quick", "--hunter", "morale=7", typed="2;5 1;referee bonus hunter +2;3 3")
    assert "+2 referee = 8 vs morale 7 morale breaks" in told


def test_the_referee_may_call_off_a_search_or_allow_stealth_before_a_capture(cli):
    assert "Roll for stealth" not in at_table(cli, "--rules", "quick", typed="2;5 1;1 1;no")
    told = at_table(cli, "--gap", 2, typed="3 10 17;1;20 19;1 6;yes;15")
    assert "Allow it a stealth check" in told and "Hidden" in told
    assert "Caught" in at_table(cli, "--gap", 2, typed="3 10 17;1;20 19;1 6;no")


def test_the_first_dice_can_be_taken_back(cli):
    assert "difficulty 4" in at_table(cli, "--gap", 9, typed="3 10 17;undo;4 10 17")


def test_a_party_is_entered_in_a_line_each_and_comes_back_next_week(cli, folder, tmp_path):
    session, options = Session(folder), Options("quarry", 1, bare=True, table=AtTable())
    session.begin(lambda: SettingUp(session, SetUp(), options, tmp_path / "party.toml", ask=True))
    for member in MEMBERS:
        session.send(re.sub("[:,]", " ", member).replace("speed=", "speed "))
    assert "turn 1" in words_in(session.send("").blocks)
    told = at_table(cli, tmp_path / "party.toml", "--setting", "rocky", "--gap", 9, *ORC, typed="3 10 17")
    assert "The rocky ground" in told and "speed −2" in told and "Oda's ham" in told


def test_a_ruling_that_ends_the_chase_stops_no_later_command(cli, small):
    cli("table", "--yes", "--rules", "quick", "--dice", "manual", typed="referee volley both\nreferee end caught\n")
    for command in (["review"], ["resume"], ["play", small, "--auto"], ["stats"], ["saves", "--clear", "--yes"]):
        assert cli(*command).status == 0


def test_a_bonus_in_a_save_of_format_2_falls_where_it_fell(folder):
    game = open_save(folder, find(folder, str(DATA / "save_format_2_table.toml"))).game
    assert (game.state.ending, game.state.turn) == ("caught", 2)


@pytest.mark.parametrize(
    ("way", "is_refused"),
    [('needs = "dog"', True), ('leaves = "ilse"', True), ('unless = "dog" }, { to = "home"', False)],
)
def test_a_member_is_left_behind_only_if_the_chase_can_still_be_finished(cli, tmp_path, way, is_refused):
    (path := tmp_path / "dog.toml").write_text(WITH_A_DOG.replace('needs = "dog"', way))
    ran = cli("table", path, "--seed", 1, "--yes", typed="referee leave dog\n" + ONES)
    assert ("needed further on" in ran.words) == is_refused and cli("review", "--json").json["finished"]
