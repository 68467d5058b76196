"""The exact value of every position and choice. Only `tables` needs numpy: reading a solution does not."""

from game.rules.base import Rules
from game.rules.quick import Quick
from game.rules.routes import Routes
from game.solver.forecast import Forecast
from game.solver.policies import PERFECT, Policies
from game.solver.quick import QuickSolution
from game.solver.routes import RoutesSolution
from game.solver.sheets import Sheets
from game.solver.solution import Progress, Solution, SolverError, quietly

__all__ = ["VERSION", "Progress", "Solution", "SolverError", "forecast", "quietly", "solution_from", "solve"]

VERSION = 2  # of the tables' order and contents. Raise it with any change to either, so that stored ones are dropped.


def solution_from(rules: Rules, sheets: Sheets) -> Solution:
    """From the `sheets` of an earlier solution."""
    if isinstance(rules, Routes):
        return RoutesSolution(rules, sheets, solve)
    return QuickSolution(rules, sheets, solve) if isinstance(rules, Quick) else Solution(rules, sheets, solve)


def solve(rules: Rules, progress: Progress = quietly) -> Solution:
    """`progress` may raise an exception, to cancel."""
    solution = solution_from(rules, Sheets())
    if isinstance(solution, RoutesSolution):
        from game.solver.tables.backward import fill_tables  # numpy loads only when there is solving to do

        fill_tables(solution, progress)
    elif isinstance(solution, QuickSolution):
        solution.solve(progress)
    return solution


def forecast(
    solution: Solution,
    policies: Policies = PERFECT,
    progress: Progress = quietly,
    study: bool = False,
    only: str | None = None,
) -> Forecast:
    """How chases go when each side keeps to its policy and otherwise plays perfectly.

    With `only`, that place alone is studied, and the forecast stops there.
    """
    if not isinstance(solution, RoutesSolution):
        return solution.play_through(policies, progress)
    from game.solver.tables.forward import Forecaster

    return Forecaster(solution, policies, study and not only).run(progress, only)
