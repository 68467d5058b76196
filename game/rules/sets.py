"""The three rule sets, by name."""

from game.rules.base import Rules
from game.rules.model import Numbers
from game.rules.one_roll import OneRoll
from game.rules.quick import Quick
from game.rules.routes import Routes

RULES_BY_NAME: dict[str, type[Rules]] = {"routes": Routes, "quick": Quick, "save": OneRoll}


def rules_for(numbers: Numbers) -> Rules:
    return RULES_BY_NAME[numbers.rules](numbers)
