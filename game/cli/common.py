"""What several commands share."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Mapping

from game.text.safe import printable


class CallError(Exception):
    """The command line asks for something that makes no sense."""


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def export(text: str, args: Namespace) -> None:
    """In UTF-8, whatever the pipe's encoding. A terminal gets its own."""
    text = printable(text)
    if args.output is not None:
        from game.store.exports import write_out  # not every command needs it

        write_out(args.output, text, args.module, args.force)
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")
