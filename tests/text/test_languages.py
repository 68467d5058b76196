import re

import pytest

from game.author.translating import game_messages
from game.parser.commands import COMMANDS
from game.play.game import Game, Options
from game.scenario.languages import language_for, shipped_tags
from game.scenario.load import load
from game.session.playing import Playing
from game.session.session import Session
from game.store.solved import solution_for
from game.text.messages import CONTEXT
from tests.support.tools import ONES, words_in

MARKED = str.maketrans(
    {letter: chr(ord(letter) + 0xFEE0) for letter in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"}
)
STORY = """\
format = 3
title = "Δάσος"
language = "el"
catalogues = "el.po"
rules = "RULES"
chase = { gap = 9, outrun_at = 24, detour = 2, start = "α", opening = "spotted" }
destinations = { "σπίτι" = {}, "πύργος" = { score = 0.7 } }
[quarry]
stamina = 2
creatures."λαγός" = { shot_difficulty = 9 }
items."ψωμί" = { lure = "φαΐ", worth = 0.2, weight = 1, hinder = 2 }
marks."πληγή" = { agility = -1, knacks = { swim = -2 } }
counters."λεφτά" = { start = 1, max = 2, worth = 0.1 }
last_resorts = [{ add = { "λεφτά" = -1 }, gap = 5 }]
[hunter]
stamina = 1
creatures."λύκος" = { speed = 13, wants = "φαΐ", morale = 11, tracking = 1 }
habits = [{ when = "gap:1-8", does = "follow" }]
[places."α"]
setting = "forest"
length = 3
routes = [{ on = 12, kind = "jump", obstacle = "φράχτης", fail.gains = "πληγή", pass.add."λεφτά" = 1 }]
trails = [{ routes = [[16, 12, 3], [9, 10, 14], [5, 17, 12]] }]
exits = [
  { to = "β", barrier = { kind = "swim", difficulty = 12, delay = 4, around = 2 } },
  { to = "γ", stamina_change = -1 },
]
[places."β"]
setting = "town"
length = 2
exits = [{ to = "σπίτι", check = { kind = "climb", difficulty = 9 }, fail = { to = "caught" } }, { to = "πύργος" }]
[places."γ"]
setting = "open"
length = 1
exits = [{ to = "σπίτι" }]
"""  # noqa: RUF001


def marked_catalogue():
    """Every message, with each letter outside its fields in full width."""

    def quoted(text, marked=False):
        pieces = re.split(r"(\{[\w.]+\})", text)
        text = "".join(each.translate(MARKED) if marked and at % 2 == 0 else each for at, each in enumerate(pieces))
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

    entries = ['msgid ""\nmsgstr "Language: el\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"']
    for context, one, many in game_messages():
        entry = f"msgctxt {quoted(context)}\n" if context else ""
        entry += f"msgid {quoted(one)}\n"
        if many:
            entry += f"msgid_plural {quoted(many)}\nmsgstr[0] {quoted(one, True)}\nmsgstr[1] {quoted(many, True)}"
        entries.append(entry if many else f"{entry}msgstr {quoted(one, True)}")
    return "\n\n".join(entries)


@pytest.mark.parametrize("rules", ["routes", "quick", "save"])
def test_every_word_on_a_players_screen_comes_from_the_catalogue(folder, tmp_path, rules):
    (tmp_path / "el.po").write_text(marked_catalogue(), encoding="utf-8")
    (path := tmp_path / "story.toml").write_text(STORY.replace("RULES", rules), encoding="utf-8")
    looks = [
        name
        for name in COMMANDS
        if name not in ("quit", "restart", "restore", "save", "transcript", "undo", "reload", "dice")
    ]
    looks += ["hint", "why 1", "x 1", "x λύκος", "x ψωμί", "x α", "ξξξ", "99", "1 push drop", "score", "wait"]  # noqa: RUF001
    unmarked = set()
    for seed in range(8):
        session, game = (
            Session(folder),
            Game(load(str(path)), Options(("quarry", "hunter")[seed % 2], seed, tutor=seed == 2)),
        )
        screens = [session.begin(lambda: Playing(session).begin(game))]  # noqa: B023
        for turn in range(40):
            lines = [
                *looks * (seed < 4 and turn < 4),
                *["dice"] * (seed == 5 and turn == 0),
                str(1 + (seed + turn) % 2),
            ]
            screens += [session.send(line) for line in lines if game.waiting]
        screens += map(session.send, ["2", "1", "1"])
        unmarked |= {
            word for each in screens for word in re.findall(r"[A-Za-z]{2,}", words_in(each.blocks) + each.prompt)
        }
    assert unmarked == set()


@pytest.mark.parametrize("tag", shipped_tags())
def test_a_shipped_catalogue_is_whole_and_has_nothing_over(tag):
    wanted = {(each.context + CONTEXT if each.context else "") + each.one for each in game_messages()}
    assert language_for(tag).messages.keys() == wanted


def test_the_spanish_tutorial_is_played_in_spanish_and_shares_its_endings(cli):
    typed = "ayuda\npista\npista\nmapa\nizquierda\ndeshacer\npor el centro\n" + ONES
    told = cli("play", "first_run", "--language", "es", "--seed", 1, typed=typed).words + cli("review").words
    assert not re.findall(r"\b(the|you|and|of|is|gap|with|turn)\b", told, re.IGNORECASE)
    assert "Endings found: 1" in cli("gallery", "first_run").out


def test_a_catalogue_is_a_strangers_data(cli, tmp_path):
    (tmp_path / "story.toml").write_text(STORY.replace("RULES", "routes"), encoding="utf-8")
    head = 'msgid ""\nmsgstr "Language: el\\n"\n\n'
    (tmp_path / "el.po").write_text(
        head + 'msgid "{who} must follow"\nmsgstr "{who.__class__} {secret}"\n\nmsgid "you"\nmsgstr "\x1b[2J%s"\n',
        encoding="utf-8",
    )
    assert "wrong placeholders" in cli("check", tmp_path).out
    ran = cli("play", tmp_path, typed=ONES)
    assert ran.status == 0 and "\x1b" not in ran.out and "class" not in ran.out


@pytest.mark.parametrize(("word", "is_assisted"), [("nai", True), ("óchi", False)])
def test_the_words_that_a_question_shows_answer_it_under_a_partial_catalogue(folder, tmp_path, word, is_assisted):
    catalogue = 'msgid ""\nmsgstr "Language: el\\n"\n\nmsgid "yes"\nmsgstr "nai"\n\nmsgid "no"\nmsgstr "óchi"\n'
    (tmp_path / "el.po").write_text(catalogue, encoding="utf-8")
    (path := tmp_path / "story.toml").write_text(STORY.replace("RULES", "routes"), encoding="utf-8")
    session, game = Session(folder, solution_for), Game(load(str(path)), Options("quarry", 1))
    session.begin(lambda: Playing(session).begin(game))
    assert word in session.send("hint").words
    assert "Answer yes or no" not in words_in(session.send(word).blocks) and bool(game.assisted) == is_assisted
