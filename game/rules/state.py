"""The state of a chase, and the two things that it can wait for: a roll or a decision."""

from typing import Literal, NamedTuple

from game.rules.choice import RUN, Choice
from game.rules.model import Route
from game.rules.stage import Side, Stage
from game.rules.tree import Fork, Morale, Trial
from game.rules.turn import Attempt, Checks

# The AI's mistakes are keyed by these words, so they can never change.
DecisionTopic = Literal[
    "opening", "route", "reply", "hide", "open", "exit", "barrier", "drop", "hunter_drop", "shoot", "hunter_shoot",
    "flee", "push", "hunter_push", "resort",
]  # fmt: skip
RollTopic = Literal[
    "gap", "lie_low", "routes", "redeal", "morale", "checks", "gap_dice", "stealth", "tracking", "fork", "exit_check",
    "barrier_check", "distance", "contest", "volley", "dex", "trail",
]  # fmt: skip
Phase = DecisionTopic | RollTopic | Literal["ended"]


class Die(NamedTuple):
    key: str  # hashed with the seed, so it can never change
    high: int
    low: int = 1


class Roll(NamedTuple):
    topic: RollTopic
    dice: tuple[Die, ...]
    place: str | None = None  # at an exit, since several can be taken in one turn
    repeat: int = 0  # how many such rolls this turn and place have had already


class Decision(NamedTuple):
    topic: DecisionTopic
    side: Side
    choices: tuple[Choice, ...]
    repeat: int = 0


class State(NamedTuple):
    phase: Phase
    turn: int
    gap: int
    stage: Stage
    routes: tuple[Route, ...] = ()  # those on offer
    move: Choice = RUN  # the quarry's choice, while it is being played out
    reply: Choice = RUN  # the hunter's
    checks: Checks | None = None
    node: Fork | Trial | Morale | None = None  # where a walk through a tree has stopped
    redeals: int = 0
    earned: int = 0  # progress that counts once any try at hiding is over
    paused: "State | None" = None  # while a check that the referee called for is rolled
    ending: str | None = None
    replies: tuple[Attempt, ...] = ()  # on a trail: those open to the hunter, and then the one that it made
    costs: tuple[int | None, ...] = ()  # there, once the dice are seen: each side's push, 0 if it has passed

    def at(self, phase: Phase) -> "State":
        return self._replace(phase=phase)
