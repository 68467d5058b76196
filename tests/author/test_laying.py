import tomllib

import pytest

from tests.support.tools import CASES_3, FAULTS

WOODS = CASES_3 / "three_woods.toml"
DATA = tomllib.loads(WOODS.read_text(encoding="utf-8"))
PLACE = next(iter(DATA["places"]))
ROWS = DATA["places"][PLACE]["routes"]


def faces(row):
    low, high = row["on"] if isinstance(row["on"], list) else [row["on"]] * 2
    return range(low, high + 1)


def test_laid_trails_are_sound_unlike_each_other_and_better_than_those_dealt(cli):
    laid, dealt = (
        cli("lay", WOODS, PLACE, "--keep", 4, "--candidates", count, "--seed", 1, "--json").json["trails"]
        for count in (40, 4)
    )
    assert len({str(each["routes"]) for each in laid}) == 4
    for trail in laid:
        used = [face for stretch in trail["routes"] for face in stretch]
        assert all(sum(face in faces(row) for face in used) <= 1 for row in ROWS)
    assert sum(each["by_plan"] for each in laid) >= max(sum(each["by_plan"] for each in dealt), 4 * 0.15)


def test_a_landmark_can_be_pinned_and_the_toml_loads(cli):
    name = faces(ROWS[0])[0]
    printed = cli("lay", WOODS, PLACE, "--keep", 2, "--candidates", 4, "--pin", f"{name}=2,right").out
    assert [each["routes"][1][2] in faces(ROWS[0]) for each in tomllib.loads(printed)["places"][PLACE]["trails"]] == [
        True
    ] * 2
    assert cli("lay", WOODS, PLACE, "--pin", f"{name}=99").status == 2


def test_a_route_that_shuts_the_best_ending_is_no_free_prize(cli):
    assert cli("balance", FAULTS / "dilemma_called_free_prize.toml", "--json").json["dilemma_kinds"]


def test_a_scenes_only_way_out_is_not_never_right(cli):
    uses = cli("balance", FAULTS / "only_way_out_never_right.toml", "--json").json["uses"]
    assert uses[1]["verdict"] == "the only way on"


def test_an_exit_that_is_taken_for_want_of_a_better_is_not_never_right(cli, small):
    ways = '[{ to = "inn", if_gap = [12, 29] }, { to = "inn", loses = "letter" }]'
    small.write_text("format = 2\n" + small.read_text().replace('[{ to = "inn" }]', ways))
    (use,) = (each for each in cli("balance", small, "--json").json["uses"] if "2 of moor" in each["what"])
    assert use["times"] > 0.01 and use["verdict"] == "taken only when forced"


def test_balance_says_how_far_short_an_exit_falls(cli, small):
    text = small.read_text().replace('[{ to = "inn" }]', '[{ to = "inn" }, { to = "inn", loses = "letter" }]')
    small.write_text(text)
    (advice,) = (each for each in cli("balance", small, "--json").json["advice"] if each["exit"] == "exit 2 of moor")
    assert advice["short_by"] == pytest.approx(0.1, abs=1e-6)


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("lose_mark_advice", "Make it an item"),
        ("mark_gained_twice", "do not stack"),
        ("umlaut_id", "needs quotes"),
        ("dead_ending_condition", "unreachable"),
        ("moor_is_open", "`moor` means open ground"),
        ("markup_and_parts", "shown as typed"),
    ],
)
def test_check_gives_the_right_advice(cli, fault, says):
    assert says in cli("check", FAULTS / f"{fault}.toml").out


def test_markup_is_applied_once_parts_have_settled(cli):
    told = cli("play", FAULTS / "markup_and_parts.toml").out
    for words in (
        "a gap, then a comma, and one. Then",
        "彼は絶対に戻らない",
        "静かで、提灯",
        "Row one\nRow two",
        "unbelievable",
    ):
        assert words in told
    assert "*" not in told.partition("A11")[0] and "|" not in told
