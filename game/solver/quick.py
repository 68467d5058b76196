"""The quick rules, solved from the last item dropped back to the first."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from game.rules import Quick
from game.rules.checks import give_up_chance, pass_chance
from game.rules.model import SIDES, Side, Stage, other
from game.rules.quick import contest_chances
from game.rules.state import State
from game.solver.base import Forecast, Progress, Solution
from game.solver.policy import PERFECT, Habits, grade


class Round(NamedTuple):
    """The start of a round. The hunter's items are all alike, so only their number counts."""

    held: frozenset[str]  # the quarry's
    spare: int
    injured: frozenset[Side]


class Plan(NamedTuple):
    """One way that a round can be played: its value, and the chance of each ending or next round."""

    value: float
    after: Round
    chances: list[tuple[float, Round | str]]


def _best(side: Side, plans: list[Plan]) -> Plan:
    return (max if side == "quarry" else min)(plans, key=lambda plan: grade(plan.value))


class QuickSolution(Solution):
    rules: Quick

    def __init__(self, rules: Quick) -> None:
        super().__init__(rules)
        self.positions = rules.positions
        self.values: dict[Round, float] = {}
        self._drops: dict[Round, int] = {}
        self._start = start = rules.scenario.start
        self._hunter_items = frozenset(rules.droppable("hunter", start))
        self._droppable = rules.droppable("quarry", start)
        self._hides = rules.hide_chance(start)
        difficulties = {side: rules.party(side, start.present).shot_difficulty for side in SIDES}
        self._hits = {side: pass_chance(0, each) for side, each in difficulties.items() if each is not None}

    def _round(self, stage: Stage) -> Round:
        return Round(stage.held - self._hunter_items, len(stage.held & self._hunter_items), stage.injured)

    def _rounds(self, backwards: bool) -> Iterator[Round]:
        """Each round before any that it leads to, or else after."""
        first, step = self._round(self._start), -1 if backwards else 1
        targets = [other(side) for side in self._hits]
        injuries = [frozenset(hit) for count in range(len(targets) + 1) for hit in combinations(targets, count)]
        for count in range(len(self._droppable) + 1)[::step]:
            for dropped in combinations(self._droppable, count):
                held = first.held.difference(dropped)
                for spare, injured in product(range(first.spare, -1, -1)[::step], injuries[::step]):
                    yield Round(held, spare, injured)

    def solve(self, progress: Progress) -> None:
        for done, start in enumerate(self._rounds(backwards=True)):
            progress(done, self.positions)
            # Only keeping everything leads back here, so the value is where a rising, piecewise straight line crosses
            # the diagonal. Each plan gives one piece; halving the bracket takes over if they do not agree.
            low, high, guess = 0.0, 1.0, 0.5
            for _ in range(100):
                self.values[start] = guess
                plan = self._plan(start, PERFECT)
                step = (plan.value - guess) / self._leaves(start, plan)
                if abs(step) < 1e-13:
                    break
                low, high = (guess, high) if step > 0 else (low, guess)
                guess = guess + step if low <= guess + step <= high else (low + high) / 2

    def looked_up(self, state: State) -> float | None:
        return self.values[self._round(state.stage)] if state.phase == "distance" else None

    def follow(self, entries: dict[State, float], habits: Habits, forecast: Forecast, progress: Progress) -> None:
        entering = defaultdict(float, {self._round(state.stage): chance for state, chance in entries.items()})
        for done, start in enumerate(self._rounds(backwards=False)):
            progress(done, self.positions)
            if start not in entering:
                continue
            plan = self._plan(start, habits)
            visits = entering.pop(start) / self._leaves(start, plan)
            forecast.turns += visits
            for item in start.held - plan.after.held:
                forecast.counts["drop", item] += visits
            for chance, result in plan.chances:
                if isinstance(result, str):
                    forecast.end(result, self.rules.scenario.score(result, plan.after.held), visits * chance)
                elif result != start and chance:
                    entering[result] += visits * chance

    @staticmethod
    def _leaves(start: Round, plan: Plan) -> float:
        return 1 - sum(chance for chance, result in plan.chances if result == start)

    def _plan(self, start: Round, habits: Habits) -> Plan:
        plan = self._answered(start, start.held)
        drops = [start.held - {item} for item in self._droppable if item in start.held and habits.quarry == "perfect"]
        best = max(drops, key=lambda held: self._dropping(start, held), default=None)
        return (
            self._answered(start, best)
            if best is not None and self._dropping(start, best) > grade(plan.value)
            else plan
        )

    def _dropping(self, start: Round, held: frozenset[str]) -> int:
        """The graded value of dropping down to `held`, which is the same whichever item it was."""
        after = start._replace(held=held)
        if after not in self._drops:
            self._drops[after] = grade(self._answered(start, held).value)
        return self._drops[after]

    def _answered(self, start: Round, held: frozenset[str]) -> Plan:
        spares = (start.spare, start.spare - 1)[: 1 + (start.spare > 0)]
        return _best("hunter", [self._play(start, Round(held, spare, start.injured)) for spare in spares])

    def _play(self, start: Round, after: Round) -> Plan:
        rules, score = self.rules, self.rules.scenario.score
        stage = self._start._replace(held=after.held, injured=after.injured)
        ours = rules.bonus("quarry", stage, after.held != start.held)
        ahead, level = contest_chances(ours - rules.bonus("hunter", stage, after.spare != start.spare))
        gave_up = ahead * give_up_chance(rules.lured(stage), rules.party("hunter", stage.present).morale)
        hidden = (ahead - gave_up) * self._hides
        again, volley = ahead - gave_up - hidden, self._volley(after)
        value = gave_up * score("gave_up", after.held) + hidden * score("hidden", after.held)
        chances: list[tuple[float, Round | str]] = [
            (1 - ahead - level, "caught"),
            (gave_up, "gave_up"),
            (hidden, "hidden"),
            (again, after),
            *((level * chance, result) for chance, result in volley.chances),
        ]
        return Plan(value + again * self.values[after] + level * volley.value, after, chances)

    def _volley(self, after: Round) -> Plan:
        def shots(side: Side) -> tuple[float, ...]:
            return (self._hits[side], 0.0) if side in self._hits else (0.0,)

        def plan(ours: float, theirs: float) -> Plan:
            results = [(1.0, after)]
            for target, hit in zip(SIDES, (theirs, ours), strict=True):
                hurt = [(p * hit, each._replace(injured=each.injured | {target})) for p, each in results if hit]
                results = [*hurt, *((p * (1 - hit), each) for p, each in results)]
            return Plan(sum(chance * self.values[each] for chance, each in results), after, list(results))

        replies = ([plan(ours, theirs) for theirs in shots("hunter")] for ours in shots("quarry"))
        return _best("quarry", [_best("hunter", plans) for plans in replies])
