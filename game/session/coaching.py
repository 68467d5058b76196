"""The coach at the player's elbow: hints, the tutor, and the review."""

from collections.abc import Callable

from game.coach.judge import BAD, appraise
from game.coach.review import review
from game.play.game import Game
from game.rules.state import Choice, Decision, State
from game.solver import Solution
from game.story.advice import Adviser
from game.story.blocks import Option
from game.story.figures import points
from game.story.narrator import Narrator
from game.story.verdict import review_blocks
from game.ui.asking import pick
from game.ui.console import Console

ANYWAY, THINK, HINT = range(3)
TUTOR = (Option("Play it anyway"), Option("Think again"), Option("Hint"))


class Coach:
    def __init__(self, console: Console, narrator: Narrator, solution: Callable[[], Solution]) -> None:
        self.console, self.narrator, self.game, self.solution = console, narrator, narrator.game, solution
        self._hinted_at: State | None = None
        self._stopped: dict[State, Choice] = {}  # by the tutor

    def _adviser(self) -> Adviser:
        solution, decision = self.solution(), self.game.waiting
        assert isinstance(decision, Decision)
        return Adviser(self.narrator, solution, appraise(solution, self.game.state, decision))

    def hint(self) -> None:
        if not isinstance(self.game.waiting, Decision):
            self.console.say("There is nothing to decide just now.")
            return
        adviser, considered = self._adviser(), self._stopped.get(self.game.state)
        self.game.assisted.add("hint")
        if self._hinted_at == self.game.state:
            self.console.page(adviser.every_choice(considered))
        else:
            self.console.say(f"{adviser.nudge(considered)} Ask again for the figures.")
        self._hinted_at = self.game.state

    def allows(self, choice: Choice) -> bool:
        """As the tutor, stop a bad choice unless the player insists."""
        loss = self._adviser().appraisal.loss(choice)
        if loss < BAD:
            return True
        self._stopped[self.game.state] = choice
        self.console.say(f"Tutor: that loses {points(loss, 1)} points against the best choice.")
        answer = pick(self.console, TUTOR)
        if answer == HINT:
            self.hint()
        if answer != ANYWAY and self.narrator.menu:
            self.console.show(self.narrator.menu)
        return answer == ANYWAY

    def review(self) -> Game | None:
        """Returns a new game, stopped just before a mistake, if the player wants to try it again."""
        game, solution = self.game, self.solution()
        reviewed = review(game, solution)
        self.console.page(review_blocks(game, solution, reviewed))
        if not reviewed.mistakes or not self.console.typed_at:
            return None
        options = [
            Option(f"Play on from mistake {number}, in turn {judged.appraisal.state.turn}")
            for number, judged in enumerate(reviewed.mistakes, 1)
        ]
        index = pick(self.console, [*options, Option("Done", words="no back")])
        return game.branch(reviewed.mistakes[index].step) if index < len(options) else None
