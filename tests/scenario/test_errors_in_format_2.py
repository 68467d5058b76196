"""What must hold in format 2. Each example changes a clean file, and the line at fault ends in `#!`."""

import pytest

from tests.support.tools import FAULTS, FORD, SMALL


def changed(old, new, source=FORD):
    assert old in source
    return source.replace(old, new, 1)


ERRORS = [
    (changed("detour = 2", 'detour = 2\ndeal = "distinct" #!', SMALL), "`deal` needs format = 2"),
    (changed("worth = 0.2", "worth = 0.2\nspeed = 1 #!", SMALL), "`speed` needs format = 2"),
    ('intro = "{{@wolf}} howl." #!\n' + SMALL, "needs format = 2"),
    ('intro = { when = "near or far", text = "x" } #!\n' + SMALL, "with `or` needs format = 2"),
    (changed('fail = { gains = "limp" }', 'fail = { gains = "lantern" } #!'), "cannot gain the item `lantern`"),
    (changed('fail = { gains = "limp" }', 'fail = { loses = "limp" } #!'), "cannot lose the mark `limp`"),
    (changed('fail = { gains = "limp" }', "fail = { stamina_change = 1 } #!"), "cannot add stamina"),
    (changed('fail = { gains = "limp" }', "fail = { progress = 1 } #!"), "Only a `pass` takes it"),
    (changed('fail = { gains = "limp" }', "fail = { gap = 4 } #!"), "A route has only `gap_change`"),
    (changed('fail = { gains = "limp" }', 'fail = { leaves = "ilse" } #!'), "quarry with no creature present"),
    (changed("gap = 10\n\n[places.wood]", "gap = 10 #!\ngap_change = 1\n[places.wood]"), "and not both"),
    (changed("gap = 10\n\n[places.wood]", "gap = 20 #!\n[places.wood]"), "below `outrun_at`"),
    (changed('caught = { to = "den", gap = 4,', 'caught = { to = "den", #!\n'), "must set `gap`"),
    (changed('caught = { to = "den",', 'caught = { to = "caught", #!\n'), "cannot lead to `caught`"),
    (changed('caught = { to = "den",', 'caught = { to = "wood", #!\n'), "closes a loop"),
    (changed('chapter = "night"', 'chapter = "nite" #!'), "no chapter called `nite`"),
    (
        changed('exits = [{ to = "home", label = "Run for it" }]', 'exits = [{ to = "home", if_gap = [2, 19] }] #!'),
        "at a gap of 1",
    ),
    (
        changed('exits = [{ to = "home", label = "Run for it" }]', 'exits = [{ to = "home", unless = "limp" }] #!'),
        "with `limp`",
    ),
    (
        changed(
            'exits = [{ to = "home", label = "Run for it" }]',
            'chosen_by = "hunter"\nexits = [{ to = "home", hunter_stamina_change = -1 }] #!',
        ),
        "hunter's stamina at 0",
    ),
    (
        FORD.replace('to = "den"\nlabel', 'to = "talk"\nlabel')
        + '[places.talk]\nlength = 0\nexits = [{ to = "talk" }] #!',
        "used up",
    ),
    (
        FORD + '[places.sea]\nsetting = "town"\nroutes = [{ on = 1, kind = "x", pass = {} }] #!',
        "only in a place with a `length`",
    ),
    (changed('unless = "limp"', 'needs = "not limp" #!'), 'Write unless = "limp"'),
    (changed("marks.warned = {}", "marks.warned = {}\nmarks.ilse = {} #!"), "already the name"),
    (changed("marks.warned = {}", "marks.warned = { worth = 0.7 } #!"), "adds up to 1.1"),
    (changed("[parts]", '[parts]\nloop = "{{>loop}}" #!'), "includes itself"),
    (changed("[parts]", '[parts]\na = "{{>wether}}" #!'), "Did you mean `weather`?"),
    (changed("[parts]", '[parts]\na = { when = "mark:limp or child", text = "x" } #!'), "`mark:limp or mark:child`"),
    (changed("[parts]", '[parts]\na = { when = "took:frod", text = "x" } #!'), "Did you mean `ford`?"),
]


@pytest.mark.parametrize(("source", "cause"), ERRORS, ids=[cause for _, cause in ERRORS])
def test_an_error_names_its_line_and_cause(cli, tmp_path, source, cause):
    (path := tmp_path / "story.toml").write_text(source, encoding="utf-8")
    line = next(number for number, text in enumerate(source.split("\n"), 1) if text.endswith("#!"))
    ran = cli("check", path, "--json")
    assert ran.status == 1
    assert any(each["line"] == line and cause in each["message"] for each in ran.json["problems"]), ran.out


def test_parts_that_would_grow_without_end_are_refused(cli, ford):
    parts = "".join(f'p{n} = "{f"{{{{>p{n + 1}}}}}" * 10}"\n' for n in range(15))
    ford.write_text(changed("[parts]\n", f'[parts]\n{parts}p15 = "x"\n'))
    assert "passes the limit" in cli("check", ford).out


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("quotes_in_prose", ["A speech mark"]),
        ("place_twice", ["declared twice, first on line 18"]),
        ("ink_habits", ["{{cold|damp|dark}}", "[parts]", "{{gap}}", "write {{@hannay}}", "write {{@Hannay}}"]),
        ("foreign_verb", ["0 errors"]),
        ("dead_lines", ["3 warnings"]),
    ],
)
def test_a_fault_gets_the_right_help(cli, fault, says):
    told = cli("check", FAULTS / f"{fault}.toml").out
    assert all(words in told for words in says), told
