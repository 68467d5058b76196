"""The cache of solved tables only ever saves time."""

import os

import pytest
import tomli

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
    return ran, {name for name in ("numpy", "tree_sitter") if f" {name}\n" in ran.err}


def test_editing_prose_solves_nothing_again_and_reading_needs_no_numpy(empty, small):
    cold, heavy = imports("odds", small, "--json")
    small.write_text('intro = "New words."\n' + SMALL.replace("Small", "Renamed"))
    warm, light = imports("odds", small, "--json")
    assert (heavy, light) == ({"numpy"}, set()) and warm.json == cold.json
    assert imports("play", small, "--auto")[1] == imports("review")[1] == set()


def test_solutions_are_keyed_by_the_numbers_and_not_the_text(empty):
    data = tomli.loads(SMALL)
    one = validate(data, SMALL, "a.toml")
    data["hunter"]["creatures"]["wolf"]["speed"] = 20
    assert (
        solution_for(validate(data, SMALL, "a.toml").rules).start_value() < solution_for(one.rules).start_value() - 0.05
    )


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
    (first,) = empty.iterdir()
    os.utime(first, (0, 0))
    (empty / "notes.txt").write_text("mine")
    monkeypatch.setattr(store, "MOST_BYTES", first.stat().st_size + 100)
    solution_for(story(SMALL.replace("speed = 15", "speed = 16")).rules)
    assert not first.exists() and len(list(empty.iterdir())) == 2
