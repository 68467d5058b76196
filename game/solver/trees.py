"""The value of the rules' trees, at many gaps at once."""

from collections.abc import Callable, Iterable, Sequence
from typing import assert_never

from game.rules.model import Numbers
from game.rules.stage import Stage
from game.rules.tree import Capture, Change, End, Fork, Limit, Morale, Node, Onward, Trial


def _unveiled(fork: Fork, values: tuple[float | None, ...]) -> tuple[float | None, ...]:
    """Without the secrets, unless there is no other way on."""
    known = tuple(None if branch.veiled else value for branch, value in zip(fork.branches, values, strict=True))
    return known if any(value is not None for value in known) else values


def _settled(fork: Fork, values: tuple[float | None, ...]) -> float:
    """Nothing is on offer only at a stage that cannot arise."""
    if fork.by != "dice":
        return (max if fork.by == "quarry" else min)([each for each in values if each is not None], default=0.0)
    offered = [(branch.weight, value) for branch, value in zip(fork.branches, values, strict=True) if value is not None]
    return sum(weight * value for weight, value in offered) / (sum(weight for weight, _ in offered) or 1)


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
                return [self.numbers.score(node.ending, node.stage)] * len(gaps)
            case Change() if node.effect.gap is None and not node.effect.gap_change:
                return self.at(node.then, gaps)
            case Change():
                return self.at(node.then, [node.effect.moved(gap) for gap in gaps])
            case Capture() if min(gaps) > 0:
                return self.at(node.then, gaps)
            case Limit() if max(gaps) < self.numbers.outrun_at:
                return self.at(node.then, gaps)
            case Capture():
                return self._either([gap <= 0 for gap in gaps], node.caught, node.then, gaps)
            case Limit():
                widest = self.numbers.widest
                if node.outrun is None:
                    return self.at(node.then, [min(gap, widest) for gap in gaps])
                return self._either([gap > widest for gap in gaps], node.outrun, node.then, gaps)
            case Trial():
                return self._mixed(node.check.chance, node.passed, node.failed, gaps)
            case Morale():
                return self._mixed(node.chance, node.gave_up, node.held, gaps)
            case Fork():
                if len(node.branches) == 1 and node.branches[0].gaps is None:
                    return self.at(node.branches[0].then, gaps)
                return [_settled(node, values) for values in self.branches(node, gaps)]
            case _:
                assert_never(node)

    def branches(self, fork: Fork, gaps: Sequence[int]) -> list[tuple[float | None, ...]]:
        """For each gap, the value of each branch that is on offer there."""
        columns: list[Iterable[float | None]] = []
        for branch in fork.branches:
            if branch.gaps is None:
                columns.append(self.at(branch.then, gaps))
                continue
            offered = [gap for gap in gaps if gap in branch.gaps]
            columns.append(map(dict(zip(offered, self.at(branch.then, offered), strict=True)).get, gaps))
        by_gap = list(zip(*columns, strict=True)) or [()] * len(gaps)
        return [_unveiled(fork, each) for each in by_gap] if any(each.veiled for each in fork.branches) else by_gap

    def _mixed(self, chance: float, one: Node, another: Node, gaps: Sequence[int]) -> list[float]:
        return [chance * a + (1 - chance) * b for a, b in zip(self.at(one, gaps), self.at(another, gaps), strict=True)]

    def _either(self, tests: list[bool], one: Node, another: Node, gaps: Sequence[int]) -> list[float]:
        if not any(tests):
            return self.at(another, gaps)
        yes = iter(self.at(one, [gap for gap, test in zip(gaps, tests, strict=True) if test]))
        no = iter(self.at(another, [gap for gap, test in zip(gaps, tests, strict=True) if not test]))
        return [next(yes if test else no) for test in tests]
