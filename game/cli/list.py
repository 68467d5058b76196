from argparse import Namespace

from game.cli.common import print_json, warn
from game.files import saves_folder
from game.screen.blocks import Menu
from game.session.recording import Recorder
from game.terminal.opening import open_console
from game.text.messages import _
from game.views.shelf.lists import shelf


def run(args: Namespace) -> None:
    stories = shelf(folder := saves_folder(), Recorder(folder, warn).so_far(), warn)
    if args.json:
        print_json({"scenarios": [story._asdict() for story in stories]})
        return
    console = open_console(args.plain)
    console.show(Menu([story.option() for story in stories]))
    console.say(_("Play one by its name or number: `chase-game play {name}`.", name=stories[0].name))
