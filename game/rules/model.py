"""A scenario as the rules see it: numbers and IDs, with no prose."""

from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Final, Literal, NamedTuple

from game.names import RuleSet
from game.rules.condition import Condition, Span
from game.rules.stage import NOTHING, Add, Effect, Names, Side, Stage, paying

Opening = Literal["running", "spotted", "unseen"]
Lead = Literal["full", "half", "none"]
Deal = Literal["plain", "distinct"]
Chooser = Literal["quarry", "hunter", "dice"]


ENDINGS: Final = ("caught", "outrun", "hidden", "gave_up", "evaded")
OPEN: Final = "open"
FACES: Final = range(1, 21)


class Creature(NamedTuple):
    side: Side
    carries: Names
    speed: int
    agility: int
    stealth: int
    knacks: Mapping[str, int]
    notice: int
    tracking: int | None
    morale: int
    wants: Names
    chase_bonus: int
    shot_difficulty: int | None
    dex: int

    def amended(self, key: str, number: int) -> "Creature":
        """Any key but its own is a kind of route."""
        if key in self._fields:
            return self._replace(**{key: number})  # type: ignore[arg-type]
        return self._replace(knacks={**self.knacks, key: number})


class Bonus(NamedTuple):
    """What an item or mark adds to its side while it is held."""

    speed: int = 0
    agility: int = 0
    stealth: int = 0
    knacks: tuple[tuple[str, int], ...] = ()


NO_BONUS: Final = Bonus()


class Item(NamedTuple):
    """An item or a mark."""

    side: Side
    droppable: bool = True
    weight: int = 0
    hinder: int = 0
    lure: str | None = None
    worth: float = 0.0
    bonus: Bonus = NO_BONUS
    is_mark: bool = False

    @property
    def is_burden(self) -> bool:
        """Whether it does its side nothing but harm."""
        bonus = self.bonus
        amounts = (bonus.speed, bonus.agility, bonus.stealth, -self.weight, *(amount for _, amount in bonus.knacks))
        return not self.worth and min(amounts) < 0 and max(amounts) <= 0

    @property
    def is_trick(self) -> bool:
        """Whether the routes rules let the quarry drop it."""
        return self.droppable and (self.lure is not None or self.weight > 0 or self.hinder > 0)


class CounterRule(NamedTuple):
    name: str
    side: Side
    most: int
    bonus: Bonus  # for each point
    worth: float  # lost for each point short
    each_turn: int
    at_zero: str | None
    condition: Condition


class Habit(NamedTuple):
    does: Literal["follow", "cut"]
    condition: Condition


class Resort(NamedTuple):
    outcome: Effect
    condition: Condition


class Trail(NamedTuple):
    """By stretch, and then by lane."""

    faces: tuple[tuple[int, ...], ...]
    swings: tuple[tuple[int, ...], ...]


class Test(NamedTuple):
    kind: str
    difficulty: int


class Barrier(NamedTuple):
    kind: str
    difficulty: int
    delay: int
    around: int | None


class Exit(NamedTuple):
    outcome: Effect
    condition: Condition
    if_gap: Span | None
    check: Test | None
    fail: Effect | None
    barrier: Barrier | None
    weight: int = 1  # where the dice choose
    repeats: bool = False  # whether it is still on offer after it has been taken
    veiled: bool = False  # a secret, which the solver values as if it were not there

    @property
    def outcomes(self) -> tuple[Effect, ...]:
        return (self.outcome,) if self.fail is None else (self.outcome, self.fail)


class Route(NamedTuple):
    difficulty: int
    kind: str
    lead: Lead
    passed: Effect = NOTHING
    failed: Effect = NOTHING
    hunter_failed: Effect = NOTHING
    row: int | None = None  # which of the place's own rows, if it is not the setting's
    obstacle: str | None = None  # only if a habit asks about it
    blocked: bool = False
    lane: int | None = None  # this and the swing are a trail's
    swing: int = 0

    @property
    def outcomes(self) -> tuple[Effect, Effect, Effect]:
        return self.passed, self.failed, self.hunter_failed


class Row(NamedTuple):
    """One of a place's own routes."""

    on: Span
    at: Span | None
    condition: Condition
    route: Route


class Place(NamedTuple):
    setting: str | None
    length: int | None
    exits: tuple[Exit, ...]
    cover: bool
    outrun: bool
    detour: int | None
    rows: tuple[Row, ...]
    chosen_by: Chooser
    chapter: str | None
    trails: tuple[Trail, ...] = ()
    hub: tuple[str, ...] = ()  # the scenes among which the quarry can wander freely, itself included

    @property
    def is_dealt(self) -> bool:
        return self.has_routes and not self.trails

    @property
    def has_routes(self) -> bool:
        return self.length != 0 and self.setting != OPEN


class Numbers(NamedTuple):
    rules: RuleSet
    gap: Span
    outrun_at: int
    opening: Opening
    deal: Deal
    head_start: bool
    start: Stage
    creatures: Mapping[str, Creature]
    items: Mapping[str, Item]  # and marks
    places: Mapping[str, Place]
    settings: Mapping[str, tuple[Route, ...]]  # twenty routes each, for a d20's faces in order
    chapters: Mapping[str, Mapping[str, Effect]]  # what happens instead of each ending
    destinations: tuple[str, ...]
    scores: Mapping[str, float]  # of every ending and destination
    counters: tuple[CounterRule, ...] = ()  # the quarry's first
    habits: tuple[Habit, ...] = ()
    resorts: tuple[Resort, ...] = ()

    @property
    def widest(self) -> int:
        """The greatest gap at which a chase goes on."""
        return self.outrun_at - 1

    @property
    def gaps(self) -> range:
        return range(1, self.outrun_at)

    def hub_of(self, place: str) -> tuple[str, ...]:
        return self.places[place].hub or (place,)

    def exit_number(self, place: str, slot: int) -> int:
        """Counted through the whole hub, for `Stage.taken`."""
        hub = self.hub_of(place)
        return slot + sum(len(self.places[room].exits) for room in hub[: hub.index(place)])

    def instead(self, place: str) -> Mapping[str, Effect]:
        """The outcomes of the place's chapter, by ending."""
        chapter = self.places[place].chapter if place in self.places else None
        return {} if chapter is None else self.chapters[chapter]

    def outruns(self, place: str | None, gap: int) -> bool:
        """Whether coming to a place with this gap ends the chase."""
        there = self.places.get(place or "")
        return gap >= self.outrun_at and there is not None and there.outrun

    def holds_back(self, place: str | None, gap: int) -> bool:
        """Whether the chase goes on there, at less than this gap."""
        there = self.places.get(place or "")
        return gap >= self.outrun_at and there is not None and not there.outrun

    def limit_in(self, place: str) -> int:
        """The greatest gap that the quarry can reach there."""
        return self.widest if self.holds_back(place, self.outrun_at) else self.outrun_at

    def held(self, gap: int) -> int:
        return min(gap, self.widest)

    def routes_of(self, name: str) -> tuple[Route, ...]:
        """Every route that a place may deal."""
        place = self.places[name]
        return (*(row.route for row in place.rows), *self.settings[place.setting or ""]) if place.has_routes else ()

    def ways_on(self, name: str) -> Iterator[Effect]:
        for way in self.places[name].exits:
            yield from way.outcomes
        yield from self.instead(name).values()

    def effects_in(self, name: str) -> list[Effect]:
        resorts = (resort.outcome for resort in self.resorts_in(name))
        return [*self.ways_on(name), *(effect for route in self.routes_of(name) for effect in route.outcomes), *resorts]

    def resorts_in(self, name: str) -> list[Resort]:
        return [each for each in self.resorts if self.places[name].trails and each.condition.can_hold_at(name)]

    def habits_in(self, name: str) -> list[Habit]:
        return [each for each in self.habits if self.places[name].trails and each.condition.can_hold_at(name)]

    def clocks_in(self, name: str) -> list[CounterRule]:
        """The counters that a turn there can run down, or be ended by."""
        clocks = (each for each in self.counters if each.each_turn or each.at_zero)
        return [each for each in clocks if self.places[name].length != 0 and each.condition.can_hold_at(name)]

    def leads_to(self, name: str) -> list[str]:
        """The places that come straight after this one, or its hub. A hub goes by its first scene."""
        hub = self.hub_of(name)
        onward = (effect.to or "" for room in hub for effect in self.ways_on(room))
        return list(dict.fromkeys(self.hub_of(to)[0] for to in onward if to in self.places and to not in hub))

    def ahead_of(self, start: str) -> list[str]:
        """This place, and all that it can lead on to."""
        names, seen = [start] * (start in self.places), {start}  # the quick and save rules need no place
        for name in names:
            fresh = [to for to in dict.fromkeys([*self.hub_of(name), *self.leads_to(name)]) if to not in seen]
            names += fresh
            seen.update(fresh)
        return names

    def places_in_order(self) -> list[str]:
        """Each place before any that it leads to."""
        sorter: TopologicalSorter[str] = TopologicalSorter()
        for name in self.places:
            sorter.add(name, *self.hub_of(name)[: self.hub_of(name).index(name)])
            for to in self.leads_to(name):
                sorter.add(to, name)
        return list(sorter.static_order())

    def items_of(self, side: Side, held: Names) -> list[str]:
        return [name for name, item in self.items.items() if name in held and item.side == side and not item.is_mark]

    def marks_of(self, side: Side, held: Names) -> list[str]:
        return [name for name, item in self.items.items() if name in held and item.side == side and item.is_mark]

    def worth_of(self, name: str) -> float:
        """Of an item, a mark, or one point of a counter."""
        return self.items[name].worth if name in self.items else sum(c.worth for c in self.counters if c.name == name)

    def lost(self, stage: Stage) -> float:
        """The share of the score that the quarry would go without."""
        lost = sum(item.worth for name, item in self.items.items() if name not in stage.held)
        return lost + sum(each.worth * (each.most - n) for each, n in zip(self.counters, stage.counters, strict=True))

    def score(self, ending: str, stage: Stage) -> float:
        if ending == "caught":
            return self.scores[ending]
        return self.scores[ending] * max(0.0, 1.0 - self.lost(stage))

    def each_turn(self, stage: Stage) -> Effect:
        """What the end of a turn does to the counters."""
        running = ((at, each) for at, each in enumerate(self.counters) if each.each_turn and stage.counters[at])
        add = tuple(
            Add(each.name, at, each.each_turn, each.most) for at, each in running if each.condition.holds(stage)
        )
        return Effect(add=add) if add else NOTHING

    def run_out(self, stage: Stage) -> CounterRule | None:
        """The counter whose `at_zero` ends a turn that leaves this stage."""
        spent = (each for each, count in zip(self.counters, stage.counters, strict=True) if each.at_zero and not count)
        return next((each for each in spent if each.condition.holds(stage)), None)

    def unpaid(self, side: Side, stage: Stage, effect: Effect) -> Effect:
        """Those of an outcome's costs to a side that it cannot meet."""
        cost = -effect.stamina_change_of(side)
        own = (each for each in effect.add if self.counters[each.at].side == side)
        short = tuple(each for each in own if stage.counters[each.at] < -each.amount)
        unpaid = paying(side, cost) if cost > stage.stamina_of(side) else NOTHING
        return unpaid._replace(add=short) if short else unpaid
