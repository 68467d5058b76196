import errno
import json
import os
import re
import shutil
import subprocess
import time
import warnings
from datetime import datetime, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import write_atomically
from game.play.game import Game, Options
from game.play.log import log_of
from game.scenario.load import load
from game.store import savefile
from game.store.folder import Autosave, find, listed, open_save, save_files
from game.store.savefile import SaveError
from game.store.solved import solution_for
from game.views.play.telling import Telling
from tests.support.generate import RULES, generated
from tests.support.tools import COMMAND, DATA, ONES, SMALL, advance, finished, run_process, story

KEPT = DATA / "save_format_1.toml"
KEPT_SEED = 199  # it also gives a long chase when every answer is 1


def resumed(game):
    return savefile.decode(savefile.encode(game, autosave="a-000000.toml"), KEPT)[0]


def assert_stopping_changes_nothing(a_story, side, seed):
    straight, rng = finished(a_story, side, seed), Random(seed)
    told = Telling(straight, solution_for).catch_up()
    game = Game(a_story, Options(side, seed))
    advance(game)
    while game.waiting is not None:
        game = resumed(game)
        so_far = Telling(game, solution_for).catch_up()
        assert so_far == told[: len(so_far)]
        if rng.random() < 0.4:  # a wrong turning, taken back
            game.step(rng.choice(game.waiting.choices))
            advance(game)
            game = resumed(game)
            assert game.undo() == 1
        game.step(straight.steps[len(game.steps)].answer)
        advance(game)
    assert resumed(game).steps == straight.steps
    assert Telling(resumed(game), solution_for).catch_up() == told


@pytest.mark.parametrize("name", ["first_run", "barrow_retreat", "last_bell"])
def test_stopping_at_every_decision_of_a_story_changes_nothing(name):
    for rules in RULES if load(name).numbers.rules == "routes" else ("quick", "save"):
        for seed, side in enumerate(("quarry", "hunter")):
            assert_stopping_changes_nothing(load(name, rules), side, seed)


@pytest.mark.parametrize("rules", RULES)
def test_stopping_in_a_generated_chase_changes_nothing(rules):
    for seed in range(12):
        assert_stopping_changes_nothing(generated(seed, rules), ("quarry", "hunter")[seed % 2], seed)


def test_a_save_of_format_1_opens_whole(cli):
    game = open_save(DATA, KEPT).game
    assert (game.state.ending, game.state.turn, round(game.score, 2), game.seed) == ("inn", 5, 1, KEPT_SEED)
    assert "changed or moved" in cli("replay", KEPT).words


def test_every_save_left_by_a_killed_game_opens(small, folder):
    for attempt in range(6):
        command = [*COMMAND, "play", str(small), "--seed", str(KEPT_SEED)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            game.stdin.write(b"1\n1\nundo\nundo\n" * 500)
            game.stdin.flush()
            prompts = (line for line in game.stdout if line.startswith(b">"))
            for _ in range(attempt + 1):
                next(prompts)
            time.sleep(0.0007 * attempt)  # the game runs on, and is killed at some point in a later move
            game.kill()
    games = [open_save(folder, save)[0] for save in save_files(folder)]
    assert len(games) == 6 and len({len(game.steps) for game in games}) > 1


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("\n", "\n\n").replace("    ", "\t"),
        lambda text: text.rstrip(),
        lambda text: text.replace("turn = 5", "turn=5  # a good one").replace("+00:00", "Z"),
    ],
)
def test_a_save_that_has_been_through_an_editor_opens_as_before(tmp_path, change):
    path = tmp_path / "Ünder a new name.TOML"
    path.write_bytes(change(KEPT.read_text(encoding="utf-8")).encode())
    assert open_save(tmp_path, path)[0].steps == open_save(DATA, KEPT)[0].steps
    assert listed(tmp_path)[0].about.title == "Small"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged at line"),
        (lambda text: text[: text.index("[scenario]")], "cut short"),
        (lambda text: text.replace("format = 1", "format = 4"), "needs a newer chase-game"),
        (lambda text: re.sub(r'"dice \d+ \d+ \d+"', '"dice 1 1 1"', text, count=1), "Step 1 of the log"),
        (lambda text: re.sub(r'"hunter [^"]+"', '"hunter fly"', text, count=1), "Step 3 of the log"),
        (lambda text: text.replace("morale = 11", "morale = 12"), "has been edited"),
        (lambda text: text.replace("morale = 11", "morale = 99"), "scenario in this save is damaged"),
        (lambda text: "", "empty"),
    ],
)
def test_a_bad_save_is_named_and_kept_and_stops_nothing(cli, folder, small, change, cause):
    folder.mkdir()
    shutil.copy(KEPT, folder / "good.toml")
    bad = folder / "bad.toml"
    bad.write_text(text := change(KEPT.read_text(encoding="utf-8")), encoding="utf-8")
    for command in ("resume", "replay", "review"):
        ran = cli(command, "bad")
        assert ran.status == 1 and "bad.toml" in ran.err and cause in ran.err
    saves = cli("saves")
    assert saves.status == 0 and "good" in saves.out and cause in saves.words
    assert "Choose a story" in cli().out
    assert cause in cli("play", small, typed="save bad\nyes\n").words
    assert bad.read_text(encoding="utf-8") == text


@given(st.data())
def test_a_mangled_save_is_refused_or_reads_as_before(data):
    text = KEPT.read_text(encoding="utf-8")
    start = data.draw(st.integers(0, len(text)))
    mangled = (
        text[:start]
        + data.draw(st.text('0129 -"\\[]=#\nax\x00é', max_size=3))
        + text[start + data.draw(st.integers(0, 9)) :]
    )
    try:
        game = savefile.decode(mangled, KEPT)[0]
    except SaveError as error:
        assert KEPT.name in str(error)
    else:
        assert savefile.played(game) == savefile.played(savefile.decode(text, KEPT)[0])


def test_a_folder_that_cannot_be_written_gives_one_warning(cli, folder, small):
    folder.write_text("a file where the folder should be")
    ran = cli("play", small, "--seed", 1, typed="1\n" * 50)
    assert (ran.status, ran.out.count("Warning"), "Score:" in ran.out) == (0, 1, True)


@pytest.mark.skipif(os.name != "posix", reason="limits a file's size to stand for a full disk")
def test_a_full_disk_leaves_the_last_good_save(cli, folder, small):
    import resource

    cli("play", small, "--seed", 1, typed="1\n")
    (path,) = save_files(folder)
    before = path.read_bytes()
    limit = (len(before) // 2,) * 2
    ran = run_process("resume", typed="1\n" * 50, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert (ran.status, ran.out.count("Warning"), "Score:" in ran.out) == (0, 1, True)
    assert path.read_bytes() == before
    assert not list(folder.glob("*.part"))


def test_two_games_from_one_save_do_not_overwrite_each_other(folder):
    game = Game(story(SMALL), Options("quarry", 1))
    advance(game)
    Autosave(folder).write(game)
    pair = [open_save(folder, save_files(folder)[0]) for _ in range(2)]
    for slot, (each, autosave, *_) in enumerate(pair):
        each.step(each.waiting.choices[slot])
        autosave.write(each)
    assert {open_save(folder, path)[0].state.move.slot for path in save_files(folder)} == {0, 1}


def test_a_new_chase_does_not_replace_an_unfinished_one(cli, folder, small):
    for _ in range(2):
        cli("play", small, "--seed", 1, typed="1\n")
    assert [save["ending"] for save in cli("saves", "--json").json["saves"]] == [None, None]


def test_overwriting_a_named_save_asks_first_and_resuming_leaves_it_alone(cli, folder, small):
    ran = cli("play", small, "--seed", 1, typed="save 森の道\n1\nsave 森の道\nno\n")
    assert "Overwrite it?" in ran.words and savefile.about(folder / "森の道.toml").turn == 1
    cli("resume", "森の道", typed="1\n")
    assert savefile.about(folder / "森の道.toml").turn == 1
    cli("resume", "森の道", typed="1\nsave 森の道\nyes\n")
    assert savefile.about(folder / "森の道.toml").turn == 2


@pytest.mark.parametrize(
    "name", ["../out", "/tmp/out", "..", "a\\b", "C:out", "nul", "CONIN$", "COM¹", "nul .x", "x" * 300, "a\x1bb"]
)
def test_a_name_is_never_a_path(cli, tmp_path, small, name):
    ran = cli("play", small, typed=f"save {name}\n")
    assert "saved as" not in ran.out and "name" in ran.words
    assert len(list(tmp_path.rglob("*.toml"))) == 2  # the scenario and the autosave


def test_what_is_rejected_declined_or_undone_leaves_no_trace(cli, small):
    def replay(typed):
        cli("play", small, "--seed", KEPT_SEED, typed=typed + "1\n" * 50)
        return cli("replay").out

    assert replay("fly\n9\ndrop letter\nlook\nx 2\nrestart\nno\nhint\n2 push\nundo\n") == replay("")


@pytest.mark.parametrize(("typed", "aid"), [("1\nundo\n", "undo"), ("restart\nyes\n", "restart"), ("hint\n", "hint")])
def test_help_marks_the_save_as_assisted(cli, folder, small, typed, aid):
    cli("play", small, "--seed", 1, typed=typed)
    assert open_save(folder, save_files(folder)[0])[0].assisted == {aid}


def test_restore_goes_back_to_a_named_save(cli, small):
    ran = cli("play", small, "--seed", KEPT_SEED, typed="save Start\n1\n1\nrestore start\nstatus\n")
    assert "The gap is 14 of 30" in ran.words.rpartition("> status")[2]


def test_going_back_to_a_save_does_not_hide_that_dice_or_hints_were_seen(cli, small):
    ones = "1\n" * 40
    cli("play", small, "--seed", KEPT_SEED, typed="save a\nhint\nrestore a\n" + ones)
    cli("play", small, "--seed", 200, typed="save b\n" + ones)
    cli("resume", "b", typed="2\n" + ones)
    found = cli("stats", "--json").json
    assert (found["games"], found["assisted_games"]) == (1, 2)


def test_resume_takes_up_the_game_last_restored(cli, small):
    cli("play", small, typed="save a\n")
    cli("play", "last_bell", typed="restore a\n")
    assert cli("resume").out.startswith("Small")


def test_a_transcript_goes_only_into_a_folder_that_exists(cli, small, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    ran = cli("play", small, typed=f"transcript ~/run.md\ntranscript {tmp_path}/no/run.md\ntranscript a\0b\n")
    assert (tmp_path / "run.md").is_file() and not (tmp_path / "no").exists()
    assert ran.status == 0 and "no folder called" in ran.words and "cannot be a file's name" in ran.words


def test_a_save_opens_after_its_scenario_is_edited_or_deleted(cli, small):
    cli("play", small, "--seed", 1, typed="1\n")
    assert "changed" not in cli("resume").out
    small.write_text(SMALL.replace("Small", "Large"))
    assert "changed or moved" in cli("resume").words
    small.unlink()
    ran = cli("resume", typed="1\n" * 50)
    assert ran.out.startswith("Small") and "Score:" in ran.out


def test_manual_dice_are_checked_saved_and_asked_for_again_after_undo(cli, small):
    typed = "4 9\n4 9 21\n4, 9, 17\n2\n12 3\nundo\n2\n" + "12 3\n12 3 3\n6 6\n"
    ran = cli("play", small, "--dice", "manual", "--ai", "perfect", typed=typed)
    assert "needs 3 whole numbers" in ran.words and "runs from 1 to 20, so not 21" in ran.words
    assert ran.words.count("> 2 The hunter's choice is") == 2
    assert "d20 12 +6 = 18 vs 9" in cli("replay").out


@pytest.mark.parametrize(("name", "start"), [("story.txt", "Small\n"), ("story.md", "# Small\n")])
def test_transcript_writes_the_story_so_far(cli, tmp_path, small, name, start):
    cli("play", small, "--seed", KEPT_SEED, typed=f"1\ntranscript {tmp_path / name}\n")
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert text.startswith(start) and "turn 2" in text
    assert text == cli("transcript", *["--markdown"] * name.endswith("md")).out


def test_the_folder_is_the_checkouts_or_else_the_users(cli, tmp_path, small, monkeypatch):
    monkeypatch.delenv("CHASE_GAME_SAVES")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    cli("play", small)
    assert len(list((tmp_path / "data").rglob("*.toml"))) == 1
    (tmp_path / "saves").mkdir()
    cli("play", small)
    assert len(save_files(tmp_path / "saves")) == 1


@pytest.mark.parametrize("save", ["save_format_1", "save_format_2"])
def test_a_chase_left_unfinished_in_an_earlier_release_has_its_review_and_plays_on_with_its_dice(cli, folder, save):
    path = DATA / f"{save}_unfinished.toml"
    then, now = json.loads((DATA / f"{save}_review.json").read_text()), cli("review", path, "--json").json
    for old, new in ((then, now), *zip(then["decisions"], now["decisions"], strict=True)):
        figures = old.keys() - {"decisions", "apart", "reason", "choice_text", "best_text"}
        assert {key: new[key] for key in figures} == pytest.approx({key: old[key] for key in figures}, abs=1e-9)
    cli("resume", path, typed=ONES)
    log = log_of(open_save(folder, find(folder, None)).game.steps)
    assert log == json.loads((DATA / f"{save}_played_on.json").read_text())


def test_resume_opens_the_save_just_left_though_another_is_dated_in_the_future(cli, folder, small, monkeypatch):
    class Ahead(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime.now(zone) + timedelta(days=400)

    with monkeypatch.context() as clock:
        clock.setattr(savefile, "datetime", Ahead)
        cli("play", "last_bell")
    cli("play", small)
    assert cli("resume").out.startswith("Small") and cli("saves", "--json").json["saves"][0]["title"] == "Small"


def test_a_reserved_name_says_why_and_a_save_that_has_one_still_opens(cli, folder, small):
    assert "Windows keeps it" in cli("play", small, typed="save con\n").words
    if os.name == "posix":
        shutil.copy(KEPT, folder / "CONIN$.toml")
        assert cli("replay", "CONIN$").status == 0


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_after_the_rename(tmp_path, monkeypatch):
    synced, real = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (synced.append((os.fstat(file).st_ino, path.exists())), real(file)))
    write_atomically(path := tmp_path / "a.toml", "text")
    assert synced[-1] == (tmp_path.stat().st_ino, True)


@pytest.mark.parametrize("command", [["play"], ["check"], ["new", "copy.toml", "--from"]])
def test_a_save_is_not_taken_for_a_scenario(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    ran = cli(*command, KEPT)
    assert ran.status == 1 and (ran.out + ran.err).count("error:") == 1 and "This is a save" in ran.out + ran.err
    assert not (tmp_path / "copy.toml").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs flock")
def test_a_file_system_with_no_flock_still_saves(cli, folder, small, monkeypatch):
    def unsupported(*given):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", unsupported)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        ran = cli("play", small, "--seed", 199, typed=ONES)
    assert "Warning" not in ran.out and cli("stats", "--json").json["games"] == 1


def test_an_old_save_can_be_cut_short_as_a_drill_does(folder):
    opened = open_save(folder, DATA / "save_format_2_unfinished.toml")
    game = savefile.replayed(savefile.played(opened.game).but(log=[]), opened.game.story.source)
    assert opened.game.foretold_from > game.foretold_from == len(game.steps)


def test_a_file_that_is_held_for_a_moment_is_still_replaced_and_keeps_its_mode(tmp_path, monkeypatch):
    (path := tmp_path / "mine").write_text("old")
    path.chmod(0o600)
    mode, real, refusals = path.stat().st_mode, os.replace, [PermissionError(), PermissionError()]

    def replace(draft, target):
        if refusals:
            raise refusals.pop()
        real(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    write_atomically(path, "new")
    assert (path.read_text(), path.stat().st_mode, refusals) == ("new", mode, [])
