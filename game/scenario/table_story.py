"""A referee's set-up, written as an ordinary scenario."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import tomli_w

from game.names import RuleSet
from game.rules.sets import RULES_BY_NAME
from game.rules.stage import SIDES, Side
from game.scenario.load import parse
from game.scenario.merging import Merged
from game.scenario.problems import ScenarioError
from game.scenario.schema import ChaseTable, CreatureTable
from game.scenario.story import Story
from game.scenario.table import ASKED, MOST_MEMBERS, NUMBERS, PLACE_NAMES, SKILLS, Member, SetUp, SetUpError
from game.tables import keys_of
from game.text.messages import _, labelled


def _side(side: Side, members: Sequence[Member], rules: RuleSet, taken: set[str]) -> dict[str, Any]:
    def fresh(name: str) -> str:
        taken.add(key := next(each for each in (name, *(f"{name}_{n}" for n in range(2, 200))) if each not in taken))
        return key

    if len(members) > MOST_MEMBERS:
        raise SetUpError(_("A side can have up to {most} members.", most=MOST_MEMBERS))
    table: dict[str, Any] = {"creatures": {}}
    items: dict[str, dict[str, str]] = {}
    for member in members:
        given = {key: keys_of(CreatureTable)[key].default for key in ASKED[rules][side]} | dict(member.numbers)
        creature = {key: each for key, each in given.items() if key in NUMBERS}
        creature |= {"name": member.name, "plural": False} if member.name else {"pronoun": "it"}
        creature |= (
            {"knacks": knacks} if (knacks := {key: each for key, each in given.items() if key in SKILLS}) else {}
        )
        creature |= {"wants": list(member.wants)} if member.wants else {}
        table["creatures"][fresh(re.sub(r"\W+", "_", member.name.casefold()) or side)] = creature
        if "stamina" in given:
            table["stamina"] = min(table.get("stamina", given["stamina"]), given["stamina"])
        for number in range(len(items) + 1, len(items) + 1 + int(given.get("items", 0))):
            items[fresh(f"{side}_item_{number}")] = {"name": _("item {number}", number=number)}
        for thing in member.holds:
            name = (
                _("{owner}'s {thing}", owner=member.name, thing=thing) if member.name else _("the {thing}", thing=thing)
            )
            items[fresh(thing)] = {"name": name} | ({"lure": thing} if side == "quarry" else {})
    if len(members) > 1:
        table["name"] = _("the party") if side == "quarry" else _("the hunters")
        table["plural"] = side == "hunter"
    return table | ({"items": items} if items else {})


def _data(setup: SetUp) -> dict[str, Any]:
    uses, data = RULES_BY_NAME[setup.rules].keys, dict[str, Any](format=3, title=_("At the table"))
    if story := setup.scenario:
        data = deepcopy(Merged(story.source, story.origin).data)
        data = {key: each for key, each in data.items() if key not in ("include", "catalogues", "id")}
    data["rules"], chase = setup.rules, data.setdefault("chase", {})
    if setup.gap and "gap" in uses:
        chase["gap"], usual = (
            list(dict.fromkeys(setup.gap)) if setup.gap[0] < setup.gap[1] else setup.gap[0],
            chase.get("outrun_at", ChaseTable.outrun_at),
        )
        chase["outrun_at"] = usual if setup.gap[1] < usual else setup.gap[1] + ChaseTable.outrun_at // 2
    chase |= {
        key: given
        for key in ("outrun_at", "opening", "detour", "head_start")
        if key in uses and (given := getattr(setup, key)) is not None
    }
    taken = {
        name
        for side in SIDES
        if not getattr(setup, side)
        for key in ("creatures", "items")
        for name in data.get(side, {}).get(key, ())
    }
    for side in (side for side in SIDES if getattr(setup, side) or side not in data):
        kept = {
            key: each
            for key, each in data.get(side, {}).items()
            if key in ("marks", "counters", "habits", "last_resorts")
        }
        data[side] = kept | _side(side, getattr(setup, side) or [Member()], setup.rules, taken)
    if "places" in uses and (setup.setting or not data.get("places")):
        # Open ground cannot stand alone in a scenario, but its numbers can still be checked.
        name = setup.setting or "forest"
        setting, places = "forest" if setup.is_open_ground else name, data.get("places", {})
        if len(places) > 1 or any("exits" in each for each in places.values()):
            for place in (each for each in places.values() if each.get("length") != 0):
                place["setting"] = setting
        else:
            data["places"] = {
                name: {"setting": setting} | ({"name": _(PLACE_NAMES[name])} if name in PLACE_NAMES else {})
            }
            chase.pop("start", None)
    if "dex" in uses and not data.get("destinations"):
        data["destinations"] = {"safety": {"name": _("safety")}}
    return {key: each for key, each in data.items() if each != {}}


def table_story(setup: SetUp) -> Story:
    """Raises SetUpError."""
    try:
        return parse(tomli_w.dumps(_data(setup)), "table.toml")
    except ScenarioError as error:
        path, message = error.problems[0].path, error.problems[0].message
        raise SetUpError(
            labelled(" ".join(str(each) for each in dict.fromkeys([*path[2:3], *path[-1:]])), message)
        ) from None


def checked_numbers(member: Member) -> dict[str, int]:
    """As a creature would have them. Raises SetUpError."""
    creature = table_story(SetUp(quarry=(member._replace(name=""),))).numbers.creatures["quarry"]
    return {
        key: creature.knacks[key] if key in SKILLS else getattr(creature, key)
        for key in member.numbers
        if key in (*NUMBERS, *SKILLS)
    }
