"""The value of the rules' trees, at many gaps at once."""

from collections.abc import Callable, Sequence
from typing import assert_never

from game.rules.model import Numbers, within
from game.rules.stage import Stage
from game.rules.tree import Capture, Change, End, Fork, Limit, Morale, Node, Onward, Trial


class TreeValues:
    def __init__(self, numbers: Numbers, row: Callable[[Stage], Sequence[float]]) -> None:
        """`row` gives a stage's values, from a gap of 1."""
        self.numbers, self.row = numbers, row

    def at(self, node: Node, gaps: Sequence[int]) -> list[float]:
        if not gaps:
            return []
        match node:
            case Onward():
                row = self.row(node.stage)
                return [row[gap - 1] for gap in gaps]
            case End():
                return [self.numbers.score(node.ending, node.stage.held)] * len(gaps)
            case Change():
                return self.at(node.then, [node.effect.moved(gap) for gap in gaps])
            case Capture():
                return self._either([gap <= 0 for gap in gaps], node.caught, node.then, gaps)
            case Limit():
                widest = self.numbers.outrun_at - 1
                if node.outrun is None:
                    return self.at(node.then, [min(gap, widest) for gap in gaps])
                return self._either([gap > widest for gap in gaps], node.outrun, node.then, gaps)
            case Trial():
                return self._mixed(node.check.chance, node.passed, node.failed, gaps)
            case Morale():
                return self._mixed(node.chance, node.gave_up, node.held, gaps)
            case Fork():
                offers = ([each for each in values if each is not None] for values in self.branches(node, gaps))
                if node.by == "dice":
                    return [sum(values) / len(values) for values in offers]
                return list(map(max if node.by == "quarry" else min, offers))
            case _:
                assert_never(node)

    def branches(self, fork: Fork, gaps: Sequence[int]) -> list[tuple[float | None, ...]]:
        """For each gap, the value of each branch that is on offer there."""
        columns = []
        for branch in fork.branches:
            offered = [gap for gap in gaps if within(gap, branch.if_gap)] if branch.if_gap else gaps
            columns.append(map(dict(zip(offered, self.at(branch.then, offered), strict=True)).get, gaps))
        return list(zip(*columns, strict=True))

    def _mixed(self, chance: float, one: Node, another: Node, gaps: Sequence[int]) -> list[float]:
        return [chance * a + (1 - chance) * b for a, b in zip(self.at(one, gaps), self.at(another, gaps), strict=True)]

    def _either(self, tests: list[bool], one: Node, another: Node, gaps: Sequence[int]) -> list[float]:
        if not any(tests):
            return self.at(another, gaps)
        yes = iter(self.at(one, [gap for gap, test in zip(gaps, tests, strict=True) if test]))
        no = iter(self.at(another, [gap for gap, test in zip(gaps, tests, strict=True) if not test]))
        return [next(yes if test else no) for test in tests]
