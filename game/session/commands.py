"""Typed words to a command, or to one of a menu's options."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.scenario.text import listing, nearest, quoted
from game.story.blocks import Menu, Option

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
FILLER = frozenset({
    "a", "an", "the", "and", "then", "to", "for", "by", "with", "at", "on", "into", "go", "take", "try", "i", "my",
    "please", "route", "option", "number", "one",
})  # fmt: skip
ORDINALS = {"first": "1", "second": "2", "third": "3"}
MOST_TYPED = 500


class Command(NamedTuple):
    name: str
    argument: str = ""


class Refusal(NamedTuple):
    kind: Literal["unknown", "ambiguous", "illegal"]
    message: str


def words_of(text: str) -> list[str]:
    """Lower-case words and numbers, without accents, so that `rio` finds "Río"."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text[:MOST_TYPED]) if not unicodedata.combining(char))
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
    if argument and first.casefold() == "i":  # as in "I swim"
        return None
    name = "quit" if name == "exit" and not argument else name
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
    bags = option_bags(options)
    words = [word for word in words if word not in FILLER] or words
    words = [word if any(word in bag for bag in bags) else ORDINALS.get(word, word) for word in words]
    if not words or re.search(r"-\s*\d|\d[.,]\d", text):
        return Refusal("unknown", f"Type a number from 1 to {len(options)}, or `help`.")
    found = matching(words, bags)
    first, _, argument = " ".join(text.split()).partition(" ")
    begun = [name for name in commands if name.startswith(first.casefold()) and first.casefold() != "i"]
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
