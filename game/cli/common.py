"""What several commands share."""

import io
import json
import sys
from collections.abc import Mapping
from pathlib import Path

from game.scenario.problems import FileError
from game.text.safe import one_line


class CallError(Exception):
    """The command line asks for something that makes no sense."""


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def export(text: str, output: str | None) -> None:
    """In UTF-8, whatever the pipe's encoding. A terminal gets its own."""
    if output is not None:
        try:
            Path(output).write_text(text, encoding="utf-8", newline="\n")
        except OSError as error:
            raise FileError(f"{one_line(output)}: The file cannot be written: {error.strerror}.") from None
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")
