"""The daily chase: the same story and dice for everybody, from the date alone."""

from collections.abc import Iterable
from datetime import date, timedelta

from game.coach.results import Result
from game.play.dice import number
from game.play.game import Game
from game.play.simulate import play_out
from game.rules.stage import for_side
from game.solver import Solution

# Changing this list would change every day's chase.
STORIES = (
    "forest_escape",
    "rooftops",
    "the_hunt",
    "night_fen",
    "moor_coach",
    "cold_wake",
    "high_pass",
    "flying_carpet",
)
ANOTHER_DAY = "another day"  # the aid that sets a chase apart


def chase_of(day: date) -> tuple[str, int]:
    """The story and the seed."""
    return STORIES[day.toordinal() % len(STORIES)], number(f"daily|{day.isoformat()}") % 10**9


def par(game: Game, solution: Solution) -> float:
    """What perfect play made of the same dice."""
    return for_side(game.options.side, game.rules.score(play_out(solution, game.seed, "perfect", "perfect").state))


def first_tries(results: Iterable[Result]) -> dict[str, Result]:
    """By date: the try that counts."""
    counted = (each for each in results if each.daily and not {ANOTHER_DAY, "seen", "borrowed"} & set(each.assisted))
    return {each.daily or "": each for each in sorted(counted, key=lambda each: each.when, reverse=True)}


def streak(results: Iterable[Result], today: date) -> int:
    """Days in a row, up to today or yesterday."""
    days, length = first_tries(results), 0
    day = today if today.isoformat() in days else today - timedelta(days=1)
    while (day - timedelta(days=length)).isoformat() in days:
        length += 1
    return length
