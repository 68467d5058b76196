"""What a referee may say at the table, over the heads of the rules."""

from typing import Literal, NamedTuple

from game.rules.stage import Side

Edges = tuple[int, int]  # the referee's bonuses on a roll: the quarry's and the hunter's
NO_EDGES: Edges = (0, 0)
MOST_EDGE, MOST_NUMBER = 20, 1000
NOT_NUMBERS = ("", "side", "carries", "knacks", "wants")  # of a creature's keys
RulingKind = Literal[
    "gap", "bonus", "volley", "stealth", "end", "morale", "tracking", "skip", "leave", "injure", "set", "note"
]
NUMBERED = ("gap", "bonus", "stealth", "morale", "tracking", "set")


class Ruling(NamedTuple):
    what: RulingKind
    number: int = 0  # the gap, the bonus or the new number; or which call this is, so that each has dice of its own
    sides: tuple[Side, ...] = ()  # who has the bonus, or is hit
    name: str = ""  # the ending, the creature, or the note
    key: str = ""  # that is set

    @property
    def id(self) -> str:
        number = str(self.number) if self.what in NUMBERED else ""
        return " ".join(filter(None, [self.what, *self.sides, self.key.replace(" ", "_"), number, self.name]))
