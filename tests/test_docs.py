"""The examples in the docs run, and the docs keep up with the code."""

import re
import runpy
import shlex

import pytest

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


@pytest.mark.slow
def test_the_tutorial_works_at_every_step(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, printed = "", ""
    for language, example in examples(page("writing.md")):
        if language == "toml":
            source += example
            (tmp_path / "ferry.toml").write_text(source, encoding="utf-8")
            assert cli("check", "ferry.toml", "--json").json == {"problems": []}
        for line in example.splitlines() if language == "sh" else ():
            ran = cli(*shlex.split(line)[1:], typed="1\n" * 50)
            assert ran.status == 0, line
            printed += ran.words
    assert "Kinds of true dilemma: prize" in printed and "never right" in printed  # some are "still to tune"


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
