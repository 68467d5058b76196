"""The quick rules, solved from the last item dropped back to the first."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from game.rules.base import Rules
from game.rules.checks import give_up_chance
from game.rules.quick import Quick, contest_chances
from game.rules.stage import SIDES, Names, Side, Stage, other
from game.rules.state import State
from game.solver.forecast import Forecast
from game.solver.policies import PERFECT, Policies
from game.solver.sheets import Sheets
from game.solver.solution import Progress, Solution, SolverError, UnknownStageError
from game.solver.ties import GRADES, grade

MOST_STEPS = 100


class Round(NamedTuple):
    """The start of a round. Items that differ in no number are alike, so only how many are left counts."""

    left: tuple[int, ...]  # in each of the quarry's heaps
    spare: int  # the hunter's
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

    @property
    def positions(self) -> int:
        return self.rules.positions

    @property
    def tables(self) -> "memoryview[float]":
        return self.sheets["rounds"].values

    def __init__(self, rules: Quick, sheets: Sheets, solve: Callable[[Rules], Solution]) -> None:
        super().__init__(rules, sheets, solve)
        self._start = start = rules.numbers.start
        self._spares = frozenset(rules.droppable("hunter", start))
        self._order = rules.droppable("quarry", start)
        self._hides = rules.hide_chance(start)
        self._hits = {side: shot.chance for side in SIDES if (shot := rules.shot(side, start))}
        targets = [other(side) for side in self._hits]
        injuries = [
            start.injured.union(hit) for count in range(len(targets) + 1) for hit in combinations(targets, count)
        ]
        lefts = product(*(range(len(heap), -1, -1) for heap in rules.heaps))
        rounds = product(lefts, range(len(self._spares), -1, -1), dict.fromkeys(injuries))
        self._rows = {Round(*each): row for row, each in enumerate(rounds)}  # each before any that it leads to
        self._held, self._dropping = cache(self._held_with), cache(self._value_of_dropping)

    def _round(self, stage: Stage) -> Round:
        left = tuple(len(stage.held.intersection(heap)) for heap in self.rules.heaps)
        return Round(left, len(stage.held & self._spares), stage.injured)

    def _held_with(self, left: tuple[int, ...]) -> Names:
        """Of items that are alike, the AI drops the first."""
        gone = (heap[: len(heap) - count] for heap, count in zip(self.rules.heaps, left, strict=True))
        return self._start.held.difference(*gone)

    def _value(self, start: Round) -> float:
        return self.tables[self._rows[start]]

    def solve(self, progress: Progress) -> None:
        self.sheets.put("rounds", (), memoryview(bytearray(8 * len(self._rows))))
        for done, (start, row) in enumerate(reversed(self._rows.items())):
            progress(done, self.positions)
            # Only keeping everything leads back here, so the value is where a rising, piecewise straight line crosses
            # the diagonal. Each plan gives one piece; halving the bracket takes over if they do not agree.
            low, high, guess = 0.0, 1.0, 0.5
            for _ in range(MOST_STEPS):
                self.tables[row] = guess
                plan = self._plan(start, PERFECT)
                step = (plan.value - guess) / self._leaves(start, plan)
                if abs(step) < 1e-13 or high - low < 1 / GRADES:
                    break
                low, high = (guess, high) if step > 0 else (low, guess)
                guess = guess + step if low <= guess + step <= high else (low + high) / 2
            else:
                raise SolverError("The values of a round would not settle.")

    def looked_up(self, state: State) -> float | None:
        stage, start = state.stage, self._start
        if (stage.present, stage.amended) != (start.present, start.amended) or self._round(stage) not in self._rows:
            raise UnknownStageError(stage)
        return self._value(self._round(stage)) if state.phase == "distance" else None

    def play_through(self, policies: Policies, progress: Progress) -> Forecast:
        forecast, entering = Forecast(), defaultdict(float, {self._round(self._start): 1.0})
        for start, row in self._rows.items():
            progress(row, self.positions)
            if start not in entering:
                continue
            plan = self._plan(start, policies)
            visits, held = entering.pop(start) / self._leaves(start, plan), self._held(plan.after.left)
            forecast.turns += visits
            for item in self._held(start.left) - held:
                forecast.counts["drop", item] += visits
            for chance, result in plan.chances:
                if isinstance(result, str):
                    forecast.end(
                        result, self.rules.numbers.score(result, self._start._replace(held=held)), visits * chance
                    )
                elif result != start and chance:
                    entering[result] += visits * chance
        return forecast

    @staticmethod
    def _leaves(start: Round, plan: Plan) -> float:
        return 1 - sum(chance for chance, result in plan.chances if result == start)

    def _plan(self, start: Round, policies: Policies) -> Plan:
        plan, left = self._answered(start, start.left), start.left
        drops = {
            self._order.index(heap[-count]): start._replace(left=(*left[:index], count - 1, *left[index + 1 :]))
            for index, (heap, count) in enumerate(zip(self.rules.heaps, left, strict=True))
            if count and policies.quarry not in ("lowest", "highest")
        }
        best = max((drops[first] for first in sorted(drops)), key=self._dropping, default=None)
        return self._answered(start, best.left) if best and self._dropping(best) > grade(plan.value) else plan

    def _value_of_dropping(self, after: Round) -> int:
        """The graded value of dropping down to this, which is the same whichever item it was."""
        return grade(self._answered(after._replace(left=()), after.left).value)

    def _answered(self, start: Round, left: tuple[int, ...]) -> Plan:
        spares = (start.spare, start.spare - 1)[: 1 + (start.spare > 0)]
        return _best("hunter", [self._play(start, Round(left, spare, start.injured)) for spare in spares])

    def _play(self, start: Round, after: Round) -> Plan:
        rules, score = self.rules, self.rules.numbers.score
        stage = self._start._replace(held=self._held(after.left), injured=after.injured)
        ours = rules.bonus("quarry", stage, after.left != start.left)
        ahead, level = contest_chances(ours - rules.bonus("hunter", stage, after.spare != start.spare))
        gave_up = ahead * give_up_chance(rules.lured(stage), rules.party("hunter", stage).morale)
        hidden = (ahead - gave_up) * self._hides
        again, volley = ahead - gave_up - hidden, self._volley(after)
        value = gave_up * score("gave_up", stage) + hidden * score("hidden", stage)
        value += (1 - ahead - level) * score("caught", stage)
        chances: list[tuple[float, Round | str]] = [
            (1 - ahead - level, "caught"),
            (gave_up, "gave_up"),
            (hidden, "hidden"),
            (again, after),
            *((level * chance, result) for chance, result in volley.chances),
        ]
        return Plan(value + again * self._value(after) + level * volley.value, after, chances)

    def _volley(self, after: Round) -> Plan:
        def shots(side: Side) -> tuple[float, ...]:
            return (self._hits[side], 0.0) if side in self._hits else (0.0,)

        def plan(ours: float, theirs: float) -> Plan:
            results = [(1.0, after)]
            for target, hit in zip(SIDES, (theirs, ours), strict=True):
                hurt = [(p * hit, each._replace(injured=each.injured | {target})) for p, each in results if hit]
                results = [*hurt, *((p * (1 - hit), each) for p, each in results)]
            return Plan(sum(chance * self._value(each) for chance, each in results), after, list(results))

        replies = ([plan(ours, theirs) for theirs in shots("hunter")] for ours in shots("quarry"))
        return _best("quarry", [_best("hunter", plans) for plans in replies])
