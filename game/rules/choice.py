"""A choice, and what it spends."""

from functools import cache
from typing import Literal, NamedTuple

from game.rules.stage import NOTHING, Effect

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


RUN, HIDE, LIE_LOW, KEEP, FOLLOW = Choice("run"), Choice("hide"), Choice("lie low"), Choice("keep"), Choice("follow")


@cache
def spent(choice: Choice) -> Effect:
    if choice.push:
        return Effect(stamina_change=-1) if choice.verb == "route" else Effect(hunter_stamina_change=-1)
    return NOTHING if choice.item is None else Effect(loses=frozenset({choice.item}))
