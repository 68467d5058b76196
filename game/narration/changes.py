"""What differs between two stages, as far as a player is shown it."""

from typing import Literal, NamedTuple

from game.narration.cast import Cast
from game.rules.stage import SIDES, Side, Stage


class Difference(NamedTuple):
    what: Literal["gets", "loses", "is rid of", "stamina", "count", "joins", "leaves"]
    side: Side
    names: tuple[str, ...] = ()
    amount: int = 0
    now: int = 0


def changes_between(cast: Cast, before: Stage, after: Stage) -> list[Difference]:
    """All but the gap, the place and progress."""
    numbers, lost, found = cast.story.numbers, before.held - after.held, list[Difference]()
    burdens = {name for name in lost if numbers.items[name].is_burden}
    for side in SIDES:
        own = [name for name, item in numbers.items.items() if item.side == side] if before.held != after.held else []
        for difference, names in (
            (Difference("gets", side), after.held - before.held),
            (Difference("loses", side), lost - burdens),
            (Difference("is rid of", side), burdens),
        ):
            if shown := tuple(name for name in own if name in names and cast.shows(before, name)):
                found.append(difference._replace(names=shown))
        if change := after.stamina_of(side) - before.stamina_of(side):
            found.append(Difference("stamina", side, (), change, after.stamina_of(side)))
        for counter, was, now in zip(numbers.counters, before.counters, after.counters, strict=True):
            if counter.side == side and was != now and cast.shows(before, counter.name):
                found.append(Difference("count", side, (counter.name,), now - was, now))
        for difference, names in (
            (Difference("joins", side), after.present - before.present),
            (Difference("leaves", side), before.present - after.present),
        ):
            if who := tuple(name for name, each in numbers.creatures.items() if name in names and each.side == side):
                found.append(difference._replace(names=who))
    return found
