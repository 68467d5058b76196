"""The chase as a pure state machine: no I/O, prose or randomness."""

from game.rules.base import Rules
from game.rules.model import Scenario
from game.rules.quick import Quick
from game.rules.routes import Routes
from game.rules.save import Save

__all__ = ["Quick", "Routes", "Rules", "Save", "rules_for"]

RULE_SETS: dict[str, type[Rules]] = {"routes": Routes, "quick": Quick, "save": Save}


def rules_for(scenario: Scenario) -> Rules:
    return RULE_SETS[scenario.rules](scenario)
