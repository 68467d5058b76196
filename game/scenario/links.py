"""Checks between keys. They read the raw data, so that they are reported together with any wrong types."""

from collections import Counter
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from game.rules.model import ENDINGS, OPEN
from game.rules.stage import SIDES
from game.scenario.fields import ends_of
from game.scenario.library import BUILT_IN_SETTINGS, setting_named
from game.scenario.problems import KeyPath, Problem
from game.scenario.schema import ChaseTable
from game.text.safe import clipped, one_line, quoted
from game.text.words import listing, suggestion

MOST_LOOPS = 10
ROUTE_OUTCOMES = ("pass", "fail", "hunter_fail")
_USUAL = ChaseTable.model_construct()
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
        self.marks = {side: tables_in(_table(data.get(side)).get("marks")) for side in SIDES}
        self.all_marks = self.marks["quarry"] | self.marks["hunter"]
        self.gainable = self.items["quarry"] | self.all_marks
        self.needable = self.gainable | self.everyone
        self.chapters = tables_in(data.get("chapters"))
        self.is_first_format = data.get("format", 1) == 1
        self.chase = _table(data.get("chase"))
        self.limit = self.chase.get("outrun_at", _USUAL.outrun_at)
        self.places = tables_in(data.get("places"))
        self.destinations = tables_in(data.get("destinations"))
        self.targets = self.places | self.destinations
        self.settings = tables_in(data.get("settings"))

    def problems(self) -> Problems:
        for check in (
            self._chase,
            self._sides,
            self._shared_names,
            self._endings,
            self._settings,
            self._chapters,
            self._loops,
        ):
            yield from check()
        for name, place in self.places.items():
            yield from self._place(("places", name), place)

    def _chase(self) -> Problems:
        chase, limit = self.chase, self.limit
        gap = ends_of(chase.get("gap", _USUAL.gap))
        if gap and type(limit) is int and 2 <= limit <= gap[1] < 500:
            if "gap" in chase:
                yield Problem(("chase", "gap"), f"The gap must start below `outrun_at`, which is {limit}.")
            else:
                yield Problem(("chase", "outrun_at"), f"This must be above the default gap of {gap}. Set `gap` too.")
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
        for name, item in (self.items["quarry"] | self.marks["quarry"]).items():
            worth = item.get("worth")
            if isinstance(worth, int | float) and 0 < worth <= 1 and (total := total + worth) > 1 + 1e-9:
                message = (
                    f"With this one, `worth` adds up to {total:.10g}. Over all items and marks it must be at most 1."
                )
                yield Problem(("quarry", "marks" if name in self.all_marks else "items", name, "worth"), message)
                break

    def _shared_names(self) -> Problems:
        things = [((side, "creatures"), self.creatures[side], f"a creature of the {side}'s") for side in SIDES]
        things += [((side, "items"), self.items[side], f"an item of the {side}'s") for side in SIDES]
        things += [((side, "marks"), self.marks[side], f"a mark of the {side}'s") for side in SIDES]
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
            for index, row in enumerate(rows_in(setting.get("routes"))):
                yield from self._row(("settings", name, "routes", index), row)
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
            stakes = "A route with a `pass`, `fail` or `hunter_fail` can be used only in a place with a `length`."
            for index, row in enumerate(rows_in(place.get("routes"))):
                yield from (Problem((*path, "routes", index, key), stakes) for key in ROUTE_OUTCOMES if key in row)
            if any(row.keys() & ROUTE_OUTCOMES for row in rows_in(self.settings.get(str(setting), {}).get("routes"))):
                yield Problem((*path, "setting"), f"{stakes} This setting has one.")
        yield from _unknown((*path, "chapter"), place.get("chapter"), self.chapters, "chapter")
        for index, row in enumerate(rows_in(place.get("routes"))):
            yield from self._row((*path, "routes", index), row)
        for index, way in enumerate(rows_in(place.get("exits"))):
            yield from self._exit((*path, "exits", index), way)

    def _exit(self, path: KeyPath, way: Raw) -> Problems:
        yield from self._terms(path, way)
        if "check" in way and "fail" not in way:
            yield Problem((*path, "check"), "An exit with a `check` needs a `fail`, such as { gap_change = -5 }.")
        if "fail" in way and "check" not in way:
            yield Problem((*path, "fail"), "An exit with a `fail` needs a `check` to fail.")
        for where, outcome in ((path, way), ((*path, "fail"), _table(way.get("fail")))):
            to = outcome.get("to")
            if not isinstance(to, str) or to.casefold() != "caught":
                yield from _unknown((*where, "to"), to, self.targets, "place or destination")
            elif outcome is way and to not in self.targets and self.is_first_format:
                yield Problem((*where, "to"), "Only a `fail` can lead to `caught`, unless the file has format = 2.")
            yield from self._outcome(where, outcome)

    def _terms(self, path: KeyPath, table: Raw) -> Problems:
        for key, opposite in (("needs", "unless"), ("unless", "needs")):
            for name in _names(table.get(key)):
                if name not in self.needable and name.lower().startswith("not "):
                    message = f'There is no `not` here. Write {opposite} = "{clipped(one_line(name[4:].strip()))}"'
                    yield Problem((*path, key), message + ", with format = 2 at the top" * self.is_first_format + ".")
                else:
                    yield from _unknown((*path, key), name, self.needable, "creature, mark, or item of the quarry's,")

    def _outcome(self, path: KeyPath, outcome: Raw) -> Problems:
        for add, remove, known, what in (
            ("gains", "loses", self.gainable, "mark, or item of the quarry's,"),
            ("joins", "leaves", self.everyone, "creature"),
        ):
            yield from _unknown((*path, add), outcome.get(add), known, what)
            yield from _unknown((*path, remove), outcome.get(remove), known, what)
            for name in sorted(set(_names(outcome.get(add))) & set(_names(outcome.get(remove)))):
                yield Problem((*path, remove), f"{quoted(name)} cannot be in both `{add}` and `{remove}`.")
        gap = outcome.get("gap") if path[2] != "routes" else None
        if gap is not None and "gap_change" in outcome and path[0] == "places":
            yield Problem((*path, "gap"), "An outcome sets `gap` or has a `gap_change`, and not both.")
        if type(gap) is int and type(self.limit) is int and self.limit <= gap < 500:
            yield Problem((*path, "gap"), f"The gap must be below `outrun_at`, which is {self.limit}.")

    def _row(self, path: KeyPath, row: Raw) -> Problems:
        yield from self._terms(path, row) if path[0] == "places" else ()
        for key in ROUTE_OUTCOMES:
            yield from self._outcome((*path, key), outcome := _table(row.get(key)))
            if key == "pass":
                continue
            wrongs = [
                ("gains", f"gain the item {quoted(n)}")
                for n in _names(outcome.get("gains"))
                if n in self.items["quarry"]
            ]
            wrongs += [
                ("loses", f"lose the mark {quoted(n)}") for n in _names(outcome.get("loses")) if n in self.all_marks
            ]
            for stamina in ("stamina_change", "hunter_stamina_change"):
                wrongs += [(stamina, "add stamina")] * (type(change := outcome.get(stamina)) is int and change > 0)
            for where, wrong in wrongs:
                why = "It makes no progress, so the chase could go round in circles. Put this in `pass`."
                yield Problem((*path, key, where), f"A failure cannot {wrong}. {why}")

    def _instead(self, chapter: object) -> dict[str, Raw]:
        return {end: each for end, each in tables_in(self.chapters.get(str(chapter))).items() if end in ENDINGS}

    def _chapters(self) -> Problems:
        for name in self.chapters:
            for ending, outcome in self._instead(name).items():
                path, to = ("chapters", name, ending), outcome.get("to")
                yield from self._outcome(path, outcome)
                if isinstance(to, str) and to.casefold() == "caught" and to not in self.targets:
                    yield Problem(
                        (*path, "to"), "A chapter's outcome cannot lead to `caught`. Name a place or destination."
                    )
                else:
                    yield from _unknown((*path, "to"), to, self.targets, "place or destination")
                if isinstance(to, str) and to in self.places and "gap" not in outcome:
                    yield Problem((*path, "to"), "On the way to a place, a chapter's outcome must set `gap`.")

    def _loops(self) -> Problems:
        keys: dict[tuple[str, str], KeyPath] = {}
        for name, place in self.places.items():
            for index, way in enumerate(rows_in(place.get("exits"))):
                for key, to in ((("to",), way.get("to")), (("fail", "to"), _table(way.get("fail")).get("to"))):
                    if to == name and place.get("length") == 0:
                        if self.is_first_format:
                            message = (
                                "An exit that leads back to its own scene is a loop, and needs format = 2 at the top."
                            )
                            yield Problem(("places", name, "exits", index, *key), message)
                    elif isinstance(to, str) and to in self.places:
                        keys[name, to] = ("places", name, "exits", index, *key)
            for ending, outcome in self._instead(place.get("chapter")).items() if "chapter" in place else ():
                if isinstance(to := outcome.get("to"), str) and to in self.places:
                    keys[name, to] = ("chapters", str(place["chapter"]), ending, "to")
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
            path = keys.pop((loop[-2], loop[-1]))
            rule = "This exit closes a loop: {}. Exits never lead back, except in a scene to that same scene."
            if path[0] == "chapters":
                rule = (
                    "This outcome closes a loop: {}. It leads on from every place of its chapter, "
                    "so it must go past them."
                )
            yield Problem(path, rule.format(shown))
