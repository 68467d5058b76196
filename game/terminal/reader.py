"""Showing a story at the reader's pace."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from game.screen.blocks import Bar, Block, Dice, Heading, Menu, Note, Passage, Pause, Status, Trail, begins_turn
from game.terminal.console import Console


def _turns(blocks: Sequence[Block]) -> list[list[Block]]:
    turns: list[list[Block]] = [[]]
    for block in blocks:
        if turns[-1] and (begins_turn(block) or isinstance(turns[-1][-1], Pause)):
            turns.append([])
        turns[-1].append(block)
    return turns


def _pages(turn: list[Block]) -> list[list[Block]]:
    """By paragraph and its dice, with a heading kept to what follows, and tips before their menu to keep it in view."""
    pages: list[list[Block]] = []
    for whole in turn:
        for block in (
            (replace(whole, text=each) for each in re.split(r"\n\s*\n", whole.text))
            if isinstance(whole, Passage)
            else [whole]
        ):
            last = pages[-1][-1] if pages else None
            if isinstance(last, Heading | Trail) or (pages and isinstance(block, Bar | Dice)):
                pages[-1].append(block)
            else:
                pages.insert(len(pages) - (isinstance(last, Menu) and isinstance(block, Note)), [block])
    return pages


class Reader:
    def __init__(self, console: Console, paced: bool = True) -> None:
        self.console, self.paced = console, paced
        self._turn_unanswered = False

    def answered(self) -> None:
        self._turn_unanswered = False

    def show(self, blocks: Sequence[Block], paced: bool = True) -> None:
        console, paced = self.console, paced and self.paced
        wanted = [block for block in blocks if console.plain or not isinstance(block, Status)]
        for turn in filter(None, _turns(wanted)):
            if begins_turn(turn[0]):
                if self._turn_unanswered and paced:
                    console.wait()
                self._turn_unanswered = True
            # A turn is kept on one screen where it can be.
            fits = console.plain or len(console.lines(turn)) <= console.size.lines - 2
            parts = [turn] if fits else _pages(turn)
            for part, following in zip_longest(parts, (each[0] for each in parts[1:])):
                (console.put_paged if paced else console.put)(console.lines(part, following))
                console.bar = next((block for block in reversed(part) if isinstance(block, Bar)), console.bar)
            if isinstance(turn[-1], Pause) and paced:
                console.wait(expected=["1"])
                self.answered()
