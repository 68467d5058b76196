"""One run through the rules, step by step. Play, the simulator, replay and drills all use it."""

from typing import NamedTuple

from game.play import ai
from game.play.dice import rolled, weighted, whim
from game.rules import Rules
from game.rules.events import Event
from game.rules.state import Choice, Decision, Roll, State
from game.solver import Solution

Answer = Choice | tuple[int, ...]


class IllegalMoveError(ValueError):
    """A choice that is not on offer, or dice that the rules did not ask for."""


class Step(NamedTuple):
    before: State
    waited_for: Roll | Decision
    answer: Answer
    events: list[Event]
    after: State


class Chase:
    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed = rules, seed
        self.opening: list[Event] = []
        self.first = self.state = rules.start(self.opening)
        self.waiting = rules.waits_for(self.state)
        self.steps: list[Step] = []

    def step(self, answer: Answer) -> None:
        before, waiting = self.state, self.waiting
        events: list[Event] = []
        if isinstance(answer, Choice):
            if not isinstance(waiting, Decision) or answer not in waiting.choices:
                raise IllegalMoveError(f"`{answer.id}` is not on offer")
            self.state = self.rules.choose(before, answer, events)
        else:
            if not isinstance(waiting, Roll) or len(answer) != len(waiting.dice):
                raise IllegalMoveError("the rules do not ask for those dice")
            for face, die in zip(answer, waiting.dice, strict=True):
                if not die.low <= face <= die.high:
                    raise IllegalMoveError(f"the die for {die.purpose} runs from {die.low} to {die.high}")
            self.state = self.rules.roll(before, answer, events)
        self.steps.append(Step(before, waiting, answer, events, self.state))
        self.waiting = self.rules.waits_for(self.state)

    def settle(self, roll: bool = True) -> Decision | None:
        """Take forced choices, and roll the seed's dice if allowed, up to the next real decision."""
        while (waiting := self.waiting) is not None:
            if isinstance(waiting, Decision):
                if len(waiting.choices) > 1:
                    return waiting
                self.step(waiting.choices[0])
            elif roll:
                self.step(rolled(self.seed, self.state.turn, waiting))
            else:
                break
        return None

    def ai_choice(self, solution: Solution, policy: str, decision: Decision) -> Choice:
        state = self.state

        def pick(weights: list[float]) -> int:
            return weighted(weights, whim("ai", self.seed, f"{state.turn}|{state.phase}|{state.stage.place}"))

        return ai.choose(solution, policy, state, decision, pick)

    def rewind(self, steps: int) -> None:
        del self.steps[steps:]
        self.state = self.steps[-1].after if self.steps else self.first
        self.waiting = self.rules.waits_for(self.state)
