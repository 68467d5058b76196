"""Showing a review, and playing on from a mistake."""

from game.coach.review import review
from game.play.game import Game
from game.solver import Solution
from game.story.blocks import Option
from game.story.verdict import review_blocks
from game.ui.asking import pick
from game.ui.console import Console


def review_with(console: Console, game: Game, solution: Solution) -> Game | None:
    """Returns a new game, stopped just before a mistake, if the player wants to try it again."""
    reviewed = review(game, solution)
    console.page(review_blocks(game, solution, reviewed))
    mistakes = [judged.step for judged in reviewed.mistakes]
    if not mistakes or not console.typed_at:
        return None
    options = [
        Option(f"Play on from mistake {number}, in turn {game.steps[step].before.turn}")
        for number, step in enumerate(mistakes, 1)
    ]
    index = pick(console, [*options, Option("Done", words="no back")])
    return game.branch(mistakes[index]) if index < len(mistakes) else None
