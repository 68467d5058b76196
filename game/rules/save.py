"""The save rule, after Chris McDowall's rule for fleeing."""

from game.rules.base import Events, Rules
from game.rules.events import Chose, Saved
from game.rules.state import Choice, Decision, Die, Roll, State


def saves(die: int, dex: int) -> bool:
    return die == 1 or (die != 20 and die <= dex)


class Save(Rules):
    @property
    def dex(self) -> int:
        return self.party("quarry", self.scenario.start.present).dex

    @property
    def chance(self) -> float:
        return sum(saves(die, self.dex) for die in range(1, 21)) / 20

    def start(self, events: Events) -> State:
        state = State("flee", 1, 0, self.scenario.start)
        return state if self.scenario.destinations else self.end(state, "caught", events)

    def waits_for(self, state: State) -> Roll | Decision | None:
        if state.phase == "flee":
            return Decision("quarry", tuple(Choice("flee", destination=name) for name in self.scenario.destinations))
        return Roll((Die("dex", 20),)) if state.phase == "dex" else None

    def choose(self, state: State, choice: Choice, events: Events) -> State:
        events.append(Chose("quarry", choice))
        return state._replace(phase="dex", move=choice)

    def roll(self, state: State, dice: tuple[int, ...], events: Events) -> State:
        assert state.move.destination is not None
        passed = saves(dice[0], self.dex)
        events.append(Saved(dice[0], self.dex, passed))
        return self.end(state, state.move.destination if passed else "caught", events)
