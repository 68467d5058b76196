from argparse import Namespace

from game.play.folder import saves_folder
from game.ui.console import open_console
from game.ui.front import front_menu


def run(args: Namespace) -> None:
    front_menu(open_console(args.plain), saves_folder())
