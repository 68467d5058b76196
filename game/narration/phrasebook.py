"""Choosing among the variants of a line."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from game.play.dice import weighted, whim
from game.scenario.fields import Line
from game.scenario.schema import ScenarioFile
from game.story.stock import Variant, narration

# Each condition that holds makes a line this many times likelier. A story's own line counts as having three more.
FAVOUR, OWN = 3.0, 3
ECHO = 0.15
RARE = (".natural", ".spent")  # these count double, or their few lines would seldom be told


def _fitting(lines: Iterable[Line | Variant], facts: set[str]) -> list[Line | Variant]:
    fitting = []
    for line in lines:
        for when in line.when:
            if when not in facts and (when[:4] != "not " or when[4:] in facts):
                break
        else:
            fitting.append(line)
    return fitting


def _particularity(conditions: Sequence[str]) -> int:
    return sum(1 + when.endswith(RARE) for when in conditions if not when.startswith("not "))


def _opening(text: str) -> list[str]:
    return re.sub(r"\b(quarry|hunter|other)\b", "actor", text[:60].lower()).split()[:2]


class Phrasebook:
    def __init__(self, file: ScenarioFile, seed: int) -> None:
        self.file, self.seed = file, seed
        self._told: Counter[str] = Counter()
        self._draws: Counter[str] = Counter()
        self._last: list[str] = []

    def passage(self, lines: Sequence[Line], facts: set[str]) -> str | None:
        """The most particular variant that fits. This changes nothing, so `look` may ask at any time."""
        fitting = _fitting(lines, facts)
        if not fitting:
            return None
        most = max(len(line.when) for line in fitting)
        texts = [line.text for line in fitting if len(line.when) == most]
        return texts[int(whim("prose", self.seed, texts[0][:40]) * len(texts))]

    def sentence(
        self, moment: str, facts: set[str], turn: int, own: Sequence[Line] = (), alone: bool = False, stale: str = ""
    ) -> str:
        """A line for the moment, from among the least told. With `alone`, any of `own` that fit shut out the rest.

        `stale` is the name of an obstacle that has only just been named.
        """
        pool = [(line, 0) for line in _fitting(self.file.narration.get(moment, ()), facts)]
        if not pool:
            mine = _fitting([*own, *self.file.extra_narration.get(moment, ())], facts)
            pool = [(line, OWN) for line in mine]
            if not (alone and mine):
                pool += [(line, 0) for line in _fitting(narration().get(moment, ()), facts)]
        if not pool:
            return ""
        least = min(self._told[line.text] for line, _ in pool)
        pool = [each for each in pool if self._told[each[0].text] == least]
        # Two sentences in a row that open alike read as a list.
        pool = [each for each in pool if _opening(each[0].text) != self._last] or pool
        key = f"{turn}|{moment}"
        self._draws[key] += 1
        weights = [FAVOUR ** (bonus + _particularity(line.when)) for line, bonus in pool]
        if stale:
            echoes = (stale in line.text or "bstacle}}" in line.text for line, _ in pool)
            weights = [weight * (ECHO if echo else 1) for weight, echo in zip(weights, echoes, strict=True)]
        text = pool[weighted(weights, whim("prose", self.seed, f"{key}|{self._draws[key]}"))][0].text
        self._told[text] += 1
        self._last = _opening(text)
        return text
