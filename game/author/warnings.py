"""What is allowed in a scenario but probably not meant."""

from collections.abc import Iterator
from typing import Any

from game.author.catalogue_warnings import catalogue_warnings
from game.author.dead_prose import dead_prose
from game.author.trail_warnings import trail_warnings
from game.narration.cast import Cast
from game.rules.model import NO_BONUS, OPEN, CounterRule, Exit, Habit, Numbers, Resort, Row
from game.rules.sets import RULES_BY_NAME
from game.rules.stage import SIDES
from game.scenario.check.explain import as_written
from game.scenario.extent import Extent
from game.scenario.fields import lines_of, named_in
from game.scenario.merging import Merged
from game.scenario.problems import KeyPath, Problem
from game.scenario.story import Story
from game.tables import entries
from game.text.safe import quoted
from game.text.template import PRONOUNS, Slot, parse_line
from game.text.words import suggestion

Findings = Iterator[tuple[KeyPath, str]]
SOME_RULES = frozenset[str]().union(*(each.keys for each in RULES_BY_NAME.values()))  # the keys that not all rules use
ONLY_FOR = {"stealth": "quarry", "dex": "quarry"} | dict.fromkeys(("notice", "tracking", "morale", "wants"), "hunter")
ARMOUR = ("heavy", "medium", "light")
WIDE_LEAD = 12


def warnings(story: Story) -> list[Problem]:
    merged, extent = Merged(story.source, story.origin), Extent(story.rules)
    data = merged.data
    found = [
        *_ignored_keys(story, data),
        *_items(story, extent),
        *_armour(data),
        *_marks(story, extent),
        *_pronouns(story),
        *_twice(data),
        *dead_prose(story, extent),
    ]
    if story.rules.uses("places"):
        found += [*_unreachable(story, extent), *_knacks(story, extent), *_traps(story, extent), *_idle_keys(story)]
        found += [*trail_warnings(story, extent), *_open_ground(story)]
    elif story.rules.uses("destinations") and not story.numbers.destinations:
        found.append(
            (("rules",), "With no destination to run to, the quarry is always caught. Add [destinations.NAME].")
        )
    problems = [Problem(as_written(path, data), message, "warning") for path, message in found]
    return merged.placed(problems) + (
        catalogue_warnings(story) if story.file.language != "en" or story.file.catalogues else []
    )


def _twice(value: object, path: KeyPath = ()) -> Findings:
    for key, child in entries(value):
        if key in ("gains", "loses") and isinstance(child, list) and len(set(map(str, child))) < len(child):
            yield (*path, key), "Marks and items do not stack, so naming one twice does nothing more. Use a counter."
        elif not isinstance(child, str):
            yield from _twice(child, (*path, key))


def _open_ground(story: Story) -> Findings:
    for name, table in story.file.places.items():
        if (
            story.numbers.places[name].setting == OPEN
            and table.length
            and (table.setting or "").strip().casefold() != OPEN
        ):
            message = f"{quoted(table.setting or '')} means open ground, with no routes, checks or hiding."
            yield (
                ("places", name, "setting"),
                f"{message} Write `open` if that is meant, or name a setting such as `rocky`.",
            )


def _ignored_keys(story: Story, data: dict[str, Any]) -> Findings:
    rules = story.numbers.rules
    tables: list[tuple[KeyPath, dict[str, Any]]] = [((), data), (("chase",), data.get("chase", {}))]
    for side in SIDES:
        tables.append(((side,), data[side]))
        for group in ("creatures", "items", "marks", "counters"):
            tables += [((side, group, name), table) for name, table in data[side].get(group, {}).items()]
    for path, table in tables:
        for key in table:
            is_bonus = key == "stealth" and "creatures" not in path
            needs = "chase_bonus" if (path, key) == (("hunter",), "items") else "speed" if is_bonus else key
            if needs in SOME_RULES and not story.rules.uses(needs) and not (key == "start" and "counters" in path):
                yield (*path, key), f"The {rules} rules ignore {quoted(key)} here."
            elif key in ONLY_FOR and path[0] != ONLY_FOR[key]:
                yield (*path, key), f"{quoted(key)} counts only for the {ONLY_FOR[key]}, and is ignored here."


def _items(story: Story, extent: Extent) -> Findings:
    numbers, needed, read = story.numbers, _read_by_rules(story.numbers), _read_by_prose(story)
    wanted = {lure for creature in numbers.creatures.values() if creature.side == "hunter" for lure in creature.wants}
    for name in story.file.quarry.items:
        path, item = ("quarry", "items", name), numbers.items[name]
        is_used = story.rules.dropping(numbers.start, name) or (
            story.rules.uses("weight") and (item.weight or name in needed)
        )
        if name not in extent.ever:
            yield path, "This item is never held: it is not there at the start, and no exit that can be taken gains it."
        elif not (item.worth or is_used or item.bonus != NO_BONUS or name in read):
            yield path, "This item does nothing. Give it a `worth`, or a part to play under these rules."
        if item.lure is None or not story.rules.uses("lure"):
            continue
        if item.lure not in wanted:
            yield (*path, "lure"), f"No hunter wants {quoted(item.lure)}.{suggestion(item.lure, sorted(wanted))}"
        elif item.droppable and not item.worth and name not in needed:
            yield (*path, "lure"), "A wanted lure with no `worth` is a free morale roll, and always right to drop."


def _read_by_rules(numbers: Numbers) -> set[str]:
    places = numbers.places.values()
    things: list[Exit | Row | Habit | Resort | CounterRule] = [*numbers.habits, *numbers.resorts, *numbers.counters]
    things += [*(way for place in places for way in place.exits), *(row for place in places for row in place.rows)]
    return {name for each in things for name in each.condition.names}


def _read_by_prose(story: Story) -> set[str]:
    """The IDs that some line asks about or names."""
    lines = [line for _, line in lines_of(story.file)]
    asked = {fact.partition(":")[2] for fact in story.conditions()}
    slots = (piece for line in lines for piece in parse_line(line.words) if isinstance(piece, Slot))
    return asked | {named_in(slot.noun, story.numbers.items)[0] for slot in slots if slot.noun.startswith("@")}


def _marks(story: Story, extent: Extent) -> Findings:
    numbers, read = story.numbers, _read_by_prose(story) | _read_by_rules(story.numbers)
    for name, mark in numbers.items.items():
        if mark.is_mark and name not in extent.ever:
            yield (
                (mark.side, "marks", name),
                "This mark is never held: it is not there at the start, and nothing gains it.",
            )
        elif mark.is_mark and not (mark.worth or mark.bonus != NO_BONUS or name in read):
            yield (mark.side, "marks", name), "Nothing reads this mark: no number, `needs`, `unless` or line of prose."


def _pronouns(story: Story) -> Findings:
    slots = (piece for _, line in lines_of(story.file) for piece in parse_line(line.words) if isinstance(piece, Slot))
    spoken_of = {slot.noun.lower().removeprefix("@") for slot in slots if slot.form in PRONOUNS[1:]}
    cast = Cast(story, None)
    for name, creature in story.numbers.creatures.items() if cast.is_english else ():
        noun, table = cast.creature(name), story.file.creature(name)
        is_alone = (
            cast.members(creature.side, story.numbers.start.present) == [name] and creature.side != story.file.play_as
        )
        is_meant = name.lower() in spoken_of or (is_alone and creature.side in spoken_of)
        if is_meant and noun.pronoun == "they" and not (noun.plural or table.pronoun):
            yield (creature.side, "creatures", name), 'Your prose calls this one "them". Give it a `pronoun`.'


def _idle_keys(story: Story) -> Findings:
    file, numbers = story.file, story.numbers
    used = {place.chapter for place in file.places.values()}
    for name, chapter in file.chapters.items():
        yield from [(("chapters", name), "No place is in this chapter.")] * (name not in used)
        for ending, effect in numbers.chapters[name].items():
            if effect.gap is not None and effect.to not in numbers.places:
                yield ("chapters", name, ending, "gap"), "A destination ends the chase, whatever the gap."
        if not chapter.name and (chapter.text or chapter.close or chapter.recap):
            yield (
                ("chapters", name),
                "Without a `name` there is no heading, and its `text`, `close` and `recap` are not told.",
            )
    for name, table in file.places.items():
        path, place = ("places", name), numbers.places[name]
        idle = {
            "routes": (not place.has_routes, "Open ground and scenes have no routes."),
            "detour": (not place.has_routes, "Open ground and scenes have no routes to cut by."),
            "chosen_by": (not place.exits, "This place has no exits to choose among."),
            "quiet": (place.length != 0, "Only a scene, with length = 0, can be quiet."),
        }
        yield from (((*path, key), why) for key, (is_idle, why) in idle.items() if is_idle and key in vars(table))
        for index, row in enumerate(place.rows):
            if row.route.passed.hide and not place.cover:
                yield (*path, "routes", index, "pass", "hide"), "There is no cover here, so nobody can hide."
        for slot, way in enumerate(place.exits):
            if way.weight != 1 and place.chosen_by != "dice":
                yield (*path, "exits", slot, "weight"), 'A weight counts only where chosen_by = "dice".'
            if way.outcome.gap is not None and way.outcome.to not in numbers.places:
                yield (*path, "exits", slot, "gap"), "A destination ends the chase, whatever the gap."


def _armour(data: dict[str, Any]) -> Findings:
    for name, creature in data["quarry"]["creatures"].items():
        if str(creature.get("chase_bonus")).strip().casefold() in ARMOUR and creature.get("stealth", 0) < 0:
            message = "Armour's rattle does not matter at a distance or in a city, so it is no reason to lower this."
            yield ("quarry", "creatures", name, "stealth"), message


def _unreachable(story: Story, extent: Extent) -> Findings:
    for name, place in story.numbers.places.items():
        if name not in extent.places:
            yield ("places", name), "This place is unreachable: no exit that can be taken leads here."
            continue
        for slot in range(len(place.exits)):
            if (name, slot) not in extent.exits:
                yield (
                    ("places", name, "exits", slot),
                    "This exit is never on offer: the quarry cannot have all it needs.",
                )
        for index in (index for index in range(len(place.rows)) if (name, index) not in extent.rows):
            yield (
                ("places", name, "routes", index),
                "This route never comes up: no trail has its faces, its conditions never hold, or earlier rows take "
                "them."
                if place.trails
                else "This route is never dealt: its terms never hold, or earlier rows take its faces.",
            )
    for name in story.numbers.destinations:
        if name not in extent.endings:
            yield ("destinations", name), "This destination is unreachable: no exit that can be taken leads here."


def _knacks(story: Story, extent: Extent) -> Findings:
    for name, creature in story.numbers.creatures.items():
        kinds = extent.kinds[creature.side]
        for kind in (kind for kind in creature.knacks if kind not in kinds):
            message = f"The kind {quoted(kind)} never comes up for this side.{suggestion(kind, sorted(kinds))}"
            yield (creature.side, "creatures", name, "knacks", kind), message


def _traps(story: Story, extent: Extent) -> Findings:
    numbers, lead, fastest = story.numbers, extent.lead, extent.fastest
    if lead >= max(WIDE_LEAD, numbers.outrun_at / 3):
        message = f"Speeds differ by {lead}, all of which moves the gap in one turn. 12 against 15 is a chase."
        yield (numbers.creatures[fastest].side, "creatures", fastest, "speed"), message
    barriers = (way.barrier for name in extent.places for way in numbers.places[name].exits if way.barrier)
    places = [numbers.places[name] for name in extent.places]
    has_say = (
        any(place.detour is not None or place.chosen_by == "hunter" for place in places) or numbers.start.hunter_stamina
    )
    if not has_say and all(each.around is None for each in barriers):
        lacks = "With no `detour`, stamina or barrier to go `around`"
        yield ("hunter",), f"{lacks}, the hunter has nothing to decide, and is dull to play."
    best_ahead = {name: numbers.scores[name] for name in numbers.destinations}
    for name in reversed(numbers.places_in_order()):
        place = numbers.places[name]
        ahead = (best_ahead.get(effect.to or "", 0.0) for effect in numbers.ways_on(name))
        best_ahead[name] = max(ahead, default=0.0)
        ends_so = place.outrun and "outrun" not in numbers.instead(name)
        if name in extent.places and ends_so and place.length and best_ahead[name] > numbers.scores["outrun"]:
            hang_back = "a perfect hunter will hang back to force it" if place.setting != OPEN else "a wide gap hurts"
            yield (
                ("places", name),
                f"`outrun` scores less than a destination ahead, so {hang_back}. Set outrun = false here.",
            )
