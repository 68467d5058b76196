"""One run through the rules, step by step. Play, the simulator, replay and drills all use it."""

from typing import NamedTuple

from game.play import ai
from game.play.dice import rolled, weighted, whim
from game.rules import Rules
from game.rules.choice import Choice
from game.rules.events import Checked, Contested, Event, MoraleRolled, Ruled, Saved
from game.rules.rulings import NO_EDGES, Edges, Ruling
from game.rules.stage import SIDES
from game.rules.state import Decision, Roll, State
from game.solver import Solution

Answer = Choice | Ruling | tuple[int, ...]


class IllegalMoveError(ValueError):
    """A choice that is not on offer, or dice that the rules did not ask for."""


class Step(NamedTuple):
    before: State
    waited_for: Roll | Decision
    answer: Answer
    events: list[Event]
    after: State
    edges: Edges = NO_EDGES  # the referee's bonuses that are still to be used


def _edges_after(edges: Edges, events: list[Event]) -> Edges:
    left = dict(zip(SIDES, edges, strict=True))
    for event in events:
        if isinstance(event, Ruled) and event.ruling.what == "bonus":
            left[event.ruling.sides[0]] = event.ruling.number
        elif isinstance(event, Checked):
            left[event.check.side] = 0
        elif isinstance(event, MoraleRolled):
            left["hunter"] = 0
        elif isinstance(event, Contested | Saved):
            return NO_EDGES
    return left["quarry"], left["hunter"]


class Run:
    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed = rules, seed
        self.opening: list[Event] = []
        self.first = self.state = rules.start(self.opening)
        self.waiting = rules.waits_for(self.state)
        self.steps: list[Step] = []

    @property
    def edges(self) -> Edges:
        return self.steps[-1].edges if self.steps else NO_EDGES

    def events(self, steps: int | None = None) -> list[Event]:
        return [*self.opening, *(event for step in self.steps[:steps] for event in step.events)]

    def step(self, answer: Answer) -> None:
        before, waiting, edges = self.state, self.waiting, self.edges
        events: list[Event] = []
        if isinstance(answer, Choice):
            if not isinstance(waiting, Decision) or answer not in waiting.choices:
                raise IllegalMoveError(f"`{answer.id}` is not on offer")
            self.state = self.rules.choose(before, answer, events)
        elif isinstance(answer, Ruling):
            if waiting is None or (after := self.rules.rule(before, answer, events)) is None:
                raise IllegalMoveError("that ruling makes no sense here")
            self.state = after
        else:
            if not isinstance(waiting, Roll) or len(answer) != len(waiting.dice):
                raise IllegalMoveError("the rules do not ask for those dice")
            for face, die in zip(answer, waiting.dice, strict=True):
                if not die.low <= face <= die.high:
                    raise IllegalMoveError(f"a die that runs from {die.low} to {die.high} cannot show {face}")
            self.state = self.rules.roll(before, answer, events, edges)
        if edges != NO_EDGES or isinstance(answer, Ruling):
            edges = _edges_after(edges, events)
        self.steps.append(Step(before, waiting, answer, events, self.state, edges))
        self.waiting = self.rules.waits_for(self.state)

    def may_roll(self, roll: Roll) -> bool:
        return True

    def settle(self, roll: bool = True) -> Decision | None:
        """Take forced choices, and roll the seed's dice if allowed, up to the next real decision."""
        while (waiting := self.waiting) is not None:
            if isinstance(waiting, Decision):
                if len(waiting.choices) > 1:
                    return waiting
                self.step(waiting.choices[0])
            elif roll and self.may_roll(waiting):
                self.step(rolled(self.seed, self.state.turn, waiting))
            else:
                break
        return None

    def ai_choice(self, solution: Solution, policy: str, decision: Decision, state: State | None = None) -> Choice:
        """Now, or in a state that may come of this turn."""
        state = state or self.state

        def pick(weights: list[float]) -> int:
            key = f"{state.turn}|{decision.topic}|{state.stage.place}" + f"|{decision.repeat}" * bool(decision.repeat)
            if decision.topic == "exit" and any(
                way.repeats for way in self.rules.numbers.places[state.stage.place].exits
            ):
                key += f"|{len(self.steps)}"  # or it could wander for ever
            return weighted(weights, whim("ai", self.seed, key))

        return ai.choose(solution, policy, state, decision, pick)

    def rewind(self, steps: int) -> None:
        del self.steps[steps:]
        self.state = self.steps[-1].after if self.steps else self.first
        self.waiting = self.rules.waits_for(self.state)
