"""Everything that can come up in a scenario."""

import marshal
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import chain, product

from game import cache
from game.rules import Rules
from game.rules.model import Route
from game.rules.previews import Way
from game.rules.reach import RUN_OUT, reach_of
from game.rules.routes import Routes
from game.rules.stage import Side, Stage
from game.rules.trail_reach import TrailReach
from game.rules.tree import Fork
from game.scenario.paths import is_worth_keeping, paths_key

MARSHAL = 4  # a version that every supported Python reads
MOST_ORDERED = 1000  # places; with more, which can come before which is not worked out


class Extent:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.numbers = rules, (numbers := rules.numbers)
        self.lead, self.fastest = 0, ""  # the greatest difference of speeds on arriving anywhere, and who has it
        self.exits: set[tuple[str, int]] = set()
        self.rows: set[tuple[str, int]] = set()
        # By place: the items, marks and creatures that can be there, and those that can be missing.
        self.there: dict[str, set[str]] = {}
        self.missing: dict[str, set[str]] = {}
        self.before: dict[str, set[str]] = {}  # by place: itself, and the places that can come earlier
        self.ever = {*numbers.start.held, *numbers.start.present}
        self.resorts: set[int] = set()  # that are ever on offer
        self.free_resorts: set[int] = set()  # that can be taken with nothing lost
        self.kinds: dict[Side, set[str]] = {"quarry": set(), "hunter": set()}
        self.endings = {"caught", *(numbers.destinations if rules.uses("dex") else ("hidden", "gave_up"))}
        if kept := cache.read(key := paths_key(rules), ".extent"):
            vars(self).update(marshal.loads(kept))
        elif isinstance(rules, Routes):
            self._explore(rules)
            if is_worth_keeping(rules):
                found = {name: each for name, each in vars(self).items() if name not in ("rules", "numbers")}
                cache.write(key, ".extent", marshal.dumps(found, MARSHAL))

    @property
    def places(self) -> Collection[str]:
        return self.there.keys()

    def _explore(self, rules: Routes) -> None:
        numbers, reach, start = self.numbers, reach_of(rules), self.numbers.start
        everything, marks = (
            {*numbers.items, *numbers.creatures},
            {n for n, item in numbers.items.items() if item.is_mark},
        )
        uneven = max(chain.from_iterable(reach.arrivals.values()), key=lambda stage: abs(rules.lead(stage)))
        runners = rules.party("quarry" if rules.lead(uneven) > 0 else "hunter", uneven).runners
        self.lead, self.fastest = abs(rules.lead(uneven)), max(runners, key=lambda name: numbers.creatures[name].speed)
        gained: dict[str, set[str]] = defaultdict(lambda: marks & start.held)
        lost: dict[str, set[str]] = defaultdict(lambda: marks - start.held)
        earlier: dict[str, set[str]] = defaultdict(set)
        asks_order = len(reach.kits) <= MOST_ORDERED
        self.endings = (
            {"evaded"} - numbers.instead(start.place).keys() if isinstance(rules.forks.opening(start), Fork) else set()
        )
        for name, kits in reach.kits.items():
            place, hub = numbers.places[name], numbers.hub_of(name)
            effects = [effect for room in hub for effect in numbers.effects_in(room)]
            # The stages leave out marks that are for the prose alone, so those are followed along the map.
            gained[name] |= marks.intersection(mark for effect in effects for mark in effect.gains)
            lost[name] |= marks.intersection(mark for effect in effects for mark in effect.loses)
            self.before[name] = earlier[name] | set(hub) if asks_order else set(numbers.places)
            for to in numbers.leads_to(name):
                gained[to], lost[to] = gained[to] | gained[name], lost[to] | lost[name]
                earlier[to] |= self.before[name] if asks_order else set()
            on_trails = self._trails(reach.trails[name]) if name in reach.trails else []
            mixes = {kit.held | kit.present for kit in (*kits, *on_trails)}
            self.there[name] = gained[name].union(*mixes)
            self.missing[name] = lost[name] | (everything - marks - frozenset.intersection(*mixes))
            for kit, staminas in kits.items():
                if place.is_dealt and kit.progress not in (place.length, RUN_OUT):
                    self._routes(name, rules.routes(kit))
                elif kit.progress == place.length:
                    for ours, theirs in {max(staminas), max(staminas, key=lambda pair: pair[::-1])}:
                        for room in hub:
                            self._exits(rules, kit._replace(place=room, stamina=ours, hunter_stamina=theirs))
            self.ever |= self.there[name]
            for room in hub:
                self.there[room], self.missing[room], self.before[room] = (
                    self.there[name],
                    self.missing[name],
                    self.before[name],
                )
                ways = enumerate(numbers.places[room].exits)
                self.exits |= {
                    (room, at)
                    for at, way in ways
                    if rules.memory.is_idle(room, at) and way.condition.needs <= self.there[name]
                }
                self._endings(room)

    def _trails(self, reach: TrailReach) -> list[Stage]:
        for progress, trail in product(range(reach.length), range(len(reach.place.trails))):
            for rows in set(map(reach.rows[progress].__getitem__, reach.turns[progress][trail])):
                self._routes(reach.name, reach.rules.trails.lanes(reach.name, trail, progress, rows))
        for kit, left in reach.resorts.items():
            self.resorts.update(left)
            self.free_resorts.update(slot for slot, after in left.items() if after == kit)
        return reach.kits

    def _routes(self, name: str, routes: tuple[Route, ...]) -> None:
        self.rows |= {(name, route.row) for route in routes if route.row is not None}
        for kinds in self.kinds.values():
            kinds.update(route.kind for route in routes)

    def _exits(self, rules: Routes, stage: Stage) -> None:
        place = self.numbers.places[stage.place]
        for branch in rules.forks.exits(stage).branches:
            if isinstance(way := branch.preview, Way):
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
        self.endings |= {
            each.at_zero for each in numbers.clocks_in(name) if each.at_zero in numbers.destinations and each.at_zero
        }
        possible["hidden"] = possible["hidden"] and (
            not place.trails or any(r.passed.hide for r in numbers.routes_of(name))
        )
        for ending, instead in numbers.instead(name).items():
            if possible.pop(ending, True):
                self.ever |= instead.gains | instead.joins
                self.endings |= {instead.to or ""}.intersection(numbers.destinations)
        self.endings |= {ending for ending, can in possible.items() if can}

    @cached_property
    def _widened(self) -> set[str | None]:
        ways = [way for place in self.numbers.places.values() for way in place.exits]
        return {effect.to for way in ways for effect in way.outcomes if effect.gap_change > 0 or way.barrier}
