"""Everything that can come up in a scenario."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from game.rules import Rules
from game.rules.model import Route
from game.rules.previews import Way
from game.rules.reach import reach_of
from game.rules.routes import Routes
from game.rules.stage import Side, Stage
from game.rules.tree import Fork

MOST_ORDERED = 1000  # places; with more, which can come before which is not worked out


class Extent:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.numbers = rules, (numbers := rules.numbers)
        self.arrivals = [numbers.start]
        self.exits: set[tuple[str, int]] = set()
        self.rows: set[tuple[str, int]] = set()
        # By place: the items, marks and creatures that can be there, and those that can be missing.
        self.there: dict[str, set[str]] = {}
        self.missing: dict[str, set[str]] = {}
        self.before: dict[str, set[str]] = {}  # by place: itself, and the places that can come earlier
        self.ever = {*numbers.start.held, *numbers.start.present}
        self.kinds: dict[Side, set[str]] = {"quarry": set(), "hunter": set()}
        self.endings = {"caught", *(numbers.destinations if numbers.rules == "save" else ("hidden", "gave_up"))}
        if isinstance(rules, Routes):
            self._explore(rules)

    @property
    def places(self) -> Collection[str]:
        return self.there.keys()

    def _explore(self, rules: Routes) -> None:
        numbers, reach, start = self.numbers, reach_of(rules), self.numbers.start
        everything, marks = (
            {*numbers.items, *numbers.creatures},
            {n for n, item in numbers.items.items() if item.is_mark},
        )
        self.arrivals = [stage for stages in reach.arrivals.values() for stage in stages]
        gained: dict[str, set[str]] = defaultdict(lambda: marks & start.held)
        lost: dict[str, set[str]] = defaultdict(lambda: marks - start.held)
        earlier: dict[str, set[str]] = defaultdict(set)
        asks_order = len(reach.kits) <= MOST_ORDERED
        self.endings = (
            {"evaded"} - numbers.instead(start.place).keys() if isinstance(rules.forks.opening(start), Fork) else set()
        )
        for name, kits in reach.kits.items():
            place, effects = numbers.places[name], numbers.effects_in(name)
            # The stages leave out marks that are for the prose alone, so those are followed along the map.
            gained[name] |= marks.intersection(mark for effect in effects for mark in effect.gains)
            lost[name] |= marks.intersection(mark for effect in effects for mark in effect.loses)
            self.before[name] = earlier[name] | {name} if asks_order else set(numbers.places)
            for to in numbers.leads_to(name):
                gained[to], lost[to] = gained[to] | gained[name], lost[to] | lost[name]
                earlier[to] |= self.before[name] if asks_order else set()
            mixes = {kit.held | kit.present for kit in kits}
            self.there[name] = gained[name].union(*mixes)
            self.missing[name] = lost[name] | (everything - marks - frozenset.intersection(*mixes))
            for kit, staminas in kits.items():
                if place.has_routes and kit.progress != place.length:
                    self._routes(name, rules.routes(kit))
                elif kit.progress == place.length:
                    for ours, theirs in {max(staminas), max(staminas, key=lambda pair: pair[::-1])}:
                        self._exits(rules, kit._replace(stamina=ours, hunter_stamina=theirs))
            self.exits |= {
                (name, slot) for slot in rules.memory.idle[name] if place.exits[slot].terms.needs <= self.there[name]
            }
            self.ever |= self.there[name]
            self._endings(name)

    def _routes(self, name: str, routes: tuple[Route, ...]) -> None:
        self.rows |= {(name, route.row) for route in routes if route.row is not None}
        for kinds in self.kinds.values():
            kinds.update(route.kind for route in routes)

    def _exits(self, rules: Routes, stage: Stage) -> None:
        place = self.numbers.places[stage.place]
        for branch in rules.forks.exits(stage).branches:
            if isinstance(way := branch.preview, Way) and (branch.if_gap or (1,))[0] < self.numbers.outrun_at:
                self.exits.add((stage.place, way.slot))
                for check in filter(None, (way.check, way.crossing and way.crossing.check)):
                    self.kinds[check.side].add(check.kind)
                for effect in place.exits[way.slot].outcomes:
                    self.ever |= effect.gains | effect.joins
                    self.endings |= {effect.to or ""}.intersection(self.numbers.destinations)

    def _endings(self, name: str) -> None:
        numbers, place, there = self.numbers, self.numbers.places[name], self.there[name]
        wanted = {lure for each, creature in numbers.creatures.items() if each in there for lure in creature.wants}
        lures = (item for each, item in numbers.items.items() if each in there and item.is_trick)
        possible = {
            "caught": place.length != 0 or any(e.gap_change < 0 or e.to == "caught" for e in numbers.ways_on(name)),
            "outrun": place.outrun and (place.length != 0 or name in self._widened),
            "hidden": place.cover and place.length != 0,
            "gave_up": place.length != 0 and any(item.lure in wanted for item in lures),
        }
        for ending, instead in numbers.instead(name).items():
            if possible.pop(ending, True):
                self.ever |= instead.gains | instead.joins
                self.endings |= {instead.to or ""}.intersection(numbers.destinations)
        self.endings |= {ending for ending, can in possible.items() if can}

    @cached_property
    def _widened(self) -> set[str | None]:
        ways = [way for place in self.numbers.places.values() for way in place.exits]
        return {effect.to for way in ways for effect in way.outcomes if effect.gap_change > 0 or way.barrier}
