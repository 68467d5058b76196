"""The figures for each story: `python -m benchmarks.stories [choices | ratings]`."""

import sys

from game.author.balance import standards
from game.coach.stats import rating_of
from game.play.simulate import simulate
from game.scenario.library import TUTORIAL, bundled_names
from game.scenario.load import load
from game.store.solved import forecast_for
from tests.support.tools import finished, record_of, solved

LEVELS = ("perfect", "normal", "widest", "easy", "random")


def table(*header):
    row(*header)
    print("|---" * len(header) + "|")


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def with_routes():
    return (story for story in map(load, bundled_names()) if story.numbers.rules == "routes")


def choices():
    table("story", "value", "turns", "positions", "skill", "by gap", "brief", "true dilemmas")
    for story in with_routes():
        solution = solved(story)
        found, brief = standards(story, solution), simulate(solution, 1000, 0, "perfect", "perfect").within_three_turns
        hunts = f"; {100 * found.over_narrowest:.1f} as hunter" * (story.file.play_as == "hunter")
        sizes = f"{solution.start_value():.3f}", f"{forecast_for(solution).turns:.1f}", f"{solution.positions:,}"
        shares = f"{100 * found.over_widest:.1f}{hunts}", f"{found.turns_by_gap:.0%}", f"{brief:.1%}"
        row(f"`{story.name}`", *sizes, *shares, ", ".join(found.dilemma_kinds))


def ratings():
    table("story", *(f"`{level}`" for level in LEVELS))
    for story in (each for each in with_routes() if each.name != TUTORIAL):
        rated = []
        for level in LEVELS:
            side = "quarry" if level == "widest" else story.file.play_as
            games = (finished(story, side, seed, level) for seed in range(20 if level == "perfect" else 200))
            rated.append(rating_of(list(record_of(games).results.values())).value)
        row(f"`{story.name}`", *rated)


if __name__ == "__main__":
    for part in (choices, ratings):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
