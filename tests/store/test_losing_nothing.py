"""Users' files, their record and what they have found, through mistakes, moves and a failing disk."""

import errno
import os
import shutil

import pytest

from game.scenario.library import bundled_paths
from game.store import record
from game.store.folder import save_files
from tests.support.sitting import Sitting
from tests.support.tools import FAULTS, ONES, SMALL, run_process

DOORS = (FAULTS / "gallery_by_path.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["map", "schema", "transcript", "catalogue"])
def test_output_replaces_only_what_the_same_command_wrote(cli, small, tmp_path, command):
    cli("play", small, typed="1\n")
    call = [command, *{"map": [small], "catalogue": ["de"]}.get(command, []), "--output"]
    assert cli(*call, small).status == 1 and small.read_text() == SMALL
    assert [cli(*call, tmp_path / "out").status for _ in range(2)] == [0, 0]
    assert cli(*call, small, "--force").status == 0 and small.read_text(encoding="utf-8") != SMALL


def refuse_to_replace(monkeypatch, name):
    real = os.replace

    def replace(draft, path):
        if name in str(path):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(draft, path)

    monkeypatch.setattr(os, "replace", replace)


@pytest.mark.parametrize("command", [["new"], ["schema", "--output"]])
def test_a_full_disk_leaves_no_fragment(cli, tmp_path, monkeypatch, command):
    (tmp_path / "here").mkdir()
    refuse_to_replace(monkeypatch, "mine")
    ran = cli(*command, tmp_path / "here" / "mine.toml")
    assert ran.status == 1 and "No space" in ran.err and not list((tmp_path / "here").iterdir())


def test_a_missing_record_comes_back_from_its_copy(cli, folder, small):
    for seed in range(3):
        cli("play", small, "--seed", seed, typed=ONES)
    cli("saves", "--clear", "--keep", 0, "--yes")
    (folder / record.NAME).unlink()
    cli("play", small, "--seed", 3, typed=ONES)
    assert cli("stats", "--json").json["games"] == 4


def test_a_game_that_ends_while_the_record_cannot_be_written_reaches_it_later(cli, small, monkeypatch):
    cli("play", small, "--seed", 1, typed=ONES)
    with monkeypatch.context() as disk:
        refuse_to_replace(disk, "record.json")
        assert "cannot be written" in cli("play", small, "--seed", 2, typed=ONES).words
    assert cli("stats", "--json").json["games"] == 2


def test_clearing_keeps_a_renamed_autosave_and_todays_unfinished_daily(cli, folder, small, monkeypatch):
    monkeypatch.setattr("game.coach.daily.STORIES", ("first_run",))
    cli("play", small, typed="1\n")
    save_files(folder)[0].rename(folder / "keep-123abc.toml")
    cli("daily", typed="1\n")
    cli("play", small, typed="1\n")
    cli("saves", "--clear", "--keep", 0, "--yes")
    assert sorted(path.stem.partition("-")[0] for path in save_files(folder)) == ["first_run", "keep"]


def found(cli, name):
    return "Endings found: 1" in cli("gallery", name).out


def test_endings_follow_a_story_when_it_moves_and_never_pass_to_another(cli, tmp_path):
    (path := tmp_path / "mine.toml").write_text(DOORS)
    cli("play", path, typed="1\n2\n")
    moved = shutil.move(path, tmp_path / "moved.toml")
    cli("add", moved)
    assert found(cli, moved) and found(cli, "moved")
    path.write_text(DOORS.replace("Two doors", "Another"))
    assert not found(cli, path) and "CANARY" not in cli("play", path, typed="1\nmap\n").out


def test_an_id_outlives_a_new_title_and_a_copy_of_a_bundled_story_has_its_own_gallery(cli, tmp_path):
    (path := tmp_path / "mine.toml").write_text(DOORS.replace("format = 2", 'format = 3\nid = "doors"'))
    cli("play", path, typed="2\n")
    path.write_text(path.read_text().replace("Two doors", "Retitled"))
    assert found(cli, path)
    cli("play", shutil.copy(bundled_paths()["last_bell"], tmp_path), typed="1\n")
    assert not found(cli, "last_bell")


def test_adding_keeps_another_authors_story_of_the_same_name(cli, tmp_path):
    for author in ("Ann", "Bob"):
        (path := tmp_path / "mine.toml").write_text(f'author = "{author}"\n' + DOORS)
        cli("add", path)
    assert sum(each["added"] for each in cli("list", "--json").json["scenarios"]) == 2


def test_chapters_keep_their_numbers_after_a_late_start(cli):
    path = FAULTS / "start_renumbers_chapters.toml"
    assert "End of chapter 2" in cli("play", path, "--start", "b", typed="1\n").out
    assert "Left" in cli("play", path, "--chapter", 2).out


def test_a_very_long_line_is_one_line(cli, small):
    assert "turn 2" not in cli("play", small, typed="z" * 100_000 + "1\n").out


def test_a_bom_at_the_start_of_a_pipe_in_another_code_page_is_no_command(small):
    ran = run_process("play", small, "--seed", 199, typed="\ufeff1\n", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "turn 2" in ran.out


def test_a_chapter_is_taken_only_from_a_save_that_fits_the_flags_and_is_told_in_the_new_text(cli, tmp_path):
    text = (FAULTS / "start_renumbers_chapters.toml").read_text(encoding="utf-8")
    (path := tmp_path / "mine.toml").write_text(text)
    cli("play", path, "--seed", 1, typed="1\n")
    for flags in (["--seed", 99], ["--as", "hunter"]):
        assert "with those flags" in cli("play", path, "--chapter", 2, *flags).err
    path.write_text(text.replace('"Left"', '"Leftwards"'))
    assert "Leftwards" in cli("play", path, "--chapter", 2, "--seed", 1).out


def test_a_copy_of_a_story_played_on_dice_already_seen_is_not_unaided(cli, folder, small, tmp_path):
    cli("play", small, "--seed", 199, typed=ONES)
    cli("new", tmp_path / "copy.toml", "--from", small)
    cli("play", tmp_path / "copy.toml", "--seed", 199, typed=ONES)
    assert [list(each.assisted) for each in record.read(folder).results.values()] == [[], ["seen"]]


def test_a_game_that_missed_the_record_is_entered_as_it_ended_though_it_is_then_undone(folder, monkeypatch):
    with monkeypatch.context() as disk:
        refuse_to_replace(disk, "record.json")
        send = Sitting(folder)
        while send.game.waiting:
            send("1")
    ending = send.game.state.ending
    send("undo 2")
    send("quit")
    assert [each.ending for each in record.read(folder).results.values()] == [ending]


def test_the_shelf_deletes_only_a_storys_own_files(cli, folder, tmp_path):
    (draft := folder / "stories" / "mine" / "draft.toml").parent.mkdir(parents=True)
    draft.write_text("mine")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "more.toml").write_text(SMALL.removeprefix('title = "Small"'))
    (main := tmp_path / "mine" / "story.toml").write_text('format = 3\ntitle = "Mine"\ninclude = ["more.toml"]')
    assert "play mine_2" in cli("add", main).out
    (notes := folder / "stories" / "mine_2" / "notes.md").write_text("mine")
    assert "Replaced" in cli("add", main).out and "Replaced" in cli("add", notes.parent).out
    assert cli("remove", "elsewhere/mine_2.bak").status == 1 and cli("remove", "mine_2").status == 0
    assert {path for path in (folder / "stories").rglob("*") if path.is_file()} == {draft, notes}
