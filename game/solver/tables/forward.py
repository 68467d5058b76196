"""Forecasting: carrying the chance of each stage and gap forwards, to the endings."""

from collections import defaultdict
from typing import assert_never

import numpy as np

from game.rules import swing
from game.rules.previews import Crossing, Way
from game.rules.reach import reach_of
from game.rules.stage import Side
from game.rules.tree import Branch, Capture, Change, End, Fork, Limit, Morale, Node, Onward, Trial
from game.solver.forecast import NEGLIGIBLE, Forecast
from game.solver.policies import Policies
from game.solver.routes import RoutesSolution
from game.solver.solution import Progress
from game.solver.tables import Floats, sheet_of
from game.solver.tables.batch import Batch
from game.solver.tables.dealt import TURN_ENDINGS, DealtPlace
from game.solver.tables.footings import TABLES
from game.solver.tables.play import Play
from game.solver.tables.trail_play import TrailPlay
from game.solver.tables.trails import trail_tables
from game.solver.ties import GRADES, grade, order

Chances = list[tuple[int, float]]  # by gap


OFTEN_ENOUGH = 2e-4  # a position that comes up less is no ground for advice


class Forecaster:
    def __init__(self, solution: RoutesSolution, policies: Policies, study: bool) -> None:
        self.solution, self.rules, self.policies, self.study = solution, solution.rules, policies, study
        self.forecast = Forecast()
        self.counts = self.forecast.counts
        self.reach = reach_of(solution.rules)
        self.stages = {name: sheet_of(self.reach, name) for name in self.reach.kits}
        self.entering = {name: np.zeros((len(stages), solution.gaps)) for name, (stages, _) in self.stages.items()}

    def run(self, progress: Progress, only: str | None = None) -> Forecast:
        reach, numbers, done = self.reach, self.rules.numbers, 0
        gaps = range(numbers.gap[0], numbers.gap[1] + 1)
        self.counts["place", numbers.start.place] += 1
        self._walk(self.rules.forks.opening(numbers.start), [(gap, 1 / len(gaps)) for gap in gaps])
        for name in reach.kits:
            (stages, count), entering = self.stages[name], self.entering[name]
            progress(done := done + count, reach.count)
            if not entering.any():
                continue
            values = np.asarray(self.solution.sheets[self.solution.codes.sheet(name)].values)
            dealt_place = DealtPlace(self.solution, name, stages, values.reshape(entering.shape))
            if name in reach.trails:
                tables = trail_tables(self.solution, reach.trails[name])
                play = TrailPlay(tables, self.policies, self.forecast, self.study or name == only, self._leave_trail)
                np.add.at(entering, tables.exit_rows(), play.run(stages[count:], entering[count:]))
            if name == only:
                break
            ended = np.zeros((len(entering), len(TURN_ENDINGS)))
            for footings, turns in dealt_place.batches(backwards=False, wanted=entering):
                progress(done - count + turns[0].row, reach.count)
                self._turns(Batch(dealt_place, footings, turns, GRADES, footings.tie_labels), entering, ended)
            for row, index in zip(*np.nonzero(ended > NEGLIGIBLE), strict=True):
                self._walk(
                    self.rules.forks.ending(TURN_ENDINGS[index], dealt_place.stages[row]),
                    [(0, float(ended[row, index]))],
                )
            for row in range(len(dealt_place.turns), count):
                if not entering[row].any():
                    continue
                chances = [(gap, each) for gap, each in enumerate(entering[row].tolist(), 1) if each > NEGLIGIBLE]
                if chances and (tree := reach.tree(stages[row])):
                    self.forecast.turns += _total(chances) * (isinstance(tree, Fork) and tree.topic == "open")
                    self._walk(tree, chances)
        return self.forecast

    def _turns(self, batch: Batch, entering: Floats, ended: Floats) -> None:
        footings, dealt_place, play = batch.footings, batch.dealt_place, Play(batch, self.policies, self.study)
        played = batch.played(play.chosen.copy() if self.study else play.chosen, play.chances, len(batch.labels))
        visits = np.linalg.solve(batch.leaving(played[0]).transpose(0, 2, 1), entering[batch.rows, :, None])[
            ..., 0
        ].astype(np.float64)
        self.forecast.turns += float(visits.sum())
        if self.study:
            play.study(visits, self.counts)
        by_reply = np.einsum("srbg,bg->srb", played.sum(axis=1).reshape(len(played), -1, *visits.shape), visits)
        tricks, swung = self.rules.tricks(batch.turns[0].stage), np.zeros(len(batch.landed) * TABLES * footings.width)
        for spending in np.flatnonzero(by_reply.sum(axis=(1, 2)) > NEGLIGIBLE).tolist():
            (trick, push), lure = divmod(spending, footings.pushes), float(batch.lures[spending])
            by_stage = by_reply[spending].sum(axis=0).tolist()
            self.counts["push", "quarry"] += sum(by_stage) * tricks[trick].push
            self.counts["push", "hunter"] += sum(by_stage) * (1 - lure) * push
            self.counts["cut",] += float(by_reply[spending, 1:].sum()) * (1 - lure)
            for turn, chance in zip(batch.turns, by_stage, strict=True) if tricks[trick].item is not None else ():
                self.counts["drop", self.rules.tricks(turn.stage)[trick].item] += chance
                if lure:
                    self._walk(
                        self.rules.forks.ending("gave_up", dealt_place.given_up(turn)[trick]), [(0, chance * lure)]
                    )
            terms = (batch.on_terms(played[spending], spending) * (visits.ravel() * (1 - lure))).reshape(
                -1, 4, batch.columns
            )
            results = (footings.kernel[spending].T @ terms).reshape(-1, len(swing.RESULTS), batch.columns)
            cells = batch.starts[spending][:, :, None] + np.arange(batch.gaps)
            swung += np.bincount(cells.ravel(), results.ravel(), len(swung))
        landed = (swung.reshape(2 * len(batch.landed), -1) @ batch.smoothing.T).reshape(len(batch.landed), 2, -1)
        inside = dealt_place.within(landed)
        hidden = inside[:, 1] * dealt_place.hidden(batch.landed)
        # What comes back to the same stage is in its visits already, and is never read again.
        entering[batch.landed] += inside.sum(axis=1) - hidden
        ended[batch.landed] += np.column_stack(
            [landed[:, :, 0].sum(axis=1), landed[:, :, -1].sum(axis=1), hidden.sum(axis=1)]
        )

    def _walk(self, node: Node, chances: Chances) -> None:
        if not chances:
            return
        numbers = self.rules.numbers
        match node:
            case Onward():
                self.counts["place", node.stage.place] += _total(chances) * (node.how == "enter")
                row = self.entering[numbers.hub_of(node.stage.place)[0]][self.solution.index(node.stage)[1]]
                row += np.bincount([gap - 1 for gap, _ in chances], [chance for _, chance in chances], len(row))
            case End():
                self.forecast.end(node.ending, numbers.score(node.ending, node.stage), _total(chances))
                self.counts["end", node.stage.place] += _total(chances)
            case Change():
                self._walk(node.then, [(node.effect.moved(gap), chance) for gap, chance in chances])
            case Capture():
                self._walk(node.caught, [each for each in chances if each[0] <= 0])
                self._walk(node.then, [each for each in chances if each[0] > 0])
            case Limit():
                if node.outrun:
                    self._walk(node.outrun, [each for each in chances if each[0] >= numbers.outrun_at])
                    chances = [each for each in chances if each[0] < numbers.outrun_at]
                self._walk(node.then, [(numbers.held(gap), chance) for gap, chance in chances])
            case Trial():
                self._split(node.check.chance, node.passed, node.failed, chances)
            case Morale():
                self._split(node.chance, node.gave_up, node.held, chances)
            case Fork():
                self._fork(node, chances)
            case _:
                assert_never(node)

    def _leave_trail(self, node: Node, chance: float) -> None:
        self._walk(node, [(0, chance)])

    def _split(self, share: float, one: Node, another: Node, chances: Chances) -> None:
        self._walk(one, [(gap, chance * share) for gap, chance in chances])
        self._walk(another, [(gap, chance * (1 - share)) for gap, chance in chances])

    def _fork(self, fork: Fork, chances: Chances) -> None:
        branches = fork.branches
        if self.policies.quarry in ("lowest", "highest"):
            branches = tuple(branch for branch in branches if branch.choice.item is None)
        taken: dict[int, Chances] = defaultdict(list)
        best: dict[int, float] = defaultdict(float)
        if fork.by == "dice" or len(branches) == 1:
            for gap, chance in chances:
                offered = [index for index, branch in enumerate(branches) if branch.is_offered(gap)]
                weights = sum(branches[index].weight for index in offered)
                for index in offered:
                    taken[index].append((gap, chance * branches[index].weight / weights))
                    best[index] += chance
        else:
            side, choices = fork.by, tuple(branch.choice for branch in branches)
            branches = tuple(
                sorted(branches, key=lambda each: order(side, fork.stage, each.choice, choices, each.preview))
            )
            by_gap = self.solution.trees.branches(fork._replace(branches=branches), [gap for gap, _ in chances])
            for (gap, chance), values in zip(chances, by_gap, strict=True):
                grades = {index: grade(value) for index, value in enumerate(values) if value is not None}
                top = (max if side == "quarry" else min)(grades.values())
                tied = [index for index, each in grades.items() if each == top]
                taken[tied[0]].append((gap, chance))
                for index in tied:
                    best[index] += chance
                for index in grades.keys() - tied if self.study and chance > OFTEN_ENOUGH else ():
                    self._note_shortfall(side, branches[index], gap, values[tied[0]] or 0.0, values[index] or 0.0)
        for index, branch in enumerate(branches):
            place = branch.preview.passed.before.place if isinstance(branch.preview, Way) else fork.stage.place
            self._count(place, branch, chances, _total(taken[index]), best[index])
            if isinstance(branch.preview, Way):
                # A way on has no rival in talk that can be had first.
                rivals = [e for e in branches if e is not branch and (branch.preview.stays or not _stays(e))]
                alone = (chance for gap, chance in taken[index] if not any(e.is_offered(gap) for e in rivals))
                self.counts["alone", place, branch.preview.slot] += sum(alone)
            self._walk(branch.then, taken[index])

    def _note_shortfall(self, side: Side, branch: Branch, gap: int, best: float, value: float) -> None:
        """Where an exit comes nearest to being best: by how much it is not, and the gap that would make that up."""
        if not isinstance(way := branch.preview, Way):
            return
        key, sign = (way.passed.before.place, way.slot), 1 if side == "quarry" else -1
        if abs(best - value) < self.counts.get(("short by", *key), 2.0):
            changes = range(sign, sign * self.rules.numbers.outrun_at, sign)
            values = zip(changes, self.solution.trees.at(branch.then, [gap + by for by in changes]), strict=True)
            self.counts["short by", *key], self.counts["at value", *key] = abs(best - value), value
            self.counts["needs gap", *key] = next((by for by, each in values if sign * (each - best) > 0), 0)

    def _count(self, place: str, branch: Branch, chances: Chances, taken: float, best: float) -> None:
        if isinstance(branch.preview, Way | Crossing):
            self.counts[branch.choice.verb, place, branch.preview.slot] += taken
        if isinstance(branch.preview, Way):
            offered = _total([each for each in chances if branch.is_offered(each[0])])
            self.counts["offered", place, branch.preview.slot] += offered
            self.counts["best", place, branch.preview.slot] += best
        if branch.choice.item is not None:
            self.counts["drop", branch.choice.item] += taken


def _stays(branch: Branch) -> bool:
    return isinstance(branch.preview, Way) and branch.preview.stays


def _total(chances: Chances) -> float:
    return sum(chance for _, chance in chances)
