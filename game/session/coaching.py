"""The coach at the player's elbow: hints, reasons and the tutor."""

from functools import partial

from game.coach.judge import BAD, appraise
from game.narration.blocks import Option
from game.rules.choice import Choice
from game.rules.state import Decision, State
from game.session.asking import Pick
from game.session.commands import Command, Refusal
from game.session.session import Session
from game.text.figures import points
from game.views.advice import Adviser
from game.views.telling import Telling

APART = {
    "secret": "One of these ways keeps a secret, so the coach has nothing to say, and will not grade your choice.",
    "conscience": "This is a matter of conscience. The coach has nothing to say, and will not grade your choice.",
}


class Coach:
    def __init__(self, session: Session, telling: Telling) -> None:
        self.session, self.telling, self.game = session, telling, telling.game
        self._hinted_at: State | None = None
        self._stopped: dict[State, Choice] = {}  # by the tutor

    def _adviser(self) -> Adviser | None:
        """None, with a word why, if there is nothing to advise on."""
        game, decision = self.game, self.game.waiting
        if not isinstance(decision, Decision):
            self.session.say("There is nothing to decide just now.")
            return None
        why = game.story.set_apart(game.state, decision)
        if why == "conscience" or (
            why and not self.telling.menus.met().issuperset(game.story.secrets_among(game.state, decision))
        ):
            self.session.say(APART[why])
            return None
        solution = self.session.solution(game.rules)
        return Adviser(self.telling.menus, solution, appraise(solution, game.state, decision))

    def hint(self) -> None:
        if (adviser := self._adviser()) is None:
            return
        considered = self._stopped.get(self.game.state)
        self.game.assisted.add("hint")
        if self._hinted_at == self.game.state:
            self.session.show(*adviser.every_choice(considered))
        else:
            self.session.say(f"{adviser.nudge(considered)} Ask again for the figures.")
        self._hinted_at = self.game.state

    def why(self, found: Choice | Command | Refusal) -> None:
        if not isinstance(found, Choice):
            self.session.say("Name a choice as you would play it: `why 2`, or `why 2 push`.")
        elif adviser := self._adviser():
            self.game.assisted.add("hint")
            self.session.say(adviser.explain(found))

    def tutor(self, choice: Choice) -> None:
        """Stop a bad choice, unless the player insists."""
        game, session = self.game, self.session
        assert isinstance(game.waiting, Decision)
        is_graded = not game.story.set_apart(game.state, game.waiting)
        loss = appraise(session.solution(game.rules), game.state, game.waiting).loss(choice) if is_graded else 0.0
        if loss < BAD:
            game.step(choice)
            return

        def think(with_hint: bool) -> None:
            if with_hint:
                self.hint()
            session.show(*filter(None, [self.telling.menu]))

        self._stopped[game.state] = choice
        session.say(f"Tutor: that loses {points(loss, 1)} points against the best choice.")
        answers = [partial(game.step, choice), partial(think, False), partial(think, True)]
        Pick(session, list(zip(map(Option, ("Play it anyway", "Think again", "Hint")), answers, strict=True)))
