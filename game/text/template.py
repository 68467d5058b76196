"""Placeholders in double braces."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.text.safe import quoted

PRONOUNS = ("they", "them", "their", "theirs", "themselves")

_BRACES = re.compile(r"\{\{\{\{|\{\{([^{}]{0,80})\}\}|\{\{")
_VERB = r"(?:[^\W\d_]|['’-])+"
_SLOT = re.compile(
    rf"\s*(?P<noun>@[\w-]+|[A-Za-z]+)(?:\.(?P<pronoun>\w+)|(?P<owner>['’]s)|:(?P<verb>{_VERB}(?:\|{_VERB}){{0,2}}))?\s*"
)


class Slot(NamedTuple):
    noun: str  # as written, so that its first letter says whether to begin with a capital
    form: str  # "name", "owner", "verb", one of PRONOUNS, or one of the story's own
    verb: str


class Include(NamedTuple):
    part: str


class Count(NamedTuple):
    counter: str


class Fault(NamedTuple):
    message: str


@lru_cache(maxsize=4096)
def parse_line(text: str) -> tuple[str | Slot | Include | Count | Fault, ...]:
    parts: list[str | Slot | Include | Count | Fault] = []
    done = 0
    for braces in _BRACES.finditer(text):
        parts += text[done : braces.start()], "{{" if braces[0] == "{{{{" else _placeholder(braces[1])
        done = braces.end()
    return (*parts, text[done:])


def included(text: str) -> list[str]:
    """The parts that a line names."""
    return [each.part for each in parse_line(text) if isinstance(each, Include)]


def _placeholder(inside: str | None) -> Slot | Include | Count | Fault:
    if inside is None:
        return Fault("A placeholder opens with {{ and never closes. For two plain braces, write {{{{.")
    if inside.strip().startswith(">"):
        return Include(inside.strip()[1:].strip())
    if inside.strip().startswith("#"):
        return Count(inside.strip()[1:].strip())
    found, unknown = _SLOT.fullmatch(inside), f"Unknown placeholder {quoted('{{' + inside + '}}')}."
    if found is None:
        if "|" in inside and ":" not in inside:
            return Fault(f"{unknown} For a choice of words, list them under [parts] and write {{{{>NAME}}}}.")
        return Fault(f"{unknown} They look like {{{{hunter.their}}}} or {{{{hunter:run}}}}.")

    form = found["pronoun"] or ("owner" if found["owner"] else "verb" if found["verb"] else "name")
    return Slot(found["noun"], form, found["verb"] or "")
