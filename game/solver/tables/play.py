"""What each side plays on every throw, by the AI's own tie-breaks and any policies, and what a study makes of it."""

from functools import reduce

import numpy as np

from game.solver.forecast import CLEARLY, NEARLY, Counted, close_and_far
from game.solver.policies import PERFECT, PLACES, Policies
from game.solver.tables import Floats, Ints
from game.solver.tables.batch import LABEL_BITS, LABELS, Batch
from game.solver.tables.throws import dealt, throws_of
from game.solver.ties import GRADES

OTHERS = ([1, 2, 0], [2, 0, 1])  # for each of a throw's three routes, the other two


class Play:
    def __init__(self, batch: Batch, policies: Policies, study: bool) -> None:
        self.batch, self.footings = batch, (footings := batch.footings)
        tricks = [
            batch.tricked(t) for t in range(1 if policies.quarry in ("lowest", "highest") else len(footings.odds))
        ]
        surer = all(batch.prefers_surer(keys, 0) for keys in tricks)
        self.faces, chances = dealt(footings.deal, footings.kinds)
        self.cut_of = np.array(footings.cut_of)
        throws = footings.throws(surer)
        if policies != PERFECT or study:
            throws = throws_of(self.faces, chances, self.cut_of, np.array(footings.risks(surer)), None)
        self.cells, self.throws, self.chances = reduce(np.maximum, map(throws.answered, tricks)), throws, throws.chances
        if policies.quarry == "perfect":
            self.chosen = throws.chosen(self.cells)
        else:
            self.chosen = self.cells[throws.cells[self._habitual(policies.quarry), np.arange(len(chances))]]
        if policies.hunter != "perfect":
            self.chosen = self._replied(policies.hunter)

    def _reply(self, faces: Ints) -> Ints:
        """The reply that cuts by each face, or that follows where there is no cutting."""
        return np.asarray(self.cut_of[faces] + (self.footings.detour is not None))

    def _habitual(self, habit: str) -> Ints | int:
        """Which of each throw's routes the quarry takes. They are in order from the lowest die."""
        if habit != "widest":
            return 0 if habit == "lowest" else 2
        changes, faces = self.footings.changes[0].round(PLACES), self.faces
        replies = (0, *(self._reply(faces[others]) for others in OTHERS))
        widest: Ints = np.min([changes[faces, reply] for reply in replies], axis=0).argmax(axis=0)
        return widest

    def _taken(self) -> tuple[Ints, Ints]:
        """On each throw and column: the spending, and the face of the quarry's route."""
        flat = np.argsort(self.batch.labels, axis=None)[self.chosen & LABELS]
        return np.divmod(flat // self.footings.shape[2], 20)

    def _replied(self, habit: str) -> Ints:
        footings, (spending, face) = self.footings, self._taken()
        spending -= spending % footings.pushes
        if habit == "follow":
            return np.asarray(self.batch.labels[spending, face, 0])
        low, middle, high = self.faces[:, :, None]
        others = np.where(face == low, middle, low), np.where(face == high, middle, high)
        replies = np.array([np.zeros_like(face), *map(self._reply, others)])
        least = footings.changes.round(PLACES)[spending, face, replies].argmin(axis=0)
        keys = np.array(
            [self.batch.with_pushes(self.batch.keys(t * footings.pushes), t) for t in range(len(footings.odds))]
        )
        reply = np.take_along_axis(replies, least[None], 0)[0]
        return np.asarray(keys[spending // footings.pushes, face, reply, np.arange(self.batch.columns)])

    def study(self, visits: Floats, counts: dict[Counted, float]) -> None:
        """Count how each route fares against the others of its throw, and the turns that the gap decides."""
        routes, faces, place = self.footings.routes, self.faces, self.batch.turns[0].stage.place
        alike = [route._replace(difficulty=0) for route in routes]
        rows = np.array(list(map(alike.index, alike)))[faces]
        values = (self.cells >> LABEL_BITS)[self.throws.cells]
        rivals = np.maximum(*(np.where((rows[each] != rows)[:, :, None], values[each], -1) for each in OTHERS))
        edge, has_rival = (values - rivals) / GRADES, rivals >= 0
        for what, holds in (
            ("dealt", has_rival),
            ("taken", has_rival & (self._taken()[1] == faces[:, :, None])),
            ("best", has_rival & (edge > -1e-9)),
            ("right", has_rival & (edge >= CLEARLY)),
            ("wrong", has_rival & (edge <= -CLEARLY)),
        ):
            by_face = np.bincount(faces.ravel(), (holds @ visits.ravel() * self.chances).ravel(), 20)
            for route, count in zip(routes, by_face.tolist(), strict=True):
                counts[what, place, route.row, route.difficulty] += count
        counts["route turns",] += float(visits.sum())
        at_both = values.reshape(3, -1, *visits.shape)[..., [gap - 1 for gap in close_and_far(self.batch.gaps)]]
        suits_both = (at_both.max(axis=0) - at_both).max(axis=3).min(axis=0) < NEARLY * GRADES
        counts["turns by gap",] += float(self.chances @ ~suits_both @ visits.sum(axis=1))
