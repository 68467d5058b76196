"""A scenario as the rules see it: numbers and IDs, with no prose."""

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

Side = Literal["quarry", "hunter"]
RuleSet = Literal["routes", "quick", "save"]
Opening = Literal["running", "spotted", "unseen"]
Lead = Literal["full", "half", "none"]

SIDES: Final[tuple[Side, Side]] = ("quarry", "hunter")
ENDINGS: Final = ("caught", "outrun", "hidden", "gave_up", "evaded")
OPEN: Final = "open"
MOST_STAMINA: Final = 9


def other(side: Side) -> Side:
    return "hunter" if side == "quarry" else "quarry"


def for_side(side: Side, value: float) -> float:
    """A score or value of the quarry's, as this side sees it."""
    return value if side == "quarry" else 1 - value


class Creature(NamedTuple):
    side: Side
    carries: frozenset[str]
    speed: int
    agility: int
    stealth: int
    knacks: Mapping[str, int]
    notice: int
    tracking: int | None
    morale: int
    wants: frozenset[str]
    chase_bonus: int
    shot_difficulty: int | None
    dex: int


class Item(NamedTuple):
    side: Side
    droppable: bool = True
    weight: int = 0
    hinder: int = 0
    lure: str | None = None
    worth: float = 0.0

    @property
    def is_trick(self) -> bool:
        """Whether the routes rules let the quarry drop it."""
        return self.droppable and (self.lure is not None or self.weight > 0 or self.hinder > 0)


class Outcome(NamedTuple):
    to: str
    gap_change: int
    stamina_change: int
    gains: frozenset[str]
    loses: frozenset[str]
    joins: frozenset[str]
    leaves: frozenset[str]


class Check(NamedTuple):
    kind: str
    difficulty: int


class Barrier(NamedTuple):
    kind: str
    difficulty: int
    delay: int
    around: int | None


class Exit(NamedTuple):
    outcome: Outcome
    needs: frozenset[str]
    check: Check | None
    fail: Outcome | None
    barrier: Barrier | None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (self.outcome,) if self.fail is None else (self.outcome, self.fail)


class Place(NamedTuple):
    setting: str | None
    length: int | None
    exits: tuple[Exit, ...]
    cover: bool
    outrun: bool


class Route(NamedTuple):
    difficulty: int
    kind: str
    lead: Lead


class Stage(NamedTuple):
    """All of a position but the gap. `held` and `present` cover both sides."""

    place: str
    progress: int
    stamina: int
    hunter_stamina: int
    held: frozenset[str]
    present: frozenset[str]
    injured: frozenset[Side] = frozenset()

    def stamina_of(self, side: Side) -> int:
        return self.stamina if side == "quarry" else self.hunter_stamina

    def onward(self) -> "Stage":
        return Stage(self.place, self.progress + 1, self.stamina, self.hunter_stamina, self.held, self.present)

    def without(self, item: str) -> "Stage":
        return self._replace(held=self.held - {item})


class Scenario(NamedTuple):
    rules: RuleSet
    gap: tuple[int, int]
    outrun_at: int
    detour: int | None
    opening: Opening
    head_start: bool
    start: Stage
    creatures: Mapping[str, Creature]
    items: Mapping[str, Item]
    places: Mapping[str, Place]
    settings: Mapping[str, tuple[Route, ...]]  # twenty routes each, for a d20's faces in order
    destinations: tuple[str, ...]
    scores: Mapping[str, float]  # of every ending and destination

    def route(self, place: str, die: int) -> Route:
        return self.settings[self.places[place].setting or ""][die - 1]

    def ahead_of(self, start: str) -> list[Place]:
        """This place, and all that its exits can lead on to."""
        names, seen = [start], {start}
        for name in names:
            onward = {outcome.to for way in self.places[name].exits for outcome in way.outcomes}
            names += sorted(to for to in onward - seen if to in self.places)
            seen |= onward
        return [self.places[name] for name in names]

    def items_of(self, side: Side, held: frozenset[str]) -> list[str]:
        return [name for name, item in self.items.items() if item.side == side and name in held]

    def score(self, ending: str, held: frozenset[str]) -> float:
        lost = sum(item.worth for name, item in self.items.items() if name not in held)
        return self.scores[ending] * max(0.0, 1.0 - lost)
