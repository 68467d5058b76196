"""Typed words to commands and choices."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.rules import Routes, Rules
from game.rules.state import Choice, Decision, State
from game.scenario.text import listing, nearest, quoted
from game.story.blocks import Menu, Option
from game.story.cast import Cast
from game.story.grammar import capital

COMMANDS = {
    "look": "describe the place and the choices again",
    "status": "the gap, progress, stamina and items",
    "inventory": "what you hold, and what each thing does (or `i`)",
    "examine": "a creature, route or item: `x wolves`, `x 2`",
    "hint": "a nudge; ask again for every choice's exact value",
    "undo": "take back a decision, or several: `undo 3`",
    "save": "keep this moment under a name: `save ford`",
    "restore": "go back to a save: `restore ford`",
    "restart": "begin again, with the same dice",
    "transcript": "write the story to a file: `transcript run.md`",
    "rules": "how this chase works",
    "help": "this list",
    "quit": "stop; the chase is saved",
}
SHORT = {"l": "look", "i": "inventory", "inv": "inventory", "x": "examine", "q": "quit", "?": "help", "load": "restore"}
FILLER = frozenset(
    [
        "a",
        "an",
        "the",
        "and",
        "then",
        "to",
        "for",
        "by",
        "with",
        "at",
        "on",
        "into",
        "go",
        "take",
        "try",
        "i",
        "please",
        "route",
        "option",
        "number",
        "my",
    ]
)
MOST_TYPED = 500


class Command(NamedTuple):
    name: str
    argument: str = ""


class Refusal(NamedTuple):
    kind: Literal["unknown", "ambiguous", "illegal"]
    message: str


def words_of(text: str) -> list[str]:
    """Lower-case words and numbers, without accents, so that `rio` finds "Río"."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"\d+|[^\W\d_]+|[^\x00-\x7f\u2000-\u206f\s]", bare.casefold())


def matching(words: Sequence[str], bags: Sequence[set[str]]) -> list[int]:
    """Which bags hold every word: whole if any does, or else as the start of a word."""
    whole = [index for index, bag in enumerate(bags) if bag.issuperset(words)]
    return whole or [
        index
        for index, bag in enumerate(bags)
        if all(word in bag or (not word.isdigit() and any(each.startswith(word) for each in bag)) for word in words)
    ]


def option_bags(options: Sequence[Option]) -> list[set[str]]:
    """A number means a place in the list, and never a number that happens to be in a label."""
    return [
        {str(number), *(word for word in words_of(f"{option.label} {option.words}") if not word.isdigit())}
        for number, option in enumerate(options, 1)
    ]


def command_in(text: str, commands: Sequence[str] = tuple(COMMANDS)) -> Command | None:
    first, _, argument = " ".join(text.split()).partition(" ")
    name = SHORT.get(first.casefold(), first.casefold())
    return Command(name, argument) if name in commands else None


def parse(text: str, menu: Menu, commands: Sequence[str] = tuple(COMMANDS)) -> Command | Option | Refusal:
    """A command or one of the menu's options, as they stand."""
    text, options = text[:MOST_TYPED], menu.options
    words = words_of(text)
    labelled = [option for option in options if words and words_of(option.label) == words]
    if len(labelled) == 1 and not words[0].isdigit():
        return labelled[0]
    if command := command_in(text, commands):
        return command
    words = [word for word in words if word not in FILLER] or words
    if not words or re.search(r"-\s*\d|\d[.,]\d", text):
        return Refusal("unknown", f"Type a number from 1 to {len(options)}, or `help`.")
    bags = option_bags(options)
    found = matching(words, bags)
    first, _, argument = " ".join(text.split()).partition(" ")
    begun = [name for name in commands if name.startswith(first.casefold())]
    if found and (len(words) > 1 or words[0] in bags[found[0]]):
        begun = []
    if len(found) + len(begun) == 1:
        return options[found[0]] if found else Command(begun[0], argument)
    if found or begun:
        meanings = [*(f"{index + 1} ({options[index].label})" for index in found), *map(quoted, begun)]
        return Refusal("ambiguous", f"That could mean {listing(meanings, 'or')}. Which?")
    return _not_found(words, bags, commands)


def _not_found(words: list[str], bags: list[set[str]], commands: Sequence[str]) -> Refusal:
    strangers = [word for word in words if not matching([word], bags)]
    if not strangers:
        return Refusal("ambiguous", f"Those words point to different choices. Pick one, from 1 to {len(bags)}.")
    if strangers[0].isdigit():
        return Refusal("illegal", f"There is no choice {quoted(strangers[0])}. Pick from 1 to {len(bags)}.")
    close = nearest(strangers[0], [*commands, *sorted(set().union(*bags) - FILLER)])
    advice = f"Did you mean {quoted(close)}?" if close else f"Type a number from 1 to {len(bags)}, or `help`."
    return Refusal("unknown", f"Nothing here is called {quoted(strangers[0])}. {advice}")


class Parser(NamedTuple):
    """Reads an answer to one decision, with any trick."""

    rules: Rules
    cast: Cast
    state: State
    decision: Decision
    menu: Menu

    def read(self, text: str) -> Command | Choice | Refusal:
        words, bags = words_of(text[:MOST_TYPED]), option_bags(self.menu.options)
        is_label = any(words_of(option.label) == words for option in self.menu.options)
        push, drop = (None if is_label or command_in(text) else self._trick(t, words, bags) for t in ("push", "drop"))
        if push is None and drop is None:
            found = parse(text, self.menu)
            if isinstance(found, Refusal) and (reason := self._not_now(words, bags)):
                return Refusal("illegal", reason)
            if isinstance(found, Option):
                assert found.choice is not None
                return found.choice
            return found
        if push is not None and drop is not None and self.state.phase == "route":
            return Refusal("illegal", "One trick a turn: push or drop, not both.")
        if drop is not None:
            return self._with_drop(words[:drop], words[drop + 1 :])
        if not any(choice.push for choice in self.decision.choices):
            spent = self.state.phase in ("route", "reply")
            return Refusal("illegal", "You have no stamina to push with." if spent else "Only a route can be pushed.")
        rest = [word for index, word in enumerate(words) if index != push]
        way = self.decision.choices[0] if len(self.decision.choices) == 2 and not rest else self._way(rest, "push")
        return way._replace(push=True) if isinstance(way, Choice) else way

    def _trick(self, trick: str, words: list[str], bags: list[set[str]]) -> int | None:
        """Where a trick's word stands. Its start will do, if it is the start of nothing else."""
        on_route = self.state.phase in ("route", "reply")
        for index, word in enumerate(words):
            named = bool(matching([word], bags))
            if word == trick and (on_route or not named or self.state.phase in ("open", "drop", "hunter_drop")):
                return index
            if on_route and trick.startswith(word) and not named:
                return index
        return None

    def _way(self, words: list[str], trick: str) -> Choice | Refusal:
        if not set(words) - FILLER:
            return Refusal("ambiguous", f"By which route? Give both at once, as in `1 {trick}`.")
        found = parse(" ".join(words), self.menu, commands=())
        if isinstance(found, Refusal):
            return found
        assert isinstance(found, Option) and found.choice is not None
        return found.choice

    def _with_drop(self, before: list[str], after: list[str]) -> Choice | Refusal:
        held = self.rules.scenario.items_of(self.decision.side, self.state.stage.held)
        droppable = list(dict.fromkeys(choice.item for choice in self.decision.choices if choice.item is not None))
        if not held:
            return Refusal("illegal", "You have nothing to drop.")
        bags = [set(words_of(f"{name} {self.cast.item(name).name}")) for name in held]
        after = [word for word in after if word not in FILLER - {"and", "then"}]
        named = next((size for size in range(len(after), 0, -1) if matching(after[:size], bags)), 0)
        items = [held[index] for index in matching(after[:named], bags)] if named else droppable
        rest = [word for word in before + after[named:] if word not in FILLER]
        if (
            not named
            and after
            and not matching([word for word in after if word not in FILLER], option_bags(self.menu.options))
        ):
            return Refusal("unknown", f"You hold nothing called {quoted(after[0])}. Type `inventory` to see.")
        if len(items) > 1:
            return Refusal("ambiguous", f"Drop {listing((self.cast.item(name).name for name in items), 'or')}?")
        if not items or items[0] not in droppable:
            return Refusal("illegal", self._cannot_drop(items[0] if items else None))
        if self.state.phase != "route":
            return Choice("drop", item=items[0])
        way = self._way(rest, f"drop {self.cast.item(items[0]).bare}")
        return way._replace(item=items[0]) if isinstance(way, Choice) else way

    def _cannot_drop(self, name: str | None) -> str:
        if name is None or self.state.phase not in ("route", "open", "drop", "hunter_drop"):
            return "Nothing can be dropped just now."
        noun = self.cast.item(name)
        if self.rules.scenario.items[name].droppable:
            return f"Dropping {noun.name} would do nothing for you."
        return f"{capital(noun.name)} cannot be dropped."

    def _not_now(self, words: list[str], bags: list[set[str]]) -> str | None:
        """Why a real move of the game is not on offer."""
        words = [word for word in words if not matching([word], bags)]
        if "hide" in words and isinstance(self.rules, Routes):
            return (
                "Hiding takes a break: a natural 20 for the quarry or a natural 1 for the hunter, where there is cover."
            )
        if "cut" in words or "follow" in words:
            if self.decision.side == "quarry":
                return "Only the hunter follows or cuts."
            return "There is no other way round in this chase." if self.state.phase == "reply" else None
        return None
