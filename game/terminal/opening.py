"""Choosing between plain mode and the full terminal."""

import os

from game.terminal.console import Console


def open_console(plain: bool = False) -> Console:
    """Plain if asked for, or if there is no terminal that can do more."""
    console = Console()
    if plain or not console.on_terminal or os.environ.get("TERM") in ("dumb", "unknown"):
        return console
    from game.terminal.full import Terminal  # prompt_toolkit is slow to import

    return Terminal()
