from argparse import Namespace

from game.author.proof import proof
from game.cli.stories import named
from game.terminal.opening import open_console


def run(args: Namespace) -> None:
    story = named(args.scenario, args.plain)
    open_console(args.plain).show(*proof(story, args.side or story.file.play_as, args.built_in))
