"""Whole sittings through `Session.send` alone: no console, thread or pipe."""

import re

import pytest

from game.files import saves_folder
from game.play.game import Game, Options
from game.rules.stage import SIDES
from game.scenario.load import load
from game.screen.blocks import Dice, Menu, Note, Passage
from game.session.front import front_menu
from game.session.playing import Playing
from game.session.session import Session
from game.store import record
from game.store.folder import find, open_save
from game.store.solved import solution_for
from game.views.play.answers import status
from game.views.play.menus import Menus
from game.views.play.telling import Telling
from tests.support.sitting import Sitting
from tests.support.tools import DATA, FAULTS, FORD, ONES, SMALL, WOOD, finished, words_in


def test_a_whole_chase_with_undo_a_save_an_overwrite_and_a_review(folder):
    send = Sitting(folder)
    assert "turn 2" in send("1") and "1 decision taken back" in send("undo")
    assert "What shall the save be called?" in send("save") and "saved as `ford`" in send("ford")
    assert "Overwrite it?" in send("save ford") and "Answer yes or no" in send("perhaps") and "saved as" in send("yes")
    while "Score:" not in (told := send("1")):
        assert not send.screen.is_over
    assert "Play again" in told and "You started at" in send("review") and "Play again" in send("done")
    assert send("quit") == "" and send.screen.is_over


@pytest.mark.parametrize("question", [["save"], ["save a", "save a"], ["restart"], ["save a", "restore"]])
def test_quit_works_at_any_question(folder, question):
    send = Sitting(folder)
    for line in question:
        send(line)
    assert "The chase is saved" in send("quit") and send.screen.is_over


def test_it_says_when_it_needs_a_solution_and_then_carries_on(folder):
    ready = {}
    send = Sitting(folder, solutions=lambda rules: ready.get("solution"))
    assert send("hint") == "" and send.screen.unsolved is send.game.rules
    ready["solution"] = solution_for(send.screen.unsolved)
    assert "out of your rating" in words_in(send.session.carry_on().blocks) and "Ask again" in send("yes")


def test_a_game_is_recorded_as_it_ends_before_its_ending_is_read(folder):
    send = Sitting(folder)
    while send.game.waiting:
        send("1")
    assert len(record.read(folder).results) == 1


def test_two_people_are_told_whose_turn_it_is_and_each_has_a_review(cli, small):
    told = cli("play", small, "--as", "both", "--seed", 199, typed="1\n1\nundo\nquit\n").words
    assert "The courier, the quarry: your choice." in told and "The wolves, the hunter: your choice." in told
    assert "quarry> 1" in told and "hunter> 1" in told and "Score for the quarry" in cli("resume", typed=ONES).out
    assert not re.search(
        r"\b[Yy]ou",
        " ".join(
            b.text
            for b in Telling(open_save(saves_folder(), find(saves_folder(), None)).game, solution_for).catch_up()
            if isinstance(b, Passage)
        ),
    )
    assert all(f"for the {side}" in cli("review").out for side in SIDES)
    assert cli("review", "--json").json["sides"].keys() == set(SIDES) and cli("stats", "--json").json["games"] == 0


def test_any_story_can_be_told_bare(cli, ford):
    told = cli("play", ford, "--bare", "--seed", 1, typed=ONES).words
    assert "Ask about the road" in told and "landlord" not in told and "d20" in told and "Score:" in told


def test_people_and_things_answer_and_cost_nothing(folder):
    send = Sitting(folder, FORD)
    for line, says in {
        "x host": "counting spoons",
        "talk to the landlord": "Evening",
        "talk to widow": "only looks",
        "x lamp": "The lantern:",
        "about": "The Ford, by A. Writer, version 3, licence: CC BY 4.0",
        "status": "Nobody is giving chase",
        "score": "70%",
        "xyzzy": "hollow",
        "n": "compass",
    }.items():
        assert says in send(line), line
    assert not send.game.steps


def test_the_sums_stay_folded_or_not_as_they_were_left(folder):
    (send := Sitting(folder))("1")
    assert [each.folded for each in send.shown(Dice)] == [True]
    send("dice")
    (later := Sitting(folder))("1")
    assert [each.folded for each in later.shown(Dice)] == [False]


def test_only_true_numbers(cli):
    assert "The gap is 0 of" in words_in(status(*ended(FAULTS / "negative_gap.toml")))
    quick = cli("play", DATA / "stories_1" / "barrow_retreat.toml", "--seed", 4, typed=ONES).words
    assert "win 83%" in quick and "win if they drop 72%" in quick and not re.search(r"You dropped[^.]*shield", quick)
    assert "Score" not in cli("play", DATA / "stories_1" / "last_bell.toml", "--seed", 1, typed="1\n").out


def ended(path):
    game = finished(load(str(path)))
    return Menus.at(game), game.state


def test_a_chapter_can_be_recalled_reviewed_and_played_again(cli, ford):
    cli("play", ford, "--dice", "manual", "--ai", "perfect", typed="2\n10 17 2\n2\n19 19\n1 1\n")
    told = cli("resume", typed="review 1\nreview 2\n").words
    assert (
        "The story so far You left the inn." in told and "You started at" in told and "Only a finished chapter" in told
    )
    assert len(cli("review", "--chapter", 1, "--json").json["decisions"]) == 2
    assert "Try the hatch" in cli("play", ford, "--chapter", 2).out and cli("play", ford, "--chapter", 3).status == 2
    assert "Ask about the road" in cli("resume", typed="chapter 1\nyes\n").words.partition("> yes")[2]


def test_reload_keeps_the_place_and_again_picks_up_the_file(folder, small):
    session = Session(folder)
    session.begin(lambda: Playing(session).begin(Game(load(str(small)), Options("quarry", 199))))
    session.send("1")
    small.write_text(SMALL.replace("[places.wood]", '[places.wood]\nname = "the new wood"'))
    assert "in the same place. The new wood · turn 2" in words_in(session.send("reload").blocks)
    small.write_text(SMALL.replace("[places.wood]", "[places.wood]\nlenght = 2"))
    assert "Did you mean `length`?" in words_in(session.send("reload").blocks)
    while "Score" not in words_in(session.send("1").blocks):
        small.write_text(SMALL.replace("Small", "Renamed"))
    assert "Renamed" in words_in(session.send("again").blocks)


def test_a_start_can_be_given_a_gap_marks_and_items(cli, ford):
    told = cli(
        "play", ford, "--start", "den", "--gap", 3, "--with", "limp,warned", "--without", "lantern", typed="status\n"
    ).words
    assert "The gap is 3 of 20" in told and "a limp" in told and "lantern" not in told.partition("> status")[2]
    assert "The gap is 3 of 20" in cli("resume").words
    assert "Did you mean `limp`?" in cli("play", ford, "--with", "lmp").err


def test_reload_knows_an_exit_that_has_moved(ford, folder):
    session = Session(folder)
    session.begin(lambda: Playing(session).begin(Game(load(str(ford)), Options("quarry", 1))))
    session.send("1")
    first = '[[places.inn.exits]]\nto = "inn"\nlabel = "Ask about the spoons"\n\n[[places.inn.exits]]'
    ford.write_text(ford.read_text().replace("[[places.inn.exits]]", first, 1))
    told = words_in(session.send("reload").blocks)
    assert "Rain" in told and "1. Ask about the spoons 2. Go out anyway" in told


SWAPPABLE = """\
format = 2
title = "T"
quarry.creatures.a = {}
hunter.creatures.b = {}
destinations = { z = {}, y = {} }
chase.start = "fork"
places.fork = { length = 0, exits = [{ id = "l", to = "left" }, { id = "r", to = "right" }] }
places.left = { length = 0, description = "One. Two.", exits = [{ to = "z" }, { to = "y" }] }
places.right = { length = 0, exits = [{ to = "z" }, { to = "y" }] }
"""


def test_reload_follows_two_exits_that_are_swapped_and_sees_a_new_paragraph_break(folder, tmp_path):
    (path := tmp_path / "mine.toml").write_text(SWAPPABLE)
    playing = Playing(session := Session(folder))
    session.begin(lambda: playing.begin(Game(load(str(path)), Options("quarry", 1))))
    session.send("1")
    swapped = re.sub(r'(\{ id = "l".*?\}), (\{ id = "r".*?\})', r"\2, \1", SWAPPABLE)
    for text in (swapped, swapped.replace("One. Two.", r"One.\n\nTwo.")):
        before = playing.game
        path.write_text(text)
        session.send("reload")
        assert playing.game is not before and playing.game.state.stage.place == "left"


def test_continuing_a_save_that_has_gone_comes_to_no_crash(cli, folder, small):
    cli("play", small, "--seed", 199, typed="1\n")
    (session := Session(folder)).begin(lambda: front_menu(session))
    (path := find(folder, None)).unlink()
    assert path.name in words_in(session.send("1").blocks).replace(" ", "")


def test_with_two_people_a_mistake_has_one_number(folder):
    send = Sitting(folder, both=True)
    while send.game.waiting:
        send(str(len(send.shown(Menu)[-1].options)))
    send("review")
    told = {re.match(r"Mistake (\d+), turn (\d+)", each.text) for each in send.shown(Note)} - {None}
    offered = {tuple(re.findall(r"\d+", each.label)) for each in send.shown(Menu)[-1].options}
    assert len(told) > 1 and {each.groups() for each in told} <= offered


def test_going_back_to_cover_asks_before_it_takes_the_game_out_of_the_rating(folder):
    send = Sitting(folder, SMALL.replace("gap = 14", "gap = 20").replace("score = 0.5", "score = 0.1"), manual=True)
    for line in ("3 10 17", "1", "20 2", "1 1", "3 10 17", "hide"):
        send(line)
    assert not send.game.assisted and send.game.state.turn == 2
    send("yes")
    assert send.game.assisted == {"undo"} and send.game.waiting.topic == "stealth"


INN = """\
format = 3
title = "Inn"
quarry.creatures.tib = { name = "Tib", talk = "She yawns." }
quarry.creatures.you = {}
hunter.creatures.fox = {}
chase.gap = 5
[places.inn]
length = 0
exits = [
  { to = "home", label = "Lie down, and talk until dawn" },
  { to = "home", label = "Leave" },
  { to = "home", label = "Go back for the goat", if_gap = [9, 20], closed = "They are too near." },
]
[destinations.home]
"""


@pytest.mark.parametrize(
    ("source", "line", "answer"),
    [
        (INN, "talk to Tib", "She yawns."),
        (INN, "go back for the goat", "They are too near."),
        (INN, "fox", "not one of the choices"),
        (
            WOOD.replace("length = 3", 'length = 3\nroutes = [{ on = 12, kind = "run", name = "the mill" }]'),
            "go to the mill",
            "not one of the choices",
        ),
    ],
)
def test_a_line_that_names_something_on_the_screen_is_answered_and_moves_nothing(folder, source, line, answer):
    send = Sitting(folder, source)
    before = send.game.state
    assert answer in send(line) and send.game.state == before


def test_a_number_that_was_meant_for_the_menu_confirms_nothing(folder):
    send = Sitting(folder)
    assert "out of your rating" in send("hint") and "yes or no" in send("1") and not send.game.assisted
