"""The review, and its board: step through the chase, ask about any choice, try another and come back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile

from game.coach.judge import DOUBTFUL, grade_of
from game.coach.review import Judged, review
from game.narration.blocks import Bar, Heading, Menu, Note, Option, Status
from game.play.game import Game
from game.rules.choice import Choice
from game.rules.stage import for_side
from game.rules.state import Decision
from game.session.asking import Action, Pick
from game.session.commands import Command, Refusal
from game.session.looking import Looking
from game.session.moves import Parser
from game.session.session import Dialogue, Session
from game.text.figures import points
from game.views.advice import Adviser
from game.views.answers import status
from game.views.menus import Menus
from game.views.position import bar_at
from game.views.review import review_blocks
from game.views.telling import Telling

BOARD_HELP = (
    "`next` and `back` step through your decisions, and `turn 5` or `mistake 1` goes to one. `why 2` explains a "
    "choice, `try 2` shows what it would have brought with the same dice, `play` plays on from here, and `done` leaves."
)


def open_review(
    session: Session,
    game: Game,
    steps: range | None,
    retry: Callable[[Game], object],
    done: Action,
    straight_to_board: bool = False,
) -> None:
    solution = session.solution(game.rules)
    reviews = [review(game, solution, side, steps) for side in game.sides]
    for side, reviewed in zip(game.sides, reviews, strict=True):
        session.show(*review_blocks(game, solution, reviewed, side))
    decisions = sorted((judged for each in reviews for judged in each.decisions), key=lambda judged: judged.step)
    if not session.attended or not decisions:
        done()
        return
    if straight_to_board:
        Board(session, game, decisions, retry, done)
        return
    mistakes = [judged for judged in decisions if judged.loss >= DOUBTFUL]
    answers: list[tuple[Option, Action]] = [
        (
            Option(f"Play on from mistake {n}, in turn {each.appraisal.state.turn}"),
            partial(lambda at: retry(game.branch(at)), each.step),
        )
        for n, each in enumerate(mistakes, 1)
    ]
    board = (
        Option("Step through the chase", words="board analyse"),
        lambda: Board(session, game, decisions, retry, done),
    )
    Pick(session, [*answers, (Option("Done", words="no back"), done), board])


class Board(Dialogue):
    words = ("next", "back", "turn", "mistake", "why", "try", "play", "done")
    prompt = "board> "

    def __init__(
        self, session: Session, game: Game, decisions: list[Judged], retry: Callable[[Game], object], done: Action
    ) -> None:
        self.session, self.game, self.decisions, self.retry, self.done = session, game, decisions, retry, done
        self.solution = session.solution(game.rules)
        session.open(self)
        session.say(BOARD_HELP)
        self._go_to(0)

    def _go_to(self, index: int) -> None:
        self.index, judged = index, self.decisions[index]
        state, decision = judged.appraisal.state, self.game.steps[judged.step].waited_for
        assert isinstance(decision, Decision)
        menus = Menus.at(self.game, judged.step)
        self.adviser, menu = Adviser(menus, self.solution, judged.appraisal), menus.menu(state, decision)
        self.parser, self.looking = Parser(menus.cast, state, decision, menu), Looking(menus, state, menu)
        heading = Heading(f"Decision {index + 1} of {len(self.decisions)} · turn {state.turn}")
        chosen = Note(f"You chose “{self.adviser.name(judged.choice)}”: {grade_of(judged.loss)}.")
        self.session.show(
            bar_at(menus.cast, state), heading, *status(menus, state), menu, self.adviser.values(), chosen
        )

    def hear(self, line: str) -> None:
        verb, _, rest = " ".join(line.casefold().split()).partition(" ")
        if verb in ("", "n", "next", "b", "back", "p", "previous"):
            wanted = self.index + (1 if verb in ("", "n", "next") else -1)
            self._go_among([wanted] * (0 <= wanted < len(self.decisions)), "There are no more that way. `done` leaves.")
        elif verb == "turn":
            turns = [n for n, each in enumerate(self.decisions) if str(each.appraisal.state.turn) == rest]
            self._go_among(turns, "You decided nothing in that turn.")
        elif verb == "mistake":
            mistakes = (n for n, each in enumerate(self.decisions) if each.loss >= DOUBTFUL)
            self._go_among(
                [n for count, n in enumerate(mistakes, 1) if str(count) == (rest or "1")], "There is no such mistake."
            )
        elif verb == "play":
            self.retry(self.game.branch(self.decisions[self.index].step))
        elif verb == "done":
            self.session.close(self)
            self.done()
        else:
            self._about(
                verb,
                self.parser.read(rest if verb in ("why", "try") else line)
                if rest or verb != "why"
                else self.decisions[self.index].choice,
            )

    def _go_among(self, indexes: list[int], otherwise: str) -> None:
        if indexes:
            self._go_to(indexes[0])
        else:
            self.session.say(otherwise)

    def _about(self, verb: str, found: Choice | Command | Refusal) -> None:
        if isinstance(found, Refusal):
            self.session.say(found.message)
        elif found == Command("quit"):
            self.session.end()
        elif isinstance(found, Command):
            self.session.show(*(found.name != "help" and self.looking.answer(found)) or [Note(BOARD_HELP)])
        elif verb == "try":
            self._try(found)
        else:
            self.session.say(self.adviser.explain(found))

    def _try(self, choice: Choice) -> None:
        if self.game.options.manual:
            self.session.say("The dice were your own, so there is no telling. `play` plays on from here.")
            return
        trial = self.game.branch(self.decisions[self.index].step)
        telling = Telling(trial)
        told = len(telling.catch_up())
        trial.step(choice)
        trial.advance(lambda: self.solution)
        blocks = takewhile(lambda block: not isinstance(block, Menu | Status), telling.catch_up()[told:])
        shown = [replace(each, begins_turn=False) if isinstance(each, Heading) else each for each in blocks]
        value = for_side(self.adviser.side, self.solution.value(trial.state))
        self.session.show(*(each for each in shown if not isinstance(each, Bar)))
        self.session.say(
            f"That would have left you at {points(value, 1)}. The board is back at decision {self.index + 1}."
        )
