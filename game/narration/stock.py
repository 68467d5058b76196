"""The built-in prose. Each file is read when first needed, and validated by the tests, so that a launch need not."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import tomli

from game.scenario.fields import Line
from game.scenario.schema import Named, RowTable
from game.tables import keys_of
from game.text.messages import _

Book = Literal["living", "machines", "plain"]
_FOLDER = Path(__file__).parent
FOR_MACHINES = ("roads", "space")  # the other settings' own lines are about feet


class Variant(NamedTuple):
    words: str
    when: Sequence[str]


@cache
def narration(book: Book) -> dict[str, list[Variant]]:
    moments: dict[str, list[Variant]] = {}
    for entry in [*sorted((_FOLDER / book).iterdir()), _FOLDER / "trails.toml"] if book != "plain" else ():
        for moment, lines in tomli.loads(entry.read_text(encoding="utf-8"))["narration"].items():
            moments.setdefault(moment, []).extend(Variant(line.text, line.when) for line in _lines(lines))
    return moments


@cache
def obstacles(setting: str) -> dict[str, Any]:
    return tomli.loads((_FOLDER / "obstacles" / f"{setting}.toml").read_text(encoding="utf-8"))


def _lines(given: Any) -> list[Line]:
    tables = ({"text": each} if isinstance(each, str) else each for each in given)
    return [
        Line(
            text=each["text"],
            when=[str(each["when"])] if isinstance(each.get("when"), str) else list(each.get("when", [])),
        )
        for each in tables
    ]


def with_prose(row: RowTable, setting: str, book: Book) -> RowTable:
    """A built-in setting's row."""
    prose = obstacles(setting)[row.obstacle or ""]
    named = {key: _(value) if key == "name" else value for key, value in prose.items() if key in keys_of(Named)}
    if book == "plain" or (book == "machines" and setting not in FOR_MACHINES):
        return row.but(**named)
    return row.but(**named, **{key: _lines(value) for key, value in prose.items() if key not in named})
