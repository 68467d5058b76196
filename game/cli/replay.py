from argparse import Namespace
from contextlib import suppress

from game.play.folder import find, open_save, saves_folder
from game.story.account import account
from game.story.narrator import Narrator
from game.ui.console import QuitError, open_console
from game.ui.reader import Reader
from game.ui.session import CHANGED


def run(args: Namespace) -> None:
    folder = saves_folder()
    game, _ = open_save(folder, find(folder, args.save))
    console = open_console(args.plain)
    if game.story.has_changed():
        console.say(CHANGED)
    with suppress(QuitError):
        Reader(console, Narrator(game), watching=True, paced=not args.all).show_new()
        if game.waiting is None:
            console.show(*account(game))
        else:
            console.say("The chase stops here, unfinished.")
