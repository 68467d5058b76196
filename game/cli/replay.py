from argparse import Namespace
from contextlib import suppress
from functools import partial

from game.cli.opened import looked_at
from game.cli.stories import solved_rules
from game.scenario.load import has_changed
from game.screen.blocks import Bar, Note, Status
from game.session.playing import CHANGED
from game.terminal.console import QuitError
from game.terminal.opening import open_console
from game.terminal.reader import Reader
from game.text.messages import _
from game.views.play.summary import summary
from game.views.play.telling import Telling


def run(args: Namespace) -> None:
    game, console = looked_at(args.save), open_console(args.plain)
    told = Telling(game, partial(solved_rules, plain=args.plain)).catch_up()
    if has_changed(game.story) and not game.options.table:
        console.say(_(CHANGED))
    blocks = [Note(block.text) if isinstance(block, Status) else block for block in told]
    with suppress(QuitError):
        Reader(console, paced=not args.all).show([block for block in blocks if not isinstance(block, Bar)])
        console.show(*summary(game) if game.waiting is None else [Note(_("The chase stops here, unfinished."))])
