"""Filling in a routes chase's tables, and running them forwards. The only user of numpy.

An array over gaps has one entry for each gap from 1 to `outrun_at` - 1. Stages that are solved together stand side
by side, so that a *column* is one gap of one stage.
"""

import numpy as np
from numpy.typing import NDArray

from game.rules.reach import Reach
from game.rules.stage import Stage
from game.solver.ties import GRADES

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def buffer_of(values: Floats) -> memoryview:
    return values.reshape(-1).data if values.size else memoryview(b"\0" * 8)


def sheet_of(reach: Reach, place: str) -> tuple[list[Stage], int]:
    """The stages in a place's own sheet, and how many come before those that wait for a trail to be drawn."""
    stages = list(reach.stages_in(place))
    return [*stages, *(reach.arrivals[place] if place in reach.trails else ())], len(stages)


def graded(values: Floats) -> Floats:
    return np.floor(values * GRADES + 0.5)
