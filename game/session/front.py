"""The menu that bare `chase-game` opens."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from game.coach.daily import streak
from game.coach.lessons import COURSE
from game.narration.blocks import Heading, Option
from game.narration.cast import Cast
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.scenario.library import TUTORIAL
from game.scenario.load import load
from game.scenario.story import Story
from game.session.asking import Action, Pick
from game.session.daily import play_daily
from game.session.learning import course
from game.session.playing import Playing
from game.session.session import Session
from game.store.folder import listed, open_save
from game.store.record import so_far
from game.store.shelf import origins
from game.text.words import counted
from game.views.gallery import ending_again, gallery
from game.views.lists import shelf


def play_story(session: Session, origin: str) -> None:
    story = load(origin)
    Playing(session).begin(Game(story, Options(story.file.play_as, new_seed())))


def front_menu(session: Session) -> None:
    folder = session.folder
    saves, kept = listed(folder), so_far(folder, session.say)
    session.show(Heading("chase-game"))
    if damaged := [save for save in saves if not save.about]:
        session.say(damaged[0].problem + " `chase-game saves` lists the others like it." * (len(damaged) > 1))
    answers: list[tuple[Option, Action]] = []
    unfinished = next((save for save in saves if save.about and save.about.ending is None), None)
    if unfinished and (about := unfinished.about):

        def resume() -> None:
            opened = open_save(folder, unfinished.path)
            Playing(session).resume(opened)

        answers.append(
            (Option("Continue", details=[f"{about.title}, turn {about.turn}, as the {about.side}."]), resume)
        )
    if not kept.results:
        tutorial = Option("Learn to play", details=["A five-minute story that teaches as it goes."])
        answers.append((tutorial, partial(play_story, session, TUTORIAL)))

    def choose(action: Callable[[Session, str], object]) -> None:
        where = origins(folder)
        Pick(
            session,
            [(each.option(), partial(action, session, where[each.name])) for each in shelf(folder, kept, session.say)],
        )

    def drill() -> None:
        from game.session.practice import Practice, practise  # fsrs is needed only here

        practise(session, Practice())

    def show_gallery(session: Session, origin: str) -> None:
        story = load(origin)
        session.show(*gallery(story, kept))
        names, found = list(story.file.destinations | story.file.endings), kept.endings_found(story.whereabouts)
        cast = Cast(story, None)
        again = [
            (Option(f"Read again: {cast.ending(name)}"), partial(read, story, n))
            for n, name in enumerate(names, 1)
            if name in found
        ]
        Pick(
            session,
            [
                (Option("Play it"), partial(play_story, session, origin)),
                *again,
                (Option("Back"), partial(front_menu, session)),
            ],
        )

    def read(story: Story, number: int) -> None:
        session.show(*ending_again(story, kept, number))
        show_gallery(session, story.origin)

    today = datetime.now(UTC).date()
    run = f" Your streak is {counted(days, 'day')}." if (days := streak(kept.results.values(), today)) else ""
    answers += [
        (Option("Choose a story"), partial(choose, play_story)),
        (Option("Practise", details=["Single positions, and your own mistakes."], words="practice drill"), drill),
        (
            Option("Today's chase", details=[f"The same dice for everybody.{run}"], words="daily"),
            partial(play_daily, session, today),
        ),
        (
            Option("The course", details=[f"Lessons in tactics: {len(kept.lessons)} of {len(COURSE)} passed."]),
            partial(course, session),
        ),
        (
            Option("Gallery", details=["Endings, landmarks and challenges: found, and still to find."]),
            partial(choose, show_gallery),
        ),
        (Option("Quit"), session.end),
    ]
    Pick(session, answers)
