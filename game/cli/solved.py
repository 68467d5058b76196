"""Solving for a report, with a progress bar if it takes long."""

from game.rules import rules_for
from game.scenario.load import Story
from game.solver import Solution, solve
from game.solver.base import Forecast
from game.ui.waiting import progress_bar


def solved(story: Story, plain: bool) -> Solution:
    with progress_bar("Solving", plain) as progress:
        return solve(rules_for(story.scenario), progress)


def forecast_of(solution: Solution, plain: bool) -> Forecast:
    with progress_bar("Following every chase", plain) as progress:
        return solution.forecast(progress=progress)
