"""What follows an ending: the score, the record, and what has been found."""

from datetime import UTC, datetime

from game.coach.review import review
from game.screen.blocks import Note
from game.session.keeping import Keeper
from game.session.recording import enter
from game.session.session import Session
from game.store.record import known_as
from game.text.messages import _
from game.text.safe import one_line
from game.views.coach.daily import daily_card
from game.views.play.summary import summary
from game.views.play.telling import Telling
from game.views.shelf.gallery import written_endings


def close(session: Session, keeper: Keeper, telling: Telling, own_from: int | None) -> None:
    """`own_from` is the first step that was the player's own, or None for somebody else's finished game."""
    game = telling.game
    if own_from is None:
        session.show(*summary(game))
        return
    reviewed, solution, news = review(game, session.solution), session.solution(game.rules), list[str]()
    session.show(*summary(game))
    # A page has no drills, and no room to keep a story for them.
    first_step, now = len(game.steps) if session.on_page else own_from, datetime.now(UTC)
    record = keeper.change_record(
        lambda record: news.extend(enter(record, game, reviewed, now, first_step, telling)), game
    )
    if record is None:
        return
    written = set(written_endings(game.story))
    if len(written) > 1 and (found := written & record.endings_found(known_as(game.whole_story))):
        session.say(_("You have found {n} of this story's {all} endings.", n=len(found), all=len(written)))
    session.show(*(Note(_("Challenge met: {challenge}.", challenge=one_line(name).rstrip("."))) for name in news))
    if game.options.daily:
        session.show(*daily_card(game, solution, reviewed, record))
