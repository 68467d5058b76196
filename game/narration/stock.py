"""The built-in prose. Each file is read when first needed, and validated by the tests, so that a launch need not."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import tomli

from game.scenario.library import built_in_settings
from game.scenario.schema import Named, RowTable

Book = Literal["living", "machines"]
FOR_MACHINES = ("roads", "space")  # the other settings' own lines are about feet


class Variant(NamedTuple):
    words: str
    when: Sequence[str]


@cache
def narration(book: Book) -> dict[str, list[Variant]]:
    moments: dict[str, list[Variant]] = {}
    for entry in sorted((files("game.narration") / book).iterdir(), key=lambda entry: entry.name):
        for moment, lines in tomli.loads(entry.read_text(encoding="utf-8"))["narration"].items():
            tables = ({"text": line} if isinstance(line, str) else line for line in lines)
            for table in tables:
                when: str | list[str] = table.get("when", [])
                moments.setdefault(moment, []).append(Variant(table["text"], [when] if isinstance(when, str) else when))
    return moments


@cache
def obstacles(setting: str) -> dict[str, Any]:
    return tomli.loads((files("game.narration") / "obstacles" / f"{setting}.toml").read_text(encoding="utf-8"))


@cache
def row_with_prose(setting: str, obstacle: str, book: Book) -> RowTable:
    row = next(row for row in built_in_settings()[setting]["routes"] if row["obstacle"] == obstacle)
    prose = obstacles(setting)[obstacle]
    if book == "machines" and setting not in FOR_MACHINES:
        prose = {key: value for key, value in prose.items() if key in Named.model_fields}
    return RowTable.model_validate(row | prose)
