"""Turns on a place's trails, as arrays: for every trail, kit and gap at once.

A *row* is one kit on one trail, at the start of a stretch. A *try* is a row with a drop, a lane and the hunter's lane.
"""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from game.rules.checks import push_chances
from game.rules.choice import Choice, spent
from game.rules.model import Route
from game.rules.stage import LANES, MOST_STAMINA, SIDES, Stage, paying
from game.rules.trail_reach import Thing, TrailReach, on_kit
from game.rules.trails import CHECKS
from game.solver.policies import PLACES
from game.solver.routes import MIDDLE
from game.solver.tables import Floats, Ints

Cost = int | None  # of a push: 0 for a pass, and None for a fail that stands
FREE, FOLLOWS, CUTS = range(3)
REPLY_LANES = np.array([0, -1, 1])  # the hunter's lane, less the quarry's
HARDEST = 60  # a shortfall that no stamina can make up
_BY_NEED = np.array(
    [
        [push_chances(0, need, MOST_STAMINA).get(cost, 0.0) for cost in range(MOST_STAMINA + 1)]
        for need in range(HARDEST)
    ]
)


def numbered(things: Iterable[Thing]) -> tuple[list[Thing], Ints]:
    """The different things, and the number of each of those given."""
    known: dict[Thing, int] = {}
    numbers = np.array([known.setdefault(each, len(known)) for each in things], np.int64)
    return list(known), numbers


def _as_array(changes: Mapping[int, int], size: int) -> Ints:
    """A kit that a change never meets is left as it is."""
    array = np.arange(size)
    array[list(changes)] = list(changes.values())
    return array


class TrailLayout:
    """All about a place's trails that does not depend on values."""

    def __init__(self, reach: TrailReach) -> None:
        self.reach, self.rules, self.kits, size = reach, reach.rules, reach.kits, len(reach.kits)
        self.trail, self.kit = zip(*map(self.rows_of, reach.turns), strict=True)
        self.stamina = np.array([(kit.stamina, kit.hunter_stamina) for kit in self.kits]).T
        self.paid = [
            [_as_array(reach.after[paying(side, cost)], size) for cost in range(most + 1)]
            for side, most in zip(SIDES, self.stamina.max(axis=1), strict=True)
        ]
        self.ticked = _as_array(reach.ticked, size)
        self._list_routes()
        self._list_drops()

    @staticmethod
    def rows_of(by_trail: list[set[int]]) -> tuple[Ints, Ints]:
        kits = np.array([kit for each in by_trail for kit in sorted(each)], np.int64)
        return np.repeat(np.arange(len(by_trail)), list(map(len, by_trail))), kits

    def _list_routes(self) -> None:
        reach, known, self.route = self.reach, dict[Route, int](), list[Ints]()
        for progress, (trails, kits) in enumerate(zip(self.trail[:-1], self.kit, strict=False)):
            rows = map(reach.rows[progress].__getitem__, kits.tolist())
            kinds, kind_of = numbered(zip(trails.tolist(), rows, strict=True))
            stretches = (self.rules.trails.lanes(reach.name, trail, progress, rows) for trail, rows in kinds)
            lanes = [[known.setdefault(route, len(known)) for route in stretch] for stretch in stretches]
            self.route.append(np.array(lanes, np.int64).reshape(-1, len(LANES))[kind_of])
        self.routes = routes = list(known)
        effects, effect_of = numbered(on_kit(effect) for route in routes for effect in route.outcomes)
        self.after = np.array([_as_array(reach.after[effect], len(self.kits)) for effect in effects])
        self.effect = effect_of.reshape(-1, 3).T  # by outcome, and then by route
        self.gap_change = np.array([[effect.gap_change for effect in route.outcomes] for route in routes]).T
        facts = [(r.difficulty, r.swing, r.passed.progress, r.passed.hide, r.blocked) for r in routes]
        self.difficulty, self.swing, self.progress, self.hides, self.blocked = np.array(facts, np.int64).T

    def _list_drops(self) -> None:
        rules, kits, size = self.rules, self.kits, len(self.kits)
        held = [rules.droppable(kit.held) for kit in kits]
        self.items = [None, *(name for name in rules.numbers.items if any(name in each for each in set(held)))]
        self.can_drop = np.array([[item is None or item in each for each in held] for item in self.items])
        self.dropped = np.array([_as_array(self.reach.after[spent(Choice("drop", item=i))], size) for i in self.items])
        self.lure = np.array([[(item and rules.lure_chance(kit, item)) or 0.0 for kit in kits] for item in self.items])
        # These go by the kit that a drop has left.
        parties, party_of = numbered((rules.party("quarry", kit), rules.party("hunter", kit)) for kit in kits)
        examples = [kits[at] for at in np.unique(party_of, return_index=True)[1]]
        footings = [rules.footing(kit, False, item) for item in self.items for kit in examples]
        self.footing = party_of + len(parties) * np.arange(len(self.items))[:, None]
        kinds, self.kind = numbered(Route(0, each.kind, each.lead, obstacle=each.obstacle) for each in self.routes)
        self.lead = np.array([[each.lead_on(route) for route in kinds] for each in footings])
        self.ours = np.array([[each.quarry_check(route).modifier for route in kinds] for each in footings])
        self.theirs = np.array(
            [
                [[f.hunter_check(route, follows, False).modifier for route in kinds] for f in footings]
                for follows in (False, True)
            ]
        )
        facts = [fact for habit in rules.numbers.habits for fact in habit.condition.facts]
        _, self.mood = numbered(tuple(fact.holds(kit) for fact in facts) for kit in kits)
        moods = [kits[at] for at in np.unique(self.mood, return_index=True)[1]]
        self.bound = np.array([[self._bound(kit, route) for route in kinds] for kit in moods])

    def _bound(self, kit: Stage, route: Route) -> list[int]:
        habits = (self.rules.trails.habit(kit, gap, route) for gap in range(self.rules.numbers.outrun_at))
        does = (None if each is None else self.rules.numbers.habits[each].does for each in habits)
        return [FREE if each is None else FOLLOWS if each == "follow" else CUTS for each in does]


class Landings(NamedTuple):
    """The value of ending a turn: by row, lane and whether the quarry may hide, at gaps from 0 to `outrun_at`."""

    row: Ints  # by progress, trail and kit
    values: Floats


class Tries:
    def __init__(
        self, layout: TrailLayout, landings: Landings, progress: int, rows: Ints, drop: Ints, lane: Ints, reply: Ints
    ) -> None:
        self.layout, self.landings, self.progress, self.lane = layout, landings, progress, lane
        self.trail, self.kit = layout.trail[progress][rows], layout.dropped[drop, layout.kit[progress][rows]]
        self.route, self.their_route = (
            layout.route[progress][rows, each] for each in (lane, lane + REPLY_LANES[reply])
        )
        footing, kind = layout.footing[drop, self.kit], layout.kind[self.route]
        self.shift = layout.lead[footing, kind] + (reply > 0) * (layout.reach.place.detour or 0)
        theirs = layout.theirs[(reply == 0).astype(np.int64), footing, layout.kind[self.their_route]]
        self.chances = [
            self._chances(layout.difficulty[self.route] - layout.ours[footing, kind], layout.stamina[0][self.kit]),
            self._chances(layout.difficulty[self.their_route] - theirs, layout.stamina[1][self.kit]),
        ]

    @staticmethod
    def _chances(need: Ints, stamina: Ints) -> dict[Cost, Floats]:
        costs = np.arange(stamina.max(initial=0) + 1)
        by_cost = _BY_NEED[need.clip(0, HARDEST - 1), : len(costs)] * (costs <= stamina[:, None])
        chances: dict[Cost, Floats] = {
            cost: each[:, None] for cost, each in enumerate(by_cost.T) if not cost or each.any()
        }
        return chances | {None: 1 - by_cost.sum(axis=1, keepdims=True)}

    def change(self, passed: bool, they_passed: bool) -> Ints:
        layout, signs = self.layout, CHECKS[passed, they_passed].signs
        swings = signs[0] * layout.swing[self.route] + signs[1] * layout.swing[self.their_route]
        outcomes = (
            layout.gap_change[1 - passed, self.route] + (not they_passed) * layout.gap_change[2, self.their_route]
        )
        return np.asarray(self.shift + swings + outcomes)

    def expected_change(self) -> Floats:
        q, h = (each[0][:, 0] for each in self.chances)
        return np.round(sum((q if a else 1 - q) * (h if b else 1 - h) * self.change(a, b) for a, b in CHECKS), PLACES)

    def cells(self, gaps: Ints, any_lane: bool = False) -> dict[tuple[Cost, Cost], Ints]:
        """Where in the landings each pair of results leads."""
        layout, (_, _, hiding, width), cells = self.layout, self.landings.values.shape, {}
        columns = {key: (gaps + self.change(*key)[:, None]).clip(0, width - 1) for key in CHECKS}
        for cost, their_cost in product(*self.chances):
            passed, they_passed = cost is not None, their_cost is not None
            kit = layout.paid[1][their_cost or 0][layout.paid[0][cost or 0][self.kit]]
            kit = layout.after[layout.effect[1 - passed, self.route], kit]
            kit = layout.ticked[kit if they_passed else layout.after[layout.effect[2, self.their_route], kit]]
            row = self.landings.row[self.progress + (layout.progress[self.route] if passed else 1), self.trail, kit]
            start = (row * len(LANES) + (MIDDLE if any_lane else self.lane)) * hiding
            start += layout.hides[self.route] * (passed and hiding > 1)
            cells[cost, their_cost] = (start * width)[:, None] + columns[passed, they_passed]
        return cells

    def value(self, gaps: Ints, any_lane: bool = False) -> Floats:
        values = {key: self.landings.values.take(cells) for key, cells in self.cells(gaps, any_lane).items()}
        (ours, theirs), total = self.chances, np.zeros(values[None, None].shape)
        for their_cost, their_chance in theirs.items():
            answered = {cost: values[cost, their_cost] for cost in ours}
            if their_cost:
                answered = {cost: np.minimum(value, values[cost, None]) for cost, value in answered.items()}
            for cost, chance in ours.items():
                total += (
                    their_chance * chance * (np.maximum(answered[cost], answered[None]) if cost else answered[cost])
                )
        return total
