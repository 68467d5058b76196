import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.parser.commands import COMMANDS, VERBS, Command, Refusal
from game.parser.lines import understand
from game.parser.moves import Parser
from game.parser.words import vocabulary, words_of
from game.play.game import Game, Options
from game.rules.choice import Choice
from game.scenario.load import load
from game.screen.blocks import Menu, Option
from game.session.asking import completions
from game.session.looking import Looking
from game.store.solved import solution_for
from game.views.play.telling import Telling
from tests.support.tools import DATA, FAULTS, SMALL, advance, telling_at, words_in

ROWS = """
[settings.forest]
routes = [
  { on = [1, 5], kind = "run", offer = "Sprint across the clearing" },
  { on = [6, 12], kind = "climb", offer = "Scramble up the scree" },
  { on = [13, 20], kind = "swim", offer = "Ford the Río 2 times" },
]
"""


def narrator_at(side, *log, source=SMALL + ROWS):
    return telling_at(source, *log, side=side)


def read(narrator, *lines):
    parser = Parser(narrator.cast, narrator.game.state, narrator.game.waiting, narrator.menu)
    return [parser.read(line) for line in lines][-1]


def examined(narrator, what):
    return Looking(narrator.menus, narrator.game.state, narrator.menu).answer(Command("examine", what))


RUNNING = narrator_at("quarry", "dice 3 10 17")
HUNTING = narrator_at("hunter", "dice 3 10 17", "quarry route 2")


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("2", "route 2"),
        (" 2. ", "route 2"),
        ("２", "route 2"),  # noqa: RUF001
        ("CLIMB", "route 2"),
        ("scree", "route 2"),
        ("scra", "route 2"),
        ("rio", "route 3"),
        ("Ford the Río 2 times", "route 3"),
        ("take the clearing", "route 1"),
        ("take the second one", "route 2"),
        ("I swim", "route 3"),
        ("2 push", "route 2 push"),
        ("push 2", "route 2 push"),
        ("2p", "route 2 push"),
        ("no push 2", "route 2"),
        ("scree, and push", "route 2 push"),
        ("drop the venison and swim", "route 3 drop venison"),
        ("swim and drop ven", "route 3 drop venison"),
        ("1 drop", "route 1 drop venison"),
        ("drop 1", "route 1 drop venison"),
    ],
)
def test_a_route_can_be_typed_as_it_comes(text, choice):
    assert read(RUNNING, text).id == choice


@pytest.mark.parametrize(
    ("text", "choice"),
    [("1", "follow"), ("follow push", "follow push"), ("2", "cut 1"), ("cut swim", "cut 3"), ("3 push", "cut 3 push")],
)
def test_so_can_a_reply(text, choice):
    assert read(HUNTING, text).id == choice


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("i", ("inventory", "")),
        ("X Wolves", ("examine", "Wolves")),
        ("und", ("undo", "")),
        ("save a b", ("save", "a b")),
    ],
)
def test_and_a_command(text, command):
    assert read(RUNNING, text) == Command(*command)


@pytest.mark.parametrize(
    ("narrator", "text", "kind", "says"),
    [
        (RUNNING, "", "unknown", "1 to 3"),
        (RUNNING, "-1", "unknown", "1 to 3"),
        (RUNNING, "clmb", "unknown", "Did you mean `climb`?"),
        (RUNNING, "1 drop sword", "illegal", "nothing called `sword`"),
        (RUNNING, "sc swim", "unsure", "Do you mean 3"),
        (RUNNING, "res", "unknown", "`restore` or `restart`"),
        (RUNNING, "climb swim", "ambiguous", "could mean"),
        (RUNNING, "push", "ambiguous", "which route"),
        (RUNNING, "drop venison", "ambiguous", "which route"),
        (RUNNING, "12", "illegal", "no choice `12`"),
        (RUNNING, "1 drop letter", "illegal", "cannot be dropped"),
        (RUNNING, "1 push drop venison", "illegal", "One trick"),
        (RUNNING, "hide", "illegal", "a break"),
        (RUNNING, "cut 2", "illegal", "Only the hunter"),
        (HUNTING, "cut", "ambiguous", "could mean"),
        (HUNTING, "1 drop venison", "illegal", "nothing to drop"),
    ],
)
def test_each_kind_of_wrong_command_has_its_own_answer(narrator, text, kind, says):
    refusal = read(narrator, text)
    assert refusal.kind == kind and says in refusal.message


def test_a_trick_is_kept_while_its_route_is_asked_for_and_no_longer():
    assert read(RUNNING, "drop the venison", "2").id == "route 2 drop venison"
    assert read(RUNNING, "push", "swim").id == "route 3 push"
    assert read(HUNTING, "cut push", "2").id == "cut 1 push"
    assert read(RUNNING, "push", "look", "2").id == "route 2"


def test_an_item_whose_name_is_part_of_anothers_can_be_dropped():
    ropes = "[quarry.items.rope]\nweight = 1\n[quarry.items.long_rope]\nweight = 1\n"
    laden = narrator_at("quarry", "dice 3 10 17", source=SMALL + ropes)
    assert [read(laden, f"1 drop {name}").item for name in ("the rope", "long", "long rope")] == [
        "rope",
        *["long_rope"] * 2,
    ]


def test_declining_to_drop_never_drops():
    quick = narrator_at("quarry", "dice 1", source='rules = "quick"\n' + SMALL)
    assert [read(quick, text).id for text in ("drop", "drop ven", "drop nothing")] == [*["drop venison"] * 2, "keep"]
    assert all(isinstance(read(quick, text), Refusal) for text in ("don't drop", "do not drop the venison"))


def test_completion_offers_words_as_they_are_written():
    assert completions(Menu([Option("Ford the Río, がけ")])) == ["ford", "río", "がけ"]


def test_pushing_needs_stamina():
    tired = narrator_at("quarry", "dice 3 10 17", source=SMALL.replace("[quarry]\nstamina = 1", ""))
    assert read(tired, "1 push") == Refusal("illegal", "You have no stamina to push with.")


WORDS = ["1", "2", "9", "push", "drop", "p", "d", "the", "and", "venison", "letter", "cut", "follow", "x", "swim", "²"]
OTHERS = [
    narrator_at("quarry", source=(SMALL + ROWS).replace('start = "wood"', 'start = "moor"')),
    narrator_at("quarry", source=(SMALL + ROWS).replace("length = 3", "length = 0")),
    narrator_at("quarry", "dice 1", source='rules = "quick"\n' + SMALL),
    narrator_at("hunter", "dice 3 10 17", "quarry route 2", source=SMALL.replace("detour = 2", "")),
]


@given(st.sampled_from([RUNNING, HUNTING, *OTHERS]), st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5))
def test_whatever_is_typed_is_a_legal_choice_a_command_or_a_refusal(narrator, words):
    found = read(narrator, " ".join(words))
    if isinstance(found, Choice):
        assert found in narrator.game.waiting.choices
    else:
        assert found.name in (*COMMANDS, *VERBS) if isinstance(found, Command) else found.message
    assert examined(narrator, " ".join(words))


@pytest.mark.parametrize(
    ("what", "says"),
    [
        ("wolves", "bad at climb −7"),
        ("me", "good at climb +4"),
        ("the venison", "costs 20% of the score, 17% they give up"),
        ("2", "You roll d20 +6 (85%) and the wolves roll d20 −4 (35%)"),
        ("wolvis", "Did you mean `wolves`?"),
        ("moon", "Nothing here is called `moon`"),
    ],
)
def test_examine_says_what_a_thing_is_good_and_bad_at(what, says):
    assert says in examined(RUNNING, what)[-1].text


@pytest.mark.parametrize(
    ("fault", "text", "choice"),
    [
        ("number_in_label", "pier 1", "exit 2"),
        ("label_like_command", "save child", "exit 1"),
    ],
)
def test_a_label_beats_what_it_looks_like(fault, text, choice):
    advance(game := Game(load(str(FAULTS / f"{fault}.toml")), Options("quarry", 0)))
    (telling := Telling(game, solution_for)).catch_up()
    assert read(telling, text).id == choice


def test_a_label_may_begin_with_any_command():
    menu = Menu([Option("Run for the gate"), Option("Help the miller")])
    assert [understand(text, menu) for text in ("help miller", "help")] == [1, Command("help")]


def test_a_word_from_a_choices_prose_points_to_it_but_is_not_enough_alone():
    menu = Menu([Option("Try the gates", prose="One beam is all there is."), Option("Go around")])
    assert understand("walk along the beam", menu) == 0 and understand("beam", menu).kind == "unsure"


def test_a_word_typed_with_its_accent_is_that_word():
    menu = Menu([Option("Go to Sète"), Option("Go to Sete"), Option("Go to Nîmes")])
    assert [understand(text, menu) for text in ("sète", "sete", "nimes")] == [0, 1, 2]


@pytest.mark.parametrize("letter", "gzlxinsewqu")
def test_an_abbreviation_is_never_the_start_of_a_label(letter):
    assert isinstance(understand(letter, Menu([Option(f"{letter}allop on"), Option("Stay")])), Command)


@pytest.mark.parametrize(
    "text",
    [
        "don't swim",
        "do not swim",
        "what is the river",
        "swim?",
        "should i swim",
        "never 3",
        "3?",
        "avoid the scree",
    ],
)
def test_a_line_that_negates_or_questions_a_choice_never_takes_it(text):
    assert not isinstance(read(RUNNING, text), Choice)


def test_a_question_remembers_the_route_and_an_unknown_verb_is_asked_about():
    laden = narrator_at("quarry", "dice 3 10 17", source=SMALL + ROWS + "[quarry.items.rope]\nweight = 1\n")
    assert read(laden, "swim and drop", "rope").id == "route 3 drop rope"
    assert (
        read(RUNNING, "admire the scree").kind == "unsure" and read(RUNNING, "admire the scree", "yes").id == "route 2"
    )


LABEL_WORDS = [
    "save",
    "help",
    "look",
    "push",
    "drop",
    "not",
    "no",
    "what",
    "north",
    "wait",
    "second",
    "2",
    "7",
    "the",
    "run",
    "running",
    "río",
    "rio",
    "swim",
    "wade",
    "x",
    "go",
]
LABELS = st.lists(st.sampled_from(LABEL_WORDS) | st.text("abé森", min_size=1, max_size=4), min_size=1, max_size=4).map(
    " ".join
)


@given(st.lists(LABELS, min_size=2, max_size=4, unique=True), st.sampled_from(["", "swim", "run north"]))
def test_a_label_or_a_word_of_its_own_never_selects_another_choice(labels, other_words):
    menu = Menu([Option(label, words=other_words * (index == 0)) for index, label in enumerate(labels)])
    for index, label in enumerate(labels):
        others = {word for each in labels if each != label for word in words_of(each)}
        for text in (label, *(word for word in words_of(label) if word not in others)):
            is_a_number = [word.isdigit() for word in words_of(text) if word not in vocabulary().filler] == [True]
            assert is_a_number or not isinstance(found := understand(text, menu), int) or found == index, text


@given(
    st.lists(LABELS, min_size=3, max_size=3, unique=True),
    st.integers(1, 3),
    st.sampled_from(["{}", "{}.", "#{}", "route {}", "take option {} please", "go {}"]),
    st.sampled_from(
        [
            ("{}", ""),
            ("{} push", " push"),
            ("push {}", " push"),
            ("{} p", " push"),
            ("{} drop venison", " drop venison"),
            ("drop the venison and {}", " drop venison"),
        ]
    ),
)
def test_a_number_chooses_its_move_whatever_the_labels(labels, number, form, trick):
    game, text = RUNNING.game, trick[0].format(form.format(number))
    menu = Menu([Option(label, Choice("route", slot)) for slot, label in enumerate(labels)])
    if words_of(text) not in map(words_of, labels):
        assert Parser(RUNNING.cast, game.state, game.waiting, menu).read(text).id == f"route {number}{trick[1]}"


def meaning(found, menu):
    if isinstance(found, Choice):
        choices = [option.choice for option in menu.options]
        plain = found if found in choices else found._replace(push=False, item=None)
        return f"{choices.index(plain) + 1}" + (" push" * found.push + f" drop {found.item}" * bool(found.item)) * (
            plain != found
        )
    return found.name if isinstance(found, Command) else "no move"


@pytest.mark.parametrize(("file", "count", "most_missed"), [("typed_lines", 200, 10), ("typed_lines_2", 150, 26)])
def test_lines_that_a_player_might_type_do_what_was_meant(file, count, most_missed):
    missed, wrong, total = [], [], 0
    for position in tomllib.loads((DATA / f"{file}.toml").read_text(encoding="utf-8"))["positions"]:
        each = load(str(DATA / (f"stories_1/{position['story']}.toml" if "side" in position else position["story"])))
        advance(game := Game(each, Options(position.get("side", each.file.play_as), position["seed"])))
        for line in position["before"]:
            (telling := Telling(game, solution_for)).catch_up()
            game.step(read(telling, line))
            advance(game)
        (telling := Telling(game, solution_for)).catch_up()
        options = zip(telling.menu.options, position["menu"], strict=True)
        telling.menu = Menu([replace(option, label=label) for option, label in options])
        for line in position["lines"]:
            found, meant = read(telling, line["typed"]), line["means"]
            got, total = meaning(found, telling.menu), total + 1
            if isinstance(found, Choice) and found.item and meant.split()[-1] in telling.cast.item(found.item).name:
                meant = meant.replace(meant.split()[-1], found.item)
            wrong += [(line, got, position["menu"])] * (got != meant and isinstance(found, Choice))
            answer = isinstance(found, Command) and Looking(telling.menus, game.state, telling.menu).answer(found)
            is_answered = bool(answer) and "Nothing here" not in words_in(answer)
            if not {"no move": True, "reply": is_answered, "examine": is_answered and got in ("examine", "look")}.get(
                meant, got == meant
            ):
                missed.append((line["typed"], meant, found, position["menu"]))
    assert not wrong, "\n".join(map(str, wrong))
    assert total == count and len(missed) <= most_missed, "\n".join(map(str, missed))


@pytest.mark.parametrize(
    ("fault", "text", "item"),
    [
        ("names_like_commands", "1 drop push broom", "c"),
        ("names_like_commands", "1 throw down quilt", "a"),
        ("unrelated_sentence_takes_exit", "die Katze streicheln", None),
    ],
)
def test_a_name_is_not_taken_for_a_command_nor_a_stray_word_for_a_choice(fault, text, item):
    advance(game := Game(load(str(FAULTS / f"{fault}.toml")), Options("quarry", 0)))
    (telling := Telling(game, solution_for)).catch_up()
    found = read(telling, text)
    assert found.item == item if item else isinstance(found, Refusal)


@pytest.mark.parametrize(
    ("labels", "text", "meant"),
    [
        (["Go over the wagon", "Run"], "go around the wagon", None),
        (["Ask Tib what she wants", "Wake her at dawn, and take her"], "take tib", None),
        (["Tell her that you are sorry", "Leave"], "say sorry", None),
        (["Kiss your father", "Leave"], "kiss father", 0),
        (["Jump down the coal hole", "Run"], "jump down the coal-hole", 0),
        (["Lead them into the traps", "Run"], "lure them into the traps", 0),
    ],
)
def test_it_acts_only_on_a_clear_reading(labels, text, meant):
    found = understand(text, Menu(list(map(Option, labels))))
    assert (
        found == meant
        if meant is not None
        else isinstance(found, Refusal) or labels[found].startswith(("Tell", "Wake"))
    )
