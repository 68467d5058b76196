"""A scenario as the rules see it: numbers and IDs, with no prose."""

from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Final, Literal, NamedTuple

from game.rules.stage import NOTHING, Effect, Names, Side, Stage

RuleSet = Literal["routes", "quick", "save"]
Opening = Literal["running", "spotted", "unseen"]
Lead = Literal["full", "half", "none"]
Deal = Literal["plain", "distinct"]
Chooser = Literal["quarry", "hunter", "dice"]
Span = tuple[int, int]  # low and high, both included

ENDINGS: Final = ("caught", "outrun", "hidden", "gave_up", "evaded")
OPEN: Final = "open"
FACES: Final = range(1, 21)


def within(number: int, span: Span | None) -> bool:
    return span is None or span[0] <= number <= span[1]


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


class Terms(NamedTuple):
    """What an exit or a row needs, and what rules it out."""

    needs: Names = frozenset()
    unless: Names = frozenset()

    def hold(self, stage: Stage) -> bool:
        return all(map(stage.has, self.needs)) and not any(map(stage.has, self.unless))

    @property
    def names(self) -> Names:
        return self.needs | self.unless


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
    terms: Terms
    if_gap: Span | None
    check: Test | None
    fail: Effect | None
    barrier: Barrier | None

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

    @property
    def outcomes(self) -> tuple[Effect, Effect, Effect]:
        return self.passed, self.failed, self.hunter_failed


class Row(NamedTuple):
    """One of a place's own routes."""

    on: Span
    at: Span | None
    terms: Terms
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

    def held(self, gap: int) -> int:
        return min(gap, self.outrun_at - 1)

    def has_dice(self, place: str) -> bool | None:
        """None for a scene or an ending, where there is no ground to cross."""
        return self.places[place].has_routes if place in self.places and self.places[place].length != 0 else None

    def routes_of(self, name: str) -> tuple[Route, ...]:
        """Every route that a place may deal."""
        place = self.places[name]
        return (*(row.route for row in place.rows), *self.settings[place.setting or ""]) if place.has_routes else ()

    def ways_on(self, name: str) -> Iterator[Effect]:
        for way in self.places[name].exits:
            yield from way.outcomes
        yield from self.instead(name).values()

    def effects_in(self, name: str) -> list[Effect]:
        return [*self.ways_on(name), *(effect for route in self.routes_of(name) for effect in route.outcomes)]

    def leads_to(self, name: str) -> list[str]:
        """The other places that come straight after this one."""
        onward = dict.fromkeys(effect.to for effect in self.ways_on(name))
        return [to for to in onward if to in self.places and to is not None and to != name]

    def ahead_of(self, start: str) -> list[str]:
        """This place, and all that it can lead on to."""
        names, seen = [start], {start}
        for name in names:
            fresh = [to for to in self.leads_to(name) if to not in seen]
            names += fresh
            seen.update(fresh)
        return names

    def places_in_order(self) -> list[str]:
        """Each place before any that it leads to."""
        sorter: TopologicalSorter[str] = TopologicalSorter()
        for name in self.places:
            sorter.add(name)
            for to in self.leads_to(name):
                sorter.add(to, name)
        return list(sorter.static_order())

    def items_of(self, side: Side, held: Names) -> list[str]:
        return [name for name, item in self.items.items() if name in held and item.side == side and not item.is_mark]

    def marks_of(self, side: Side, held: Names) -> list[str]:
        return [name for name, item in self.items.items() if name in held and item.side == side and item.is_mark]

    def score(self, ending: str, held: Names) -> float:
        lost = sum(item.worth for name, item in self.items.items() if name not in held)
        return self.scores[ending] * max(0.0, 1.0 - lost)
