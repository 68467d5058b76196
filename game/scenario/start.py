"""Beginning a story part of the way through, for an author who is trying it out."""

from typing import NamedTuple

from game.rules.reach import reach_of
from game.rules.routes import Routes
from game.rules.sets import rules_for
from game.rules.stage import SIDES, Effect, apply
from game.scenario.merging import Merged
from game.scenario.paths import path_problems
from game.scenario.problems import Problem, ScenarioError
from game.scenario.story import Story
from game.text.safe import quoted
from game.text.words import suggestion


class Start(NamedTuple):
    place: str
    gap: int | None = None
    given: tuple[str, ...] = ()  # items, marks, creatures and `COUNTER=N` to have, besides the best kit that can arrive
    withheld: tuple[str, ...] = ()


def _counts(start: Start) -> dict[str, str]:
    return {name.strip(): count.strip() for name, is_set, count in (e.partition("=") for e in start.given) if is_set}


def starting_at(story: Story, start: Start) -> Story:
    """The story from a place on, with the best kit that can arrive there. The names in `start` must be its own."""
    numbers, kit = story.numbers, story.numbers.start
    if start == Start(kit.place) or not isinstance(story.rules, Routes):
        return story
    if start.place != kit.place:
        arrivals = reach_of(story.rules).arrivals.get(numbers.hub_of(start.place)[0]) or [kit.entering(start.place)]
        best = max(
            arrivals,
            key=lambda k: (len(k.held), k.stamina, sorted(k.held), sorted(k.present), k.hunter_stamina, k.counters),
        )
        # Arrivals leave out what only the prose reads, so that is as it was at the start.
        forgotten = story.rules.memory.forgotten[start.place]
        counted = zip(numbers.counters, kit.counters, best.counters, strict=True)
        kit = best._replace(
            place=start.place,
            taken=frozenset(),
            held=best.held | (kit.held & forgotten),
            counters=tuple(first if each.name in forgotten else now for each, first, now in counted),
        )
        numbers = numbers._replace(opening="running")
    given, withheld, counts = frozenset(start.given), frozenset(start.withheld), _counts(start)
    kit = apply(kit, Effect(gains=given.intersection(numbers.items), loses=withheld))
    kit = apply(kit, Effect(joins=given.intersection(numbers.creatures), leaves=withheld))
    counters = zip(numbers.counters, kit.counters, strict=True)
    kit = kit._replace(counters=tuple(0 if c.name in withheld else int(counts.get(c.name, n)) for c, n in counters))
    rules = rules_for(numbers._replace(start=kit, gap=numbers.gap if start.gap is None else (start.gap, start.gap)))
    empty = (side for side in SIDES if not rules.party(side, kit).runners)
    problems = [Problem((side, "creatures"), f"This start leaves the {side} with no creature.") for side in empty]
    if problems := problems or list(path_problems(rules)):
        raise ScenarioError(Merged(story.source, story.origin).placed(problems))
    return story._replace(rules=rules)


def start_problem(story: Story, start: Start) -> str | None:
    numbers, counters = story.numbers, {each.name: each.most for each in story.numbers.counters}
    if not story.rules.uses("places"):
        return f"places play no part under the {numbers.rules} rules."
    if start.place not in numbers.places:
        return f"there is no place called {quoted(start.place)}.{suggestion(start.place, numbers.places)}"
    if start.gap is not None and start.gap not in numbers.gaps:
        return f"the gap must be from 1 to {numbers.widest}."
    for name, count in (_counts(start) | {each: "" for each in start.given if each in counters}).items():
        if name not in counters:
            return f"there is no counter called {quoted(name)}.{suggestion(name, counters)}"
        if count not in map(str, range(counters[name] + 1)):
            return f"give {quoted(name)} a count from 0 to {counters[name]}, as in {quoted(name + '=1')}."
    known = [*numbers.items, *numbers.creatures, *counters]
    for name in (name for name in (*start.given, *start.withheld) if name not in known and "=" not in name):
        return f"there is no item, mark or creature called {quoted(name)}.{suggestion(name, known)}"
    return None
