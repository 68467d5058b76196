"""Putting a set of drills together: the player's own mistakes that are due, and then fresh positions."""

from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from game.coach.drills import Drill, find_drills, rating_after
from game.coach.judge import appraise_at
from game.names import RuleSet
from game.play.dice import new_seed
from game.rules.stage import Side
from game.scenario.library import FLAGSHIP
from game.scenario.load import load
from game.scenario.story import Story
from game.session.drilling import Drilling
from game.session.keeping import Keeper
from game.session.recording import recorder_of
from game.session.session import Session
from game.store import deck, record
from game.store.record import Record, known_as
from game.text.figures import signed
from game.text.messages import _, _n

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
    theme, seed = practice.theme, new_seed() if practice.seed is None else practice.seed
    kept = recorder_of(session).current() if practice.seed is None else record.empty()
    only = practice.story and known_as(practice.story)
    drills = []
    for key, game in islice(deck.due(kept, datetime.now(UTC), practice.side, theme, only), practice.size):
        drills.append(Drill(game, appraise_at(game, len(game.steps), session.solution), key))
    if len(drills) < practice.size:
        story = practice.story or load(STORY_FOR.get(theme or "", FLAGSHIP), practice.rules)
        side = "hunter" if theme == "hunt" else "quarry" if theme else practice.side or story.file.play_as
        drills += find_drills(
            story,
            session.solution(story.veiled(())),
            side,
            theme,
            practice.size - len(drills),
            seed,
            kept.drill_rating if practice.seed is None else None,
        )
    if not drills:
        session.say(
            _("No position here has one clearly best answer, 4 points ahead. Try another story, side or theme.")
        )
        return
    if len(drills) < practice.size:
        session.say(
            _n(
                "Only {count} position with one clearly best answer turned up.",
                "Only {count} positions with one clearly best answer turned up.",
                len(drills),
            )
        )
    keeper, ratings = Keeper(session), [kept.drill_rating]

    def marked(drill: Drill, passed: bool) -> None:
        def change(changing: Record) -> None:
            if mistake := changing.mistakes.get(drill.mistake or ""):
                deck.reschedule(mistake, passed, datetime.now(UTC))
                return
            if practice.seed is None:  # a set that can be repeated is counted, but moves no rating
                changing.drill_rating = rating_after(
                    changing.drill_rating, drill.appraisal, passed, changing.drills_tried
                )
                ratings.append(changing.drill_rating)
            changing.drills_tried += 1

        keeper.change_record(change)

    def finished(passed: int, tried: int) -> None:
        if len(ratings) > 1:
            session.say(
                _(
                    "Your drill rating is {rating} ({change}).",
                    rating=str(round(ratings[-1])),
                    change=signed(round(ratings[-1]) - round(ratings[0])),
                )
            )

    Drilling(session, drills, seed, marked, finished)
