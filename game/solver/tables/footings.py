"""All about a turn that does not depend on values, as arrays. Many stages share one footings.

A *spending* is a trick of the quarry's, with or without a push from the hunter. Routes with the same lead and outcomes
form a *class*. A *block* is a class with one kind of reply: following, or a cut with one `hunter_fail`. Each block has
four terms, which come from the twelve results of the checks. A result reads a *landing*: the stage that it leaves.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from game.rules import swing
from game.rules.model import Deal, Route
from game.rules.reach import on_stage, outcomes_of
from game.rules.turn import Footing
from game.solver.odds import odds_of
from game.solver.tables import Floats, Ints
from game.solver.tables.throws import Throws, merged_throws
from game.solver.ties import Order, reply_order, route_order

TABLES = 2 * len(swing.SPREADS)  # of a landing: without and with a try at hiding, under each spread


class Layout(NamedTuple):
    class_of: Ints  # by face
    first: list[int]  # by class: a face
    block_of: list[int]  # by face: the block of its class that a cut by this face uses
    landing: Ints  # these three are by class, block and result
    table: Ints
    shift: Ints


@lru_cache(maxsize=200)
def _layout(routes: tuple[Route, ...], detour: int | None) -> Layout:
    ours, theirs = map(list, outcomes_of(routes))
    alike = [(route.lead, *route.outcomes) for route in routes]
    first = list(dict.fromkeys(map(alike.index, alike)))
    cuts = {} if detour is None else {route.hunter_failed: route for route in routes}
    sources = []
    for route in (routes[face] for face in first):
        for their_route, added in ((route, 0), *((cut, detour or 0) for cut in cuts.values())):
            for result, spread in zip(swing.RESULTS, swing.SPREAD_OF, strict=True):
                one, another = result.outcomes(route, their_route)
                landing = ours.index(on_stage(one)) * len(theirs) + theirs.index(on_stage(another))
                table = result.lets_hide(route) * len(swing.SPREADS) + spread
                sources.append((landing, table, one.gap_change + another.gap_change + added))
    return Layout(
        np.array([first.index(alike.index(each)) for each in alike]),
        first,
        [1 + list(cuts).index(route.hunter_failed) if cuts else 0 for route in routes],
        *np.array(sources).T.reshape(3, len(first), 1 + len(cuts), -1),
    )


@lru_cache(maxsize=32)
def smoothing(gaps: int, least: int, most: int) -> Floats:
    """From a landing's values at gaps 0 to `outrun_at`, to its means under each spread at every shifted gap."""
    shifted = np.arange(least + 1, most + gaps + 1)
    matrix = np.zeros((gaps + 2, len(swing.SPREADS), len(shifted)))
    for index, spread in enumerate(swing.SPREADS):
        for total, chance in enumerate(spread.chances, spread.least):
            matrix[(shifted + total).clip(0, gaps + 1), index, np.arange(len(shifted))] += chance
    return matrix.reshape(gaps + 2, -1)


def _ranks(orders: list[Order]) -> Ints:
    return np.argsort(sorted(range(len(orders)), key=orders.__getitem__))


class Footings:
    def __init__(
        self, routes: tuple[Route, ...], footings: tuple[Footing, ...], pushes: int, deal: Deal, gaps: int
    ) -> None:
        """There is a footing for each trick. `pushes` is 2 if the hunter can push, and otherwise 1."""
        self.routes, self.pushes, self.deal, self.gaps, self.detour = routes, pushes, deal, gaps, footings[0].detour
        self.odds = odds = [odds_of(routes, footing) for footing in footings]
        self.layout = layout = _layout(routes, self.detour)
        self.kernel = np.array([swing.kernel(each.push, bool(push)) for each in footings for push in range(pushes)])
        # Faces with the same chance and risks are the same cut. The surest come first.
        by_face = [(block, -chance) for block, chance in zip(layout.block_of, odds[0].cut[0], strict=True)]
        cuts = {} if self.detour is None else dict(sorted(zip(by_face, range(20), strict=True)))
        self.cuts = list(cuts.values())
        self.cut_of = tuple(list(cuts).index(each) if cuts else 0 for each in by_face)
        self.cut_risks = tuple(block for block, _ in cuts) or (0,)
        self.shape = (len(self.kernel), 20, 1 + len(cuts))  # spendings, routes and replies
        self.weights = self._weights()

        lead = np.array([each.lead for each in odds])[:, layout.first].repeat(pushes, axis=0)
        self.full_shift = layout.shift + lead[:, :, None, None]
        self.shift = self.full_shift.clip(-gaps - swing.MOST, gaps - swing.LEAST)  # further makes no difference
        # Rounded outwards, so that all_footings share their smoothing.
        self.least, most = int(self.shift.min()) // 4 * 4, -(-int(self.shift.max()) // 4) * 4
        self.span, self.width = (gaps, self.least, most), most - self.least + gaps
        self.offset = (layout.table * self.width + self.shift - self.least).reshape(len(self.kernel), -1, 1)
        self._bands: dict[bytes, tuple[Floats, Ints]] = {}

    def _weights(self) -> Floats:
        """For each spending, route and reply, the weight on each term of each block of the route's class."""
        spendings, _, replies = self.shape
        q = np.array([each.quarry for each in self.odds]).repeat(self.pushes, axis=0)[:, :, None]
        h = np.empty(self.shape)
        h[:, :, 0] = np.array([each.follow[: self.pushes] for each in self.odds]).reshape(spendings, 20)
        h[:, :, 1:] = np.array([each.cut[: self.pushes] for each in self.odds]).reshape(spendings, 1, 20)[
            ..., self.cuts
        ]
        weights = np.zeros((*self.shape, self.layout.shift.shape[1], 4))
        blocks = [0, *self.cut_risks][:replies]
        weights[:, :, np.arange(replies), blocks] = np.stack(np.broadcast_arrays(1.0, q, h, q * h), axis=-1)
        return weights.reshape(*self.shape, -1)

    @cached_property
    def any_labels(self) -> Ints:
        """For solving, where ties do not matter."""
        return np.arange(np.prod(self.shape)).reshape(self.shape)

    @cached_property
    def tie_labels(self) -> Ints:
        """These settle ties as the AI does: the quarry takes the highest label, and the hunter the lowest."""
        replies, labels = self.shape[2], []
        for trick, odds in enumerate(self.odds):
            orders = map(route_order, range(1, 21), odds.quarry, odds.follow[0], odds.lead)
            routes = (len(self.odds) - 1 - trick) * 20 + 19 - _ranks(list(orders))
            for push in range(self.pushes):
                follows = (reply_order(face + 1, chance, None) for face, chance in enumerate(odds.follow[push]))
                cuts = (reply_order(face + 1, odds.cut[push][face], self.detour) for face in self.cuts)
                ranks = _ranks([*follows, *cuts])
                each = np.column_stack([ranks[:20], np.tile(ranks[20:], (20, 1))]).argsort(axis=1).argsort(axis=1)
                labels.append((routes[:, None] * self.pushes + push) * replies + each)
        return np.array(labels)

    @cached_property
    def changes(self) -> Floats:
        """The expected change in the gap, by spending, route and reply."""
        means = np.array([swing.SPREADS[spread].mean for spread in swing.SPREAD_OF])
        terms = np.einsum("stk,sabk->sabt", self.kernel, self.full_shift + means)
        by_route = terms.reshape(*terms.shape[:2], -1, 1)[:, self.layout.class_of]
        changes: Floats = (self.weights @ by_route)[..., 0]
        return changes

    @cached_property
    def _same_as(self) -> tuple[int, ...]:
        columns = (column for each in self.odds for column in (each.quarry, each.follow[0]))
        faces = list(zip(self.layout.class_of.tolist(), *columns, strict=True))
        return tuple(map(faces.index, faces))

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(route.kind for route in self.routes)

    def risks(self, surer: bool) -> tuple[int, ...]:
        """With `surer`, the hunter is known to take the surer of two cuts that risk the same."""
        return self.cut_risks if surer else tuple(range(len(self.cut_risks)))

    def throws(self, surer: bool) -> Throws:
        return merged_throws(self.deal, self.kinds, self.cut_of, self.risks(surer), self._same_as)

    def band(self, loops: "np.ndarray[tuple[int], np.dtype[np.bool_]]") -> tuple[Floats, Ints]:
        """From the weights on the terms with nothing spent, to the chance of each move of the gap that comes back to
        the same stage, without and with a try at hiding. `loops` says which landings do. Also, where each move leads.
        """
        if (key := loops.tobytes()) not in self._bands:
            layout, shift = self.layout, self.shift[0].reshape(-1, len(swing.RESULTS))
            least, most = shift.min() + swing.LEAST, shift.max() + swing.MOST
            band, blocks = np.zeros((2, most - least + 1, len(shift), 4)), np.arange(len(shift))
            for result, spread in enumerate(swing.SPREADS[each] for each in swing.SPREAD_OF):
                hides = layout.table[..., result].ravel() // len(swing.SPREADS)
                moves = shift[:, result] - least + spread.least + np.arange(len(spread.chances))[:, None]
                chances = np.outer(spread.chances, loops[layout.landing[..., result].ravel()])
                band[hides, moves, blocks] += chances[:, :, None] * self.kernel[0, :, result]
            gaps = np.arange(self.gaps)
            leads = gaps * (self.gaps + 2) + (np.arange(least, most + 1)[:, None] + gaps + 1).clip(0, self.gaps + 1)
            self._bands[key] = band.reshape(-1, 4 * len(shift)), leads
        return self._bands[key]
