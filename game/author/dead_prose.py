"""Lines of prose that can never be told, or not as they were meant."""

import re
from collections.abc import Iterator

from game.author.extent import Extent
from game.scenario.lines import lines_of, nouns_at
from game.scenario.load import Story
from game.scenario.problems import KeyPath
from game.scenario.prose import NOUNS
from game.scenario.text import listing, quoted

ROLES = ("quarry", "hunter", "actor", "other")
EXCLUSIVE = (
    {"near", "middling", "far"},
    {"widened", "narrowed", "steady"},
    {"faster", "slower"},
    {"cut", "followed"},
    {"quarry.you", "hunter.you"},
    {"actor.quarry", "actor.hunter"},
    *({f"{role}.passed", f"{role}.failed"} for role in ROLES),
    *({f"{role}.{body}" for body in ("person", "beast", "mounted", "flying")} for role in ROLES),
)
ONE_VALUE = ("at", "setting", "kind", "obstacle", "item", "creature", "rules", "distance", "turn", "toward")
NEEDS_NOUN = {"item": "item", "creature": "creature", "obstacle": "obstacle", "kind": "obstacle"}
CUT_MOTIVES = ("why:easier", "why:hinder")
_SINGLE_BRACES = re.compile(rf"(?<!\{{)\{{(?:{'|'.join(NOUNS)})(?:[.:'][\w|]+)?\}}", re.IGNORECASE)


def dead_prose(story: Story, extent: Extent) -> Iterator[tuple[KeyPath, str]]:
    for path, line in lines_of(story.file):
        if cause := _clash(line.when) or _impossible(path, line.when, extent) or _out_of_the_way(path, extent):
            yield path, f"This line is unreachable: {cause}."
        if single := _SINGLE_BRACES.search(line.text):
            yield path, f"{quoted(single[0])} will be shown as typed. A placeholder has double braces."


def _clash(conditions: list[str]) -> str | None:
    groups = [*EXCLUSIVE, *({each, f"not {each}"} for each in conditions)]
    groups += [{each for each in conditions if each.startswith(f"{word}:")} for word in ONE_VALUE]
    clashing = next((sorted(both) for group in groups if len(both := group.intersection(conditions)) > 1), None)
    return f"{listing(map(quoted, clashing))} never hold together" if clashing else None


def _impossible(path: KeyPath, conditions: list[str], extent: Extent) -> str | None:
    scenario = extent.scenario
    droppable = {name for name in extent.held if scenario.items[name].droppable}
    possible = {
        "holds": extent.held,
        "dropped": {name for name in droppable if scenario.rules == "quick" or scenario.items[name].is_trick},
        "with": extent.present,
        "visited": extent.places,
        "at": {str(path[1])} if path[0] == "places" else extent.places,
    }
    for condition in conditions:
        word, _, name = condition.partition(":")
        moments = ("cut", "cut_alongside") if condition in CUT_MOTIVES else ("quarry_choice",)
        out_of_place = NEEDS_NOUN.get(word, "place") not in nouns_at(path) or (
            word == "why" and path[-2] not in moments
        )
        if out_of_place or (word in possible and name not in possible[word]):
            return f"{quoted(condition)} never holds here"
        if (
            condition.startswith(("actor.", "other."))
            and "actor" not in nouns_at(path)
            and path[-2] not in ("joins", "leaves")
        ):
            return f"there is no actor here for {quoted(condition)}"
    return None


def _out_of_the_way(path: KeyPath, extent: Extent) -> str | None:
    scenario, key = extent.scenario, path[-2]
    if path[0] == "endings" and path[1] not in extent.endings and key == "text":
        return "the chase cannot end this way"
    if path[0] == "settings" and path[1] not in scenario.settings:
        return "no place has this setting"
    if path[:2] == ("quarry", "items") and key == "dropped":
        item = scenario.items[str(path[2])]
        return None if item.is_trick or (item.droppable and scenario.rules == "quick") else "the item cannot be dropped"
    if path[0] != "places":
        return None
    place = scenario.places[str(path[1])]
    if key == "ambience" and place.length == 0:
        return "a scene has no turns"
    if key == "fork" and place.length is None:
        return "the place has no exits"
    if "barrier" in path[4:]:
        way = place.exits[int(path[3])]
        if way.outcome.to not in scenario.places:
            return "a destination ends the chase before the hunter meets the barrier"
        if key == "skirted" and way.barrier and way.barrier.around is None:
            return "the barrier has no `around`"
    return None
