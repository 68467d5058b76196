"""What only the prose remembers. Leaving it out of a stage changes no value, and keeps the stages few."""

from operator import mul

from game.rules.condition import Condition
from game.rules.model import NO_BONUS, CounterRule, Exit, Item, Numbers
from game.rules.stage import NOTHING, Effect, Names, Stage


def _is_idle(way: Exit, hub: tuple[str, ...], forgotten: Names) -> bool:
    """Whether an exit comes back to its scene or hub with no number changed."""

    def counted(effect: Effect) -> Effect:
        add = tuple(each for each in effect.add if each.name not in forgotten)
        return effect._replace(gains=effect.gains - forgotten, loses=effect.loses - forgotten, add=add, to=None)

    return way.barrier is None and all(each.to in hub and counted(each) == NOTHING for each in way.outcomes)


def _read_by(condition: Condition, outcome: Effect) -> Names:
    return condition.names.union(each.name for each in outcome.add if each.amount < 0)


class Memory:
    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.forgotten: dict[str, Names] = {}  # by place: the marks and counters that no number from there on needs
        self.idle: dict[str, frozenset[int]] = {}
        things: list[tuple[str, Item | CounterRule]] = [
            (name, item) for name, item in numbers.items.items() if item.is_mark
        ]
        things += [(each.name, each) for each in numbers.counters]
        self._bare = frozenset(name for name, each in things if not each.worth and each.bonus == NO_BONUS)
        for name in reversed(numbers.places_in_order()):
            if name not in self.forgotten:
                self._look_ahead(name)
        self._counted = {
            name: tuple(each.name not in names for each in numbers.counters) for name, names in self.forgotten.items()
        }
        self._first = {name: numbers.hub_of(name)[0] for name in numbers.places}

    def _look_ahead(self, name: str) -> None:
        numbers, hub, clocks = self.numbers, self.numbers.hub_of(name), self.numbers.clocks_in(name)
        forgotten = self._bare.intersection(*(self.forgotten[to] for to in numbers.leads_to(name))).difference(
            *(row.condition.names for row in numbers.places[name].rows),
            *(habit.condition.names for habit in numbers.habits_in(name)),
            *(_read_by(resort.condition, resort.outcome) for resort in numbers.resorts_in(name)),
            (each.name for each in clocks if each.at_zero),
        )
        ways = list(enumerate(way for room in hub for way in numbers.places[room].exits))
        # Whatever changes a number makes its own conditions count, and with them anything that meets those.
        while True:
            idle = frozenset(number for number, way in ways if _is_idle(way, hub, forgotten))
            read = [_read_by(way.condition, way.outcome) for number, way in ways if number not in idle]
            read += [each.condition.names for each in clocks if each.name not in forgotten]
            if all(map(forgotten.isdisjoint, read)):
                break
            forgotten = forgotten.difference(*read)
        for room in hub:
            self.forgotten[room], self.idle[room] = forgotten, idle

    def is_idle(self, place: str, slot: int) -> bool:
        return self.numbers.exit_number(place, slot) in self.idle[place]

    def plain(self, stage: Stage) -> Stage:
        """The stage with all that left out, idle exits as if used up, and a hub by its first scene."""
        place, counters = stage.place, stage.counters
        forgotten, idle, first = self.forgotten[place], self.idle[place], self._first[place]
        if not all(self._counted[place]):
            counters = tuple(map(mul, counters, self._counted[place]))
        if idle <= stage.taken and forgotten.isdisjoint(stage.held) and counters == stage.counters and first == place:
            return stage
        return stage._replace(place=first, held=stage.held - forgotten, taken=stage.taken | idle, counters=counters)
