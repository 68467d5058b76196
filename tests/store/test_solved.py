"""The cache of solved tables only ever saves time."""

import os
import re

import pytest

from game.store import solved as store
from game.store.solved import solution_for
from tests.support.tools import SMALL, run_process, story


@pytest.fixture(name="empty")
def an_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CHASE_GAME_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "_recent", {})
    return tmp_path / "cache"


def imports(*arguments):
    ran = run_process(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    return ran, {name for name in ("numpy", "tree_sitter", "pydantic") if re.search(rf" {name}(\.\w+)*\n", ran.err)}


def test_editing_prose_solves_nothing_again_and_reading_needs_no_numpy(empty, small):
    cold, heavy = imports("odds", small, "--json")
    small.write_text('intro = "New words."\n' + SMALL.replace("Small", "Renamed"))
    warm, light = imports("odds", small, "--json")
    assert (heavy, light) == ({"numpy", "pydantic"}, {"pydantic"}) and warm.json == cold.json


def test_a_compiled_and_solved_story_is_played_saved_and_resumed_with_no_checker_and_no_numpy(empty, small):
    assert imports("play", small, "--auto", "--seed", "0")[1]
    assert "Mistake 1" in imports("review")[0].out, "so that the coach's tables are solved too"
    for command in (["play", small, "--auto", "--seed", "9"], ["resume"], ["review"]):
        ran, heavy = imports(*command)
        assert (ran.status, heavy) == (0, set())


def test_what_lies_along_the_paths_outlasts_an_edit_of_prose_but_not_of_numbers(empty, small, cli):
    long = "format = 2\n" + SMALL.replace("length = 3", "length = 60").replace("stamina = 1", "stamina = 5")
    long += '[quarry.marks.never]\nworth = 0.1\n[places.nowhere]\nsetting = "town"\n'
    small.write_text(long)
    fresh = cli("check", small, "--json").json["problems"]
    assert fresh and {".sound", ".extent"} <= {path.suffix for path in empty.iterdir()}
    small.write_text(long.replace("Small", "Other"))
    assert cli("check", small, "--json").json["problems"] == fresh
    small.write_text(long.replace('[{ to = "inn" }]', '[{ to = "inn", needs = "venison" }]'))
    assert "every exit is barred" in cli("check", small).words


def test_solutions_are_keyed_by_the_numbers(empty):
    faster = story(SMALL.replace("speed = 15", "speed = 20"))
    assert solution_for(faster.rules).start_value() < solution_for(story(SMALL).rules).start_value() - 0.05


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-8], lambda data: data[:40] + bytes(len(data) - 40)]
)
def test_a_damaged_cache_only_costs_time(cli, empty, small, damage):
    before = cli("odds", small, "--json").json
    for path in empty.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    store._recent.clear()
    assert cli("odds", small, "--json").json == before


def test_a_cache_that_cannot_be_written_only_costs_time(cli, empty, small):
    empty.write_text("a file where the folder should be")
    assert (ran := cli("odds", small, "--json")).json["value"] > 0 and ran.err == ""


def test_the_oldest_go_when_the_cache_is_full_and_other_files_stay(empty, monkeypatch):
    solution_for(story(SMALL).rules)
    (first,) = empty.glob("*.tables")
    os.utime(first, (0, 0))
    (empty / "notes.txt").write_text("mine")
    monkeypatch.setattr("game.cache.MOST_BYTES", first.stat().st_size + 100)
    solution_for(story(SMALL.replace("speed = 15", "speed = 16")).rules)
    assert not first.exists() and (empty / "notes.txt").exists() and len(list(empty.glob("*.tables"))) == 1
