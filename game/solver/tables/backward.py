"""Solving: from the last stage back to the first.

A failed check with nothing spent leads back to the same stage, so its values depend on themselves. Policy iteration
settles them: fix both sides' choices, solve the linear system that results, and choose again.
"""

from contextlib import suppress
from functools import reduce

import numpy as np

from game.rules.choice import FOLLOW, Choice, spent
from game.rules.reach import TRAIL_SHARE, reach_of
from game.rules.stage import LANES, Stage, apply
from game.solver.routes import RoutesSolution
from game.solver.solution import Progress, SolverError, UnknownStageError
from game.solver.tables import Floats, Ints, buffer_of, sheet_of
from game.solver.tables.batch import LABEL_BITS, Batch, or_follow
from game.solver.tables.dealt import DealtPlace, Turn
from game.solver.tables.trails import TrailTables

SCALE = 2.0**47  # as fine as a key has room for
SLACK = 8 << LABEL_BITS
MOST_STEPS = 300
# The most that one more turn may change a value. Where a pass makes progress, the error left is at most 20 times this.
SETTLED, SETTLED_IF_ENDLESS = 1e-9, 4 / SCALE


def fill_tables(solution: RoutesSolution, progress: Progress) -> None:
    # Freeing one large block teaches glibc to keep its heap. Otherwise half the time goes on page faults.
    np.empty(4_000_000)
    reach, done = reach_of(solution.rules), 0
    solution.sheets.note_positions(reach.positions)
    work = reach.count + reach.on_trails // TRAIL_SHARE
    for name in reversed(reach.kits):
        stages, count = sheet_of(reach, name)
        values = np.zeros((len(stages), solution.gaps))
        solution.sheets.put(solution.codes.sheet(name), map(solution.codes.of, stages), buffer_of(values))
        dealt_place = DealtPlace(solution, name, stages, values)
        for row in reversed(range(len(dealt_place.turns), count)):
            progress(done := done + 1, work)
            tree = reach.tree(stages[row])
            assert tree is not None
            with suppress(UnknownStageError):  # only beyond a stage that cannot arise
                values[row] = solution.trees.at(tree, solution.rules.numbers.gaps)
        if name in reach.trails:
            solution.workings[name] = tables = TrailTables(solution, reach.trails[name])
            for rows in tables.fill():
                progress(done := done + rows * len(LANES) // TRAIL_SHARE, work)
            values[count:] = tables.arriving(stages[count:])
        solved = {dealt_place.stages[row]: row for row in range(len(dealt_place.turns), len(dealt_place.stages))}
        for footings, turns in dealt_place.batches(backwards=True):
            progress(done := done + len(turns), work)
            for turn in turns:
                dealt_place.values[turn.row] = _guess(dealt_place, turn, solved)
            _settle(Batch(dealt_place, footings, turns, SCALE, footings.any_labels))
            solved.update((turn.stage, turn.row) for turn in turns)


def _guess(dealt_place: DealtPlace, turn: Turn, solved: dict[Stage, int]) -> Floats:
    """Close guesses save a step or two: a stage differs from its neighbour much as their successors differ."""
    values, onward = dealt_place.values, solved.get(turn.stage._replace(progress=turn.stage.progress + 1))
    for push in (FOLLOW._replace(push=True), Choice("route", push=True)):
        neighbour = apply(turn.stage, spent(push))
        if neighbour in solved:
            theirs = solved.get(neighbour._replace(progress=neighbour.progress + 1))
            change = 0 if onward is None or theirs is None else values[onward] - values[theirs]
            guess: Floats = values[solved[neighbour]] + change
            return guess.clip(0, 1)
    return np.arange(1, dealt_place.gaps + 1) / (dealt_place.gaps + 1) if onward is None else values[onward]


def _step(leaving: Floats, residual: Floats) -> Floats:
    return np.linalg.solve(leaving, residual[..., None])[..., 0].astype(np.float64, copy=False)


def _settle(batch: Batch) -> None:
    dealt_place, footings, rows = batch.dealt_place, batch.footings, batch.rows
    # Whatever spends something leads to stages that are solved already.
    pushed = batch.keys(1) if footings.pushes == 2 else None
    tricks = [batch.tricked(trick) for trick in range(1, len(footings.odds))]
    surer = all(batch.prefers_surer(keys, SLACK) for keys in tricks)
    spending: dict[bool, Ints] = {}
    leaving = np.empty(0)
    for count in range(MOST_STEPS):
        keys = batch.keys(0)
        keys = or_follow(keys if pushed is None else np.minimum(keys, pushed, out=keys))
        surer = surer and batch.prefers_surer(keys, SLACK)
        throws = footings.throws(surer)
        cells = throws.answered(keys)
        if tricks:
            if surer not in spending:
                spending[surer] = reduce(np.maximum, map(throws.answered, tricks))
            np.maximum(cells, spending[surer], out=cells)
        chosen, guess = throws.chosen(cells), dealt_place.values[rows]
        better = (throws.chances @ chosen).reshape(guess.shape) / (SCALE * (1 << LABEL_BITS))
        if np.abs(better - guess).max() < (SETTLED if dealt_place.place.length else SETTLED_IF_ENDLESS):
            dealt_place.values[rows] = (guess + _step(leaving, better - guess) if count else better).clip(0, 1)
            return
        leaving = batch.leaving(batch.played(chosen, throws.chances, 1)[0])
        step = _step(leaving, better - guess)
        # Two sides that change their minds together can go round in circles; half steps break out.
        dealt_place.values[rows] = (guess + (step if count < 10 or count % 3 else step / 2)).clip(0, 1)
        batch.refresh()
    raise SolverError(f"The values in {batch.turns[0].stage.place!r} would not settle in {MOST_STEPS} steps.")
