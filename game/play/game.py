"""A chase with a player in it."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from game.play.chase import Chase
from game.play.solving import solving_for
from game.rules import Routes, rules_for
from game.rules.model import Side, for_side
from game.rules.state import Choice, Decision, State
from game.scenario.load import Story, starting_at
from game.solver import Solution


class Options(NamedTuple):
    side: Side
    seed: int
    ai: str = "normal"
    manual: bool = False
    auto: bool = False
    tutor: bool = False
    start: str | None = None


class Game(Chase):
    def __init__(self, story: Story, options: Options) -> None:
        self.whole_story = story
        self.story = story if options.start is None else starting_at(story, options.start)
        super().__init__(rules_for(self.story.scenario), options.seed)
        self.options = options
        self.id = secrets.token_hex(4)
        aids = {"auto": options.auto, "tutor": options.tutor, "start": options.start is not None}
        self.assisted = {aid for aid, used in aids.items() if used}
        self.solving = solving_for(self.rules, story.source)

    @property
    def score(self) -> float:
        """For the player's side, once the chase has ended."""
        return for_side(self.options.side, self.rules.score(self.state))

    def asks(self, state: State, waiting: object) -> bool:
        """Whether this is a decision for the player's side that is worth asking about."""
        mine = isinstance(waiting, Decision) and waiting.side == self.options.side and len(waiting.choices) > 1
        return mine and self._sure_hiding(state) is None

    def decisions(self) -> list[int]:
        """The steps at which the player's side decided something."""
        return [index for index, step in enumerate(self.steps) if self.asks(step.before, step.waited_for)]

    def advance(self, solution: Callable[[], Solution] | None = None) -> None:
        """Play on until the player must decide or roll, or the chase ends."""
        while decision := self.settle(roll=not self.options.manual):
            if self.asks(self.state, decision) and not self.options.auto:
                return
            choice = self._sure_hiding(self.state) if decision.side == self.options.side else None
            self.step(choice or self.ai_choice((solution or self.solving.result)(), self.options.ai, decision))

    def go_back(self, steps: int, aid: str) -> None:
        self.rewind(steps)
        self.assisted.add(aid)

    def undo(self, count: int = 1) -> int:
        """Take back the player's last decisions, and say how many there were."""
        undone = self.decisions()[-count:]
        if undone:
            self.go_back(undone[0], "undo")
        return len(undone)

    def branch(self, steps: int) -> "Game":
        """A game of its own for the player to play, which begins as this one did."""
        game = Game(self.whole_story, self.options._replace(auto=False))
        game.steps = list(self.steps)
        game.go_back(steps, "undo")
        return game

    def _sure_hiding(self, state: State) -> Choice | None:
        """The try at hiding, if it cannot be wrong: no ending scores more, and nothing of worth is left to gain."""
        if state.phase not in ("hide", "opening") or not isinstance(self.rules, Routes):
            return None
        scenario, decision = self.rules.scenario, self.rules.waits_for(state)
        assert isinstance(decision, Decision)
        places = scenario.ahead_of(state.stage.place)
        outcomes = [outcome for place in places for way in place.exits for outcome in way.outcomes]
        endings = ["hidden", "gave_up", *["outrun"] * any(place.outrun for place in places)]
        endings += [outcome.to for outcome in outcomes if outcome.to in scenario.scores]
        if scenario.scores[self.rules.hiding_ends_as(state)] < max(scenario.scores[name] for name in endings):
            return None
        if any(scenario.items[name].worth for outcome in outcomes for name in outcome.gains - state.stage.held):
            return None
        return next(choice for choice in decision.choices if choice.verb != "run")
