"""The card at the end of a daily chase."""

from datetime import UTC, datetime

from game.coach.daily import first_tries, par, streak
from game.coach.judge import grade_of
from game.coach.review import review
from game.narration.blocks import Block, Diagram, Heading, Note
from game.play.game import Game
from game.solver import Solution
from game.store.record import Record, result_key
from game.store.savefile import played
from game.text.figures import points
from game.text.words import counted

MARKS = {"best": "■", "close": "■", "doubtful": "□", "bad": "×", "very bad": "×"}


def daily_card(game: Game, solution: Solution, record: Record) -> list[Block]:
    reviewed, day, results = review(game, solution), game.options.daily or "", record.results.values()
    days = streak(results, datetime.now(UTC).date())
    counts = first_tries(results).get(day) is record.results.get(result_key(played(game)))
    score = f"{points(game.score)}, par {points(par(game, solution))}"
    given = f"{points(-reviewed.own_errors, 1)} points"
    standing = (
        f"Your streak is {counted(days, 'day')}."
        if counts
        else "This try is counted apart: it was not your first on the day."
    )
    aside = " (counted apart)" if not counts else " (with help)" * bool(game.assisted)
    to_paste = [
        f"chase-game daily {day}{aside}",
        f"Score {score}. Gave away {given}." + f" Streak {days}." * counts,
        "".join(MARKS[grade_of(judged.loss)] for judged in reviewed.decisions),
    ]
    told = (
        f"You scored {score}: par is what perfect play made of the same dice. "
        f"Your choices gave away {given}. {standing}"
    )
    return [
        Heading("The daily chase"),
        Note(told),
        Note("To paste to a friend:"),
        Diagram([("  ", line) for line in to_paste if line]),
    ]
