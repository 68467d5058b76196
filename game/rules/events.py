"""What the rules report, as data."""

from typing import Literal, NamedTuple

from game.rules.model import Barrier, Outcome, Side, Stage
from game.rules.state import Choice, Result

Purpose = Literal["route", "stealth", "tracking", "exit", "barrier", "shot", "lie low"]


class Began(NamedTuple):
    gap: int


class Entered(NamedTuple):
    place: str


class TurnBegan(NamedTuple):
    turn: int
    routes: tuple[int, ...]  # none on open ground or under the quick rules


class Chose(NamedTuple):
    side: Side
    choice: Choice


class Checked(NamedTuple):
    side: Side
    purpose: Purpose
    dice: tuple[int, ...]
    modifier: int
    difficulty: int
    passed: bool

    @property
    def die(self) -> int:
        return max(self.dice)


class MoraleRolled(NamedTuple):
    dice: tuple[int, ...]
    lured: bool
    morale: int
    gave_up: bool


class GapMoved(NamedTuple):
    before: int
    lead: int
    detour: int
    quarry: tuple[int, ...]  # each d6, signed as it counts
    hunter: tuple[int, ...]
    after: int  # before any place's limit
    result: Result | None  # None on open ground


class GapHeld(NamedTuple):
    """The hunter cannot be outrun here, so the gap fell back."""

    gap: int


class ReachedExits(NamedTuple):
    place: str


class OutcomeApplied(NamedTuple):
    slot: int
    failed: bool
    outcome: Outcome
    before: Stage
    after: Stage
    gap_before: int


class BarrierPassed(NamedTuple):
    barrier: Barrier
    way: Literal["crossed", "delayed", "skirted"]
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


class Ended(NamedTuple):
    ending: str
    score: float


Event = (
    Began
    | Entered
    | TurnBegan
    | Chose
    | Checked
    | MoraleRolled
    | GapMoved
    | GapHeld
    | ReachedExits
    | OutcomeApplied
    | BarrierPassed
    | Carried
    | Contested
    | Saved
    | Ended
)
