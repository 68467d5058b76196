"""A valid file to the numbers that the rules use."""

from collections.abc import Mapping
from typing import Any

from game.names import RuleSet
from game.rules import model
from game.rules.condition import Condition, Fact, Span
from game.rules.model import ENDINGS, FACES, OPEN, Numbers
from game.rules.stage import LANES, NOTHING, SIDES, Add, Effect, Side, Stage
from game.scenario.conditions import alternatives, comparison, facts_in, gaps_in
from game.scenario.hubs import hubs_in, is_door
from game.scenario.library import setting_named
from game.scenario.schema import (
    BonusTable,
    CreatureTable,
    ExitTable,
    FailTable,
    HabitTable,
    HunterCounterTable,
    LandmarkTable,
    OutcomeTable,
    PlaceTable,
    ResortTable,
    RowTable,
    ScenarioFile,
    SettingTable,
    TrailTable,
)
from game.tables import entries

USUAL_SWING = 3


def built_ins_used(file: ScenarioFile) -> list[str]:
    used = (setting_named(place.setting, file.settings) for place in file.places.values() if place.setting is not None)
    return [name for name in dict.fromkeys(used) if name != OPEN and name not in file.settings]


def rows_by_face(file: ScenarioFile, built_in: Mapping[str, SettingTable]) -> dict[str, list[RowTable]]:
    """For each setting that a place uses, the row of each of a d20's faces."""
    used = (setting_named(place.setting, file.settings) for place in file.places.values() if place.setting is not None)
    tables = {name: file.settings.get(name) or built_in[name] for name in used if name != OPEN}
    return {
        name: [next(row for row in table.routes if row.on[0] <= face <= row.on[1]) for face in FACES]
        for name, table in tables.items()
    }


def _span(ends: list[int] | None) -> Span | None:
    return None if ends is None else (ends[0], ends[1])


def _creature(side: Side, table: CreatureTable) -> model.Creature:
    given: dict[str, Any] = {key: getattr(table, key) for key in model.Creature._fields if key != "side"}
    given |= {"carries": frozenset(table.carries), "wants": frozenset(table.wants)}
    return model.Creature(side, **given)


class Builder:
    def __init__(self, file: ScenarioFile, rules: RuleSet) -> None:
        self.file, self.rules = file, rules
        self.counters = {name: table for side in SIDES for name, table in file.side(side).counters.items()}
        self.counter_at = {name: at for at, name in enumerate(self.counters)}
        asked = facts_in(each for habit in file.hunter.habits for each in habit.when)
        self.obstacles = {fact.removeprefix("obstacle:") for fact in asked if fact.startswith("obstacle:")}
        given = {n: {**vars(p), "exits": list(map(vars, p.exits or ()))} for n, p in file.places.items() if p.quiet}
        self.hubs = hubs_in(given)

    def numbers(self, rows: dict[str, list[RowTable]]) -> Numbers:
        file, chase = self.file, self.file.chase
        creatures = {name: _creature(side, each) for side in SIDES for name, each in file.side(side).creatures.items()}
        items = {
            name: model.Item(
                "quarry", item.droppable, item.weight, item.hinder, item.lure, item.worth, self._bonus(item)
            )
            for name, item in file.quarry.items.items()
        } | dict.fromkeys(file.hunter.items, model.Item("hunter"))
        for side in SIDES:
            for name, mark in file.side(side).marks.items():
                worth = getattr(mark, "worth", 0)
                items[name] = model.Item(side, False, worth=worth, bonus=self._bonus(mark), is_mark=True)
        start = Stage(
            place=next(iter(file.places), "") if chase.start is None else chase.start,
            progress=0,
            stamina=file.quarry.stamina,
            hunter_stamina=file.hunter.stamina,
            held=frozenset(name for name in items if getattr(file.item(name), "held", True)),
            present=frozenset(name for name in creatures if file.creature(name).present),
            counters=tuple(each.start for each in self.counters.values()),
        )
        scores = {name: end.score if (end := file.ending(name)) else 1.0 for name in (*ENDINGS, *file.destinations)}
        return Numbers(
            rules=self.rules,
            gap=(chase.gap[0], chase.gap[1]),
            outrun_at=chase.outrun_at,
            opening=chase.opening,
            deal=chase.deal,
            head_start=chase.head_start,
            start=start,
            creatures=creatures,
            items=items,
            places={name: self._place(name, place) for name, place in file.places.items()},
            settings={name: tuple(map(self._route, faces, FACES)) for name, faces in rows.items()},
            chapters={
                name: {end: self._effect(table, table.to) for end in ENDINGS if (table := getattr(chapter, end))}
                for name, chapter in file.chapters.items()
            },
            destinations=tuple(file.destinations),
            scores=scores | {"caught": 0.0},
            counters=tuple(self._counter(name, table) for name, table in self.counters.items()),
            habits=tuple(model.Habit(each.does, self._condition(each)) for each in file.hunter.habits),
            resorts=tuple(model.Resort(self._effect(each), self._condition(each)) for each in file.quarry.last_resorts),
        )

    def _bonus(self, table: BonusTable) -> model.Bonus:
        knacks = tuple((kind, knack) for kind, knack in table.knacks.items() if knack)
        bonus = model.Bonus(table.speed, table.agility, getattr(table, "stealth", 0), knacks)
        return bonus if self.rules == "routes" else model.NO_BONUS

    def _counter(self, name: str, table: HunterCounterTable) -> model.CounterRule:
        side: Side = "quarry" if name in self.file.quarry.counters else "hunter"
        at_zero = table.at_zero if table.at_zero in (None, *self.file.destinations) else "caught"
        worth, when = getattr(table, "worth", 0), self._condition(table)
        return model.CounterRule(name, side, table.max, self._bonus(table), worth, table.each_turn, at_zero, when)

    def _condition(self, table: ExitTable | LandmarkTable | HabitTable | ResortTable | HunterCounterTable) -> Condition:
        when = tuple(tuple(self._fact(*each) for each in alternatives(condition)) for condition in table.when)
        return Condition(frozenset(getattr(table, "needs", ())), frozenset(getattr(table, "unless", ())), when)

    def _fact(self, wanted: bool, fact: str) -> Fact:
        if compared := comparison(fact):
            return Fact(wanted, "count", compared[:1], compared[1], self.counter_at[compared[0]])
        match fact.split(":", 1):
            case ["gap", _]:
                return Fact(wanted, "gap", span=gaps_in(fact))
            case ["chapter", name]:
                return Fact(wanted, "at", tuple(n for n, place in self.file.places.items() if place.chapter == name))
            case ["at" | "kind" | "obstacle" as word, name]:
                return Fact(wanted, word, (name,))
        return Fact(wanted, "has", (fact.partition(":")[2],))

    def _route(self, table: RowTable, face: int, row: int | None = None) -> model.Route:
        outcomes = (self._effect(each) if each else NOTHING for each in (table.passed, table.fail, table.hunter_fail))
        passed, failed, hunter_failed = outcomes
        obstacle = table.obstacle if table.obstacle in self.obstacles else None
        return model.Route(face, table.kind, table.lead, passed, failed, hunter_failed, row, obstacle, table.blocked)

    def _place(self, name: str, table: PlaceTable) -> model.Place:
        setting = None if table.setting is None else setting_named(table.setting, self.file.settings)
        hub = self.hubs.get(name, ())
        place = model.Place(
            setting=setting,
            length=table.length,
            exits=tuple(self._exit(way, way.to != name and way.to in hub) for way in table.exits or ()),
            cover=table.cover and setting != OPEN,
            outrun=table.outrun,
            detour=self.file.chase.detour if table.detour is None else table.detour,
            rows=tuple(
                model.Row((row.on[0], row.on[1]), _span(row.at), self._condition(row), self._route(row, row.on[0], at))
                for at, row in enumerate(table.routes)
            ),
            chosen_by=table.chosen_by,
            chapter=table.chapter,
            trails=tuple(map(self._trail, table.trails)),
            hub=hub,
        )
        return place if place.has_routes else place._replace(rows=())

    @staticmethod
    def _trail(table: TrailTable) -> model.Trail:
        swings = table.swings or [[USUAL_SWING] * len(LANES)] * len(table.routes)
        return model.Trail(tuple(map(tuple, table.routes)), tuple(map(tuple, swings)))

    def _exit(self, table: ExitTable, is_within_hub: bool) -> model.Exit:
        def outcome(of: FailTable) -> Effect:
            to = table.to if of.to is None else of.to
            return self._effect(of, to if to in self.file.places or to in self.file.destinations else "caught")

        check, barrier = table.check, table.barrier
        return model.Exit(
            outcome=outcome(table),
            condition=self._condition(table),
            if_gap=_span(table.if_gap),
            check=model.Test(check.kind, check.difficulty) if check else None,
            fail=outcome(table.fail) if table.fail else None,
            barrier=model.Barrier(barrier.kind, barrier.difficulty, barrier.delay, barrier.around) if barrier else None,
            weight=table.weight,
            repeats=table.repeat or (is_within_hub and is_door(vars(table), may_be_shut=True)),
        )

    def _effect(self, table: OutcomeTable, to: str | None = None) -> Effect:
        given: dict[str, Any] = {
            key: frozenset(value) if isinstance(value, list) else value
            for key, value in entries(table)
            if isinstance(key, str) and key in Effect._fields
        }
        add = (Add(name, self.counter_at[name], n, self.counters[name].max) for name, n in table.add.items() if n)
        given |= {"to": to, "add": tuple(add)}
        return Effect(**given)
