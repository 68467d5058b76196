"""A story in several files."""

import pytest

from game.scenario.load import load
from tests.support.tools import ONES, SMALL, story

HEAD, _, REST = SMALL.partition("[places.moor]")


@pytest.fixture
def tale(tmp_path):
    (folder := tmp_path / "tale" / "parts").mkdir(parents=True)
    (folder.parent / "story.toml").write_text('format = 3\ninclude = ["parts/moor.toml"]\n' + HEAD)
    (folder / "moor.toml").write_text("[places.moor]" + REST)
    return folder.parent


def test_it_is_the_story_that_one_file_would_be_however_its_files_were_saved(tale):
    part = tale / "parts" / "moor.toml"
    part.write_bytes(b"\xef\xbb\xbf" + part.read_bytes().replace(b"\n", b"\r\n"))
    assert load(str(tale)).numbers == story(SMALL).numbers


@pytest.mark.parametrize(
    "name",
    [
        "../outside.toml",
        "parts/../../outside.toml",
        "OUTSIDE",
        "link.toml",
        "parts/moor.txt",
        "story.toml",
        "gone.toml",
    ],
)
def test_only_its_own_files_can_be_included(cli, tale, name):
    (outside := tale.with_name("outside.toml")).write_text("CANARY")
    (tale / "link.toml").symlink_to(outside)
    (tale / "story.toml").write_text(f"format = 3\ninclude = ['{name.replace('OUTSIDE', str(outside))}']\n" + SMALL)
    ran = cli("check", tale)
    assert ran.status == 1 and "story.toml:2:" in ran.out and "CANARY" not in ran.out


def test_a_problem_names_its_own_file_and_a_key_given_twice_names_both(cli, tale):
    part = tale / "parts" / "moor.toml"
    part.write_text(part.read_text().replace("length", "lenght"))
    assert "moor.toml:3:1: error: places.moor.lenght" in cli("check", tale).out
    part.write_text("[chase]\ndetour = 1\n")
    assert "moor.toml:2:" in (told := cli("check", tale).words) and "story.toml:7" in told


def test_a_save_and_the_shelf_carry_the_whole_story(cli, tale):
    cli("play", tale, "--seed", 199, typed="1\n")
    cli("add", tale)
    (tale / "parts" / "moor.toml").unlink()
    assert "Score:" in cli("resume", typed=ONES).out and "Score:" in cli("play", "tale", "--auto").out


def test_find_says_where_a_thing_is_set_and_read(cli, tale):
    part = tale / "parts" / "moor.toml"
    part.write_text(
        part.read_text().replace(
            '{ to = "inn" }', '{ to = "inn", loses = "letter" }, { to = "inn", when = "holds:letter" }'
        )
    )
    mentions = cli("find", tale, "letter", "--json").json["mentions"]
    assert [(each["file"].rpartition("/")[2], each["key"].rpartition(".")[2]) for each in mentions] == [
        ("story.toml", "letter"),
        ("moor.toml", "loses"),
        ("moor.toml", "when"),
    ]
    assert len({each["how"] for each in mentions}) == 3


HUB = """\
format = 3
title = "Hub"
chase = { start = "inn", gap = 9 }
quarry = { creatures.a = {}, items.key = { held = false } }
hunter.creatures.b = {}
destinations = { home = {}, ditch = { score = 0.2 } }
[places.inn]
length = 0
quiet = true
exits = [
  { to = "inn", label = "Gossip", repeat = true, text = "Nothing new." },
  { to = "yard", label = "Go out" },
  { to = "home", label = "Unlock the door", needs = "key" },
  { to = "ditch", label = "Run" },
]
[places.yard]
length = 0
quiet = true
exits = [{ to = "yard", label = "Lift the mat", gains = "key" }, { to = "inn", label = "Go in" }]
"""


def test_a_hub_can_be_wandered_and_perfect_play_finds_its_way_out(cli, tmp_path):
    (path := tmp_path / "hub.toml").write_text(HUB)
    assert cli("play", path, typed="gossip\ngossip\ngo out\nmat\nunlock\n").words.count("Nothing new.") == 2
    assert (
        cli("odds", path, "--json").json["value"] == 1
        and "Score: 100" in cli("play", path, "--auto", "--ai", "perfect").out
    )
    path.write_text(HUB.replace('"Go in"', '"Go in", gap_change = 1'))
    assert cli("check", path).status == 1


def test_no_file_but_the_main_one_can_have_its_name(cli, tale):
    (tale / "main.toml").write_text('format = 3\ninclude = ["Story.toml"]\n')
    assert "kept for a main file" in cli("check", tale / "main.toml").words


def test_a_folder_alone_is_played_and_one_with_no_story_says_so(cli, tale):
    assert "Small" in cli(tale).out and "no `story.toml`" in cli("check", tale / "parts").out
