"""Every stage that a routes chase can reach, whatever the gap, in an order that never leads back.

A *kit* is a stage without its two staminas. A turn does the same to a kit whatever they are, so kits are listed one by
one, and their staminas as sets.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import chain
from math import comb
from typing import NamedTuple, assert_never

from game.rules.choice import Choice, spent
from game.rules.model import Route
from game.rules.routes import Routes
from game.rules.stage import LANES, NOTHING, SIDES, Effect, Side, Stage, apply, stamina_after
from game.rules.trail_reach import TrailReach
from game.rules.tree import ByRoute, Capture, Cause, Change, End, Fork, Limit, Morale, Node, Onward, Trial

MOST_POSITIONS = 2_000_000
TRAIL_SHARE = 10  # a trail's positions are so cheap that this many count as one
RUN_OUT = 1000  # stands for the progress of a stage that a counter's `at_zero` has ended
LEAST_GAPS = 20  # a stage with fewer gaps than this costs as much to list and solve, and so counts as this many

Staminas = frozenset[tuple[int, int]]  # the quarry's and the hunter's
Tiring = tuple[bool, tuple[tuple[int, int], ...]]  # whether the quarry may push, and each outcome's stamina changes


class TooManyPositionsError(Exception):
    """Carries a stage in the place where the count passed the limit, and how many stages arrive there."""

    def __init__(self, stage: Stage, arrivals: int) -> None:
        self.stage = stage
        self.arrivals = arrivals


class Outcomes(NamedTuple):
    """The different things that a deal's outcomes can do to a stage, each with one outcome that does it."""

    ours: dict[Effect, ByRoute]
    theirs: dict[Effect, ByRoute]


def on_stage(effect: Effect) -> Effect:
    return effect._replace(gap_change=0, hide=False)


@lru_cache(maxsize=1000)
def outcomes_of(routes: tuple[Route, ...]) -> Outcomes:
    ours = {on_stage(route.passed): ByRoute(route, "pass") for route in routes}
    ours |= {on_stage(route.failed): ByRoute(route, "fail") for route in routes}
    theirs = {NOTHING: ByRoute(routes[0], "hunter_fail")}
    return Outcomes(ours, theirs | {on_stage(route.hunter_failed): ByRoute(route, "hunter_fail") for route in routes})


def kit_of(stage: Stage) -> Stage:
    return stage._replace(stamina=0, hunter_stamina=0)


@cache
def _tired(staminas: Staminas, tiring: Tiring) -> Staminas:
    """After any pushes, and then each outcome in turn."""
    may_push, changes = tiring
    after = {(s - push, h - theirs) for s, h in staminas for push in {0, may_push and s > 0} for theirs in {0, h > 0}}
    for ours, theirs in changes:
        after = {(stamina_after(s, ours), stamina_after(h, theirs)) for s, h in after}
    return frozenset(after)


class Reach:
    def __init__(self, rules: Routes, exact: bool = False) -> None:
        """Without `exact`, a trail yields some stages that cannot arise. See `TrailReach`."""
        self.exact, self.trails = exact, dict[str, TrailReach]()
        self.barred: dict[str, Stage] = {}  # by place: a stage on a trail with no lane on offer
        self.rules, self.numbers, self.plain = rules, rules.numbers, rules.memory.plain
        self.kits: dict[str, dict[Stage, list[tuple[int, int]]]] = {}  # by place
        # Dicts serve as sets that keep their order, so that results do not vary from run to run.
        self.arrivals: dict[str, dict[Stage, None]] = defaultdict(dict)
        self.stranded: dict[str, tuple[Stage, int]] = {}  # by place: a stage and a gap with no exit on offer
        self.deserted: dict[tuple[str, Cause], Side] = {}  # by place and cause: the side left empty
        self.count = self.on_trails = 0
        self.ended = lru_cache(maxsize=50_000)(self._ended)
        self.after = lru_cache(maxsize=50_000)(self._after)
        self._room = MOST_POSITIONS // max(self.numbers.widest, LEAST_GAPS)
        self._waiting: dict[Stage, Staminas] = {}
        self._queue: list[tuple[tuple[int, int, int], int, Stage]] = []
        self._queued = 0
        self._place: str | None = None
        self._follow(rules.forks.opening(self.numbers.start))
        for name in self.numbers.places_in_order():
            if name in self.arrivals:
                self._cross(name)

    @property
    def positions(self) -> int:
        return (self.count + self.on_trails) * self.numbers.widest

    @property
    def is_sound(self) -> bool:
        return not (self.stranded or self.deserted or self.barred)

    def tree(self, stage: Stage) -> Node | None:
        """What a stage begins with, unless that is a turn with routes. In a hub, every scene's exits are on offer."""
        if stage.progress == RUN_OUT:
            return self.rules.forks.run_out(stage)
        fork = self.rules.tree(stage)
        for room in self.numbers.places[stage.place].hub[1:]:
            assert fork is not None
            fork = fork._replace(branches=fork.branches + self.rules.forks.exits(stage._replace(place=room)).branches)
        return fork

    def stages_in(self, place: str) -> Iterator[Stage]:
        for kit, staminas in self.kits[place].items():
            for ours, theirs in staminas:
                yield kit._replace(stamina=ours, hunter_stamina=theirs)

    def _after(self, kit: Stage, effect: Effect) -> Stage:
        return kit_of(self.plain(apply(kit, effect)))

    def _ended(self, kit: Stage) -> Stage:
        """A dealt turn's kit, after the counters' `each_turn`."""
        kit = self.after(kit, self.numbers.each_turn(kit))
        return kit._replace(progress=RUN_OUT) if self.numbers.run_out(kit) else kit

    def count_trail(self, name: str, kits: int) -> None:
        self.on_trails += kits * len(LANES)
        self._require(self.numbers.start._replace(place=name), 0)

    def _cross_trails(self, name: str) -> list[Stage]:
        """Returns the stages at the exits."""
        self.trails[name] = trails = TrailReach(self, name)
        place, instead, forks = trails.place, self.numbers.instead(name), self.rules.forks
        endings = sorted(instead.keys() & ["caught", *["outrun"] * place.outrun, *["hidden"] * place.cover])
        for kit in sorted(set[int]().union(*chain.from_iterable(trails.landed))) if instead else ():
            for ending in endings:
                self._follow(forks.ending(ending, trails.kits[kit]))
        for kit in sorted(trails.lured) if "gave_up" in instead else ():
            self._follow(forks.ending("gave_up", trails.kits[kit]))
        return [
            trails.kits[kit]._replace(progress=trails.length) for kit in sorted(set[int]().union(*trails.turns[-1]))
        ]

    def _cross(self, name: str) -> None:
        self._place, self.kits[name], place = name, {}, self.numbers.places[name]
        if not place.trails:
            self._refuse_if_hopeless(name)
        for stage in self._cross_trails(name) if place.trails else self.arrivals[name]:
            self._add(kit_of(stage), frozenset({(stage.stamina, stage.hunter_stamina)}))
        while self._queue:
            kit = heappop(self._queue)[-1]
            staminas, is_turn = self._waiting.pop(kit), place.is_dealt and kit.progress not in (place.length, RUN_OUT)
            if is_turn:
                staminas = self._turn(kit, staminas)
            self.kits[name][kit] = sorted(staminas, reverse=True)
            self.count += len(staminas)
            self._require(kit, len(self._waiting))
            for ours, theirs in () if is_turn else self.kits[name][kit]:
                self._fork(kit._replace(stamina=ours, hunter_stamina=theirs))
        if place.is_dealt and (instead := self.numbers.instead(name)):
            endings = instead.keys() & ["caught", *["outrun"] * place.outrun, *["hidden"] * place.cover]
            for stage in dict.fromkeys(stage._replace(progress=0) for stage in self.stages_in(name)):
                for ending in sorted(endings):
                    self._follow(self.rules.forks.ending(ending, stage))

    def _add(self, kit: Stage, staminas: Staminas) -> None:
        if kit in self._waiting:
            self._waiting[kit] |= staminas
            return
        # Without progress or a scene's exit, marks can only be gained, and all else only lost.
        marks = sum(self.numbers.items[name].is_mark for name in kit.held)
        order = (kit.progress, len(kit.taken), 2 * marks - len(kit.held) - len(kit.present) - sum(kit.counters))
        self._waiting[kit], self._queued = staminas, self._queued + 1
        heappush(self._queue, (order, self._queued, kit))

    def _turn(self, kit: Stage, staminas: Staminas) -> Staminas:
        """Add the kits that a turn leads to, and return all the staminas that this one can have."""
        outcomes, steps = outcomes_of(self.rules.routes(kit)), dict[tuple[Stage, Tiring], None]()
        drops = {item: self.after(kit, spent(Choice("drop", item=item))) for item in self.rules.droppable(kit.held)}
        for tricked in (kit, *drops.values()):
            for ours, our_cause in outcomes.ours.items():
                between = self.after(tricked, ours)
                for theirs, their_cause in outcomes.theirs.items() if self.is_manned(between, ours, our_cause) else ():
                    if self.is_manned(landed := self.after(between, theirs), theirs, their_cause):
                        changes = tuple((each.stamina_change, each.hunter_stamina_change) for each in (ours, theirs))
                        steps[self.ended(landed), (tricked is kit, changes)] = None
        loops = [tiring for landed, tiring in steps if landed == kit]
        while (more := staminas.union(*(_tired(staminas, tiring) for tiring in loops))) != staminas:
            staminas = more
        for landed, tiring in steps:
            if landed != kit:
                self._add(landed, _tired(staminas, tiring))
        for item, tricked in drops.items() if "gave_up" in self.numbers.instead(kit.place) else ():
            for pair in sorted(staminas) if self.rules.wanted(kit, item) else ():
                stage = tricked._replace(stamina=pair[0], hunter_stamina=pair[1])
                self._follow(self.rules.forks.ending("gave_up", stage))
        return staminas

    def is_manned(self, stage: Stage, effect: Effect, cause: Cause) -> bool:
        there = {self.numbers.creatures[name].side for name in stage.present} if effect.leaves else SIDES
        for side in SIDES:
            if side not in there:
                self.deserted[stage.place, cause] = side
        return len(there) == len(SIDES)

    def _fork(self, stage: Stage) -> None:
        tree = self.tree(stage)
        assert tree is not None
        if isinstance(tree, Fork) and all(branch.gaps is not None for branch in tree.branches):
            for gap in (gap for gap in self.numbers.gaps if not tree.on_offer(gap)):
                self.stranded.setdefault(stage.place, (stage, gap))
        self._follow(tree)

    def _follow(self, tree: Node) -> None:
        """Note every stage that a tree leads to. The lowest and highest gaps say which endings can come about."""
        widest = self.numbers.widest
        pending = [(tree, 1, widest)]
        while pending:
            node, low, high = pending.pop()
            match node:
                case Change():
                    if self.is_manned(node.after, node.effect, node.cause):
                        pending.append((node.then, node.effect.moved(low), node.effect.moved(high)))
                case Capture():
                    pending += [(node.then, max(low, 1), max(high, 1)), *[(node.caught, low, 0)] * (low <= 0)]
                case Limit():
                    pending.append((node.then, min(low, widest), min(high, widest)))
                    pending += [(node.outrun, high, high)] if node.outrun and high > widest else []
                case Onward():
                    self._arrive(self.plain(node.stage))
                case Fork():
                    for branch in reversed(node.branches):
                        least, most = (min(branch.gaps), max(branch.gaps)) if branch.gaps else (low, high)
                        pending += [(branch.then, max(low, least), min(high, most))] * (least <= high)
                case Trial():
                    pending += (node.failed, low, high), (node.passed, low, high)
                case Morale():
                    pending += (node.held, low, high), (node.gave_up, low, high)
                case End():
                    pass
                case _:
                    assert_never(node)

    def _arrive(self, stage: Stage) -> None:
        if stage.place == self._place:
            self._add(kit_of(stage), frozenset({(stage.stamina, stage.hunter_stamina)}))
            return
        arrivals = self.arrivals[stage.place]
        arrivals[stage] = None
        self._require(stage, len(arrivals))

    def _refuse_if_hopeless(self, name: str) -> None:
        """By a lower bound on the mixes of items to come, before they are listed."""
        place = self.numbers.places[name]
        richest = max(self.arrivals[name], key=lambda stage: len(self.rules.droppable(stage.held)))
        items = len(self.rules.droppable(richest.held))
        stays = place.has_routes and any(on_stage(route.failed) == NOTHING for route in self.rules.routes(richest))
        stays = stays and not self.numbers.clocks_in(name)
        drops = items if stays else 0 if place.has_routes else place.length or 0
        self._require(richest, sum(comb(items, dropped) for dropped in range(min(drops, items, 32) + 1)))

    def _require(self, stage: Stage, more: int) -> None:
        if self.count + self.on_trails // TRAIL_SHARE + more > self._room:
            arrivals = self.arrivals[stage.place]
            richest = max(arrivals, key=lambda each: (len(each.held), each.stamina))
            raise TooManyPositionsError(richest, len(arrivals))


@lru_cache(maxsize=4)
def reach_of(rules: Routes) -> Reach:
    """Loading and solving both need it, and it is not cheap."""
    return Reach(rules)
