"""Checks along every path of a scenario: a way on, someone on each side, and a size that can be solved."""

from collections.abc import Iterator

from game.rules import Quick
from game.rules.model import Scenario, Stage
from game.rules.reach import LEAST_GAPS, MOST_POSITIONS, Reach, TooManyPositionsError
from game.scenario.problems import KeyPath, Problem
from game.scenario.text import counted, listing, quoted

_TOO_MANY = f"This chase has more than {MOST_POSITIONS:,} positions, which is the limit."


def path_problems(scenario: Scenario) -> Iterator[Problem]:
    if scenario.rules == "quick" and Quick(scenario).positions > MOST_POSITIONS:
        items = len(Quick(scenario).droppable("quarry", scenario.start))
        cause = f"The quarry has {counted(items, 'droppable item')}, and each doubles the count."
        yield Problem(("quarry", "items"), f"{_TOO_MANY} {cause}")
    if scenario.rules != "routes":
        return
    try:
        reach = Reach(scenario)
    except TooManyPositionsError as error:
        yield Problem(("places", error.stage.place), f"{_TOO_MANY} {_multipliers(scenario, error)}")
        return
    for place, stage in reach.stranded.items():
        yield Problem(("places", place, "exits"), _stranded(scenario, stage))
    for (place, slot, failed), side in reach.deserted.items():
        path: KeyPath = ("places", place, "exits", slot, *(["fail"] if failed else []), "leaves")
        yield Problem(path, f"This can leave the {side} with no creature present. Have another join, or this one stay.")


def _multipliers(scenario: Scenario, error: TooManyPositionsError) -> str:
    stage = error.stage
    items = sum(scenario.items[name].is_trick for name in stage.held)
    length = sum(place.length or 0 for place in scenario.places.values())
    factors = [
        (items, f"{counted(items, 'droppable item')} (each doubles it)"),
        (True, f"{max(scenario.outrun_at - 1, LEAST_GAPS)} gaps (`outrun_at` less 1, or {LEAST_GAPS} at least)"),
        (length, f"{length:,} of `length` in all"),
        (stage.stamina, f"the quarry's stamina of {stage.stamina}"),
        (stage.hunter_stamina, f"the hunter's stamina of {stage.hunter_stamina}"),
        (error.arrivals > 1, f"{error.arrivals:,} or more mixes of items, creatures and stamina that arrive here"),
    ]
    return f"These multiply the count: {listing(words for applies, words in factors if applies)}."


def _stranded(scenario: Scenario, stage: Stage) -> str:
    exits = scenario.places[stage.place].exits
    lacking = sorted({name for way in exits for name in way.needs} - stage.held - stage.present)
    causes = [f"without {listing(map(quoted, lacking), 'or')}"] if lacking else []
    if any(stage.stamina + way.outcome.stamina_change < 0 for way in exits):
        causes.append(f"with stamina {stage.stamina}")
    return f"The quarry can get here {listing(causes)}, and then every exit is barred. Add one that needs nothing."
