from argparse import Namespace

from game.play.folder import saves_folder
from game.scenario.load import load
from game.ui.console import open_console
from game.ui.practice import Practice, practise


def run(args: Namespace) -> None:
    story = None if args.scenario is None else load(args.scenario, args.rules)
    practice = Practice(story, args.rules, args.side, args.theme, args.count, args.seed)
    practise(open_console(args.plain), saves_folder(), practice)
