"""The quick rules."""

from functools import cache
from itertools import product

from game.rules.base import MORALE, STEALTH, TRACKING, Events, Rules, check
from game.rules.events import Carried, Chose, Contested, TurnBegan
from game.rules.model import SIDES, Side, Stage, other
from game.rules.state import Choice, Decision, Die, Phase, Roll, State

INJURED = -2
KEEP, SHOOT, HOLD = Choice("keep"), Choice("shoot"), Choice("hold")
FIXED: dict[Phase, Roll | None] = {
    "distance": Roll((Die("distance", 4),)),
    "contest": Roll((Die("quarry chase", 6), Die("hunter chase", 6))),
    "morale": MORALE,
    "stealth": STEALTH,
    "tracking": TRACKING,
    "ended": None,
}


@cache
def contest_chances(edge: int) -> tuple[float, float]:
    """The chances that a side this far ahead in bonus rolls higher, and that it ties."""
    margins = [ours + edge - theirs for ours, theirs in product(range(1, 7), repeat=2)]
    return sum(margin > 0 for margin in margins) / 36, margins.count(0) / 36


def _shooters(state: State) -> list[Side]:
    return [side for side, choice in zip(SIDES, (state.move, state.reply), strict=True) if choice == SHOOT]


class Quick(Rules):
    def droppable(self, side: Side, stage: Stage) -> list[str]:
        return [name for name in self.scenario.items_of(side, stage.held) if self.scenario.items[name].droppable]

    @property
    def positions(self) -> int:
        """The hunter's items are all alike, so only their number counts."""
        start = self.scenario.start
        shooters = sum(self.party(side, start.present).shot_difficulty is not None for side in SIDES)
        return (len(self.droppable("hunter", start)) + 1) << (len(self.droppable("quarry", start)) + shooters)

    def bonus(self, side: Side, stage: Stage, dropped: bool) -> int:
        bonus = self.party(side, stage.present).chase_bonus
        if side in stage.injured:
            bonus = min(bonus, INJURED)
        return bonus + dropped + (side == "quarry" and self.scenario.head_start)

    def lured(self, stage: Stage) -> bool:
        return any(self.wanted(stage, item) for item in self.scenario.start.held - stage.held)

    def start(self, events: Events) -> State:
        return State("distance", 1, 0, self.scenario.start)

    def waits_for(self, state: State) -> Roll | Decision | None:
        side: Side = "hunter" if state.phase in ("hunter_drop", "hunter_shoot") else "quarry"
        match state.phase:
            case "drop" | "hunter_drop":
                drops = (Choice("drop", item=item) for item in self.droppable(side, state.stage))
                return Decision(side, (KEEP, *drops))
            case "shoot" | "hunter_shoot":
                armed = self.party(side, state.stage.present).shot_difficulty is not None
                return Decision(side, (SHOOT, HOLD) if armed else (HOLD,))
            case "volley":
                return Roll(tuple(Die(f"{shooter} shot", 20) for shooter in _shooters(state)))
        return FIXED[state.phase]

    def choose(self, state: State, choice: Choice, events: Events) -> State:
        stage = state.stage if choice.item is None else state.stage.without(choice.item)
        if state.phase in ("drop", "shoot"):
            events.append(Chose("quarry", choice))
            return State("hunter_drop" if state.phase == "drop" else "hunter_shoot", state.turn, 0, stage, move=choice)
        events.append(Chose("hunter", choice))
        if state.phase == "hunter_drop":
            return State("contest", state.turn, 0, stage, move=state.move, reply=choice)
        state = State("volley", state.turn, 0, stage, move=state.move, reply=choice)
        return state if _shooters(state) else State("distance", state.turn + 1, 0, stage)

    def roll(self, state: State, dice: tuple[int, ...], events: Events) -> State:
        stage = state.stage
        match state.phase:
            case "distance":
                events += TurnBegan(state.turn, ()), Carried(dice[0])
                return state.at("drop")
            case "contest":
                ours = self.bonus("quarry", stage, state.move != KEEP)
                theirs = self.bonus("hunter", stage, state.reply != KEEP)
                margin = dice[0] + ours - dice[1] - theirs
                events.append(Contested(dice, (ours, theirs), margin))
                if margin < 0:
                    return self.end(state, "caught", events)
                return State("morale" if margin else "shoot", state.turn, 0, stage)
            case "morale":
                gave_up = self.roll_morale(state, dice, self.lured(stage), events)
                return self.end(state, "gave_up", events) if gave_up else state.at("stealth")
            case "volley":
                for side, die in zip(_shooters(state), dice, strict=True):
                    if check(side, "shot", (die,), 0, self.party(side, stage.present).shot_difficulty or 0, events):
                        stage = stage._replace(injured=stage.injured | {other(side)})
                return State("distance", state.turn + 1, 0, stage)
        hidden = self.roll_hiding(state, dice, events)
        if hidden is None:
            return state.at("tracking")
        return self.end(state, "hidden", events) if hidden else State("distance", state.turn + 1, 0, stage)
