"""The examples in the docs run, and the docs keep up with the code."""

import re
import runpy
import shlex
from pathlib import Path

from game.cli.arguments import parser
from game.parser.commands import COMMANDS
from game.scenario.conditions import FACTS, WORDS
from game.scenario.moments import MOMENTS
from tests.support.tools import ROOT, SMALL, story

DOCS = ROOT / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(text):
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def followed(cli, name):
    """Each block goes at the end of the file that it names, and each command is run. Returns what they print."""
    printed = []
    for language, example in examples(page(name)):
        if language in ("toml", "po"):
            (path := Path(example.split()[1])).parent.mkdir(exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(example)
            for included in re.findall(r'"(\w+\.toml)"', example):
                path.with_name(included).touch()
        for line in example.splitlines() if language == "sh" else ():
            ran = cli(*shlex.split(line)[1:], typed="1\n" * 50)
            assert ran.status == 0, (line, ran)
            printed.append(ran.words)
    return " ".join(printed)


def test_the_guide_to_writing_works_at_every_step(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "[[places.lanes.trails]]" in followed(cli, "writing.md")
    assert cli("check", "ferry", "--json").json == {"problems": []}
    assert cli("balance", "ferry", "--json").json["turns_by_plan"] > 0


def test_so_does_the_guide_to_languages(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    followed(cli, "languages.md")
    ran = cli("play", "wald", typed="hilfe\n")
    assert "Du entkommst dem Förster." in ran.out and "this list" in ran.out
    assert "Die Magd entkommt dir." in cli("play", "wald", "--as", "hunter").out
    assert "will be in English" in cli("check", "wald").out


def test_the_references_examples_load():
    ((_, whole),) = examples(page("format.md"))
    assert story(whole).title == "Out of the bakery"
    (_, ambience), (_, narration) = examples(page("prose.md"))
    source = SMALL.replace("length = 3", f"length = 3\n{ambience}") + "[quarry.items.lamp]\n" + narration
    assert len(story(source).file.places["wood"].ambience) == 3


def test_the_reference_is_what_the_models_say():
    assert runpy.run_path(str(DOCS / "make_reference.py"))["page"]() == page("format.md")


def test_the_api_example_runs(capsys):
    ((_, example),) = examples(page("api.md"))
    exec(example, {})
    assert int(re.search(r"gave away (\d+) points", capsys.readouterr().out)[1]) > 10


def test_every_command_flag_moment_and_condition_is_documented():
    commands = parser()[0]._subparsers._group_actions[0].choices
    flags = {flag for each in commands.values() for flag in each._option_string_actions} - {"-h"}
    assert [name for name in [*commands, *flags] if not re.search(rf"[` ]{name}\b", page("commands.md"))] == []
    assert [name for name in COMMANDS if f"`{name}`" not in page("playing.md")] == []
    words = {*MOMENTS, *WORDS, *(fact.rpartition(".")[2] for fact in FACTS)}
    assert [word for word in words if not re.search(rf"[`.]{word}[`:]", page("prose.md"))] == []


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for link in re.findall(r"\]\(([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / link).exists(), (path.name, link)
