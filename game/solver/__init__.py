"""The exact value of every position and choice. Only `tables` needs numpy: reading a solution does not."""

from array import array

from game.rules import Rules
from game.rules.quick import Quick
from game.rules.routes import Routes
from game.solver.quick import QuickSolution
from game.solver.routes import RoutesSolution
from game.solver.solution import Progress, Solution, SolverError, quietly

__all__ = ["VERSION", "Progress", "Solution", "SolverError", "quietly", "solution_from", "solve"]

VERSION = 1  # of the tables' order and contents. Raise it with any change to either, so that stored ones are dropped.


def _unsolved(rules: Rules) -> Solution:
    if isinstance(rules, Routes):
        return RoutesSolution(rules)
    return QuickSolution(rules) if isinstance(rules, Quick) else Solution(rules)


def solve(rules: Rules, progress: Progress = quietly) -> Solution:
    """`progress` may raise an exception, to cancel."""
    solution = _unsolved(rules)
    solution.solve(progress)
    return solution


def solution_from(rules: Rules, tables: "array[float]") -> Solution | None:
    """From the `tables` of an earlier solution. None if they are the wrong size for these rules."""
    solution = _unsolved(rules)
    if len(tables) != len(solution.tables):
        return None
    solution.tables[:] = tables
    return solution
