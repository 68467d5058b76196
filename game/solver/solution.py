"""Values found by stepping the real engine. Each rule set adds tables that cut the search short."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from game.rules import Rules
from game.rules.choice import Choice
from game.rules.stage import Stage
from game.rules.state import Decision, Roll, State
from game.rules.turn import Attempt
from game.solver.forecast import Forecast
from game.solver.habits import PERFECT, Habits, allowed
from game.solver.ties import grade, order

Progress = Callable[[int, int], None]  # work done, and work in all


def quietly(done: int, total: int) -> None:
    """Progress that nobody is watching."""


class UnknownStageError(LookupError):
    """The stage never arises in play, and so has no value."""


class SolverError(Exception):
    """The values would not settle."""


class Solution:
    def __init__(self, rules: Rules, positions: int = 1) -> None:
        self.rules, self.positions = rules, positions
        self.tables = array("d", bytes(8 * positions))
        self._searched = lru_cache(maxsize=20_000)(self._search)

    def solve(self, progress: Progress) -> None:
        """Fill in the tables. The save rule needs none."""

    def looked_up(self, state: State) -> float | None:
        return None

    def start_value(self) -> float:
        return min(max(self.value(self.rules.start([])), 0.0), 1.0)

    def value(self, state: State) -> float:
        """The quarry's expected score if both sides play perfectly from here."""
        if state.ending is not None:
            return self.rules.score(state)
        value = self.looked_up(state)
        return self._searched(state._replace(turn=0, redeals=0)) if value is None else value

    def choice_values(self, state: State, choices: Sequence[Choice]) -> list[float]:
        return [self.value(self.rules.choose(state, choice, [])) for choice in choices]

    def best(self, state: State, decision: Decision, habit: str = "perfect") -> Choice:
        choices = allowed(habit, self.rules, state, decision)
        if len(choices) == 1:
            return choices[0]
        grades = [grade(value) for value in self.choice_values(state, choices)]
        top = max(grades) if decision.side == "quarry" else min(grades)
        tied = [choice for choice, each in zip(choices, grades, strict=True) if each == top]
        if len(tied) == 1:
            return tied[0]
        return min(tied, key=lambda c: order(decision.side, state.stage, c, choices, self.rules.preview(state, c)))

    def attempt_value(self, attempt: Attempt, gap: int) -> float | None:
        """The value of a turn that need not be on offer. None if it could lead to a stage that never arises."""
        return None

    def arriving(self, stage: Stage, gap: int) -> float | None:
        """The value of coming to a stage or a destination with a gap yet to be tested. None if it never arises."""
        return None

    def ending_value(self, ending: str, stage: Stage) -> float:
        """The ending's score, or the value of what a chapter has instead."""
        return self.rules.numbers.score(ending, stage.held)

    def ending_if_known(self, ending: str, stage: Stage) -> float | None:
        try:
            return self.ending_value(ending, stage)
        except UnknownStageError:
            return None

    def outcomes(self, state: State, roll: Roll) -> dict[State, float]:
        outcomes: dict[State, float] = defaultdict(float)
        for chance, dice in self.rules.chances(state, roll):
            if chance:
                outcomes[self.rules.roll(state, dice, [])] += chance
        return outcomes

    def _search(self, state: State) -> float:
        waiting = self.rules.waits_for(state)
        if isinstance(waiting, Roll):
            return sum(chance * self.value(after) for after, chance in self.outcomes(state, waiting).items())
        assert waiting is not None
        return (max if waiting.side == "quarry" else min)(self.choice_values(state, waiting.choices))

    def forecast(self, habits: Habits = PERFECT, progress: Progress = quietly, study: bool = False) -> Forecast:
        """How chases go when each side keeps to its habit and otherwise plays perfectly."""
        forecast, pending = Forecast(), [(self.rules.start([]), 1.0)]
        while pending:
            state, chance = pending.pop()
            match waiting := self.rules.waits_for(state):
                case None:
                    forecast.end(state.ending or "", self.rules.score(state), chance)
                    forecast.turns += chance * state.turn
                case Roll():
                    pending += [(after, chance * share) for after, share in self.outcomes(state, waiting).items()]
                case Decision():
                    choice = self.best(state, waiting, getattr(habits, waiting.side))
                    pending.append((self.rules.choose(state, choice, []), chance))
        return forecast
