"""The public Python API, for people who write their own bots. Every other module is internal and may change."""

import os
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from game.api.data import event_data, lane_data, preview_data
from game.names import POLICIES, RULE_SETS, RuleSet
from game.play.run import IllegalMoveError, Run
from game.rules.choice import Choice
from game.rules.events import Chose
from game.rules.previews import Move
from game.rules.stage import LANES, Side
from game.rules.state import Decision
from game.scenario.load import load, parse
from game.scenario.problems import ScenarioError
from game.scenario.story import Story
from game.solver import Solution
from game.store.solved import solution_for

__all__ = ["Chase", "IllegalMoveError", "Position", "Scenario", "ScenarioError"]


class Scenario:
    """A bundled story by name, or a file by path. Raises ScenarioError."""

    def __init__(self, name: str | os.PathLike[str], rules: RuleSet | None = None) -> None:
        self._take(load(os.fspath(name), _known(rules)))

    @classmethod
    def from_text(cls, text: str, rules: RuleSet | None = None) -> "Scenario":
        """From the TOML that a file would hold."""
        scenario = cls.__new__(cls)
        scenario._take(parse(text, "<text>", _known(rules)))
        return scenario

    def _take(self, story: Story) -> None:
        self.title, self._rules = story.title, story.rules

    @cached_property
    def _solution(self) -> Solution:
        return solution_for(self._rules)


def _known(rules: RuleSet | None) -> RuleSet | None:
    if rules not in (None, *RULE_SETS):
        raise ValueError(f"rules must be one of {', '.join(RULE_SETS)}")
    return rules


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
    marks: frozenset[str]
    quarry_choice: str | None
    counters: dict[str, int]
    lane: str | None
    trail: list[list[dict[str, Any]]]


class Chase:
    """One chase, stopped at each decision. The seed rolls the same dice as `chase-game play --seed`."""

    def __init__(self, scenario: Scenario, seed: int, quarry: str | None = None, hunter: str | None = None) -> None:
        """A side that is given a policy is played by the built-in AI."""
        self._scenario, self._run = scenario, Run(scenario._rules, seed)
        self._policies = {"quarry": quarry, "hunter": hunter}
        for side, policy in self._policies.items():
            if policy not in (None, *POLICIES[side]):
                raise ValueError(f"{side} must be one of {', '.join(POLICIES[side])}")
        self._told = 0
        self._play_on()

    @property
    def side(self) -> Side | None:
        """Who decides now. None once the chase has ended."""
        return self._decision.side if self._decision else None

    @property
    def choices(self) -> list[str]:
        return list(self._by_id())

    @property
    def position(self) -> Position:
        state, items = self._run.state, self._run.rules.numbers.items
        stage, is_reply = (
            state.stage,
            self._decision and self._decision.topic in ("reply", "barrier", "hunter_drop", "hunter_shoot"),
        )
        marks = frozenset(name for name in stage.held if items[name].is_mark)
        routes = tuple(route.difficulty for route in state.routes)
        chosen = [event for step in self._run.steps[-3:] for event in step.events if isinstance(event, Chose)]
        spent = stage.stamina, stage.hunter_stamina
        return Position(
            state.turn,
            state.gap,
            stage.place,
            stage.progress,
            *spent,
            stage.held - marks,
            stage.present,
            routes,
            marks,
            chosen[-1].choice.id if is_reply and chosen[-1:] and chosen[-1].side == "quarry" else None,
            {each.name: count for each, count in zip(self._run.rules.numbers.counters, stage.counters, strict=True)},
            None if stage.lane is None else LANES[stage.lane],
            [[lane_data(self._run.rules, stage, lane) for lane in stretch] for stretch in self._run.rules.ahead(stage)],
        )

    @property
    def events(self) -> list[dict[str, Any]]:
        """What has happened since the last call of `choose`, or the start."""
        return [told for event in self._run.events()[self._told :] if (told := event_data(event))]

    @property
    def ending(self) -> str | None:
        return self._run.state.ending

    @property
    def score(self) -> float | None:
        """The quarry's, once the chase has ended."""
        return None if self._decision else self._run.rules.score(self._run.state)

    def preview(self, choice: str) -> dict[str, Any]:
        """What one of `choices` would do. Raises IllegalMoveError."""
        rules, state, policy = self._run.rules, self._run.state, self._policies["hunter"]
        data = preview_data(seen := rules.preview(state, named := self._named(choice)))
        if (
            isinstance(seen, Move)
            and policy
            and isinstance(replies := rules.waits_for(after := rules.replying(state, named)), Decision)
        ):
            reply = self._run.ai_choice(self._scenario._solution, policy, replies, after)
            data["reply"] = preview_data(rules.preview(after, reply)) | {"choice": reply.id}
        return data

    def choose(self, choice: str) -> None:
        """Make one of `choices`, and roll on to the next decision. Raises IllegalMoveError."""
        chosen = self._named(choice)
        self._told = len(self._run.events())
        self._run.step(chosen)
        self._play_on()

    def values(self) -> dict[str, float]:
        """For each choice, the quarry's expected score if both sides then play perfectly."""
        choices = self._by_id()
        values = self._scenario._solution.choice_values(self._run.state, list(choices.values())) if choices else []
        return dict(zip(choices, values, strict=True))

    def copy(self, seed: int | None = None) -> "Chase":
        """The same position, to play on apart. With a seed, the dice from here on are that seed's."""
        twin = copy(self)
        twin._run = copy(self._run)
        twin._run.steps, twin._run.seed = list(self._run.steps), self._run.seed if seed is None else seed
        return twin

    def _play_on(self) -> None:
        while (decision := self._run.settle()) and (policy := self._policies[decision.side]):
            self._run.step(self._run.ai_choice(self._scenario._solution, policy, decision))
        self._decision: Decision | None = decision

    def _named(self, choice: str) -> Choice:
        if choice not in (choices := self._by_id()):
            raise IllegalMoveError(f"{choice!r} is not one of {list(choices)}")
        return choices[choice]

    def _by_id(self) -> dict[str, Choice]:
        return {choice.id: choice for choice in (self._decision.choices if self._decision else ())}
