"""The player's statistics, in words."""

from statistics import fmean

from game.coach.stats import RECENT, Stats, lost_per_decision, rating_of
from game.narration.blocks import Block, Chart, Heading, Note, Table
from game.text.figures import percent, points
from game.text.words import counted

MOST_POINTS = 20  # on the chart; beyond that, games are grouped
D20_MEAN, D20_SPREAD = 10.5, (399 / 12) ** 0.5


def stats_blocks(stats: Stats, mistakes_due: int) -> list[Block]:
    blocks: list[Block] = [Heading("Your record")]
    if not stats.games:
        blocks.append(Note("No unaided chase has been finished yet. Try `chase-game play forest_escape`."))
    if stats.rating is not None:
        rated = [game for game in stats.games if game.themes]
        lost = points(lost_per_decision(rated[-RECENT:]) or 0, 2)
        basis = f"{lost} points lost per decision in your last {counted(len(rated[-RECENT:]), 'game')}"
        blocks += [
            Note(f"Rating {stats.rating}, from {basis}. Perfect play rates 2400, whatever the dice do."),
            *_trend(stats),
        ]
        rows = [
            (name, str(count), points(lost, 2), points(count * lost, 1)) for name, (count, lost) in stats.themes.items()
        ]
        blocks.append(Table(rows, ("theme", "decisions", "lost in each", "in all")))
    if stats.weakest:
        blocks.append(
            Note(
                f"Your weakest theme, by points lost in all, is {stats.weakest}. "
                f"Practise it: `chase-game drill --theme {stats.weakest}`."
            )
        )
    if stats.stories:
        stories = [
            (title, side, str(len(games)), points(fmean(g.score for g in games)), points(fmean(g.luck for g in games)))
            for (title, side), games in stats.stories.items()
        ]
        blocks.append(Table(stories, ("story", "side", "games", "mean score", "mean luck")))
    if sum(stats.d20s):
        blocks += _dice(stats.d20s)
    if stats.assisted:
        games, rating = counted(len(stats.assisted), "game"), rating_of(stats.assisted)
        summary = f"mean score {points(fmean(game.score for game in stats.assisted))}" + (
            f", rating {rating}" if rating else ""
        )
        blocks.append(Note(f"Counted apart, as played with help or by the AI: {games}, {summary}."))
    if mistakes_due:
        blocks.append(Note(f"`chase-game drill` has {counted(mistakes_due, 'mistake')} of yours ready to try again."))
    return blocks


def _trend(stats: Stats) -> list[Block]:
    games = [game for game in stats.games if game.themes]
    size = -(-len(games) // MOST_POINTS)
    losses = [lost_per_decision(games[start : start + size]) or 0.0 for start in range(0, len(games), size)]
    if len(losses) < 2:
        return []
    caption = "Points lost per decision, " + ("game by game" if size == 1 else f"{size} games at a time")
    in_words = f"{caption}, the oldest first: {', '.join(points(loss, 1) for loss in losses)}."
    return [Chart(losses, max(0.02, *losses), caption, ("first", "latest"), in_words)]


def _dice(faces: list[int]) -> list[Block]:
    rolls = sum(faces)
    mean = sum(face * count for face, count in enumerate(faces, 1)) / rolls
    margin = 2 * D20_SPREAD / rolls**0.5
    rows = [
        ("mean", f"{mean:.1f}", f"{D20_MEAN}, give or take {margin:.1f}"),
        ("natural 1s", str(faces[0]), f"{rolls / 20:.1f}"),
        ("natural 20s", str(faces[19]), f"{rolls / 20:.1f}"),
        ("11 or more", percent(sum(faces[10:]) / rolls), "50%"),
    ]
    return [Table(rows, (f"your {counted(rolls, 'd20')}", "yours", "fair dice"))]
