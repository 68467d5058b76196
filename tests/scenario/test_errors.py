"""Every error, with its line. In each example, the line at fault ends in `#!`."""

import pytest

from game.scenario.load import load
from game.scenario.problems import ScenarioError
from tests.support.tools import SMALLEST, story

SIDES = 'title = "T"\n[quarry.creatures.a]\n[hunter.creatures.b]\n'
TOWN = '[places.p]\nsetting = "town"\n'
SCENE = SIDES + "[destinations.d]\n[quarry.items.key]\nhinder = 1\n[places.p]\nlength = 0\n"
ROWS = SIDES + TOWN + "[settings.s]\n"


def creature(line):
    return f'title = "T"\n[quarry.creatures.a]\n{line} #!\n[hunter.creatures.b]\n{TOWN}'


def way(keys):
    return f'{SCENE}exits = [\n  {{ to = "d" }},\n  {{ {keys} }}, #!\n]\n'


ERRORS = [
    (creature("agilty = 1"), "quarry.creatures.a.agilty", "Did you mean `agility`?"),
    (creature('speed = "12"'), "quarry.creatures.a.speed", "Remove the quotes"),
    (creature("speed = 1.5"), "quarry.creatures.a.speed", "a whole number"),
    (creature("speed = true"), "quarry.creatures.a.speed", "a whole number"),
    (creature("speed = 1001"), "quarry.creatures.a.speed", "at most 1000"),
    (creature("speed = 0x" + "f" * 9000), "quarry.creatures.a.speed", "a huge number"),
    (creature("count = 0"), "quarry.creatures.a.count", "at least 1"),
    (creature('present = "no"'), "quarry.creatures.a.present", "true or false"),
    (creature("knacks = { Climb = 21 }"), "quarry.creatures.a.knacks.Climb", "at most 20"),
    (creature("knacks = { Climb = 1, climb = 2 }"), "quarry.creatures.a.knacks", "only in letter case"),
    (creature('chase_bonus = "lihgt"'), "quarry.creatures.a.chase_bonus", "Did you mean `light`?"),
    (creature('carries = "b"'), "quarry.creatures.a.carries", "no creature of the quarry's"),
    (creature('carries = "a"'), "quarry.creatures.a.carries", "cannot be carried"),
    (creature('rules = "quick"'), "quarry.creatures.a.rules", "top of the file"),
    (creature('description = "{{huntr}}"'), "quarry.creatures.a.description", "Did you mean `hunter`?"),
    (creature('description = "{{hunter.his}}"'), "quarry.creatures.a.description", "Unknown placeholder"),
    (creature('description = "{{hunter} runs"'), "quarry.creatures.a.description", "never closes"),
    (creature('description = ["", "{{item}}"]'), "quarry.creatures.a.description[2]", "nothing to name here"),
    (creature('description = { when = "naer", text = "" }'), "quarry.creatures.a.description.when", "`near`?"),
    (creature('description = { when = "holds:x", text = "" }'), "quarry.creatures.a.description.when", "called `x`"),
    (creature("description = 3"), "quarry.creatures.a.description", "text in quotes"),
    ("format = 4 #!\nfuture = 1\n" + SMALLEST, "format", "newer chase-game"),
    ('rules = "fast" #!\n' + SMALLEST, "rules", "`routes`, `quick` or `save`"),
    ("[quarry.creatures.a] #!\n[hunter.creatures.b]\n" + TOWN, "title", "required"),
    ('title = "T" #!\n[quarry.creatures.a]\n' + TOWN, "hunter", "[hunter.creatures.NAME]"),
    (SIDES.replace("b]", "b] #!\npresent = false") + TOWN, "hunter.creatures", "at least one creature"),
    (SIDES.replace('"T"', '"T" #!'), "places", "need a place"),
    (SMALLEST + "[chase]\ngap = [9, 3] #!", "chase.gap", "low number comes first"),
    (SMALLEST + "[chase]\ngap = 0 #!", "chase.gap", "from 1"),
    (SMALLEST + "[chase]\ngap = 40 #!", "chase.gap", "below `outrun_at`"),
    (SMALLEST + "[chase]\noutrun_at = 25 #!", "chase.outrun_at", "default gap"),
    (SMALLEST + '[chase]\nstart = "street" #!', "chase.start", "Did you mean `streets`?"),
    (SMALLEST + TOWN + "[chase] #!", "chase.start", "several places"),
    (SMALLEST + "[quarry.items.x]\nworth = 0.6\n[quarry.items.y]\nworth = 0.5 #!", "quarry.items.y.worth", "1.1"),
    (SMALLEST + "[quarry.items.x]\nworth = nan #!", "quarry.items.x.worth", "ordinary number"),
    (SMALLEST + "[hunter.items.x]\nweight = 1 #!", "hunter.items.x.weight", "Unknown key"),
    (SMALLEST + "[quarry.items.guard] #!", "quarry.items.guard", "already the name of a creature"),
    (SMALLEST + "[destinations.streets] #!", "destinations.streets", "already the name of a place"),
    (SMALLEST + "[destinations.hidden] #!", "destinations.hidden", "already the name of an ending"),
    (SMALLEST + "[endings.hiden] #!", "endings.hiden", "Did you mean `hidden`?"),
    (SMALLEST + "[endings.caught]\nscore = 0 #!", "endings.caught.score", "always scores 0"),
    (SMALLEST + '[narration]\ncleard = "x" #!', "narration.cleard", "Did you mean `cleared`?"),
    (SIDES + '[places.p]\nsetting = "forrest" #!', "places.p.setting", "Did you mean `forest`?"),
    (SIDES + "[places.p] #!", "places.p.setting", "needs a `setting`"),
    (SIDES + '[places.p]\nsetting = "open" #!', "places.p.setting", "needs a `length`"),
    (SIDES + TOWN + "length = 2 #!", "places.p.length", "at least one exit"),
    (SIDES + TOWN + 'exits = [{ to = "d" }] #!\n[destinations.d]', "places.p.exits", "needs a `length`"),
    (SIDES + TOWN + "cover = false #!", "places.p.cover", "needs a `length`"),
    (SIDES + TOWN + "outrun = false #!", "places.p.outrun", "needs a `length`"),
    (way("gap_change = 1"), "places.p.exits[2].to", "required"),
    (way('to = "e"'), "places.p.exits[2].to", "no place or destination"),
    (way('to = "caught"'), "places.p.exits[2].to", "Only a `fail`"),
    (way('to = "p"'), "places.p.exits[2].to", "is a loop"),
    (way('to = "d", needs = "kye"'), "places.p.exits[2].needs", "Did you mean `key`?"),
    (way('to = "d", gains = "a"'), "places.p.exits[2].gains", "no mark, or item"),
    (way('to = "d", joins = "key"'), "places.p.exits[2].joins", "no creature"),
    (way('to = "d", gains = "key", loses = ["key"]'), "places.p.exits[2].loses", "in both"),
    (way('to = "d", joins = "a", leaves = "a"'), "places.p.exits[2].leaves", "in both"),
    (way('to = "d", leaves = "b"'), "places.p.exits[2].leaves", "leave the hunter with no creature"),
    (way('to = "d", fail = {}'), "places.p.exits[2].fail", "needs a `check`"),
    (way('to = "d", check = { kind = "x", difficulty = 9 }'), "places.p.exits[2].check", "needs a `fail`"),
    (way('to = "d", barrier = { kind = "x", difficulty = 9 }'), "places.p.exits[2].barrier.delay", "required"),
    (
        SCENE
        + '[[places.p.exits]]\nto = "q"\n[chase]\nstart = "p"\n[places.q]\nlength = 0\n[[places.q.exits]]\nto = "d"\n'
        '[[places.q.exits]]\nto = "d"\ncheck = { kind = "x", difficulty = 9 }\n[places.q.exits.fail]\nto = "p" #!',
        "places.q.exits[2].fail.to",
        "`p` -> `q` -> `p`",
    ),
    (
        SCENE.replace("length = 0", 'length = 1\nsetting = "town"')
        + 'exits = [{ to = "d", needs = "key" }, { to = "d", stamina_change = -1 }] #!\n[quarry]\nstamina = 1',
        "places.p.exits",
        "without `key` and with stamina 0",
    ),
    (ROWS + 'routes = [{ on = [1, 18], kind = "x" }] #!', "settings.s.routes", "No row covers 19 and 20"),
    (
        ROWS + 'routes = [\n{ on = [1, 20], kind = "x" },\n{ on = 7, kind = "y" }] #!',
        "settings.s.routes[2].on",
        "covers 7",
    ),
    (ROWS + 'routes = [{ on = [1, 21], kind = "x" }] #!', "settings.s.routes[1].on", "from 1 to 20"),
    (SMALLEST + '[settings.open] #!\nroutes = [{ on = [1, 20], kind = "x" }]', "settings.open", "cannot be replaced"),
    (
        SIDES + TOWN.replace("]", "] #!") + "".join(f"[quarry.items.i{n}]\nweight = 1\n" for n in range(30)),
        "places.p",
        "30 droppable items",
    ),
    (
        'rules = "quick"\n'
        + SIDES
        + "[quarry.items] #!\n"
        + "".join(f"i{n}.worth = {(n + 1) / 1000}\n" for n in range(30)),
        "quarry.items",
        "30 droppable items",
    ),
    ("format = 1\ntitle = “T” #!", "", "curly quotes"),
    ("```toml #!\n" + SMALLEST + "```", "", "Markdown code fence"),
    (creature("speed = −3"), "", "typographic dash"),
    (creature("speed\u00a0= 3"), "", "non-breaking space"),
    (creature('name = "the'), "", "several lines"),
    (SCENE + "[places.p.exits]\n[places.p.exits] #!", "", "double brackets"),
    (creature('pronoun = "her"'), "quarry.creatures.a.pronoun", "`he`, `she`, `it` or `they`, not the text `her`."),
    (creature("present = True"), "", "lower case"),
    ('title = "T"\ntitle = "U" #!\n', "", "not valid TOML"),
    ("a = " + "[" * 5000 + " #!", "", "nested too deeply"),
    ("a" + ".a" * 100_000 + " = 1 #!", "", "dotted parts"),
    ("a = " + "9" * 5000 + " #!", "", "too many digits"),
]


@pytest.mark.parametrize(("source", "key", "cause"), ERRORS, ids=[f"{key}: {cause}" for _, key, cause in ERRORS])
def test_an_error_names_its_line_key_and_cause(source, key, cause):
    line = next(number for number, text in enumerate(source.split("\n"), 1) if text.endswith("#!"))
    with pytest.raises(ScenarioError) as raised:
        story(source)
    found = [(problem.line, problem.key) for problem in raised.value.problems if cause in problem.message]
    assert found == [(line, key)], raised.value


def test_every_problem_comes_at_once_in_the_files_order(cli, tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text(
        'title = 3\nintro = "{{item}}"\n[quarry.creatures."é x"]\n  agilty = 1\n[hunter.creatures.b]\n'
        '[places.p]\nsetting = "wold"\n',
        encoding="utf-8",
    )
    checked = cli("check", path, "--json")
    assert checked.status == 1
    assert [(each["line"], each["column"], each["key"], each["severity"]) for each in checked.json["problems"]] == [
        (1, 1, "title", "error"),
        (2, 1, "intro", "error"),
        (4, 3, 'quarry.creatures."é x".agilty', "error"),
        (7, 1, "places.p.setting", "error"),
    ]
    assert all(each["file"] == str(path) and each["message"] for each in checked.json["problems"])
    for command in ("play", "odds", "simulate", "balance", "map", "proofread"):
        ran = cli(command, path)
        assert (ran.status, ran.out) == (1, "")
        assert f"{path}:4:3: error" in ran.err and "agilty = 1" in ran.err and ran.err in cli("check", path).out


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (SMALLEST.replace("Just", "Café").encode("cp1252"), "not UTF-8"),
        (SMALLEST.encode("utf-16"), "not UTF-8"),
        (SMALLEST.encode("utf-16-le"), "not UTF-8"),
        (SMALLEST.encode() + b"#" * 1024 * 1024, "limit of 1 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_is_not_plain_utf_8_is_named_for_what_it_is(tmp_path, data, cause):
    (path := tmp_path / "story.toml").write_bytes(data)
    with pytest.raises(ScenarioError, match=cause):
        load(str(path))


def test_a_folder_or_an_unknown_name_is_a_bad_file(cli, tmp_path):
    assert cli("odds", tmp_path).status == 1
    ran = cli("play", "forest_escap")
    assert ran.status == 1 and "Did you mean `forest_escape`?" in ran.err


def test_a_file_is_suggested_when_its_suffix_is_left_off_and_a_title_serves_as_a_name(cli, small, monkeypatch):
    monkeypatch.chdir(small.parent)
    assert "Did you mean `small.toml`?" in cli("check", "small").out
    assert load(load("last_bell").title.upper()).origin == "last_bell"


def test_each_separate_loop_is_reported():
    loops = "".join(f'[places.{name}]\nlength = 0\nexits = [{{ to = "{name}" }}]\n' for name in "pq")
    with pytest.raises(ScenarioError) as raised:
        story(f'{SIDES}{loops}[chase]\nstart = "p"')
    assert [problem.key for problem in raised.value.problems] == ["places.p.exits[1].to", "places.q.exits[1].to"]
