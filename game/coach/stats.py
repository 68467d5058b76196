"""Progress over time, from the record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.coach.rating import Graded, Rating, rating_from
from game.coach.results import Result

RECENT = 20  # games that count towards the rating
LEAST_CHANCES = 3  # a theme that has come up less often is named only for want of another


class Stats(NamedTuple):
    games: list[Result]  # played unaided, the oldest first
    assisted: list[Result]
    rating: Rating | None
    themes: dict[str, tuple[int, float]]  # decisions, and the value lost in each on average
    stories: dict[tuple[str, str], list[Result]]  # by title and side
    d20s: list[int]

    @property
    def weakest(self) -> str | None:
        """The theme that costs the most each time that it comes up."""
        costs = {theme: (count >= LEAST_CHANCES, lost) for theme, (count, lost) in self.themes.items() if lost}
        return max(costs, key=costs.__getitem__, default=None)


def lost_per_decision(games: Sequence[Result]) -> float | None:
    decisions = sum(count for game in games for count, _ in game.themes.values())
    return sum(lost for game in games for _, lost in game.themes.values()) / decisions if decisions else None


def rated(games: Sequence[Result]) -> list[Result]:
    return [game for game in games if game.themes and game.graded]


def rating_of(games: Sequence[Result]) -> Rating | None:
    return rating_from([Graded(*game.graded) for game in games if game.graded])


def stats(played: Iterable[Result]) -> Stats:
    results = sorted(played, key=lambda result: result.when)
    games = [result for result in results if not result.assisted]
    totals: dict[str, tuple[int, float]] = defaultdict(lambda: (0, 0.0))
    stories = defaultdict(list)
    for game in games:
        stories[game.title, str(game.side)].append(game)
        for theme, (count, lost) in game.themes.items():
            totals[theme] = (totals[theme][0] + count, totals[theme][1] + lost)
    return Stats(
        games=games,
        assisted=[result for result in results if result.assisted],
        rating=rating_of(rated(games)[-RECENT:]),
        themes={theme: (count, lost / count) for theme, (count, lost) in totals.items() if count},
        stories=dict(stories),
        d20s=[sum(game.d20s[face] for game in games) for face in range(20)],
    )
