from argparse import Namespace

from game.cli.common import CallError
from game.cli.stories import named
from game.session.practice import Practice, practise
from game.terminal.host import host


def run(args: Namespace) -> None:
    if args.side and args.theme and (args.side == "hunter") != (args.theme == "hunt"):
        raise CallError("--theme: all of the hunter's decisions, and only those, are under the theme `hunt`.")
    story = None if args.scenario is None else named(args.scenario, args.plain, args.rules)
    practice = Practice(story, args.rules, args.side, args.theme, args.count, args.seed)
    host(lambda session: practise(session, practice), args.plain)
