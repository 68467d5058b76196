"""The course: a ladder of short lessons, each a principle and then positions where it decides."""

from datetime import UTC, datetime
from functools import partial

from game.coach.drills import lesson_drills
from game.coach.lessons import COURSE
from game.play.dice import new_seed
from game.scenario.load import load
from game.screen.blocks import Heading, Note, Option
from game.session.asking import Action, Pick
from game.session.drilling import Drilling
from game.session.keeping import Keeper
from game.session.recording import recorder_of
from game.session.session import Session
from game.text.messages import _, aside

PAIRS, TO_PASS = 2, 3


def course(session: Session, number: int | None = None, seed: int | None = None) -> None:
    """Open a lesson by its number, or else offer the ladder."""
    passed = recorder_of(session).so_far().lessons
    if number is not None:
        session.then(partial(_lesson, session, number, seed))
        return
    session.show(Heading(_("The course")))
    following = next((key for key in COURSE if key not in passed), None)
    answers: list[tuple[Option, Action]] = [
        (
            Option(aside(_(lesson.title), _("passed") if key in passed else _("next") * (key == following))),
            partial(_lesson, session, count, seed),
        )
        for count, (key, lesson) in enumerate(COURSE.items(), 1)
    ]
    Pick(session, answers)


def _lesson(session: Session, number: int, seed: int | None) -> None:
    key, lesson = list(COURSE.items())[number - 1]
    drawn = new_seed() if seed is None else seed
    drills = lesson_drills(
        ((story, session.solution(story.rules)) for story in map(load, lesson.stories)), key, PAIRS, drawn
    )
    title = _("Lesson {n} of {all}: {title}", n=number, all=len(COURSE), title=_(lesson.title))
    session.show(Heading(title), Note(_(lesson.principle)))

    def finished(passed: int, tried: int) -> None:
        if tried < len(drills):
            return
        is_passed = passed >= min(TO_PASS, len(drills))
        if is_passed:
            Keeper(session).change_record(lambda record: record.lessons.setdefault(key, datetime.now(UTC)))
        session.say(
            _("Lesson passed.") if is_passed else _("It takes {n} to pass. The positions are new each time.", n=TO_PASS)
        )
        following = number + is_passed
        if following > len(COURSE):
            session.say(_("That is the last lesson. `chase-game daily` and `chase-game drill` keep you in practice."))
        elif session.attended:
            onward = (
                Option(_("Next lesson") if is_passed else _("Try again")),
                partial(_lesson, session, following, None),
            )
            Pick(session, [onward, (Option(_("Quit")), session.end)])

    Drilling(session, drills, drawn, lambda drill, passed: None, finished, in_pairs=True)
