"""Choosing among the variants of a line."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from game.narration.stock import Book, Variant, narration
from game.play.dice import weighted, whim
from game.scenario.conditions import all_hold
from game.scenario.fields import Line, lines_of
from game.scenario.schema import ScenarioFile

# Each condition that holds makes a line this many times likelier. A story's own line counts as having three more.
FAVOUR, OWN = 3.0, 3
ECHO = 0.15
RARE = (".natural", ".spent")  # these count double, or their few lines would seldom be told

Said = TypeVar("Said", bound=Line | Variant)


def fitting(lines: Iterable[Said], facts: set[str]) -> list[Said]:
    return [line for line in lines if not line.when or all_hold(line.when, facts)]


def _particularity(conditions: Sequence[str]) -> int:
    return sum(1 + when.endswith(RARE) for when in conditions if not when.startswith("not "))


def _opening(text: str) -> list[str]:
    return re.sub(r"\b(quarry|hunter|other)\b", "actor", text[:60].lower()).split()[:2]


class Phrasebook:
    def __init__(self, file: ScenarioFile, seed: int) -> None:
        self.file, self.seed = file, seed
        self.told: Counter[str] = Counter()
        self._draws: Counter[str] = Counter()
        self._last: list[str] = []

    @cached_property
    def written(self) -> set[str]:
        """The lines that are the story's own."""
        return {line.words for _, line in lines_of(self.file)}

    def passage(self, lines: Sequence[Line], facts: set[str], counted: bool = False, peek: bool = False) -> str:
        """The most particular variant that fits, and every part that does.

        Unless it is `counted`, and not a `peek`, this changes nothing, so `look` may ask at any time.
        """
        fit = fitting(lines, facts)
        variants = [line for line in fit if line.also is None]
        most = max((len(line.when) for line in variants), default=0)
        texts = [line.text for line in variants if len(line.when) == most] or [""]
        if counted:
            texts = [text for text in texts if self.told[text] == min(self.told[each] for each in texts)]
        text = texts[int(whim("prose", self.seed, texts[0][:40]) * len(texts))]
        self.told[text] += counted and not peek
        at = next((index for index, line in enumerate(lines) if line.also is None), 0)
        before, after = (
            [line.words for line in fitting(part, facts) if line.also] for part in (lines[:at], lines[at:])
        )
        return "\n\n".join(filter(None, [*before, text, *after]))

    def pool(
        self, moment: str, book: Book, facts: set[str], own: Sequence[Line], alone: bool
    ) -> list[tuple[Line | Variant, int]]:
        """The lines that could be told, each with its favour. With `alone`, any of `own` that fit shut out the rest."""
        if replacing := fitting(self.file.narration.get(moment, ()), facts):
            return [(line, 0) for line in replacing]
        mine = fitting([*own, *self.file.extra_narration.get(moment, ())], facts)
        stock = [] if alone and mine else fitting(narration(book).get(moment, ()), facts)
        return [*((line, OWN) for line in mine), *((line, 0) for line in stock)]

    def sentence(self, pool: list[tuple[Line | Variant, int]], key: str, stale: str = "") -> str:
        """A line from among the least told. `stale` is the name of an obstacle that has only just been named."""
        if not pool:
            return ""
        least = min(self.told[line.words] for line, _ in pool)
        pool = [each for each in pool if self.told[each[0].words] == least]
        if self.file.format > 1:
            pool = [each for each in pool if each[0].words in self.written] or pool
        # Two sentences in a row that open alike read as a list.
        pool = [each for each in pool if _opening(each[0].words) != self._last] or pool
        self._draws[key] += 1
        weights = [FAVOUR ** (bonus + _particularity(line.when)) for line, bonus in pool]
        if stale:
            echoes = (stale in line.words or "bstacle}}" in line.words for line, _ in pool)
            weights = [weight * (ECHO if echo else 1) for weight, echo in zip(weights, echoes, strict=True)]
        text = pool[weighted(weights, whim("prose", self.seed, f"{key}|{self._draws[key]}"))][0].words
        self.told[text] += 1
        self._last = _opening(text)
        return text
