"""Every warning, with its line. Each example changes a clean file, and the line at fault ends in `#!`."""

import pytest

from game.author.warnings import warnings
from tests.support.tools import FORD, SMALL, story

QUICK = 'title = "T"\nrules = "quick"\n[quarry.creatures.a]\n[hunter.creatures.b]\n'


def changed(old, new):
    assert old in SMALL
    return SMALL.replace(old, new, 1)


def prose(line):
    return changed('setting = "forest"', f'setting = "forest"\n{line} #!')


WARNINGS = [
    (SMALL + '[places.cave] #!\nsetting = "rocky"', "This place is unreachable"),
    (SMALL + "[destinations.moon] #!", "This destination is unreachable"),
    (changed('[{ to = "inn" }]', '[{ to = "inn" },\n{ to = "inn", stamina_change = -2 }] #!'), "never on offer"),
    (SMALL + "[quarry.items.pebble] #!", "does nothing"),
    (SMALL + "[quarry.items.crown] #!\nheld = false\nworth = 0.1", "never held"),
    (changed('lure = "food"', 'lure = "fod" #!'), "No hunter wants `fod`. Did you mean `food`?"),
    (changed('lure = "food"\nworth = 0.2', 'lure = "food" #!'), "free morale roll"),
    (changed("{ climb = 4 }", "{ clmb = 4 } #!"), "never comes up for this side. Did you mean `climb`?"),
    (changed("speed = 15", "speed = 15\nchase_bonus = 2 #!"), "The routes rules ignore `chase_bonus`"),
    (changed("speed = 15", "speed = 15\nstealth = 2 #!"), "counts only for the quarry"),
    (SMALL + "[hunter.items.horn] #!", "The routes rules ignore `items`"),
    (QUICK + "speed = 3 #!", "The quick rules ignore `speed`"),
    (QUICK.replace("a]", 'a]\nchase_bonus = "Heavy"\nstealth = -2 #!'), "Armour's rattle"),
    (changed("speed = 15", "speed = 120 #!"), "Speeds differ by 108"),
    ('title = "T"\n[quarry.creatures.a]\n[hunter.creatures.b] #!\n[places.p]\nsetting = "town"', "nothing to decide"),
    (
        changed("[places.wood]", "[places.wood] #!").replace("length = 2", "length = 2\noutrun = false")
        + "[endings.outrun]\nscore = 0.4",
        "hang back",
    ),
    (prose('ambience = { when = ["near", "far"], text = "x" }'), "`far` and `near` never hold together"),
    (prose('ambience = { when = ["cut", "not cut"], text = "x" }'), "never hold together"),
    (prose('ambience = { when = "at:moor", text = "x" }'), "`at:moor` never holds here"),
    (prose('ambience = { when = "dropped:letter", text = "x" }'), "`dropped:letter` never holds here"),
    (prose('ambience = { when = "why:easier", text = "x" }'), "`why:easier` never holds here"),
    (prose('description = { when = "item:venison", text = "x" }'), "`item:venison` never holds here"),
    (prose('ambience = "{Hunter} howl."'), "double braces"),
    (prose('ambience = { when = "actor.you", text = "x" }'), "no actor here"),
    (SMALL + '[endings.evaded]\ntext = "x" #!', "cannot end this way"),
    (changed("droppable = false", 'droppable = false\ndropped = "x" #!'), "cannot be dropped"),
    (changed("around = 3 } },", 'skirted = "x" } }, #!'), "no `around`"),
    (SMALL + '[settings.sky]\nroutes = [{ on = [1, 20], kind = "x", offer = "y" }] #!', "no place has this setting"),
    (prose('ambience = { when = "visited:moor", text = "x" }'), "`visited:moor` never holds here"),
    (prose('ambience = { when = "not holds:letter", text = "x" }'), "`not holds:letter` never holds here"),
    ('intro = { when = "turn:3", text = "x" } #!\n' + SMALL, "`turn:3` never holds here"),
    (prose('ambience = "{{Quarry}} {{quarry:runs}}."'), "looks inflected"),
    (changed('[{ to = "inn" }]', '[{ to = "inn", label = "Bluff {{hunter" }] #!'), "Braces in a label"),
    ('title = "T"\nrules = "save" #!\n[quarry.creatures.a]\n[hunter.creatures.b]', "always caught"),
    (FORD + "[chapters.epilogue] #!", "No place is in this chapter"),
    (FORD.replace("marks.warned = {}", "marks.warned = {}\nmarks.odd = { held = true } #!"), "Nothing reads this mark"),
    (FORD.replace('label = "Climb the stile"', 'label = "Climb the stile"\ngap = 3 #!'), "whatever the gap"),
    (
        FORD.replace("outrun = false", "outrun = false\ncover = false").replace(
            "gap_change = -3 }", "hide = true } #!"
        ),
        "no cover here",
    ),
]


@pytest.mark.parametrize(
    "source", [SMALL, QUICK, 'intro = { when = "holds:pebble", text = "x" }\n' + SMALL + "[quarry.items.pebble]"]
)
def test_a_clean_file_has_none(source):
    assert warnings(story(source)) == []


@pytest.mark.parametrize(("source", "cause"), WARNINGS, ids=[cause for _, cause in WARNINGS])
def test_a_warning_names_its_line_and_cause_and_is_not_an_error(cli, tmp_path, source, cause):
    (path := tmp_path / "story.toml").write_text(source)
    line = next(number for number, text in enumerate(source.split("\n"), 1) if text.endswith("#!"))
    ran = cli("check", path, "--json")
    assert ran.status == cli("proofread", path).status == 0
    assert [(each["line"], each["severity"], cause in each["message"]) for each in ran.json["problems"]] == [
        (line, "warning", True)
    ], ran.out
