"""The card at the end of a daily chase."""

from datetime import UTC, datetime

from game.coach.daily import ANOTHER_DAY, first_tries, par, streak
from game.coach.judge import grade_of
from game.coach.review import Review
from game.play.game import Game
from game.screen.blocks import Block, Diagram, Heading, Note
from game.solver import Solution
from game.store.record import Record, result_key
from game.store.savefile import played
from game.text.figures import points
from game.text.messages import _, _n, aside, sentences

MARKS = {"best": "■", "close": "■", "doubtful": "□", "bad": "×", "very bad": "×"}


def daily_card(game: Game, solution: Solution, reviewed: Review, record: Record) -> list[Block]:
    day, results = game.options.daily or "", record.results.values()
    days = streak(results, datetime.now(UTC).date())
    counts = first_tries(results).get(day) is record.results.get(result_key(played(game)))
    values = {"score": points(game.score), "par": points(par(game, solution)), "lost": points(-reviewed.own_errors, 1)}
    if counts:
        standing = _n("Your streak is {count} day.", "Your streak is {count} days.", days)
    elif ANOTHER_DAY in game.assisted:
        standing = _("This try is counted apart: it was not played on its own day.")
    else:
        standing = _("This try is counted apart: it was not your first on the day.")
    to_paste = [
        aside(f"chase-game daily {day}", _("counted apart") if not counts else _("with help") * bool(game.assisted)),
        sentences(
            [_("Score {score}, par {par}. Gave away {lost} points.", **values), _("Streak {days}.", days=days) * counts]
        ),
        "".join(MARKS[grade_of(judged.loss)] for judged in reviewed.decisions),
    ]
    account = _(
        "You scored {score}, par {par}: par is what perfect play made of the same dice. "
        "Your choices gave away {lost} points.",
        **values,
    )
    return [
        Heading(_("The daily chase")),
        Note(sentences([account, standing])),
        Note(_("To paste to a friend:")),
        Diagram([("  ", line) for line in to_paste if line]),
    ]
