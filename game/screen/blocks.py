"""What there is to show, before any terminal lays it out. Only a has_markup passage has any markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.rules.choice import Choice


@dataclass(frozen=True)
class Heading:
    text: str
    begins_turn: bool = False  # or the ending: a point at which play may wait for Enter


@dataclass(frozen=True)
class Passage:
    """The story itself."""

    text: str

    has_markup: bool = False  # whether `text.markup` applies


@dataclass(frozen=True)
class Note:
    """The game speaking, outside the story."""

    text: str
    on_page: str | None = None  # in its place where there are buttons, and no command line
    tip: str | None = None  # the topic, if it is a rule that need be taught only once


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


@dataclass(frozen=True)
class Roll:
    """One row of dice."""

    cells: Sequence[str]  # with all the arithmetic
    brief: str = ""  # what was rolled, against what it needed
    passed: bool | None = None


@dataclass(frozen=True)
class Dice:
    rolls: Sequence[Roll]
    folded: bool = False

    @property
    def brief(self) -> str:
        return " · ".join(roll.brief for roll in self.rolls if roll.brief)


@dataclass(frozen=True)
class Spot:
    name: str
    is_landmark: bool
    can_be_reached: bool
    can_change: bool
    is_blocked: bool
    number: int | None = None  # in the menu, if it is on offer now


@dataclass(frozen=True)
class Trail:
    """What is left of it."""

    lanes: Sequence[str]
    stretches: Sequence[Sequence[Spot]]
    lane: int | None  # that the quarry is in
    in_words: Sequence[str]  # stands in for the picture in plain mode


@dataclass(frozen=True)
class Option:
    label: str
    choice: Choice | None = None
    cells: dict[str, str] = field(default_factory=dict)  # figures, by the heading of their column
    details: Sequence[str] = ()
    words: str = ""  # what else may be typed for it
    lane: int | None = None
    prose: str = field(default="", repr=False)  # never shown: lines about it, whose words may point to it too


@dataclass(frozen=True)
class Menu:
    options: Sequence[Option]
    footers: Sequence[str] = ()
    drops: Sequence[str] = ()  # what each item would do, which need not be said every turn
    marked: int | None = None  # on the board: the option that was played


@dataclass(frozen=True)
class Pause:
    """The only way on, which the reader takes by pressing Enter."""

    menu: Menu


@dataclass(frozen=True)
class Bar:
    """The position from here on, for a status bar or a track. With no parts, there is none to show."""

    words: str = ""
    gap: tuple[int, int] | None = None  # and its limit
    place: str = ""
    progress: tuple[int, int] = (0, 0)  # and the place's length
    stamina: Sequence[tuple[str, int, int]] = ()  # whose, how much, and how much at the start
    held: Sequence[str] = ()
    counters: Sequence[str] = ()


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


@dataclass(frozen=True)
class Download:
    """A file for the reader, where there is no folder to write it to."""

    name: str
    text: str


Block = (
    Download | Heading | Passage | Note | Status | Echo | Table | Dice | Trail | Menu | Pause | Bar | Chart | Diagram
)


def begins_turn(block: Block) -> bool:
    return isinstance(block, Heading) and block.begins_turn
