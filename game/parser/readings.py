"""Each way that a line could be meant, scored once. A move is made only by a reading that is clearly ahead."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from game.parser.bags import MENTIONED, UNSHOWN, bag_of, fit
from game.parser.words import bare, vocabulary, words_of
from game.screen.blocks import Menu

CLEARLY = 0.095  # ahead of the next
ENOUGH = 0.6  # of evidence to act on
WEAK, NEUTRAL, NAME = 0.12, 0.5, 0.45  # what a match counts for, if the word is of that kind
STRANGE = 1.2  # what each word that a reading cannot account for takes from it


class Reading(NamedTuple):
    option: int | None  # in the menu. None where only a trick is named.
    evidence: float = 0.0
    strange: tuple[str, ...] = ()  # the words that it cannot account for
    push: bool = False
    item: str | None = None
    says_drop: bool = False
    bonus: float = 0.0  # for the words of its trick

    @property
    def score(self) -> float:
        return self.evidence + self.bonus - STRANGE * len(self.strange)

    @property
    def trick(self) -> tuple[bool, str | None, bool]:
        return self.push, self.item, self.says_drop


class Scorer:
    def __init__(self, menu: Menu, names: Collection[str] = (), lane: int | None = None) -> None:
        """`names` are those of whoever is there, which may come into any sentence. `lane` is the quarry's own."""
        self.menu, self.names, self.lane, self.words = menu, names, lane, vocabulary()
        self.bags = [
            bag_of(option.label, option.words, f"{option.prose} {' '.join(option.details[:1]) * (not option.cells)}")
            for option in menu.options
        ]
        self.labels = [words_of(option.label) for option in menu.options]

    def _position(self, word: str, option: int) -> float | None:
        """Whether a number or a lane's name is this option's. None for any other word."""
        words, plain, lane = self.words, bare(word), self.menu.options[option].lane
        if word.isdecimal():
            return 2.0 * (word.lstrip("0") == str(option + 1))
        if lane is not None and plain in words.onward:
            return 1.0 if lane == (1 if self.lane is None else self.lane) else None
        if (
            lane is not None
            and (named := next((at for at, each in enumerate(words.lanes) if plain in each), None)) is not None
        ):
            return 1.5 * (named == lane)
        return None

    def _weight(self, word: str, option: int, is_first: bool) -> float | None:
        """The evidence that one word gives. None if the option cannot account for it."""
        words, plain, bag = self.words, bare(word), self.bags[option]
        found, position = fit(word, bag), self._position(word, option)
        if word.isdecimal() and found and not is_first:
            return found
        if position is not None:
            return position or (found if found >= UNSHOWN and not word.isdecimal() else None)
        if way := next((each for each in words.ways_past if plain in each), None):
            others = frozenset[str]().union(*words.ways_past) - way
            return NEUTRAL if not way.isdisjoint(bag.names) else 0.0 if others.isdisjoint(bag.shown) else None
        if plain in words.weak:
            return (WEAK if plain in words.filler else NEUTRAL / 2) * (found >= UNSHOWN) if found else 0.0
        if word in self.names:
            return NAME * found
        if plain in words.neutral or plain in words.polite or word.endswith("ly"):
            return (
                found
                * (
                    NEUTRAL
                    if plain in ("go", "take", "try", "make", "get", "way") or found < UNSHOWN * UNSHOWN
                    else 0.8
                )
                * (found > MENTIONED)
            )
        return found or None

    def is_label(self, words: Sequence[str], option: int) -> bool:
        """Accents may be left off or put on, unless that is how another option spells the word."""
        label = self.labels[option]
        respelt = set(words).difference(label)
        return list(map(bare, label)) == list(map(bare, words)) and all(
            respelt.isdisjoint(each) for each in self.labels
        )

    def read(self, words: Sequence[str]) -> list[Reading]:
        """Of each option, and of none, by words that name no trick."""
        ordinals = {word: str(at) for at, group in enumerate(self.words.ordinals, 1) for word in group}
        ordinals |= dict.fromkeys(self.words.last, str(len(self.labels)))
        telling = [word for word in words if bare(word) not in self.words.weak | self.words.neutral - ordinals.keys()]
        if (
            telling
            and len(telling) < 3
            and all(bare(word) in ordinals and not any(word in bag.names for bag in self.bags) for word in telling)
        ):
            words = [ordinals[bare(telling[0])]]
        idle = self.words.weak | self.words.neutral | self.words.effort
        readings = [
            Reading(None, 0.0, tuple(word for word in words if bare(word) not in idle and word not in self.names))
        ]
        for option, label in enumerate(self.labels):
            weights = [self._weight(word, option, len(telling) == 1) for word in words]
            strange = tuple(word for word, weight in zip(words, weights, strict=True) if weight is None)
            is_whole = self.is_label(words, option) and not (len(words) == 1 and words[0].isdecimal())
            evidence = sum(filter(None, weights)) + is_whole * 3
            if len(words) == 1 and words[0] in label and not words[0].isdecimal():
                evidence = max(evidence, ENOUGH + CLEARLY * 2)  # one word of a label, however slight
            elif len(words) > 2 and MENTIONED in weights:
                evidence += ENOUGH - MENTIONED  # a word of its prose will do in a sentence, though not alone
            readings.append(Reading(option, evidence, () if is_whole else strange))
        return readings


def ranked(readings: Iterable[Reading]) -> list[Reading]:
    """The best reading of each meaning, the best first."""
    best: dict[object, Reading] = {}
    for each in sorted(readings, key=lambda each: -each.score):
        best.setdefault((each.option, each.trick), each)
    return list(best.values())


def rivals(readings: Sequence[Reading]) -> list[Reading]:
    return [each for each in readings if each.score > readings[0].score - CLEARLY]


def is_sure(readings: Sequence[Reading]) -> bool:
    first = readings[0]
    is_direct = first.evidence >= ENOUGH or (first.evidence >= MENTIONED and first.bonus)
    return len(rivals(readings)) == 1 and not first.strange and bool(is_direct)
