from argparse import Namespace
from contextlib import suppress

from game.cli.opened import looked_at
from game.narration.blocks import Bar, Note, Status
from game.scenario.load import has_changed
from game.session.playing import CHANGED
from game.terminal.console import QuitError
from game.terminal.opening import open_console
from game.terminal.reader import Reader
from game.views.summary import summary
from game.views.telling import Telling


def run(args: Namespace) -> None:
    game, console = looked_at(args.save), open_console(args.plain)
    if has_changed(game.story) and not game.options.table:
        console.say(CHANGED)
    blocks = [Note(block.text) if isinstance(block, Status) else block for block in Telling(game).catch_up()]
    with suppress(QuitError):
        Reader(console, paced=not args.all).show([block for block in blocks if not isinstance(block, Bar)])
        console.show(*summary(game) if game.waiting is None else [Note("The chase stops here, unfinished.")])
