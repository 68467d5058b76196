"""Where a mark, counter, item, creature or part is set, and where it is read."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.scenario.check.explain import as_written
from game.scenario.conditions import comparison, facts_in
from game.scenario.fields import named_in
from game.scenario.merging import Merged
from game.scenario.problems import KeyPath, Problem
from game.scenario.story import Story
from game.tables import entries
from game.text.template import Slot, parse_line

_SETTING = ("gains", "loses", "joins", "leaves")


class Mention(NamedTuple):
    how: Literal["declared", "set", "read"]
    file: str
    line: int
    key: str
    source_line: str


def names_in(story: Story) -> list[str]:
    return [
        *story.numbers.items,
        *story.numbers.creatures,
        *(each.name for each in story.numbers.counters),
        *story.file.parts,
    ]


def _is_in_text(name: str, text: str) -> bool:
    pieces = (each for each in parse_line(text) if not isinstance(each, str))
    return any(
        named_in(each.noun, [name])[0] == name and each.noun[0] == "@" if isinstance(each, Slot) else each[0] == name
        for each in pieces
    )


def _is_in_condition(name: str, condition: str) -> bool:
    def about(fact: str) -> str | None:
        word, _, value = fact.partition(":")
        return (
            value
            if word in ("holds", "mark", "with", "dropped", "item", "creature")
            else (comparison(fact) or [None])[0]
        )

    return name in map(about, facts_in([condition]))


def _mentions(name: str, value: object, path: KeyPath = ()) -> Iterator[Problem]:
    for key, child in entries(value):
        # A moment or a part may share its name with a key, but holds lines.
        here, names = (*path, key), [each for each in child if isinstance(each, str)] if isinstance(child, list) else []
        if key == name and path and path[-1] in ("items", "marks", "counters", "creatures", "parts"):
            yield Problem(here, "declared")
        if key == name and path[-1:] == ("add",):
            yield Problem(here, "set")
        elif key in (*_SETTING, "needs", "unless", "carries") and names:
            yield from [Problem(here, "set" if key in _SETTING else "read")] * (name in names)
        elif key == "when" and names:
            yield from [Problem(here, "read")] * any(_is_in_condition(name, each) for each in names)
        elif key in ("text", "also") and isinstance(child, str):
            yield from [Problem(here, "read")] * _is_in_text(name, child)
        else:
            yield from _mentions(name, child, here)


def mentions(story: Story, name: str) -> list[Mention]:
    merged = Merged(story.source, story.origin)
    found = merged.placed(
        each._replace(path=as_written(each.path, merged.data)) for each in _mentions(name, story.compiled.file)
    )
    listed = [Mention(each.message, each.file, each.line, each.key, each.source_line.strip()) for each in found]  # type: ignore[arg-type]
    return sorted(listed, key=lambda each: ("declared", "set", "read").index(each.how))
