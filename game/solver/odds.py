"""Each side's chance on every face of a deal."""

from functools import lru_cache
from typing import NamedTuple

from game.rules.model import Route
from game.rules.turn import Footing


class Odds(NamedTuple):
    """Lists by face. The hunter's are first without a push, and then with one."""

    quarry: list[float]
    lead: list[int]
    follow: list[list[float]]
    cut: list[list[float]]


@lru_cache(maxsize=2000)
def odds_of(routes: tuple[Route, ...], footing: Footing) -> Odds:
    follow, cut = (
        [[footing.hunter_check(route, follows, push).chance for route in routes] for push in (False, True)]
        for follows in (True, False)
    )
    return Odds(
        [footing.quarry_check(route).chance for route in routes], list(map(footing.lead_on, routes)), follow, cut
    )
