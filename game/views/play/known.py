"""What a player can know of a story without having met its secrets."""

from collections.abc import Collection
from typing import NamedTuple

from game.scenario.story import Story


class Knowledge(NamedTuple):
    places: frozenset[str]  # and destinations
    things: frozenset[str]  # items, marks, counters and creatures


def knowledge(story: Story, met: Collection[str]) -> Knowledge:
    numbers, start = story.numbers, story.numbers.start
    hidden = [each for each in story.secrets if story.way_key(*each) not in met]
    everything = frozenset([*numbers.items, *numbers.creatures, *(each.name for each in numbers.counters)])
    if not hidden:
        return Knowledge(frozenset([*numbers.places, *numbers.scores]), everything)
    places, things = [start.place], {*start.held, *start.present, *(each.name for each in numbers.counters)}
    for name in (name for name in places if name in numbers.places):
        ways = (way for slot, way in enumerate(numbers.places[name].exits) if (name, slot) not in hidden)
        effects = [*(effect for way in ways for effect in way.outcomes), *numbers.instead(name).values()]
        effects += [
            effect for route in numbers.routes_of(name) if (name, route) not in hidden for effect in route.outcomes
        ]
        things = things.union(*(effect.gains | effect.joins for effect in effects))
        places += dict.fromkeys(each.to for each in effects if each.to is not None and each.to not in places)
    clocks = (each.at_zero for each in numbers.counters if each.at_zero)
    things = things.union(*(each.outcome.gains | each.outcome.joins for each in numbers.resorts))
    return Knowledge(frozenset([*places, *clocks]), frozenset(things))
