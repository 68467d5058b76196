"""Typed words to a command, or to one of a menu's options. When in doubt, it asks."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from game.narration.blocks import Menu
from game.session.words import (
    ALIKE,
    ASKING,
    FILLER,
    KINDS,
    MOST_TYPED,
    MOTION,
    NEGATIONS,
    ORDINALS,
    VAGUE,
    WEAK,
    bare,
    is_slip_for,
    stem,
    words_of,
)
from game.text.safe import quoted
from game.text.words import listing, nearest

COMMANDS = {
    "look": "describe the place and the choices again",
    "status": "the gap, progress, stamina, items and marks",
    "inventory": "what you hold, and what each thing does (or `i`)",
    "examine": "anything that is named: `x wolves`, `x 2`, `x cut`",
    "talk": "to someone: `talk to widow`",
    "map": "where you are, and what lies ahead",
    "hint": "a nudge; ask again for every choice's exact value",
    "why": "what the coach makes of one choice: `why 2`",
    "undo": "take back a decision, or several: `undo 3`",
    "dice": "fold the dice away, or show them again",
    "save": "keep this moment under a name: `save ford`",
    "restore": "go back to a save: `restore ford`",
    "restart": "begin again, with the same dice",
    "chapter": "the story so far, or play one again: `chapter 2`",
    "review": "a finished chapter or chase: `review 1`",
    "transcript": "write the story to a file: `transcript run.md`",
    "reload": "for authors: pick up the edited file",
    "rules": "how this chase works",
    "about": "who wrote the story",
    "help": "this list",
    "quit": "stop; the chase is saved",
}
# What players of other games try. Each gets a short answer, unless a choice has the word.
COMPASS = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down")
VERBS = {
    **dict.fromkeys(("ask", "speak", "tell", "say", "shout", "greet", "hello"), "talk"),
    **dict.fromkeys(("wait", "rest", "sleep", "sit", "stop"), "wait"),
    **dict.fromkeys(("fight", "attack", "kill", "hit", "kick", "punch", "stab"), "fight"),
    **dict.fromkeys(("inspect", "read", "search", "study", "check", "describe", "watch"), "examine"),
    **dict.fromkeys(
        ("smell", "sniff", "touch", "taste", "eat", "drink", "pray", "sing", "think", "wear", "burn", "howl", "scream"),
        "idle",
    ),
    **dict.fromkeys(("xyzzy", "plugh"), "xyzzy"),
    **dict.fromkeys(COMPASS, "compass"),
    "listen": "listen",
    "hear": "listen",
    "score": "score",
    "again": "again",
    "back": "back",
    "exits": "look",
}
SHORT = {
    "l": "look",
    "i": "inventory",
    "inv": "inventory",
    "x": "examine",
    "q": "quit",
    "?": "help",
    "load": "restore",
    "g": "again",
    "z": "wait",
    "hints": "hint",
    "credits": "about",
    "info": "about",
    "recap": "chapter",
    **dict.fromkeys(("n", "s", "e", "w", "u", "d", "ne", "nw", "se", "sw"), "compass"),
}
# The commands of 1.0 answer to the start of their names.
BY_START = (
    "look",
    "status",
    "inventory",
    "examine",
    "hint",
    "undo",
    "save",
    "restore",
    "restart",
    "transcript",
    "rules",
    "help",
    "quit",
)


class Command(NamedTuple):
    name: str
    argument: str = ""


class Refusal(NamedTuple):
    kind: Literal["unknown", "ambiguous", "illegal", "unsure"]
    message: str
    meant: int | None = None  # the option that `yes` would take


class Bag(NamedTuple):
    """The words for one thing: those that it shows, others that name it, and those of the prose about it."""

    shown: frozenset[str]
    others: frozenset[str] = frozenset()
    told: frozenset[str] = frozenset()


def bag_of(shown: str, others: str = "", prose: str = "") -> Bag:
    words = words_of(shown)
    joined = (one + another for one, another in pairwise(words) if WEAK.isdisjoint((one, another)))
    told = frozenset(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\{.*?\}\}", "", prose.casefold())))
    return Bag(
        frozenset(words), frozenset([*words_of(others), *filter(str.isalpha, joined)]), told - WEAK - MOTION - VAGUE
    )


def bags_of(menu: Menu) -> list[Bag]:
    return [bag_of(option.label, option.words, option.prose) for option in menu.options]


def holders(word: str, bags: Sequence[Bag], loosely: bool = True) -> set[int]:
    """Which bags have a word, by the closest kind of match that any has."""
    tests: list[Callable[[str], bool]] = [word.__eq__, lambda each: bare(each) == bare(word)]
    if loosely and not word.isdigit() and word not in WEAK:
        tests += [lambda each: stem(each) == stem(word), lambda each: word in KINDS.get(each, ())]
        tests += [lambda each: bare(each).startswith(bare(word))] * (word not in SHORT)
        tests += [lambda each: each in ALIKE.get(word, ()), lambda each: is_slip_for(word, each)]
    for test in tests:
        for part in (0, 1):
            if found := {index for index, bag in enumerate(bags) if any(map(test, bag[part]))}:
                return found
    return {index for index, bag in enumerate(bags) if loosely and word in bag.told}


def narrowed(words: Sequence[str], bags: Sequence[Bag]) -> set[int] | None:
    """The bags that the known words point to: empty if they disagree, and None if no word is known."""
    if len(exact := {index for index, bag in enumerate(bags) if bag.shown.issuperset(words)}) == 1:
        return exact
    strong = [word for word in words if word not in WEAK and holders(word, bags)]
    weak = [
        found
        for word in words
        if word in WEAK and (word not in FILLER or len(words) == 1) and (found := holders(word, bags))
    ]
    if len(words) == 2 and words[0] in MOTION | WEAK and words[1] == "on":  # as in "carry on"
        weak.append({index for index, bag in enumerate(bags) if {"go", "on"} <= bag.shown} or holders("on", bags))
    if not strong:
        return set.intersection(*weak) if weak and all(word in WEAK or word in MOTION for word in words) else None
    # Together, words may agree on a bag that is not the closest match for each.
    agreed = set.intersection(*(holders(word, bags) for word in strong))
    found = agreed or {index for index, bag in enumerate(bags) if all(holders(word, [bag]) for word in strong)}
    if not found and words[0] in MOTION and not any(words[0] in bag.shown for bag in bags):
        return narrowed(words[1:], bags) or found
    for others in weak:
        found = found & others or found
    return found


def command_in(text: str, commands: Collection[str] = tuple(COMMANDS)) -> Command | None:
    first, _, argument = " ".join(text.split()).partition(" ")
    word = first.casefold().rstrip(".!?") or first
    name = SHORT.get(word, word)
    if argument and (word == "i" or name == "compass"):  # as in "I swim"
        return None
    name = "quit" if name == "exit" and not argument else name
    return Command(name, argument) if name in commands or (word in SHORT and "look" in commands) else None


def understand(text: str, menu: Menu, commands: Collection[str] = tuple(COMMANDS)) -> Command | int | Refusal:
    """A command, or the index of one of the menu's options."""
    text, bags, count = text[:MOST_TYPED], bags_of(menu), len(menu.options)
    words, told = words_of(text), [words_of(option.label) for option in menu.options]
    numbers = [word for word in words if word not in FILLER]
    is_number = len(numbers) == 1 and numbers[0].isdecimal()
    if words and not (is_number and words[0].isdecimal()) and text.casefold() not in SHORT:
        is_as_shown = any(bag.shown.issuperset(words) for bag in bags)
        for same in (list,) if is_as_shown else (list, lambda each: list(map(bare, each))):
            if len(whole := [index for index, label in enumerate(told) if same(label) == same(words)]) == 1:
                return whole[0]
    if re.search(r"-\s*\d|\d[.,]\d", text) and not command_in(text, commands):
        return Refusal("unknown", f"Type a number from 1 to {count}, or `help`.")
    if is_number and not text.endswith("?") and not command_in(text, commands):
        return _numbered(numbers[0], count)
    if command := _command(text, words, bags, commands):
        return command
    if not words:
        return Refusal("unknown", f"Type a number from 1 to {count}, or `help`.")
    found = _pointed_to(words, bags)
    if isinstance(found, Refusal):
        return found
    if doubt := _doubt(text, words, [bags[index] for index in found or ()]):
        return _asked(words, commands) or doubt
    first, _, argument = " ".join(text.split()).partition(" ")
    begun = [
        name for name in BY_START if name in commands and name.startswith(first.casefold()) and words[0] not in WEAK
    ]
    if found and (len(words) > 1 or holders(words[0], bags, loosely=False)):
        begun = []
    if found is None and len(begun) == 1:
        return Command(begun[0], argument)
    if found and len(found) == 1 and not begun:
        (index,) = found
        is_verb_known = (
            words[0] in WEAK | MOTION | KINDS.keys()
            or words[0].isdigit()
            or words[0] in ORDINALS
            or holders(words[0], bags)
        )
        strong, named = [word for word in words if word not in WEAK], bags[index]._replace(told=frozenset())
        # One word of its prose is too little, unless the player is plainly going there.
        if len(strong) == 1 and words[:2] != ["go", "to"] and not any(holders(word, [named]) for word in words):
            return Refusal("unsure", f"Do you mean {index + 1} ({menu.options[index].label})?", index)
        question = f"I do not know {quoted(words[0])}. Do you mean {index + 1} ({menu.options[index].label})?"
        return index if is_verb_known or words[0].endswith("ly") else Refusal("unsure", question, index)
    if found or begun:
        meanings = [
            *(f"{index + 1} ({menu.options[index].label})" for index in sorted(found or ())),
            *map(quoted, begun),
        ]
        return Refusal("ambiguous", f"That could mean {listing(meanings, 'or')}. Which?")
    if found is not None:
        return Refusal("ambiguous", f"Those words point to different choices. Pick one, from 1 to {count}.")
    stranger = next((word for word in words if word not in WEAK | MOTION), words[-1])
    close = nearest(stranger, [*commands, *sorted({word for bag in bags for word in bag.shown | bag.others} - WEAK)])
    advice = f"Did you mean {quoted(close)}?" if close else f"Type a number from 1 to {count}, or `help`."
    return Refusal("unknown", f"Nothing here is called {quoted(stranger)}. {advice}")


def _numbered(number: str, count: int) -> int | Refusal:
    if len(number) < 10 and 1 <= int(number) <= count:
        return int(number) - 1
    return Refusal("illegal", f"There is no choice {quoted(number)}. Pick from 1 to {count}.")


def _command(text: str, words: list[str], bags: list[Bag], commands: Collection[str]) -> Command | None:
    """A command or a standard verb, unless one choice has that word and the rest."""
    command, told = command_in(text, commands), [word for word in words if word not in ("go", "i", "please")] or words
    if (
        command is None
        and told
        and told[0] in VERBS
        and "look" in commands
        and (told[0] not in COMPASS or len(told) == 1)
    ):
        verb = told[0]
        command = Command(VERBS[verb], " ".join(told[1:]))
    elif command and words and words[0] not in SHORT and (command.argument or command.name == "talk"):
        verb = words[0]
    else:
        return command
    rest = [word for word in told[1:] if word not in WEAK]
    claimed = (bag for bag in bags if verb in bag.shown | bag.others and all(holders(word, [bag]) for word in rest))
    return None if any(claimed) else command


def _pointed_to(words: list[str], bags: list[Bag]) -> set[int] | Refusal | None:
    """A number is a place in the list, unless a label has it and another of the words."""
    if all(word in WEAK or word in ORDINALS for word in words) and not any(
        holders(w, bags, False) for w in words if w not in WEAK
    ):
        words = [ORDINALS[word] for word in words if word in ORDINALS][:1] or words
    named = [word for word in words if not word.isdigit()]
    digits = [word for word in words if word.isdigit()]
    if not digits or (
        named and any(bag.shown.issuperset(digits) and (bag.shown - FILLER).intersection(named) for bag in bags)
    ):
        return narrowed(words, bags)
    if len(set(digits)) > 1:
        return set()
    if isinstance(index := _numbered(digits[0], len(bags)), Refusal):
        return index
    said = narrowed([word for word in named if word not in WEAK], bags) if set(named) - WEAK else None
    strange = [word for word in named if word not in WEAK | MOTION | NEGATIONS | ASKING and not holders(word, bags)]
    if strange:
        return Refusal(
            "unknown", f"Nothing here is called {quoted(strange[0])}. Type a number from 1 to {len(bags)}, or `help`."
        )
    return {index} if said is None else said & {index}


def _doubt(text: str, words: list[str], found: Sequence[Bag]) -> Refusal | None:
    """A line that negates or questions a choice never takes it, unless the choice itself has those words."""
    own = frozenset[str]().union(*(bag.shown for bag in found))
    own |= frozenset(words) if len(words) == 1 and found else frozenset()
    if text.rstrip().endswith("?") or (words[0] in ASKING and words[0] not in own):
        return Refusal("unsure", "That sounds like a question, so nothing was done. Try `examine`, `map` or `hint`.")
    if any((word in NEGATIONS or word.endswith("n't")) and word not in own for word in words):
        return Refusal("unsure", "Nothing was done. Say what to do, rather than what not to.")
    return None


def _asked(words: list[str], commands: Collection[str]) -> Command | None:
    if "look" not in commands or words[0] not in ("what", "whats", "who", "where"):
        return None
    if words[0] == "where":
        return Command("look" if words[-1] == "i" else "map")
    if len(words) > 2 and words[1] in ("is", "are", "s"):
        return Command("examine", " ".join(words[2:]))
    return Command("inventory") if words[-1] in ("have", "carrying", "holding") else None
