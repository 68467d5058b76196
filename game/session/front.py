"""The menu that bare `chase-game` opens."""

from collections.abc import Callable
from functools import partial

from game.narration.blocks import Heading, Option
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.scenario.library import TUTORIAL
from game.scenario.load import load
from game.session.asking import Action, Pick
from game.session.playing import Playing
from game.session.session import Session
from game.store.folder import listed, open_save
from game.store.record import so_far
from game.store.shelf import origins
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

    answers += [
        (Option("Choose a story"), partial(choose, play_story)),
        (Option("Practise", details=["Single positions, and your own mistakes."], words="practice drill"), drill),
        (Option("Quit"), session.end),
    ]
    Pick(session, answers)
