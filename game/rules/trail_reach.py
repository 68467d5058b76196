"""The stages that can arise on a place's trails.

There are many, so they are handled as sets of numbers. Here a *kit* is a stage with no progress, trail or lane.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from game.rules.checks import Check, push_chances
from game.rules.choice import Choice, spent
from game.rules.model import Route
from game.rules.stage import MOST_STAMINA, NOTHING, SIDES, Effect, Side, Stage, apply, paying
from game.rules.trails import ALL_LANES, lanes_beside
from game.rules.tree import ByResort, ByRoute, Cause

if TYPE_CHECKING:
    from game.rules.reach import Reach

Kits = set[int]
Thing = TypeVar("Thing")
Value = TypeVar("Value")


class Lazy(dict[Thing, Value]):
    """Quicker to map over than a cached function."""

    def __init__(self, make: Callable[[Thing], Value]) -> None:
        self._make = make

    def __missing__(self, key: Thing) -> Value:
        self[key] = value = self._make(key)
        return value


def on_kit(effect: Effect) -> Effect:
    return effect._replace(gap_change=0, gap=None, hide=False, progress=0)


class TrailReach:
    """Unless the whole reach is `exact`, every lane is on offer, every reply open, and a push may cost anything.

    That is quicker, and has the stages that say what a turn would be worth with no lane out of reach.
    """

    def __init__(self, reach: "Reach", name: str) -> None:
        self.reach, self.rules, self.numbers, self.name = reach, reach.rules, reach.numbers, name
        self.place, self.length = reach.numbers.places[name], reach.numbers.places[name].length or 0
        self.kits: list[Stage] = []
        self.number = Lazy(self._listed)
        self.after = Lazy[Effect, Lazy[int, int]](lambda effect: Lazy(partial(self._changed, effect)))
        self.ticked = Lazy[int, int](lambda kit: self._changed(self.numbers.each_turn(self.kits[kit]), kit))
        self.resorts = Lazy(self._resorts)
        self.goes_on = Lazy[int, bool](lambda kit: self.numbers.run_out(self.kits[kit]) is None)
        self.rows = [Lazy(partial(self._rows, progress)) for progress in range(self.length)]
        self._pushed = {side: Lazy(partial(self._less_stamina, side)) for side in SIDES}
        self._drops = Lazy[int, tuple[str, ...]](lambda kit: self.rules.droppable(self.kits[kit].held))
        # By progress, and then by trail: the kits that begin a turn, and those that the turn before has left.
        self.turns = [[Kits() for _ in self.place.trails] for _ in range(self.length + 1)]
        self.landed = [[Kits() for _ in self.place.trails] for _ in range(self.length + 1)]
        self.lured = Kits()
        self.arrivals = {stage: self.number[stage._replace(progress=0)] for stage in reach.arrivals[name]}
        for trail in range(len(self.place.trails)):
            self._walk(trail)

    def _listed(self, kit: Stage) -> int:
        self.kits.append(kit)
        return len(self.kits) - 1

    def _changed(self, effect: Effect, kit: int) -> int:
        return kit if effect == NOTHING else self.number[self.reach.plain(apply(self.kits[kit], effect))]

    def _rows(self, progress: int, kit: int) -> tuple[int, ...]:
        return self.rules.rows(self.kits[kit]._replace(progress=progress)) if self.place.rows else ()

    def _resorts(self, kit: int) -> dict[int, int]:
        """The kit that each on offer leaves."""
        outcomes = ((slot, self.numbers.resorts[slot].outcome) for slot in self.rules.forks.resorts(self.kits[kit]))
        left = ((slot, self._outcome({kit}, outcome, ByResort(slot))) for slot, outcome in outcomes)
        return {slot: kits.pop() for slot, kits in left if kits}

    def _less_stamina(self, side: Side, kit: int) -> list[int]:
        """After a push of each cost, from 0."""
        return [self.after[paying(side, cost)][kit] for cost in range(self.kits[kit].stamina_of(side) + 1)]

    def _outcome(self, kits: Kits, effect: Effect, cause: Cause) -> Kits:
        if (effect := on_kit(effect)) == NOTHING:
            return kits
        after = set(map(self.after[effect].__getitem__, kits))
        return {kit for kit in after if self.reach.is_manned(self.kits[kit], effect, cause)} if effect.leaves else after

    def _walk(self, trail: int) -> None:
        landed: list[dict[int | None, Kits]] = [defaultdict(set) for _ in range(self.length + 1)]
        for progress in range(self.length + 1):
            # Only after a referee's ruling can a chase start part of the way along.
            arriving = {kit for stage, kit in self.arrivals.items() if stage.progress == progress}
            going: dict[int | None, Kits] = {}
            for lane, kits in landed[progress].items():
                ticked = set(map(self.ticked.__getitem__, kits))
                ticked.update(*(self.resorts[kit].values() for kit in list(ticked) if self.numbers.resorts))
                self.landed[progress][trail] |= ticked
                going[lane] = set(filter(self.goes_on.__getitem__, ticked))
            if arriving:
                going[None] = going.get(None, set()) | arriving
            self.turns[progress][trail] = Kits().union(*going.values())
            if progress < self.length:
                self.reach.count_trail(self.name, len(self.turns[progress][trail]))
                for lane, kits in going.items():
                    self._stretch(trail, progress, lane, kits, landed)

    def _stretch(
        self, trail: int, progress: int, last: int | None, kits: Kits, landed: list[dict[int | None, Kits]]
    ) -> None:
        alike, rows, exact = defaultdict(set), self.rows[progress], self.reach.exact
        for kit in kits:
            alike[kit if exact else rows[kit]].add(kit)
        for group in alike.values():
            stage = self.kits[next(iter(group))]._replace(trail=trail, progress=progress, lane=last)
            lasts = (last,) if exact or not progress else ALL_LANES
            if not all(self.rules.trails.offered(stage._replace(lane=each)) for each in lasts):
                self.reach.barred.setdefault(self.name, stage)
            for item, tricked in self._tricks(group).items():
                for slot, route in enumerate(self.rules.trails.offered(stage)):
                    for effect, kits in self._results(stage, Choice("route", slot, item=item), route, tricked):
                        landed[progress + effect.progress][route.lane if exact else None] |= kits

    def _tricks(self, kits: Kits) -> dict[str | None, Kits]:
        tricked: dict[str | None, Kits] = defaultdict(set, {None: kits})
        for kit in kits:
            for item in self._drops[kit]:
                tricked[item].add(after := self.after[spent(Choice("drop", item=item))][kit])
                if self.rules.wanted(self.kits[after], item):
                    self.lured.add(after)
        return tricked

    def _results(self, stage: Stage, choice: Choice, route: Route, kits: Kits) -> Iterator[tuple[Effect, Kits]]:
        """The kits that each of the quarry's outcomes leaves, after the hunter's."""
        lanes, lane, check = self.rules.trails.stretch(stage), route.lane or 0, None
        theirs = [route, *(lanes[each] for each in lanes_beside(lane) if self.place.detour is not None)]
        checks: list[Check | None] = [None]
        if self.reach.exact:
            moves = [self.rules.trails.move(stage, gap, choice) for gap in self.numbers.gaps]
            replies = {reply for move in moves for reply in move.replies}
            theirs, checks, check = [r.their_route for r in replies], [r.hunter for r in replies], moves[0].check
        mishaps = {each.hunter_failed: each for each in theirs if not each.blocked}
        for effect, cause, paid in (
            (route.passed, ByRoute(route, "pass"), self._paid("quarry", kits, [check])),
            (route.failed, ByRoute(route, "fail"), kits),
        ):
            yield effect, self._outcome(self._paid("hunter", paid, checks), effect, cause)
            between = self._outcome(paid, effect, cause)
            for mishap, their_route in mishaps.items():
                yield effect, self._outcome(between, mishap, ByRoute(their_route, "hunter_fail"))

    def _paid(self, side: Side, kits: Kits, checks: list[Check | None]) -> Kits:
        """After a pass, with or without a push."""
        pushed = map(self._pushed[side].__getitem__, kits)
        if None in checks:
            return set(chain.from_iterable(pushed))
        costs = {cost for each in checks if each for cost in push_chances(each.modifier, each.difficulty, MOST_STAMINA)}
        return {kit for by_cost in pushed for cost, kit in enumerate(by_cost) if cost in costs}
