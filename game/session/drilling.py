"""A run of drills."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.coach.drills import Drill
from game.coach.judge import DOUBTFUL
from game.coach.ledger import counting_captures
from game.parser.commands import Command, Refusal
from game.parser.moves import Parser
from game.play.dice import whim
from game.rules.choice import Choice
from game.rules.state import Decision
from game.screen.blocks import Heading, Menu, Note
from game.session.asking import completions
from game.session.looking import Looking
from game.session.session import Dialogue, Session
from game.text.messages import N_, _, sentences, series
from game.views.coach.advice import SMALL, Adviser
from game.views.play.answers import status
from game.views.play.menus import Menus
from game.views.play.trail import trail_at

HELP = N_("Answer as you would in play: `2`, `2 push`, `2 drop rope`. `hint`, `worth`, `examine` and `quit` work too.")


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
        in_pairs: bool = False,
    ) -> None:
        """`finished` is told how many were right, and how many were tried."""
        self.session, self.drills, self.seed, self.in_pairs = session, drills, seed, in_pairs
        self.marked, self.finished = marked, finished
        self.passed = self.tried = 0
        self.adviser: Adviser | None = None
        session.open(self)
        session.say(_(HELP))

    def go_on(self) -> None:
        if self.adviser:
            return
        if self.tried == len(self.drills):
            self.session.close(self)
            self.leave()
            return
        drill, number = self.drills[self.tried], self.tried + 1
        appraisal, state = drill.appraisal, drill.appraisal.state
        self.session.solution(counting_captures(appraisal.solution.rules))  # so that marking need not wait
        decision, menus = drill.game.rules.waits_for(state), Menus.at(drill.game, None, appraisal)
        assert isinstance(decision, Decision)
        if decision.topic == "route" and not appraisal.replies:
            replies = drill.game.replies(state, len(drill.game.steps), self.session.solution)
            menus = Menus.at(drill.game, None, appraisal._replace(replies=replies))
        menu = menus.menu(state, decision)
        if not self.in_pairs and state.stage.trail is None:
            menu = shuffled(menu, self.seed, number)
            menu = menus.of_routes(state, decision, menu.options) if decision.topic == "route" else menu
        self.adviser, self.words = Adviser(menus, appraisal, self.session.solution), completions(menu)
        self.parser, self.looking = Parser(menus.cast, state, decision, menu), Looking(menus, state, menu)
        values = {"n": number, "all": len(self.drills)}
        title = _("Position {n} of {all}", **values) if self.in_pairs else _("Drill {n} of {all}", **values)
        heading = Heading(
            f"{series([title, _('a mistake of yours') * bool(drill.mistake)])} · {drill.game.story.title}"
        )
        twin = [Note(_("The same again, with one thing changed."))] * (self.in_pairs and not number % 2)
        self.session.show(heading, *twin, *status(menus, state), *filter(None, [trail_at(menus.cast, state)]), menu)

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
                self.session.say(self.adviser.nudge() or _("No one thing settles this: it has to be weighed."))
            case Command("worth"):
                self.session.show(*self.adviser.worth())
            case Command():
                self.session.show(*(found.name != "help" and self.looking.answer(found)) or [Note(_(HELP))])

    def _mark(self, adviser: Adviser, choice: Choice) -> None:
        appraisal, drill = adviser.appraisal, self.drills[self.tried]
        is_right, reason = appraisal.loss(choice) < DOUBTFUL / (1 + self.in_pairs), adviser.verdict(choice)
        self.passed, self.tried, self.adviser = self.passed + is_right, self.tried + 1, None
        verdict = (
            _("Not the best.")
            if not is_right
            else _("Close enough.")
            if appraisal.loss(choice) >= SMALL
            else _("Right.")
        )
        self.session.say(sentences([verdict, reason]))
        self.marked(drill, is_right)

    def leave(self) -> None:
        if self.tried:
            self.session.say(_("You got {n} of {all}.", n=self.passed, all=self.tried))
            self.finished(self.passed, self.tried)
