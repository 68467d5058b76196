import re
import tomllib
from collections import Counter
from itertools import pairwise, product

import pytest

from game.narration import stock
from game.narration.cast import Cast
from game.play.game import Game, Options
from game.rules.events import Checked
from game.rules.stage import SIDES
from game.scenario.fields import lines_of
from game.scenario.library import BUILT_IN_SETTINGS, built_in_settings
from game.scenario.moments import MOMENTS
from game.scenario.start import Start
from game.screen.blocks import Dice, Menu, Passage, Roll
from game.screen.layout import lay_out
from game.screen.lines import as_text
from game.store.solved import solution_for
from game.text.grammar import Noun, fill, you
from game.views.play.telling import Telling
from tests.support.generate import generated_data, story_from
from tests.support.tools import FAULTS, SMALL, advance, finished, story, telling_at, words_in

CASES = [you(), Noun("the wolves", True), Noun("Ilse", False, "she"), Noun("the guard", False, "they"), Noun("the ox")]


def fill_all(text, noun):
    return fill(text, lambda written: (noun, written.lstrip("@")[0].isupper()), lambda name: "Part.", len)


def with_stock_prose(book):
    """The built-in narration and obstacles, loaded as an author's would be."""
    data = tomllib.loads(SMALL) | {"format": 3}
    data["narration"] = {
        moment: [{"text": line.words, "when": list(line.when)} for line in lines]
        for moment, lines in stock.narration(book).items()
    }
    data["settings"] = {
        name: {"routes": [row | stock.obstacles(name)[row["obstacle"]] for row in table["routes"]]}
        for name, table in built_in_settings().items()
    }
    return story_from(data)


@pytest.mark.parametrize("book", ["living", "machines"])
def test_the_built_in_prose_is_valid_and_complete(book):
    file = with_stock_prose(book).file
    assert file.narration.keys() == MOMENTS.keys()
    assert all(
        [line.when for line in file.narration[moment]] == [list(line.when) for line in lines]
        for moment, lines in stock.narration(book).items()
    ), "conditions are in their standard spelling"
    rows = [row for name in BUILT_IN_SETTINGS for row in file.settings[name].routes]
    assert all(min(len(row.offer), len(row.cleared), len(row.fumbled)) >= 4 for row in rows)
    forest, swamp = ({line.text for _, line in lines_of(file.settings[name])} for name in ("forest", "swamp"))
    assert not forest & swamp
    for (path, line), noun in product(lines_of(file), CASES):
        text = fill_all(line.text, noun).strip()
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
    assert fill_all(line, noun) == text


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
    return " ".join(block.text for block in Telling(game, solution_for).catch_up() if isinstance(block, Passage))


def test_the_narration_follows_the_dice_and_an_author_can_replace_any_line():
    lines = (
        '[narration]\ncleared = "PASS {{actor}}."\nfumbled = "FAIL {{actor}}."\ncut = "CUT."\ncut_alongside = "CUT."\n'
    )
    marked = story(SMALL + lines)
    for seed in range(30):
        game = finished(marked, seed=seed)
        checks = [
            e for step in game.steps for e in step.events if isinstance(e, Checked) and e.check.purpose == "route"
        ]
        names = {"quarry": "you", "hunter": "the wolves"}
        rolled = [("PASS" if roll.passed else "FAIL", names[roll.check.side]) for roll in checks]
        told, in_order = re.findall(r"(PASS|FAIL) ([a-z ]+)\.", prose_of(game)), iter(rolled)
        assert all(each in in_order for each in told)
        # Only a pass of the hunter's may go untold.
        assert Counter(rolled) - Counter(told) <= Counter({("PASS", "the wolves"): len(rolled)})
        assert prose_of(game).count("CUT.") == sum(getattr(step.answer, "verb", "") == "cut" for step in game.steps)


def test_a_replacement_applies_only_where_its_conditions_hold():
    marked = story(SMALL + '[narration]\nturn = { when = "turn:2", text = "SECOND." }\n')
    assert prose_of(finished(marked, seed=199, policy="perfect")).count("SECOND.") == 1


def test_a_turn_takes_at_most_four_sentences():
    marks = {moment: "X." for moment in MOMENTS if moment != "offer"}
    for seed, side in product(range(25), ("quarry", "hunter")):
        data = generated_data(2 * seed) | {"narration": marks}
        blocks = Telling(finished(story_from(data), side, seed), None).catch_up()
        for block, after in zip(blocks, blocks[1:], strict=False):  # noqa: RUF007
            if isinstance(block, Passage) and "d6" in repr(after) and "d20" in repr(after):
                assert 1 <= block.text.count("X.") <= 4 + ("held at" in repr(after))


def test_routes_with_the_same_obstacle_are_told_apart():
    rows = '[settings.forest]\nroutes = [{ on = [1, 20], kind = "fly", offer = "Fly" }]\n'
    game = Game(story(SMALL + rows), Options("quarry", 0))
    advance(game)
    (menu,) = (block for block in Telling(game, solution_for).catch_up() if isinstance(block, Menu))
    assert len({option.label for option in menu.options}) == 3


def test_a_line_can_ask_where_the_chase_has_been():
    told = '[destinations.inn]\ntext = [{ when = "visited:wood", text = "BY THE WOOD." }, "DIRECT."]'
    source = story(SMALL.replace("[destinations.inn]", told))
    direct = Game(source, Options("quarry", 0, auto=True, start=Start("moor")))
    advance(direct)
    assert "DIRECT." in prose_of(direct) and "BY THE WOOD." in prose_of(finished(source, seed=199, policy="perfect"))


@pytest.mark.parametrize(
    ("verb", "singular", "plural"),
    [
        *((verb, verb, verb) for verb in ("can", "must", "will", "won't", "stopped")),
        ("quiz", "quizzes", "quiz"),
        ("stomach", "stomachs", "stomach"),
        ("is", "is", "are"),
        ("was", "was", "were"),
        ("runs", "runs", "run"),
        ("tries", "tries", "try"),
        ("watches", "watches", "watch"),
        ("need", "needs", "need"),
        ("pass", "passes", "pass"),
        ("läuft|laufen", "läuft", "laufen"),
    ],
)
def test_verbs(verb, singular, plural):
    assert [fill_all(f"{{{{hunter:{verb}}}}}", Noun("x", is_plural)) for is_plural in (False, True)] == [
        singular,
        plural,
    ]


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("name_with_comma", "Orla, Warden of the Marsh, is close. Orla's dogs are closer."),
        ("no_pronoun", "you find it nearer"),
        ("verbs", "quizzes the porter, stomachs the answer, and can guess the rest. The baker must hurry."),
        ("lone_exit", "Roar Weel done Cutty-sark EXIT DESCRIPTION"),
        ("label_placeholder", "Bluff {{hunter}}"),
    ],
)
def test_a_fault_reads_rightly(cli, fault, says):
    assert says in cli("play", FAULTS / f"{fault}.toml").words


def test_parts_marks_and_ways_taken_are_recalled(cli, ford):
    told = cli("play", ford, "--dice", "manual", "--ai", "perfect", typed="ask\n10 17 2\n2\n19 19\n1 1\nstile\n").words
    for words in (
        "Slip past the Widow",
        "> Go out anyway",
        "into the rain that you were promised",
        "The ford is ahead.",
    ):
        assert words in told
    assert "You are across." in told and "You are home. Your boots are wet. Score" in told
    assert told.index("The night is over.") < told.index("The Morning It grows light.") and "warned" not in told


def test_a_quiet_scene_has_no_gap_and_a_chapters_capture_is_no_ending(cli, ford):
    before, after = cli("play", ford, "--dice", "manual", typed="2\n2 17 10\n1\n1 20\n6 6 6\n").words.split("> 2", 1)
    assert "gap" not in before and "Taken She drags you to her den." in after and "Score" not in after


def test_markup_is_only_text_and_only_in_format_2(cli, ford, small):
    told = cli("play", ford).out
    assert "The inn is very warm.\n\nOver the door\nhangs a rhyme." in told
    assert "The inn is *very* warm.\n\nOver the door\\\nhangs a rhyme." in cli("transcript", "--markdown").out
    small.write_text('intro = "It is *very* warm.\\n| So."\n' + SMALL)
    assert "It is *very* warm. | So." in cli("play", small).out and "need format = 2" in cli("check", small).out


def test_a_moment_can_be_silenced():
    quiet = story("format = 2\n" + SMALL + "[narration]\n" + "".join(f'{moment} = ""\n' for moment in MOMENTS))
    assert prose_of(finished(quiet, seed=199)) == ""


def test_no_label_comes_twice_in_a_menu_or_twice_running():
    for seed in range(20):
        blocks = Telling(finished(story(SMALL), seed=seed), None).catch_up()
        menus = [
            [o.label for o in b.options] for b in blocks if isinstance(b, Menu) and b.options[0].choice.verb == "route"
        ]
        assert all(len({*one, *another}) == 6 for one, another in pairwise(menus))


LIVING = "feet|foot|legs?|breath\\w*|pant\\w+|lungs|tire[sd]|tiring|weary|sweat\\w*|stumbl\\w+|heels?"
GROUND_AND_SOUND = "ground|horizon|earshot|hear[sd]?|sound\\w*|noise|loud\\w*|echo\\w*|air|wind|road|earth|roar\\w*"


@pytest.mark.parametrize(
    ("body", "setting", "leaks"),
    [("vehicle", "roads", LIVING), ("vehicle", "city", LIVING), ("vessel", "space", f"{LIVING}|{GROUND_AND_SOUND}")],
)
def test_machines_have_no_feet_and_space_no_ground(cli, small, body, setting, leaks):
    source = re.sub(r"(creatures.\w+\])", rf'\1\nbody = "{body}"', SMALL).replace('"forest"', f'"{setting}"')
    source = "format = 2\n" + 'world = "space"\n' * (setting == "space") + source
    small.write_text(source)
    for seed in range(20):
        advance(game := Game(story(source), Options(SIDES[seed % 2], seed, auto=True)))
        assert re.findall(rf"\b({leaks})\b", prose_of(game), re.IGNORECASE) == []
    shown = cli("proofread", small, "--built-in").out
    assert "narration.cleared" in shown and not re.findall(r"\b(feet|breath)\b", shown)


def test_a_files_own_setting_beats_a_new_name():
    own = story((FAULTS / "starship.toml").read_text())
    assert {route.kind for route in own.numbers.routes_of("belt")} == {"burn", "weave", "slingshot"}
    assert Cast(own, None).row("belt", own.numbers.routes_of("belt")[0]).name == "the clear lane"
    assert story(SMALL.replace('"open"', '"Desert"')).numbers == story(SMALL).numbers


def test_an_exits_id_never_means_a_built_in_obstacle():
    source = "format = 2\n" + SMALL.replace('{ to = "inn" }', '{ to = "inn", id = "slope" }')
    source += '[extra_narration]\nturn = { when = "took:slope", text = "Never." }\n'
    telling = telling_at(source, "dice 10 2 19", "quarry route 1", "hunter follow", "dice 15 15", "dice 3 3")
    assert "took:slope" not in telling.narrator.now.facts() and telling.game.state.stage.progress == 1


def both_fail(source, move):
    """The turn as told with no break, and with the quarry's natural 1."""
    turn, rolls = ("dice 10 2 19", move, "hunter follow"), (("dice 2 2", "dice 1 1"), ("dice 1 2", "dice 1 1 1"))
    return [words_in(telling_at(source, *turn, *dice).catch_up()) for dice in rolls]


def test_a_hunter_that_fails_with_a_break_is_not_said_to_be_stopped():
    source = "format = 2\n" + SMALL + '[extra_narration]\nfumbled = { when = "actor.hunter", text = "Stopped dead." }\n'
    plain, broken = both_fail(source, "quarry route 1")
    assert "Stopped dead" in plain and "Stopped dead" not in broken


def test_the_hunters_outcome_is_told_after_the_quarrys_has_applied():
    landmark = """
[[places.wood.routes]]
on = [10, 10]
kind = "swim"
fail.loses = "venison"
hunter_fail.loses = "venison"
hunter_fail.text = [{ when = "holds:venison", text = "Sinks." }, { when = "not holds:venison", text = "Gone." }]
"""
    turn = ("dice 10 2 19", "quarry route 1", "hunter follow")
    both, one = (
        words_in(telling_at("format = 2\n" + SMALL + landmark, *turn, dice, "dice 1 1").catch_up())
        for dice in ("dice 2 2", "dice 19 2")
    )
    assert "Gone." in both and "Sinks." in one


def test_a_quarry_is_not_told_that_it_is_followed_and_out_of_sight_at_once():
    source = "format = 2\n" + SMALL.replace("gap = 14", "gap = 29").replace("length = 3", "length = 3\noutrun = false")
    source = source.replace("hidden]\nscore = 0.5", "hidden]\nscore = 0.95")
    source += '[narration]\nno_outrun = "Still there."\nchance_to_hide = "Out of sight."\n'
    turn = ("dice 10 2 19", "quarry route 1", "hunter follow")
    plain, broken = (
        words_in(telling_at(source, *turn, dice, "dice 6 6").catch_up()) for dice in ("dice 19 2", "dice 20 2")
    )
    assert "Still there." in plain and "Out of sight." in broken and "Still there." not in broken


PIT = """
[[places.wood.routes]]
on = [10, 10]
kind = "swim"
pass = { gap_change = 1, text = "Over." }
hunter_fail = { gap_change = 1, text = "Stuck fast." }
[narration]
cleared = { when = "actor.hunter", text = "Across." }
fumbled = [{ when = "actor.hunter", text = "Stopped dead." }, { when = "other.natural", text = "Closes anyway." }]
gap = "A great swing."
"""


def told_of_turn(route, *dice, gap=14, seed=0, pit=PIT):
    source = "format = 2\n" + SMALL.replace("gap = 14", f"gap = {gap}") + pit
    turn = ("dice 10 2 19", f"quarry route {route}", "hunter follow")
    return words_in(telling_at(source, *turn, *dice, seed=seed).catch_up())


def test_a_hunter_that_gets_by_a_trap_is_always_said_to():
    assert all("Across." in told_of_turn(1, "dice 19 19", "dice 3 3", seed=seed) for seed in range(8))


def test_a_trapped_hunter_that_closes_on_a_break_is_said_to():
    assert "Stuck fast. Closes anyway." in told_of_turn(1, "dice 1 2", "dice 3 3 3")
    assert "Closes anyway." not in told_of_turn(1, "dice 2 2", "dice 3 3")
    allowing = PIT.replace("Stuck fast.", "{{>out}}") + '[parts]\nout = { when = "other.natural", text = "Soon out." }'
    told = told_of_turn(1, "dice 1 2", "dice 3 3 3", pit=allowing)
    assert "Soon out." in told and "Closes anyway." not in told


@pytest.mark.parametrize(("route", "d20s", "line"), [(3, "dice 2 2", "Stopped dead."), (3, "dice 2 20", "Across.")])
def test_a_hunter_that_catches_up_is_neither_stuck_nor_beyond_the_quarry(route, d20s, line):
    d6s = "dice 6 1" + " 1" * d20s.endswith("20")
    assert line in told_of_turn(route, d20s, d6s) and line not in told_of_turn(route, d20s, d6s, gap=3)


def test_a_swing_that_an_outcome_does_not_account_for_is_told():
    assert "A great swing." in told_of_turn(1, "dice 19 20", "dice 1 6 6")


def test_folded_dice_wrap_with_nothing_added():
    line = "you pass · wolves fail · gap 14 → 20 · gained the paper"
    assert as_text(lay_out(Dice([Roll((), line)], folded=True), 30, plain=True)).split() == line.split()


def test_a_hunter_with_a_break_is_not_said_to_be_hindered():
    source = "format = 2\n" + SMALL.replace('lure = "food"', "hinder = 4") + '[narration]\nhindered = "Tripped."\n'
    plain, broken = both_fail(source, "quarry route 1 drop venison")
    assert "Tripped." in plain and "Tripped." not in broken


def test_a_hunter_is_told_of_the_quarrys_pass_when_it_costs_ground():
    source = "format = 2\n" + SMALL + '[narration]\ncleared = { when = "actor.quarry", text = "She is over." }\n'
    turn = ("dice 10 2 19", "quarry route 1", "hunter follow", "dice 19 19")
    assert "She is over." in words_in(telling_at(source, *turn, "dice 6 1", side="hunter").catch_up())
