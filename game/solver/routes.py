"""Reading a solved routes chase. The tables hold each stage's value at each gap, and all else follows from those."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from game.rules.base import Rules
from game.rules.choice import Choice
from game.rules.routes import Routes
from game.rules.stage import LANES, Stage
from game.rules.state import State
from game.solver.dealt import DealtValues
from game.solver.sheets import Codes, Sheet, Sheets
from game.solver.solution import Solution, UnknownStageError
from game.solver.trails import TrailValues
from game.solver.trees import TreeValues

MIDDLE = 1  # the lane from which every other can be reached


class RoutesSolution(Solution):
    rules: Routes

    def __init__(self, rules: Routes, sheets: Sheets, solve: Callable[[Rules], Solution]) -> None:
        super().__init__(rules, sheets, solve)
        self.gaps, self.codes, self.plain = rules.numbers.widest, Codes(rules.numbers), rules.memory.plain
        self.workings: dict[str, object] = {}  # by place: arrays that a forecast can use again
        self.trees, self.row = TreeValues(rules.numbers, self._row), lru_cache(50_000)(self._row)
        self._dealt, self._on_trails = DealtValues(rules, self.trees), TrailValues(rules, self.trees, self.row)

    @property
    def positions(self) -> int:
        return self.sheets.positions

    def index(self, stage: Stage) -> tuple[Sheet, int]:
        stage = self.plain(stage)
        trail = None if stage.progress == self.rules.numbers.places[stage.place].length else stage.trail
        try:
            sheet = self.sheets[self.codes.sheet(stage.place, trail)]
        except KeyError:
            raise UnknownStageError(stage) from None
        if (row := sheet.rows.get(self.codes.of(stage))) is None or stage.amended != self.rules.numbers.start.amended:
            raise UnknownStageError(stage)
        return sheet, row if trail is None else row * len(LANES) + (MIDDLE if stage.lane is None else stage.lane)

    def _row(self, stage: Stage) -> Sequence[float]:
        sheet, row = self.index(stage)
        return sheet.values[row * self.gaps : (row + 1) * self.gaps]

    def at(self, stage: Stage, gap: int) -> float | None:
        with suppress(UnknownStageError):
            return self.row(stage)[gap - 1] if gap in self.rules.numbers.gaps else None
        return None

    def looked_up(self, state: State) -> float | None:
        is_on_trail = state.stage.trail is not None
        if state.phase in ("routes", "open", "exit", "fork", "trail") or (is_on_trail and state.phase == "route"):
            return self.row(state.stage)[state.gap - 1]
        if state.phase != "checks":
            return None
        return (self._on_trails if is_on_trail else self._dealt).attempted(self.rules.attempt(state), state.gap)

    def ending_value(self, ending: str, stage: Stage) -> float:
        return self.trees.at(self.rules.forks.ending(ending, stage), [0])[0]

    def choice_values(self, state: State, choices: Sequence[Choice]) -> list[float]:
        # The same as stepping the engine through every choice and reply, but this is the simulator's inner loop.
        with suppress(UnknownStageError):
            if state.phase == "route":
                return (self._dealt if state.stage.trail is None else self._on_trails).of_routes(state, choices)
        return super().choice_values(state, choices)
