"""The interface of a rule set, and the hiding and morale that all of them share."""

from abc import ABC, abstractmethod
from functools import cache, partial

from game.rules.checks import TRACKING_BASE, gives_up, pass_chance, passes
from game.rules.events import Checked, Ended, Event, MoraleRolled, Purpose
from game.rules.model import Scenario, Side, Stage
from game.rules.party import muster
from game.rules.state import Choice, Decision, Die, Roll, State

Events = list[Event]

STEALTH = Roll((Die("stealth", 20),))
TRACKING = Roll((Die("tracking", 20),))
MORALE = Roll((Die("morale 1", 6), Die("morale 2", 6)))


def check(side: Side, purpose: Purpose, dice: tuple[int, ...], modifier: int, difficulty: int, events: Events) -> bool:
    passed = passes(max(dice), modifier, difficulty)
    events.append(Checked(side, purpose, dice, modifier, difficulty, passed))
    return passed


class Rules(ABC):
    """A pure state machine. Each step returns the next state and appends what happened to `events`."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.party = cache(partial(muster, scenario))

    @abstractmethod
    def start(self, events: Events) -> State: ...

    @abstractmethod
    def waits_for(self, state: State) -> Roll | Decision | None:
        """None once the chase has ended."""

    @abstractmethod
    def roll(self, state: State, dice: tuple[int, ...], events: Events) -> State: ...

    @abstractmethod
    def choose(self, state: State, choice: Choice, events: Events) -> State: ...

    def score(self, state: State) -> float:
        return self.scenario.score("caught" if state.ending is None else state.ending, state.stage.held)

    def end(self, state: State, ending: str, events: Events) -> State:
        state = State("ended", state.turn, state.gap, state.stage, ending=ending)
        events.append(Ended(ending, self.score(state)))
        return state

    def hide_chance(self, stage: Stage) -> float:
        quarry, hunter = self.party("quarry", stage.present), self.party("hunter", stage.present)
        found = 0.0 if hunter.tracking is None else pass_chance(hunter.tracking, TRACKING_BASE + quarry.stealth)
        return pass_chance(quarry.stealth, hunter.notice) * (1 - found)

    def roll_hiding(self, state: State, dice: tuple[int, ...], events: Events) -> bool | None:
        """Whether the quarry is hidden, or None if the hunter has yet to try its tracking."""
        quarry, hunter = self.party("quarry", state.stage.present), self.party("hunter", state.stage.present)
        if state.phase == "tracking":
            return not check("hunter", "tracking", dice, hunter.tracking or 0, TRACKING_BASE + quarry.stealth, events)
        if not check("quarry", "stealth", dice, quarry.stealth, hunter.notice, events):
            return False
        return True if hunter.tracking is None else None

    def roll_morale(self, state: State, dice: tuple[int, ...], lured: bool, events: Events) -> bool:
        morale = self.party("hunter", state.stage.present).morale
        gave_up = gives_up(sum(dice), lured, morale)
        events.append(MoraleRolled(dice, lured, morale, gave_up))
        return gave_up

    def wanted(self, stage: Stage, item: str | None) -> bool:
        return item is not None and self.scenario.items[item].lure in self.party("hunter", stage.present).wants
