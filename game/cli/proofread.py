from argparse import Namespace

from game.scenario.load import load
from game.story.proof import proof
from game.ui.console import open_console


def run(args: Namespace) -> None:
    story = load(args.scenario)
    open_console(args.plain).show(*proof(story, args.side or story.file.play_as))
