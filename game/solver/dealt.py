"""The value of a dealt turn, from the values of the stages that it can lead to."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from game.rules import swing
from game.rules.choice import Choice, spent
from game.rules.model import Route
from game.rules.routes import Routes
from game.rules.stage import Effect, Stage, apply
from game.rules.state import State
from game.rules.turn import Attempt
from game.solver.odds import Odds, odds_of
from game.solver.trees import TreeValues

PAD = swing.MOST - swing.LEAST
MOST_KEPT = 200_000  # stages whose workings are kept, times their gaps


class LandingValues(dict[int, float]):
    """The value of a landing by the gap before some d6s move it, worked out as it is asked for."""

    def __init__(self, padded: list[float], spread: swing.Spread) -> None:
        self._padded, self._spread = padded, spread

    def __missing__(self, gap: int) -> float:
        least, chances = self._spread
        start = min(max(gap + least + PAD, 0), len(self._padded) - len(chances))
        self[gap] = value = sum(map(mul, chances, self._padded[start : start + len(chances)]), 0.0)
        return value


class TermsByGap(dict[int, list[float]]):
    """A turn's four terms, by the gap after lead and detour."""

    def __init__(self, kernel: list[list[float]], results: list[tuple[LandingValues, int]]) -> None:
        self._kernel, self._results = kernel, results

    def __missing__(self, gap: int) -> list[float]:
        values = [swung[gap + change] for swung, change in self._results]
        self[gap] = terms = [sum(map(mul, weights, values)) for weights in self._kernel]
        return terms


class TermsByOutcomes(dict[tuple[int, int], TermsByGap]):
    """TermsByGap by the first faces that have the same outcomes as the quarry's route and the hunter's."""

    def __init__(self, routes: tuple[Route, ...], terms: Callable[[Effect, Effect, Effect], TermsByGap]) -> None:
        self._routes, self._terms = routes, terms

    def __missing__(self, faces: tuple[int, int]) -> TermsByGap:
        ours, theirs = self._routes[faces[0]], self._routes[faces[1]]
        self[faces] = terms = self._terms(ours.passed, ours.failed, theirs.hunter_failed)
        return terms


class Outlook(NamedTuple):
    """One trick of the quarry's, at one stage."""

    odds: Odds
    terms: list[TermsByOutcomes]  # by the hunter's push
    gives_up: float
    given_up: float  # the value if it does


@lru_cache(maxsize=200)
def _alike(routes: tuple[Route, ...]) -> tuple[list[int], list[int]]:
    ours, theirs = [(route.passed, route.failed) for route in routes], [route.hunter_failed for route in routes]
    return list(map(ours.index, ours)), list(map(theirs.index, theirs))


class DealtValues:
    def __init__(self, rules: Routes, trees: TreeValues) -> None:
        self.rules, self.trees, self.gaps, self.plain = rules, trees, rules.numbers.widest, rules.memory.plain
        stages = MOST_KEPT // (self.gaps + PAD)
        self._outlooks, self._landing = lru_cache(stages)(self._outlooks_at), lru_cache(2 * stages)(self._landing_at)
        self._terms = lru_cache(8 * stages)(self._terms_of)

    def of_routes(self, state: State, choices: Sequence[Choice]) -> list[float]:
        outlooks, (ours, theirs), detour = self._outlooks(self.plain(state.stage))
        faces, values = [route.difficulty - 1 for route in state.routes], []
        for _, slot, push, item, _, _ in choices:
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

    def attempted(self, attempt: Attempt, gap: int) -> float:
        stage, route, their_route, ours, theirs, lead, detour, _ = attempt
        outcomes = route.passed, route.failed, their_route.hunter_failed
        a, b, c, d = self._terms(self.plain(stage), ours.push, theirs.push, *outcomes)[gap + lead + (detour or 0)]
        return a + b * ours.chance + (c + d * ours.chance) * theirs.chance

    def _outlooks_at(
        self, stage: Stage
    ) -> tuple[dict[tuple[bool, str | None], Outlook], tuple[list[int], list[int]], int | None]:
        rules, routes, outlooks = self.rules, self.rules.routes(stage), {}

        def by_outcomes(after: Stage, push: bool, theirs: bool) -> TermsByOutcomes:
            paid = apply(after, spent(Choice("follow", push=theirs)))
            return TermsByOutcomes(routes, lambda *outcomes: self._terms(paid, push, theirs, *outcomes))

        for trick in rules.tricks(stage):
            after = apply(stage, spent(trick))
            terms = [
                by_outcomes(after, trick.push, theirs) for theirs in (False, True)[: 1 + (stage.hunter_stamina > 0)]
            ]
            odds, lure = (
                odds_of(routes, rules.footing(after, trick.push, trick.item)),
                rules.lure_chance(after, trick.item),
            )
            given_up = lure and self.trees.at(rules.forks.ending("gave_up", after), [0])[0]
            outlooks[trick.push, trick.item] = Outlook(odds, terms, lure, given_up)
        return outlooks, _alike(routes), rules.numbers.places[stage.place].detour

    def _terms_of(
        self, stage: Stage, push: bool, hunter_push: bool, passed: Effect, failed: Effect, hunter_failed: Effect
    ) -> TermsByGap:
        route, results = Route(0, "", "none", passed, failed, hunter_failed), []
        landed: dict[tuple[bool, bool], Stage] = {}
        for result, spread in zip(swing.RESULTS, swing.SPREAD_OF, strict=True):
            ours, theirs = result.outcomes(route, route)
            if result[:2] not in landed:
                landed[result[:2]] = self.plain(self.rules.landed(stage, ours, theirs))
            swung = self._landing(landed[result[:2]], result.lets_hide(route))[spread]
            results.append((swung, ours.gap_change + theirs.gap_change))
        return TermsByGap(swing.kernel(push, hunter_push), results)

    def _landing_at(self, stage: Stage, lets_hide: bool) -> list[LandingValues]:
        values = self.trees.at(self.rules.forks.landing(stage, 0, lets_hide), range(self.gaps + 2))
        padded = values[:1] * PAD + values + values[-1:] * PAD
        return [LandingValues(padded, spread) for spread in swing.SPREADS]
