"""What is allowed in a scenario but probably not meant."""

from collections.abc import Iterator
from typing import Any

from game.author.dead_prose import dead_prose
from game.author.extent import Extent
from game.rules import Routes
from game.rules.model import OPEN, SIDES
from game.rules.reach import places_in_order
from game.scenario.explain import as_written
from game.scenario.load import Story, placed
from game.scenario.problems import KeyPath, Problem
from game.scenario.source import parse_toml
from game.scenario.text import quoted, suggestion

Findings = Iterator[tuple[KeyPath, str]]
ROUTES, QUICK, SAVE, CHASES = ("routes",), ("quick",), ("save",), ("routes", "quick")
# The rule sets that use each key.
USED_BY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("gap", "outrun_at", "detour", "opening", "start", "places", "settings", "stamina"), ROUTES),
    **dict.fromkeys(("speed", "agility", "knacks", "weight", "hinder"), ROUTES),
    **dict.fromkeys(("head_start", "chase_bonus", "shot_difficulty"), QUICK),
    **dict.fromkeys(("stealth", "notice", "tracking", "morale", "wants", "lure", "droppable"), CHASES),
    "dex": SAVE,
    "destinations": ("routes", "save"),
}
ONLY_FOR = {"stealth": "quarry", "dex": "quarry"} | dict.fromkeys(("notice", "tracking", "morale", "wants"), "hunter")
ARMOUR = ("heavy", "medium", "light")
WIDE_LEAD = 12


def warnings(story: Story) -> list[Problem]:
    data, extent = parse_toml(story.source, story.origin), Extent(story.scenario)
    found = [*_ignored_keys(story, data), *_items(story, extent), *_armour(data), *dead_prose(story, extent)]
    if story.scenario.rules == "routes":
        found += [*_unreachable(story, extent), *_knacks(story, extent), *_traps(story, extent)]
    problems = [Problem(as_written(path, data), message, "warning") for path, message in found]
    return placed(problems, story.source, story.origin) if problems else []


def _ignored_keys(story: Story, data: dict[str, Any]) -> Findings:
    rules = story.scenario.rules
    tables: list[tuple[KeyPath, dict[str, Any]]] = [((), data), (("chase",), data.get("chase", {}))]
    for side in SIDES:
        tables.append(((side,), data[side]))
        for group in ("creatures", "items"):
            tables += [((side, group, name), table) for name, table in data[side].get(group, {}).items()]
    for path, table in tables:
        for key in table:
            if rules not in (QUICK if (path, key) == (("hunter",), "items") else USED_BY.get(key, (rules,))):
                yield (*path, key), f"The {rules} rules ignore {quoted(key)} here."
            elif key in ONLY_FOR and path[0] != ONLY_FOR[key]:
                yield (*path, key), f"{quoted(key)} counts only for the {ONLY_FOR[key]}, and is ignored here."


def _items(story: Story, extent: Extent) -> Findings:
    scenario, rules = story.scenario, story.scenario.rules
    needed = {name for place in scenario.places.values() for way in place.exits for name in way.needs}
    wanted = {lure for creature in scenario.creatures.values() if creature.side == "hunter" for lure in creature.wants}
    for name in story.file.quarry.items:
        path, item = ("quarry", "items", name), scenario.items[name]
        uses = {"routes": item.weight or item.is_trick or name in needed, "quick": item.droppable, "save": False}
        if name not in extent.held:
            yield path, "This item is never held: it is not there at the start, and no exit that can be taken gains it."
        elif not item.worth and not uses[rules]:
            yield path, "This item does nothing. Give it a `worth`, or a part to play under these rules."
        if item.lure is None or rules == "save":
            continue
        if item.lure not in wanted:
            yield (*path, "lure"), f"No hunter wants {quoted(item.lure)}.{suggestion(item.lure, sorted(wanted))}"
        elif item.droppable and not item.worth and name not in needed:
            yield (*path, "lure"), "A wanted lure with no `worth` is a free morale roll, and always right to drop."


def _armour(data: dict[str, Any]) -> Findings:
    for name, creature in data["quarry"]["creatures"].items():
        if str(creature.get("chase_bonus")).strip().casefold() in ARMOUR and creature.get("stealth", 0) < 0:
            message = "Armour's rattle does not matter at a distance or in a city, so it is no reason to lower this."
            yield ("quarry", "creatures", name, "stealth"), message


def _unreachable(story: Story, extent: Extent) -> Findings:
    for name, place in story.scenario.places.items():
        if name not in extent.places:
            yield ("places", name), "This place is unreachable: no exit that can be taken leads here."
            continue
        for slot in range(len(place.exits)):
            if (name, slot) not in extent.exits:
                yield (
                    ("places", name, "exits", slot),
                    "This exit is never on offer: the quarry cannot have all it needs.",
                )
    for name in story.scenario.destinations:
        if name not in extent.endings:
            yield ("destinations", name), "This destination is unreachable: no exit that can be taken leads here."


def _knacks(story: Story, extent: Extent) -> Findings:
    for name, creature in story.scenario.creatures.items():
        kinds = extent.kinds[creature.side]
        for kind in (kind for kind in creature.knacks if kind not in kinds):
            message = f"The kind {quoted(kind)} never comes up for this side.{suggestion(kind, sorted(kinds))}"
            yield (creature.side, "creatures", name, "knacks", kind), message


def _traps(story: Story, extent: Extent) -> Findings:
    scenario, rules = story.scenario, Routes(story.scenario)
    lead, stage = max(((rules.lead(stage), stage) for stage in extent.arrivals), key=lambda each: abs(each[0]))
    if abs(lead) >= max(WIDE_LEAD, scenario.outrun_at / 3):
        runners = rules.party("quarry" if lead > 0 else "hunter", stage.present).runners
        fastest = max(runners, key=lambda name: runners[name].speed)
        message = f"Speeds differ by {abs(lead)}, all of which moves the gap in one turn. 12 against 15 is a chase."
        yield (runners[fastest].side, "creatures", fastest, "speed"), message
    barriers = (way.barrier for name in extent.places for way in scenario.places[name].exits if way.barrier)
    if scenario.detour is None and not scenario.start.hunter_stamina and all(each.around is None for each in barriers):
        lacks = "With no `detour`, stamina or barrier to go `around`"
        yield ("hunter",), f"{lacks}, the hunter has nothing to decide, and is dull to play."
    best_ahead = {name: scenario.scores[name] for name in scenario.destinations}
    for name in reversed(places_in_order(scenario)):
        place = scenario.places[name]
        ahead = (best_ahead.get(outcome.to, 0.0) for way in place.exits for outcome in way.outcomes)
        best_ahead[name] = max(ahead, default=0.0)
        if name in extent.places and place.outrun and place.length and best_ahead[name] > scenario.scores["outrun"]:
            hang_back = "a perfect hunter will hang back to force it" if place.setting != OPEN else "a wide gap hurts"
            yield (
                ("places", name),
                f"`outrun` scores less than a destination ahead, so {hang_back}. Set outrun = false here.",
            )
