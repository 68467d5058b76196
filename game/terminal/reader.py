"""Showing a story at the reader's pace."""

from collections.abc import Sequence

from game.story.blocks import Block, Echo, Heading, Menu, Note, Status
from game.story.narrator import Narrator
from game.ui.console import Console


def _turns(blocks: Sequence[Block]) -> list[list[Block]]:
    turns: list[list[Block]] = [[]]
    for block in blocks:
        if _begins_turn(block) and turns[-1]:
            turns.append([])
        turns[-1].append(block)
    return turns


def _begins_turn(block: Block) -> bool:
    return isinstance(block, Heading) and block.begins_turn


def _pages(turn: list[Block]) -> list[list[Block]]:
    """Block by block, with a heading kept to what follows it, and tips before their menu to keep that in view."""
    pages: list[list[Block]] = []
    for block in turn:
        last = pages[-1][-1] if pages else None
        if isinstance(last, Heading):
            pages[-1].append(block)
        else:
            pages.insert(len(pages) - (isinstance(last, Menu) and isinstance(block, Note)), [block])
    return pages


class Reader:
    def __init__(self, console: Console, narrator: Narrator, watching: bool, paced: bool = True) -> None:
        """A reader who is `watching` types no choices, and so is shown them."""
        self.console, self.narrator, self.watching, self.paced = console, narrator, watching, paced
        self.state = narrator.game.state  # as far as the reader has got, for the status bar
        self._shown = 0
        self._turn_unanswered = False

    def skip_to_this_turn(self) -> None:
        """Leave out all but the current turn's heading and opening, and the decision or ending now due."""
        blocks = self.narrator.catch_up()
        self._shown = max((index for index, block in enumerate(blocks) if _begins_turn(block)), default=1)
        answered = [index for index, block in enumerate(blocks) if isinstance(block, Echo) and index > self._shown]
        if answered:
            self.console.show(blocks[self._shown])
            self._shown = answered[-1] + 1

    def answered(self) -> None:
        self._turn_unanswered = False

    def show_new(self) -> None:
        console, blocks = self.console, self.narrator.catch_up()
        new = [block for block in blocks[self._shown :] if self._wanted(block)]
        states = {id(blocks[index]): self.narrator.states[index] for index in range(self._shown, len(blocks))}
        self._shown = len(blocks)
        for turn in filter(None, _turns(new)):
            if _begins_turn(turn[0]):
                if self._turn_unanswered and self.paced:
                    console.wait()
                self._turn_unanswered = True
            # A turn is kept on one screen where it can be.
            fits = console.plain or len(console.lines(turn)) <= console.size.lines - 2
            for part in [turn] if fits else _pages(turn):
                (console.put_paged if self.paced else console.put)(console.lines(part))
                self.state = states[id(part[-1])]
        self.state = self.narrator.game.state

    def _wanted(self, block: Block) -> bool:
        if isinstance(block, Echo):
            return self.watching
        return self.console.plain or self.watching or not isinstance(block, Status)
