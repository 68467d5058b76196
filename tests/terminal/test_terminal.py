"""Real key presses, in a real pseudo-terminal."""

import os
import re
import signal
from pathlib import Path

import pexpect
import pytest

from game.scenario.load import load
from game.screen.blocks import Dice, Passage, Roll
from game.store.solved import key_for
from game.terminal.console import Console
from game.terminal.reader import Reader

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from game.store.folder import listed
from tests.support.terminal import Terminal
from tests.support.tools import SMALL, SMALLEST

COLOUR = re.compile(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])(;\d+)*m")


def to_the_ending(terminal):
    for _ in range(100):
        if "Play again" in terminal.to_a_question().text:
            return terminal
        terminal.type("1\r")
    raise AssertionError(terminal.text)


def test_a_whole_chase_then_its_review_then_another():
    terminal = Terminal("play", "forest_escape", "--seed", 2)
    terminal.until(lambda: terminal.line in (">", "[Enter]"))
    assert terminal.text.startswith("── "), "the title is still on the screen at the first prompt"
    terminal.to_a_question().until(lambda: "gap" in terminal.screen.display[-1])
    assert "▶" in terminal.screen.display[-1] and COLOUR.search(terminal.raw)
    assert "Seed 2" in to_the_ending(terminal).raw
    assert "Your expected score" in terminal.type("review\r").to_a_question().raw
    if "Done" in terminal.text:
        terminal.type("done\r").to_a_question()
    to_the_ending(terminal.type("again\r")).type("quit\r")
    assert terminal.exit_status() == 0 and len(set(re.findall(r"Seed (\d+)", terminal.raw))) == 2


@pytest.mark.parametrize("key", ["\x03", "\x04"])
@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_ctrl_c_and_ctrl_d_quit_with_the_chase_saved(small, key, flags):
    terminal = Terminal("play", small, "--seed", 199, *flags).to_a_question()
    terminal.child.send(key)
    assert terminal.exit_status() == 0 and "The chase is saved" in terminal.text


def test_completion_history_and_clearing_a_line(small):
    terminal = Terminal("play", small, "--seed", 199).to_a_question()
    for keys, line in (("inven\t", "> inventory"), ("\r", ">"), ("\x1b[A", "> inventory"), ("\x03", ">")):
        terminal.child.send(keys)
        assert terminal.until(lambda line=line: terminal.line == line).child.isalive()
    assert "The venison:" in terminal.text


def test_a_resize_in_mid_prompt_keeps_the_line_and_rewraps_what_follows(small):
    terminal = Terminal("play", small, "--seed", 199).to_a_question()
    terminal.child.send("rul")
    terminal.until(lambda: terminal.line == "> rul").resize(40, 40)
    terminal.until(lambda: "gap 14" in terminal.text and "▶" not in terminal.screen.display[-1])
    assert "The gap is the distance between the\nsides." in terminal.type("es\r").to_a_question().text


@pytest.mark.parametrize("columns", [20, 40, 300])
def test_nothing_overflows_the_width(small, columns):
    terminal = to_the_ending(Terminal("play", small, "--seed", 199, columns=columns))
    terminal.type("review\r").to_a_question()
    # Text written after an erase replaces what was there, as it does after a pause.
    lines = [re.sub(r"\x1b\[[?\d;]*[a-zA-Z]", "", line) for line in re.split(r"[\r\n]|\x1b\[J", terminal.raw)]
    assert max(len(line.rstrip()) for line in lines) <= columns


def test_a_dumb_terminal_gets_no_escapes_and_no_color_gets_no_colour(small):
    assert "\x1b" not in to_the_ending(Terminal("play", small, "--seed", 199, TERM="dumb")).raw
    assert not COLOUR.search(to_the_ending(Terminal("play", small, "--seed", 199, NO_COLOR="1")).raw)


@pytest.mark.parametrize("paste", ["{}", "\x1b[200~{}\x1b[201~\r"])
def test_a_pasted_block_is_a_command_on_each_line(small, paste):
    terminal = Terminal("play", small, "--seed", 199, rows=100).to_a_question()
    terminal.child.send(paste.format("1\rinventory\r1\r"))
    assert "The venison:" in terminal.until(lambda: "turn 3" in terminal.text).text


def test_a_turn_with_no_decision_waits_for_enter(tmp_path):
    (path := tmp_path / "story.toml").write_text(SMALLEST)
    terminal = Terminal("play", path, "--as", "hunter", "--seed", 1, rows=100)
    assert "turn 2" not in terminal.until(lambda: terminal.line == "[Enter]").text
    assert "turn 2" in terminal.type("\r").text and "turn 3" not in terminal.text
    assert "was not played" in terminal.type("follow\r").text
    assert terminal.type("quit\r").exit_status() == 0


def test_choices_stay_in_view_on_a_narrow_screen():
    text = Terminal("play", "forest_escape", "--seed", 7, columns=40, rows=32).to_a_question().text
    assert all(f"\n  {number}  " in f"\n{text}" for number in (1, 2, 3))


def test_undo_works_from_an_ending_and_keeps_the_finished_save(small, folder):
    terminal = to_the_ending(Terminal("play", small, "--seed", 199)).type("undo\r").to_a_question()
    assert "1 decision taken back" in terminal.raw and "Play again" not in terminal.raw.rpartition("taken back")[2]
    assert [save.about.ending is None for save in listed(folder)] == [True, False]


def test_replay_goes_a_turn_at_a_time_or_all_at_once(cli, small):
    cli("play", small, "--seed", 199, typed="1\n" * 30)
    stepping = Terminal("replay", rows=200)
    assert "turn 2" not in stepping.until(lambda: stepping.line == "[Enter]").text
    whole = Terminal("replay", "--all")
    assert whole.exit_status() == 0 and "Score:" in whole.raw and "[Enter]" not in whole.raw


def test_a_long_solve_shows_progress_and_can_be_interrupted(small):
    small.write_text(SMALL.replace("length = 3", "length = 100").replace("stamina = 1", "stamina = 9"))
    terminal = Terminal("odds", small)
    while "Solving" not in terminal.raw:
        terminal.raw += terminal.child.read_nonblocking(1000, timeout=60)
    terminal.child.sendintr()
    assert terminal.exit_status() == 130


def test_ctrl_z_suspends_and_sigterm_leaves_the_terminal_as_it_was(small):
    terminal = Terminal("play", small, "--seed", 199).to_a_question()
    terminal.child.send("\x1a")
    # With no shell to stop it for, the system ignores the signal, and the prompt is drawn again.
    assert "^Z" not in terminal.type("look\r").to_a_question().text and not terminal.child.getecho()
    terminal.child.kill(signal.SIGTERM)
    terminal.child.expect(pexpect.EOF)
    assert "\x1b[?2004l" in terminal.child.before and terminal.child.getecho()
    assert terminal.exit_status() == 128 + signal.SIGTERM


def test_an_ascii_terminal_gets_the_nearest_characters(small):
    terminal = (
        Terminal("play", small, "--seed", 199, PYTHONIOENCODING="ascii").to_a_question().type("1\r").to_a_question()
    )
    assert (
        terminal.raw.isascii()
        and re.search(r"gap 14 > \d", terminal.raw)
        and not re.search(r"\?\d(?!\d*[hl])", terminal.text)
    )


def test_a_lone_exit_pauses_a_quiet_scene_has_no_bar_and_the_bar_keeps_the_place(ford):
    terminal = Terminal("play", ford, "--seed", 1).to_a_question()
    assert "gap" not in terminal.text and "\x1b[0;3mvery" in terminal.raw
    assert (
        terminal.type("ask\r").line == "[Enter]" and "Go out anyway" in terminal.text and "turn 1" not in terminal.text
    )
    terminal.to_a_question().until(lambda: "gap 10" in terminal.screen.display[-1])
    assert "wood" in terminal.screen.display[-1]


def test_quitting_cancels_a_solve(small):
    small.write_text(SMALL.replace("length = 3", "length = 100").replace("stamina = 1", "stamina = 9"))
    terminal = Terminal("play", small, "--seed", 199, "--bare").to_a_question().type("quit\r")
    assert terminal.exit_status() == 0
    assert not (Path(os.environ["CHASE_GAME_CACHE"]) / f"{key_for(load(str(small)).rules)}.tables").exists()


def test_dice_stay_with_their_paragraph_when_a_turn_takes_several_screens(capsys):
    console = Console()
    console.plain = False
    scene = Passage("\n\n".join(["A new scene."] * 40))
    Reader(console).show([Passage("You swim."), Dice([Roll(("you",), "you 9")], folded=True), scene])
    assert capsys.readouterr().out.startswith("You swim.\n  you 9\n\nA new scene.\n\n")
