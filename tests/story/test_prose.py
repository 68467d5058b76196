import re
import tomllib
from importlib.resources import files
from itertools import product

import pytest

from game.play.game import Game, Options
from game.rules.events import Checked
from game.scenario.library import BUILT_IN_SETTINGS, bundled_names
from game.scenario.lines import lines_of
from game.scenario.load import load
from game.scenario.moments import MOMENTS
from game.scenario.prose import NOUNS
from game.story import stock
from game.story.blocks import Menu, Passage
from game.story.cast import Cast
from game.story.grammar import YOU, Noun, fill
from game.story.narrator import Narrator
from tests.support.generate import generated, story_from
from tests.support.tools import SMALL, finished, story

CASES = [YOU, Noun("the wolves", True), Noun("Ilse", False, "she"), Noun("the guard", False, "they"), Noun("the ox")]


def with_stock_prose():
    """The built-in narration and obstacles, loaded as an author's would be."""
    data = tomllib.loads(SMALL)
    data["narration"] = {
        moment: [{"text": line.text, "when": list(line.when)} for line in lines]
        for moment, lines in stock.narration().items()
    }
    tables = tomllib.loads((files("game.scenario") / "settings.toml").read_text(encoding="utf-8"))["settings"]
    data["settings"] = {
        name: {"routes": [row | stock.obstacles(name)[row["obstacle"]] for row in table["routes"]]}
        for name, table in tables.items()
    }
    return story_from(data)


def test_the_built_in_prose_is_valid_and_complete():
    file = with_stock_prose().file
    assert file.narration.keys() == MOMENTS.keys()
    assert all(
        [line.when for line in file.narration[moment]] == [list(line.when) for line in lines]
        for moment, lines in stock.narration().items()
    ), "conditions are in their standard spelling"
    rows = [row for name in BUILT_IN_SETTINGS for row in file.settings[name].routes]
    assert all(min(len(row.offer), len(row.cleared), len(row.fumbled)) >= 6 for row in rows)
    forest, swamp = ({line.text for _, line in lines_of(file.settings[name])} for name in ("forest", "swamp"))
    assert not forest & swamp


@pytest.mark.parametrize("name", [None, *bundled_names()])
def test_every_line_renders_in_every_grammatical_case(name):
    file = (load(name) if name else with_stock_prose()).file
    for (path, line), noun in product(lines_of(file), CASES):
        text = fill(line.text, dict.fromkeys(NOUNS, noun)).strip()
        assert not re.search(r"[{}]|\byou(r)?'s|\b[Tt]he the\b", text), (path, text)
        assert not text[0].islower(), (path, text)
        assert path[-2] == "offer" or re.search(r"[.!?]['\"’”)]?$", text), (path, text)


@pytest.mark.parametrize(
    ("noun", "text"),
    [
        *zip(
            CASES,
            [
                "You are here; you watch your step, try it yourself and go. Your turn.",
                "The wolves are here; they watch their step, try it themselves and go. The wolves' turn.",
                "Ilse is here; she watches her step, tries it herself and goes. Ilse's turn.",
                "The guard is here; the guard watches their step, tries it themselves and goes. The guard's turn.",
                "The ox is here; it watches its step, tries it itself and goes. The ox's turn.",
            ],
            strict=True,
        )
    ],
)
def test_grammar_follows_number_and_person(noun, text):
    line = (
        "{{Actor}} {{actor:be}} here; {{actor.they}} {{actor:watch}} {{actor.their}} step, {{actor:try}} it "
        "{{actor.themselves}} and {{actor:go}}. {{Actor's}} turn."
    )
    assert fill(line, {"actor": noun}) == text


@pytest.mark.parametrize(
    ("key", "count", "name", "plural"),
    [
        ("wolf", 3, "the wolves", True),
        ("wolves", 3, "the wolves", True),
        ("hounds", 1, "the hounds", True),
        ("city_watchman", 2, "the city watchmen", True),
        ("harpy", 2, "the harpies", True),
        ("duchess", 1, "the duchess", False),
        ("Mara", 1, "Mara", False),
    ],
)
def test_an_id_serves_as_a_name(key, count, name, plural):
    bare = story(SMALL.replace("wolf]\ncount = 3", f"{key}]\ncount = {count}"))
    assert Cast(bare, "quarry").creature(key)[:2] == (name, plural)


def prose_of(game):
    return " ".join(block.text for block in Narrator(game).catch_up() if isinstance(block, Passage))


def test_the_narration_follows_the_dice_and_an_author_can_replace_any_line():
    lines = (
        '[narration]\ncleared = "PASS {{actor}}."\nfumbled = "FAIL {{actor}}."\ncut = "CUT."\ncut_alongside = "CUT."\n'
    )
    marked = story(SMALL + lines)
    for seed in range(30):
        game = finished(marked, seed=seed)
        checks = [e for step in game.steps for e in step.events if isinstance(e, Checked) and e.purpose == "route"]
        names = {"quarry": "you", "hunter": "the wolves"}
        told = [("PASS" if check.passed else "FAIL", names[check.side]) for check in checks]
        assert re.findall(r"(PASS|FAIL) ([a-z ]+)\.", prose_of(game)) == told
        assert prose_of(game).count("CUT.") == sum(getattr(step.answer, "verb", "") == "cut" for step in game.steps)


def test_a_replacement_applies_only_where_its_conditions_hold():
    marked = story(SMALL + '[narration]\nturn = { when = "turn:2", text = "SECOND." }\n')
    assert prose_of(finished(marked, seed=199, policy="perfect")).count("SECOND.") == 1


def test_a_turn_takes_at_most_four_sentences():
    marks = {moment: "X." for moment in MOMENTS if moment != "offer"}
    for seed, side in product(range(25), ("quarry", "hunter")):
        data = tomllib.loads(generated(seed).source) | {"narration": marks}
        blocks = Narrator(finished(story_from(data), side, seed)).catch_up()
        for block, after in zip(blocks, blocks[1:], strict=False):  # noqa: RUF007
            if isinstance(block, Passage) and "d6" in repr(after) and "d20" in repr(after):
                assert 2 <= block.text.count("X.") <= 4 + ("held at" in repr(after))


def test_routes_with_the_same_obstacle_are_told_apart():
    rows = '[settings.forest]\nroutes = [{ on = [1, 20], kind = "fly", offer = "Fly" }]\n'
    game = Game(story(SMALL + rows), Options("quarry", 0))
    game.advance()
    (menu,) = (block for block in Narrator(game).catch_up() if isinstance(block, Menu))
    assert len({option.label for option in menu.options}) == 3


def test_exits_to_the_same_place_are_told_apart_and_a_fatal_one_says_so_first():
    source = SMALL.replace('[{ to = "inn" }]', '[{ to = "inn" }, { to = "inn", gap_change = -14 }]')
    game = Game(story(source.replace("length = 2", "length = 0")), Options("quarry", 0, start="moor"))
    safe, fatal = Narrator(game).menu.options
    assert safe.label != fatal.label
    assert "certain capture" in fatal.details[0] and "certain capture" not in safe.details[0]


def test_a_line_can_ask_where_the_chase_has_been():
    told = '[destinations.inn]\ntext = [{ when = "visited:wood", text = "BY THE WOOD." }, "DIRECT."]'
    source = story(SMALL.replace("[destinations.inn]", told))
    direct = Game(source, Options("quarry", 0, auto=True, start="moor"))
    direct.advance()
    assert "DIRECT." in prose_of(direct) and "BY THE WOOD." in prose_of(finished(source, seed=199, policy="perfect"))
