from argparse import Namespace

from game.cli.common import warn
from game.cli.stories import named
from game.narration.blocks import Note
from game.store.files import saves_folder
from game.store.record import so_far
from game.terminal.opening import open_console
from game.views.gallery import ending_again, gallery


def run(args: Namespace) -> None:
    story, record = named(args.scenario), so_far(saves_folder(), warn)
    hint = Note("`--ending 1` tells one that you have found again.")
    blocks = [*gallery(story, record), hint] if args.ending is None else ending_again(story, record, args.ending)
    open_console(args.plain).show(*blocks)
