"""A run of drills."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.coach.drills import Drill
from game.coach.judge import DOUBTFUL
from game.coach.lessons import at_stake
from game.narration.blocks import Heading, Menu, Note
from game.play.dice import whim
from game.rules.choice import Choice
from game.rules.state import Decision
from game.session.asking import completions
from game.session.commands import Command, Refusal
from game.session.looking import Looking
from game.session.moves import Parser
from game.session.session import Dialogue, Session
from game.views.advice import Adviser
from game.views.answers import status
from game.views.menus import Menus

HELP = "Answer as you would in play: `2`, `2 push`, `2 drop rope`. `hint`, `examine` and `quit` work too."


def shuffled(menu: Menu, seed: int, number: int) -> Menu:
    """So that an answer's place in the list says nothing about it."""
    order = sorted(range(len(menu.options)), key=lambda index: whim("drill", seed, f"{number}|{index}"))
    return replace(menu, options=[menu.options[index] for index in order])


class Drilling(Dialogue):
    def __init__(
        self,
        session: Session,
        drills: Sequence[Drill],
        seed: int,
        marked: Callable[[Drill, bool], object],
        finished: Callable[[int, int], object],
        title: str = "Drill",
    ) -> None:
        """`finished` is told how many were right, and how many were tried."""
        self.session, self.drills, self.seed, self.title = session, drills, seed, title
        self.marked, self.finished = marked, finished
        self.passed = self.tried = 0
        self.adviser: Adviser | None = None
        session.open(self)
        session.say(HELP)

    def go_on(self) -> None:
        if self.adviser:
            return
        if self.tried == len(self.drills):
            self.session.close(self)
            self.leave()
            return
        drill, number = self.drills[self.tried], self.tried + 1
        solution, state, decision = self.session.solution(drill.game.rules), drill.game.state, drill.game.waiting
        assert isinstance(decision, Decision)
        menus = Menus.at(drill.game)
        menu = shuffled(menus.menu(state, decision), self.seed, number)
        self.adviser, self.words = Adviser(menus, solution, drill.appraisal), completions(menu)
        self.parser, self.looking = Parser(menus.cast, state, decision, menu), Looking(menus, state, menu)
        whose = ", a mistake of yours" * bool(drill.mistake)
        heading = Heading(f"{self.title} {number} of {len(self.drills)}{whose} · {drill.game.story.title}")
        self.session.show(heading, *status(menus, state), menu)

    def hear(self, line: str) -> None:
        assert self.adviser is not None
        match found := self.parser.read(line):
            case Choice():
                self._mark(self.adviser, found)
            case Refusal():
                self.session.say(found.message)
            case Command("quit"):
                self.session.end()
            case Command("hint"):
                self.session.say(self.adviser.nudge())
            case Command():
                self.session.show(*(found.name != "help" and self.looking.answer(found)) or [Note(HELP)])

    def _mark(self, adviser: Adviser, choice: Choice) -> None:
        appraisal, drill = adviser.appraisal, self.drills[self.tried]
        is_right = appraisal.loss(choice) < DOUBTFUL
        self.passed, self.tried, self.adviser = self.passed + is_right, self.tried + 1, None
        better, worse = (at_stake(appraisal) or (choice, choice)) if is_right else (appraisal.best, choice)
        verdict = (
            "Not the best." if not is_right else "Close enough." if appraisal.loss(choice) >= DOUBTFUL / 4 else "Right."
        )
        self.session.say(f"{verdict} {adviser.reason(worse, better)}")
        self.marked(drill, is_right)

    def leave(self) -> None:
        if self.tried:
            self.session.say(f"You got {self.passed} of {self.tried}.")
            self.finished(self.passed, self.tried)
