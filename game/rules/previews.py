"""What a choice would do, and where a chase stands. Menus, hints, narration and the API read these."""

from typing import NamedTuple

from game.rules.checks import Check
from game.rules.condition import Fact, Span
from game.rules.model import Barrier, Route
from game.rules.stage import Effect, Names, Stage
from game.rules.turn import Attempt, Checks


class Move(NamedTuple):
    """The quarry takes a route, with any trick."""

    stage: Stage  # after the trick
    route: Route
    check: Check
    lead: int
    lure: float  # the chance that the hunter gives up at once
    follow: Attempt  # these are the hunter's replies, with no push
    cuts: tuple[Attempt, ...]
    habit: int | None = None  # the one that binds the hunter, on a trail
    must_cut: bool = False

    @property
    def replies(self) -> tuple[Attempt, ...]:
        return self.cuts if self.must_cut else (self.follow, *self.cuts)


class TurnResult(NamedTuple):
    """One way that a turn can come out."""

    checks: Checks
    gap: int  # within its limits
    before: Stage
    after: Stage
    ending: str | None  # that it brings about, whatever a last resort or a chapter then makes of that
    has_resort: bool = False


class Pushing(NamedTuple):
    """On a trail, once the dice are seen: pushing, or not at a cost of 0."""

    cost: int
    attempt: Attempt
    result: TurnResult
    answered: TurnResult | None  # if the hunter then pushes


class Resorting(NamedTuple):
    """A last resort or, with no outcome, giving in."""

    outcome: "Outcome | None"
    instead: Effect | None = None  # what the chapter makes of giving in


class Sprint(NamedTuple):
    """A turn on open ground."""

    stage: Stage  # after any drop
    lead: int
    lure: float


class Hiding(NamedTuple):
    """Hiding or lying low, or running on instead, which has a chance of 0."""

    chance: float
    ending: str
    instead: Effect | None  # what the chapter makes of that ending


class Outcome(NamedTuple):
    effect: Effect
    before: Stage
    beyond: Stage  # wherever it leads

    def is_capture(self, gap: int) -> bool:
        return self.effect.to == "caught" or self.effect.moved(gap) <= 0


class Crossing(NamedTuple):
    """The hunter tries a barrier or, with no check, goes around it."""

    slot: int
    barrier: Barrier
    check: Check | None
    cost: int  # to the hunter, if it fails or goes around
    beyond: Stage


class Way(NamedTuple):
    """An exit."""

    slot: int
    check: Check | None
    passed: Outcome
    failed: Outcome | None
    crossing: Crossing | None  # the try at its barrier

    stays: bool  # whether it leads back to its own scene or hub


class Closed(NamedTuple):
    """An exit that is not on offer, and every reason why."""

    slot: int
    lacks: Names
    has: Names
    unpaid: Effect
    if_gap: Span | None
    unmet: tuple[Fact, ...] = ()  # of its `when`


class Contest(NamedTuple):
    """A round's roll under the quick rules, for the side that decides."""

    stage: Stage  # after any drop
    ours: int
    theirs: int
    odds: tuple[float, float]  # of rolling higher, and of a tie
    answered: tuple[float, float] | None  # the same if the other side, which has yet to choose, drops something


class Shot(NamedTuple):
    chance: float  # 0 for holding fire


class Flight(NamedTuple):
    destination: str
    chance: float
    score: float


Preview = Move | Attempt | Sprint | Hiding | Way | Crossing | Contest | Shot | Flight | Pushing | Resorting


class Lane(NamedTuple):
    route: Route  # as things stand
    can_be_reached: bool
    can_change: bool


Stretch = tuple[Lane, ...]


class Dropping(NamedTuple):
    """What letting go of an item would do under the rules in play, besides losing its worth."""

    bonus: int = 0  # on this round's roll
    weight: int = 0
    hinder: int = 0
    gives_up: float | None = None  # the chance, if it is a lure that is rolled for at once
    lures: bool = False  # whether it counts on every later morale roll
    is_last_resort: bool = False  # whether there is one now, and would then be none


class Standing(NamedTuple):
    """Where a chase stands. A figure that the rules in play do not have is None."""

    gap: int | None = None
    progress: int = 0
    length: int | None = None
    lead: int | None = None
    bonuses: tuple[int, int] | None = None  # on a round's roll: the quarry's and the hunter's
    dex: int | None = None
