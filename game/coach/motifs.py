"""The means by which one choice does better than another. Each motif is a small test of its own on the two lines."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from game.coach.judge import DOUBTFUL, NOISE, Appraisal
from game.coach.lines import Line
from game.rules.choice import Choice
from game.rules.model import NO_BONUS, Route
from game.rules.previews import Move, Resorting, Sprint, Way
from game.rules.stage import apply
from game.rules.turn import Attempt
from game.solver.policies import expected_change

Bearing = Literal["capture", "score", "either"]


class Motif(NamedTuple):
    name: str
    thing: str | None = None  # an item, mark, counter, creature, place or destination
    route: Route | None = None
    figures: tuple[float, ...] = ()  # the first choice's, and then the second's


Test = Callable[[Line, Line], Motif | None]
TESTS: dict[str, tuple[Test, Bearing]] = {}


def motif(bearing: Bearing) -> Callable[[Test], Test]:
    """They are tried in the order that they are written."""

    def listed(test: Test) -> Test:
        TESTS[test.__name__] = test, bearing
        return test

    return listed


def _sign(line: Line) -> int:
    return 1 if line.side == "quarry" else -1


def _goods(line: Line) -> dict[str, float]:
    """What the deciding side would rather have there, with the share of the score that each is."""
    numbers, place = line.rules.numbers, line.state.stage.place
    goods = {each.name: each.worth for each in numbers.counters if each.side == line.side}
    goods |= {name: item.worth for name, item in numbers.items.items() if item.side == line.side and not item.is_burden}
    return {name: worth for name, worth in goods.items() if worth or line.rules.has_effect(place, name)}


def _more_of(one: Line, another: Line, is_new: bool) -> str | None:
    """The best thing that the first is likelier to leave, by gaining it or else by not losing it."""
    now, counters = one.state.stage, [each.name for each in one.rules.numbers.counters]
    for name, _ in sorted(_goods(one).items(), key=lambda each: -each[1]):
        before = now.counters[counters.index(name)] if name in counters else now.has(name)
        if (has := one.has(name)) - another.has(name) >= 0.2 and (has > before + 1e-9) == is_new:
            return name
    return None


def _springs(attempt: Attempt | None) -> bool:
    if attempt is None or attempt.hunter.chance > 0.5:
        return False
    return (
        apply(attempt.stage, attempt.their_route.hunter_failed) != attempt.stage
        or attempt.their_route.hunter_failed.gap_change > 2
    )


@motif("either")
def not_the_end(one: Line, another: Line) -> Motif | None:
    """The quarry risks a capture that the chase goes on from, or the hunter passes one up."""
    numbers = one.rules.numbers
    instead = numbers.instead(one.state.stage.place).get("caught")
    ahead = numbers.ahead_of(instead.to or "") if instead else []  # with only scenes there, the chase is over
    goes_on = any(numbers.places[name].length != 0 for name in ahead) or one.is_cornering or another.is_cornering
    return Motif("not_the_end") if goes_on and _sign(one) * (one.capture - another.capture) >= 0.25 else None


@motif("capture")
def capture_now(one: Line, another: Line) -> Motif | None:
    is_so = _sign(one) * (another.capture - one.capture) >= 0.08 and not isinstance(one.seen, Resorting)
    name = "cornered_now" if one.is_cornering or another.is_cornering else "capture_now"
    return Motif(name, figures=(one.capture, another.capture)) if is_so else None


@motif("capture")
def trap(one: Line, another: Line) -> Motif | None:
    springs, avoids = (one, another)[:: _sign(one)]
    is_so = _springs(springs.attempt) and not _springs(avoids.attempt)
    return Motif("trap", route=springs.attempt.their_route) if is_so and springs.attempt else None


@motif("capture")
def trap_ahead(one: Line, another: Line) -> Motif | None:
    if one.side == "hunter" or any(map(_springs, another.path)):
        return None
    return next((Motif("trap_ahead", route=each.their_route) for each in one.later if _springs(each)), None)


@motif("either")
def lane(one: Line, another: Line) -> Motif | None:
    ahead = (each for each in one.later if each.route.row is not None and not another.can_reach(each))
    return next((Motif("lane", route=each.route) for each in ahead if one.appraisal.topic == "route"), None)


@motif("either")
def prize(one: Line, another: Line) -> Motif | None:
    return Motif("prize", name) if (name := _more_of(one, another, is_new=True)) else None


@motif("either")
def keeps(one: Line, another: Line) -> Motif | None:
    return Motif("keeps", name) if (name := _more_of(one, another, is_new=False)) else None


@motif("either")
def stamina(one: Line, another: Line) -> Motif | None:
    ours, theirs = (line.mean(lambda _, stage: stage.stamina_of(one.side)) for line in (one, another))
    if ours - theirs < 0.5:
        return None
    checks = (
        (each.route, each.quarry) if one.side == "quarry" else (each.their_route, each.hunter) for each in one.later
    )
    return Motif("stamina", route=next((route for route, check in checks if check.chance < 0.7), None))


@motif("either")
def wasted(one: Line, another: Line) -> Motif | None:
    """The other plays for ground that the limit would take away."""
    numbers, gap = one.rules.numbers, one.state.gap
    if one.side == "hunter" or not (one.attempt and another.attempt):
        return None
    ours, theirs = (gap + expected_change(each) for each in (one.attempt, another.attempt))
    is_so = theirs > ours + 1 and numbers.holds_back(one.state.stage.place, int(theirs) - 1)
    return Motif("wasted", figures=(numbers.widest,)) if is_so else None


@motif("either")
def spent_prize(one: Line, another: Line) -> Motif | None:
    """The other goes for a tool that nothing ahead has a use for."""
    numbers, stage = one.rules.numbers, one.state.stage
    kinds = {route.kind for place in numbers.ahead_of(stage.place) for route in numbers.routes_of(place)}
    kinds |= {
        way.check.kind for place in numbers.ahead_of(stage.place) for way in numbers.places[place].exits if way.check
    }
    for name, item in numbers.items.items():
        is_tool = item.bonus.knacks and item.bonus._replace(knacks=()) == NO_BONUS and not item.worth
        if is_tool and another.has(name) - one.has(name) >= 0.2 and kinds.isdisjoint(dict(item.bonus.knacks)):
            return Motif("spent_prize", name)
    return None


@motif("capture")
def lure(one: Line, another: Line) -> Motif | None:
    ours, theirs = (line.seen.lure if isinstance(line.seen, Move | Sprint) else 0.0 for line in (one, another))
    return Motif("lure", figures=(ours,)) if ours - theirs >= 0.1 else None


@motif("capture")
def surer(one: Line, another: Line) -> Motif | None:
    ours, theirs = (line.chance_of(one.side) for line in (one, another))
    is_so = ours is not None and theirs is not None and ours - theirs >= 0.15 - NOISE and not ground(another, one)
    return Motif("surer", figures=(ours or 0, theirs or 0)) if is_so else None


@motif("capture")
def harder(one: Line, another: Line) -> Motif | None:
    ours, theirs = (line.chance_of("hunter") for line in (one, another))
    is_so = one.side == "quarry" and ours is not None and theirs is not None and theirs - ours >= 0.2 - NOISE
    return Motif("harder", figures=(ours or 0, theirs or 0)) if is_so and not ground(another, one) else None


@motif("either")
def ground(one: Line, another: Line) -> Motif | None:
    ends = (isinstance(e.seen, Way) and e.seen.passed.effect.to not in e.rules.numbers.places for e in (one, another))
    ours, theirs = (round(line.mean(lambda gap, _: gap)) for line in (one, another))
    is_so = _sign(one) * (ours - theirs) >= 2 and not any(ends) and one.rules.uses("gap") and min(ours, theirs) > 0
    return Motif("ground", figures=(ours, theirs)) if is_so else None


@motif("capture")
def hindrance(one: Line, another: Line) -> Motif | None:
    """The first is the likelier to be rid of a burden, or to leave the other side with one."""
    for name, item in one.rules.numbers.items.items():
        more = one.has(name) - another.has(name) if item.is_burden or item.weight else 0
        if (more if item.side != one.side else -more) >= 0.2:
            return Motif("hinders" if item.side != one.side else "sheds", name)
    return None


@motif("either")
def leads_to(one: Line, another: Line) -> Motif | None:
    ours, theirs = (line.seen.passed.effect.to if isinstance(line.seen, Way) else None for line in (one, another))
    is_onward = isinstance(one.seen, Way) and not one.seen.stays and ours != "caught"
    return Motif("leads_to", ours) if is_onward and ours != theirs else None


@motif("either")
def prize_ahead(one: Line, another: Line) -> Motif | None:
    """By the trail's end, if the rolls go the likelier way."""
    goods = sorted(_goods(one).items(), key=lambda each: -each[1])
    won = (name for name, _ in goods if one.end.stage.has(name) and not another.end.stage.has(name))
    return next((Motif("prize_ahead", name) for name in won if one.later), None)


@motif("either")
def ground_ahead(one: Line, another: Line) -> Motif | None:
    ours, theirs = one.end, another.end
    is_so = one.later and not (ours.ending or theirs.ending) and _sign(one) * (ours.gap - theirs.gap) >= 2
    return Motif("ground_ahead", figures=(ours.gap, theirs.gap)) if is_so else None


def motifs(one: Line, another: Line, bearing: Bearing = "either") -> Iterator[Motif]:
    """Those that favour the first, and that can bear on the part of the ledger that decides."""
    tests = (test for test, bears in TESTS.values() if bearing == "either" or bears in (bearing, "either"))
    return filter(None, (test(one, another) for test in tests))


def nudges_for(appraisal: Appraisal, rival: Choice) -> Iterator[Motif]:
    """Each motif that is enough: every choice that no other beats by it is a good one, with the right trick."""
    lines = {each: Line(appraisal, each) for each in appraisal.plain}
    for test, _ in TESTS.values():
        beaten = {
            each: next(filter(None, (test(one, line) for one in lines.values())), None) for each, line in lines.items()
        }
        left = [appraisal.loss(appraisal.best_with(each)) for each, how in beaten.items() if not how]
        if (found := beaten.get(rival.plain)) and left and max(left) < min(DOUBTFUL, appraisal.loss(rival)):
            yield found
