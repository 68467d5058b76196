"""The state of a chase, and the two things that it can wait for: a roll or a decision."""

from typing import Literal, NamedTuple

from game.rules.model import Side, Stage

Phase = Literal[
    # Any rules.
    "stealth", "tracking", "morale", "ended",
    # Routes.
    "gap", "opening", "lie_low", "routes", "route", "reply", "checks", "gap_dice", "hide", "open",
    "exit", "exit_check", "barrier", "barrier_check",
    # Quick.
    "distance", "drop", "hunter_drop", "contest", "shoot", "hunter_shoot", "volley",
    # Save.
    "flee", "dex",
]  # fmt: skip

Verb = Literal[
    "run", "hide", "lie low", "route", "follow", "cut", "keep", "drop", "exit", "cross", "around", "shoot", "hold",
    "flee",
]  # fmt: skip


class Choice(NamedTuple):
    verb: Verb
    slot: int | None = None  # which of the three routes, or which of the place's exits, from 0
    push: bool = False
    item: str | None = None  # the item dropped
    destination: str | None = None

    @property
    def id(self) -> str:
        """The name that saves and bots use, whatever the choice's place in a menu."""
        words: list[str] = [self.verb]
        if self.slot is not None:
            words.append(str(self.slot + 1))
        if self.push:
            words.append("push")
        if self.item is not None:
            words += [self.item] if self.verb == "drop" else ["drop", self.item]
        if self.destination is not None:
            words.append(self.destination)
        return " ".join(words)


class Die(NamedTuple):
    purpose: str
    high: int
    low: int = 1


class Roll(NamedTuple):
    dice: tuple[Die, ...]
    place: str | None = None  # at an exit, since several can be taken in one turn


class Decision(NamedTuple):
    side: Side
    choices: tuple[Choice, ...]


class Result(NamedTuple):
    """What a turn's two route checks came to."""

    quarry_passed: bool
    hunter_passed: bool
    quarry_break: bool
    hunter_break: bool


NO_CHOICE = Choice("run")


class State(NamedTuple):
    phase: Phase
    turn: int
    gap: int
    stage: Stage
    routes: tuple[int, ...] = ()
    move: Choice = NO_CHOICE  # the quarry's choice, while it is being played out
    reply: Choice = NO_CHOICE  # the hunter's
    result: Result | None = None
    ending: str | None = None

    def at(self, phase: Phase) -> "State":
        return State(phase, *self[1:])
