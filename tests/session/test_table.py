"""The tabletop rules, with chases worked by hand from docs/rules.md."""

import re

import pytest

from game.play.game import AtTable, Options
from game.scenario.table import SetUp
from game.session.session import Session
from game.session.table import SettingUp
from tests.support.tools import ONES, words_in


def at_table(cli, *flags, typed):
    return cli("table", "--dice", "manual", *flags, typed="\n".join(typed) + "\n").words


def test_every_default_plays_to_an_ending_with_no_tactics_and_no_prose(cli):
    told = cli("table", typed=ONES * 5).words
    assert told.index("gets away") < told.index("turn 1") and "The chase ran" in told and "Score" not in told
    assert not re.search(r"\b(push|cut|stamina)\b", told) and "change" not in told


def test_a_town_chase_by_hand(cli):
    flags = ["--setting", "town", "--gap", 8, "--quarry", "speed=12,agility=1", "--hunter", "15 2 14"]
    # Turn 1, on the 3: 10 + 1 + 2 passes, 5 + 2 passes, and 8 + 4 - 2 - 3 for speed is 7.
    # Turn 2, on the 11: 7 + 3 fails, and the hunter's 20 closes by 2d6, so 7 - 1 - 3 - 3 is 0.
    told = at_table(cli, *flags, typed=["3 11 17", "1", "10 5", "4 2", "3 11 17", "2", "7 20", "1 3 3"])
    assert "8 +4 −2 −3 speed = 7" in told and "7 −1 −3 −3 = 0" in told and "Caught" in told


def test_a_quick_chase_by_hand_with_its_distance(cli):
    flags = ["--rules", "quick", "--quarry", "light", "--hunter", "chase_bonus=1,morale=9", "--unit", "100 feet"]
    # 3 + 2 ties with 4 + 1. Then 5 + 2 beats 2 + 1, and 4 + 6 is over a morale of 9.
    told = at_table(cli, *flags, typed=["2", "3 4", "3", "5 2", "4 6"])
    assert "200 feet in all" in told and "500 feet in all" in told and "Given up" in told
    assert told.index("= 5 tie") < told.index("Roll for distance", told.index("> 3 4")), (
        "a result comes before the next roll"
    )


@pytest.mark.parametrize(("die", "ending"), [(13, "Safety"), (14, "Caught")])
def test_the_save_rule_by_hand(cli, die, ending):
    assert ending in at_table(cli, "--rules", "save", "--quarry", "13", typed=[str(die)])


def test_a_try_at_hiding_is_told_before_the_routes_are_asked_for(cli):
    told = at_table(cli, "--opening", "spotted", typed=["11", "20", "2"])
    assert "d12, rolling again on 12 or more; add 14" in told and "d11" not in told
    assert told.index("vs 12 fail") < told.index("Roll for route 1")


@pytest.mark.parametrize(
    ("speeds", "says"),
    [
        ((12, 15), "hunter gains 3 a round, and catches the quarry in 7 rounds"),
        ((14, 12), "gets clear away in 10 rounds"),
        ((9, 9), "Nobody gains"),
    ],
)
def test_open_ground_alone_is_settled_by_speed(cli, tmp_path, speeds, says):
    ran = cli(
        "table",
        "--setting",
        "moor",
        "--gap",
        20,
        "--quarry",
        speeds[0],
        "--hunter",
        speeds[1],
        "--output",
        tmp_path / "a.toml",
    )
    assert says in ran.words and "written nothing" in ran.words and not (tmp_path / "a.toml").exists()


def test_the_set_up_is_kept_as_an_ordinary_scenario(cli, tmp_path):
    cli("table", "--detour", 2, "--hunter", "speed=14", "--output", path := tmp_path / "mine.toml")
    assert cli("check", path, "--json").json == {"problems": []} and "Score:" in cli("play", path, "--auto").out
    assert cli("table", "--output", path).status == 1


def test_rulings_are_logged_told_undone_and_set_apart(cli):
    typed = [
        "3 11 17",
        "referee gap 30",
        "undo",
        "referee gap 5",
        "referee bonus quarry +5",
        "2",
        "5 12",
        "2 1",
        "referee end gave up",
    ]
    told = at_table(cli, "--gap", 20, typed=typed)
    assert "d20 5 +7 = 12 vs 11 pass" in told and "5 +2 −1 = 6" in told
    kept = cli("transcript").words
    assert "The referee rules: the gap is 5." in kept and "the gap is 30" not in kept
    review = cli("review", "--json").json
    assert [each["choice"] for each in review["apart"]] == [
        "referee gap 5",
        "referee bonus quarry 5",
        "referee bonus",
        "referee end gave_up",
    ]
    assert review["apart"][0]["change"] < 0 < review["apart"][2]["change"]
    assert sum(review[key] for key in ("start", "luck", "own_errors", "their_errors")) == pytest.approx(1)


def test_a_volley_can_be_given_and_only_the_table_has_a_referee(cli, small):
    told = at_table(
        cli,
        "--rules",
        "quick",
        "--quarry",
        "shot_difficulty=10",
        typed=["1", "3 3", "referee volley hunter", "1", "status"],
    )
    assert "Chase bonus: you +0, the hunter −2" in told
    assert "The referee rules" not in cli("play", small, typed="referee gap 3\n").out


@pytest.mark.parametrize(
    ("flag", "value", "says"),
    [
        ("--quarry", "sped=3", "Did you mean `speed`?"),
        ("--hunter", "agility=99", "at most 20"),
        ("--gap", "0", "not a gap"),
    ],
)
def test_a_bad_number_is_named(cli, flag, value, says):
    assert (ran := cli("table", flag, value)).status == 2 and says in ran.err


def test_a_person_is_asked_and_one_enter_accepts_the_defaults(folder):
    def answered(*lines):
        session = Session(folder)
        session.begin(
            lambda: SettingUp(session, SetUp(), Options("quarry", 1, bare=True, table=AtTable()), None, ask=True)
        )
        return [session.send(line) for line in lines][-1]

    assert "turn 1" in words_in(answered("").blocks)
    assert answered("change", "", "twon").prompt.startswith("Setting")
    assert "Roll for route 1" in words_in(
        answered("change", "", "town", "14 2 0", "", "20", "", "", "both", "mine").blocks
    )


def test_too_few_bare_numbers_are_asked_for_again(cli):
    ran = cli("table", "--hunter", "14,15")
    assert ran.status == 2 and "speed, agility and notice" in ran.err
