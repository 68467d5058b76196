"""The save rule, after Chris McDowall's rule for fleeing."""

from game.rules.base import Rules
from game.rules.choice import Choice
from game.rules.events import Chose, Events, Saved
from game.rules.model import FACES
from game.rules.previews import Flight, Standing
from game.rules.rulings import Edges
from game.rules.stage import Stage
from game.rules.state import Decision, Die, Roll, State
from game.rules.tree import End


def saves(die: int, dex: int) -> bool:
    return die == 1 or (die != 20 and die <= dex)


class OneRoll(Rules):
    keys = frozenset({"dex", "destinations"})

    def start(self, events: Events) -> State:
        state = State("flee", 1, 0, self.numbers.start)
        return state if self.numbers.destinations else self.walk(state, End("caught", state.stage), events)

    def standing(self, stage: Stage, gap: int, earned: int = 0) -> Standing:
        return Standing(dex=self.party("quarry", stage).dex)

    def _waits_for(self, state: State) -> Roll | Decision:
        if state.phase == "dex":
            return Roll("dex", (Die("dex", 20),))
        return Decision("flee", "quarry", tuple(Choice("flee", destination=to) for to in self.numbers.destinations))

    def _preview(self, state: State, choice: Choice) -> Flight:
        assert choice.destination is not None
        chance = sum(saves(die, self.party("quarry", state.stage).dex) for die in FACES) / len(FACES)
        return Flight(choice.destination, chance, self.numbers.score(choice.destination, state.stage))

    def _choose(self, state: State, choice: Choice, events: Events) -> State:
        events.append(Chose("quarry", choice))
        return state._replace(phase="dex", move=choice)

    def _roll(self, state: State, dice: tuple[int, ...], edges: Edges, events: Events) -> State:
        assert state.move.destination is not None
        dex = self.party("quarry", state.stage).dex + edges[0]
        events.append(Saved(dice[0], dex, passed := saves(dice[0], dex)))
        return self.walk(state, End(state.move.destination if passed else "caught", state.stage), events)
