"""Sweeping one number in a scenario, to see what it does to the value."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from typing import Any, NamedTuple

from game.scenario.check import checked
from game.scenario.check.explain import as_written
from game.scenario.merging import Merged
from game.scenario.problems import KeyPath, ScenarioError, key_of
from game.scenario.story import Story
from game.solver import Progress
from game.store.solved import solution_for
from game.tables import FrozenTable, entries, keys_of
from game.text.safe import quoted
from game.text.words import listing, suggestion

REACH = 4  # settings tried on each side of the file's own
FRACTIONS = ("worth", "score")  # swept in hundredths, a tenth at a time
NOT_ODDS = ("format", "minutes", "count", "on", "at", "if_gap", "trails")
UNSET = {"detour": 2, "tracking": 0, "shot_difficulty": 12, "around": 4}  # where to begin if the file has none


class UnknownKeyError(ValueError):
    pass


class Sweep(NamedTuple):
    key: str
    now: float | None
    values: dict[float, float]  # by setting
    nearest: float | None  # the setting whose value is nearest the target


def _is_one_of(path: KeyPath, keys: tuple[str, ...]) -> bool:
    """Under `add` it is a counter's name, whatever it looks like."""
    return bool(path) and path[-1] in keys and path[-2:-1] != ("add",)


def _numbers(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, float | None]]:
    if path == ("chase", "gap") and isinstance(value, list):
        yield path, sum(value) // 2
    elif _is_one_of(path, NOT_ODDS) and not isinstance(value, FrozenTable):
        return
    elif isinstance(value, FrozenTable | dict | list):
        for key, child in entries(value):
            yield from _numbers(child, (*path, key))
    elif (isinstance(value, int | float) and not isinstance(value, bool)) or (value is None and path[-1] in UNSET):
        yield path, value


def _parts(key: str) -> list[str]:
    return [part for part in re.split(r'[.\[\]"]+', key.casefold()) if part]


def _is_usual(story: Story, path: KeyPath) -> bool:
    """Whether the file gives this number, or format 1 had it."""
    table: Any = story.file
    for part in path[:-1]:
        table = dict(entries(table))[part]
    if not isinstance(table, FrozenTable):
        return True
    return path[-1] in vars(table) or keys_of(type(table))[str(path[-1])].since == 1


def _by_id(story: Story, path: KeyPath) -> str:
    """With an exit's ID, or a route's, in place of its number."""
    if path[0] != "places" or len(path) < 5 or not isinstance(at := path[3], int):
        return key_of(path)
    place = story.file.places[str(path[1])]
    name = (place.exits or [])[at].id if path[2] == "exits" else place.routes[at].obstacle
    return key_of((*path[:3], name or at, *path[4:]))


def _find(story: Story, key: str) -> tuple[KeyPath, float | None]:
    """The number that a key names. Any parts that single it out will do: `wolves.speed`."""
    numbers = dict(_numbers(story.file))
    names, wanted = {key_of(path): path for path in numbers}, _parts(key)

    def fits(name: str) -> bool:
        parts = iter(_parts(name))
        return _parts(name)[-1:] == wanted[-1:] and all(part in parts for part in wanted)

    found = [name for name in names if _parts(name) == wanted] or list(filter(fits, names))
    if not found:
        by_id = {name: _by_id(story, path) for name, path in names.items()}
        found = [name for name in names if fits(by_id[name])]
        found = [name for name in found if _parts(by_id[name])[-2:] == wanted[-2:]] or found
    # What only format 2 has is no rival to what the file says, or to the chase's own `detour`.
    found = [name for name in found if _is_usual(story, names[name])] or found
    if len(found) > 1:
        raise UnknownKeyError(f"{quoted(key)} could mean {listing(map(quoted, found[:8]), 'or')}.")
    if not found:
        raise UnknownKeyError(f"No number in this scenario is called {quoted(key)}.{suggestion(key, names)}")
    return names[found[0]], numbers[names[found[0]]]


class _Trials:
    def __init__(self, story: Story, path: KeyPath, progress: Progress) -> None:
        self.story, self.progress = story, progress
        self.merged = Merged(story.source, story.origin)
        self.data = self.merged.data
        self.path = (*(written := as_written(path, self.data)), *path[len(written) :])
        self.unit = 100 if _is_one_of(path, FRACTIONS) else 1
        self.values: dict[int, float] = {}

    def setting(self, units: int) -> float:
        return units / self.unit if self.unit > 1 else units

    def attempt(self, units: int) -> bool:
        """Whether the scenario is valid with this setting. If it is, its value is noted."""
        table: Any = (data := deepcopy(self.data))
        for part in self.path[:-1]:
            table = table[part] if isinstance(part, int) else table.setdefault(part, {})
        table[self.path[-1]] = self.setting(units)
        self.merged.data = data
        try:
            changed = checked(self.story.source, self.story.origin, self.story.numbers.rules, self.merged)
        except ScenarioError:
            return False
        self.values[units] = solution_for(changed.rules, self.progress).start_value()
        return True

    def home_in(self, target: float) -> int:
        """Step outwards while that helps, then halve the step that crosses the target."""

        def nearest() -> int:
            return min(self.values, key=lambda units: round(abs(self.values[units] - target), 9))

        step = max(self.unit // 10, 1)
        while step and (edge := nearest()) in (min(self.values), max(self.values)) and not self._crossing(target):
            if not self.attempt(edge + (step if edge == max(self.values) else -step)):
                step //= 2
            elif nearest() == edge:
                break
            else:
                step *= 2
        while (ends := self._crossing(target)) and ends[1] - ends[0] > 1 and self.attempt(sum(ends) // 2):
            pass
        return nearest()

    def _crossing(self, target: float) -> tuple[int, int] | None:
        pairs = pairwise(sorted(self.values))
        return next(((a, b) for a, b in pairs if (self.values[a] - target) * (self.values[b] - target) <= 0), None)


def sweep(story: Story, key: str, target: float | None, progress: Progress) -> Sweep:
    """Raises UnknownKeyError."""
    path, now = _find(story, key)
    trials = _Trials(story, path, progress)
    centre = round(trials.unit * (UNSET[str(path[-1])] if now is None else now))
    for offset in sorted(range(-REACH, REACH + 1), key=abs):
        trials.attempt(centre + offset * max(trials.unit // 10, 1))
    if not trials.values:
        raise UnknownKeyError(f"{quoted(key)} cannot be set in this scenario.")
    nearest = None if target is None else trials.setting(trials.home_in(target))
    values = {trials.setting(units): value for units, value in sorted(trials.values.items())}
    return Sweep(key_of(path), now, values, nearest)
