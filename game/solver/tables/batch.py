"""Several stages of a place with routes, at every gap at once."""

import numpy as np

from game.rules import swing
from game.solver.tables import Floats, Ints
from game.solver.tables.dealt import DealtPlace, Turn
from game.solver.tables.footings import TABLES, Footings, smoothing

LABEL_BITS = 15
LABELS = (1 << LABEL_BITS) - 1
LEAK = 1e-15  # keeps the system solvable when a trial policy could stall for ever


class Batch:
    def __init__(
        self, dealt_place: DealtPlace, footings: Footings, turns: list[Turn], scale: float, labels: Ints
    ) -> None:
        """Values are graded in steps of 1 / `scale`."""
        self.dealt_place, self.footings, self.turns, self.scale, self.labels = (
            dealt_place,
            footings,
            turns,
            scale,
            labels,
        )
        self.rows, self.gaps = np.array([turn.row for turn in turns]), footings.gaps
        self.columns = len(turns) * self.gaps
        landings = np.array([turn.landings for turn in turns])
        self.landed, index = np.unique(np.concatenate([self.rows, landings.ravel()]), return_inverse=True)
        self._own = index[: len(turns)]
        by_result = index[len(turns) :].reshape(landings.shape).transpose(1, 2, 0)[:, footings.layout.landing.ravel()]
        self.starts = by_result * (TABLES * footings.width) + footings.offset  # of each result's window on `_smoothed`
        self.smoothing = smoothing(*footings.span)
        self._smoothed = self._smooth(self.landed)
        windows = (self._smoothed.size - self.gaps + 1, self.gaps)
        self._windows = np.ndarray(windows, np.float64, self._smoothed, strides=(8, 8))
        self.lures = np.repeat(turns[0].lures, footings.pushes)

    def _smooth(self, rows: Ints) -> Floats:
        return (self.dealt_place.landings(rows).reshape(2 * len(rows), -1) @ self.smoothing).reshape(len(rows), -1)

    def refresh(self) -> None:
        """After a change to these stages' own values."""
        self._smoothed[self._own] = self._smooth(self.rows)

    def keys(self, spending: int) -> Ints:
        """For each route, reply and column: the graded value, with its label."""
        footings, lure = self.footings, self.lures[spending]
        results = self._windows[self.starts[spending]].reshape(-1, len(swing.RESULTS), self.columns)
        terms = (footings.kernel[spending] * (self.scale * (1 - lure))) @ results
        terms[:, 0] += 0.5
        if lure:
            stages = (self.dealt_place.given_up(turn)[spending // footings.pushes] for turn in self.turns)
            given_up = [self.dealt_place.solution.ending_value("gave_up", stage) for stage in stages]
            terms[:, 0] += self.scale * lure * np.repeat(given_up, self.gaps)
        by_route = terms.reshape(len(footings.layout.first), -1, self.columns).take(footings.layout.class_of, axis=0)
        keys: Ints = (footings.weights[spending] @ by_route).astype(np.int64)
        keys <<= LABEL_BITS
        keys += self.labels[spending, :, :, None]
        return keys

    def with_pushes(self, keys: Ints, trick: int) -> Ints:
        """The hunter's choice between these keys for a trick, and those of its push."""
        return np.minimum(keys, self.keys(2 * trick + 1), out=keys) if self.footings.pushes == 2 else keys

    def tricked(self, trick: int) -> Ints:
        return or_follow(self.with_pushes(self.keys(trick * self.footings.pushes), trick))

    def prefers_surer(self, keys: Ints, slack: int) -> bool:
        """Whether the hunter always takes the surer of two like cuts, as it does unless it wants to hang back."""
        if keys.shape[1] == 1:
            return True
        falls = (keys[:, 1:] < (keys[:, :-1] - slack if slack else keys[:, :-1])).any(axis=(0, 2))
        risks = self.footings.cut_risks
        return not any(fall and a == b for fall, a, b in zip(np.ravel(falls).tolist(), risks, risks[1:], strict=False))

    def played(self, chosen: Ints, chances: Floats, spendings: int) -> Floats:
        """The chance of each route and reply of the first few spendings, from the key chosen on each throw."""
        labels = self.labels[:spendings]
        chosen &= LABELS
        np.minimum(chosen, beyond := int(labels.max()) + 1, out=chosen)
        chosen *= self.columns
        chosen += np.arange(self.columns)
        counts = np.bincount(chosen.ravel(), chances.repeat(self.columns), (beyond + 1) * self.columns)
        by_label = counts.astype(np.float64, copy=False).reshape(-1, self.columns)
        is_in_order = self.labels is self.footings.any_labels
        return by_label[:beyond].reshape(*labels.shape, -1) if is_in_order else by_label.take(labels, axis=0)

    def on_terms(self, played: Floats, spending: int) -> Floats:
        """The weight that one spending's play puts on each block's terms."""
        layout = self.footings.layout
        by_route = self.footings.weights[spending].transpose(0, 2, 1) @ played
        by_class: Floats = (np.arange(len(layout.first))[:, None] == layout.class_of) @ by_route.reshape(20, -1)
        return by_class.reshape(-1, self.columns)

    def leaving(self, played: Floats) -> Floats:
        """For each stage: the identity, less the chance of coming back to it from each gap to each gap."""
        stages, gaps = len(self.turns), self.gaps
        band, leads = self.footings.band(self.turns[0].landings[0] == self.rows[0])
        cells = leads[:, None] + (np.arange(2 * stages) * gaps * (gaps + 2)).reshape(2, 1, stages, 1)
        back = np.bincount(cells.ravel(), (band @ self.on_terms(played, 0)).ravel(), 2 * stages * gaps * (gaps + 2))
        plain, hiding = self.dealt_place.within(back.astype(np.float64, copy=False).reshape(2, stages, gaps, gaps + 2))
        leaving: Floats = np.eye(gaps) * (1 + LEAK) - plain - hiding * (1 - self.dealt_place.hidden(self.rows))[:, None]
        return leaving


def or_follow(keys: Ints) -> Ints:
    """From keys by reply to keys by cut: the hunter's choice between that cut and following."""
    return np.minimum(keys[:, 1:], keys[:, :1]) if keys.shape[1] > 1 else keys
