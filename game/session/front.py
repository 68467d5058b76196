"""The menu that bare `chase-game` opens."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from game.coach.daily import streak
from game.coach.lessons import COURSE
from game.narration.cast import THE_SIDE, Cast
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.scenario.languages import nearest_tag, users_language
from game.scenario.library import CAMPAIGN, FLAGSHIP, TUTORIAL
from game.scenario.load import load
from game.screen.blocks import Heading, Option
from game.session.asking import Action, Pick
from game.session.daily import play_daily
from game.session.learning import course
from game.session.playing import Playing
from game.session.recording import recorder_of
from game.session.session import Session
from game.store.folder import listed, open_save
from game.store.record import Record, known_as
from game.store.shelf import origins
from game.text.messages import _, _n, sentences, speak
from game.views.shelf.gallery import ending_again, gallery, written_endings
from game.views.shelf.lists import shelf


def play_story(session: Session, origin: str) -> None:
    story = load(origin)
    language = nearest_tag(users_language().tag, story.translations)
    Playing(session).begin(Game(story, Options(story.file.play_as, new_seed(), language=language)))


def front_menu(session: Session) -> None:
    speak(users_language())
    folder = session.folder
    saves, kept = listed(folder), recorder_of(session).so_far()
    session.show(Heading("chase-game"))
    if damaged := [save for save in saves if not save.about]:
        session.say(
            sentences([damaged[0].problem, _("`chase-game saves` lists the others like it.") * (len(damaged) > 1)])
        )
    answers: list[tuple[Option, Action]] = []
    unfinished = next((save for save in saves if save.about and save.about.ending is None), None)
    if unfinished and (about := unfinished.about):
        where = _("{title}, turn {turn}, as {side}.", title=about.title, turn=about.turn, side=_(THE_SIDE[about.side]))
        answers.append(
            (
                Option(_("Continue"), details=[where]),
                lambda: Playing(session).resume(open_save(folder, unfinished.path)),
            )
        )
    played = {result.story for result in kept.results.values()}
    for name, label, detail in (
        (TUTORIAL, _("Learn to play"), _("A five-minute story that teaches as it goes.")),
        (FLAGSHIP, _("Run from the wolves"), _("Twenty minutes in the forest: the best place to start.")),
        (CAMPAIGN, _("Begin the campaign"), _("An hour on the salt road, in chapters.")),
    ):
        if name not in played and not (name == TUTORIAL and played):
            answers.append((Option(label, details=[detail], words=name), partial(play_story, session, name)))

    def choose(action: Callable[[Session, str], object]) -> None:
        where = origins(folder)
        Pick(
            session,
            [(each.option(), partial(action, session, where[each.name])) for each in shelf(folder, kept, session.say)],
        )

    def drill() -> None:
        from game.session.practice import Practice, practise  # fsrs is needed only here

        practise(session, Practice())

    today = datetime.now(UTC).date()
    run = (
        _n("Your streak is {count} day.", "Your streak is {count} days.", days)
        if (days := streak(kept.results.values(), today))
        else ""
    )
    lessons = _("Lessons in tactics: {n} of {all} passed.", n=len(kept.lessons.keys() & COURSE.keys()), all=len(COURSE))
    answers += [
        (Option(_("Choose a story")), partial(choose, play_story)),
        (Option(_("Practise"), details=[_("Single positions, and your own mistakes.")], words="practice drill"), drill),
        (
            Option(_("Today's chase"), details=[sentences([_("The same dice for everybody."), run])], words="daily"),
            partial(play_daily, session, today),
        ),
        (Option(_("The course"), details=[lessons]), partial(course, session)),
        (
            Option(_("Gallery"), details=[_("Endings, landmarks and challenges: found, and still to find.")]),
            partial(choose, partial(_gallery, kept)),
        ),
        (Option(_("Quit")), session.end),
    ]
    Pick(session, answers)


def _gallery(kept: Record, session: Session, origin: str) -> None:
    story = load(origin)
    cast, found = Cast(story, None), kept.endings_found(known_as(story))

    def read(name: str) -> None:
        session.show(*ending_again(story, kept, name))
        _gallery(kept, session, origin)

    session.show(*gallery(story, kept))
    again = [
        (Option(_("Read again: {ending}", ending=cast.ending(name))), partial(read, name))
        for name in written_endings(story)
        if name in found
    ]
    Pick(
        session,
        [
            (Option(_("Play it")), partial(play_story, session, origin)),
            *again,
            (Option(_("Back")), partial(front_menu, session)),
        ],
    )
