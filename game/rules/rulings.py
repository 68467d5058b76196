"""What a referee may say at the table, over the heads of the rules."""

from typing import Literal, NamedTuple

from game.rules.stage import Side

Edges = tuple[int, int]  # the referee's bonuses on a roll: the quarry's and the hunter's
NO_EDGES: Edges = (0, 0)
MOST_EDGE = 20


class Ruling(NamedTuple):
    what: Literal["gap", "bonus", "volley", "stealth", "end"]
    number: int = 0  # the gap; the bonus; or which call for stealth this is, so that each has dice of its own
    sides: tuple[Side, ...] = ()  # who has the bonus, or is hit
    ending: str = ""

    @property
    def id(self) -> str:
        number = [str(self.number)] * (self.what in ("gap", "bonus", "stealth"))
        return " ".join([self.what, *self.sides, *number, *[self.ending] * (self.what == "end")])
