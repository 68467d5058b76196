from argparse import Namespace

from game.cli.common import warn
from game.cli.stories import named
from game.files import saves_folder
from game.scenario.languages import nearest_tag
from game.screen.blocks import Note
from game.session.recording import Recorder
from game.terminal.opening import open_console
from game.text.messages import _, speak, spoken
from game.views.shelf.gallery import ending_again, gallery, written_endings


def run(args: Namespace) -> None:
    story, record = named(args.scenario, args.plain), Recorder(saves_folder(), warn).so_far()
    story = story.translated(nearest_tag(spoken().tag, story.translations))
    speak(story.language)
    hint = Note(_("`--ending 1` tells one that you have found again."))
    name = dict(enumerate(written_endings(story), 1)).get(args.ending)
    blocks = [*gallery(story, record), hint] if args.ending is None else ending_again(story, record, name)
    open_console(args.plain).show(*blocks)
