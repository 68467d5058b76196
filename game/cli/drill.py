from argparse import Namespace

from game.cli.common import CallError
from game.play.folder import saves_folder
from game.scenario.load import load
from game.ui.console import open_console
from game.ui.practice import Practice, practise


def run(args: Namespace) -> None:
    if args.side and args.theme and (args.side == "hunter") != (args.theme == "hunt"):
        raise CallError("--theme: all of the hunter's decisions, and only those, are under the theme `hunt`.")
    story = None if args.scenario is None else load(args.scenario, args.rules)
    practice = Practice(story, args.rules, args.side, args.theme, args.count, args.seed)
    practise(open_console(args.plain), saves_folder(), practice)
