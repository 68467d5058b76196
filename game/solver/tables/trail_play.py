"""Forecasting on a place's trails: what each side plays, by the AI's own tie-breaks and any policy."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from game.rules.stage import LANES, Stage
from game.rules.trails import ALL_LANES
from game.rules.tree import Node
from game.solver.forecast import CLEARLY, NEARLY, NEGLIGIBLE, POINT, Forecast, close_and_far
from game.solver.policies import Policies
from game.solver.routes import MIDDLE
from game.solver.tables import Floats, Ints, graded
from game.solver.tables.dealt import TURN_ENDINGS
from game.solver.tables.trail_turns import Cost, Tries
from game.solver.tables.trails import REACHED, SHUT, TrailTables

LeavesTrail = Callable[[Node, float], None]  # told of each chase that leaves the trail early, with its chance


class TrailPlay:
    def __init__(
        self, tables: TrailTables, policies: Policies, forecast: Forecast, study: bool, end: LeavesTrail
    ) -> None:
        self.tables, self.policies, self.forecast, self.study, self.end = tables, policies, forecast, study, end
        self.layout, self.reach, self.counts = tables.layout, tables.reach, forecast.counts
        self.visits = [np.zeros_like(each) for each in tables.values]
        self.landed = np.zeros_like(tables.landings.values)
        self.ended = np.zeros((len(self.reach.kits), 5))  # by kit: TURN_ENDINGS, a counter's `at_zero`, and a lure

    def run(self, arrivals: list[Stage], chances: Floats) -> Floats:
        """From the chance of each arrival and gap, to that of each row and gap at the exits."""
        rows, forks = self.tables.first_rows(arrivals), self.reach.rules.forks
        self.visits[0][rows, MIDDLE] = chances / len(rows)
        for trail, each in enumerate(rows if self.study else ()):
            self.counts["drawn", self.reach.name, trail] += float(chances.sum())
            self.counts["value", self.reach.name, trail] += float((self.tables.values[0][each, MIDDLE] * chances).sum())
        for progress in range(self.reach.length):
            for rows in self.tables.in_batches(np.flatnonzero((self.visits[progress] > NEGLIGIBLE).any(axis=(1, 2)))):
                self._turns(progress, rows)
            self._land(progress + 1)
        for kit, how in zip(*np.nonzero(self.ended > NEGLIGIBLE), strict=True):
            stage, ending = self.reach.kits[kit], (*TURN_ENDINGS, None, "gave_up")[how]
            node = forks.run_out(stage) if ending is None else forks.ending(ending, stage)
            assert node is not None
            self.end(node, float(self.ended[kit, how]))
        return np.asarray(self.visits[-1].sum(axis=1))

    def _turns(self, progress: int, batch: Ints) -> None:
        tables, layout = self.tables, self.layout
        at, last, columns = np.nonzero(self.visits[progress][batch] > NEGLIGIBLE)
        rows, each, by_gap = batch[at], np.arange(len(at)), tables.of_replies(progress, batch)
        chances, replies, of_routes = (
            self.visits[progress][rows, last, columns],
            by_gap[..., at, columns],
            tables.of_routes(progress, batch, by_gap),
        )
        routes, changes = np.where(REACHED[last].T, of_routes[..., at, columns], SHUT), None
        if self.policies.quarry == "widest" or self.policies.hunter == "narrowest":
            changes = tables.of_replies(progress, batch, lambda tries, _: tries.expected_change()[:, None])[
                ..., at, columns
            ]
        drop, lane = self._route(routes, layout.difficulty[layout.route[progress][rows]].T, changes)
        answers = replies[drop, lane, :, each]
        if self.policies.hunter == "narrowest" and changes is not None:
            reply = changes[drop, lane, :, each].argmin(axis=1)
        else:
            reply = graded(answers).argmin(axis=1) * (self.policies.hunter != "follow" or np.isinf(answers[:, 0]))
        if self.study:
            any_lane = tables.of_routes(
                progress, batch, tables.of_replies(progress, batch, partial(Tries.value, any_lane=True))
            )
            at_both = of_routes.max(axis=0)[..., np.array(close_and_far(tables.gaps)) - 1][:, at]
            turns = Studied(
                rows, columns + 1, chances, routes.max(axis=0), any_lane.max(axis=0)[:, at, columns], at_both
            )
            study_turns(self, progress, turns, lane, answers)
        self.forecast.turns += float(chances.sum())
        for item, chance in zip(layout.items[1:], np.bincount(drop, chances, len(layout.items))[1:], strict=True):
            self.counts["drop", item] += float(chance)
        lure, left = (array[drop, each] for array in tables.lure(progress, rows))
        np.add.at(self.ended[:, 4], left.astype(int), chances * lure)
        chances = chances * (1 - lure)
        self.counts["cut",] += float(chances[reply > 0].sum())
        self._roll(
            Tries(layout, tables.landings, progress, rows, drop, lane, reply), columns[:, None] + 1, chances[:, None]
        )

    def _route(self, routes: Floats, dice: Ints, changes: Floats | None) -> tuple[Ints, Ints]:
        policy, is_shut = self.policies.quarry, routes[0] == SHUT
        if policy in ("lowest", "highest"):
            lane = np.where(is_shut, 99, dice if policy == "lowest" else -dice).argmin(axis=0)
            return np.zeros_like(lane), lane
        if policy == "widest" and changes is not None:
            lane = np.where(is_shut, -np.inf, changes[0].min(axis=1)).argmax(axis=0)
            return graded(routes[:, lane, np.arange(len(lane))]).argmax(axis=0), lane
        return np.divmod(graded(routes).reshape(-1, routes.shape[2]).argmax(axis=0), len(LANES))

    def _roll(self, tries: Tries, gaps: Ints, chances: Floats) -> None:
        cells = tries.cells(gaps)
        values = {key: self.tables.landings.values.take(each) for key, each in cells.items()}
        we_may, they_may = self.policies.quarry not in ("lowest", "highest"), self.policies.hunter != "follow"
        landed: dict[tuple[Cost, Cost], Floats] = {key: np.zeros_like(chances) for key in cells}
        for (cost, chance), (their_cost, their_chance) in product(*(each.items() for each in tries.chances)):
            share = chances * chance * their_chance
            pushed: Any = 1.0
            stands = 0.0
            if cost:
                with_push, without = (
                    np.minimum(values[each, their_cost], values[each, None]) if their_cost else values[each, their_cost]
                    for each in (cost, None)
                )
                pushed = we_may & (graded(with_push) > graded(without))
                stands = 1.0 - pushed
                self.counts["push", "quarry"] += float((share * pushed).sum())
                gain = with_push - without
                for what, holds in (
                    ("push chances", True),
                    ("pushes taken", gain >= NEARLY),
                    ("pushes declined", gain <= -NEARLY),
                ):
                    count_by_trail(self, what, tries.trail, (share * holds)[:, 0]) if self.study else None
            for ours, part in ((cost, share * pushed), (None, share * stands)):
                answered: Any = 1.0
                if their_cost:
                    answered = they_may & (graded(values[ours, their_cost]) < graded(values[ours, None]))
                    self.counts["push", "hunter"] += float((part * answered).sum())
                landed[ours, their_cost] += part * answered
                landed[ours, None] += part * (1.0 - answered)
        flat = np.concatenate([each.ravel() for each in cells.values()])
        shares = np.concatenate([landed[key].ravel() for key in cells])
        np.add.at(self.landed.reshape(-1), flat, shares)

    def _land(self, progress: int) -> None:
        tables, (trails, kits) = self.tables, self.tables.landed[progress]
        landed = self.landed[tables.starts[progress] : tables.starts[progress + 1]]
        used = np.flatnonzero(landed.any(axis=(1, 2, 3)))
        landed, trails, kits = landed[used], trails[used], kits[used]
        if self.reach.place.outrun:
            np.add.at(self.ended[:, 1], kits, landed[..., -1].sum(axis=(1, 2)))
        else:
            landed[..., -2] += landed[..., -1]
        going = landed[..., 1:-1].sum(axis=2)
        if landed.shape[2] > 1:
            running, chance = tables.going_on(progress, trails, kits), tables.hide_chance(kits)
            hides = graded(running + chance * (tables.ends[kits, 2, None, None] - running)) >= graded(running)
            going -= (hidden := landed[:, :, 1, 1:-1] * chance * hides)
            np.add.at(self.ended[:, 2], kits, hidden.sum(axis=(1, 2)))
        self._go_on(progress, trails, kits, going)
        cornered, taken = landed[..., 0].sum(axis=2), graded(tables.cornered(progress, trails, kits)).argmax(axis=0)
        np.add.at(self.ended[:, 0], kits, (cornered * (taken == len(tables.resorts))).sum(axis=1))
        for slot, resort in enumerate(self.reach.numbers.resorts):
            rows = np.flatnonzero(tables.resorts[slot, kits] >= 0)
            going = np.zeros((len(rows), len(LANES), tables.gaps))
            going[..., (resort.outcome.gap or 1) - 1] = (cornered * (taken == slot))[rows]
            self.counts["resort", slot] += float(going.sum())
            self._go_on(progress, trails[rows], tables.resorts[slot, kits[rows]], going)

    def _go_on(self, progress: int, trails: Ints, kits: Ints, chances: Floats) -> None:
        goes = np.isnan(self.tables.run_out[kits])
        np.add.at(self.ended[:, 3], kits[~goes], chances[~goes].sum(axis=(1, 2)))
        np.add.at(self.visits[progress], self.tables.row[progress, trails[goes], kits[goes]], chances[goes])


def count_by_trail(play: TrailPlay, what: str, trails: Ints, chances: Floats) -> None:
    for trail, count in enumerate(np.bincount(trails, chances).tolist()):
        play.counts[what, play.reach.name, trail] += count


class Studied(NamedTuple):
    """Turns, and by lane the value of the best choice there."""

    rows: Ints
    gaps: Ints
    chances: Floats
    routes: Floats
    unplanned: Floats  # if every lane were on offer at the next stretch
    at_both: Floats  # at a narrow gap, and at a wide one


def study_turns(play: TrailPlay, progress: int, turns: Studied, taken: Ints, answers: Floats) -> None:
    """`answers` has the value of each reply to the lane that is taken."""
    tables, layout, (rows, gaps, chances, routes, _, _) = play.tables, play.layout, turns
    is_open, best = routes > SHUT, routes.max(axis=0)

    def losses(values: Floats) -> Floats:
        values = np.where(is_open[..., None], values, SHUT)
        return np.asarray(values.max(axis=0) - values)

    unplanned = np.where(losses(turns.unplanned[..., None])[..., 0] < 1e-9, routes, SHUT).max(axis=0)
    follow, cut = answers[:, 0], answers[:, 1:].min(axis=1)
    has_choice = np.isfinite(follow) & np.isfinite(cut)
    for what, holds in (
        ("trail turns", True),
        ("by plan", best - unplanned >= POINT),
        ("slack", best - np.where(is_open, routes, 1).min(axis=0) <= NEARLY),
        ("at limit", gaps == tables.gaps),
        ("follow right", has_choice & (cut >= follow + POINT)),
        ("cut right", has_choice & (follow >= cut + POINT)),
    ):
        count_by_trail(play, what, layout.trail[progress][rows], chances * holds)
    at_both = losses(turns.at_both)
    play.counts["route turns",] += float(chances.sum())
    play.counts["turns by gap",] += float(chances[at_both.max(axis=2).min(axis=0) >= NEARLY].sum())
    for lane in ALL_LANES:
        rival = np.delete(routes, lane, axis=0).max(axis=0)
        edge, offered = routes[lane] - rival, chances * (is_open[lane] & (rival > SHUT))
        tests = {"dealt": True, "taken": taken == lane, "best": edge > -1e-9, "right": edge >= CLEARLY}
        for what, holds in (tests | {"wrong": edge <= -CLEARLY}).items():
            by_route = np.bincount(layout.route[progress][rows, lane], offered * holds)
            for at in np.flatnonzero(by_route).tolist():
                route = layout.routes[at]
                play.counts[what, play.reach.name, route.row, route.difficulty] += float(by_route[at])
            if what in ("dealt", "best"):
                by_trail = np.bincount(layout.trail[progress][rows], offered * holds)
                for trail in np.flatnonzero(by_trail).tolist():
                    play.counts[f"{what} in lane", play.reach.name, trail, progress, lane] += float(by_trail[trail])
