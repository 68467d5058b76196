"""Beginning the daily chase."""

from datetime import UTC, date, datetime

from game.coach.daily import ANOTHER_DAY, chase_of
from game.play.game import Game, Options
from game.scenario.load import load
from game.session.playing import Playing
from game.session.session import Session
from game.store.folder import listed, open_save


def play_daily(session: Session, day: date) -> None:
    """An unfinished first try is taken up again."""
    name, seed = chase_of(day)
    story, folder = load(name), session.folder
    session.say(f"The daily chase for {day.isoformat()}, against the perfect opponent. The first try counts.")
    for save in (each for each in listed(folder) if each.about and each.about.title == story.title):
        if save.about and save.about.autosave and save.about.ending is None:
            opened = open_save(folder, save.path)
            if opened.is_mine and opened.game.options.daily == day.isoformat():
                Playing(session).resume(opened)
                return
    game = Game(story, Options(story.file.play_as, seed, "perfect", daily=day.isoformat()))
    game.assisted |= {ANOTHER_DAY} if day != datetime.now(UTC).date() else set()
    Playing(session).begin(game)
