"""What the rules report, as data."""

from typing import NamedTuple

from game.rules.checks import Check
from game.rules.choice import Choice
from game.rules.model import Route
from game.rules.rulings import Ruling
from game.rules.stage import Effect, Side, Stage
from game.rules.tree import Cause
from game.rules.turn import Attempt, Checks


class Began(NamedTuple):
    gap: int


class Entered(NamedTuple):
    stage: Stage


class TrailDrawn(NamedTuple):
    stage: Stage


class TurnBegan(NamedTuple):
    turn: int
    stage: Stage
    routes: tuple[Route, ...]  # none on open ground or under the quick rules


class Chose(NamedTuple):
    side: Side
    choice: Choice


class Drew(NamedTuple):
    """The dice chose an exit."""

    die: int
    sides: int


class Checked(NamedTuple):
    check: Check
    dice: tuple[int, ...]
    passed: bool

    @property
    def die(self) -> int:
        return max(self.dice)


class MoraleRolled(NamedTuple):
    dice: tuple[int, ...]
    lured: bool
    morale: int
    gave_up: bool
    bonus: int = 0  # the referee's


class GapMoved(NamedTuple):
    """By a turn's checks, with all that is added to them."""

    attempt: Attempt
    checks: Checks
    before: int
    quarry: tuple[int, ...]  # each d6, signed as it counts
    hunter: tuple[int, ...]
    outcomes: tuple[int, int]  # the quarry's and the hunter's
    after: int  # before any place's limit


class GapHeld(NamedTuple):
    """The hunter cannot be outrun here, so the gap fell back."""

    gap: int


class ReachedExits(NamedTuple):
    stage: Stage


class Changed(NamedTuple):
    cause: Cause
    effect: Effect
    before: Stage
    after: Stage
    gap_before: int
    gap_after: int


class Carried(NamedTuple):
    distance: int


class Contested(NamedTuple):
    dice: tuple[int, ...]  # the quarry's, then the hunter's
    bonuses: tuple[int, int]
    margin: int  # for the quarry


class Saved(NamedTuple):
    die: int
    dex: int
    passed: bool


class Ruled(NamedTuple):
    ruling: Ruling
    stage: Stage  # as it leaves it


class Ended(NamedTuple):
    ending: str
    score: float


Event = (
    Began
    | Entered
    | TrailDrawn
    | TurnBegan
    | Chose
    | Drew
    | Checked
    | MoraleRolled
    | GapMoved
    | GapHeld
    | ReachedExits
    | Changed
    | Carried
    | Contested
    | Saved
    | Ruled
    | Ended
)
Events = list[Event]
