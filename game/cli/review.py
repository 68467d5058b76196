from argparse import Namespace
from contextlib import suppress

from game.cli.common import CallError, print_json
from game.coach.review import review
from game.play.folder import find, open_save, saves_folder
from game.play.game import Game
from game.scenario.text import counted
from game.solver import Solution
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
    if args.json:
        reviewed = review(game, solution)
        parts = {part: getattr(reviewed, part) for part in PARTS}
        print_json(
            parts | {"finished": game.waiting is None, "decisions": decisions_in_words(game, solution, reviewed)}
        )
        return
    console = open_console(args.plain)
    with suppress(QuitError):
        retry = (
            _before_mistake(game, solution, args.retry)
            if args.retry
            else Coach(console, Narrator(game), lambda: solution).review()
        )
        if retry:
            session = Session(console, folder)
            session.begin(retry, in_the_middle=True)
            session.run()


def _before_mistake(game: Game, solution: Solution, number: int) -> Game:
    mistakes = review(game, solution).mistakes
    if number > len(mistakes):
        raise CallError(f"--retry: this chase has {counted(len(mistakes), 'mistake')}.")
    return game.branch(mistakes[number - 1].step)
