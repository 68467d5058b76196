"""The site and its host, as far as they can be tried with no browser and no network."""

import json
import os
import sys
import zipfile
from urllib.request import urlopen

import pytest

from game.parser.commands import COMMANDS
from game.scenario.load import load
from game.scenario.problems import FileError
from game.store import record
from game.store.solved import solution_for
from game.web.host import Host
from game.web.output import write_folder, write_zip
from game.web.site import site
from tests.support.browser import served
from tests.support.tools import CAUSEWAY, DATA, FAULTS, SMALL

CAUGHT = '[endings.caught]\ntext = "Got you."\n'  # so that it has a place in the gallery


def site_of(*paths):
    return site([load(str(path)) for path in paths], solution_for, {})


def test_a_story_with_errors_is_refused_as_check_does(cli, small, tmp_path):
    small.write_text(SMALL.replace("speed", "sped"))
    ran = cli("publish", small, "--output", tmp_path / "site")
    assert ran.status == 1 and ran.err.strip() in cli("check", small).out and not (tmp_path / "site").exists()


def test_it_needs_an_output_and_a_real_runtime(cli, small, tmp_path):
    assert cli("publish", small).status == 2
    ran = cli("publish", small, "--output", tmp_path / "site", "--runtime", tmp_path)
    assert ran.status == 1 and "npm install pyodide@" in ran.err


def test_the_title_and_opening_are_in_the_html_as_text(small):
    small.write_text(SMALL.replace('"Small"', '"<i>$title"\nintro = "A <b>start</b>."'))
    html = site_of(small)["index.html"].decode()
    assert "<h1>&lt;i&gt;$title</h1>" in html and "<p>A &lt;b&gt;start&lt;/b&gt;.</p>" in html
    assert "Content-Security-Policy" in html


def test_names_are_safe_and_distinct(tmp_path):
    paths = [tmp_path / f"{name}.toml" for name in ("Index", "a b", "A#B", "森", "con", "last_bell")]
    for path in paths:
        path.write_text(SMALL)
    pages = {name.removesuffix(".html") for name in site_of(*paths) if name.endswith(".html")}
    assert pages == {"index", "index_2", "a_b", "a_b_2", "story", "con_2", "last_bell_2"}


def test_only_its_own_files_are_replaced_or_removed(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_folder({"index.html": b"1", "app/old.js": b"1"}, tmp_path)
    write_folder({"index.html": b"2"}, tmp_path)
    assert (tmp_path / "index.html").read_text() == "2" and not (tmp_path / "app" / "old.js").exists()
    (tmp_path / "index.html").write_text("edited")
    for name in ("index.html", "notes.txt", "notes.txt/under"):
        with pytest.raises(FileError, match="did not write"):
            write_folder({"new.html": b"", name: b"3"}, tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine" and not (tmp_path / "new.html").exists()


def test_a_zip_has_the_index_at_its_top_and_replaces_only_its_own(small, tmp_path):
    for _ in range(2):
        write_zip(site_of(small), tmp_path / "site.zip")
    assert zipfile.ZipFile(tmp_path / "site.zip").namelist()[0] == "index.html"
    with pytest.raises(FileError, match="did not write"):
        write_zip({}, small)


def test_the_preview_serves_scripts_as_scripts(small, tmp_path):
    write_folder(site_of(small), tmp_path / "site")
    with served(tmp_path / "site") as url, urlopen(f"{url}app/page.js") as answer:
        assert answer.headers["Content-Type"] == "text/javascript"


def test_publishing_again_survives_a_change_of_line_endings_and_a_zip_is_known_by_its_name(cli, small, tmp_path):
    assert cli("publish", small, "--output", tmp_path / "site").status == 0
    for path in (tmp_path / "site").rglob("*"):
        if path.suffix in (".js", ".html", ".css", ".txt", ".json"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("publish", small, "--output", tmp_path / "site").status == 0
    assert cli("publish", small, "--output", tmp_path / "x.zip").status == 0
    names = zipfile.ZipFile(tmp_path / "x.zip").namelist()
    assert "LICENSES.txt" in names and not [name for name in names if name.endswith(".whl")]


class Tab:
    """A host, with a dict for the browser's storage."""

    def __init__(self, folder, path, storage, adopting=(), **link):
        files = site_of(path)
        published = next(content for name, content in files.items() if name.startswith("stories/"))
        self.is_online, self.storage = True, storage
        self.host = Host(str(folder), published.decode(), lambda file: files[f"tables/{file}.bin"] * self.is_online)
        self("take", storage)
        self("adopt", adopting)
        self.shown = self("open", link)

    def __call__(self, name, *arguments):
        answer = json.loads(self.host.call(name, json.dumps(arguments)))
        for key, value in answer["store"].items():
            self.storage.pop(key) if value is None else self.storage.update({key: value})
        return answer

    def finish(self):
        while not (answer := self("send", "1"))["controls"]["is_over"]:
            pass
        return answer

    @property
    def endings(self):
        return str(self("look", "gallery")["aside"])


def test_storage_holds_a_scenario_once_and_few_finished_chases(small, tmp_path):
    tab = Tab(tmp_path / "a", small, storage := {})
    for _ in range(7):
        tab.finish()
        tab("begin", {})
    assert sum(key.startswith("scenario/") for key in storage) == 1 and sum(".toml" in key for key in storage) == 4


def test_a_link_to_the_same_dice_carries_on_and_another_asks_first(small, tmp_path):
    after = Tab(tmp_path / "a", small, storage := {}, seed="199")("press", "route 1")
    assert Tab(tmp_path / "b", small, storage, seed="199").shown["controls"]["buttons"] == after["controls"]["buttons"]
    tab = Tab(tmp_path / "c", small, storage, seed="5")
    assert "Leave this chase" in str(tab.shown["blocks"]) and tab("send", "no")["link"]["seed"] == "199"
    tab("begin", {"seed": "5", "side": "Hunter"})
    assert tab("send", "yes")["link"] == {"seed": "5", "as": "hunter", "ai": "normal"}
    assert "turn 2" in str(tab("send", "restore")["controls"]["buttons"])


@pytest.mark.parametrize(
    ("link", "says"),
    [({"seed": "<x>"}, "not a whole number"), ({"side": "cat"}, "no side"), ({"ai": "hard"}, "no level")],
)
def test_a_wrong_link_says_so(small, tmp_path, link, says):
    assert says in str(Tab(tmp_path / "a", small, {}, **link).shown["blocks"])


def test_a_chase_plays_on_with_new_prose_and_is_kept_for_download_after_new_numbers(small, tmp_path):
    Tab(tmp_path / "a", small, storage := {}, seed="199")("press", "route 1")
    small.write_text('intro = "Fresh words."\n' + SMALL)
    shown = Tab(tmp_path / "b", small, storage).shown
    assert shown["is_under_way"] and "Fresh words." in str(shown["blocks"])
    small.write_text(SMALL.replace("gap = 14", "gap = 13"))
    for name in "cd":
        tab = Tab(tmp_path / name, small, storage)
        assert (
            tab.shown["controls"]["track"]["gap"] == [13, 30] and "gap = 14" in tab("earlier")["downloads"][0]["text"]
        )
    tab("send", "restore")
    assert tab("send", "2")["controls"]["buttons"]


def test_a_save_of_another_story_is_refused_and_a_finished_one_counts_its_ending(cli, folder, small, tmp_path):
    small.write_text(SMALL + CAUGHT)
    cli("play", small, "--seed", 199, typed="1\n" * 50)
    text = next(folder.glob("*.toml")).read_text(encoding="utf-8")
    tab = Tab(tmp_path / "a", small, {})
    assert tab("upload", "mine.toml", text)["controls"]["is_over"] and "Endings found: 1" in tab.endings
    small.write_text(SMALL.replace("Small", "Twin") + CAUGHT)
    assert "another story" in Tab(tmp_path / "b", small, {})("upload", "mine.toml", text)["warning"]


def test_a_stale_tab_follows_the_other_and_cleared_storage_is_filled_again(small, tmp_path):
    small.write_text(SMALL + CAUGHT)
    first, second = (Tab(tmp_path / name, small, storage, seed="199") for storage in [{}] for name in "ab")
    second.finish()
    assert first("take", first.storage)["moved"] and "Endings found: 1" in first.endings
    first.storage.clear()
    first("take", {})
    assert "Endings found: 1" in Tab(tmp_path / "c", small, first.storage).endings


def test_what_a_page_of_format_2_stored_is_brought_over(tmp_path):
    stored = json.loads((DATA / "page_format_2.json").read_text(encoding="utf-8"))
    entries = {key.split(" ", 3)[3]: value for key, value in stored.items()}
    assert "Endings found: 1" in Tab(tmp_path / "a", "forest_escape", {}, [entries]).endings


def test_every_command_leaves_the_game_playable_and_names_no_shell_command(tmp_path):
    (path := tmp_path / "causeway.toml").write_text(CAUSEWAY)
    tab = Tab(tmp_path / "a", path, {}, seed="1")
    answers = [tab("send", line) for name in COMMANDS for line in (name, "no")]
    answers += [tab.finish(), tab("send", "review")]
    assert "`chase-game" not in str([each["blocks"] for each in answers]) and "--seed" not in str(answers[-2]["blocks"])
    assert any(each["downloads"] for each in answers)


def test_damaged_storage_and_uploads_stop_nothing(small, tmp_path):
    Tab(tmp_path / "a", small, storage := {})
    tab = Tab(tmp_path / "b", small, {key: value[:-9] for key, value in storage.items()})
    assert tab.shown["controls"]["buttons"] and "scenario, not a save" in tab("upload", "x.toml", SMALL)["warning"]


def test_two_tabs_come_to_rest(small, tmp_path):
    (first := Tab(tmp_path / "a", small, storage := {}, seed="199"))("press", "route 1")
    (second := Tab(tmp_path / "b", small, storage))("press", "route 1")
    assert first("take", storage)["moved"]
    assert [tab("take", storage) for tab in (second, first)] == [{"store": {}}] * 2


def test_a_move_that_is_tried_again_after_a_failed_download_is_made_once(tmp_path):
    tab = Tab(tmp_path / "a", "first_run", {}, seed="1")
    tab.is_online = False
    assert any("warning" in tab("press", "route 1") for _ in range(9))
    made, tab.is_online = tab.host.playing.game.decisions(), True
    assert tab("press", "route 1")["controls"]["buttons"] and tab.host.playing.game.decisions() == made


def test_restored_progress_brings_back_the_readers_place_as_their_own(small, tmp_path):
    before = Tab(tmp_path / "a", small, storage := {}, seed="199")("press", "route 1")
    after = (tab := Tab(tmp_path / "b", small, {}))("adopt", [storage])
    assert after["controls"] == before["controls"] and not tab.host.playing.game.assisted


@pytest.fixture
def no_tools(monkeypatch):
    """As on a page, once the site is published."""

    def take_away():
        monkeypatch.setenv("CHASE_GAME_CACHE", os.devnull)
        monkeypatch.setattr("game.store.solved._recent", {})
        for name in ("game.solver.tables.backward", "game.scenario.check"):
            monkeypatch.setitem(sys.modules, name, None)

    return take_away


def test_a_reader_who_has_met_some_of_many_secrets_needs_no_solver(tmp_path, no_tools):
    tabs = [Tab(tmp_path / str(seed), FAULTS / "three_secrets.toml", {}, seed=str(seed)) for seed in range(1, 5)]
    no_tools()
    assert all(tab.finish() and tab("send", "review")["blocks"] for tab in tabs)
    assert any(tab.host.playing.game.state.stage.held for tab in tabs)


def test_a_damaged_record_comes_back_from_the_pages_saves(small, tmp_path, no_tools):
    small.write_text(SMALL + CAUGHT)
    (tab := Tab(tmp_path / "a", small, {}, seed="199")).finish()
    no_tools()
    (tmp_path / "a" / record.NAME).write_text("{")
    (tmp_path / "a" / record.COPY).unlink()
    assert "Endings found: 1" in (told := tab.endings) and "chase-game" not in told


def test_a_button_of_the_menu_is_no_answer_to_an_open_question(small, tmp_path):
    (tab := Tab(tmp_path / "a", small, {}))("send", "save")
    assert tab("obey", "transcript")["downloads"] and not (tmp_path / "a" / "transcript.toml").exists()


def test_two_stories_with_one_id_are_refused(cli, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.toml").write_text('format = 3\nid = "same"\n' + SMALL)
    assert "same `id`" in cli("publish", tmp_path / "a.toml", tmp_path / "b.toml", "--output", tmp_path / "site").err
