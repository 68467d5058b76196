"""One place's stages as arrays: where each turn can land, and which stages can be solved together."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from game.rules.choice import spent
from game.rules.reach import RUN_OUT, outcomes_of, reach_of
from game.rules.stage import MOST_STAMINA, Stage, apply
from game.solver.routes import RoutesSolution
from game.solver.tables import Floats, Ints
from game.solver.tables.footings import Footings
from game.solver.ties import GRADES

MOST_COLUMNS = 160  # more at once would outgrow the processor's cache
TURN_ENDINGS = ("caught", "outrun", "hidden")

_made = lru_cache(maxsize=200)(Footings)


def ends_at(solution: RoutesSolution, stage: Stage) -> list[float]:
    """The value of each of TURN_ENDINGS that can come about here, and the chance that hiding works."""
    place = solution.rules.numbers.places[stage.place]
    possible = zip(TURN_ENDINGS, (True, place.outrun, place.cover), strict=True)
    values = [solution.ending_value(ending, stage) if can else 0.0 for ending, can in possible]
    return [*values, solution.rules.hide_chance(stage) if place.cover else 0.0]


class Turn(NamedTuple):
    stage: Stage
    row: int  # counted from the place's first
    landings: Ints  # rows, by spending and then by the two outcomes
    footings: int
    lures: tuple[float, ...]  # by trick


class DealtPlace:
    def __init__(self, solution: RoutesSolution, name: str, stages: list[Stage], values: Floats) -> None:
        self.solution, self.rules, self.place = solution, solution.rules, solution.rules.numbers.places[name]
        self.reach, self.stages, self.gaps, self.values = reach_of(solution.rules), stages, solution.gaps, values
        self.turns: list[Turn] = []
        self._footings: dict[tuple[object, ...], int] = {}
        if self.place.is_dealt:
            self._list_turns(self.reach.kits[name])
            ends = cache(partial(ends_at, solution))
            self.ends = np.array([ends(stage._replace(progress=0)) for stage in self.stages])
            self.ends[[stage.progress == RUN_OUT for stage in self.stages], 3] = 0

    def _list_turns(self, kits: dict[Stage, list[tuple[int, int]]]) -> None:
        rules, after, number = self.rules, self.reach.after, {kit: index for index, kit in enumerate(kits)}
        where = np.array([(number[kit], *pair) for kit, pairs in kits.items() for pair in pairs]).T
        rows = np.zeros(where.max(axis=1) + 1, np.int64)
        rows[tuple(where)] = np.arange(len(self.stages))
        alike = defaultdict(list)
        for row, (index, ours, theirs) in enumerate(where.T.tolist()):
            if self.stages[row].progress not in (self.place.length, RUN_OUT):
                alike[index, ours > 0, theirs > 0].append(row)
        kit_list = list(kits)
        for (index, _, can_push), members in alike.items():
            kit, stage = kit_list[index], self.stages[members[0]]
            routes, tricks = rules.routes(kit), rules.tricks(stage)
            ours, theirs = outcomes_of(routes)
            tricked = [after(kit, spent(trick)) for trick in tricks]
            ended = self.reach.ended  # a mix that cannot arise, and leaves a side with nobody, has no number
            landed = np.array(
                [[[number.get(ended(after(after(k, a), b)), index) for b in theirs] for a in ours] for k in tricked]
            )
            # Staminas, by side, stage, trick, hunter's push, and each outcome.
            paid = np.array([[(t.push, push) for push in range(1 + can_push)] for t in tricks]).transpose(2, 0, 1)
            left = (where[1:, members, None, None] - paid[:, None])[..., None, None]
            for effects, shape in ((ours, (-1, 1)), (theirs, (1, -1))):
                changes = np.array([(each.stamina_change, each.hunter_stamina_change) for each in effects]).T
                left = np.minimum(np.maximum(left + changes.reshape(2, 1, 1, 1, *shape), 0), MOST_STAMINA)
            landings = rows[landed[:, None], left[0], left[1]].reshape(len(members), len(tricks) * (1 + can_push), -1)
            by_trick = tuple(rules.footing(k, t.push, t.item) for k, t in zip(tricked, tricks, strict=True))
            footings = self._footings.setdefault((routes, by_trick, 1 + can_push), len(self._footings))
            lures = tuple(rules.lure_chance(k, t.item) for k, t in zip(tricked, tricks, strict=True))
            self.turns += [
                Turn(self.stages[r], r, each, footings, lures) for r, each in zip(members, landings, strict=True)
            ]
        self.turns.sort(key=lambda turn: turn.row)

    def batches(self, backwards: bool, wanted: Floats | None = None) -> Iterator[tuple[Footings, list[Turn]]]:
        """Turns that share a footings and do not depend on one another, less those not `wanted` by then."""
        depth, waves, all_footings = np.zeros(len(self.stages), np.int64), defaultdict(list), list(self._footings)
        for turn in reversed(self.turns):
            depth[turn.row] = wave = depth[turn.landings].max() + 1
            waves[wave, turn.footings, turn.lures, (turn.landings[0] == turn.row).tobytes()].append(turn)
        size = max(MOST_COLUMNS // self.gaps, 1)
        for key in sorted(waves, reverse=not backwards):
            turns = [turn for turn in waves[key] if wanted is None or wanted[turn.row].sum() > 1e-15]
            for start in range(0, len(turns), size):
                yield _made(*all_footings[key[1]], self.rules.numbers.deal, self.gaps), turns[start : start + size]

    def given_up(self, turn: Turn) -> list[Stage]:
        """By trick: the stage at which a lure would end the chase."""
        return [apply(turn.stage, spent(trick)) for trick in self.rules.tricks(turn.stage)]

    def landings(self, rows: Ints) -> Floats:
        """The value of landing at each row, without and with a try at hiding, at gaps from 0 to `outrun_at`."""
        running, ends = self.values[rows], self.ends[rows]
        tables = np.empty((len(rows), 2, self.gaps + 2))
        tables[:, :, 0] = ends[:, :1]
        tables[:, 0, 1:-1] = running
        tables[:, 1, 1:-1] = running + ends[:, 3:] * np.maximum(ends[:, 2:3] - running, 0)
        tables[:, :, -1] = ends[:, 1:2] if self.place.outrun else tables[:, :, -2]
        return tables

    def hidden(self, rows: Ints) -> Floats:
        """At each gap, the chance that a quarry that may hide chooses to and succeeds."""
        running, ends = self.values[rows], self.ends[rows]
        hiding = running + ends[:, 3:] * (ends[:, 2:3] - running)
        chances: Floats = ends[:, 3:] * (np.floor(hiding * GRADES + 0.5) >= np.floor(running * GRADES + 0.5))
        return chances

    def within(self, chances: Floats) -> Floats:
        """From chances by gap from 0, those of the gaps at which the chase goes on."""
        if not self.place.outrun:
            chances[..., -2] += chances[..., -1]
            chances[..., -1] = 0
        return chances[..., 1:-1]
