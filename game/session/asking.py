"""Small questions: a pick from a list, and a roll of real dice."""

import re
from collections.abc import Sequence

from game.rules.state import Die, Roll
from game.scenario.text import counted, listing, one_line
from game.story.blocks import Menu, Option
from game.story.commands import Command, Refusal, parse
from game.ui.console import Console, QuitError


def completions(menu: Menu) -> list[str]:
    words = (word.strip(",.:;!?()").lower() for each in menu.options for word in f"{each.label} {each.words}".split())
    return list(dict.fromkeys(one_line(word) for word in words if len(word) > 3 or not word.isascii()))


def pick(console: Console, options: Sequence[Option]) -> int:
    """The index of the option chosen. Raises QuitError."""
    menu = Menu(options)
    console.show(menu)
    while True:
        found = parse(console.ask(words=completions(menu)), menu, commands=("quit", "help"))
        if isinstance(found, Option):
            return next(index for index, option in enumerate(options) if option is found)
        if isinstance(found, Command) and found.name == "quit":
            raise QuitError
        console.say(found.message if isinstance(found, Refusal) else "Type a number from the list, or `quit`.")


def _shape(die: Die) -> str:
    return f"d{die.high}" if die.low == 1 else f"d{die.high - die.low + 1} + {die.low - 1}"


def roll_request(roll: Roll) -> str:
    dice = listing(f"{die.purpose} ({_shape(die)})" for die in roll.dice)
    return f"Roll for {dice}." + " Type them on one line." * (len(roll.dice) > 1)


def read_dice(text: str, roll: Roll) -> tuple[int, ...] | Refusal:
    faces = re.split(r"[\s,;]+", text.strip(" ,;"))
    if len(faces) != len(roll.dice) or not all(face.isdecimal() and len(face) < 10 for face in faces):
        return Refusal("unknown", f"That needs {counted(len(roll.dice), 'whole number')}. {roll_request(roll)}")
    for face, die in zip(map(int, faces), roll.dice, strict=True):
        if not die.low <= face <= die.high:
            return Refusal("illegal", f"The die for {die.purpose} runs from {die.low} to {die.high}, so not {face}.")
    return tuple(map(int, faces))
