"""Solving a place's trails, from the last stretch back to the first."""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from game.rules.stage import LANES, Stage
from game.rules.trail_reach import TrailReach
from game.rules.trails import ALL_LANES, within_reach
from game.solver.routes import MIDDLE, RoutesSolution
from game.solver.sheets import Codes
from game.solver.tables import Floats, Ints, buffer_of
from game.solver.tables.dealt import ends_at
from game.solver.tables.trail_turns import CUTS, FOLLOWS, REPLY_LANES, Landings, TrailLayout, Tries

MOST_CELLS = 10_000  # rows times gaps at once; more would outgrow the processor's cache
SHUT = -1.0  # the value of a route that cannot be taken
REACHED = np.array([[lane in within_reach(last) for lane in ALL_LANES] for last in ALL_LANES])


class TrailTables:
    def __init__(self, solution: RoutesSolution, reach: TrailReach) -> None:
        self.solution, self.reach, self.layout, self.gaps = solution, reach, TrailLayout(reach), solution.gaps
        layout, self.place, kits = self.layout, reach.place, reach.kits
        shape = (reach.length + 1, len(self.place.trails), len(kits))
        self.row, landed_row = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        self.landed = [layout.rows_of(each) for each in reach.landed]
        self.starts = np.cumsum([0, *(len(trails) for trails, _ in self.landed)])
        for progress, (trails, landed) in enumerate(self.landed):
            self.row[progress, layout.trail[progress], layout.kit[progress]] = np.arange(len(layout.kit[progress]))
            landed_row[progress, trails, landed] = self.starts[progress] + np.arange(len(landed))
        hiding = 1 + bool(self.place.cover and layout.hides.any())
        self.landings = Landings(landed_row, np.zeros((self.starts[-1], len(LANES), hiding, self.gaps + 2)))
        # By progress: at each row, after each lane, at each gap.
        self.values = [np.zeros((len(each), len(LANES), self.gaps)) for each in layout.kit]
        self._list_endings()

    def _list_endings(self) -> None:
        solution, reach, size = self.solution, self.reach, len(self.reach.kits)
        self.ends, self.run_out, self.given_up = np.zeros((size, 4)), np.full(size, np.nan), np.zeros(size)
        self.resorts = np.full((len(reach.numbers.resorts), size), -1)
        for kit in set[int]().union(*chain.from_iterable(reach.landed)):
            self.ends[kit] = ends_at(solution, reach.kits[kit])
            if not reach.goes_on[kit] and (ending := reach.rules.forks.run_out(reach.kits[kit])):
                self.run_out[kit] = solution.trees.at(ending, [1])[0]
            for slot, left in reach.resorts.get(kit, {}).items():
                self.resorts[slot, kit] = left
        for kit in reach.lured:
            self.given_up[kit] = solution.ending_value("gave_up", reach.kits[kit])

    def in_batches(self, rows: Ints) -> Iterator[Ints]:
        size = max(MOST_CELLS // self.gaps, 1)
        return (rows[at : at + size] for at in range(0, len(rows), size))

    def fill(self) -> Iterator[int]:
        """Yields how many rows have just been solved."""

        self._fill_exits()
        for progress in reversed(range(self.reach.length)):
            values = self.values[progress]
            for rows in self.in_batches(np.arange(len(values))):
                lanes = self.of_routes(progress, rows, self.of_replies(progress, rows)).max(axis=0)
                for last in ALL_LANES:
                    values[rows, last] = lanes[REACHED[last]].max(axis=0).clip(0, 1)
                yield len(rows)
            self._land(progress)
        codes = list(map(self.solution.codes.of, self.reach.kits))
        for trail in range(len(self.place.trails)):
            rows_of = [each == trail for each in self.layout.trail[:-1]]
            kits = ((at, self.layout.kit[at][rows].tolist()) for at, rows in enumerate(rows_of))
            self.solution.sheets.put(
                self.solution.codes.sheet(self.reach.name, trail),
                (Codes.moved_on(codes[kit], progress) for progress, each in kits for kit in each),
                buffer_of(np.concatenate([values[rows] for values, rows in zip(self.values, rows_of, strict=False)])),
            )

    def load(self) -> None:
        """From the sheets of a chase that has been solved."""
        for trail in range(len(self.place.trails)):
            sheet = self.solution.sheets[self.solution.codes.sheet(self.reach.name, trail)]
            stored, at = np.asarray(sheet.values).reshape(-1, len(LANES), self.gaps), 0
            for values, trails in zip(self.values[:-1], self.layout.trail, strict=False):
                values[trails == trail] = stored[at : (at := at + int((trails == trail).sum()))]
        self._fill_exits()
        for progress in range(self.reach.length):
            self._land(progress)

    def exit_rows(self) -> Ints:
        """For each row at the end of a trail, its row in the place's own sheet."""
        kits, kit_of = np.unique(self.layout.kit[-1], return_inverse=True)
        stages = (self.reach.kits[kit]._replace(progress=self.reach.length) for kit in kits.tolist())
        return np.array([self.solution.index(stage)[1] for stage in stages], np.int64)[kit_of]

    def _fill_exits(self) -> None:
        own = np.asarray(self.solution.sheets[self.solution.codes.sheet(self.reach.name)].values)
        self.values[-1][:] = own.reshape(-1, self.gaps)[self.exit_rows(), None]
        self._land(self.reach.length)

    def first_rows(self, stages: list[Stage]) -> Ints:
        """By trail, and then by stage."""
        return np.take(self.row[stages[0].progress], [self.reach.arrivals[stage] for stage in stages], axis=1)

    def arriving(self, stages: list[Stage]) -> Floats:
        return np.asarray(self.values[stages[0].progress][self.first_rows(stages), MIDDLE].mean(axis=0))

    def going_on(self, progress: int, trails: Ints, kits: Ints) -> Floats:
        """By row, lane and gap: the value once capture and the gap's limit are out of the way."""
        run_out, values = self.run_out[kits, None, None], self.values[progress]
        rows = values[self.row[progress, trails, kits]] if len(values) else np.zeros((1, len(LANES), self.gaps))
        return np.where(np.isnan(run_out), rows, run_out)

    def cornered(self, progress: int, trails: Ints, kits: Ints) -> Floats:
        """By last resort, row and lane. Giving in comes last."""
        values = np.full((len(self.resorts) + 1, len(kits), len(LANES)), SHUT)
        values[-1] = self.ends[kits, :1]
        for slot, resort in enumerate(self.reach.numbers.resorts):
            rows = np.flatnonzero((left := self.resorts[slot, kits]) >= 0)
            values[slot, rows] = self.going_on(progress, trails[rows], left[rows])[..., (resort.outcome.gap or 1) - 1]
        return values

    def hide_chance(self, kits: Ints) -> Floats:
        return np.asarray(self.ends[kits, 3] * np.isnan(self.run_out[kits]))[:, None, None]

    def _land(self, progress: int) -> None:
        (trails, kits), values = self.landed[progress], self.landings.values[self.starts[progress] :]
        values, running = values[: len(kits)], self.going_on(progress, trails, kits)
        values[..., 0] = self.cornered(progress, trails, kits).max(axis=0)[..., None]
        values[:, :, 0, 1:-1] = running
        if values.shape[2] > 1:
            values[:, :, 1, 1:-1] = running + self.hide_chance(kits) * (self.ends[kits, 2, None, None] - running).clip(
                0
            )
        values[..., -1] = self.ends[kits, 1, None, None] if self.place.outrun else values[..., -2]

    def of_replies(self, progress: int, rows: Ints, measure: Callable[[Tries, Ints], Floats] = Tries.value) -> Floats:
        """By drop, lane, reply, row and gap. It is infinite for whatever cannot be done."""
        layout, lanes = self.layout, np.arange(len(LANES))[:, None] + REPLY_LANES
        gaps = np.arange(1, self.gaps + 1)[None]
        kits, routes = layout.kit[progress][rows], layout.route[progress][rows].T
        is_open = layout.blocked[routes] == 0
        is_there = (lanes >= 0) & (lanes < len(LANES)) & ((REPLY_LANES == 0) | (self.place.detour is not None))
        can = is_open[:, None] & is_open[lanes % len(LANES)] & is_there[..., None]
        drop, lane, reply, at = np.nonzero(layout.can_drop[:, None, None, kits] & can)
        values = np.full((len(layout.items), *can.shape, gaps.shape[1]), np.inf)
        values[drop, lane, reply, at] = measure(
            Tries(layout, self.landings, progress, rows[at], drop, lane, reply), gaps
        )
        if layout.bound.any():
            bound = layout.bound[layout.mood[layout.dropped[:, None, kits, None]], layout.kind[routes][..., None], gaps]
            values[:, :, 0][(bound == CUTS) & can[:, 1:].any(axis=1)[..., None]] = np.inf
            values[:, :, 1:][np.broadcast_to((bound == FOLLOWS)[:, :, None], values[:, :, 1:].shape)] = np.inf
        return values

    def lure(self, progress: int, rows: Ints) -> tuple[Floats, Ints]:
        """By drop and row: the chance that the hunter gives up, and the kit that the drop leaves."""
        left = self.layout.dropped[:, self.layout.kit[progress][rows]]
        return np.take_along_axis(self.layout.lure, left, axis=1), left

    def of_routes(self, progress: int, rows: Ints, replies: Floats) -> Floats:
        """By drop, lane, row and gap."""
        (lure, left), least = self.lure(progress, rows), replies.min(axis=2)
        is_shut = np.isinf(least)
        least[is_shut] = 0
        return np.where(is_shut, SHUT, least + lure[:, None, :, None] * (self.given_up[left][:, None, :, None] - least))


def trail_tables(solution: RoutesSolution, reach: TrailReach) -> TrailTables:
    """Of a chase that has been solved."""
    if not isinstance(tables := solution.workings.get(reach.name), TrailTables):
        solution.workings[reach.name] = tables = TrailTables(solution, reach)
        tables.load()
    return tables
