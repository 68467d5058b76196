"""All of the rules but a turn's own checks, as trees of choices and chances. The engine walks them, and the solver
values them. No node depends on the gap, so one tree serves for every gap."""

from typing import Literal, NamedTuple

from game.rules.checks import Check, give_up_chance
from game.rules.choice import Choice
from game.rules.model import Chooser, Route
from game.rules.previews import Preview
from game.rules.stage import Effect, Side, Stage


class ByExit(NamedTuple):
    slot: int
    failed: bool


class ByBarrier(NamedTuple):
    slot: int
    way: Literal["crossed", "delayed", "skirted"]


class ByRoute(NamedTuple):
    route: Route
    outcome: Literal["pass", "fail", "hunter_fail"]


class ByChapter(NamedTuple):
    ending: str


class BySpeed(NamedTuple):
    """A turn on open ground."""


class ByClock(NamedTuple):
    """The counters' `each_turn`, or with a name, that counter's `at_zero`."""

    run_out: str | None = None


class ByResort(NamedTuple):
    slot: int


class ByPush(NamedTuple):
    side: Side


Cause = ByExit | ByBarrier | ByRoute | ByChapter | BySpeed | ByClock | ByResort | ByPush


class Branch(NamedTuple):
    choice: Choice
    preview: Preview
    then: "Node"
    gaps: frozenset[int] | None = None  # at which it is on offer, if not at all of them
    weight: int = 1
    veiled: bool = False

    def is_offered(self, gap: int) -> bool:
        return self.gaps is None or gap in self.gaps


class Fork(NamedTuple):
    topic: Literal["opening", "hide", "open", "exit", "barrier", "resort"]
    by: Chooser
    stage: Stage
    branches: tuple[Branch, ...]
    repeat: int = 0  # how many exits of this scene came before, so that each has dice of its own

    def on_offer(self, gap: int) -> list[Branch]:
        return [branch for branch in self.branches if branch.is_offered(gap)]

    def faces(self, gap: int) -> list[Branch]:
        """Where the dice choose: the branch that each face gives."""
        return [branch for branch in self.on_offer(gap) for _ in range(branch.weight)]


class Trial(NamedTuple):
    topic: Literal["lie_low", "stealth", "tracking", "exit_check", "barrier_check"]
    stage: Stage
    check: Check
    passed: "Node"
    failed: "Node"
    repeat: int = 0


class Morale(NamedTuple):
    stage: Stage
    lured: bool
    morale: int
    gave_up: "Node"
    held: "Node"
    repeat: int = 0  # which of a referee's calls it is

    @property
    def chance(self) -> float:
        return give_up_chance(self.lured, self.morale)


class Change(NamedTuple):
    cause: Cause
    effect: Effect
    before: Stage
    after: Stage
    then: "Node"


class Capture(NamedTuple):
    """The test for a gap of 0 or less."""

    caught: "Node"
    then: "Node"


class Limit(NamedTuple):
    """The test for a gap of `outrun_at` or more. Where there is no outrunning, the gap is held one short."""

    outrun: "Node | None"
    then: "Node"


class Onward(NamedTuple):
    stage: Stage
    # To a new place; the next turn or fork in this one; the rest of this turn; or where the referee broke in.
    how: Literal["enter", "next", "reply", "resume"]


class End(NamedTuple):
    ending: str
    stage: Stage


Node = Fork | Trial | Morale | Change | Capture | Limit | Onward | End
