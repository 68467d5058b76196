"""The course: a ladder of short lessons, each a principle and then positions where it decides."""

from datetime import UTC, datetime
from functools import partial

from game.coach.drills import lesson_drills
from game.coach.lessons import COURSE
from game.narration.blocks import Heading, Note, Option
from game.play.dice import new_seed
from game.scenario.load import load
from game.session.asking import Action, Pick
from game.session.drilling import Drilling
from game.session.keeping import Keeper
from game.session.session import Session
from game.store.record import so_far

POSITIONS, TO_PASS = 4, 3


def course(session: Session, number: int | None = None, seed: int | None = None) -> None:
    """Open a lesson by its number, or else offer the ladder."""
    passed = so_far(session.folder, session.say).lessons
    if number is not None:
        session.then(partial(_lesson, session, number, seed))
        return
    session.show(Heading("The course"))
    following = next((key for key in COURSE if key not in passed), None)
    answers: list[tuple[Option, Action]] = [
        (
            Option(lesson.title + " (passed)" * (key in passed) + " (next)" * (key == following)),
            partial(_lesson, session, count, seed),
        )
        for count, (key, lesson) in enumerate(COURSE.items(), 1)
    ]
    Pick(session, answers)


def _lesson(session: Session, number: int, seed: int | None) -> None:
    key, lesson = list(COURSE.items())[number - 1]
    story, drawn = load(lesson.story), new_seed() if seed is None else seed
    drills = lesson_drills(story, session.solution(story.rules), key, POSITIONS, drawn)
    session.show(Heading(f"Lesson {number} of {len(COURSE)}: {lesson.title}"), Note(lesson.principle))

    def finished(passed: int, tried: int) -> None:
        if tried < len(drills):
            return
        is_passed = passed >= min(TO_PASS, len(drills))
        if is_passed:
            Keeper(session).change_record(lambda record: record.lessons.setdefault(key, datetime.now(UTC)))
        session.say("Lesson passed." if is_passed else f"It takes {TO_PASS} to pass. The positions are new each time.")
        following = number + is_passed
        if following > len(COURSE):
            session.say("That is the last lesson. `chase-game daily` and `chase-game drill` keep you in practice.")
        elif session.attended:
            onward = Option("Next lesson" if is_passed else "Try again"), partial(_lesson, session, following, None)
            Pick(session, [onward, (Option("Quit"), session.end)])

    Drilling(session, drills, drawn, lambda drill, passed: None, finished, "Position")
