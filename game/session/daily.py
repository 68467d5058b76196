"""Beginning the daily chase."""

from contextlib import suppress
from datetime import UTC, date, datetime

from game.coach.daily import ANOTHER_DAY, chase_of
from game.play.game import Game, Options
from game.scenario.load import load
from game.session.playing import Playing
from game.session.session import Session
from game.store.folder import listed, open_save
from game.store.savefile import SaveError, played_in, text_of
from game.text.messages import _


def play_daily(session: Session, day: date) -> None:
    """An unfinished first try is taken up again."""
    name, seed = chase_of(day)
    story, folder = load(name), session.folder
    session.say(
        _("The daily chase for {day}, against the perfect opponent. The first try counts.", day=day.isoformat())
    )
    for save in (each for each in listed(folder) if each.about and each.about.title == story.title):
        if save.about and save.about.autosave and save.about.ending is None:
            with suppress(SaveError):
                is_todays = played_in(text_of(save.path), save.path).daily == day.isoformat()
                if is_todays and (opened := open_save(folder, save.path)).is_mine:
                    Playing(session).resume(opened)
                    return
    game = Game(story, Options(story.file.play_as, seed, "perfect", daily=day.isoformat()))
    game.assisted |= {ANOTHER_DAY} if day != datetime.now(UTC).date() else set()
    Playing(session).begin(game)
