"""When an exit, a route, a habit, a last resort or a counter applies."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from game.rules.stage import Names, Stage

Span = tuple[int, int]  # low and high, both included


def within(number: int, span: Span | None) -> bool:
    return span is None or span[0] <= number <= span[1]


class Fact(NamedTuple):
    """One thing that a `when` asks about, and whether it should be so."""

    wanted: bool
    word: Literal["has", "at", "count", "gap", "kind", "obstacle"]
    names: tuple[str, ...] = ()  # several only for the places of a chapter
    span: Span | None = None
    counter: int = 0

    def holds(self, stage: Stage, gap: int = 0, kind: str = "", obstacle: str | None = None) -> bool:
        match self.word:
            case "has":
                is_so = stage.has(self.names[0])
            case "at":
                is_so = stage.place in self.names
            case "count":
                is_so = within(stage.counters[self.counter], self.span)
            case "gap":
                is_so = within(gap, self.span)
            case "kind":
                is_so = kind in self.names
            case "obstacle":
                is_so = obstacle in self.names
        return is_so == self.wanted


class Condition(NamedTuple):
    needs: Names = frozenset()
    unless: Names = frozenset()
    when: tuple[tuple[Fact, ...], ...] = ()  # one of each group must hold

    def holds(self, stage: Stage, gap: int = 0, kind: str = "", obstacle: str | None = None) -> bool:
        if not all(map(stage.has, self.needs)) or any(map(stage.has, self.unless)):
            return False
        return all(any(fact.holds(stage, gap, kind, obstacle) for fact in facts) for facts in self.when)

    def can_hold_at(self, place: str) -> bool:
        """As far as the place alone can say."""
        return all(
            any(fact.word != "at" or (place in fact.names) == fact.wanted for fact in facts) for facts in self.when
        )

    @property
    def facts(self) -> Iterator[Fact]:
        return (fact for facts in self.when for fact in facts)

    @property
    def reads_gap(self) -> bool:
        return any(fact.word == "gap" for fact in self.facts)

    @property
    def names(self) -> Names:
        """The items, marks, creatures and counters that it reads."""
        return self.needs.union(self.unless, *(fact.names for fact in self.facts if fact.word in ("has", "count")))


ALWAYS: Final = Condition()
