"""The interface of a rule set, and the walk through a tree that all of them share."""

from abc import ABC, abstractmethod
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import assert_never

from game.rules.checks import TRACKING_BASE, Check, gives_up, passes
from game.rules.choice import Choice
from game.rules.events import Changed, Checked, Chose, Drew, Ended, Events, GapHeld, MoraleRolled, Ruled
from game.rules.model import Numbers, within
from game.rules.party import Party, lead_of, muster
from game.rules.previews import Closed, Dropping, Preview, Standing
from game.rules.rulings import MOST_EDGE, NO_EDGES, Edges, Ruling
from game.rules.stage import Side, Stage
from game.rules.state import Decision, Die, Roll, State
from game.rules.tree import Branch, Capture, Change, End, Fork, Limit, Morale, Node, Onward, Trial

Chances = list[tuple[float, tuple[int, ...]]]

MORALE = Roll("morale", (Die("morale 1", 6), Die("morale 2", 6)))
TRIAL_DICE = {
    "lie_low": "lie low", "stealth": "stealth", "tracking": "tracking", "exit_check": "exit check",
    "barrier_check": "barrier",
}  # fmt: skip


def roll_check(check: Check, dice: tuple[int, ...], edges: Edges, events: Events) -> bool:
    if edge := edges[check.side == "hunter"]:
        check = check._replace(modifier=check.modifier + edge)
    passed = passes(max(dice), check.modifier, check.difficulty)
    events.append(Checked(check, dice, passed))
    return passed


def on_offer(fork: Fork, gap: int) -> list[Branch]:
    return [branch for branch in fork.branches if within(gap, branch.if_gap)]


class Rules(ABC):
    """A pure state machine. Each step returns the next state and appends what happened to `events`."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self._muster = lru_cache(maxsize=20_000)(partial(muster, numbers))

    @abstractmethod
    def start(self, events: Events) -> State: ...

    def waits_for(self, state: State) -> Roll | Decision | None:
        """None once the chase has ended."""
        match node := state.node:
            case None:
                return None if state.ending is not None else self._waits_for(state)
            case Fork():
                choices = tuple(branch.choice for branch in on_offer(node, state.gap))
                if node.by == "dice":
                    return Roll("fork", (Die("fork", len(choices)),), node.stage.place, node.repeat)
                return Decision(node.topic, node.by, choices, node.repeat)
            case Trial():
                place = node.stage.place if node.check.purpose in ("exit", "barrier") else None
                return Roll(node.topic, (Die(TRIAL_DICE[node.topic], 20),), place, node.repeat)
            case Morale():
                return MORALE

    def choose(self, state: State, choice: Choice, events: Events) -> State:
        if not isinstance(fork := state.node, Fork):
            return self._choose(state, choice, events)
        assert fork.by != "dice"
        events.append(Chose(fork.by, choice))
        return self.walk(state._replace(move=choice), self._branch(fork, choice).then, events)

    def roll(self, state: State, dice: tuple[int, ...], events: Events, edges: Edges = NO_EDGES) -> State:
        match node := state.node:
            case None:
                return self._roll(state, dice, edges, events)
            case Fork():
                branches = on_offer(node, state.gap)
                events.append(Drew(dice[0], len(branches)))
                return self.walk(state, branches[dice[0] - 1].then, events)
            case Trial():
                return self.walk(
                    state, node.passed if roll_check(node.check, dice, edges, events) else node.failed, events
                )
            case Morale():
                gave_up = gives_up(sum(dice), node.lured, node.morale)
                events.append(MoraleRolled(dice, node.lured, node.morale, gave_up))
                return self.walk(state, node.gave_up if gave_up else node.held, events)

    def rule(self, state: State, ruling: Ruling, events: Events) -> State | None:
        """None if the ruling makes no sense here."""
        after: State | None = None
        if state.ending is not None or state.phase in ("gap", "gap_dice") or state.paused:
            return None
        events.append(Ruled(ruling, state.stage))
        match ruling.what:
            case "bonus":
                after = state if len(ruling.sides) == 1 and abs(ruling.number) <= MOST_EDGE else None
            case "end" if ruling.ending in self.numbers.scores:
                after = self.walk(state, End(ruling.ending, state.stage), events)
            case "stealth":
                call = self.hiding(
                    state.stage, End("hidden", state.stage), Onward(state.stage, "resume"), ruling.number
                )
                after = self.walk(state._replace(paused=state), call, events)
            case _:
                after = self._rule(state, ruling)
        return after

    def preview(self, state: State, choice: Choice) -> Preview:
        """What a choice that is on offer would do."""
        if isinstance(state.node, Fork):
            return self._branch(state.node, choice).preview
        return self._preview(state, choice)

    def replying(self, state: State, move: Choice) -> State:
        """The state after a route is chosen, supposing that any lure fails."""
        state = self.choose(state, move, [])
        return self.walk(state, state.node.held, []) if isinstance(state.node, Morale) else state

    def chances(self, state: State, roll: Roll) -> Chances:
        """Dice that stand for each way that a roll can go, with its chance."""
        if isinstance(state.node, Trial):
            return [(state.node.check.chance, (20,)), (1 - state.node.check.chance, (1,))]
        if isinstance(state.node, Morale):
            return [(state.node.chance, (6, 6)), (1 - state.node.chance, (1, 1))]
        faces = [range(die.low, die.high + 1) for die in roll.dice]
        return [(1 / prod(map(len, faces)), dice) for dice in product(*faces)]

    @abstractmethod
    def standing(self, state: State) -> Standing: ...

    def dropping(self, stage: Stage, item: str) -> Dropping | None:
        """None if these rules never let it be dropped."""
        return None

    def closed(self, state: State) -> list[Closed]:
        """At a fork, the exits that are neither on offer nor used up."""
        return []

    def needed_ahead(self, stage: Stage, name: str) -> list[tuple[str, int]]:
        """The place and slot of each exit from here on that needs this item, mark or creature."""
        return []

    def mean_chances(self, stage: Stage) -> tuple[float, float]:
        """The quarry's and the hunter's, over all the routes of a stage."""
        return 0.0, 0.0

    def has_effect(self, stage: Stage, mark: str) -> bool:
        """Whether any number from here on can depend on a mark."""
        return self.numbers.items[mark].worth > 0

    def cannot_be_wrong(self, state: State) -> Choice | None:
        """A choice that is so plainly best that nobody need be asked."""
        return None

    def score(self, state: State) -> float:
        return self.numbers.score("caught" if state.ending is None else state.ending, state.stage.held)

    def party(self, side: Side, stage: Stage) -> Party:
        return self._muster(side, stage.present, stage.held)

    def lead(self, stage: Stage) -> int:
        return lead_of(self.party("quarry", stage), self.party("hunter", stage))

    def wanted(self, stage: Stage, item: str | None) -> bool:
        return item is not None and self.numbers.items[item].lure in self.party("hunter", stage).wants

    def hiding_checks(self, stage: Stage) -> tuple[Check, Check | None]:
        """The quarry's stealth, and any tracking of the hunter's."""
        stealth, hunter = self.party("quarry", stage).stealth, self.party("hunter", stage)
        tracks = (
            None if hunter.tracking is None else Check("hunter", "tracking", hunter.tracking, TRACKING_BASE + stealth)
        )
        return Check("quarry", "stealth", stealth, hunter.notice), tracks

    def hide_chance(self, stage: Stage) -> float:
        hides, tracks = self.hiding_checks(stage)
        return hides.chance * (1 - (tracks.chance if tracks else 0.0))

    def hiding(self, stage: Stage, hidden: Node, found: Node, repeat: int = 0) -> Trial:
        hides, tracks = self.hiding_checks(stage)
        return Trial(
            "stealth",
            stage,
            hides,
            Trial("tracking", stage, tracks, found, hidden, repeat) if tracks else hidden,
            found,
            repeat,
        )

    def morale(self, stage: Stage, lured: bool, gave_up: Node, held: Node) -> Morale:
        return Morale(stage, lured, self.party("hunter", stage).morale, gave_up, held)

    def walk(self, state: State, node: Node, events: Events) -> State:
        """Follow a tree until it needs a choice or a roll, or leaves off."""
        gap = state.gap
        while True:
            match node:
                case Capture():
                    node = node.caught if gap <= 0 else node.then
                case Limit():
                    if gap >= self.numbers.outrun_at and node.outrun is None:
                        events.append(GapHeld(gap := self.numbers.outrun_at - 1))
                    node = node.outrun if node.outrun and gap >= self.numbers.outrun_at else node.then
                case Onward() if node.how == "resume" and state.paused:
                    return state.paused
                case Onward():
                    return self._onward(state._replace(gap=gap, stage=node.stage, node=None), node, events)
                case Change():
                    before, gap = gap, node.effect.moved(gap)
                    events.append(Changed(node.cause, node.effect, node.before, node.after, before, gap))
                    node = node.then
                case Fork() if node.by == "dice" and len(branches := on_offer(node, gap)) == 1:
                    node = branches[0].then
                case Fork():
                    phase = node.topic if node.by != "dice" else None
                    return state._replace(phase=phase or "fork", gap=gap, stage=node.stage, node=node)
                case Trial():
                    return state._replace(phase=node.topic, gap=gap, stage=node.stage, node=node)
                case Morale():
                    return state._replace(phase="morale", gap=gap, stage=node.stage, node=node)
                case End():
                    state = State("ended", state.turn, gap, node.stage, ending=node.ending)
                    events.append(Ended(node.ending, self.score(state)))
                    return state
                case _:
                    assert_never(node)

    @staticmethod
    def _branch(fork: Fork, choice: Choice) -> Branch:
        return next(branch for branch in fork.branches if branch.choice == choice)

    # What a rule set does between its trees.

    @abstractmethod
    def _waits_for(self, state: State) -> Roll | Decision: ...

    @abstractmethod
    def _choose(self, state: State, choice: Choice, events: Events) -> State: ...

    @abstractmethod
    def _roll(self, state: State, dice: tuple[int, ...], edges: Edges, events: Events) -> State: ...

    @abstractmethod
    def _preview(self, state: State, choice: Choice) -> Preview: ...

    def _rule(self, state: State, ruling: Ruling) -> State | None:
        return None

    def _onward(self, state: State, node: Onward, events: Events) -> State:
        raise stray(state)


def stray(state: State) -> Exception:
    return RuntimeError(f"These rules have no such step in the phase {state.phase!r}.")
