from argparse import Namespace

from game.cli.common import print_json
from game.play.folder import saves_folder
from game.story.blocks import Menu
from game.story.shelf import shelf
from game.ui.console import open_console
from game.ui.front import record_so_far


def run(args: Namespace) -> None:
    stories = shelf(record_so_far(saves_folder()))
    if args.json:
        print_json({"scenarios": [story._asdict() for story in stories]})
        return
    console = open_console(args.plain)
    console.show(Menu([story.option() for story in stories]))
    console.say(f"Play one by its name: `chase-game play {stories[0].name}`.")
