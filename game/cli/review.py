from argparse import Namespace
from contextlib import suppress

from game.cli.common import CallError, print_json
from game.coach.review import review
from game.play.folder import find, open_save, saves_folder
from game.scenario.text import counted
from game.story.narrator import Narrator
from game.story.verdict import decisions_in_words
from game.ui.coaching import Coach
from game.ui.console import QuitError, open_console
from game.ui.session import Session
from game.ui.waiting import progress_bar

PARTS = ("start", "luck", "own_errors", "their_errors", "result")


def run(args: Namespace) -> None:
    folder = saves_folder()
    game, _ = open_save(folder, find(folder, args.save))
    with progress_bar("Solving", args.plain) as progress:
        solution = game.solving.result(progress)
    reviewed = review(game, solution)
    if args.json:
        parts = {part: getattr(reviewed, part) for part in PARTS}
        print_json(
            parts | {"finished": game.waiting is None, "decisions": decisions_in_words(game, solution, reviewed)}
        )
        return
    if args.retry and args.retry > len(reviewed.mistakes):
        raise CallError(f"--retry: this chase has {counted(len(reviewed.mistakes), 'mistake')}.")
    console = open_console(args.plain)
    coach = Coach(console, Narrator(game), lambda: solution)
    with suppress(QuitError):
        retry = game.branch(reviewed.mistakes[args.retry - 1].step) if args.retry else coach.review()
        if retry:
            session = Session(console, folder)
            session.begin(retry, in_the_middle=True)
            session.run()
