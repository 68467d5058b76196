"""Array types, and the ledger of values and chances that the routes solver keeps for each stage.

An array over gaps has one entry for each gap from 1 to `outrun_at` - 1.
"""

import numpy as np
from numpy.typing import NDArray

from game.rules.model import Scenario, Stage
from game.solver.base import Forecast
from game.solver.policy import GRADES

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Values = dict[Stage, Floats]


def grades(values: Floats) -> Ints:
    return (values * GRADES + 0.5).astype(np.int64)


class Traffic:
    """The chance of entering each stage at each gap, and the forecast that it adds up to."""

    def __init__(self, scenario: Scenario, forecast: Forecast) -> None:
        self.scenario, self.forecast = scenario, forecast
        self.entering: dict[Stage, Floats] = {}

    def enter(self, stage: Stage, chances: Floats) -> None:
        if chances.any():
            self.entering[stage] = self.entering[stage] + chances if stage in self.entering else chances

    def end(self, ending: str, stage: Stage, chance: float) -> None:
        self.forecast.end(ending, self.scenario.score(ending, stage.held), float(chance))

    def count(self, key: tuple[str | int, ...], chance: float) -> None:
        self.forecast.counts[key] += float(chance)
