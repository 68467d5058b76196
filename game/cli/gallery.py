from argparse import Namespace

from game.cli.common import warn
from game.cli.stories import named
from game.files import saves_folder
from game.scenario.languages import nearest_tag
from game.screen.blocks import Note
from game.session.recording import so_far
from game.terminal.opening import open_console
from game.text.messages import _, speak, spoken
from game.views.shelf.gallery import ending_again, gallery


def run(args: Namespace) -> None:
    story, record = named(args.scenario), so_far(saves_folder(), warn)
    story = story.translated(nearest_tag(spoken().tag, story.translations))
    speak(story.language)
    hint = Note(_("`--ending 1` tells one that you have found again."))
    blocks = [*gallery(story, record), hint] if args.ending is None else ending_again(story, record, args.ending)
    open_console(args.plain).show(*blocks)
