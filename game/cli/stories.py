"""Loading and solving the story that a command names, with a progress bar if it takes long."""

from game.files import saves_folder
from game.names import RuleSet
from game.rules.base import Rules
from game.scenario.load import load
from game.scenario.story import Story
from game.solver import Solution
from game.solver.forecast import Forecast
from game.solver.policies import PERFECT
from game.store.shelf import origin_of
from game.store.solved import forecast_for, solution_for
from game.terminal.waiting import progress_bar


def named(name: str, rules: RuleSet | None = None) -> Story:
    return load(origin_of(saves_folder(), name), rules)


def solved(story: Story, plain: bool) -> Solution:
    return solved_rules(story.rules, plain)


def solved_rules(rules: Rules, plain: bool) -> Solution:
    with progress_bar("Solving", plain) as progress:
        return solution_for(rules, progress)


def forecast_of(solution: Solution, plain: bool) -> Forecast:
    with progress_bar("Following every chase", plain) as progress:
        return forecast_for(solution, PERFECT, progress)
