"""The player's statistics, in words."""

from statistics import fmean

from game.coach.lessons import COURSE
from game.coach.rating import BLIND, LEAST_DECISIONS, PERFECT
from game.coach.stats import RECENT, Stats, lost_per_decision, rated, rating_of
from game.narration.blocks import Block, Chart, Heading, Note, Table
from game.store.record import Record
from game.text.figures import percent, points
from game.text.words import counted

MOST_POINTS = 20  # on the chart; beyond that, games are grouped
D20_MEAN, D20_SPREAD = 10.5, (399 / 12) ** 0.5


def stats_blocks(stats: Stats, record: Record, mistakes_due: int) -> list[Block]:
    blocks: list[Block] = [Heading("Your record")]
    if not stats.games:
        blocks.append(Note("No unaided chase has been finished yet. Try `chase-game play forest_escape`."))
    else:
        blocks += [*_rating(stats), *_trend(stats)]
    if stats.themes:
        rows = [
            (name, str(count), points(lost, 2), points(count * lost, 1)) for name, (count, lost) in stats.themes.items()
        ]
        blocks.append(Table(rows, ("theme", "decisions", "lost in each", "in all")))
    if stats.weakest:
        blocks.append(
            Note(
                f"Your weakest theme, by points lost each time that it comes up, is {stats.weakest}. "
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
            f", rating {rating.value}" if rating else ""
        )
        blocks.append(Note(f"Counted apart, as played with help or by the AI: {games}, {summary}."))
    if record.drills_tried:
        blocks.append(
            Note(f"Drill rating {round(record.drill_rating)}, after {counted(record.drills_tried, 'drill')}.")
        )
    if record.lessons:
        blocks.append(Note(f"Lessons passed: {len(record.lessons.keys() & COURSE.keys())} of {len(COURSE)}."))
    if mistakes_due:
        blocks.append(Note(f"`chase-game drill` has {counted(mistakes_due, 'mistake')} of yours ready to try again."))
    return blocks


def _rating(stats: Stats) -> list[Block]:
    games = rated(stats.games)[-RECENT:]
    if rating := stats.rating:
        words = (
            f"Rating {rating.value} ({rating.band}), give or take {rating.margin}, from {rating.decisions} decisions "
            f"in your last {counted(len(games), 'game')}. Perfect play rates {PERFECT} and blind choice {BLIND}, "
            "whatever the story and the dice."
        )
    else:
        so_far = sum(game.graded[0] for game in games if game.graded)
        words = f"No rating yet: it takes {LEAST_DECISIONS} decisions that matter, and you have made {so_far}."
    if old := sum(game.graded is None for game in stats.games):
        words += (
            f" The rating leaves out {counted(old, 'game')} from version 1.0, whose record did not keep what was at "
            "stake in each decision."
        )
    return [Note(words)]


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
