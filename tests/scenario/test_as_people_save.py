import os
import re
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.author.warnings import warnings
from game.scenario.conditions import tidy_condition
from game.scenario.load import load
from game.scenario.problems import ScenarioError
from game.text.grammar import Noun, fill
from game.text.template import parse_line
from tests.support.generate import RULES, scenario_data, story_from
from tests.support.soak import play_at_random
from tests.support.tools import CASES, DATA, SMALL, SMALLEST, run_process, solved, story

AWKWARD = """{x} [b] <b>&amp; %s "q" 'r' \\n $HOME 森 é 🐺"""


def capitals(text):
    return re.sub(r'"(forest|open|swim|climb|food)"|\bclimb\b|(?<=endings\.)hidden', lambda word: word[0].title(), text)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n"),
        capitals,
    ],
)
def test_a_file_saved_another_way_is_the_same_scenario(tmp_path, change):
    (path := tmp_path / "My störy 森.TOML").write_bytes(change(SMALL).encode())
    assert load(str(path)).numbers == story(SMALL).numbers


def test_fixed_words_count_in_any_case_and_spelling():
    source = 'rules = "{}"\n' + SMALLEST.replace("thief]", 'thief]\nchase_bonus = "{}"')
    assert story(source.format("Quick", "Unarmoured")).numbers == story(source.format("quick", "unarmored")).numbers


def test_a_files_own_setting_replaces_one_built_in_alone():
    own = '[settings.forest]\nroutes = [{ on = [1, 20], kind = "fly" }]\n'
    source = (CASES / "full_forest.toml").read_text() + own
    scenario = story(source).numbers
    assert [scenario.routes_of(place)[9 - 1].kind for place in ("pines", "fen")] == ["fly", "climb"]


def test_a_scenario_of_format_1_with_every_prose_key_opens_whole():
    kept = load(str(DATA / "scenario_format_1.toml"))
    assert solved(kept).start_value() == pytest.approx(0.645793591, abs=1e-6)
    assert play_at_random(kept, "hunter", 0).state.ending


def test_a_storys_text_stays_text(cli, tmp_path):
    def literal(text):
        return "'''" + text + "'''"

    source = f"intro = {literal(AWKWARD)}\n" + SMALL.replace('"Small"', literal(AWKWARD))
    source = source.replace('setting = "forest"', f'setting = "forest"\nname = {literal(AWKWARD)}')
    (path := tmp_path / "story.toml").write_text(source, encoding="utf-8")
    assert cli("play", path, "--auto").words.count(AWKWARD) >= 4
    for command in (["odds", path], ["map", path], ["proofread", path], ["saves"], ["review"]):
        assert AWKWARD in cli(*command).words
    assert r"""{x} [b] <b>&amp;amp; %s \"q\" 'r' \\n $HOME""" in cli("map", path, "--format", "dot").out
    assert "{x} [b] #60;b#62;#38;amp; %s #34;q#34;" in cli("map", path, "--format", "mermaid").out
    assert r"\[b\] \<b\>\&amp;" in cli("transcript", "--markdown").out


def test_control_characters_never_reach_the_terminal(cli, tmp_path):
    escape = r"\u001b[2J\u009b\u0007\u202e"
    source = f'intro = "{escape}"\n' + re.sub(
        r'(?<=\.)(wood|wolf|inn|venison)\b|"(wood|inn)"', rf'"\1\2{escape.replace(chr(92), chr(92) * 2)}"', SMALL
    )
    (path := tmp_path / "story.toml").write_text(source.replace("Small", escape))
    commands = [
        ["play", path],
        ["play", path, "--auto"],
        ["review"],
        ["saves"],
        ["stats"],
        ["transcript", "--markdown"],
    ]
    commands += [[name, path] for name in ("odds", "check", "map", "proofread", "balance")]
    commands += [["map", path, "--format", each] for each in ("dot", "mermaid")]
    for command in commands:
        ran = cli(*command, typed="i\nx wolf\nhint\nhint\n\x1b[2J\n")
        assert ran.status == 0 and not re.search("[\x1b\x9b\x07\u202e]", ran.out + ran.err), command
    path.write_text(f'"{escape}" = 1\n' + source)
    assert "\x1b" not in cli("check", path).out


def test_an_ascii_locale_plays_to_the_end(tmp_path):
    (path := tmp_path / "story.toml").write_text(SMALL.replace("Small", "Café 森"), encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = run_process("play", path, "--seed", 199, typed="é\nsave é\n" + "1\n" * 60, env=os.environ | ascii_only)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.isascii() and ran.out.startswith("Cafe ?") and "Score:" in ran.out


ODD_VALUES = [0, -1, 1, 2, 21, 500, 10**6, 0.5, True, "", "open", "caught", "home", "place_0", "ham", "scout", "wolf"]
ODD_VALUES += [[], {}, [1, 2], [[]], ["scout", "pony"], [{}], {"to": "home"}, "{{", float("inf")]


def mutated(data, rng):
    table, key = None, None
    node = data
    while isinstance(node, dict | list) and node and (table is None or rng.random() < 0.9):
        table, key = node, rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node = table[key]
    if rng.random() < 0.25:
        del table[key]
    elif isinstance(table, dict) and rng.random() < 0.2:
        table[rng.choice(["length", "needs", "fail", "text", "carries", "exits", key + "x"])] = table.pop(key)
    else:
        table[key] = deepcopy(rng.choice(ODD_VALUES))
    return data


def test_a_mutated_scenario_is_refused_clearly_or_plays_to_an_ending():
    refused = played = 0
    for seed in range(700):
        rng = Random(seed)
        try:
            mutant = story_from(mutated(scenario_data(seed, rng.choice([*RULES, "routes"])), rng))
        except ScenarioError as error:
            assert all(problem.message.endswith((".", "?")) and problem.line >= 1 for problem in error.problems)
            refused += 1
            continue
        assert all(problem.severity == "warning" for problem in warnings(mutant))
        played += play_at_random(mutant, "quarry", seed).state.ending is not None
    assert refused > 100 and played > 100


@given(
    st.lists(
        st.sampled_from(["{{", "}}", "{", "}", "quarry", "Item", ".", "their", ":", "be", "|", "'s", " ", "é", "\n"])
    )
)
def test_any_template_is_refused_or_can_be_filled(pieces):
    text = "".join(pieces)
    try:
        parse_line(text)
    except ValueError as error:
        assert "placeholder" in str(error)
    else:
        filled = fill(text, lambda name: (Noun("the fox"), False), str, len)
        assert filled == text or "{{" in text


@given(st.lists(st.sampled_from(["not ", "near", "Turn", ":", "2", "holds", " ", "why", "easy", "x", "."]), max_size=5))
def test_any_condition_is_refused_or_tidied_for_good(pieces):
    try:
        tidy = tidy_condition("".join(pieces))
    except ValueError as error:
        assert "Unknown condition" in str(error)
    else:
        assert tidy_condition(tidy) == tidy
