"""Forecasting: carrying the chance of each stage and gap forwards, to the endings."""

from collections import defaultdict
from typing import assert_never

import numpy as np

from game.rules.model import within
from game.rules.previews import Crossing, Way
from game.rules.tree import Branch, Capture, Change, End, Fork, Limit, Morale, Node, Onward, Trial
from game.solver import swing
from game.solver.forecast import Forecast
from game.solver.habits import Habits
from game.solver.routes import RoutesSolution
from game.solver.solution import Progress
from game.solver.tables import Floats
from game.solver.tables.batch import Batch
from game.solver.tables.course import TURN_ENDINGS, Course
from game.solver.tables.ground import TABLES
from game.solver.tables.play import Play
from game.solver.ties import GRADES, grade, order

Chances = list[tuple[int, float]]  # by gap
NEGLIGIBLE = 1e-15


class Traffic:
    def __init__(self, solution: RoutesSolution, habits: Habits, study: bool) -> None:
        self.solution, self.rules, self.habits, self.study = solution, solution.rules, habits, study
        self.forecast = Forecast()
        self.counts = self.forecast.counts
        self.entering = np.zeros((solution.reach.count, solution.gaps))

    def run(self, progress: Progress) -> Forecast:
        reach, numbers = self.solution.reach, self.rules.numbers
        gaps = range(numbers.gap[0], numbers.gap[1] + 1)
        self.counts["place", numbers.start.place] += 1
        self._walk(self.rules.forks.opening(numbers.start), [(gap, 1 / len(gaps)) for gap in gaps])
        for name in reach.kits:
            course = Course(self.solution, name)
            entering = self.entering[course.first : course.first + len(course.stages)]
            ended = np.zeros((len(entering), len(TURN_ENDINGS)))
            for ground, turns in course.batches(backwards=False, wanted=entering):
                progress(course.first + turns[0].row, reach.count)
                self._turns(Batch(course, ground, turns, GRADES, ground.tie_labels), entering, ended)
            for row, index in zip(*np.nonzero(ended > NEGLIGIBLE), strict=True):
                self._walk(
                    self.rules.forks.ending(TURN_ENDINGS[index], course.stages[row]), [(0, float(ended[row, index]))]
                )
            for row in range(len(course.turns), len(entering)):
                chances = [(gap, each) for gap, each in enumerate(entering[row].tolist(), 1) if each > NEGLIGIBLE]
                if chances and (tree := self.rules.tree(course.stages[row])):
                    self.forecast.turns += _total(chances) * (tree.topic == "open")
                    self._walk(tree, chances)
        return self.forecast

    def _turns(self, batch: Batch, entering: Floats, ended: Floats) -> None:
        ground, course, play = batch.ground, batch.course, Play(batch, self.habits, self.study)
        played = batch.played(play.chosen.copy() if self.study else play.chosen, play.chances, len(batch.labels))
        visits = np.linalg.solve(batch.leaving(played[0]).transpose(0, 2, 1), entering[batch.rows, :, None])[
            ..., 0
        ].astype(np.float64)
        self.forecast.turns += float(visits.sum())
        if self.study:
            play.study(visits, self.counts)
        by_reply = np.einsum("srbg,bg->srb", played.sum(axis=1).reshape(len(played), -1, *visits.shape), visits)
        tricks, swung = self.rules.tricks(batch.turns[0].stage), np.zeros(len(batch.landed) * TABLES * ground.width)
        for spending in np.flatnonzero(by_reply.sum(axis=(1, 2)) > NEGLIGIBLE).tolist():
            (trick, push), lure = divmod(spending, ground.pushes), float(batch.lures[spending])
            by_stage = by_reply[spending].sum(axis=0).tolist()
            self.counts["push", "quarry"] += sum(by_stage) * tricks[trick].push
            self.counts["push", "hunter"] += sum(by_stage) * (1 - lure) * push
            self.counts["cut",] += float(by_reply[spending, 1:].sum()) * (1 - lure)
            for turn, chance in zip(batch.turns, by_stage, strict=True) if tricks[trick].item is not None else ():
                self.counts["drop", self.rules.tricks(turn.stage)[trick].item] += chance
                if lure:
                    self._walk(self.rules.forks.ending("gave_up", course.given_up(turn)[trick]), [(0, chance * lure)])
            terms = (batch.on_terms(played[spending], spending) * (visits.ravel() * (1 - lure))).reshape(
                -1, 4, batch.columns
            )
            results = (ground.kernel[spending].T @ terms).reshape(-1, len(swing.RESULTS), batch.columns)
            cells = batch.starts[spending][:, :, None] + np.arange(batch.gaps)
            swung += np.bincount(cells.ravel(), results.ravel(), len(swung))
        landed = (swung.reshape(2 * len(batch.landed), -1) @ batch.smoothing.T).reshape(len(batch.landed), 2, -1)
        inside = course.within(landed)
        hidden = inside[:, 1] * course.hidden(batch.landed)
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
                row = self.entering[self.solution.reach.rows[self.solution.reach.plain(node.stage)]]
                row += np.bincount([gap - 1 for gap, _ in chances], [chance for _, chance in chances], len(row))
            case End():
                self.forecast.end(node.ending, numbers.score(node.ending, node.stage.held), _total(chances))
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
                self._walk(node.then, [(min(gap, numbers.outrun_at - 1), chance) for gap, chance in chances])
            case Trial():
                self._split(node.check.chance, node.passed, node.failed, chances)
            case Morale():
                self._split(node.chance, node.gave_up, node.held, chances)
            case Fork():
                self._fork(node, chances)
            case _:
                assert_never(node)

    def _split(self, share: float, one: Node, another: Node, chances: Chances) -> None:
        self._walk(one, [(gap, chance * share) for gap, chance in chances])
        self._walk(another, [(gap, chance * (1 - share)) for gap, chance in chances])

    def _fork(self, fork: Fork, chances: Chances) -> None:
        branches, place = fork.branches, fork.stage.place
        if self.habits.quarry in ("lowest", "highest"):
            branches = tuple(branch for branch in branches if branch.choice.item is None)
        taken: dict[int, Chances] = defaultdict(list)
        best: dict[int, float] = defaultdict(float)
        if fork.by == "dice" or len(branches) == 1:
            for gap, chance in chances:
                offered = [index for index, branch in enumerate(branches) if within(gap, branch.if_gap)]
                for index in offered:
                    taken[index].append((gap, chance / len(offered)))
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
        for index, branch in enumerate(branches):
            self._count(place, branch, chances, _total(taken[index]), best[index])
            if isinstance(branch.preview, Way):
                rivals = [each.if_gap for each in branches if each is not branch]
                alone = (chance for gap, chance in taken[index] if not any(within(gap, span) for span in rivals))
                self.counts["alone", place, branch.preview.slot] += sum(alone)
            self._walk(branch.then, taken[index])

    def _count(self, place: str, branch: Branch, chances: Chances, taken: float, best: float) -> None:
        if isinstance(branch.preview, Way | Crossing):
            self.counts[branch.choice.verb, place, branch.preview.slot] += taken
        if isinstance(branch.preview, Way):
            offered = _total([each for each in chances if within(each[0], branch.if_gap)])
            self.counts["offered", place, branch.preview.slot] += offered
            self.counts["best", place, branch.preview.slot] += best
        if branch.choice.item is not None:
            self.counts["drop", branch.choice.item] += taken


def _total(chances: Chances) -> float:
    return sum(chance for _, chance in chances)
