"""The coach at the player's elbow: hints, reasons and the tutor."""

from collections.abc import Callable, Sequence
from functools import partial

from game.coach.judge import BAD, appraise_at
from game.parser.commands import Command, Refusal
from game.rules.choice import Choice
from game.rules.state import Decision, State
from game.screen.blocks import Block, Note, Option
from game.session.asking import Pick, with_aid
from game.session.session import Session
from game.text.figures import points
from game.text.messages import N_, _, sentences
from game.views.coach.advice import Adviser
from game.views.play.telling import Telling

APART = {
    "secret": N_("One of these ways keeps a secret, so the coach has nothing to say, and will not grade your choice."),
    "conscience": N_("This is a matter of conscience. The coach has nothing to say, and will not grade your choice."),
}


class Coach:
    def __init__(self, session: Session, telling: Telling) -> None:
        self.session, self.telling, self.game = session, telling, telling.game
        self._hinted_at: State | None = None
        self._stopped: dict[State, Choice] = {}  # by the tutor

    def _adviser(self) -> Adviser:
        appraisal = appraise_at(self.game, len(self.game.steps), self.session.solution)
        return Adviser(self.telling.menus, appraisal, self.session.solution)

    def _advise(self, command: str, advice: Callable[[Adviser], Sequence[Block]]) -> None:
        game, session, decision = self.game, self.session, self.game.waiting

        def give() -> None:
            session.show(*advice(self._adviser()))
            game.assisted.add("hint")

        if not isinstance(decision, Decision):
            session.say(_("There is nothing to decide just now."))
        elif (why := game.story.set_apart(game.state, decision)) == "conscience" or (
            why and not self.telling.menus.met().issuperset(game.story.secrets_among(game.state, decision))
        ):
            session.say(_(APART[why or ""]))
        else:
            with_aid(session, game, command, give)

    def hint(self) -> None:
        def advice(adviser: Adviser) -> Sequence[Block]:
            state = self.game.state
            nudge = None if self._hinted_at == state else adviser.nudge(self._stopped.get(state))
            if nudge is None and self._hinted_at != state:
                nudge = _("No one thing settles this: it has to be weighed.")
            blocks = (
                [Note(sentences([nudge, _("Ask again for the figures.")]))]
                if nudge
                else adviser.every_choice(self._stopped.get(state))
            )
            self._hinted_at = state
            return blocks

        self._advise("hint", advice)

    def why(self, found: Choice | Command | Refusal) -> None:
        if isinstance(found, Choice):
            self._advise("why", lambda adviser: adviser.explain(found))
        else:
            self.session.say(_("Name a choice as you would play it, as in `why 2`."))

    def worth(self) -> None:
        self._advise("worth", Adviser.worth)

    def tutor(self, choice: Choice) -> None:
        """Stop a bad choice, unless the player insists."""
        game, session = self.game, self.session
        assert isinstance(game.waiting, Decision)
        loss = 0.0 if game.story.set_apart(game.state, game.waiting) else self._adviser().appraisal.loss(choice)
        if loss < BAD:
            game.step(choice)
            return

        def think(with_hint: bool) -> None:
            if with_hint:
                self.hint()
            session.show(*filter(None, [self.telling.menu]))

        self._stopped[game.state] = choice
        session.say(_("Tutor: that loses {points} points against the best choice.", points=points(loss, 1)))
        answers = [partial(game.step, choice), partial(think, False), partial(think, True)]
        Pick(session, list(zip(map(Option, (_("Play it anyway"), _("Think again"), _("Hint"))), answers, strict=True)))
