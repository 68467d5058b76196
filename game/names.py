"""The names that flags, saves, the API and the rules share. It imports nothing of ours, so that --help is instant."""

from typing import Literal, get_args

RuleSet = Literal["routes", "quick", "save"]
Level = Literal["easy", "normal", "perfect"]
RULE_SETS: tuple[RuleSet, ...] = get_args(RuleSet)
LEVELS: tuple[Level, ...] = get_args(Level)
POLICIES = {
    "quarry": (*LEVELS, "random", "lowest", "highest", "widest"),
    "hunter": (*LEVELS, "random", "follow", "narrowest"),
}
