import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.play.game import Game, Options
from game.play.log import play_log
from game.rules.state import Choice
from game.story import answers
from game.story.blocks import Menu, Option
from game.story.commands import COMMANDS, Command, Refusal
from game.story.moves import Parser
from game.story.narrator import Narrator
from game.ui.asking import completions
from tests.support.tools import SMALL, story

ROWS = """
[settings.forest]
routes = [
  { on = [1, 5], kind = "run", offer = "Sprint across the clearing" },
  { on = [6, 12], kind = "climb", offer = "Scramble up the scree" },
  { on = [13, 20], kind = "swim", offer = "Ford the Río 2 times" },
]
"""


def narrator_at(side, *log, source=SMALL + ROWS):
    game = Game(story(source), Options(side, 0, manual=True))
    play_log(game, log, seeded=False)
    narrator = Narrator(game)
    narrator.catch_up()
    return narrator


def read(narrator, *lines):
    game = narrator.game
    parser = Parser(game.rules, narrator.cast, game.state, game.waiting, narrator.menu)
    return [parser.read(line) for line in lines][-1]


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
        (RUNNING, "1 drop sword", "unknown", "nothing called `sword`"),
        (RUNNING, "s", "ambiguous", "`save`"),
        (RUNNING, "res", "ambiguous", "`restore` or `restart`"),
        (RUNNING, "climb swim", "ambiguous", "different choices"),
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
    assert read(RUNNING, "drop the venison and s", "2").id == "route 2 drop venison"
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
        assert found.name in COMMANDS if isinstance(found, Command) else found.message
    assert answers.examine(narrator, " ".join(words))


@pytest.mark.parametrize(
    ("what", "says"),
    [
        ("wolves", "bad at climb −7"),
        ("me", "good at climb +4"),
        ("the venison", "costs 20% of the score, 17% they give up"),
        ("2", "You roll d20 +6 (85%) and the wolves roll d20 −4 (35%)"),
        ("wovles", "Did you mean `wolves`?"),
        ("moon", "Nothing here is called `moon`"),
    ],
)
def test_examine_says_what_a_thing_is_good_and_bad_at(what, says):
    assert says in answers.examine(RUNNING, what)[-1].text
