"""Nothing that a player is shown or graded on depends on what lies behind a secret that they have not met."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.parser.commands import COMMANDS
from game.play.game import Game, Options
from game.session.playing import Playing
from game.session.session import Session
from tests.support.tools import FAULTS, ONES, story, words_in

RICH = (FAULTS / "secret_named_by_hint.toml").read_text(encoding="utf-8")
POOR = RICH.replace('"the CANARY vault"', '"the damp hole"\nscore = 0.05')
LINES = [
    *(name for name in COMMANDS if name not in ("quit", "reload", "transcript", "save", "restore")),
    "why 1",
    "why 2",
]
LINES += ["x vault", "x vaul", "x canary", "x hole", "x brick", "x 1", "x 2", "talk vault", "go to the vault", "yes"]


def shown(source, lines):
    """The secret is never tried, and no new chase is begun, since that would have dice of its own."""
    with tempfile.TemporaryDirectory() as folder:
        playing = Playing(session := Session(Path(folder)))
        screens = [session.begin(lambda: playing.begin(Game(story(source), Options("quarry", 1, tutor=True))))]
        for line in lines:
            state = playing.game.state
            is_at_the_secret = (state.phase, state.stage.place) == ("exit", "lane") and line in ("2", "yes")
            if not is_at_the_secret and not (state.ending and line == "1"):
                screens.append(session.send(line))
        return [(words_in(each.blocks), each.words) for each in screens]


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*LINES, *["1", "2", "hint"] * 5]), max_size=9))
def test_two_stories_that_differ_only_behind_a_secret_look_the_same(lines):
    assert shown(RICH, lines) == shown(POOR, lines)


@pytest.mark.parametrize("line", LINES)
def test_no_command_names_what_is_behind_a_secret(line):
    for before in ([], ["1", "anyway"]):
        assert not re.search("CANARY", str(shown(RICH, [*before, line, line])))


def test_the_road_that_looks_best_is_graded_best(cli):
    cli("play", FAULTS / "secret_named_by_hint.toml", "--seed", 1, typed="2\n1\n1\n1\n1\n")
    assert cli("review", "--json").json["decisions"][0]["grade"] == "best" and "CANARY" not in cli("review").out


@pytest.mark.parametrize("seed", [1, 3])
def test_a_secret_of_a_setting_is_met_place_by_place(cli, seed):
    ran = cli("play", FAULTS / "secret_in_shared_setting.toml", "--seed", seed, typed="tree\nhint\nhint\n" + ONES)
    assert "Score:" in ran.out and cli("review").status == 0


def test_a_secret_exit_with_no_label_names_nothing(cli):
    ran = cli("play", FAULTS / "three_secrets.toml", "--seed", 4, typed=ONES)
    assert "Try another way" in ran.out and "CANARY" not in ran.out


def test_examining_confirms_no_word_of_a_line_that_has_not_been_told(cli, tmp_path):
    text = (FAULTS / "three_secrets.toml").read_text(encoding="utf-8")
    lines = 'description = ["A gutter.", { text = "The traitor.", when = "holds:a" }]\nlength = 4'
    (path := tmp_path / "mine.toml").write_text(text.replace("length = 4", lines))
    told = cli("play", path, typed="x traitor\nx gutter\n").words
    assert "Nothing here is called `traitor`" in told and "no more to learn about `gutter`" in told
