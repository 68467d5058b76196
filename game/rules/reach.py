"""Every stage that a routes chase can reach, whatever the gap, in an order that never leads back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from math import comb
from typing import NamedTuple

from game.rules.exits import after_outcome, offered
from game.rules.model import OPEN, SIDES, Scenario, Stage

MOST_POSITIONS = 2_000_000
LEAST_GAPS = 20  # a stage with fewer gaps than this costs as much to list and solve, and so counts as this many


class TooManyPositionsError(Exception):
    """Carries a stage in the place where the count passed the limit, and how many stages arrive there."""

    def __init__(self, stage: Stage, arrivals: int) -> None:
        self.stage = stage
        self.arrivals = arrivals


class Stretch(NamedTuple):
    """Part of one place. Each kit stands for itself at every progress and hunter's stamina in the ranges."""

    kits: list[Stage]
    progresses: range
    hunter_staminas: range

    @property
    def size(self) -> int:
        return len(self.kits) * len(self.progresses) * len(self.hunter_staminas)

    def stages(self) -> Iterator[Stage]:
        for progress in self.progresses:
            for kit in self.kits:
                for stamina in reversed(self.hunter_staminas):
                    yield Stage(kit.place, progress, kit.stamina, stamina, kit.held, kit.present)


def places_in_order(scenario: Scenario) -> list[str]:
    """Each place before any that it leads to. Raises graphlib.CycleError for a loop."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for name, place in scenario.places.items():
        sorter.add(name)
        for way in place.exits:
            for outcome in way.outcomes:
                if outcome.to in scenario.places:
                    sorter.add(outcome.to, name)
    return list(sorter.static_order())


def missing_sides(scenario: Scenario, present: frozenset[str]) -> list[str]:
    there = {scenario.creatures[name].side for name in present}
    return [side for side in SIDES if side not in there]


def _richest_first(kits: Iterable[Stage]) -> list[Stage]:
    # Spending only ever leads later in this order.
    return sorted(kits, key=lambda kit: (-len(kit.held), -kit.stamina))


class Reach:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.stretches: list[Stretch] = []
        # Dicts serve as sets that keep their order, so that results do not vary from run to run.
        self.arrivals: dict[str, dict[Stage, None]] = defaultdict(dict)
        self.stranded: dict[str, Stage] = {}  # by place: a stage with no exit on offer
        self.deserted: dict[tuple[str, int, bool], str] = {}  # by place, exit and fail: the side left empty
        self._room = MOST_POSITIONS // max(scenario.outrun_at - 1, LEAST_GAPS)
        self._tricks = {name: None for name, item in scenario.items.items() if item.is_trick}
        self._hunter_staminas = range(scenario.start.hunter_stamina, scenario.start.hunter_stamina + 1)
        self.arrivals[scenario.start.place][scenario.start] = None
        for name in places_in_order(scenario):
            if name in self.arrivals:
                self._cross(name)

    @property
    def positions(self) -> int:
        return sum(stretch.size for stretch in self.stretches) * (self.scenario.outrun_at - 1)

    def stages(self) -> list[Stage]:
        return [stage for stretch in self.stretches for stage in stretch.stages()]

    def _cross(self, name: str) -> None:
        place, kits = self.scenario.places[name], list(self.arrivals[name])
        if place.length == 0:
            self._add(kits, range(1))
        elif place.setting == OPEN:
            self._require(kits, self._least_after_drops(kits, place.length or 0))
            self._add(kits, range(1))
            for progress in range(1, (place.length or 0) + 1):
                kits = self._after_spending(kits, pushes=False, width=1)
                self._add(kits, range(progress, progress + 1))
        else:
            # A failed check makes no progress, so anything can be spent at any progress.
            progresses = range(1 if place.length is None else place.length + 1)
            self._hunter_staminas = range(self.scenario.start.hunter_stamina + 1)
            self._require(kits, self._least_after_drops(kits, len(self._tricks)) * len(progresses))
            kits = self._after_spending(kits, pushes=True, width=len(progresses))
            self._add(kits, progresses)
        if place.length is not None:
            for kit in kits:
                self._leave(kit)

    def _least_after_drops(self, kits: list[Stage], drops: int) -> int:
        """A lower bound on the kits to come, so that a hopeless scenario is refused before they are listed."""
        items = max(len(self._tricks.keys() & kit.held) for kit in kits)
        return sum(comb(items, dropped) for dropped in range(min(drops, items, 32) + 1))

    def _after_spending(self, kits: list[Stage], pushes: bool, width: int) -> list[Stage]:
        """The kits after one drop at most or, with `pushes`, after any number of drops and pushes."""
        found = dict.fromkeys(kits)
        queue = list(kits)
        for kit in queue:
            poorer = [kit.without(item) for item in self._tricks if item in kit.held]
            if pushes and kit.stamina:
                poorer.append(kit._replace(stamina=kit.stamina - 1))
            fresh = [each for each in poorer if each not in found]
            found.update(dict.fromkeys(fresh))
            if pushes:
                queue += fresh
            self._require(kits, len(found) * width)
        return list(found)

    def _leave(self, kit: Stage) -> None:
        ways = offered(self.scenario, kit)
        if not ways:
            self.stranded.setdefault(kit.place, kit)
        for slot, way in ways:
            for failed, outcome in enumerate(way.outcomes):
                after = after_outcome(kit, outcome)
                if outcome.leaves and (missing := missing_sides(self.scenario, after.present)):
                    self.deserted[kit.place, slot, bool(failed)] = missing[0]
                elif outcome.to in self.scenario.places:
                    arrivals = self.arrivals[outcome.to]
                    arrivals[after] = None
                    if len(arrivals) > self._room:
                        raise TooManyPositionsError(after, len(arrivals))

    def _require(self, kits: list[Stage], stages: int) -> None:
        if stages * len(self._hunter_staminas) > self._room:
            raise TooManyPositionsError(_richest_first(kits)[0], len(self.arrivals[kits[0].place]))

    def _add(self, kits: list[Stage], progresses: range) -> None:
        self._require(kits, len(kits) * len(progresses))
        self.stretches.append(Stretch(_richest_first(kits), progresses, self._hunter_staminas))
        self._room -= self.stretches[-1].size
