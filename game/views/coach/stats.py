"""The player's statistics, in words."""

from statistics import fmean

from game.coach.lessons import COURSE
from game.coach.rating import BLIND, LEAST_DECISIONS, PERFECT
from game.coach.stats import RECENT, Stats, lost_per_decision, rated, rating_of
from game.screen.blocks import Block, Chart, Heading, Note, Table
from game.store.record import Record
from game.text.figures import percent, points
from game.text.messages import N_, _, _n, sentences, series

MOST_POINTS = 20  # on the chart; beyond that, games are grouped
D20_MEAN, D20_SPREAD = 10.5, (399 / 12) ** 0.5
THEMES = (N_("route"), N_("push"), N_("drop"), N_("fork"), N_("hide"), N_("hunt"), N_("shot"), N_("resort"))


def stats_blocks(stats: Stats, record: Record, mistakes_due: int) -> list[Block]:
    blocks: list[Block] = [Heading(_("Your record"))]
    if not stats.games:
        blocks.append(Note(_("No unaided chase has been finished yet. Try `chase-game play forest_escape`.")))
    else:
        blocks += [*_rating(stats), *_trend(stats)]
    if stats.themes:
        rows = [
            (_(name), str(count), points(lost, 2), points(count * lost, 1))
            for name, (count, lost) in stats.themes.items()
        ]
        blocks.append(Table(rows, (_("theme"), _("decisions"), _("lost in each"), _("in all"))))
    if stats.weakest:
        weakest = _(
            "Your weakest theme, by points lost each time that it comes up, is {theme}.", theme=_(stats.weakest)
        )
        blocks.append(
            Note(sentences([weakest, _("Practise it: `chase-game drill --theme {theme}`.", theme=stats.weakest)]))
        )
    if stats.stories:
        stories = [
            (
                title,
                _(side),
                str(len(games)),
                points(fmean(g.score for g in games)),
                points(fmean(g.luck for g in games)),
            )
            for (title, side), games in stats.stories.items()
        ]
        blocks.append(Table(stories, (_("story"), _("side"), _("games"), _("mean score"), _("mean luck"))))
    if sum(stats.d20s):
        blocks += _dice(stats.d20s)
    if stats.assisted:
        facts = [
            _n("{count} game", "{count} games", len(stats.assisted)),
            _("mean score {score}", score=points(fmean(game.score for game in stats.assisted))),
            _("rating {rating}", rating=str(rating.value)) if (rating := rating_of(stats.assisted)) else "",
        ]
        blocks.append(Note(_("Counted apart, as played with help or by the AI: {facts}.", facts=series(facts))))
    if record.drills_tried:
        words = _n(
            "Drill rating {rating}, after {count} drill.",
            "Drill rating {rating}, after {count} drills.",
            record.drills_tried,
            rating=str(round(record.drill_rating)),
        )
        blocks.append(Note(words))
    if record.lessons:
        blocks.append(
            Note(_("Lessons passed: {n} of {all}.", n=len(record.lessons.keys() & COURSE.keys()), all=len(COURSE)))
        )
    if mistakes_due:
        words = _n(
            "`chase-game drill` has {count} mistake of yours ready to try again.",
            "`chase-game drill` has {count} mistakes of yours ready to try again.",
            mistakes_due,
        )
        blocks.append(Note(words))
    return blocks


def _rating(stats: Stats) -> list[Block]:
    games = rated(stats.games)[-RECENT:]
    if rating := stats.rating:
        values = {
            "rating": str(rating.value),
            "band": _(rating.band),
            "margin": rating.margin,
            "decisions": rating.decisions,
        }
        words = [
            _n(
                "Rating {rating} ({band}), give or take {margin}, from {decisions} decisions in your last {count} "
                "game.",
                "Rating {rating} ({band}), give or take {margin}, from {decisions} decisions in your last {count} "
                "games.",
                len(games),
                **values,
            ),
            _(
                "Perfect play rates {best} and blind choice {blind}, whatever the story and the dice.",
                best=str(PERFECT),
                blind=str(BLIND),
            ),
        ]
    else:
        made = sum(game.graded[0] for game in games if game.graded)
        words = [
            _(
                "No rating yet: it takes {least} decisions that matter, and you have made {made}.",
                least=LEAST_DECISIONS,
                made=made,
            )
        ]
    if old := sum(game.graded is None for game in stats.games):
        words.append(
            _n(
                "The rating leaves out {count} game from version 1.0, whose record did not keep what was at stake in "
                "each decision.",
                "The rating leaves out {count} games from version 1.0, whose record did not keep what was at stake "
                "in each decision.",
                old,
            )
        )
    return [Note(sentences(words))]


def _trend(stats: Stats) -> list[Block]:
    games = [game for game in stats.games if game.themes]
    size = max(-(-len(games) // MOST_POINTS), 1)
    losses = [lost_per_decision(games[start : start + size]) or 0.0 for start in range(0, len(games), size)]
    if len(losses) < 2:
        return []
    caption = _n("Points lost per decision, game by game", "Points lost per decision, {count} games at a time", size)
    in_words = _(
        "{caption}, the oldest first: {values}.", caption=caption, values=series(points(loss, 1) for loss in losses)
    )
    return [Chart(losses, max(0.02, *losses), caption, (_("first"), _("latest")), in_words)]


def _dice(faces: list[int]) -> list[Block]:
    rolls = sum(faces)
    mean = sum(face * count for face, count in enumerate(faces, 1)) / rolls
    margin = 2 * D20_SPREAD / rolls**0.5
    rows = [
        (_("mean"), f"{mean:.1f}", _("{mean}, give or take {margin}", mean=str(D20_MEAN), margin=f"{margin:.1f}")),
        (_("natural 1s"), str(faces[0]), f"{rolls / 20:.1f}"),
        (_("natural 20s"), str(faces[19]), f"{rolls / 20:.1f}"),
        (_("11 or more"), percent(sum(faces[10:]) / rolls), "50%"),
    ]
    return [Table(rows, (_n("your {count} d20", "your {count} d20s", rolls), _("yours"), _("fair dice")))]
