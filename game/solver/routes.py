"""Reading a solved routes chase. The tables hold each stage's value at each gap, and all else follows from those."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from game.rules.choice import Choice, spent
from game.rules.model import Route
from game.rules.reach import reach_of
from game.rules.routes import Routes
from game.rules.stage import Effect, Stage, apply
from game.rules.state import State
from game.rules.tree import Capture, End, Node
from game.rules.turn import Attempt
from game.solver import swing
from game.solver.forecast import Forecast
from game.solver.habits import PERFECT, Habits
from game.solver.odds import Odds, odds_of
from game.solver.solution import Progress, Solution, UnknownStageError, quietly
from game.solver.trees import TreeValues

PAD = swing.MOST - swing.LEAST
MOST_KEPT = 200_000  # stages whose workings are kept, times their gaps


class Swung(dict[int, float]):
    """The value of a landing by the gap before some d6s move it, worked out as it is asked for."""

    def __init__(self, padded: list[float], spread: swing.Spread) -> None:
        self._padded, self._spread = padded, spread

    def __missing__(self, gap: int) -> float:
        least, chances = self._spread
        start = min(max(gap + least + PAD, 0), len(self._padded) - len(chances))
        self[gap] = value = sum(map(mul, chances, self._padded[start : start + len(chances)]), 0.0)
        return value


class Terms(dict[int, list[float]]):
    """A turn's four terms, by the gap after lead and detour."""

    def __init__(self, kernel: list[list[float]], results: list[tuple[Swung, int]]) -> None:
        self._kernel, self._results = kernel, results

    def __missing__(self, gap: int) -> list[float]:
        values = [swung[gap + change] for swung, change in self._results]
        self[gap] = terms = [sum(map(mul, weights, values)) for weights in self._kernel]
        return terms


class ByStakes(dict[tuple[int, int], Terms]):
    """Terms by the first faces that have the same outcomes as the quarry's route and the hunter's."""

    def __init__(self, routes: tuple[Route, ...], terms: Callable[[Effect, Effect, Effect], Terms]) -> None:
        self._routes, self._terms = routes, terms

    def __missing__(self, faces: tuple[int, int]) -> Terms:
        ours, theirs = self._routes[faces[0]], self._routes[faces[1]]
        self[faces] = terms = self._terms(ours.passed, ours.failed, theirs.hunter_failed)
        return terms


class Outlook(NamedTuple):
    """One trick of the quarry's, at one stage."""

    odds: Odds
    terms: list[ByStakes]  # by the hunter's push
    gives_up: float
    given_up: float  # the value if it does


@lru_cache(maxsize=200)
def _alike(routes: tuple[Route, ...]) -> tuple[list[int], list[int]]:
    ours, theirs = [(route.passed, route.failed) for route in routes], [route.hunter_failed for route in routes]
    return list(map(ours.index, ours)), list(map(theirs.index, theirs))


class RoutesSolution(Solution):
    rules: Routes

    def __init__(self, rules: Routes) -> None:
        self.reach, self.gaps = reach_of(rules), rules.numbers.outrun_at - 1
        super().__init__(rules, self.reach.positions)
        self.trees = TreeValues(rules.numbers, self.row)
        stages = MOST_KEPT // (self.gaps + PAD)
        self._outlooks, self._landing = lru_cache(stages)(self._outlooks_at), lru_cache(2 * stages)(self._landing_at)
        self._terms = lru_cache(8 * stages)(self._terms_of)

    def solve(self, progress: Progress) -> None:
        from game.solver.tables.backward import fill_tables  # numpy loads only when there is solving to do

        fill_tables(self, progress)

    def forecast(self, habits: Habits = PERFECT, progress: Progress = quietly, study: bool = False) -> Forecast:
        from game.solver.tables.forward import Traffic

        return Traffic(self, habits, study).run(progress)

    def row(self, stage: Stage) -> Sequence[float]:
        if (row := self.reach.rows.get(self.reach.plain(stage))) is None:
            raise UnknownStageError(stage)
        return self.tables[row * self.gaps : (row + 1) * self.gaps]

    def looked_up(self, state: State) -> float | None:
        if state.phase in ("routes", "open", "exit", "fork"):
            return self.row(state.stage)[state.gap - 1]
        return self._attempted(self.rules.attempt(state), state.gap) if state.phase == "checks" else None

    def attempt_value(self, attempt: Attempt, gap: int) -> float | None:
        try:
            return self._attempted(attempt, gap)
        except UnknownStageError:
            return None

    def arriving(self, stage: Stage, gap: int) -> float | None:
        node: Node = Capture(End("caught", stage), End(stage.place, stage))
        if stage.place in self.rules.numbers.places:
            node = self.rules.forks.landing(stage, 0, False)
        try:
            return self.trees.at(node, [gap])[0]
        except UnknownStageError:
            return None

    def ending_value(self, ending: str, stage: Stage) -> float:
        return self.trees.at(self.rules.forks.ending(ending, stage), [0])[0]

    def choice_values(self, state: State, choices: Sequence[Choice]) -> list[float]:
        # The same as stepping the engine through every choice and reply, but this is the simulator's inner loop.
        if state.phase != "route":
            return super().choice_values(state, choices)
        outlooks, (ours, theirs), detour = self._outlooks(self.reach.plain(state.stage))
        faces, values = [route.difficulty - 1 for route in state.routes], []
        for _, slot, push, item, _ in choices:
            odds, by_push, gives_up, given_up = outlooks[push, item]
            face, others = faces[slot or 0], (faces[(slot or 0) - 1], faces[(slot or 0) - 2])
            gap, chance, replies = state.gap + odds.lead[face], odds.quarry[face], []
            for terms, follow, cut in zip(by_push, odds.follow, odds.cut, strict=False):
                a, b, c, d = terms[ours[face], theirs[face]][gap]
                replies.append(a + b * chance + (c + d * chance) * follow[face])
                for other in () if detour is None else others:
                    a, b, c, d = terms[ours[face], theirs[other]][gap + (detour or 0)]
                    replies.append(a + b * chance + (c + d * chance) * cut[other])
            least = min(replies)
            values.append(least + gives_up * (given_up - least))
        return values

    def _attempted(self, attempt: Attempt, gap: int) -> float:
        stage, route, their_route, ours, theirs, lead, detour = attempt
        outcomes = route.passed, route.failed, their_route.hunter_failed
        a, b, c, d = self._terms(self.reach.plain(stage), ours.push, theirs.push, *outcomes)[gap + lead + (detour or 0)]
        return a + b * ours.chance + (c + d * ours.chance) * theirs.chance

    def _outlooks_at(
        self, stage: Stage
    ) -> tuple[dict[tuple[bool, str | None], Outlook], tuple[list[int], list[int]], int | None]:
        rules, routes, outlooks = self.rules, self.rules.routes(stage), {}

        def by_stakes(after: Stage, push: bool, theirs: bool) -> ByStakes:
            paid = apply(after, spent(Choice("follow", push=theirs)))
            return ByStakes(routes, lambda *outcomes: self._terms(paid, push, theirs, *outcomes))

        for trick in rules.tricks(stage):
            after = apply(stage, spent(trick))
            terms = [by_stakes(after, trick.push, theirs) for theirs in (False, True)[: 1 + (stage.hunter_stamina > 0)]]
            odds, lure = (
                odds_of(routes, rules.footing(after, trick.push, trick.item)),
                rules.lure_chance(after, trick.item),
            )
            outlooks[trick.push, trick.item] = Outlook(odds, terms, lure, lure and self.ending_value("gave_up", after))
        return outlooks, _alike(routes), rules.numbers.places[stage.place].detour

    def _terms_of(
        self, stage: Stage, push: bool, hunter_push: bool, passed: Effect, failed: Effect, hunter_failed: Effect
    ) -> Terms:
        route, results = Route(0, "", "none", passed, failed, hunter_failed), []
        landed: dict[tuple[bool, bool], Stage] = {}
        for result, spread in zip(swing.RESULTS, swing.SPREAD_OF, strict=True):
            ours, theirs = result.outcomes(route, route)
            if result[:2] not in landed:
                landed[result[:2]] = self.reach.plain(apply(apply(stage, ours), theirs))
            swung = self._landing(landed[result[:2]], result.lets_hide(route))[spread]
            results.append((swung, ours.gap_change + theirs.gap_change))
        return Terms(swing.kernel(push, hunter_push), results)

    def _landing_at(self, stage: Stage, lets_hide: bool) -> list[Swung]:
        values = self.trees.at(self.rules.forks.landing(stage, 0, lets_hide), range(self.gaps + 2))
        padded = values[:1] * PAD + values + values[-1:] * PAD
        return [Swung(padded, spread) for spread in swing.SPREADS]
