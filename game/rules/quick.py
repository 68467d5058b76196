"""The quick rules."""

from collections import defaultdict
from functools import cache, cached_property
from itertools import product
from math import prod

from game.rules.base import Rules, roll_check, stray
from game.rules.checks import INJURED, Check
from game.rules.choice import KEEP, Choice, spent
from game.rules.events import Carried, Chose, Contested, Events, TurnBegan
from game.rules.previews import Contest, Dropping, Shot, Standing
from game.rules.rulings import Edges, Ruling
from game.rules.stage import SIDES, Side, Stage, apply, other
from game.rules.state import Decision, Die, Roll, State
from game.rules.tree import End, Onward

DROP_BONUS = 1
SHOOT, HOLD = Choice("shoot"), Choice("hold")


@cache
def contest_chances(edge: int) -> tuple[float, float]:
    """The chances that a side this far ahead in bonus rolls higher, and that it ties."""
    margins = [ours + edge - theirs for ours, theirs in product(range(1, 7), repeat=2)]
    return sum(margin > 0 for margin in margins) / 36, margins.count(0) / 36


def _shooters(state: State) -> list[Side]:
    return [side for side, choice in zip(SIDES, (state.move, state.reply), strict=True) if choice == SHOOT]


def _decider(state: State) -> Side:
    return "hunter" if state.phase in ("hunter_drop", "hunter_shoot") else "quarry"


class Quick(Rules):
    keys = frozenset(
        "head_start chase_bonus shot_difficulty stealth notice tracking morale wants lure droppable".split()  # noqa: SIM905
    )

    def droppable(self, side: Side, stage: Stage) -> list[str]:
        return [name for name in self.numbers.items_of(side, stage.held) if self.numbers.items[name].droppable]

    @cached_property
    def heaps(self) -> list[list[str]]:
        """The quarry's droppable items, with those that differ in no number together."""
        start, heaps = self.numbers.start, defaultdict(list)
        for name in self.droppable("quarry", start):
            heaps[self.numbers.items[name].worth, self.wanted(start, name)].append(name)
        return list(heaps.values())

    @property
    def positions(self) -> int:
        start = self.numbers.start
        shooters = sum(self.shot(side, start) is not None for side in SIDES)
        return prod(len(heap) + 1 for heap in (*self.heaps, self.droppable("hunter", start))) << shooters

    def bonus(self, side: Side, stage: Stage, dropped: bool) -> int:
        bonus = self.party(side, stage).chase_bonus
        if side in stage.injured:
            bonus = min(bonus, INJURED)
        return bonus + DROP_BONUS * dropped + (side == "quarry" and self.numbers.head_start)

    def shot(self, side: Side, stage: Stage) -> Check | None:
        difficulty = self.party(side, stage).shot_difficulty
        return None if difficulty is None else Check(side, "shot", 0, difficulty)

    def start(self, events: Events) -> State:
        return State("distance", 1, 0, self.numbers.start)

    def standing(self, stage: Stage, gap: int, earned: int = 0) -> Standing:
        return Standing(bonuses=(self.bonus("quarry", stage, False), self.bonus("hunter", stage, False)))

    def dropping(self, stage: Stage, item: str) -> Dropping | None:
        return Dropping(DROP_BONUS, lures=self.wanted(stage, item)) if self.numbers.items[item].droppable else None

    def _waits_for(self, state: State) -> Roll | Decision:
        side = _decider(state)
        match state.phase:
            case "distance":
                return Roll("distance", (Die("distance", 4),))
            case "drop" | "hunter_drop":
                drops = (Choice("drop", item=item) for item in self.droppable(side, state.stage))
                return Decision(state.phase, side, (KEEP, *drops))
            case "contest":
                return Roll("contest", (Die("quarry chase", 6), Die("hunter chase", 6)))
            case "shoot" | "hunter_shoot":
                return Decision(state.phase, side, (SHOOT, HOLD) if self.shot(side, state.stage) else (HOLD,))
            case "volley":
                return Roll("volley", tuple(Die(f"{shooter} shot", 20) for shooter in _shooters(state)))
        raise stray(state)

    def _preview(self, state: State, choice: Choice) -> Contest | Shot:
        side, stage = _decider(state), state.stage
        if choice in (SHOOT, HOLD):
            return Shot(shot.chance if choice == SHOOT and (shot := self.shot(side, stage)) else 0.0)
        ours = self.bonus(side, stage, choice != KEEP)
        theirs = self.bonus(other(side), stage, side == "hunter" and state.move != KEEP)
        may_answer = side == "quarry" and self.droppable("hunter", stage)
        answered = contest_chances(ours - theirs - DROP_BONUS) if may_answer else None
        return Contest(apply(stage, spent(choice)), ours, theirs, contest_chances(ours - theirs), answered)

    def _choose(self, state: State, choice: Choice, events: Events) -> State:
        events.append(Chose(_decider(state), choice))
        state = state._replace(stage=apply(state.stage, spent(choice)))
        match state.phase:
            case "drop":
                return state._replace(phase="hunter_drop", move=choice)
            case "hunter_drop":
                return state._replace(phase="contest", reply=choice)
            case "shoot":
                return state._replace(phase="hunter_shoot", move=choice)
            case "hunter_shoot":
                state = state._replace(phase="volley", reply=choice)
                return state if _shooters(state) else self._next_round(state)
        raise stray(state)

    def _roll(self, state: State, dice: tuple[int, ...], edges: Edges, events: Events) -> State:
        stage = state.stage
        match state.phase:
            case "distance":
                events += TurnBegan(state.turn, stage, ()), Carried(dice[0])
                return state.at("drop")
            case "contest":
                return self._contest(state, dice, edges, events)
            case "volley":
                for side, die in zip(_shooters(state), dice, strict=True):
                    if (shot := self.shot(side, stage)) and roll_check(shot, (die,), edges, events).passed:
                        stage = stage._replace(injured=stage.injured | {other(side)})
                return self._next_round(state._replace(stage=stage))
        raise stray(state)

    def _contest(self, state: State, dice: tuple[int, ...], edges: Edges, events: Events) -> State:
        stage = state.stage
        ours, theirs = self.bonus("quarry", stage, state.move != KEEP), self.bonus("hunter", stage, state.reply != KEEP)
        ours, theirs = ours + edges[0], theirs + edges[1]
        margin = dice[0] + ours - dice[1] - theirs
        events.append(Contested(dice, (ours, theirs), margin))
        state = State("shoot", state.turn, 0, stage)
        if margin == 0:
            return state
        if margin < 0:
            return self.walk(state, End("caught", stage), events)
        search = self.hiding(stage, End("hidden", stage), Onward(stage, "next"))
        return self.walk(state, self.morale(stage, self.lured(stage), End("gave_up", stage), search), events)

    def _rule(self, state: State, ruling: Ruling) -> State | None:
        if ruling.what != "volley":
            return None
        state = state._replace(stage=state.stage._replace(injured=state.stage.injured.union(ruling.sides)))
        return self._next_round(state) if state.phase in ("shoot", "hunter_shoot", "volley") else state

    def _onward(self, state: State, node: Onward, events: Events) -> State:
        return self._next_round(state)

    @staticmethod
    def _next_round(state: State) -> State:
        return State("distance", state.turn + 1, 0, state.stage)
