"""A stage, and the one way that anything changes it."""

from functools import cache
from typing import Final, Literal, NamedTuple

Side = Literal["quarry", "hunter"]
Names = frozenset[str]
Amended = tuple[tuple[str, str, int], ...]  # by a referee: a creature, one of its keys, and the new number

SIDES: Final[tuple[Side, Side]] = ("quarry", "hunter")
MOST_STAMINA: Final = 9
LANES: Final = ("left", "middle", "right")


def other(side: Side) -> Side:
    return "hunter" if side == "quarry" else "quarry"


def for_side(side: Side, value: float) -> float:
    """A score or value of the quarry's, as this side sees it."""
    return value if side == "quarry" else 1 - value


class Stage(NamedTuple):
    """All of a position but the gap. `held` has the items and marks of both sides, and `present` their creatures."""

    place: str
    progress: int
    stamina: int
    hunter_stamina: int
    held: Names
    present: Names
    injured: frozenset[Side] = frozenset()
    taken: frozenset[int] = frozenset()  # the exits of this scene, or its hub, that are used up
    counters: tuple[int, ...] = ()
    trail: int | None = None  # once it is drawn
    lane: int | None = None  # that the quarry last took on it
    amended: Amended = ()

    def stamina_of(self, side: Side) -> int:
        return self.stamina if side == "quarry" else self.hunter_stamina

    def has(self, name: str) -> bool:
        return name in self.held or name in self.present

    def entering(self, place: str) -> "Stage":
        if place == self.place:
            return self
        return self._replace(place=place, progress=0, taken=frozenset(), trail=None, lane=None)


class Add(NamedTuple):
    """A change to a counter."""

    name: str
    at: int  # its place in a stage's counters
    amount: int
    most: int


class Effect(NamedTuple):
    """What a trick, a route's outcome, an exit or a chapter's end does."""

    gap_change: int = 0
    gap: int | None = None
    stamina_change: int = 0
    hunter_stamina_change: int = 0
    gains: Names = frozenset()
    loses: Names = frozenset()
    joins: Names = frozenset()
    leaves: Names = frozenset()
    progress: int = 0
    hide: bool = False
    to: str | None = None
    add: tuple[Add, ...] = ()

    def moved(self, gap: int) -> int:
        return gap + self.gap_change if self.gap is None else self.gap

    def stamina_change_of(self, side: Side) -> int:
        return self.stamina_change if side == "quarry" else self.hunter_stamina_change


NOTHING: Final = Effect()


@cache
def paying(side: Side, stamina: int) -> Effect:
    return Effect(stamina_change=-stamina) if side == "quarry" else Effect(hunter_stamina_change=-stamina)


def stamina_after(stamina: int, change: int) -> int:
    return min(max(stamina + change, 0), MOST_STAMINA)


def apply(stage: Stage, effect: Effect) -> Stage:
    """The stage after an effect, still in the same place."""
    if effect is NOTHING:
        return stage
    counters = stage.counters
    for _, at, amount, most in effect.add:
        counters = (*counters[:at], min(max(counters[at] + amount, 0), most), *counters[at + 1 :])
    return Stage(
        stage.place,
        stage.progress + effect.progress,
        stamina_after(stage.stamina, effect.stamina_change),
        stamina_after(stage.hunter_stamina, effect.hunter_stamina_change),
        (stage.held | effect.gains) - effect.loses if effect.gains or effect.loses else stage.held,
        (stage.present | effect.joins) - effect.leaves if effect.joins or effect.leaves else stage.present,
        stage.injured,
        stage.taken,
        counters,
        stage.trail,
        stage.lane,
        stage.amended,
    )
