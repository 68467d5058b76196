"""A choice, and what it spends."""

from functools import cache
from typing import Literal, NamedTuple

from game.rules.stage import LANES, NOTHING, Effect, paying

Verb = Literal[
    "run", "hide", "lie low", "route", "follow", "cut", "keep", "drop", "exit", "cross", "around", "shoot", "hold",
    "flee", "push", "no push", "resort", "give in",
]  # fmt: skip


class Choice(NamedTuple):
    verb: Verb
    slot: int | None = None  # which of the routes on offer, the place's exits or the last resorts, from 0
    push: bool = False
    item: str | None = None  # the item dropped
    destination: str | None = None
    lane: int | None = None  # of a cut on a trail

    @property
    def plain(self) -> "Choice":
        """Without any trick that goes with a way."""
        return self._replace(push=False, item=None) if self.verb in ("route", "follow", "cut") else self

    @property
    def id(self) -> str:
        """The name that saves and bots use, whatever the choice's place in a menu."""
        words: list[str] = [self.verb]
        if self.slot is not None:
            words.append(str(self.slot + 1))
        if self.lane is not None:
            words.append(LANES[self.lane])
        if self.push:
            words.append("push")
        if self.item is not None:
            words += [self.item] if self.verb == "drop" else ["drop", self.item]
        if self.destination is not None:
            words.append(self.destination)
        return " ".join(words)


RUN, HIDE, LIE_LOW, KEEP, FOLLOW = Choice("run"), Choice("hide"), Choice("lie low"), Choice("keep"), Choice("follow")


PUSH, NO_PUSH, GIVE_IN = Choice("push"), Choice("no push"), Choice("give in")


@cache
def spent(choice: Choice) -> Effect:
    if choice.push:
        return paying("quarry" if choice.verb == "route" else "hunter", 1)
    return NOTHING if choice.item is None else Effect(loses=frozenset({choice.item}))
