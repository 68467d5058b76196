"""The language of `when`, for prose and for the rules."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from game.names import RULE_SETS
from game.rules.condition import Span
from game.rules.stage import LANES
from game.text.safe import quoted
from game.text.words import suggestion

ROLES = ("quarry", "hunter", "actor", "other")
BODIES = ("person", "beast", "mounted", "flying", "vehicle", "vessel")
SIDE_FACTS = (
    "you", "plural", "he", "she", *BODIES, "spent", "has_pushed", "injured",
    "passed", "failed", "narrowly", "easily", "badly", "natural", "again", "pushed", "hard",
)  # fmt: skip
FACTS = (
    "near", "middling", "far", "widened", "narrowed", "steady", "leapt", "collapsed", "faster", "slower",
    "cut", "followed", "first_turn", "long_chase", "last_stretch", "cover", "lured", "dropped_earlier",
    "actor.quarry", "actor.hunter", "on_trail", "next", "out_of_reach",
    *(f"{side}.{fact}" for side in ROLES for fact in SIDE_FACTS),
)  # fmt: skip
# Conditions written `word:value`. Those with no fixed values take a number, or a name from the file.
FIXED_VALUES = {
    "rules": RULE_SETS,
    "world": ("land", "water", "space"),
    "distance": ("near", "far", "very_far", "distant"),
    "hand": LANES,
    "lane": LANES,
    "means": ("follow", "cut"),
    "why": ("easier", "hinder", "their_weakness", "speed", "no_sprint", "easy"),
}
NUMBERS = {
    "turn": ("[1-9][0-9]*", "Give a turn's number, as in `turn:2`."),
    "progress": ("0|[1-9][0-9]*", "Give a number, as in `progress:1`."),
    "gap": (r"[0-9]{1,3}(-[0-9]{1,3}|\+)?", "Give a number or a range, as in `gap:3-8` or `gap:20+`."),
}
OF_WAYS = ("seen", "took", "passed", "failed", "hunter_failed")
IN_FORMAT_2 = ("mark", "chapter", "ending", "gap", "progress", *OF_WAYS)
IN_FORMAT_3 = ("hand", "lane", "means", "habit", "on_trail", "next", "out_of_reach")
WORDS = (
    *FIXED_VALUES, *IN_FORMAT_2, "habit",
    "holds", "dropped", "item", "with", "creature", "at", "visited", "setting", "obstacle", "kind", "turn", "toward",
)  # fmt: skip
_OR = re.compile(r"(?<!\s)\s++or\s+", re.IGNORECASE)


_COMPARISON = re.compile(r"([^:<>=]*[^\s:<>=])\s*(>=|<=|>|<|=)\s*([0-9]{1,6})")


def comparison(fact: str) -> tuple[str, Span] | None:
    """A counter's ID, and the counts for which the fact holds."""
    if not (found := _COMPARISON.fullmatch(fact)):
        return None
    count, most = int(found[3]), 10**6
    spans = {">=": (count, most), ">": (count + 1, most), "<=": (0, count), "<": (0, count - 1), "=": (count, count)}
    return found[1], spans[found[2]]


def _stands_alone(piece: str) -> bool:
    return ":" in piece or piece.lower().removeprefix("not ").strip() in FACTS or bool(comparison(piece.strip()))


def tidy_condition(condition: str) -> str:
    """A condition in its standard spelling. Raises ValueError, worded for the author."""
    pieces = _OR.split(condition)
    if all(map(_stands_alone, pieces[1:])):
        return " or ".join(map(_tidy, pieces))
    if ":" in pieces[0]:
        return _tidy(condition)  # an ID may have "or" in it
    return " or ".join(map(_tidy, pieces))


def _tidy(condition: str) -> str:
    negated = condition.strip().lower().startswith("not ")
    if found := _COMPARISON.fullmatch(condition.strip()[4 * negated :].strip()):
        return "not " * negated + f"{found[1]} {found[2]} {int(found[3])}"
    if ":" not in condition and re.search("[<>=]", condition):
        raise ValueError(
            f"Unknown condition {quoted(condition)}. Compare a counter by >=, <=, >, < or =: `coins >= 2`."
        )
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
    if not all(map(_stands_alone, pieces)):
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


def gaps_in(fact: str) -> Span:
    low, _, high = fact.removeprefix("gap:").rstrip("+").partition("-")
    return int(low), 10**6 if fact.endswith("+") else int(high or low)
