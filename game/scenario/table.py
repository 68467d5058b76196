"""A chase at the table: a few numbers, written out as an ordinary scenario."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import tomli_w

from game.rules.model import OPEN, Opening, RuleSet
from game.rules.stage import SIDES, Side
from game.scenario.fields import keys_of
from game.scenario.library import BUILT_IN_SETTINGS, OTHER_NAMES, setting_named
from game.scenario.load import parse
from game.scenario.problems import ScenarioError
from game.scenario.schema import ChaseTable, CreatureTable
from game.scenario.story import Story
from game.text.safe import quoted
from game.text.words import listing, suggestion

# What each rule set asks of each side, in the order that bare numbers are read.
ASKED: dict[str, dict[Side, tuple[str, ...]]] = {
    "routes": {"quarry": ("speed", "agility", "stealth"), "hunter": ("speed", "agility", "notice")},
    "quick": {"quarry": ("chase_bonus", "stealth"), "hunter": ("chase_bonus", "morale", "notice")},
    "save": {"quarry": ("dex",), "hunter": ()},
}
OTHER_KEYS = ("tracking", "shot_difficulty", "stamina", "items")
MOST_ITEMS = 12


class SetUpError(ValueError):
    pass


class SetUp(NamedTuple):
    rules: RuleSet = "routes"
    setting: str = "forest"
    gap: tuple[int, int] = (15, 25)
    opening: Opening = "running"
    head_start: bool = False
    detour: int | None = None
    quarry: Mapping[str, int | str] = {}
    hunter: Mapping[str, int | str] = {}

    @property
    def is_open_ground(self) -> bool:
        return self.rules == "routes" and setting_named(self.setting, ()) == OPEN

    def number(self, side: Side, key: str) -> Any:
        return getattr(self, side).get(key, keys_of(CreatureTable)[key].default)


def read_setting(text: str) -> str:
    if (name := text.strip().casefold()) not in (known := (*BUILT_IN_SETTINGS, OPEN)) and name not in OTHER_NAMES:
        raise SetUpError(f"There is no setting called {quoted(text)}.{suggestion(text, known)}")
    return name


def read_gap(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,3})(?:\s*(?:-|to|,| )\s*(\d{1,3}))?\s*", text)
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]) < 480:
        raise SetUpError(f"{quoted(text)} is not a gap. Give a number from 1 to 479, or a range such as 15-25.")
    return int(found[1]), int(found[2] or found[1])


def read_numbers(text: str, rules: RuleSet, side: Side) -> dict[str, int | str]:
    """From `14 2 1`, or from `speed=14, stamina=2`."""
    asked, numbers = ASKED[rules][side], dict[str, int | str]()
    known = [*dict.fromkeys(key for each in ASKED.values() for key in each[side]), *OTHER_KEYS]
    words = re.sub(r"\s*[=:]\s*", "=", text.casefold().replace("−", "-")).replace(",", " ").split()
    if 1 < sum("=" not in word for word in words) < len(asked):
        raise SetUpError(f"Give all of {listing(asked)} in that order, or name each, as in `{asked[-1]}=15`.")
    for index, word in enumerate(words):
        key, _, value = word.rpartition("=")
        key = key.replace("-", "_") or (asked[index] if index < len(asked) else "")
        if key not in known:
            advice = suggestion(key, known) if key else " Name any others, as in `tracking=3`."
            raise SetUpError(f"The {side} has no number for {quoted(word)}.{advice}")
        if not (is_number := re.fullmatch(r"[-+]?\d{1,6}", value)) and key != "chase_bonus":
            raise SetUpError(f"The {side}'s {key} needs a whole number, not {quoted(value)}.")
        numbers[key] = int(value) if is_number else value
    if not 0 <= int(numbers.get("items", 0)) <= MOST_ITEMS:
        raise SetUpError(f"The {side}'s items must be from 0 to {MOST_ITEMS}.")
    return numbers


def outrun_at(setup: SetUp) -> int:
    usual = ChaseTable.model_construct().outrun_at
    return usual if setup.gap[1] < usual else setup.gap[1] + usual // 2


def table_story(setup: SetUp) -> Story:
    """Raises SetUpError."""
    data: dict[str, Any] = {"format": 2, "title": "At the table", "rules": setup.rules}
    if setup.rules == "routes":
        gap = setup.gap[0] if setup.gap[0] == setup.gap[1] else list(setup.gap)
        data["chase"] = {"gap": gap, "outrun_at": outrun_at(setup), "opening": setup.opening}
        data["chase"] |= {} if setup.detour is None else {"detour": setup.detour}
    elif setup.head_start and setup.rules == "quick":
        data["chase"] = {"head_start": True}
    for side in SIDES:
        numbers = {key: setup.number(side, key) for key in ASKED[setup.rules][side]} | dict(getattr(setup, side))
        data[side] = {"stamina": numbers.pop("stamina")} if "stamina" in numbers else {}
        items = {f"{side}_item_{n}": {"name": f"item {n}"} for n in range(1, numbers.pop("items", 0) + 1)}
        data[side] |= {"creatures": {side: {"pronoun": "it", **numbers}}} | ({"items": items} if items else {})
    if setup.rules == "routes":
        # Open ground cannot stand alone in a scenario, but its numbers can still be checked.
        data["places"] = {setup.setting: {"setting": "forest" if setup.is_open_ground else setup.setting}}
    elif setup.rules == "save":
        data["destinations"] = {"safety": {"name": "safety"}}
    try:
        return parse(tomli_w.dumps(data), "table.toml")
    except ScenarioError as error:
        problem = error.problems[0]
        raise SetUpError(f"The {problem.path[0]}'s {problem.path[-1]}: {problem.message}") from None
