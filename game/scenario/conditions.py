"""The conditions that a line of prose may have."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from game.text.safe import quoted
from game.text.words import suggestion

ROLES = ("quarry", "hunter", "actor", "other")
BODIES = ("person", "beast", "mounted", "flying", "vehicle", "vessel")
SIDE_FACTS = (
    "you", "plural", *BODIES, "spent", "has_pushed", "injured",
    "passed", "failed", "narrowly", "easily", "badly", "natural", "again", "pushed", "hard",
)  # fmt: skip
FACTS = (
    "near", "middling", "far", "widened", "narrowed", "steady", "leapt", "collapsed", "faster", "slower",
    "cut", "followed", "first_turn", "long_chase", "last_stretch", "cover", "lured", "dropped_earlier",
    "actor.quarry", "actor.hunter",
    *(f"{side}.{fact}" for side in ROLES for fact in SIDE_FACTS),
)  # fmt: skip
# Conditions written `word:value`. Those with no fixed values take a number, or a name from the file.
FIXED_VALUES = {
    "rules": ("routes", "quick", "save"),
    "world": ("land", "water", "space"),
    "distance": ("near", "far", "very_far", "distant"),
    "why": ("easier", "hinder", "their_weakness", "speed", "no_sprint", "easy"),
}
NUMBERS = {
    "turn": ("[1-9][0-9]*", "Give a turn's number, as in `turn:2`."),
    "progress": ("0|[1-9][0-9]*", "Give a number, as in `progress:1`."),
    "gap": (r"[0-9]{1,3}(-[0-9]{1,3}|\+)?", "Give a number or a range, as in `gap:3-8` or `gap:20+`."),
}
OF_WAYS = ("seen", "took", "passed", "failed", "hunter_failed")
IN_FORMAT_2 = ("mark", "chapter", "ending", "gap", "progress", *OF_WAYS)
WORDS = (
    *FIXED_VALUES, *IN_FORMAT_2,
    "holds", "dropped", "item", "with", "creature", "at", "visited", "setting", "obstacle", "kind", "turn", "toward",
)  # fmt: skip
_OR = re.compile(r"\s+or\s+", re.IGNORECASE)


def tidy_condition(condition: str) -> str:
    """A condition in its standard spelling. Raises ValueError, worded for the author."""
    pieces = _OR.split(condition)
    if all(":" in piece or piece.lower().removeprefix("not ").strip() in FACTS for piece in pieces[1:]):
        return " or ".join(map(_tidy, pieces))
    if ":" in pieces[0]:
        return _tidy(condition)  # an ID may have "or" in it
    return " or ".join(map(_tidy, pieces))


def _tidy(condition: str) -> str:
    negated = condition.strip().lower().startswith("not ")
    word, colon, value = (part.strip() for part in condition.strip()[4 * negated :].partition(":"))
    word = word.lower()
    if word in FIXED_VALUES or word == "kind":
        value = value.casefold()
    if not colon and word not in FACTS:
        advice = (
            " List conditions that must all hold: when = [..., ...]." if " and " in word else suggestion(word, FACTS)
        )
        raise ValueError(f"Unknown condition {quoted(word)}.{advice}")
    if colon and word not in WORDS:
        raise ValueError(f"Unknown condition {quoted(word + ':')}.{suggestion(word, WORDS)}")
    if word in FIXED_VALUES and value not in FIXED_VALUES[word]:
        raise ValueError(f"Unknown condition {quoted(condition)}.{suggestion(value, FIXED_VALUES[word])}")
    if word in NUMBERS and not re.fullmatch(NUMBERS[word][0], value):
        raise ValueError(f"Unknown condition {quoted(condition)}. {NUMBERS[word][1]}")
    return "not " * negated + word + colon + value


@lru_cache(maxsize=4096)
def alternatives(condition: str) -> tuple[tuple[bool, str], ...]:
    """A tidy condition as facts, each with whether it should be true. Any one of them is enough."""
    pieces = condition.split(" or ")
    if not all(":" in piece or piece.removeprefix("not ") in FACTS for piece in pieces):
        pieces = [condition]
    return tuple((not piece.startswith("not "), piece.removeprefix("not ")) for piece in pieces)


def facts_in(conditions: Iterable[str]) -> list[str]:
    return [fact for condition in conditions for _, fact in alternatives(condition)]


def all_hold(conditions: Iterable[str], facts: Container[str]) -> bool:
    for condition in conditions:
        for wanted, fact in alternatives(condition):
            if (fact in facts) == wanted:
                break
        else:
            return False
    return True


def gap_is(fact: str, gap: int) -> bool:
    low, _, high = fact.removeprefix("gap:").rstrip("+").partition("-")
    return int(low) <= gap and (fact.endswith("+") or gap <= int(high or low))
