"""What each choice in a position is worth to the side that makes it."""

from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from game.play.game import Game, Solutions
from game.rules.choice import Choice
from game.rules.previews import Move
from game.rules.stage import Side, for_side
from game.rules.state import Decision, DecisionTopic, State
from game.solver.solution import Solution
from game.text.messages import N_

DOUBTFUL, BAD, VERY_BAD = 0.02, 0.04, 0.08
CLOSE = DOUBTFUL / 4
NOISE = 1e-9
Replies = Mapping[Choice, Choice]  # by the quarry's choice: the reply that was shown for it
_THEMES = {
    "exit": "fork", "flee": "fork", "keep": "drop", "drop": "drop", "shoot": "shot", "hold": "shot", "push": "push",
    "no push": "push", "resort": "resort", "give in": "resort",
}  # fmt: skip


class Appraisal(NamedTuple):
    state: State
    side: Side
    values: dict[Choice, float]
    best: Choice
    topic: DecisionTopic
    solution: Solution
    replies: Replies

    def loss(self, choice: Choice) -> float:
        loss = self.values[self.best] - self.values[choice]
        return loss if loss > NOISE else 0.0

    @property
    def greatest_loss(self) -> float:
        return max(map(self.loss, self.values))

    @property
    def plain(self) -> list[Choice]:
        """The choices that a menu numbers: those with no trick added."""
        return [each for each in self.values if each == each.plain]

    def best_with(self, way: Choice) -> Choice:
        """That way, with whichever trick suits it."""
        return min((each for each in self.values if each.plain == way.plain), key=self.loss)

    @property
    def rival(self) -> Choice | None:
        """The best of the choices that tempt and cost something. A wrong way tempts more than a wrong trick."""
        ways = [each for each in self.plain if self.best_with(each) != self.best]
        for among, least in product((ways, list(self.values)), (DOUBTFUL, CLOSE, NOISE)):
            if worse := [choice for choice in among if self.loss(choice) >= least]:
                return min(worse, key=self.loss)
        return None

    @property
    def stake(self) -> float:
        """What a choice made at random would lose."""
        return fmean(map(self.loss, self.values))

    def theme(self, choice: Choice) -> str:
        """What the decision was about, for someone who made this choice."""
        if self.side == "hunter":
            return "hunt"
        if self.topic != "route":
            return _THEMES.get(choice.verb, "hide")
        # A wrong route is a route mistake, even where the best move has a trick in it too.
        on_that_route = self.best_with(choice)
        if self.loss(on_that_route) > self.loss(choice) / 2:
            return "route"
        if choice.item is not None or on_that_route.item is not None:
            return "drop"
        return "push" if choice.push or on_that_route.push else "route"


def values_against(solution: Solution, state: State, choices: Sequence[Choice], replies: Replies) -> list[float]:
    """The quarry's. A route is valued against the reply that was shown for it, if one was."""
    if not replies:
        return solution.choice_values(state, choices)
    rules, values = solution.rules, []
    for choice in choices:
        move = rules.preview(state, choice)
        assert isinstance(move, Move)
        running = solution.value(rules.choose(rules.replying(state, choice), replies[choice], []))
        values.append(running + (move.lure and move.lure * (solution.ending_value("gave_up", move.stage) - running)))
    return values


def appraise(solution: Solution, state: State, decision: Decision, replies: Replies | None = None) -> Appraisal:
    found = values_against(solution, state, decision.choices, replies or {})
    values = {choice: for_side(decision.side, value) for choice, value in zip(decision.choices, found, strict=True)}
    best, top = solution.best(state, decision), max(values, key=values.__getitem__)
    best = top if values[top] - values[best] > NOISE else best
    return Appraisal(state, decision.side, values, best, decision.topic, solution, replies or {})


def appraise_at(game: Game, steps: int, solutions: Solutions, state: State | None = None) -> Appraisal:
    """The decision that was due after so many steps, by what the player could know then."""
    state = state or (game.steps[steps].before if steps < len(game.steps) else game.state)
    decision = game.rules.waits_for(state)
    assert isinstance(decision, Decision)
    return appraise(solutions(game.known_rules(steps)), state, decision, game.replies(state, steps, solutions))


def grade_of(loss: float) -> str:
    grades = ((N_("very bad"), VERY_BAD), (N_("bad"), BAD), (N_("doubtful"), DOUBTFUL), (N_("close"), NOISE))
    return next((name for name, least in grades if loss >= least), N_("best"))
