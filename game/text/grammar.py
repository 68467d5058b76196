"""Nouns and verbs, so that number, person and capitals come out right."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.text.markup import closed_up, fitted
from game.text.messages import _, _n, _p, spoken
from game.text.template import PRONOUNS, Include, Slot, parse_line
from game.text.words import capital

_FORMS = {
    "you": ("you", "you", "your", "yours", "yourself"),
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "it": ("it", "it", "its", "its", "itself"),
    "they": PRONOUNS,
}
_PAIRS = [
    pair.split("|")
    for pair in (
        "is|are", "was|were", "has|have", "does|do", "goes|go", "isn't|aren't", "wasn't|weren't", "hasn't|haven't",
        "doesn't|don't", "quizzes|quiz", "whizzes|whiz", "stomachs|stomach", "solos|solo", "demos|demo",
    )
]  # fmt: skip
_IRREGULAR_VERBS = {form: pair for pair in _PAIRS for form in pair} | {"be": _PAIRS[0], "am": _PAIRS[0]}
_SAME_FOR_ALL = re.compile(
    r"(can|could|may|might|must|shall|should|will|would|ought|had|did)(n't)?|cannot|can't|won't|shan't"
    r"|(?!(?:emb|shr|sh|sl|w|b)ed$)\w+[^e]ed"
)
_IRREGULAR_PLURALS = {"goose": "geese", "mouse": "mice", "child": "children", "ox": "oxen", "human": "humans"}
_UNCHANGING = ("sheep", "deer", "fish", "folk", "people", "police", "men", "cattle", "undead")


class Noun(NamedTuple):
    name: str
    plural: bool = False
    pronoun: str = "it"
    forms: tuple[tuple[str, str], ...] = ()  # as its author gives them. They come before any rule.
    is_english: bool = True  # otherwise no ending, article or pronoun is put on it

    @property
    def is_you(self) -> bool:
        return self.pronoun == "you"

    def declined(self, form: str | None) -> str:
        """For a message."""
        return self.short if form is None else self.form(Slot("", form, ""))

    def form(self, slot: Slot) -> str:
        if given := dict(self.forms).get(slot.verb or slot.form):
            return given
        if slot.form == "verb":
            return self.verb(slot.verb)
        if slot.form == "bare":
            return self.bare
        if not self.is_english or slot.form not in ("owner", *PRONOUNS):
            return self.name
        if slot.form == "owner":
            return self.owner
        pronoun = "they" if self.plural and not self.is_you else self.pronoun
        if slot.form == "they" and self.is_you:
            return self.name
        if slot.form == "they" and pronoun == "they" and not self.plural:
            return self.short  # a singular "they" would not agree with the singular verbs round it
        return _FORMS[pronoun][PRONOUNS.index(slot.form)]

    @property
    def short(self) -> str:
        """Without the title in a name such as "Orla, Warden of the Marsh"."""
        first, *titles = self.name.split(", ")
        return first if len(titles) == 1 and not (self.plural and re.search(r"\b(and|&) ", titles[0])) else self.name

    @property
    def owner(self) -> str:
        if self.is_you:
            return dict(self.forms).get("their", "your")
        return self.short + ("'" if self.plural and self.short.endswith("s") else "'s")

    @property
    def bare(self) -> str:
        """Without its article."""
        articles = (
            _p("articles that a short name leaves out", "the a an").split()
            if self.is_english or not spoken().is_english
            else []
        )
        first, _space, rest = self.short.partition(" ")
        return dict(self.forms).get("bare") or (rest if rest and first.casefold() in articles else self.short)

    def verb(self, given: str) -> str:
        forms = given.split("|") if "|" in given else _verb_forms(given) if self.is_english else [given, given]
        return forms[-1 if self.is_you else self.plural]


def given_forms(text: str) -> dict[str, str]:
    """From a catalogue's `plural; dative=den Förstern`."""
    pairs = (each.partition("=") for each in text.split(";"))
    return {name.strip(): form.strip() for name, _sign, form in pairs if name.strip()}


def you() -> Noun:
    return Noun(_p("the player", "you"), True, "you", is_english=spoken().is_english)


def told(who: Noun, of_you: str, of_one: str, of_many: str, /, **values: object) -> str:
    """A message about somebody, who may be the player."""
    return _(of_you, **values) if who.is_you else _n(of_one, of_many, 2 if who.plural else 1, who=who, **values)


def looks_inflected(verb: str) -> bool:
    """Whether a verb that should be in its plain form seems to have its "s" already."""
    return "|" not in verb and verb not in _IRREGULAR_VERBS and bool(re.search(r"[^siua]s$", verb))


def _verb_forms(given: str) -> list[str]:
    """The singular and the plural."""

    if (plain := given.replace("’", "'")) in _IRREGULAR_VERBS:
        return _IRREGULAR_VERBS[plain]
    if _SAME_FOR_ALL.fullmatch(plain):
        return [given, given]
    if looks_inflected(given):
        stems = (re.sub(r"(?<=..)ies$", "y", given), re.sub(r"(ss|x|zz|ch|sh|[^hte]o)es$", r"\1", given), given[:-1])
        return [given, next(stem for stem in stems if stem != given)]
    return [_with_s(given, verb=True), given]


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


def fill(
    text: str, noun_for: Callable[[str], tuple[Noun, bool]], part: Callable[[str], str], count: Callable[[str], int]
) -> str:
    """`noun_for` gives a placeholder's noun and whether it takes a capital, and `part` the words of a named part."""
    words, open_title, is_gap = "", False, False
    for piece in parse_line(text):
        if isinstance(piece, Slot):
            noun, is_capital = noun_for(piece.noun)
            word = capital(noun.form(piece)) if is_capital else noun.form(piece)
        elif isinstance(piece, Include):
            word = fitted(part(piece.part), words)

        else:
            word = piece if isinstance(piece, str) else str(count(piece[0]))
        if is_gap and word:
            words, word = closed_up(words, word)
        # A title is closed by a comma, unless other punctuation follows. A lone space always leads to another word.
        words += "," + word if open_title and re.match(r"\s+(\w|$)", word) else word
        open_title = isinstance(piece, Slot) and piece.form == "name" and noun.short != noun.name
        is_gap = not word and (is_gap or isinstance(piece, Include))
    return words
