"""Which of a story's routes are true dilemmas, from a study of perfect play."""

from collections import defaultdict
from typing import NamedTuple

from game.narration.cast import Cast
from game.rules.model import FACES, NO_BONUS, Route
from game.rules.stage import Names
from game.scenario.story import Story
from game.solver.forecast import Forecast

OFTEN = 0.15  # a dilemma is true if it is clearly right in this share of its offers, and clearly wrong in as many
COUNTED = ("dealt", "taken", "best", "right", "wrong")


class RouteStudy(NamedTuple):
    place: str
    route: str
    kind: str  # of dilemma, or empty for a route with no stakes
    is_landmark: bool
    secret: bool
    offers: float  # in an average chase
    taken: float  # this and the next three are shares of its offers
    best: float  # or tied for best
    right: float
    wrong: float
    is_true: bool


def kind_of(story: Story, place: str, route: Route) -> str:
    """By what most sets it apart."""
    passed, failed, theirs = route.outcomes
    ways = [way.condition for name in story.numbers.ahead_of(place) for way in story.numbers.places[name].exits]
    shutting = {
        name
        for each in ways
        for name in (*each.unless, *(f.names[0] for f in each.facts if f.word == "has" and not f.wanted))
    }

    def counts(names: Names) -> bool:
        """A mark that is only a one-off's guard, or for the prose, is no prize and no wound."""
        items = [story.numbers.items[name] for name in names]
        shown = any(
            not (mark := story.file.mark(n)) or (mark.shown and story.rules.has_effect(place, n)) for n in names
        )
        return shown or any(item.worth or item.bonus != NO_BONUS for item in items)

    costs = min(passed.gap_change, failed.gap_change, passed.stamina_change, failed.stamina_change) < 0
    risks = bool(failed.loses or failed.leaves)
    costs = costs or bool(passed.gains & shutting) or any(each.amount < 0 for each in (*passed.add, *failed.add))
    is_prize = counts(passed.gains - shutting) or passed.joins or any(each.amount > 0 for each in passed.add)
    kinds = {
        "free prize": is_prize and not (costs or risks or counts(failed.gains) or passed.loses),
        "prize": is_prize,
        "rest": passed.stamina_change > 0,
        "hiding place": passed.hide,
        "shortcut": passed.progress > 1,
        "gamble": risks,
        "trap": counts(theirs.gains) or theirs.leaves or theirs.hunter_stamina_change,
        "risk of a wound": counts(failed.gains) or failed.stamina_change,
        "bargain": passed.gains & shutting
        or passed.add
        or counts(passed.loses)
        or passed.leaves
        or passed.stamina_change
        or passed.hunter_stamina_change,
        "dash": any(effect.gap_change for effect in route.outcomes),
    }
    return next((kind for kind, applies in kinds.items() if applies), "")


def routes_studied(story: Story, study: Forecast) -> list[RouteStudy]:
    studied, cast = [], Cast(story, None)
    for place, table in story.numbers.places.items():
        faces: dict[int, list[Route]] = defaultdict(list)
        for row in table.rows:
            faces[id(story.row(place, row.route))] = [row.route._replace(difficulty=face) for face in FACES]
        for route in story.numbers.routes_of(place)[len(table.rows) :]:
            faces[id(story.row(place, route))].append(route)
        for routes in (each for each in faces.values() if not each[0].blocked):
            dealt, *others = (sum(study.counts[what, place, r.row, r.difficulty] for r in routes) for what in COUNTED)
            taken, best, right, wrong = (each / dealt if dealt > 0 else 0.0 for each in others)
            kind, row_table = kind_of(story, place, routes[0]), cast.row(place, routes[0])
            is_true = kind not in ("", "free prize") and min(right, wrong) >= OFTEN
            name, is_landmark = cast.obstacle(row_table).name, routes[0].row is not None
            studied.append(
                RouteStudy(place, name, kind, is_landmark, row_table.secret, dealt, taken, best, right, wrong, is_true)
            )
    return studied
