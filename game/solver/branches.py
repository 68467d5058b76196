"""Exits and open ground, as small trees over every gap at once. A tree gives values going back and chances going on."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from game.rules import Routes
from game.rules.exits import after_outcome, offered
from game.rules.model import Exit, Side, Stage
from game.solver.arrays import Floats, Ints, Traffic, Values, grades
from game.solver.policy import Habits, exit_order


class Branch(Protocol):
    def value(self, gaps: Ints) -> Floats: ...

    def pass_on(self, gaps: Ints, chances: Floats, traffic: Traffic) -> None: ...


class End(NamedTuple):
    ending: str
    stage: Stage
    score: float

    def value(self, gaps: Ints) -> Floats:
        return np.full(len(gaps), self.score)

    def pass_on(self, gaps: Ints, chances: Floats, traffic: Traffic) -> None:
        traffic.end(self.ending, self.stage, chances.sum())


class Enter(NamedTuple):
    """Go on at a stage, unless the gap outruns the hunter."""

    stage: Stage
    values: Floats
    outrun: float | None  # the score, where the hunter can be outrun

    def value(self, gaps: Ints) -> Floats:
        inside = self.values.take(gaps - 1, mode="clip")
        return inside if self.outrun is None else np.where(gaps > len(self.values), self.outrun, inside)

    def pass_on(self, gaps: Ints, chances: Floats, traffic: Traffic) -> None:
        widest = len(self.values)
        if self.outrun is not None:
            traffic.end("outrun", self.stage, chances[gaps > widest].sum())
            chances = chances * (gaps <= widest)
        if self.stage.progress == 0:
            traffic.count(("place", self.stage.place), chances.sum())
        traffic.enter(self.stage, np.bincount(gaps.clip(1, widest) - 1, chances, widest).astype(np.float64))


class Move(NamedTuple):
    """Change the gap, which may catch the quarry."""

    change: int
    stage: Stage
    then: Branch

    def value(self, gaps: Ints) -> Floats:
        return np.where(gaps + self.change > 0, self.then.value(gaps + self.change), 0.0)

    def pass_on(self, gaps: Ints, chances: Floats, traffic: Traffic) -> None:
        free = gaps + self.change > 0
        traffic.end("caught", self.stage, chances[~free].sum())
        self.then.pass_on(gaps + self.change, chances * free, traffic)


class Chance(NamedTuple):
    chance: float
    then: Branch
    otherwise: Branch

    def value(self, gaps: Ints) -> Floats:
        return self.chance * self.then.value(gaps) + (1 - self.chance) * self.otherwise.value(gaps)

    def pass_on(self, gaps: Ints, chances: Floats, traffic: Traffic) -> None:
        self.then.pass_on(gaps, chances * self.chance, traffic)
        self.otherwise.pass_on(gaps, chances * (1 - self.chance), traffic)


class Pick(NamedTuple):
    """A side's best option. Ties go to the earliest."""

    side: Side
    options: Sequence[Branch]
    names: Sequence[tuple[str | int, ...] | None] = ()  # what to count each as

    def value(self, gaps: Ints) -> Floats:
        values = np.array([option.value(gaps) for option in self.options])
        best: Floats = values.max(axis=0) if self.side == "quarry" else values.min(axis=0)
        return best

    def pass_on(self, gaps: Ints, chances: Floats, traffic: Traffic) -> None:
        graded = grades(np.array([option.value(gaps) for option in self.options]))
        picked = graded.argmax(axis=0) if self.side == "quarry" else graded.argmin(axis=0)
        for index in sorted(set(picked.tolist())):
            share = chances * (picked == index)
            if self.names and (name := self.names[index]):
                traffic.count(name, share.sum())
            self.options[index].pass_on(gaps, share, traffic)


class Trees(NamedTuple):
    rules: Routes
    values: Values

    def open_turn(self, stage: Stage, habits: Habits) -> Pick:
        items = [None, *self.rules.droppable(stage.held)] if habits.quarry == "perfect" else [None]
        options: list[Branch] = []
        for item in items:
            after = stage if item is None else stage.without(item)
            run: Branch = Move(self.rules.lead(after), after, self.enter(after.onward()))
            gives_up = self.rules.lure_chance(after, item)
            options.append(Chance(gives_up, self._end("gave_up", after), run) if gives_up else run)
        return Pick("quarry", options, [None if item is None else ("drop", item) for item in items])

    def exits(self, stage: Stage) -> Pick:
        ways = sorted(offered(self.rules.scenario, stage), key=lambda way: exit_order(self.rules, stage, way[0]))
        return Pick("quarry", [self._exit(stage, *way) for way in ways], [("exit", stage.place, s) for s, _ in ways])

    def _exit(self, stage: Stage, slot: int, way: Exit) -> Branch:
        passed = self._outcome(stage, slot, way, failed=False)
        if way.check is None:
            return passed
        return Chance(self.rules.exit_chance(stage, way.check), passed, self._outcome(stage, slot, way, failed=True))

    def _outcome(self, stage: Stage, slot: int, way: Exit, failed: bool) -> Branch:
        outcome, barrier = way.outcomes[failed], way.barrier
        after = after_outcome(stage, outcome)
        if outcome.to not in self.rules.scenario.places:
            return Move(outcome.gap_change, after, self._end(outcome.to, after))
        onward: Branch = self.enter(after)
        if barrier is None or failed:
            return Move(outcome.gap_change, after, onward)
        chance = self.rules.barrier_chance(after, barrier)
        ways: dict[str, Branch] = {"cross": Chance(chance, onward, Move(barrier.delay, after, onward))}
        if barrier.around is not None:
            around = {"around": Move(barrier.around, after, onward)}
            ways = {**around, **ways} if barrier.around < barrier.delay * (1 - chance) else {**ways, **around}
        names = [(verb, stage.place, slot) for verb in ways]
        return Move(outcome.gap_change, after, Pick("hunter", list(ways.values()), names))

    def _end(self, ending: str, stage: Stage) -> End:
        return End(ending, stage, self.rules.scenario.score(ending, stage.held))

    def enter(self, stage: Stage) -> Enter:
        scenario = self.rules.scenario
        outrun = scenario.score("outrun", stage.held) if scenario.places[stage.place].outrun else None
        return Enter(stage, self.values[stage], outrun)
