"""The review, and its board: step through the chase, ask about any choice, try another and come back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, islice, takewhile
from operator import attrgetter

from game.coach.judge import DOUBTFUL, grade_of
from game.coach.review import Judged, review
from game.parser.commands import Command, Refusal
from game.parser.moves import Parser
from game.parser.words import bare
from game.play.game import Game
from game.rules.choice import Choice
from game.rules.state import Decision
from game.screen.blocks import Bar, Heading, Menu, Note, Option, Status, Table
from game.session.asking import Action, Pick
from game.session.looking import Looking
from game.session.session import Button, Controls, Dialogue, Session
from game.text.figures import points
from game.text.messages import N_, _, _p, sentences, speak
from game.views.coach.review import adviser_for, review_blocks
from game.views.play.position import bar_at, position_in_words
from game.views.play.telling import Telling
from game.views.play.tips import TIPS
from game.views.play.trail import trail_at

BOARD_HELP = N_("← → or `next`, `back`, `turn 5`, `mistake 1`; `why 2`, `try 2`, `play`, `done`.")
# By the English word, which always works: what else may be typed, and its button.
BOARD = {
    "next": (N_("next n"), N_("Next decision")),
    "back": (N_("back b previous p"), N_("Back")),
    "why": (N_("why"), N_("Why?")),
    "play": (N_("play"), N_("Play on from here")),
    "done": (N_("done"), N_("Done")),
    "turn": (N_("turn"), ""),
    "mistake": (N_("mistake"), ""),
    "try": (N_("try"), ""),
}


def open_review(
    session: Session,
    game: Game,
    steps: range | None,
    retry: Callable[[Game], object],
    done: Action,
    straight_to_board: bool = False,
) -> None:
    speak(game.story.language)
    reviews = {side: review(game, session.solution, side, steps) for side in game.sides}
    decisions = sorted((judged for each in reviews.values() for judged in each.decisions), key=attrgetter("step"))
    mistakes = dict(enumerate((judged for judged in decisions if judged.loss >= DOUBTFUL), 1))
    numbers = {judged.step: number for number, judged in mistakes.items()}
    told = [review_blocks(game, session.solution, each, side, numbers) for side, each in reviews.items()]
    session.show(*chain.from_iterable(told))
    if not session.attended or not decisions:
        done()
        return
    if straight_to_board:
        Board(session, game, decisions, retry, done)
        return
    answers: list[tuple[Option, Action]] = [
        (
            Option(_("Play on from mistake {n}, in turn {turn}", n=number, turn=each.appraisal.state.turn)),
            partial(lambda at: retry(game.branch(at)), each.step),
        )
        for number, each in mistakes.items()
    ]
    board = (
        Option(_("Step through the chase"), words=_p("typed", "board analyse")),
        partial(Board, session, game, decisions, retry, done),
    )
    Pick(session, [*answers, (Option(_("Done"), words=_p("typed", "no back")), done), board])


class Board(Dialogue):
    arrows = {"left": "back", "right": "next"}  # noqa: RUF012 - never changed

    def __init__(
        self, session: Session, game: Game, decisions: list[Judged], retry: Callable[[Game], object], done: Action
    ) -> None:
        self.session, self.game, self.decisions, self.retry, self.done = session, game, decisions, retry, done
        self.prompt, self.words = _("board") + "> ", [_(typed).split()[0] for typed, _label in BOARD.values()]
        self.index = 0
        self._shown: int | None = None
        session.open(self)

    def go_on(self) -> None:
        """One screen: each choice with its value, the one that was played marked, and its reason."""
        if self._shown == self.index:
            return
        judged = self.decisions[self.index]
        appraisal, adviser = judged.appraisal, adviser_for(self.game, judged, self.session.solution)
        state, decision, menus = appraisal.state, self.game.steps[judged.step].waited_for, adviser.menus
        assert isinstance(decision, Decision)
        # A trick is listed where it was played, or is the best on its way.
        choices = list(dict.fromkeys([*appraisal.plain, *map(appraisal.best_with, appraisal.plain), judged.choice]))
        options = [menus.option(state, decision, each) for each in choices]
        figures = (
            {_("value"): points(appraisal.values[each], 1), _("loses"): points(appraisal.loss(each), 1)}
            for each in choices
        )
        shown = [
            replace(each, cells=dict(islice(each.cells.items(), 1)) | cells, details=())
            for each, cells in zip(options, figures, strict=True)
        ]
        verdict = sentences(
            [
                _("You chose {n}: {grade}.", n=choices.index(judged.choice) + 1, grade=_(grade_of(judged.loss))),
                adviser.verdict(judged.choice),
            ]
        )
        self.adviser, self.choices, self._shown = adviser, choices, self.index
        self.parser = Parser(menus.cast, state, decision, menu := menus.menu(state, decision))
        self.looking, self._bar = Looking(menus, state, menu), bar_at(menus.cast, state)
        heading = Heading(
            _("Decision {n} of {all} · turn {turn}", n=self.index + 1, all=len(self.decisions), turn=state.turn),
            begins_turn=True,
        )
        self.session.show(
            self._bar,
            heading,
            Status(position_in_words(menus.cast, state)),
            *filter(None, [trail_at(menus.cast, state)]),
        )
        table = Table(
            [(str(at), each.label, *list(each.cells.values())[-2:]) for at, each in enumerate(shown, 1)],
            ("", _("choice"), _("value"), _("loses")),
        )
        self.session.show(
            table if self.session.on_page else Menu(shown, marked=choices.index(judged.choice)),
            Note(f"{verdict}\n{_(BOARD_HELP)}", verdict),
        )

    def controls(self) -> Controls:
        return Controls(
            [Button(Option(_(label)), word) for word, (_typed, label) in BOARD.items() if label], bar=self._bar
        )

    def hear(self, line: str) -> None:
        word, _space, rest = " ".join(line.casefold().split()).partition(" ")
        verb = next(
            (name for name, (typed, _label) in BOARD.items() if bare(word) in bare(f"{typed} {_(typed)}").split()), None
        )
        match verb if line else "next":
            case "next" | "back":
                wanted = self.index + (-1 if verb == "back" else 1)
                self._go_among(
                    [wanted] * (0 <= wanted < len(self.decisions)), _("There are no more that way. `done` leaves.")
                )
            case "turn":
                turns = [at for at, each in enumerate(self.decisions) if str(each.appraisal.state.turn) == rest]
                self._go_among(turns, _("You decided nothing in that turn."))
            case "mistake":
                mistakes = (at for at, each in enumerate(self.decisions) if each.loss >= DOUBTFUL)
                self._go_among(
                    [at for count, at in enumerate(mistakes, 1) if str(count) == (rest or "1")],
                    _("There is no such mistake."),
                )
            case "play":
                self.retry(self.game.branch(self.decisions[self.index].step))
            case "done":
                self.session.close(self)
                self.done()
            case "why" if not rest:
                self._about(verb, self.decisions[self.index].choice)
            case _:
                said, by_number = rest if verb else line, {str(at): each for at, each in enumerate(self.choices, 1)}
                self._about(verb, by_number.get(said) or self.parser.read(said))

    def _go_among(self, indexes: list[int], otherwise: str) -> None:
        if indexes:
            self.index, self._shown = indexes[0], None
        else:
            self.session.say(otherwise)

    def _about(self, verb: str | None, found: Choice | Command | Refusal) -> None:
        if isinstance(found, Refusal):
            self.session.say(found.message)
        elif found == Command("quit"):
            self.session.end()
        elif found == Command("worth"):
            self.session.show(*self.adviser.worth())
        elif isinstance(found, Command):
            self.session.show(*(found.name != "help" and self.looking.answer(found)) or [Note(_(BOARD_HELP))])
        elif verb == "try":
            self._try(found)
        else:
            self.session.show(*self.adviser.explain(found))

    def _try(self, choice: Choice) -> None:
        if self.game.options.manual:
            self.session.say(_("The dice were your own, so there is no telling. `play` plays on from here."))
            return
        trial = self.game.branch(self.decisions[self.index].step)
        telling = Telling(trial, None, TIPS)
        told = len(telling.catch_up())
        trial.step(choice)
        trial.advance(lambda: self.session.solution(trial.rules))
        blocks = takewhile(lambda block: not isinstance(block, Menu | Status), telling.catch_up()[told:])
        shown = [replace(each, begins_turn=False) if isinstance(each, Heading) else each for each in blocks]
        value = review(trial, self.session.solution, self.adviser.side).result
        self.session.show(*(each for each in shown if not isinstance(each, Bar)))
        self.session.say(
            _(
                "That would have left you at {value}. The board is back at decision {n}.",
                value=points(value, 1),
                n=self.index + 1,
            )
        )
