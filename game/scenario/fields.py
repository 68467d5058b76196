"""The kinds of value that a scenario's keys take. Each annotation names a shorthand that the checker expands."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple

from game.scenario.problems import KeyPath
from game.tables import FrozenTable, Key, Within, entries

CHASE_BONUSES = {
    "injured": -2, "encumbered": -2, "heavy": 0, "medium": 1, "light": 2, "unarmored": 4, "unarmoured": 4,
    "cheetah": 5, "ghost": 6,
}  # fmt: skip


class Shorthand(Enum):
    FOLDED = auto()  # in any letter case
    FOLDED_KEYS = auto()
    ONE_OR_MANY = auto()
    CONDITION = auto()
    CHASE_BONUS = auto()
    LINES = auto()


class Ends(NamedTuple):
    """A number or [low, high], within these."""

    least: int
    most: int


def about(description: str, default: object = ..., low: float | None = None, high: float | None = None) -> Any:
    return Key(description, default, low, high)


def since_2(description: str, default: object = ..., low: float | None = None, high: float | None = None) -> Any:
    return Key(description, default, low, high, since=2)


def since_3(description: str, default: object = ..., low: float | None = None, high: float | None = None) -> Any:
    return Key(description, default, low, high, since=3)


FOLDED, FOLDED_KEYS = Shorthand.FOLDED, Shorthand.FOLDED_KEYS
Word = Annotated[str, FOLDED]
Ids = Annotated[list[str], Shorthand.ONE_OR_MANY]
Words = Annotated[list[Word], Shorthand.ONE_OR_MANY]
Gap = Annotated[list[int], Ends(1, 499)]
Gaps = Annotated[list[int], Ends(1, 500)]
Faces = Annotated[list[int], Ends(1, 20)]
Progresses = Annotated[list[int], Ends(0, 100)]
Conditions = Annotated[list[Annotated[str, Shorthand.CONDITION]], Shorthand.ONE_OR_MANY]
Knacks = Annotated[dict[str, Annotated[int, Within(-20, 20)]], FOLDED_KEYS]
Adds = dict[str, Annotated[int, Within(-99, 99)]]
ChaseBonus = Annotated[int, Shorthand.CHASE_BONUS]
Stretches = list[list[Annotated[int, Within(1, 20)]]]
Swings = list[list[Annotated[int, Within(1, 6)]]]


class Line(FrozenTable):
    """One variant of a piece of prose, or one part of a passage"""

    text: str = about("The words, with any {{placeholders}}.", "")
    also: str | None = since_2("In place of `text`: a paragraph that is told as well as the variant that wins.", None)
    when: Conditions = about("Conditions that must all hold for this line to be told.", [])

    @property
    def words(self) -> str:
        return self.text if self.also is None else self.also


Prose = Annotated[list[Line], Shorthand.LINES]


def lines_of(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Line]]:
    """Each line, with a path that ends in its prose key and its place among the variants."""
    if isinstance(value, Line):
        yield path, value
        return
    for key, child in entries(value):
        if child and not isinstance(child, str | int):
            yield from lines_of(child, (*path, key))


def named_in(noun: str, known: Collection[str]) -> tuple[str, bool]:
    """The ID in a placeholder such as `@Jory`, and whether it takes a capital."""
    name = noun[1:]
    return (name, False) if name in known else (name[:1].lower() + name[1:], True)
