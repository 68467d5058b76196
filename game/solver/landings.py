"""Where a turn can leave the chase once its dice are rolled: caught, outrun, hidden, or running on."""

import numpy as np

from game.rules import Routes
from game.rules.model import Stage
from game.solver.arrays import Floats, Traffic, Values, grades


class Landings:
    """`table` has the value of each of the four landings, by gap from 0 to `outrun_at`."""

    def __init__(self, rules: Routes, values: Values, stage: Stage) -> None:
        scenario = rules.scenario
        self.place = scenario.places[stage.place]
        self.stages = (stage, stage if self.place.length is None else stage.onward())
        running = np.array([values[each] for each in self.stages])
        chance = rules.hide_chance(stage) if self.place.cover else 0.0
        hiding = running + chance * (scenario.score("hidden", stage.held) - running)
        self.hidden = chance * (grades(hiding) >= grades(running))
        self.table = np.zeros((4, scenario.outrun_at + 1))
        self.table[0::2, 1:-1] = running
        self.table[1::2, 1:-1] = np.where(self.hidden, hiding, running)
        self.table[:, -1] = scenario.score("outrun", stage.held) if self.place.outrun else self.table[:, -2]

    def within(self, chances: Floats) -> Floats:
        """From chances by gap from 0, those of the gaps at which the chase goes on."""
        inside = chances[:, 1:-1].copy()
        if not self.place.outrun:
            inside[:, -1] += chances[:, -1]
        return inside

    def pass_on(self, chances: Floats, traffic: Traffic, looping: Stage) -> None:
        """What comes back to `looping` has been counted already."""
        stage, inside = self.stages[0], self.within(chances)
        hidden, totals = inside[1::2] * self.hidden, chances.sum(axis=0)
        traffic.end("caught", stage, totals[0])
        traffic.end("outrun", stage, totals[-1] * self.place.outrun)
        traffic.end("hidden", stage, hidden.sum())
        for each, running in zip(self.stages, inside[0::2] + inside[1::2] - hidden, strict=True):
            if each != looping:
                traffic.enter(each, running)
