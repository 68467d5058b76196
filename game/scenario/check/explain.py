"""pydantic's errors, reworded for an author."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.scenario.problems import KeyPath, Problem
from game.scenario.schema import (
    FORMAT,
    HunterCounterTable,
    HunterItemTable,
    HunterMarkTable,
    InsteadTable,
    PassTable,
    ResortTable,
    RouteFailTable,
    RowTable,
    ScenarioFile,
)
from game.tables import is_table, keys_of
from game.text.safe import quoted
from game.text.words import listing, nearest, suggestion

_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "an ordinary number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list in square brackets",
    "dict_type": "a table",
    "model_type": "a table",
}
_NOT_HERE: dict[tuple[type, tuple[str, ...]], str] = {
    (RouteFailTable, ("progress", "hide")): "Only a `pass` takes it.",
    (ResortTable, ("gap_change", "to")): "A last resort sets `gap`, and stays in its place.",
    (HunterCounterTable, ("stealth", "worth")): "Only the quarry's counters take it.",
    **{
        (table, ("gap", "to")): "A route has only `gap_change`, and stays in its place."
        for table in (RouteFailTable, PassTable)
    },
    (RowTable, ("needs", "unless", "at", "when")): "Only a place's own rows take it: [[places.ID.routes]].",
    (InsteadTable, ("gap_change", "check", "barrier")): "A chapter's outcome sets `gap`, and has no check or barrier.",
    (HunterMarkTable, ("stealth", "worth")): "Only the quarry's marks take it.",
    (HunterItemTable, ("speed", "agility", "knacks")): "Give the hunter a mark for that.",
}


def explained(failure: ValidationError, data: dict[str, Any]) -> Iterator[Problem]:
    for error in failure.errors():
        yield Problem(as_written(error["loc"], data, keep_last=error["type"] == "missing"), _message(error))


def as_written(path: KeyPath, data: object, keep_last: bool = False) -> KeyPath:
    """A model's path in the file's own terms: without the steps that a shorthand leaves out, in its letter case."""
    written: list[str | int] = []
    for part in path:
        if isinstance(data, dict) and isinstance(part, str):
            key = part if part in data else next((key for key in data if key.strip().casefold() == part), None)
            if key is None:
                return (*written, part) if keep_last else tuple(written)
            written.append(key)
            data = data[key]
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            written.append(part)
            data = data[part]
    return tuple(written)


def _table_in(annotation: Any) -> type | None:
    if isinstance(annotation, type) and is_table(annotation):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)


def _table_holding(path: KeyPath) -> type:
    table: type = ScenarioFile
    steps = iter(path[:-1])
    for step in steps:
        if isinstance(step, str) and step in keys_of(table):
            annotation = keys_of(table)[step].kind
            table = _table_in(annotation) or table
            if any(get_origin(each) is dict for each in (annotation, *get_args(annotation)[:1])):
                next(steps, None)  # an ID
    return table


def _message(error: ErrorDetails) -> str:
    kind, path, value, context = error["type"], error["loc"], error["input"], error.get("ctx", {})
    fields = keys_of(table := _table_holding(path))
    key = str(path[-1])
    if kind == "extra_forbidden":
        if why := next((why for (holder, keys), why in _NOT_HERE.items() if holder is table and key in keys), None):
            return f"{quoted(key)} cannot go here. {why}"
        if key in keys_of(ScenarioFile) and len(path) > 1 and not nearest(key, fields):
            return f"Unknown key {quoted(key)} here. It belongs at the top of the file, before any [table]."
        return f"Unknown key {quoted(key)}.{suggestion(key, fields)}"
    if kind == "missing":
        return f"The key {quoted(key)} is required." + _how_to_add(path)
    if kind == "value_error":
        return str(context["error"])
    if kind == "literal_error":
        words = [word.strip("',") for word in context["expected"].split() if word != "or"]
        close = nearest(value, words) if isinstance(value, str) and key != "pronoun" else None
        guess = f" Did you mean {quoted(close)}?" if close else ""
        return f"This must be {listing(map(quoted, words), 'or')}, not {_shown(value)}.{guess}"
    if kind in ("greater_than_equal", "less_than_equal"):
        if path == ("format",):
            return f"This game reads formats 1 to {FORMAT}. A file in a later format needs a newer chase-game."
        bound = f"at least {context['ge']:g}" if "ge" in context else f"at most {context['le']:g}"
        return f"This must be {bound}, not {_shown(value)}."
    if kind in _WANTED:
        return f"This needs {_WANTED[kind]}, not {_shown(value)}." + _in_quotes(kind, value)
    return f"{error['msg']}."


def _how_to_add(path: KeyPath) -> str:
    return f" Add a table such as [{path[0]}.creatures.NAME]." if path in (("quarry",), ("hunter",)) else ""


def _in_quotes(kind: str, value: object) -> str:
    bare = value.strip().lower() if isinstance(value, str) else ""
    is_number = kind in ("int_type", "float_type") and bare.lstrip("+-").replace(".", "", 1).isdigit()
    return " Remove the quotes." if is_number or (kind == "bool_type" and bare in ("true", "false")) else ""


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    return str(value).lower()
