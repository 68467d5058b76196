"""A solution's tables, in sheets that can be stored and loaded apart: one for each place, and one for each trail."""

import json
from array import array
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from game.rules.model import Numbers
from game.rules.stage import Names, Stage

SIZE = "size"  # the sheet that has only the number of positions


class Sheet(NamedTuple):
    rows: dict[int, int]  # by a stage's code
    values: "memoryview[float]"

    def packed(self) -> bytes:
        head = json.dumps(list(self.rows), separators=(",", ":")).encode() + b"\n"
        return head + self.values.tobytes()


class Sheets(dict[str, Sheet]):
    def __init__(self, load: Callable[[str], bytes] | None = None, stored: Iterable[str] = ()) -> None:
        self._load, self._stored = load, list(stored)

    @property
    def names(self) -> list[str]:
        return self._stored or list(self)

    def __missing__(self, name: str) -> Sheet:
        if self._load is None:
            raise KeyError(name)
        head, _, values = self._load(name).partition(b"\n")
        return self.put(name, json.loads(head), memoryview(values))

    def put(self, name: str, codes: Iterable[int], values: memoryview) -> Sheet:
        self[name] = Sheet({code: row for row, code in enumerate(codes)}, values.cast("B").cast("d"))
        return self[name]

    @property
    def positions(self) -> int:
        return int(self[SIZE].values[0])

    def note_positions(self, count: int) -> None:
        self.put(SIZE, (), memoryview(array("d", [count])))


class Codes:
    """A stage as one whole number, which tells it from the others in its sheet."""

    def __init__(self, numbers: Numbers) -> None:
        self._bits = {name: 1 << at for at, name in enumerate([*numbers.creatures, *numbers.items])}
        self._places, self._mask = {name: at for at, name in enumerate(numbers.places)}, cache(self._mask_of)

    def _mask_of(self, held: Names, present: Names, taken: frozenset[int]) -> int:
        return sum(self._bits[name] for name in held | present) + (sum(1 << at for at in taken) << len(self._bits))

    def of(self, stage: Stage) -> int:
        code = self._mask(stage.held, stage.present, stage.taken)
        for count in stage.counters:
            code = code * 100 + count
        return self.moved_on((code * 10 + stage.stamina) * 10 + stage.hunter_stamina << 10, stage.progress)

    @staticmethod
    def moved_on(code: int, progress: int) -> int:
        return code + progress

    def sheet(self, place: str, trail: int | None = None) -> str:
        return str(self._places[place]) if trail is None else f"{self._places[place]}-{trail}"
