"""Checks along every path of a scenario: a way on, someone on each side, and a size that can be solved."""

import json
from collections.abc import Iterator

from game import cache
from game.rules import Rules
from game.rules.model import Numbers
from game.rules.quick import Quick
from game.rules.reach import LEAST_GAPS, MOST_POSITIONS, Reach, TooManyPositionsError, reach_of
from game.rules.routes import Routes
from game.rules.stage import LANES, Stage
from game.rules.tree import ByChapter, ByExit, ByResort, ByRoute, Cause
from game.scenario.library import checker_build
from game.scenario.problems import KeyPath, Problem
from game.text.safe import quoted
from game.text.words import counted, listing

WORTH_KEEPING = 100_000  # positions. Fewer are listed in a moment.
_TOO_MANY = f"This chase has more than {MOST_POSITIONS:,} positions, which is the limit."


def paths_key(rules: Rules) -> str:
    """What lies along the paths depends on the numbers alone, so it outlasts an edit of the prose."""
    return cache.key(checker_build(), json.dumps(cache.in_order(rules.numbers)))


def is_worth_keeping(rules: Rules) -> bool:
    return isinstance(rules, Routes) and reach_of(rules).positions >= WORTH_KEEPING


def path_problems(rules: Rules) -> Iterator[Problem]:
    if cache.read(key := paths_key(rules), ".sound"):
        return
    yield from (found := list(_problems(rules)))
    if not found and is_worth_keeping(rules):
        cache.write(key, ".sound", b"yes")


def _problems(rules: Rules) -> Iterator[Problem]:
    if isinstance(rules, Quick) and rules.positions > MOST_POSITIONS:
        items = counted(sum(map(len, rules.heaps)), "droppable item")
        yield Problem(
            ("quarry", "items"), f"{_TOO_MANY} The quarry has {items}, and each unlike one doubles the count."
        )
    if not isinstance(rules, Routes):
        return
    try:
        reach = reach_of(rules)
        reach = reach if reach.is_sound or not reach.trails else Reach(rules, exact=True)
    except TooManyPositionsError as error:
        yield Problem(("places", error.stage.place), f"{_TOO_MANY} {_multipliers(rules, error)}")
        return
    for place, (stage, gap) in reach.stranded.items():
        yield Problem(("places", place, "exits"), _stranded(rules, stage, gap))
    for place, stage in reach.barred.items():
        after = "" if stage.lane is None else f", after the {LANES[stage.lane]} lane"
        message = f"Every lane within reach can be blocked here{after}. Some lane must always be on offer."
        yield Problem(("places", place, "trails", stage.trail or 0, "routes", stage.progress), message)
    for place, table in rules.numbers.places.items():
        for slot in (at for at, way in enumerate(table.exits) if way.repeats and not rules.memory.is_idle(place, at)):
            message = "Only an exit that comes back to its scene or hub, and changes no number, can repeat."
            yield Problem(("places", place, "exits", slot, "repeat"), message)
    for (place, cause), side in reach.deserted.items():
        message = f"This can leave the {side} with no creature present. Have another join, or this one stay."
        yield Problem((*_outcome_at(rules.numbers, place, cause), "leaves"), message)


def _outcome_at(numbers: Numbers, name: str, cause: Cause) -> KeyPath:
    place = numbers.places[name]
    match cause:
        case ByExit():
            return ("places", name, "exits", cause.slot, *["fail"] * cause.failed)
        case ByResort():
            return ("quarry", "last_resorts", cause.slot)
        case ByChapter():
            return ("chapters", place.chapter or "", cause.ending)
        case ByRoute(route) if route.row is not None:
            return ("places", name, "routes", route.row, cause.outcome)
    return ("places", name, "setting")


def _multipliers(rules: Routes, error: TooManyPositionsError) -> str:
    numbers, stage = rules.numbers, error.stage
    items = len(rules.droppable(stage.held))
    marks = sum(item.is_mark and rules.has_effect(stage.place, name) for name, item in numbers.items.items())
    length = sum(place.length or 0 for place in numbers.places.values())
    ways = enumerate(numbers.places[stage.place].exits)
    returns = sum(way.outcome.to == stage.place and not rules.memory.is_idle(stage.place, at) for at, way in ways)
    counters = [each for each in numbers.counters if rules.has_effect(stage.place, each.name)]
    trails = len(numbers.places[stage.place].trails)
    factors = [
        (items, f"{counted(items, 'droppable item')} (each doubles it)"),
        (marks, f"{counted(marks, 'mark')} that a number depends on (each can double it)"),
        *((True, f"the counter {quoted(each.name)} (up to {each.most + 1} times)") for each in counters),
        (trails, f"{counted(trails, 'trail')} here (ten of whose positions count as one)"),
        (returns, f"{counted(returns, 'exit')} back to this scene (each doubles it)"),
        (True, f"{max(numbers.widest, LEAST_GAPS)} gaps (`outrun_at` less 1, or {LEAST_GAPS} at least)"),
        (length, f"{length:,} of `length` in all"),
        (stage.stamina, f"the quarry's stamina of {stage.stamina}"),
        (stage.hunter_stamina, f"the hunter's stamina of {stage.hunter_stamina}"),
        (error.arrivals > 1, f"{error.arrivals:,} or more mixes of items, creatures and stamina that arrive here"),
    ]
    return f"These multiply the count: {listing(words for applies, words in factors if applies)}."


def _stranded(rules: Routes, stage: Stage, gap: int) -> str:
    closed, chooser = rules.forks.closed(stage, gap), rules.numbers.places[stage.place].chosen_by
    unmet = [fact for each in closed for fact in each.unmet]
    lacks, has = (
        sorted({fact.names[0] for fact in unmet if fact.word == "has" and fact.wanted == wanted}.union(*names))
        for wanted, names in ((True, [c.lacks for c in closed]), (False, [c.has for c in closed]))
    )
    read = {fact.counter for fact in unmet if fact.word == "count"} | {a.at for c in closed for a in c.unpaid.add}
    counts = {rules.numbers.counters[at].name: stage.counters[at] for at in sorted(read)}
    causes = [
        (lacks, f"without {listing(map(quoted, lacks), 'or')}"),
        (has, f"with {listing(map(quoted, has))}"),
        (chooser == "quarry" and any(each.unpaid.stamina_change for each in closed), f"with stamina {stage.stamina}"),
        (
            chooser == "hunter" and any(each.unpaid.hunter_stamina_change for each in closed),
            f"with the hunter's stamina at {stage.hunter_stamina}",
        ),
        (counts, f"with {listing(f'{quoted(name)} at {count}' for name, count in counts.items())}"),
        (any(each.if_gap for each in closed) or any(fact.word == "gap" for fact in unmet), f"at a gap of {gap}"),
    ]
    how = "".join(f" {each}" for each in [listing(words for applies, words in causes if applies)] if each)
    if stage.taken:
        return (
            f"The quarry can be here{how} with the exits that lead back used up, and then none is on offer. "
            "Add one that leads on and needs nothing."
        )
    return f"The quarry can get here{how}, and then every exit is barred. Add one that needs nothing."
