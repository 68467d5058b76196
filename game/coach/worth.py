"""What each thing is worth just here, in score, to the side that decides."""

from typing import Literal, NamedTuple

from game.coach.judge import Appraisal
from game.coach.lines import Line
from game.rules.stage import Add, Effect, Stage, apply, for_side, paying


class Price(NamedTuple):
    what: Literal["gap", "stamina", "thing"]
    name: str | None
    worth: float
    is_further_on: bool = False  # it cannot differ yet, so it is priced where the best line first allows


def prices(appraisal: Appraisal) -> list[Price]:
    """As the turn or the fork stands before its dice. What could never differ in this place has no price."""
    solution, state, side = appraisal.solution, appraisal.state, appraisal.side
    stage, numbers = state.stage, solution.rules.numbers
    stages = [stage, *(each.stage for each in Line(appraisal, appraisal.best).later)]

    def value(stage: Stage, gap: int = state.gap) -> float | None:
        found = solution.at(stage, gap)
        return None if found is None else for_side(side, found)

    def price(stage: Stage, more: Effect, less: Effect) -> float | None:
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
        priced = ((worth, at) for at in stages if (worth := price(at, more, less)) is not None)
        if (first := next(priced, None)) and (name is None or abs(first[0]) >= 0.0005):
            found.append(Price("stamina" if name is None else "thing", name, first[0], first[1] is not stage))
    return found
