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
from game.terminal.waiting import not_collecting, progress_bar


def named(name: str, plain: bool, rules: RuleSet | None = None) -> Story:
    with progress_bar("Checking the story", plain), not_collecting():
        return load(origin_of(saves_folder(), name), rules)


def solved(story: Story, plain: bool) -> Solution:
    return solved_rules(story.rules, plain)


def solved_rules(rules: Rules, plain: bool) -> Solution:
    with progress_bar("Solving", plain) as progress, not_collecting():
        return solution_for(rules, progress)


def forecast_of(solution: Solution, plain: bool) -> Forecast:
    with progress_bar("Following every chase", plain) as progress, not_collecting():
        return forecast_for(solution, PERFECT, progress)
