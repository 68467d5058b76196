"""A long wait: keeping it short, and showing its progress."""

import gc
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from time import monotonic

from game.solver import Progress

PATIENCE = 0.5  # seconds before a wait is worth mentioning


@contextmanager
def not_collecting() -> Iterator[None]:
    """A collection would go through millions of stages, for a second at a time, and find none to free."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # with the next line, this makes them old without looking at them
        gc.unfreeze()
        gc.enable()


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

    # Some work cannot say how far it has got, or not at first.
    silence = Timer(2 * PATIENCE, lambda: None if drawn else progress(0, 1))
    if sys.stderr.isatty():
        silence.start()
    try:
        yield progress
    finally:
        silence.cancel()
        if silence.is_alive():
            silence.join()
        if drawn:
            print(f"\r{' ' * drawn}\r", end="", file=sys.stderr, flush=True)
