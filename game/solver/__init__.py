"""The exact value of every position and choice. The only user of numpy."""

from game.rules import Quick, Routes, Rules
from game.solver.base import Progress, Solution

__all__ = ["Progress", "Solution", "solve"]


def solve(rules: Rules, progress: Progress | None = None) -> Solution:
    # Imported here so that numpy loads only when it is needed.
    if isinstance(rules, Routes):
        from game.solver.routes import RoutesSolution

        solution: Solution = RoutesSolution(rules)
    elif isinstance(rules, Quick):
        from game.solver.quick import QuickSolution

        solution = QuickSolution(rules)
    else:
        solution = Solution(rules)
    solution.solve(progress or (lambda done, total: None))
    return solution
