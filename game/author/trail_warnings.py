"""What is allowed with trails and counters, but probably not meant."""

from collections.abc import Iterator

from game.scenario.extent import Extent
from game.scenario.problems import KeyPath
from game.scenario.story import Story


def trail_warnings(story: Story, extent: Extent) -> Iterator[tuple[KeyPath, str]]:
    numbers = story.numbers
    places = [name for name in extent.places if numbers.places[name].trails]
    for slot in range(len(numbers.resorts)):
        if slot not in extent.resorts:
            yield ("quarry", "last_resorts", slot), "This last resort is never on offer. They count only on trails."
        elif slot in extent.free_resorts:
            advice = "Give it a `when` that it makes false, or a cost in stamina or a counter."
            yield ("quarry", "last_resorts", slot), f"This last resort can be free, and so taken for ever. {advice}"
    for slot, habit in enumerate(numbers.habits):
        if not any(habit in numbers.habits_in(name) and numbers.places[name].detour is not None for name in places):
            yield ("hunter", "habits", slot), "This habit never binds. Habits count only on trails, with a `detour`."
    changed = {each.name for name in numbers.places for effect in numbers.effects_in(name) for each in effect.add}
    for counter in numbers.counters:
        path = (counter.side, "counters", counter.name)
        if not (counter.each_turn or counter.name in changed):
            yield path, "Nothing changes this counter: no outcome has it in `add`, and it has no `each_turn`."
        if counter.condition.when and not (counter.each_turn or counter.at_zero):
            yield (
                (*path, "when"),
                "A counter's `when` governs only its `each_turn` and `at_zero`, and this has neither.",
            )
