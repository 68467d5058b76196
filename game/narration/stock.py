"""The built-in prose. Each file is read when first needed, and validated by the tests, so that a launch need not."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from game.scenario.library import built_in_settings
from game.scenario.schema import RowTable


class Variant(NamedTuple):
    text: str
    when: Sequence[str]


@cache
def narration() -> dict[str, list[Variant]]:
    moments: dict[str, list[Variant]] = {}
    for entry in sorted((files("game.story") / "narration").iterdir(), key=lambda entry: entry.name):
        for moment, lines in tomllib.loads(entry.read_text(encoding="utf-8"))["narration"].items():
            tables = ({"text": line} if isinstance(line, str) else line for line in lines)
            for table in tables:
                when: str | list[str] = table.get("when", [])
                moments.setdefault(moment, []).append(Variant(table["text"], [when] if isinstance(when, str) else when))
    return moments


@cache
def obstacles(setting: str) -> dict[str, Any]:
    return tomllib.loads((files("game.story") / "obstacles" / f"{setting}.toml").read_text(encoding="utf-8"))


@cache
def row_with_prose(setting: str, obstacle: str) -> RowTable:
    row = next(row for row in built_in_settings()[setting]["routes"] if row["obstacle"] == obstacle)
    return RowTable.model_validate(row | obstacles(setting)[obstacle])
