import os
import re
import subprocess
import sys

import pytest

from game import __version__
from game.author.sampling import LARGE, RANDOM_GAMES, RANDOM_PLAY
from game.play.simulate import simulate
from game.scenario.library import TUTORIAL
from game.scenario.load import load
from tests.support.tools import CASES, CASES_2, COMMAND, SMALL, case_values, run_process, solved, story

ONES = "1\n" * 3000


PLAYED = [(folder / file, rules) for folder in (CASES, CASES_2) for file, rules, _ in case_values(folder)]


@pytest.mark.parametrize(
    ("file", "rules"),
    [case for case in PLAYED if not re.match(r"campaign|full_|mixed_(1\d|[5-9])", case[0].stem)],
    ids=lambda each: str(each)[-24:],
)
def test_a_case_plays_to_an_ending_by_itself_and_from_either_side(cli, file, rules):
    for flags in (["--auto"], ["--as", "quarry"], ["--as", "hunter"]):
        ran = cli("play", file, "--rules", rules, "--seed", 1, *flags, typed=ONES)
        assert (ran.status, ran.err) == (0, "")
        assert "Score: " in ran.out and "\x1b" not in ran.out and "Did you mean" not in ran.out


@pytest.mark.parametrize(
    "arguments",
    [
        ["fly"],
        ["play"],
        ["play", "forest_escape", "--ai", "god"],
        ["play", "forest_escape", "--seed", "x"],
        ["play", "forest_escape", "--seed", 2**63],
        ["simulate", "forest_escape", "--games", 0],
        ["simulate", "forest_escape", "--hunter", "lowest"],
        ["balance", "forest_escape", "--target", "0.5"],
        ["balance", "forest_escape", "--vary", "gap", "--target", "nan"],
    ],
)
def test_a_bad_call_is_status_2(cli, arguments):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "") and ran.err


@pytest.mark.parametrize("command", ["resume", "replay", "review", "transcript"])
def test_having_no_save_is_status_1(cli, command):
    ran = cli(command)
    assert ran.status == 1 and "no saves" in ran.err


def test_list_names_the_stories_and_the_endings_found(cli):
    stories = cli("list", "--json").json["scenarios"]
    assert len(stories) == 12 and all({"name", "title", "rules", "play_as"} <= each.keys() for each in stories)
    assert "Endings found" not in cli("list").out
    cli("play", "last_bell", typed="1\n")
    assert "Endings found, 1 of" in cli("list").out


def test_the_menu_leads_with_the_tutorial_and_then_with_continue(cli):
    assert "1. Learn to play" in (first := cli(typed="1\n").out) and load(TUTORIAL).title in first
    assert "1. Continue" in (second := cli(typed="continue\n").out) and second.count(load(TUTORIAL).title) == 2


def test_empty_input_quits_cleanly(cli, small):
    ran = cli("play", small)
    assert (ran.status, ran.err) == (0, "") and "The chase is saved" in ran.out


@pytest.mark.parametrize("columns", [20, 40, 300])
def test_text_wraps_on_words_by_display_width(cli, small, monkeypatch, columns):
    from wcwidth import wcswidth

    small.write_text(f'intro = "{"森の中を 走れ " * 30}"\n' + small.read_text(), encoding="utf-8")
    wide = cli("play", small, "--seed", 1, "--auto").out + cli("review").out
    monkeypatch.setenv("COLUMNS", str(columns))
    text = cli("play", small, "--seed", 1, "--auto").out + cli("review").out
    assert max(map(wcswidth, text.splitlines())) < columns
    assert set(text.split()) >= {word for word in wide.split() if word.isalpha() and len(word) > 8}


def test_a_closed_pipe_is_not_an_error(small):
    with subprocess.Popen([*COMMAND, "play", small, "--auto"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 0)


def test_it_plays_with_no_home_folder(small, tmp_path):
    (tmp_path / "not a folder").touch()
    environment = {key: value for key, value in os.environ.items() if key not in ("CHASE_GAME_SAVES", "XDG_DATA_HOME")}
    ran = run_process(
        "play",
        small,
        "--seed",
        199,
        typed=ONES,
        env=environment | {"HOME": str(tmp_path / "not a folder")},
        cwd=tmp_path,
    )
    assert (ran.status, ran.err, ran.out.count("Warning")) == (0, "", 1) and "Score:" in ran.out


def test_help_and_version_import_nothing_heavy():
    for flag, says in (("--help", "simulate"), ("--version", __version__)):
        done = subprocess.run([sys.executable, "-X", "importtime", "-m", "game", flag], capture_output=True, text=True)
        assert says in done.stdout
        assert not any(package in done.stderr for package in ("numpy", "pydantic", "prompt_toolkit"))


def test_the_game_imports_nothing_that_is_only_on_posix():
    import ast
    from pathlib import Path

    import game

    imported = set()
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {getattr(node, "module", None) or name.name for name in node.names}
    assert "sys" in imported
    assert not imported & {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "readline", "curses", "posix"}


def test_a_simulation_on_several_cores_gives_what_one_would(small):
    alone = simulate(solved(story(SMALL)), 1000, 3, "easy", "perfect")
    ran = run_process("simulate", small, "--games", 1000, "--seed", 3, "--quarry", "easy", "--json")
    assert ran.json == alone._asdict() | {"seed": 3}


def test_random_play_sampled_beside_the_forecasts_gives_what_one_core_would():
    rooftops = solved(load("rooftops"))
    assert rooftops.positions >= LARGE
    alone = {name: simulate(rooftops, RANDOM_GAMES, 0, *sides).mean_score for name, sides in RANDOM_PLAY.items()}
    skill = run_process("balance", "rooftops", "--json").json["skill"]
    assert {name: skill[name] for name in alone} == alone
