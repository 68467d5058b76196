"""The site and its host, as far as they can be tried with no browser and no network."""

import json
import zipfile
from urllib.request import urlopen

import pytest

from game.scenario.load import load
from game.scenario.problems import FileError
from game.web.host import Host
from game.web.output import write_folder, write_zip
from game.web.site import site
from tests.support.browser import served
from tests.support.tools import SMALL, solved


def site_of(*paths):
    return site([(story, solved(story)) for story in map(load, map(str, paths))], {}, {})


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


class Tab:
    """A host, with a dict for the browser's storage."""

    def __init__(self, folder, path, storage, **link):
        self.host, self.storage = Host(str(folder), str(path), solved(load(str(path))).tables.tobytes(), "{}"), storage
        self("take", storage)
        self.shown = self("open", link)

    def __call__(self, name, *arguments):
        answer = json.loads(self.host.call(name, json.dumps(arguments)))
        for key, value in answer["store"].items():
            self.storage.pop(key) if value is None else self.storage.update({key: value})
        return answer


def test_storage_holds_a_scenario_once_and_few_saves(small, tmp_path):
    tab = Tab(tmp_path / "a", small, storage := {})
    for _ in range(9):
        tab("begin", {})
    assert sum(key.startswith("scenario/") for key in storage) == 1 and sum(".toml" in key for key in storage) == 3


def test_a_link_to_the_same_dice_carries_on_and_another_begins(small, tmp_path):
    after = Tab(tmp_path / "a", small, storage := {}, seed="199")("choose", "route 1")
    assert Tab(tmp_path / "b", small, storage, seed="199").shown["controls"]["options"] == after["controls"]["options"]
    assert not Tab(tmp_path / "c", small, storage, seed="5").shown["is_under_way"]
    assert "not a whole number" in str(Tab(tmp_path / "d", small, storage, seed="<x>").shown)


def test_a_chase_whose_numbers_have_been_republished_is_offered_as_a_download(small, tmp_path):
    Tab(tmp_path / "a", small, storage := {}, seed="199")("choose", "route 1")
    small.write_text(SMALL.replace("gap = 14", "gap = 13"))
    shown = Tab(tmp_path / "b", small, storage).shown
    assert "gap = 14" in shown["offer"]["text"] and shown["track"]["gap"] == [13, 30]


def test_damaged_storage_and_uploads_stop_nothing(small, tmp_path):
    Tab(tmp_path / "a", small, storage := {})
    tab = Tab(tmp_path / "b", small, {key: value[:-9] for key, value in storage.items()})
    assert tab.shown["controls"]["options"] and "scenario, not a save" in str(tab("upload", "x.toml", SMALL)["blocks"])
