"""Filling a line's placeholders so that number, person and capitals come out right."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from game.scenario.prose import PRONOUNS, Slot, parse_line

_FORMS = {
    "you": ("you", "you", "your", "yours", "yourself"),
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "it": ("it", "it", "its", "its", "itself"),
    "they": PRONOUNS,
}
_IRREGULAR_VERBS = {"be": "is|are", "have": "has|have", "don't": "doesn't|don't"}
_IRREGULAR_PLURALS = {"goose": "geese", "mouse": "mice", "child": "children", "ox": "oxen", "human": "humans"}
_UNCHANGING = ("sheep", "deer", "fish", "folk", "people", "police", "men", "cattle", "undead")


class Noun(NamedTuple):
    name: str
    plural: bool = False
    pronoun: str = "it"

    def form(self, slot: Slot) -> str:
        if slot.form == "name":
            return self.name
        if slot.form == "owner":
            return self.owner
        if slot.form == "verb":
            return self.verb(slot.verb)
        pronoun = "they" if self.plural and self.pronoun != "you" else self.pronoun
        if slot.form == "they" and pronoun == "they" and not self.plural:
            return self.name  # a singular "they" would not agree with the singular verbs round it
        return _FORMS[pronoun][PRONOUNS.index(slot.form)]

    @property
    def owner(self) -> str:
        if self.pronoun == "you":
            return "your"
        return self.name + ("'" if self.plural and self.name.endswith("s") else "'s")

    @property
    def bare(self) -> str:
        return re.sub(r"^(the|an?) ", "", self.name, flags=re.IGNORECASE)

    def verb(self, plain: str) -> str:
        forms = _IRREGULAR_VERBS.get(plain, plain)
        singular, _, plural = forms.partition("|") if "|" in forms else (_with_s(plain, verb=True), "", plain)
        return plural if self.plural else singular

    def does(self, plain: str) -> str:
        return f"{self.name} {self.verb(plain)}"


YOU = Noun("you", True, "you")


def _with_s(word: str, verb: bool) -> str:
    if re.search(r"(s|x|z|ch|sh)$", word) or (verb and re.search(r"[^aeiou]o$", word)):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + "s"


def plural_of(name: str) -> str:
    """A best guess, for a creature that has only an ID."""
    last = name.rpartition(" ")[2]
    if last in _IRREGULAR_PLURALS:
        return name.removesuffix(last) + _IRREGULAR_PLURALS[last]
    if name.endswith(_UNCHANGING) or looks_plural(name) or not re.search(r"[a-z]$", name):
        return name
    changed = re.sub(r"(?<=l)f$|(?<=thie)f$|(?<=dwar)f$", "ves", re.sub(r"man$", "men", name))
    return changed if changed != name else _with_s(name, verb=False)


def looks_plural(name: str) -> bool:
    return bool(re.search(r"[^siu]s$", name))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def fill(text: str, nouns: Mapping[str, Noun]) -> str:
    words = []
    for part in parse_line(text):
        if isinstance(part, Slot):
            word = nouns[part.noun].form(part)
            words.append(capital(word) if part.capital else word)
        else:
            words.append(part)
    return "".join(words)
