from argparse import Namespace

from game.author.warnings import warnings
from game.cli.common import CallError, warn
from game.files import saves_folder
from game.scenario.library import bundled_names
from game.scenario.load import load
from game.session.keeping import writing
from game.store import shelf
from game.text.safe import quoted


def run(args: Namespace) -> None:
    story = load(args.file)
    if story.origin in bundled_names():
        raise CallError(f"{quoted(story.origin)} is bundled, and in the list already.")
    for warning in warnings(story):
        warn(str(warning))
    with writing():
        name, replaced = shelf.add(saves_folder(), story)
    print(f"{'Replaced' if replaced else 'Added'} “{story.title}”. Play it with `chase-game play {name}`.")
