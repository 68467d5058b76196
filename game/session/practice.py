"""Putting a set of drills together: the player's own mistakes that are due, and then fresh positions."""

from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from game.coach.drills import Drill, find_drills, rating_after
from game.coach.judge import appraise
from game.play.dice import new_seed
from game.rules.model import RuleSet
from game.rules.stage import Side
from game.rules.state import Decision
from game.scenario.library import FLAGSHIP
from game.scenario.load import load
from game.scenario.story import Story
from game.session.drilling import Drilling
from game.session.keeping import Keeper
from game.session.session import Session
from game.store import deck, record
from game.store.record import Record
from game.text.figures import signed
from game.text.words import counted

# The bundled story that is richest in each theme, where that is not the flagship.
STORY_FOR = {"hunt": "the_hunt", "shot": "barrow_retreat", "hide": "night_fen"}


class Practice(NamedTuple):
    story: Story | None = None
    rules: RuleSet | None = None
    side: Side | None = None
    theme: str | None = None
    size: int = 8
    seed: int | None = None  # a set from a seed is the same every time, and so leaves out the player's mistakes


def practise(session: Session, practice: Practice) -> None:
    theme, seed, folder = practice.theme, new_seed() if practice.seed is None else practice.seed, session.folder
    kept = record.current(folder, session.say) if practice.seed is None else record.empty()
    only = practice.story and practice.story.whereabouts
    drills = []
    for key, game in islice(deck.due(kept, datetime.now(UTC), practice.side, theme, only), practice.size):
        assert isinstance(game.waiting, Decision)
        drills.append(Drill(game, appraise(session.solution(game.rules), game.state, game.waiting), key))
    if len(drills) < practice.size:
        story = practice.story or load(STORY_FOR.get(theme or "", FLAGSHIP), practice.rules)
        side = "hunter" if theme == "hunt" else "quarry" if theme else practice.side or story.file.play_as
        drills += find_drills(
            story,
            session.solution(story.rules),
            side,
            theme,
            practice.size - len(drills),
            seed,
            kept.drill_rating if practice.seed is None else None,
        )
    if not drills:
        session.say("No position here has one clearly best answer, 4 points ahead. Try another story, side or theme.")
        return
    if len(drills) < practice.size:
        session.say(f"Only {counted(len(drills), 'position')} with one clearly best answer turned up.")
    keeper, ratings = Keeper(session), [kept.drill_rating]

    def marked(drill: Drill, passed: bool) -> None:
        def change(changing: Record) -> None:
            if mistake := changing.mistakes.get(drill.mistake or ""):
                deck.reschedule(mistake, passed, datetime.now(UTC))
                return
            changing.drill_rating = rating_after(changing.drill_rating, drill.appraisal, passed, changing.drills_tried)
            changing.drills_tried += 1
            ratings.append(changing.drill_rating)

        if practice.seed is None:
            keeper.change_record(change)

    def finished(passed: int, tried: int) -> None:
        if len(ratings) > 1:
            session.say(
                f"Your drill rating is {round(ratings[-1])} ({signed(round(ratings[-1]) - round(ratings[0]))})."
            )

    Drilling(session, drills, seed, marked, finished)
