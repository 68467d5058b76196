"""The menu that bare `chase-game` opens."""

import sys
from contextlib import suppress
from pathlib import Path

from game.coach import record
from game.play.dice import new_seed
from game.play.folder import listed, open_save
from game.play.game import Game, Options
from game.scenario.library import TUTORIAL
from game.scenario.load import load
from game.story.blocks import Heading, Option
from game.story.shelf import shelf
from game.ui.asking import pick
from game.ui.console import Console, QuitError
from game.ui.session import Session


def record_so_far(folder: Path) -> record.Record:
    """For showing the endings found. A record that cannot be read is reported, and does not stop a list."""
    try:
        return record.read(folder) or record.empty()
    except record.RecordError as error:
        advice = " `chase-game stats` recovers it from the saves." * isinstance(error, record.DamagedRecordError)
        print(f"{error}{advice}", file=sys.stderr)
        return record.empty()


def front_menu(console: Console, folder: Path) -> None:
    saves, kept, session = listed(folder), record_so_far(folder), Session(console, folder)
    console.show(Heading("chase-game"))
    if damaged := [save for save in saves if not save.about]:
        console.say(damaged[0].problem + " `chase-game saves` lists the others like it." * (len(damaged) > 1))
    options = {}
    unfinished = next((save for save in saves if save.about and save.about.ending is None), None)
    if unfinished and (about := unfinished.about):
        options["continue"] = Option("Continue", details=[f"{about.title}, turn {about.turn}, as the {about.side}."])
    if not kept.results:
        options["learn"] = Option("Learn to play", details=["A five-minute story that teaches as it goes."])
    options["story"] = Option("Choose a story")
    options["practise"] = Option(
        "Practise", details=["Single positions, and your own mistakes."], words="practice drill"
    )
    options["quit"] = Option("Quit")
    with suppress(QuitError):
        chosen = list(options)[pick(console, list(options.values()))]
        if chosen == "continue" and unfinished:
            session.resume(*open_save(folder, unfinished.path))
            session.run()
        elif chosen == "practise":
            from game.ui.practice import Practice, practise  # fsrs is needed only here

            practise(console, folder, Practice())
        elif chosen != "quit":
            stories = shelf(kept)
            name = TUTORIAL if chosen == "learn" else stories[pick(console, [each.option() for each in stories])].name
            story = load(name)
            session.begin(Game(story, Options(story.file.play_as, new_seed())))
            session.run()
