"""Checks between keys. They read the raw data, so that they are reported together with any wrong types."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import Any

from game.rules.model import ENDINGS, OPEN
from game.rules.stage import SIDES
from game.scenario.check.models import ends_of
from game.scenario.conditions import tidy_condition
from game.scenario.hubs import hubs_in
from game.scenario.library import BUILT_IN_SETTINGS, setting_named
from game.scenario.problems import KeyPath, Problem
from game.scenario.schema import FORMAT, ChaseTable
from game.text.safe import clipped, one_line, quoted, toml_key
from game.text.words import listing, suggestion

MOST_LOOPS = 10
MOST_TRAILS = 50
ROUTE_OUTCOMES = ("pass", "fail", "hunter_fail")
_USUAL = ChaseTable()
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
        self.version: int = version if type(version := data.get("format", 1)) is int else FORMAT
        self.is_first_format = self.version == 1
        self.own_counters = {side: tables_in(_table(data.get(side)).get("counters")) for side in SIDES}
        self.counters = self.own_counters["quarry"] | self.own_counters["hunter"]
        self.habits = rows_in(_table(data.get("hunter")).get("habits"))
        self.resorts = rows_in(_table(data.get("quarry")).get("last_resorts"))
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
            self._counters,
        ):
            yield from check()
        for name, place in self.places.items():
            yield from self._place(("places", name), place)

    def rule_conditions(self) -> Iterator[tuple[KeyPath, list[str], tuple[str, ...]]]:
        """Each `when` that the rules read, with what it may ask about besides the usual."""
        tables: list[tuple[KeyPath, Raw, tuple[str, ...]]] = [
            *(((side, "counters", name), each, ()) for side in SIDES for name, each in self.own_counters[side].items()),
            *((("hunter", "habits", at), each, ("gap", "kind", "obstacle")) for at, each in enumerate(self.habits)),
            *((("quarry", "last_resorts", at), each, ()) for at, each in enumerate(self.resorts)),
        ]
        for name, place in self.places.items():
            for key, also in (("routes", ()), ("exits", ("gap",))):
                tables += [(("places", name, key, at), each, also) for at, each in enumerate(rows_in(place.get(key)))]
        for path, table, more in tables:
            with suppress(ValueError):  # it is reported with the wrong types
                yield path, list(map(tidy_condition, _names(table.get("when")))), more

    def _counters(self) -> Problems:
        for side in SIDES:
            for name, counter in self.own_counters[side].items():
                path, start, most = (side, "counters", name), counter.get("start"), counter.get("max")
                if type(start) is int and type(most) is int and start > most:
                    yield Problem((*path, "start"), f"This must be at most `max`, which is {most}.")
                if str(to := counter.get("at_zero")).casefold() != "caught":
                    yield from _unknown((*path, "at_zero"), to, [*self.destinations, "caught"], "destination")
        for index, resort in enumerate(self.resorts):
            yield from self._outcome(("quarry", "last_resorts", index), resort)

    def _trails(self, path: KeyPath, place: Raw, setting: object) -> Problems:
        trails, length = rows_in(place.get("trails")), place.get("length")
        if trails and (not length or setting == OPEN):
            needs = (
                "a `length` of 1 or more" if not length else f"routes, and {quoted(place['setting'])} is open ground"
            )
            yield Problem((*path, "trails"), f"A place with trails needs {needs}.")
            return
        if len(trails) > MOST_TRAILS:
            yield Problem(
                (*path, "trails"), f"A place may have up to {MOST_TRAILS} trails, and this has {len(trails)}."
            )
        for (index, trail), key in product(enumerate(trails), ("routes", "swings")):
            if not isinstance(stretches := trail.get(key), list):
                continue
            if len(stretches) != length and type(length) is int:
                message = f"This needs one stretch for each step of `length`: {length}, not {len(stretches)}."
                yield Problem((*path, "trails", index, key), message)
            for at in (at for at, each in enumerate(stretches) if isinstance(each, list) and len(each) != 3):
                yield Problem((*path, "trails", index, key, at), "A stretch is three numbers: left, middle and right.")

    def _is_only_on_trails(self, setting: str) -> bool:
        using = (
            each for each in self.places.values() if setting_named(str(each.get("setting")), self.settings) == setting
        )
        return self.version > 2 and all(each.get("trails") or each.get("length") == 0 for each in using)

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
        groups = {"items": self.items, "marks": self.marks, "counters": self.own_counters}
        for group, name, thing in ((key, *each) for key, sides in groups.items() for each in sides["quarry"].items()):
            worth, times = thing.get("worth"), min(most, 100) if type(most := thing.get("max")) is int else 1
            if isinstance(worth, int | float) and 0 < worth <= 1 and (total := total + worth * times) > 1 + 1e-9:
                counters = ", and counters at their `max`," * bool(self.counters)
                message = f"With this one, `worth` adds up to {total:.10g}. Over all items and marks{counters}"
                yield Problem(("quarry", group, name, "worth"), f"{message} it must be at most 1.")
                break

    def _shared_names(self) -> Problems:
        things = [((side, "creatures"), self.creatures[side], f"a creature of the {side}'s") for side in SIDES]
        things += [((side, "items"), self.items[side], f"an item of the {side}'s") for side in SIDES]
        things += [((side, "marks"), self.marks[side], f"a mark of the {side}'s") for side in SIDES]
        things += [((side, "counters"), self.own_counters[side], f"a counter of the {side}'s") for side in SIDES]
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
                yield from self._row(("settings", name, "routes", index), row, self._is_only_on_trails(name))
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
            yield from self._row((*path, "routes", index), row, bool(place.get("trails")))
        yield from self._trails(path, place, setting)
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
                    yield from self._not_a_counter(
                        (*path, key), name, f'when = "{clipped(one_line(name))} >= 1"'
                    ) or _unknown((*path, key), name, self.needable, "creature, mark, or item of the quarry's,")

    def _not_a_counter(self, path: KeyPath, name: str, instead: str) -> list[Problem]:
        return [Problem(path, f"{quoted(name)} is a counter. Write {instead}.")] if name in self.counters else []

    def _outcome(self, path: KeyPath, outcome: Raw) -> Problems:
        for add, remove, known, what in (
            ("gains", "loses", self.gainable, "mark, or item of the quarry's,"),
            ("joins", "leaves", self.everyone, "creature"),
        ):
            for key, name in ((each, name) for each in (add, remove) for name in _names(outcome.get(each))):
                adding = f"add = {{ {clipped(toml_key(name))} = {1 if key == add else -1} }}"
                yield from self._not_a_counter((*path, key), name, adding) or _unknown((*path, key), name, known, what)
            for name in sorted(set(_names(outcome.get(add))) & set(_names(outcome.get(remove)))):
                yield Problem((*path, remove), f"{quoted(name)} cannot be in both `{add}` and `{remove}`.")
        for name in _table(outcome.get("add")):
            yield from _unknown((*path, "add", name), name, self.counters, "counter")
        gap = outcome.get("gap") if path[2] != "routes" else None
        if gap is not None and "gap_change" in outcome and path[0] == "places":
            yield Problem((*path, "gap"), "An outcome sets `gap` or has a `gap_change`, and not both.")
        if type(gap) is int and type(self.limit) is int and self.limit <= gap < 500:
            yield Problem((*path, "gap"), f"The gap must be below `outrun_at`, which is {self.limit}.")

    def _row(self, path: KeyPath, row: Raw, is_on_trails: bool) -> Problems:
        yield from self._terms(path, row) if path[0] == "places" else ()
        if row.get("blocked") is True and not is_on_trails and self.version > 2:
            yield Problem(
                (*path, "blocked"), "Only a row that no dealt place uses can be blocked. Give the place trails."
            )
        for key in ROUTE_OUTCOMES:
            yield from self._outcome((*path, key), outcome := _table(row.get(key)))
            for where, wrong, instead in () if key == "pass" or is_on_trails else self._backwards(outcome):
                why = "It makes no progress, so the chase could go round in circles."
                yield Problem(
                    (*path, key, where), f"A failure cannot {wrong}. {why} {instead}, or give the place trails."
                )

    def _backwards(self, outcome: Raw) -> Iterator[tuple[str, str, str]]:
        """What a failure in a dealt place cannot do: the key, the fault, and the cure."""
        for name in (name for name in _names(outcome.get("gains")) if name in self.items["quarry"]):
            yield "gains", f"gain the item {quoted(name)}", "Make it a mark, which a failure can gain"
        for name in (name for name in _names(outcome.get("loses")) if name in self.all_marks):
            yield "loses", f"lose the mark {quoted(name)}", "Make it an item, which a failure can lose"
        for key in ("stamina_change", "hunter_stamina_change"):
            if type(change := outcome.get(key)) is int and change > 0:
                yield key, "add stamina", "Put this in `pass`"
        if "joins" in outcome:
            yield "joins", "bring a creature in", "Put this in `pass`"
        if any(type(change) is int and change >= 0 for change in _table(outcome.get("add")).values()):
            yield "add", "add to a counter", "Count down from `max` instead"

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
        first = {room: hub[0] for room, hub in hubs_in(self.places).items()} if self.version > 2 else {}
        for name, place in self.places.items():
            for index, way in enumerate(rows_in(place.get("exits"))):
                for key, to in ((("to",), way.get("to")), (("fail", "to"), _table(way.get("fail")).get("to"))):
                    if to == name and place.get("length") == 0:
                        if self.is_first_format:
                            message = (
                                "An exit that leads back to its own scene is a loop, and needs format = 2 at the top."
                            )
                            yield Problem(("places", name, "exits", index, *key), message)
                    elif isinstance(to, str) and to in self.places and first.get(name, 0) != first.get(to, 1):
                        keys[first.get(name, name), first.get(to, to)] = ("places", name, "exits", index, *key)
            for ending, outcome in self._instead(place.get("chapter")).items() if "chapter" in place else ():
                if isinstance(to := outcome.get("to"), str) and to in self.places:
                    keys[first.get(name, name), first.get(to, to)] = ("chapters", str(place["chapter"]), ending, "to")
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
            if all(self.places[each].get("length") == 0 for each in loop):
                rule += (
                    " In format 3, scenes can form a hub: all `quiet`, in one chapter and chosen by the quarry, "
                    "and joined both ways by exits with no condition, check or outcome."
                )
            if path[0] == "chapters":
                rule = (
                    "This outcome closes a loop: {}. It leads on from every place of its chapter, "
                    "so it must go past them."
                )
            yield Problem(path, rule.format(shown))
