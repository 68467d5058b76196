"""The public Python API, for people who write their own bots. Every other module is internal and may change."""

import os
from functools import cached_property
from typing import NamedTuple

from game.play import chase
from game.play.chase import IllegalMoveError
from game.rules import RULE_SETS, rules_for
from game.rules.model import RuleSet, Side
from game.rules.state import Choice, Decision
from game.scenario.load import load
from game.scenario.problems import ScenarioError
from game.solver import Solution, solve

__all__ = ["Chase", "IllegalMoveError", "Position", "Scenario", "ScenarioError"]


class Scenario:
    """A bundled story by name, or a file by path. Raises ScenarioError."""

    def __init__(self, name: str | os.PathLike[str], rules: RuleSet | None = None) -> None:
        if rules not in (None, *RULE_SETS):
            raise ValueError(f"rules must be one of {', '.join(RULE_SETS)}")
        story = load(os.fspath(name), rules)
        self.title = story.title
        self._rules = rules_for(story.scenario)

    @cached_property
    def _solution(self) -> Solution:
        return solve(self._rules)


class Position(NamedTuple):
    """Read the fields by name: later releases may add more."""

    turn: int
    gap: int
    place: str
    progress: int
    quarry_stamina: int
    hunter_stamina: int
    held: frozenset[str]
    present: frozenset[str]
    routes: tuple[int, ...]


class Chase:
    """One chase, stopped at each decision. The seed rolls the same dice as `chase-game play --seed`."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._chase = scenario, chase.Chase(scenario._rules, seed)
        self._decision: Decision | None = self._chase.settle()

    @property
    def side(self) -> Side | None:
        """Who decides now. None once the chase has ended."""
        return self._decision.side if self._decision else None

    @property
    def choices(self) -> list[str]:
        return list(self._by_id())

    @property
    def position(self) -> Position:
        state = self._chase.state
        place, progress, stamina, hunter_stamina, held, present, _ = state.stage
        return Position(state.turn, state.gap, place, progress, stamina, hunter_stamina, held, present, state.routes)

    @property
    def ending(self) -> str | None:
        return self._chase.state.ending

    @property
    def score(self) -> float | None:
        """The quarry's, once the chase has ended."""
        return None if self._decision else self._chase.rules.score(self._chase.state)

    def choose(self, choice: str) -> None:
        """Make one of `choices`, and roll on to the next decision. Raises IllegalMoveError."""
        if choice not in (choices := self._by_id()):
            raise IllegalMoveError(f"{choice!r} is not one of {list(choices)}")
        self._chase.step(choices[choice])
        self._decision = self._chase.settle()

    def values(self) -> dict[str, float]:
        """For each choice, the quarry's expected score if both sides then play perfectly."""
        choices = self._by_id()
        values = self._scenario._solution.choice_values(self._chase.state, list(choices.values())) if choices else []
        return dict(zip(choices, values, strict=True))

    def _by_id(self) -> dict[str, Choice]:
        return {choice.id: choice for choice in (self._decision.choices if self._decision else ())}
