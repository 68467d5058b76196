"""The figures for each story: `python -m benchmarks.stories [choices | trails | ratings | screens]`."""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.games import recorded
from game.author.balance import on_trails, standards
from game.coach.stats import rating_of
from game.play.game import Game, Options
from game.play.simulate import simulate
from game.scenario.library import TUTORIAL, bundled_names
from game.scenario.load import load
from game.session.playing import Playing
from game.session.session import Session
from game.store import record
from game.store.settings import fold_dice
from game.store.solved import forecast_for, solution_for
from game.terminal.console import Console
from game.terminal.reader import Reader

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
        solution = solution_for(story.rules)
        found, brief = standards(story, solution), simulate(solution, 1000, 0, "perfect", "perfect").within_three_turns
        hunts = f"; {100 * found.over_narrowest:.1f} as hunter" * (story.file.play_as == "hunter")
        sizes = f"{solution.start_value():.3f}", f"{forecast_for(solution).turns:.1f}", f"{solution.positions:,}"
        shares = f"{100 * found.over_widest:.1f}{hunts}", f"{found.turns_by_gap:.0%}", f"{brief:.1%}"
        row(f"`{story.name}`", *sizes, *shares, ", ".join(found.dilemma_kinds))


def trails():
    table(
        "story",
        "by plan",
        "slack",
        "pushes declined",
        "pushes taken",
        "at the limit",
        "follow is right",
        "a cut is right",
    )
    for story in with_routes():
        if any(place.trails for place in story.numbers.places.values()):
            found = on_trails(forecast_for(solution_for(story.rules), study=True))
            row(f"`{story.name}`", *("" if each is None else f"{each:.1%}" for each in found))


def ratings():
    table("story", *(f"`{level}`" for level in LEVELS))
    for story in (each for each in with_routes() if each.name != TUTORIAL):
        rated = []
        for level in LEVELS:
            side = "quarry" if level == "widest" else story.file.play_as
            list(recorded(kept := record.empty(), story, side, level, 20 if level == "perfect" else 100))
            rated.append(rating_of(list(kept.results.values())).value)
        row(f"`{story.name}`", *rated)


class Watched(Console):
    """A full terminal of 80 by 24, which counts its pauses and prints nothing."""

    plain, size, pauses = False, os.terminal_size((80, 24)), 0

    def _write(self, lines):
        pass

    def wait(self, expected=()):
        self.pauses, self.rows_shown = self.pauses + 1, 0


def pauses(story, seed, folder):
    """For each move that leads to another in the same place: whether the reader has to press Enter on the way."""
    session, reader = Session(folder), Reader(console := Watched())
    playing = Playing(session)
    screen = session.begin(lambda: playing.begin(Game(story, Options(story.file.play_as, seed))))
    reader.show(screen.blocks)
    while decision := playing.game.waiting:
        game, console.pauses, console.rows_shown = playing.game, 0, 0
        place = game.state.stage.place
        reader.answered()
        playing.choose(game.ai_choice(solution_for(story.rules), "normal", decision))
        reader.show(session.carry_on().blocks)
        if (
            game.waiting
            and {decision.topic, game.waiting.topic} <= {"route", "reply"}
            and game.state.stage.place == place
        ):
            yield console.pauses > 0


def screens():
    table("story", "turns", "with no pause")
    with tempfile.TemporaryDirectory() as name:
        fold_dice(Path(name), True)
        for story in with_routes():
            paused = [each for seed in range(20) for each in pauses(story, seed, Path(name))]
            row(f"`{story.name}`", len(paused), f"{1 - sum(paused) / len(paused):.0%}")


if __name__ == "__main__":
    for part in (choices, trails, ratings, screens):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
