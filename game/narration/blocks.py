"""What there is to show, before any terminal lays it out. All text is literal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.rules.state import Choice


@dataclass(frozen=True)
class Heading:
    text: str
    begins_turn: bool = False  # or the ending: a point at which play may wait for Enter


@dataclass(frozen=True)
class Passage:
    """The story itself."""

    text: str
    is_narration: bool = False  # drawn from variants, as opposed to a fixed passage


@dataclass(frozen=True)
class Note:
    """The game speaking, outside the story."""

    text: str


@dataclass(frozen=True)
class Status:
    """The position in words, for wherever there is no status bar."""

    text: str


@dataclass(frozen=True)
class Echo:
    """What the player chose, for wherever their own typing is not on show."""

    text: str


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    is_dice: bool = False


@dataclass(frozen=True)
class Option:
    label: str
    choice: Choice | None = None
    cells: dict[str, str] = field(default_factory=dict)  # figures, by the heading of their column
    details: Sequence[str] = ()
    words: str = ""  # what else may be typed for it


@dataclass(frozen=True)
class Menu:
    options: Sequence[Option]
    footers: Sequence[str] = ()


@dataclass(frozen=True)
class Chart:
    values: Sequence[float]
    top: float
    caption: str
    ends: tuple[str, str]  # labels for the left and right of the axis
    in_words: str  # stands in for the chart in plain mode


@dataclass(frozen=True)
class Diagram:
    """Lines whose indentation matters."""

    lines: Sequence[tuple[str, str]]  # a prefix, and the text that follows it


Block = Heading | Passage | Note | Status | Echo | Table | Menu | Chart | Diagram
