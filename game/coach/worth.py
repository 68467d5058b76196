"""What each thing is worth just here, in score, to the side that decides."""

from typing import Literal, NamedTuple

from game.rules.stage import Add, Effect, Side, Stage, apply, for_side, paying
from game.rules.state import State
from game.solver.solution import Solution


class Price(NamedTuple):
    what: Literal["gap", "stamina", "thing"]
    name: str | None
    worth: float


def prices(solution: Solution, state: State, side: Side) -> list[Price]:
    """As the turn or the fork stands before its dice. What could never differ here has no price."""
    stage, numbers = state.stage, solution.rules.numbers

    def value(stage: Stage, gap: int = state.gap) -> float | None:
        found = solution.at(stage, gap)
        return None if found is None else for_side(side, found)

    def price(more: Effect, less: Effect) -> float | None:
        """Of one more if that can be, and otherwise of one less."""
        for better, worse in ((apply(stage, more), stage), (stage, apply(stage, less))):
            if better != worse and (high := value(better)) is not None and (low := value(worse)) is not None:
                return high - low
        return None

    low, high = max(state.gap - 2, 1), numbers.held(state.gap + 2)
    ends = value(stage, low), value(stage, high)
    found = (
        [Price("gap", None, abs(ends[1] - ends[0]) / (high - low))]
        if low < high and ends[0] is not None and ends[1] is not None
        else []
    )
    changes: list[tuple[str | None, Effect, Effect]] = [(None, paying(side, -1), paying(side, 1))]
    changes += [(name, Effect(gains=frozenset({name})), Effect(loses=frozenset({name}))) for name in numbers.items]
    for at, each in enumerate(numbers.counters):
        changes.append((each.name, *(Effect(add=(Add(each.name, at, by, each.most),)) for by in (1, -1))))  # type: ignore[arg-type]
    for name, more, less in changes:
        if (worth := price(more, less)) is not None and (name is None or abs(worth) >= 0.0005):
            found.append(Price("stamina" if name is None else "thing", name, worth))
    return found
