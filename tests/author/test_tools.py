import tomllib

import jsonschema
import pytest

from game.author.balance import standards
from game.author.graph import graph
from game.author.map_drawing import drawing
from game.scenario.load import load
from game.solver import forecast
from tests.support.tools import CASES, CASES_2, CASES_3, FORD, SMALL, WITH_A_DOG, solved, story


def test_new_writes_a_clean_playable_story_and_never_overwrites(cli, tmp_path):
    path = tmp_path / "my story.toml"
    assert cli("new", path).status == 0
    assert cli("check", path, "--json").json == {"problems": []}
    assert "Score:" in cli("play", path, "--auto").out
    before, again = path.read_text(), cli("new", path, "--from", "forest_escape")
    assert (again.status, path.read_text()) == (1, before) and "already exists" in again.err


def test_new_copies_a_bundled_story(cli, tmp_path):
    cli("new", tmp_path / "copy.toml", "--from", "forest_escape")
    copy, original = load(str(tmp_path / "copy.toml")), load("forest_escape")
    assert copy.numbers == original.numbers and [*copy.source.included.values()] == [*original.source.included.values()]
    assert copy.identity != original.identity


def test_balance_agrees_with_odds_and_finds_dead_choices(cli, small):
    small.write_text(SMALL.replace('[{ to = "inn" }]', '[{ to = "inn" }, { to = "inn", loses = "letter" }]'))
    found, odds = cli("balance", small, "--json").json, cli("odds", small, "--json").json
    assert found["value"] == odds["value"] and found["endings"] == pytest.approx(odds["endings"])
    assert found["by_gap"][14 - 1] == pytest.approx(odds["value"])
    assert all((score < found["value"]) == name.startswith("quarry") for name, score in found["skill"].items())
    uses = {use["what"]: use for use in found["uses"]}
    assert uses["exit 1 of moor, to inn"]["times"] == pytest.approx(odds["endings"]["inn"])
    assert [uses[f"exit {n} of moor, to inn"]["verdict"] for n in (1, 2)] == ["always right", "never right"]
    assert "The value by starting gap" in cli("balance", small).out


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("wolf.speed", "speed = 15", "speed = 22"),
        ("places.wood.exits[2].check.difficulty", "14 }, fail", "7 }, fail"),
        ("chase.gap", "gap = 14", "gap = 3"),
        ("venison.worth", "worth = 0.2", "worth = 0.14"),
        ("courier.agility", "courier]", "courier]\nagility = -2"),
    ],
)
def test_target_finds_the_setting_that_gives_a_value(cli, small, key, old, new):
    target = solved(story(SMALL.replace(old, new))).start_value()
    swept = cli("balance", small, "--vary", key, "--target", target, "--json").json
    assert f"= {swept['nearest']:g}" in new or new.startswith(f"{swept['nearest']} ")
    assert {row["setting"]: row["value"] for row in swept["values"]}[swept["nearest"]] == pytest.approx(target)


@pytest.mark.parametrize(("key", "cause"), [("speed", "could mean"), ("wolf.sped", "No number")])
def test_an_unclear_key_to_vary_is_a_bad_call(cli, small, key, cause):
    ran = cli("balance", small, "--vary", key)
    assert ran.status == 2 and cause in ran.err


def test_the_map_runs_a_line_from_each_exit_to_where_it_leads():
    small = story(SMALL)
    margins = [prefix for prefix, _ in drawing(graph(small, forecast(solved(small))), plain=False).lines]
    assert margins == [
        "    ● ",
        "  ┌──── ",
        "┌─│──── ",
        "│ ├──── ",
        "│ └─● ",
        "│ ┌──── ",
        "│ └─■ ",
        "└───■ ",
    ]


def test_the_map_exports_every_edge(cli, small):
    assert cli("map", small, "--format", "dot").out.count(" -> ") == 4
    exported = cli("map", small, "--format", "mermaid").out
    assert exported.startswith("flowchart TD") and (exported.count("-->"), exported.count("-.->")) == (3, 1)


def test_the_schema_accepts_the_cases_and_refuses_a_wrong_key(cli):
    validator = jsonschema.Draft202012Validator(schema := cli("schema").json)
    validator.check_schema(schema)
    for path in (*CASES.glob("*.toml"), *CASES_2.glob("*.toml"), *CASES_3.glob("*.toml")):
        validator.validate(tomllib.loads(path.read_text(encoding="utf-8")))
    assert not validator.is_valid(tomllib.loads(SMALL.replace("agility", "agilty")))
    assert not validator.is_valid(tomllib.loads(SMALL.replace("speed = 15", "speed = 1001")))
    draft_4 = jsonschema.Draft4Validator(schema)  # as Taplo reads it
    assert draft_4.is_valid(tomllib.loads('rules = "Quick"\n' + SMALL)) and draft_4.is_valid(tomllib.loads(FORD))
    assert not any(
        draft_4.is_valid(tomllib.loads(SMALL.replace("gap = 14", f"gap = {gap}"))) for gap in ('["a", "b"]', 0)
    )
    tables = [schema, *schema["$defs"].values()]
    assert all(key["description"] for table in tables for key in table["properties"].values())


def test_proofread_fills_placeholders_from_either_side(cli, small):
    small.write_text('intro = "{{Hunter}} {{hunter:watch}} {{quarry\'s}} heels."\n' + SMALL)
    assert "The wolves watch your heels." in cli("proofread", small).out
    assert "You watch the courier's heels." in cli("proofread", small, "--as", "hunter").out


def test_play_can_start_at_any_place_and_be_resumed(cli, small):
    assert "The moor · turn 1" in cli("play", small, "--start", "Moor").out
    assert "The moor · turn 2" in cli("resume", typed="1\n").out
    wrong = cli("play", small, "--start", "mor")
    assert wrong.status == 2 and "Did you mean `moor`?" in wrong.err


def test_mermaid_keeps_a_label_that_looks_like_its_own_syntax(cli, small):
    small.write_text(SMALL.replace('{ to = "inn" }', """{ to = "inn", label = 'Go in direction LR, lifestyle:"x"' }"""))
    exported = cli("map", small, "--format", "mermaid").out
    assert "direction#32;LR" in exported and "lifestyle#58;#34;x#34;" in exported


def test_the_tools_know_format_2(cli, ford):
    assert cli("check", ford, "--json").json == {"problems": []}
    drawn, proof = cli("map", ford).words, cli("proofread", ford).words
    assert all(words in drawn for words in ("if caught: to den", "unless limp", "ford, oak", "Slip past the Widow"))
    assert (
        "When mark:warned: Go out anyway With no condition: Slip past the Widow" in proof
        and "Also, when mark:child" in proof
    )
    found = cli("balance", ford, "--json").json
    assert (
        found["skill"]["quarry widest"] == pytest.approx(found["value"] - found["over_widest"])
        and found["over_widest"] > 0
    )
    assert {each["route"]: each["kind"] for each in found["routes"]} == {"the ford": "shortcut", "the oak": "prize"}
    assert 0 < found["turns_by_gap"] < 1 and "changes only prose" in cli("balance", ford).out
    assert cli("balance", ford, "--vary", "routes[2].pass.gap_change", "--json").json["now"] == -3


def test_an_exit_is_not_always_right_for_being_the_only_one_on_offer(cli, small):
    small.write_text(SMALL.replace('[{ to = "inn" }]', '[{ to = "inn" }, { to = "tower", stamina_change = -2 }]'))
    assert {use["what"]: use["verdict"] for use in cli("balance", small, "--json").json["uses"]}[
        "exit 1 of moor, to inn"
    ] == "the only way on offer"


def test_a_free_prize_is_no_dilemma_and_a_dear_one_is(cli):
    found = cli("balance", CASES_2 / "the_ford.toml", "--json").json
    assert all(each["is_true"] == (min(each["right"], each["wrong"]) >= 0.15) for each in found["routes"])
    free = story(FORD.replace('gains = "child", gap_change = -3', 'gains = "child"'))
    assert {each.kind: each.is_true for each in standards(free, solved(free)).routes}["free prize"] is False


@pytest.fixture
def dog(tmp_path):
    def written(old="", new=""):
        (path := tmp_path / "dog.toml").write_text(WITH_A_DOG.replace(old, new) if old else WITH_A_DOG + new)
        return path

    return written


def test_a_late_start_has_what_only_the_prose_reads(cli, dog):
    assert "3 apples, and a vow." in cli("play", dog(), "--start", "b").words


def test_a_copy_changes_only_the_files_own_format_and_id(cli, dog, tmp_path):
    path = dog("format = 3", 'intro = """\nA sign:\nid = 7\n[Keep out]\n"""\nformat = 3\nid = "old"')
    cli("new", tmp_path / "copy.toml", "--from", path)
    before, after = (tomllib.loads(each.read_text()) for each in (path, tmp_path / "copy.toml"))
    assert after["id"] != "old" and after | {"id": "old"} == before


def test_find_reads_a_moment_or_a_part_that_has_a_keys_name(cli, dog):
    path = dog(new='[narration]\ngains = [{ text = "You pocket {{@gem}}." }]\n[parts]\nwhen = "at dusk"\n')
    assert "You pocket" in cli("find", path, "gem").out


def test_a_counter_that_has_a_keys_name_can_be_varied(cli, dog):
    path = dog('gains = "gem"', "add = { score = -1 }")
    path.write_text(path.read_text().replace("apples", "score"))
    assert cli("balance", path, "--vary", "add.score").status == 0


def test_no_export_carries_an_escape(cli, dog):
    told = cli("catalogue", "de", "--story", dog("With a dog", r"Red\u001b[31m")).out
    assert "Red" in told and "\x1b" not in told


@pytest.mark.parametrize("call", [["catalogue", "en-x-foo"], ["catalogue", "de-1"], ["new", "", "--from", "first_run"]])
def test_a_name_that_can_be_nothing_is_a_bad_call(cli, call):
    assert cli(*call).status == 2


def test_a_catalogue_is_found_by_its_tag_in_any_letter_case(cli):
    upper, lower = (cli("catalogue", tag, "--story", "first_run").out.partition("\n\n")[2] for tag in ("ES", "es"))
    assert upper == lower != ""


def test_a_vast_max_is_an_error_like_any_other(cli, dog):
    assert "max" in cli("check", dog("max = 3", f"worth = 0.1, max = {'9' * 400}")).out
