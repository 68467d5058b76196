"""The full terminal: colour, completion, history and a status bar. The story itself still scrolls."""

import sys
from collections.abc import Sequence
from functools import cached_property, partial

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from game.screen.blocks import Bar
from game.screen.lines import Styled
from game.screen.statusbar import status_line
from game.terminal.console import Console
from game.text.messages import _

# Running text keeps the terminal's own colour, so that it reads well on light and dark backgrounds alike.
STYLE = Style.from_dict(
    {
        "heading": "bold ansimagenta",
        "number": "bold",
        "emphasis": "italic",
        "aside": "dim",
        "landmark": "bold",
        "pass": "ansigreen",
        "fail": "ansired",
        "bottom-toolbar": "reverse",
    }
)


def _formatted(line: Styled) -> list[tuple[str, str]]:
    # prompt_toolkit encodes with "replace" itself, past any handler on the stream.
    encoding = sys.stdout.encoding
    return [
        (f"class:{style}" if style else "", text.encode(encoding, "nearest").decode(encoding)) for style, text in line
    ]


def _clear_or_quit(event: KeyPressEvent) -> None:
    if event.current_buffer.text:
        event.current_buffer.reset()
    else:
        event.app.exit(exception=KeyboardInterrupt)


class Terminal(Console):
    plain = False

    def __init__(self) -> None:
        super().__init__()
        self._pasted: list[str] = []

    @cached_property
    def _session(self) -> PromptSession[str]:
        keys = KeyBindings()
        keys.add("c-c")(_clear_or_quit)
        for arrow in ("left", "right"):
            is_live = Condition(partial(self._is_arrow_live, arrow))
            keys.add(arrow, filter=is_live)(lambda event: event.app.exit(result=self.arrows[event.key_sequence[0].key]))
        session: PromptSession[str] = PromptSession(
            style=STYLE,
            key_bindings=keys,
            complete_style=CompleteStyle.READLINE_LIKE,
            include_default_pygments_style=False,
            enable_suspend=True,
        )
        session.app.after_render += lambda app: self.when_idle()
        return session

    def _is_arrow_live(self, arrow: str) -> bool:
        return arrow in self.arrows and not self._session.default_buffer.text

    def _write(self, lines: Sequence[Styled]) -> None:
        pieces = [piece for line in lines for piece in (*_formatted(line), ("", "\n"))]
        # The shortcut of the same name builds the whole default style again on every call.
        app = self._session.app
        print_formatted_text(app.output, FormattedText(pieces), STYLE, color_depth=app.color_depth)

    def _bar(self) -> FormattedText:
        return FormattedText(_formatted([("", status_line(self.bar, self.size.columns - 1))]))

    def _read(self, prompt: str, words: Sequence[str]) -> str:
        if self._pasted:
            return self._pasted.pop(0)
        self._session.bottom_toolbar = self._bar if self.bar != Bar() else None
        typed = self._session.prompt(prompt, completer=WordCompleter(list(words), ignore_case=True))
        # A pasted block arrives as one answer, and each of its lines is a command.
        first, *self._pasted = [line for line in typed.splitlines() if line.strip()] or [""]
        return first

    def _pause(self) -> str:
        if self._pasted:
            return ""
        self._session.app.erase_when_done = True  # the story reads on as if there had been no pause
        bar, self.bar = self.bar, Bar()  # it is of the last choice, and the story has moved on
        try:
            return self._answer(_("[Enter]") + " ", ())
        finally:
            self._session.app.erase_when_done, self.bar = False, bar
