"""The words that belong to one thing, and how well a typed word fits them."""

import re
from itertools import pairwise
from typing import NamedTuple

from game.parser.words import bare, is_slip_for, stem, vocabulary, words_of

EXACT, STEMMED, ALIKE, BEGUN, SLIPPED, MENTIONED = 1.0, 0.9, 0.75, 0.7, 0.7, 0.4
UNSHOWN = 0.9  # a word that names a thing, but is not on the screen, counts for this much


class Bag(NamedTuple):
    """The words for one thing: those that it shows, others that name it, and those of the prose about it."""

    shown: frozenset[str]
    others: frozenset[str] = frozenset()
    prose: frozenset[str] = frozenset()

    @property
    def names(self) -> frozenset[str]:
        return self.shown | self.others


def bag_of(shown: str, others: str = "", prose: str = "") -> Bag:
    words, weak = words_of(shown), vocabulary().weak
    joined = (one + another for one, another in pairwise(words) if weak.isdisjoint((one, another)))
    mentioned = frozenset(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\{.*?\}\}", "", prose.casefold())))
    return Bag(
        frozenset(words),
        frozenset([*words_of(others), *filter(str.isalpha, joined)]),
        mentioned - weak - vocabulary().neutral,
    )


def _fit(word: str, known: frozenset[str]) -> float:
    if word in known:
        return EXACT
    plain, known_words = bare(word), {bare(each) for each in known}
    if plain in known_words:
        return STEMMED
    if word.isdigit() or plain in vocabulary().weak:
        return 0.0
    if any(each[:2] == plain[:2] and stem(each) == stem(word) for each in known_words):
        return STEMMED
    if any(not group.isdisjoint(known_words) for group in vocabulary().alike if plain in group or stem(word) in group):
        return ALIKE
    if plain not in vocabulary().neutral and any(each.startswith(plain) for each in known_words - vocabulary().weak):
        return BEGUN
    if len(plain) > 3 and any(each.endswith(plain) and len(each) > len(plain) + 2 for each in known_words):
        return BEGUN  # a sinkhole is a hole
    return SLIPPED if any(is_slip_for(plain, each) for each in known_words) else 0.0


def fit(word: str, bag: Bag) -> float:
    """From 0, for a word that has nothing to do with it."""
    return max(_fit(word, bag.shown), UNSHOWN * _fit(word, bag.others)) or MENTIONED * (word in bag.prose)
