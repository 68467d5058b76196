"""Values and forecasts found by stepping the real engine. Each rule set adds tables that cut the search short."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from game.rules import Rules
from game.rules.model import Scenario
from game.rules.state import Choice, Decision, Roll, State
from game.solver.policy import PERFECT, Habits, allowed, grade, order

Progress = Callable[[int, int], None]  # work done, and work in all


@dataclass
class Forecast:
    """The exact averages of a pair of policies."""

    score: float = 0.0
    turns: float = 0.0
    endings: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    # How often each thing happens in a chase: ("push", side), ("cut",), ("drop", item), ("place", place),
    # and ("offered", place, slot), with "exit", "cross" and "around" likewise.
    counts: dict[tuple[str | int, ...], float] = field(default_factory=lambda: defaultdict(float))

    def end(self, ending: str, score: float, chance: float) -> None:
        self.endings[ending] += chance
        self.score += chance * score

    def shares(self, scenario: Scenario) -> dict[str, float]:
        """Every ending and destination, with rounding noise kept within 0 to 1."""
        return {name: min(max(self.endings.get(name, 0.0), 0.0), 1.0) for name in scenario.scores}


class Solution:
    positions = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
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
        return self._searched(State(state.phase, 0, *state[2:])) if value is None else value

    def choice_values(self, state: State, choices: Sequence[Choice]) -> list[float]:
        return [self.value(self.rules.choose(state, choice, [])) for choice in choices]

    def best(self, state: State, decision: Decision, habit: str = "perfect") -> Choice:
        choices = allowed(habit, state, decision.choices)
        if len(choices) == 1:
            return choices[0]
        grades = [grade(value) for value in self.choice_values(state, choices)]
        top = max(grades) if decision.side == "quarry" else min(grades)
        tied = [choice for choice, each in zip(choices, grades, strict=True) if each == top]
        return tied[0] if len(tied) == 1 else min(tied, key=lambda choice: order(self.rules, state, choice))

    def outcomes(self, state: State, roll: Roll) -> dict[State, float]:
        faces = product(*(range(die.low, die.high + 1) for die in roll.dice))
        counts = Counter(self.rules.roll(state, dice, []) for dice in faces)
        total = counts.total()
        return {after: count / total for after, count in counts.items()}

    def _search(self, state: State) -> float:
        waiting = self.rules.waits_for(state)
        if isinstance(waiting, Roll):
            return sum(chance * self.value(after) for after, chance in self.outcomes(state, waiting).items())
        assert waiting is not None
        return (max if waiting.side == "quarry" else min)(self.choice_values(state, waiting.choices))

    def forecast(self, habits: Habits = PERFECT, progress: Progress | None = None) -> Forecast:
        """How chases go when each side keeps to its habit and otherwise plays perfectly."""
        forecast = Forecast()
        entries: dict[State, float] = defaultdict(float)
        pending = [(self.rules.start([]), 1.0)]
        while pending:
            state, chance = pending.pop()
            waiting = self.rules.waits_for(state)
            if waiting is None:
                forecast.end(state.ending or "", self.rules.score(state), chance)
                forecast.turns += chance * state.turn
            elif self.looked_up(state) is not None:
                entries[state] += chance
            elif isinstance(waiting, Roll):
                pending += [(after, chance * share) for after, share in self.outcomes(state, waiting).items()]
            else:
                choice = self.best(state, waiting, getattr(habits, waiting.side))
                pending.append((self.rules.choose(state, choice, []), chance))
        self.follow(entries, habits, forecast, progress or (lambda done, total: None))
        return forecast

    def follow(self, entries: dict[State, float], habits: Habits, forecast: Forecast, progress: Progress) -> None:
        """Carry the chances of reaching the tables forward through them, to the endings."""
