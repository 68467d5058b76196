"""Plain mode: one command a line, with no escapes, art or redrawing. The full terminal builds on it."""

import os
import shutil
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise

from game.parser.commands import command_in
from game.screen.blocks import Bar, Block, Dice, Heading, Menu, Note, Trail
from game.screen.layout import lay_out
from game.screen.lines import Styled, as_text
from game.terminal.streams import read_line
from game.text.messages import _
from game.text.safe import one_line, quoted


class QuitError(Exception):
    """The player has quit, or the input has ended."""


def _is_folded_dice(block: Block | None) -> bool:
    return isinstance(block, Dice) and block.folded


def _runs_on(block: Block, after: Block | None) -> bool:
    """Whether a blank line is spared between these, so that a turn fits a small screen."""
    is_turn = isinstance(block, Heading) and block.begins_turn
    is_joined = isinstance(block, Trail) or (isinstance(after, Trail) and isinstance(block, Heading))
    is_joined = is_joined or (isinstance(after, Heading) and after.begins_turn and _is_folded_dice(block))
    return (
        is_turn
        or is_joined
        or _is_folded_dice(after)
        or (after is None and (_is_folded_dice(block) or isinstance(block, Menu)))
    )


class Console:
    plain = True

    def __init__(self) -> None:
        self.typed_at = sys.stdin is not None and sys.stdin.isatty()
        self.on_terminal = self.typed_at and sys.stdout.isatty()
        self.rows_shown = 0  # since the player last pressed Enter
        self.typed_ahead = ""
        self.arrows: Mapping[str, str] = {}  # the line that each arrow key stands for, just now
        self.bar = Bar()
        self.when_idle: Callable[[], None] = lambda: None

    @property
    def size(self) -> os.terminal_size:
        columns, rows = shutil.get_terminal_size()
        return os.terminal_size((max(columns, 12), rows))

    def lines(self, blocks: Sequence[Block], following: Block | None = None) -> list[Styled]:
        # The last column stays empty, since some terminals wrap on reaching it.
        width = self.size.columns - 1
        shown = [b for b in blocks if not (isinstance(b, Bar) or (isinstance(b, Dice) and b.folded and not b.brief))]
        spaced = (
            (block, self.plain or not _runs_on(block, after)) for block, after in pairwise([*shown, following]) if block
        )
        return [line for block, has_space in spaced for line in (*lay_out(block, width, self.plain), *[[]] * has_space)]

    def show(self, *blocks: Block) -> None:
        self.put(self.lines(blocks))

    def say(self, text: str) -> None:
        self.show(Note(text))

    def put(self, lines: Sequence[Styled]) -> None:
        self.rows_shown += len(lines)
        self._write(lines)

    def _write(self, lines: Sequence[Styled]) -> None:
        print(as_text(lines), end="", flush=True)

    def ask(self, prompt: str = "> ", words: Sequence[str] = ()) -> str:
        """Raises QuitError."""
        answer = self._answer(prompt, words)
        self._write([[]])  # not counted, since it may scroll away
        return answer

    def _answer(self, prompt: str, words: Sequence[str]) -> str:
        try:
            answer = self._read(prompt, words)
        except (EOFError, KeyboardInterrupt):
            self._write([[]] * (1 + self.plain))
            raise QuitError from None
        self.rows_shown = 0
        return answer.lstrip("\ufeff").strip()

    def _read(self, prompt: str, words: Sequence[str]) -> str:
        print(prompt, end="", flush=True)
        self.when_idle()
        line = read_line()
        if not line:
            raise EOFError
        if not self.on_terminal:
            print(one_line(line.lstrip("\ufeff"))[:200])
        return line

    def wait(self, expected: Collection[str] = ()) -> None:
        """Wait for Enter, if there is someone to wait for. A command typed here is kept for the next prompt."""
        if not self.on_terminal or self.typed_ahead:
            return
        typed = self._pause()
        if (command := command_in(typed)) is None:
            self.put(
                self.lines(
                    [Note(_("That was only a pause, so {line} was not played.", line=quoted(typed)))]
                    if typed not in ("", *expected)
                    else []
                )
            )
        elif command.name == "quit":
            raise QuitError
        else:
            self.typed_ahead = typed

    def _pause(self) -> str:
        return self.ask(_("[Enter]") + " ")

    def put_paged(self, lines: Sequence[Styled]) -> None:
        """Put lines so that none scrolls away unread: on a fresh screen if need be, and then a screen at a time."""
        room = len(lines) + self.rows_shown if self.plain else max(self.size.lines - 2, 5)
        for start in range(0, len(lines), room or 1):
            screenful = lines[start : start + room]
            if self.rows_shown > 2 and self.rows_shown + len(screenful) > room and any(screenful):
                self.wait()
            self.put(screenful)
