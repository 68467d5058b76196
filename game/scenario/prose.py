"""The language of prose lines: their placeholders and conditions."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.scenario.text import quoted, suggestion

ALWAYS = ("quarry", "hunter", "place")
NOUNS = (*ALWAYS, "actor", "other", "obstacle", "item", "creature", "destination")
PRONOUNS = ("they", "them", "their", "theirs", "themselves")

SIDE_FACTS = (
    "you", "plural", "person", "beast", "mounted", "flying", "spent", "injured",
    "passed", "failed", "narrowly", "easily", "badly", "natural", "again", "pushed", "hard",
)  # fmt: skip
FACTS = (
    "near", "middling", "far", "widened", "narrowed", "steady", "leapt", "collapsed", "faster", "slower",
    "cut", "followed", "first_turn", "long_chase", "last_stretch", "cover", "lured", "dropped_earlier",
    "actor.quarry", "actor.hunter",
    *(f"{side}.{fact}" for side in ("quarry", "hunter", "actor", "other") for fact in SIDE_FACTS),
)  # fmt: skip
# Conditions written `word:value`. Those with no fixed values take a name from the file.
FIXED_VALUES = {
    "rules": ("routes", "quick", "save"),
    "distance": ("near", "far", "very_far", "distant"),
    "why": ("easier", "hinder", "their_weakness", "speed", "no_sprint", "easy"),
}
NAMED_VALUES = (
    "holds",
    "dropped",
    "item",
    "with",
    "creature",
    "at",
    "visited",
    "setting",
    "obstacle",
    "kind",
    "turn",
    "toward",
)

_BRACES = re.compile(r"\{\{\{\{|\{\{([^{}]{0,80})\}\}|\{\{")
_SLOT = re.compile(
    r"\s*(?P<noun>[A-Za-z]+)(?:\.(?P<pronoun>\w+)|(?P<owner>['’]s)|:(?P<verb>[a-z']+(?:\|[a-z']+)?))?\s*"
)


class Slot(NamedTuple):
    noun: str
    form: str  # "name", "owner", "verb" or one of PRONOUNS
    verb: str
    capital: bool


@lru_cache(maxsize=4096)
def parse_line(text: str) -> tuple[str | Slot, ...]:
    """A line as literal text and slots. Raises ValueError, worded for the author."""
    parts: list[str | Slot] = []
    done = 0
    for braces in _BRACES.finditer(text):
        parts += text[done : braces.start()], "{{" if braces[0] == "{{{{" else _slot(braces[1])
        done = braces.end()
    return (*parts, text[done:])


def _slot(inside: str | None) -> Slot:
    if inside is None:
        raise ValueError("A placeholder opens with {{ and never closes. For two plain braces, write {{{{.")
    found = _SLOT.fullmatch(inside)
    shown = quoted("{{" + inside + "}}")
    if found is None:
        raise ValueError(f"Unknown placeholder {shown}. They look like {{{{hunter.their}}}} or {{{{hunter:run}}}}.")
    noun = found["noun"].lower()
    if noun not in NOUNS:
        raise ValueError(f"Unknown placeholder {shown}.{suggestion(noun, NOUNS)}")
    if found["pronoun"] not in (None, *PRONOUNS):
        raise ValueError(f"Unknown placeholder {shown}.{suggestion(found['pronoun'], PRONOUNS)}")
    form = found["pronoun"] or ("owner" if found["owner"] else "verb" if found["verb"] else "name")
    return Slot(noun, form, found["verb"] or "", found["noun"][0].isupper())


def nouns_in(text: str) -> set[str]:
    return {part.noun for part in parse_line(text) if isinstance(part, Slot)}


def tidy_condition(condition: str) -> str:
    """A condition in its standard spelling. Raises ValueError, worded for the author."""
    negated = condition.strip().lower().startswith("not ")
    word, colon, value = (part.strip() for part in condition.strip()[4 * negated :].partition(":"))
    word = word.lower()
    if word in FIXED_VALUES or word == "kind":
        value = value.casefold()
    if not colon and word not in FACTS:
        raise ValueError(f"Unknown condition {quoted(word)}.{suggestion(word, FACTS)}")
    if colon and word not in (known := (*FIXED_VALUES, *NAMED_VALUES)):
        raise ValueError(f"Unknown condition {quoted(word + ':')}.{suggestion(word, known)}")
    if word in FIXED_VALUES and value not in FIXED_VALUES[word]:
        raise ValueError(f"Unknown condition {quoted(condition)}.{suggestion(value, FIXED_VALUES[word])}")
    if word == "turn" and not re.fullmatch("[1-9][0-9]*", value):
        raise ValueError(f"Unknown condition {quoted(condition)}. Give a turn's number, as in `turn:2`.")
    return "not " * negated + word + colon + value
