from argparse import Namespace

from game.play.folder import find, open_save, saves_folder
from game.ui.console import open_console
from game.ui.session import Session


def run(args: Namespace) -> None:
    folder = saves_folder()
    game, autosave = open_save(folder, find(folder, args.save))
    session = Session(open_console(args.plain), folder)
    session.resume(game, autosave)
    session.run()
