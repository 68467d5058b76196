"""The exact averages of a pair of policies."""

from collections import defaultdict
from dataclasses import dataclass, field

from game.rules.model import Numbers

Counted = tuple[str | int | None, ...]
CLEARLY = 0.02  # a route that is this much better, or worse, than the others is right, or wrong
# A turn depends on the gap if no one route is within this of the best at both an eighth and five eighths of the limit.
NEARLY = 0.005


POINT = 0.01
NEGLIGIBLE = 1e-15


def close_and_far(widest: int) -> list[int]:
    return [max(eighths * (widest + 1) // 8, 1) for eighths in (1, 5)]


@dataclass
class Forecast:
    """`counts` says how often each of these happens in a chase:

    - ("push", side), ("cut",), ("drop", item), ("place", place) and ("end", place);
    - ("offered", place, slot) of an exit, with "alone", "best", "exit", "cross" and "around" likewise.

    A study adds ("route turns",), ("turns by gap",), and ("dealt", place, row, face) of a route, with "taken",
    "best", "right" and "wrong" likewise. "Best" includes a tie for it.

    Of an exit it adds "short by", "at value" and "needs gap", which are figures and not counts.

    On trails it adds (WHAT, place, trail) for "trail turns", "by plan", "slack", "at limit", "follow right",
    "cut right", "push chances", "pushes declined" and "pushes taken", and for "drawn" and "value" of the trail itself.
    It adds (WHAT, place, trail, progress, lane) for "dealt in lane" and "best in lane".
    """

    score: float = 0.0
    turns: float = 0.0
    endings: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    counts: dict[Counted, float] = field(default_factory=lambda: defaultdict(float))

    def end(self, ending: str, score: float, chance: float) -> None:
        self.endings[ending] += chance
        self.score += chance * score

    def shares(self, numbers: Numbers) -> dict[str, float]:
        """Every ending and destination, with rounding noise kept within 0 to 1."""
        return {name: min(max(self.endings.get(name, 0.0), 0.0), 1.0) for name in numbers.scores}
