"""What only the prose remembers. Leaving it out of a stage changes no value, and keeps the stages few."""

from game.rules.model import NO_BONUS, Exit, Numbers
from game.rules.stage import Effect, Names, Stage


def _is_idle(way: Exit, place: str, forgotten: Names) -> bool:
    """Whether an exit comes back to its scene with no number changed."""
    return way.barrier is None and all(
        effect._replace(gains=effect.gains - forgotten, loses=effect.loses - forgotten) == Effect(to=place)
        for effect in way.outcomes
    )


class Memory:
    def __init__(self, numbers: Numbers) -> None:
        self.forgotten: dict[str, Names] = {}  # by place: the marks that no number from there on depends on
        self.idle: dict[str, frozenset[int]] = {}
        items = numbers.items.items()
        bare = frozenset(name for name, item in items if item.is_mark and not item.worth and item.bonus == NO_BONUS)
        for name in reversed(numbers.places_in_order()):
            place = numbers.places[name]
            forgotten = bare.intersection(*(self.forgotten[to] for to in numbers.leads_to(name)))
            forgotten = forgotten.difference(*(row.terms.names for row in place.rows))
            # An exit that changes a number makes its own terms count, and with them any exit that meets those.
            while True:
                idle = frozenset(slot for slot, way in enumerate(place.exits) if _is_idle(way, name, forgotten))
                read = [way.terms.names for slot, way in enumerate(place.exits) if slot not in idle]
                if all(map(forgotten.isdisjoint, read)):
                    break
                forgotten = forgotten.difference(*read)
            self.forgotten[name], self.idle[name] = forgotten, idle

    def plain(self, stage: Stage) -> Stage:
        """The stage with such marks left out, and idle exits as if used up."""
        forgotten, idle = self.forgotten[stage.place], self.idle[stage.place]
        if idle <= stage.taken and forgotten.isdisjoint(stage.held):
            return stage
        return stage._replace(held=stage.held - forgotten, taken=stage.taken | idle)
