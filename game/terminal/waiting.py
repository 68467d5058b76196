"""Showing progress during a long wait."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from game.solver import Progress

PATIENCE = 0.5  # seconds before a wait is worth mentioning


@contextmanager
def progress_bar(label: str, plain: bool = False) -> Iterator[Progress]:
    """On a terminal, once a wait has become noticeable. In plain mode it is one line, never redrawn."""
    plain = plain or os.environ.get("TERM") == "dumb"
    due, drawn = monotonic() + PATIENCE if sys.stderr.isatty() else float("inf"), 0

    def progress(done: int, total: int) -> None:
        nonlocal due, drawn
        if monotonic() < due:
            return
        if plain:
            due = float("inf")
            print(f"{label}...", file=sys.stderr, flush=True)
            return
        due, filled = monotonic() + 0.1, 20 * done // total
        bar = f"{100 * done // total:>2}% {'█' * filled}{'·' * (20 - filled)} {label}"
        bar = bar[: shutil.get_terminal_size().columns - 1]
        drawn = len(bar)
        print(f"\r{bar}", end="", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if drawn:
            print(f"\r{' ' * drawn}\r", end="", file=sys.stderr, flush=True)
