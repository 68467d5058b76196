"""The chances on every route and reply of a setting, for one trick and one answer to "does the hunter push?"."""

from functools import cached_property

import numpy as np

from game.rules import Routes
from game.rules.model import Stage
from game.rules.state import Choice
from game.rules.turn import share_of
from game.solver import swing
from game.solver.arrays import Ints
from game.solver.policy import Order, reply_order, route_order


def _ranks(orders: list[Order]) -> Ints:
    return np.argsort(sorted(range(len(orders)), key=orders.__getitem__))


class Ground:
    """Lists are by a d20's face. Arrays have routes in the order of `faces`, and replies as follow, then cuts."""

    def __init__(self, rules: Routes, stage: Stage, trick: Choice, hunter_push: bool) -> None:
        """`stage` is the one after the trick."""
        self.widest = rules.scenario.outrun_at - 1
        self.detour = rules.scenario.detour
        self.routes = routes = [rules.scenario.route(stage.place, die) for die in range(1, 21)]

        def hunter(item: str | None, push: bool) -> list[float]:
            return [rules.hunter_chance(stage, r, item, push) for r in routes]

        self.chance = [rules.quarry_chance(stage, r, trick.push) for r in routes]
        self.lead = [share_of(rules.lead(stage), route.lead) for route in routes]
        self.follow, self.cut = hunter(trick.item, hunter_push), hunter(None, hunter_push)
        self.faces = sorted(range(20), key=lambda face: -self.cut[face])  # the hunter's surest first
        # Routes that the hunter is as likely to pass are the same cut.
        cuts = {} if self.detour is None else {self.cut[face]: face for face in self.faces}
        self.cut_of = tuple(list(cuts).index(self.cut[face]) if cuts else 0 for face in self.faces)
        self.odds = [(self.chance[f], self.follow[f], self.cut[f], self.lead[f]) for f in self.faces]
        self._labels: dict[int, Ints] = {}
        self._rank(hunter(trick.item, False), list(cuts.values()))
        self._tabulate(list(cuts))

    def _rank(self, unpushed: list[float], cuts: list[int]) -> None:
        """Ranks settle ties: the quarry takes the highest route, and the hunter the lowest reply."""
        routes, faces = self.routes, self.faces
        self.route_rank = 19 - _ranks(
            [route_order(routes[f], self.chance[f], unpushed[f], self.lead[f]) for f in faces]
        )
        orders = [reply_order(routes[f], self.cut[f], True, self.detour or 0) for f in cuts]
        self.reply_rank = np.array([_ranks([reply_order(routes[f], self.follow[f], False, 0), *orders]) for f in faces])

    def _tabulate(self, cuts: list[float]) -> None:
        """`weights` turns the terms at each shift of the gap into the value of each route and reply."""
        replies = 1 + len(cuts)
        self.shifts = [(lead, cut) for lead in sorted(set(self.lead)) for cut in (False, True)[:replies]]
        q = np.array(self.chance)[self.faces, None]
        h = np.array([[self.follow[face], *cuts] for face in self.faces])
        shift = np.array([[self.shifts.index((self.lead[face], False))] for face in self.faces])
        weights = np.zeros((20, replies, len(self.shifts), 4))
        route, reply = np.indices((20, replies))
        weights[route, reply, shift + (reply > 0)] = np.stack(np.broadcast_arrays(1.0, q, h, q * h), axis=-1)
        self.weights = weights.reshape(20 * replies, -1)
        ranked = np.empty_like(weights)
        ranked[self.route_rank[:, None], self.reply_rank] = weights
        self.ranked_weights = ranked.reshape(20 * replies, -1).T.copy()
        moves = np.array([lead + cut * (self.detour or 0) for lead, cut in self.shifts])
        self._gaps = moves[:, None] + np.arange(1, self.widest + 1)
        self.cells = swing.cells(self._gaps, self.widest)

    def labels(self, pushes: int) -> Ints:
        """For each route, reply and gap, its index in a flat table by route rank, push, reply rank and gap."""
        if pushes not in self._labels:
            ranks = self.route_rank[:, None] * pushes * self.reply_rank.shape[1] + self.reply_rank
            self._labels[pushes] = ranks[:, :, None] * self.widest + np.arange(self.widest)
        return self._labels[pushes]

    @cached_property
    def arrivals(self) -> Ints:
        """For each shift, gap and swing, the index into a flat table of that gap by the gap that it becomes."""
        after = np.clip(self._gaps[:, :, None] + swing.SWINGS, 0, self.widest + 1)
        cells: Ints = np.arange(self.widest)[:, None] * (self.widest + 2) + after
        return cells.ravel()
