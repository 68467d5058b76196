"""Values found by stepping the real engine. Each rule set adds tables that cut the search short."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from game.rules import Rules
from game.rules.choice import Choice
from game.rules.stage import Stage
from game.rules.state import Decision, Roll, State
from game.solver.forecast import Forecast
from game.solver.policies import Policies, allowed
from game.solver.sheets import Sheets
from game.solver.ties import grade, order

Progress = Callable[[int, int], None]  # work done, and work in all


def quietly(done: int, total: int) -> None:
    """Progress that nobody is watching."""


class UnknownStageError(LookupError):
    """The stage never arises in play, and so has no value."""


class SolverError(Exception):
    """The values would not settle."""


class Solution:
    def __init__(self, rules: Rules, sheets: Sheets, solve: Callable[[Rules], "Solution"]) -> None:
        self.rules, self.sheets = rules, sheets
        self._searched = lru_cache(maxsize=20_000)(self._search)
        self._afresh = lru_cache(maxsize=16)(lambda stage: solve(rules.starting_from(stage)))

    @property
    def positions(self) -> int:
        """The save rule needs no tables."""
        return 1

    def looked_up(self, state: State) -> float | None:
        return None

    def at(self, stage: Stage, gap: int) -> float | None:
        """As a turn or a fork begins. None if the tables have no such position."""
        return None

    def start_value(self) -> float:
        return min(max(self.value(self.rules.start([])), 0.0), 1.0)

    def value(self, state: State) -> float:
        """The quarry's expected score if both sides play perfectly from here."""
        if state.ending is not None:
            return self.rules.score(state)
        try:
            value = self.looked_up(state)
        except UnknownStageError:
            if state.stage._replace(trail=None, lane=None) == self.rules.numbers.start:
                raise
            # Only a referee, or a secret, leads off the tables.
            if (
                state.stage.trail is not None
                and state.stage.progress == self.rules.numbers.places[state.stage.place].length
            ):
                return self._searched(state._replace(turn=0, redeals=0))
            return self._afresh(state.stage._replace(trail=None, lane=None)).value(state)
        return self._searched(state._replace(turn=0, redeals=0)) if value is None else value

    def choice_values(self, state: State, choices: Sequence[Choice]) -> list[float]:
        return [self.value(self.rules.choose(state, choice, [])) for choice in choices]

    def best(self, state: State, decision: Decision, policy: str = "perfect") -> Choice:
        choices = allowed(policy, self.rules, state, decision)
        if len(choices) == 1:
            return choices[0]
        grades = [grade(value) for value in self.choice_values(state, choices)]
        top = max(grades) if decision.side == "quarry" else min(grades)
        tied = [choice for choice, each in zip(choices, grades, strict=True) if each == top]
        if len(tied) == 1:
            return tied[0]
        tied = self._towards_best(state, tied)
        return min(tied, key=lambda c: order(decision.side, state.stage, c, choices, self.rules.preview(state, c)))

    def _towards_best(self, state: State, tied: list[Choice]) -> list[Choice]:
        """An exit that repeats ties with the best there is, so take one only on the way to something else."""
        rules, top = self.rules, grade(self.value(state)) if state.phase == "exit" else None
        pending, seen = [(choice, state, choice) for choice in tied] * (top is not None), {state.stage.place}
        for first, there, choice in pending:
            if not rules.numbers.places[there.stage.place].exits[choice.slot or 0].repeats:
                if there is state:
                    return [
                        each
                        for each in tied
                        if not rules.numbers.places[state.stage.place].exits[each.slot or 0].repeats
                    ]
                return [first]
            beyond = rules.choose(there, choice, [])
            if beyond.stage.place not in seen and isinstance(decision := rules.waits_for(beyond), Decision):
                seen.add(beyond.stage.place)
                values = zip(decision.choices, self.choice_values(beyond, decision.choices), strict=True)
                pending += [(first, beyond, each) for each, value in values if grade(value) >= (top or 0) - 1]
        return tied

    def ending_value(self, ending: str, stage: Stage) -> float:
        """The ending's score, or the value of what a chapter has instead."""
        return self.rules.numbers.score(ending, stage)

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

    def play_through(self, policies: Policies, progress: Progress) -> Forecast:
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
                    choice = self.best(state, waiting, getattr(policies, waiting.side))
                    pending.append((self.rules.choose(state, choice, []), chance))
        return forecast
