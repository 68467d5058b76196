"""Checks between keys. They read the raw data, so that they are reported together with any wrong types."""

from collections import Counter
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from game.rules.model import ENDINGS, OPEN, SIDES
from game.scenario.fields import ends_of
from game.scenario.library import BUILT_IN_SETTINGS, setting_named
from game.scenario.problems import KeyPath, Problem
from game.scenario.text import listing, quoted, suggestion

MOST_LOOPS = 10
Raw = dict[str, Any]
Problems = Iterator[Problem]


def _table(value: object) -> Raw:
    return value if isinstance(value, dict) else {}


def tables_in(value: object) -> dict[str, Raw]:
    return {name: _table(each) for name, each in _table(value).items()}


def rows_in(value: object) -> list[Raw]:
    return [_table(each) for each in value] if isinstance(value, list) else []


def _names(value: object) -> list[str]:
    return [name for name in (value if isinstance(value, list) else [value]) if isinstance(name, str)]


def _unknown(path: KeyPath, value: object, known: Collection[str], what: str) -> Problems:
    for name in _names(value):
        if name not in known:
            yield Problem(path, f"There is no {what} called {quoted(name)}.{suggestion(name, known)}")


class Links:
    def __init__(self, data: Raw, rules: str) -> None:
        self.data, self.rules = data, rules
        self.creatures = {side: tables_in(_table(data.get(side)).get("creatures")) for side in SIDES}
        self.items = {side: tables_in(_table(data.get(side)).get("items")) for side in SIDES}
        self.everyone = self.creatures["quarry"] | self.creatures["hunter"]
        self.needable = self.items["quarry"] | self.everyone
        self.places = tables_in(data.get("places"))
        self.destinations = tables_in(data.get("destinations"))
        self.targets = self.places | self.destinations
        self.settings = tables_in(data.get("settings"))

    def problems(self) -> Problems:
        for check in (self._chase, self._sides, self._shared_names, self._endings, self._settings, self._loops):
            yield from check()
        for name, place in self.places.items():
            yield from self._place(("places", name), place)

    def _chase(self) -> Problems:
        chase = _table(self.data.get("chase"))
        gap, limit = ends_of(chase.get("gap", [15, 25])), chase.get("outrun_at", 40)
        if gap and type(limit) is int and 2 <= limit <= gap[1] < 500:
            if "gap" in chase:
                yield Problem(("chase", "gap"), f"The gap must start below `outrun_at`, which is {limit}.")
            else:
                yield Problem(("chase", "outrun_at"), "This must be above the default gap of [15, 25]. Set `gap` too.")
        yield from _unknown(("chase", "start"), chase.get("start"), self.places, "place")
        if "start" not in chase and len(self.places) > 1:
            yield Problem(("chase", "start"), "With several places, [chase] needs `start` to name the first.")
        if self.rules == "routes" and not self.places:
            yield Problem(("places",), 'The routes rules need a place. Add [places.NAME] with setting = "forest".')

    def _sides(self) -> Problems:
        for side in SIDES:
            creatures = self.creatures[side]
            if side in self.data and all(each.get("present") is False for each in creatures.values()):
                yield Problem((side, "creatures"), f"The {side} needs at least one creature present at the start.")
            for name, creature in creatures.items():
                path = (side, "creatures", name, "carries")
                yield from _unknown(path, creature.get("carries"), creatures, f"creature of the {side}'s")
                for rider in _names(creature.get("carries")):
                    if _names(creatures.get(rider, {}).get("carries")):
                        yield Problem(path, f"{quoted(rider)} has `carries` itself, and so cannot be carried.")
        total = 0.0
        for name, item in self.items["quarry"].items():
            worth = item.get("worth")
            if isinstance(worth, int | float) and 0 < worth <= 1 and (total := total + worth) > 1 + 1e-9:
                message = f"With this item, `worth` adds up to {total:.10g}. Over all items it must be at most 1."
                yield Problem(("quarry", "items", name, "worth"), message)
                break

    def _shared_names(self) -> Problems:
        things = [((side, "creatures"), self.creatures[side], f"a creature of the {side}'s") for side in SIDES]
        things += [((side, "items"), self.items[side], f"an item of the {side}'s") for side in SIDES]
        spots = [(("places",), self.places, "a place"), (("destinations",), self.destinations, "a destination")]
        for taken, groups in ((dict[str, str](), things), (dict.fromkeys(ENDINGS, "an ending"), spots)):
            for path, names, what in groups:
                for name in names:
                    if name in taken:
                        yield Problem((*path, name), f"{quoted(name)} is already the name of {taken[name]}. Rename it.")
                    taken[name] = what

    def _endings(self) -> Problems:
        for name, ending in tables_in(self.data.get("endings")).items():
            yield from _unknown(("endings", name), name.strip().casefold(), ENDINGS, "ending")
            if name.strip().casefold() == "caught" and "score" in ending:
                yield Problem(("endings", name, "score"), "Being caught always scores 0. Remove `score`.")

    def _settings(self) -> Problems:
        for name, setting in self.settings.items():
            if name.casefold() == OPEN:
                yield Problem(("settings", name), "Open ground has no routes, so `open` cannot be replaced. Rename it.")
            spans = [ends_of(row.get("on")) for row in rows_in(setting.get("routes"))]
            faces: Counter[int] = Counter()
            for index, (low, high) in enumerate(span or (1, 0) for span in spans):
                covered = range(max(low, 1), min(high, 20) + 1)
                if twice := [str(face) for face in covered if faces[face]]:
                    path = ("settings", name, "routes", index, "on")
                    yield Problem(path, f"An earlier row already covers {listing(twice)}.")
                faces.update(covered)
            bare = [str(face) for face in range(1, 21) if not faces[face]]
            if bare and all(spans) and isinstance(setting.get("routes"), list):
                yield Problem(
                    ("settings", name, "routes"), f"No row covers {listing(bare)}. Each of 1 to 20 needs one."
                )

    def _place(self, path: KeyPath, place: Raw) -> Problems:
        setting, has_length = place.get("setting"), "length" in place
        if isinstance(setting, str):
            setting = setting_named(setting, self.settings)
            if setting not in self.settings:
                yield from _unknown((*path, "setting"), setting, [*BUILT_IN_SETTINGS, OPEN, *self.settings], "setting")
        if setting is None and place.get("length") != 0:
            yield Problem((*path, "setting"), "A place needs a `setting`, unless it is a scene with length = 0.")
        if setting == OPEN and not has_length:
            yield Problem((*path, "setting"), "Open ground needs a `length` and `exits`, or it might never end.")
        if has_length and place.get("exits", []) == []:
            yield Problem((*path, "length"), "A place with a `length` needs at least one exit in `exits`.")
        if not has_length:
            if "exits" in place:
                yield Problem((*path, "exits"), "A place with `exits` needs a `length`: how far away they are.")
            for key in ("cover", "outrun"):
                if place.get(key) is False:
                    yield Problem((*path, key), f"`{key} = false` needs a `length`, or the chase might never end.")
        for index, way in enumerate(rows_in(place.get("exits"))):
            yield from self._exit((*path, "exits", index), way)

    def _exit(self, path: KeyPath, way: Raw) -> Problems:
        yield from _unknown((*path, "needs"), way.get("needs"), self.needable, "creature, or item of the quarry's,")
        if "check" in way and "fail" not in way:
            yield Problem((*path, "check"), "An exit with a `check` needs a `fail`, such as { gap_change = -5 }.")
        if "fail" in way and "check" not in way:
            yield Problem((*path, "fail"), "An exit with a `fail` needs a `check` to fail.")
        for where, outcome in ((path, way), ((*path, "fail"), _table(way.get("fail")))):
            to = outcome.get("to")
            if not isinstance(to, str) or to.casefold() != "caught":
                yield from _unknown((*where, "to"), to, self.targets, "place or destination")
            elif outcome is way and to not in self.targets:
                yield Problem((*where, "to"), "Only a `fail` can lead to `caught`.")
            for add, remove, known, what in (
                ("gains", "loses", self.items["quarry"], "item of the quarry's"),
                ("joins", "leaves", self.everyone, "creature"),
            ):
                yield from _unknown((*where, add), outcome.get(add), known, what)
                yield from _unknown((*where, remove), outcome.get(remove), known, what)
                for name in sorted(set(_names(outcome.get(add))) & set(_names(outcome.get(remove)))):
                    yield Problem((*where, remove), f"{quoted(name)} cannot be in both `{add}` and `{remove}`.")

    def _loops(self) -> Problems:
        keys: dict[tuple[str, str], KeyPath] = {}
        for name, place in self.places.items():
            for index, way in enumerate(rows_in(place.get("exits"))):
                for key, to in ((("to",), way.get("to")), (("fail", "to"), _table(way.get("fail")).get("to"))):
                    if isinstance(to, str) and to in self.places:
                        keys[name, to] = ("places", name, "exits", index, *key)
        for _ in range(MOST_LOOPS):
            sorter: TopologicalSorter[str] = TopologicalSorter()
            for name, to in keys:
                sorter.add(name)
                sorter.add(to, name)
            try:
                sorter.prepare()
                return
            except CycleError as error:
                loop = error.args[1]
            shown = " -> ".join(map(quoted, loop[:20])) + " -> ..." * (len(loop) > 20)
            yield Problem(keys.pop((loop[-2], loop[-1])), f"This exit closes a loop: {shown}. Exits never lead back.")
