"""The game in a real pseudo-terminal, with an emulator to say what is on the screen."""

import os
import time

import pexpect
import pyte

from tests.support.tools import COMMAND

PROMPTS = (">", "[Enter]")


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, **environment):
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            dimensions=(rows, columns),
            env=inherited | {"TERM": "xterm"} | environment,
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.child.send
        self.stream, self.raw = pyte.Stream(self.screen), ""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def line(self):
        """The one that the cursor is on."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def until(self, condition):
        """Read until the condition holds and the output has paused, or the game has exited."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                chunk = self.child.read_nonblocking(65536, timeout=0.05)
            except pexpect.TIMEOUT:
                if condition():
                    return self
            except pexpect.EOF:
                self.child.close()
                return self
            else:
                self.raw += chunk
                self.stream.feed(chunk)
        raise AssertionError(f"still waiting at:\n{self.text}")

    def type(self, keys=""):
        """Press keys, then wait for the next empty prompt."""
        before = len(self.raw)
        self.child.send(keys)
        return self.until(lambda: "\n" in self.raw[before:] and self.line in PROMPTS)

    def to_a_question(self):
        if not self.child.closed:
            self.until(lambda: self.line in PROMPTS)
        while self.line == "[Enter]":
            self.type("\r")
        return self

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def exit_status(self):
        if not self.child.closed:
            self.until(lambda: False)
        assert "Traceback" not in self.raw
        return self.child.exitstatus
