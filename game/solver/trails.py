"""The value of a turn on a trail, from the values of the stages that it can lead to."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from game.rules.checks import push_chances
from game.rules.choice import Choice
from game.rules.routes import Routes
from game.rules.stage import Effect, Stage, apply, paying
from game.rules.state import State
from game.rules.trails import CHECKS
from game.rules.turn import Attempt
from game.solver.trees import TreeValues


class TrailValues:
    def __init__(self, rules: Routes, trees: TreeValues, row: Callable[[Stage], Sequence[float]]) -> None:
        self.rules, self.trees, self.row, self.limit = rules, trees, row, rules.numbers.outrun_at
        self._landed, self._settled = lru_cache(100_000)(self._landed_on), lru_cache(100_000)(self._settled_at)

    def of_routes(self, state: State, choices: Sequence[Choice]) -> list[float]:
        values = []
        for move in (self.rules.trails.move(state.stage, state.gap, choice) for choice in choices):
            least = min(self.attempted(reply, state.gap) for reply in move.replies)
            given_up = move.lure and self.trees.at(self.rules.forks.ending("gave_up", move.stage), [0])[0]
            values.append(least + move.lure * (given_up - least))
        return values

    def attempted(self, attempt: Attempt, gap: int) -> float:
        stage, route = attempt.stage, attempt.route
        ours, theirs = (
            push_chances(check.modifier, check.difficulty, stage.stamina_of(check.side))
            for check in (attempt.quarry, attempt.hunter)
        )
        gaps = {key: gap + attempt.change(checks, attempt.signed_swings(checks)) for key, checks in CHECKS.items()}

        def value(cost: int | None, their_cost: int | None) -> float:
            passed, they_passed = cost is not None, their_cost is not None
            outcomes = CHECKS[passed, they_passed].outcomes(route, attempt.their_route)
            after, row = self._landed(stage, cost or 0, their_cost or 0, *outcomes)
            if 0 < (moved := gaps[passed, they_passed]) < self.limit and row:
                return row[moved - 1]
            return self._settled(after, passed and route.passed.hide, min(max(moved, 0), self.limit))

        total, unpushed = 0.0, {cost: value(cost, None) for cost in ours}
        for their_cost, their_chance in theirs.items():
            answered = unpushed if their_cost is None else {cost: value(cost, their_cost) for cost in ours}
            if their_cost:
                answered = {cost: min(answered[cost], unpushed[cost]) for cost in ours}
            for cost, chance in ours.items():
                total += their_chance * chance * (max(answered[cost], answered[None]) if cost else answered[cost])
        return total

    def _settled_at(self, stage: Stage, lets_hide: bool, gap: int) -> float:
        return self.trees.at(self.rules.landing(stage, 0, lets_hide), [gap])[0]

    def _landed_on(
        self, stage: Stage, cost: int, their_cost: int, ours: Effect, theirs: Effect
    ) -> tuple[Stage, Sequence[float] | None]:
        """With its values, if nothing but the gap can come between it and the next turn."""
        paid = (
            apply(apply(stage, paying("quarry", cost)), paying("hunter", their_cost)) if cost or their_cost else stage
        )
        after = self.rules.landed(paid, ours, theirs)
        return after, None if ours.hide or self.rules.numbers.run_out(after) else self.row(after)
