"""What each choice in a position is worth to the side that makes it."""

from statistics import fmean
from typing import NamedTuple

from game.rules.choice import Choice
from game.rules.stage import Side, for_side
from game.rules.state import Decision, DecisionTopic, State
from game.solver import Solution

DOUBTFUL, BAD, VERY_BAD = 0.02, 0.04, 0.08
NOISE = 1e-9


class Appraisal(NamedTuple):
    state: State
    side: Side
    values: dict[Choice, float]
    best: Choice
    topic: DecisionTopic

    def loss(self, choice: Choice) -> float:
        loss = self.values[self.best] - self.values[choice]
        return loss if loss > NOISE else 0.0

    @property
    def runner_up(self) -> Choice | None:
        """The best of the choices that are really worse."""
        return min((choice for choice in self.values if self.loss(choice)), key=self.loss, default=None)

    @property
    def stake(self) -> float:
        """What a choice made at random would lose."""
        return fmean(map(self.loss, self.values))

    def theme(self, choice: Choice) -> str:
        """What the decision was about, for someone who made this choice."""
        if self.side == "hunter":
            return "hunt"
        if self.topic != "route":
            by_verb = {"exit": "fork", "flee": "fork", "keep": "drop", "drop": "drop", "shoot": "shot", "hold": "shot"}
            return by_verb.get(choice.verb, "hide")
        # A wrong route is a route mistake, even where the best move has a trick in it too.
        on_that_route = min((each for each in self.values if each.slot == choice.slot), key=self.loss)
        if self.loss(on_that_route) > self.loss(choice) / 2:
            return "route"
        if choice.item is not None or on_that_route.item is not None:
            return "drop"
        return "push" if choice.push or on_that_route.push else "route"


def appraise(solution: Solution, state: State, decision: Decision) -> Appraisal:
    values = (for_side(decision.side, value) for value in solution.choice_values(state, decision.choices))
    return Appraisal(
        state,
        decision.side,
        dict(zip(decision.choices, values, strict=True)),
        solution.best(state, decision),
        decision.topic,
    )


def grade_of(loss: float) -> str:
    grades = (("very bad", VERY_BAD), ("bad", BAD), ("doubtful", DOUBTFUL), ("close", NOISE))
    return next((name for name, least in grades if loss >= least), "best")
