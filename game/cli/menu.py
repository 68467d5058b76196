from argparse import Namespace

from game.session.front import front_menu
from game.terminal.host import host


def run(args: Namespace) -> None:
    host(front_menu, args.plain)
