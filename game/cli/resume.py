from argparse import Namespace

from game.files import saves_folder
from game.session.playing import Playing
from game.store.folder import find, open_save
from game.terminal.host import host


def run(args: Namespace) -> None:
    folder = saves_folder()
    opened = open_save(folder, find(folder, args.save))
    host(lambda session: Playing(session).resume(opened), args.plain)
