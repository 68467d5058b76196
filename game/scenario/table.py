"""A chase at the table: a party, its hunters and a few numbers, as a referee types them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from game.names import RuleSet
from game.rules.model import OPEN, Opening
from game.rules.sets import RULES_BY_NAME
from game.rules.stage import Side
from game.scenario.fields import CHASE_BONUSES
from game.scenario.library import BUILT_IN_SETTINGS, OTHER_NAMES, setting_named
from game.scenario.story import Story
from game.text.messages import N_, _, all_of
from game.text.safe import one_line, quoted
from game.text.words import suggestion

# What each rule set asks of each side, in the order that bare numbers are read.
ASKED: dict[str, dict[Side, tuple[str, ...]]] = {
    "routes": {"quarry": ("speed", "agility", "stealth"), "hunter": ("speed", "agility", "notice")},
    "quick": {"quarry": ("chase_bonus", "stealth"), "hunter": ("chase_bonus", "morale", "notice")},
    "save": {"quarry": ("dex",), "hunter": ()},
}
NUMBERS = ("speed", "agility", "stealth", "notice", "tracking", "morale", "chase_bonus", "shot_difficulty", "dex")
SKILLS = ("run", "duck", "jump", "climb", "dodge", "swim", "squeeze", "balance")
ARMOUR = ("armour", "armor")
KEYS = (*NUMBERS, *SKILLS, *ARMOUR, "stamina", "items", "holds", "wants")
MOST_ITEMS = MOST_MEMBERS = 12
PLACE_NAMES = {
    "rocky": N_("the rocky ground"),
    "space": N_("open space"),
}  # where "the" and the setting's name will not do


class SetUpError(ValueError):
    pass


class Member(NamedTuple):
    name: str = ""
    numbers: Mapping[str, int | str] = {}
    holds: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()

    def __str__(self) -> str:
        things = (f"{key}={each}" for key in ("holds", "wants") for each in getattr(self, key))
        return " ".join(
            [*[self.name] * bool(self.name), *(f"{key}={each}" for key, each in self.numbers.items()), *things]
        )


class SetUp(NamedTuple):
    """What is None, or empty, is as the scenario has it, or as usual if there is none."""

    scenario: Story | None = None
    rules: RuleSet = "routes"
    setting: str | None = None
    gap: tuple[int, int] | None = None
    outrun_at: int | None = None
    opening: Opening | None = None
    head_start: bool | None = None
    detour: int | None = None
    quarry: tuple[Member, ...] = ()
    hunter: tuple[Member, ...] = ()

    @property
    def is_open_ground(self) -> bool:
        return "places" in RULES_BY_NAME[self.rules].keys and setting_named(self.setting or "", ()) == OPEN

    def with_member(self, side: Side, member: Member) -> "SetUp":
        """One of the same name is changed, and keeps whatever is not given again."""
        members = {each.name.casefold(): each for each in getattr(self, side)}
        old = members.get(member.name.casefold(), Member())
        members[member.name.casefold()] = Member(
            member.name, {**old.numbers, **member.numbers}, member.holds or old.holds, member.wants or old.wants
        )
        return self._replace(**{side: tuple(members.values())})  # type: ignore[arg-type]


def read_setting(text: str) -> str:
    if (name := text.strip().casefold()) not in (known := (*BUILT_IN_SETTINGS, OPEN)) and name not in OTHER_NAMES:
        raise SetUpError(_("There is no setting called {name}.", name=quoted(text)) + suggestion(text, known))
    return name


def read_gap(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,3})(?:\s*(?:-|to|,| )\s*(\d{1,3}))?\s*", text)
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]) < 480:
        raise SetUpError(
            _("{text} is not a gap. Give a number from 1 to 479, or a range such as 15-25.", text=quoted(text))
        )
    return int(found[1]), int(found[2] or found[1])


def _name_in(text: str) -> tuple[str, str]:
    """And the rest."""
    name, colon, rest = text.partition(":")
    if not colon or "=" in name:
        name, rest = re.fullmatch(r"(?s)\s*((?:[^\W\d][\w'’-]*+(?!\s*[=:])[\s,]*)*)(.*)", text).groups()  # type: ignore[union-attr]
    first = next(iter(name.casefold().replace("-", "_").replace(",", " ").split()), "")
    return (
        ("", text)
        if first in (*KEYS, *CHASE_BONUSES) or not first[:1].isalpha()
        else (one_line(name.strip(" ,"))[:40], rest)
    )


def read_member(text: str, rules: RuleSet, side: Side) -> Member:
    """From `14 2 1`, from `speed=14, stamina=2`, or from `Pip: speed=12, climb=2, armour=light, holds=gold`."""
    text = re.sub(rf"(?i)\b({'|'.join(KEYS)})\s+(?=[-+−\w])", r"\1=", text)  # `speed 10` will do
    (name, text), asked = _name_in(text), ASKED[rules][side]
    numbers, things = dict[str, int | str](), {"holds": list[str](), "wants": list[str]()}
    words = re.sub(r"\s*[=:]\s*", "=", text.casefold().replace("−", "-")).replace(",", " ").split()
    if 1 < sum("=" not in word for word in words) < len(asked):
        raise SetUpError(
            _("Give all of {keys} in that order, or name each, as in `{key}=15`.", keys=all_of(asked), key=asked[-1])
        )
    for index, word in enumerate(words):
        key, _sign, value = word.rpartition("=")
        key = key.replace("-", "_") or (asked[index] if index < len(asked) else "")
        if key not in KEYS:
            advice = suggestion(key, KEYS) if key else " " + _("Name any others, as in `tracking=3`.")
            raise SetUpError(_("There is no number for {word}.", word=quoted(word)) + advice)
        if key in things:
            things[key] += filter(None, value.split("+"))
        elif key in ARMOUR:
            numbers["chase_bonus"] = "unarmored" if value in ("none", "no") else value
        elif (is_number := re.fullmatch(r"[-+]?\d{1,6}", value)) or key == "chase_bonus":
            numbers[key] = int(value) if is_number else value
        else:
            raise SetUpError(_("`{key}` needs a whole number, not {value}.", key=key, value=quoted(value)))
    if not 0 <= int(numbers.get("items", 0)) <= MOST_ITEMS - len(things["holds"]):
        raise SetUpError(_("`items` must be from 0 to {most}.", most=MOST_ITEMS))
    return Member(name, numbers, tuple(things["holds"]), tuple(things["wants"]))
