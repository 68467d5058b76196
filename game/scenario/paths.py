"""Checks along every path of a scenario: a way on, someone on each side, and a size that can be solved."""

from collections.abc import Iterator

from game.rules import Rules
from game.rules.model import Numbers
from game.rules.quick import Quick
from game.rules.reach import LEAST_GAPS, MOST_POSITIONS, TooManyPositionsError, reach_of
from game.rules.routes import Routes
from game.rules.stage import Stage
from game.rules.tree import ByChapter, ByExit, ByRoute, Cause
from game.scenario.problems import KeyPath, Problem
from game.text.safe import quoted
from game.text.words import counted, listing

_TOO_MANY = f"This chase has more than {MOST_POSITIONS:,} positions, which is the limit."


def path_problems(rules: Rules) -> Iterator[Problem]:
    if isinstance(rules, Quick) and rules.positions > MOST_POSITIONS:
        items = counted(sum(map(len, rules.heaps)), "droppable item")
        yield Problem(
            ("quarry", "items"), f"{_TOO_MANY} The quarry has {items}, and each unlike one doubles the count."
        )
    if not isinstance(rules, Routes):
        return
    try:
        reach = reach_of(rules)
    except TooManyPositionsError as error:
        yield Problem(("places", error.stage.place), f"{_TOO_MANY} {_multipliers(rules, error)}")
        return
    for place, (stage, gap) in reach.stranded.items():
        yield Problem(("places", place, "exits"), _stranded(rules, stage, gap))
    for (place, cause), side in reach.deserted.items():
        message = f"This can leave the {side} with no creature present. Have another join, or this one stay."
        yield Problem((*_outcome_at(rules.numbers, place, cause), "leaves"), message)


def _outcome_at(numbers: Numbers, name: str, cause: Cause) -> KeyPath:
    place = numbers.places[name]
    match cause:
        case ByExit():
            return ("places", name, "exits", cause.slot, *["fail"] * cause.failed)
        case ByChapter():
            return ("chapters", place.chapter or "", cause.ending)
        case ByRoute(route) if route.row is not None:
            return ("places", name, "routes", route.row, cause.outcome)
    return ("places", name, "setting")


def _multipliers(rules: Routes, error: TooManyPositionsError) -> str:
    numbers, stage = rules.numbers, error.stage
    items = len(rules.droppable(stage.held))
    marks = sum(item.is_mark and rules.has_effect(stage, name) for name, item in numbers.items.items())
    length = sum(place.length or 0 for place in numbers.places.values())
    ways = enumerate(numbers.places[stage.place].exits)
    returns = sum(way.outcome.to == stage.place and slot not in rules.memory.idle[stage.place] for slot, way in ways)
    factors = [
        (items, f"{counted(items, 'droppable item')} (each doubles it)"),
        (marks, f"{counted(marks, 'mark')} that a number depends on (each can double it)"),
        (returns, f"{counted(returns, 'exit')} back to this scene (each doubles it)"),
        (True, f"{max(numbers.outrun_at - 1, LEAST_GAPS)} gaps (`outrun_at` less 1, or {LEAST_GAPS} at least)"),
        (length, f"{length:,} of `length` in all"),
        (stage.stamina, f"the quarry's stamina of {stage.stamina}"),
        (stage.hunter_stamina, f"the hunter's stamina of {stage.hunter_stamina}"),
        (error.arrivals > 1, f"{error.arrivals:,} or more mixes of items, creatures and stamina that arrive here"),
    ]
    return f"These multiply the count: {listing(words for applies, words in factors if applies)}."


def _stranded(rules: Routes, stage: Stage, gap: int) -> str:
    closed, chooser = rules.forks.closed(stage, gap), rules.numbers.places[stage.place].chosen_by
    lacks, has = (
        sorted(frozenset[str]().union(*names)) for names in ([c.lacks for c in closed], [c.has for c in closed])
    )
    causes = [
        (lacks, f"without {listing(map(quoted, lacks), 'or')}"),
        (has, f"with {listing(map(quoted, has))}"),
        (chooser == "quarry" and any(each.stamina for each in closed), f"with stamina {stage.stamina}"),
        (
            chooser == "hunter" and any(each.stamina for each in closed),
            f"with the hunter's stamina at {stage.hunter_stamina}",
        ),
        (any(each.if_gap for each in closed), f"at a gap of {gap}"),
    ]
    how = "".join(f" {each}" for each in [listing(words for applies, words in causes if applies)] if each)
    if stage.taken:
        return (
            f"The quarry can be here{how} with the exits that lead back used up, and then none is on offer. "
            "Add one that leads on and needs nothing."
        )
    return f"The quarry can get here{how}, and then every exit is barred. Add one that needs nothing."
