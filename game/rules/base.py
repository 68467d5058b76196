"""The interface of a rule set, and the walk through a tree that all of them share."""

from abc import ABC, abstractmethod
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import ClassVar, assert_never

from game.rules.checks import INJURED, TRACKING_BASE, Check, gives_up, passes
from game.rules.choice import Choice
from game.rules.events import Changed, Checked, Chose, Drew, Ended, Event, Events, GapHeld, MoraleRolled, Ruled
from game.rules.model import NO_BONUS, Numbers, Route
from game.rules.party import Party, lead_of, members_of, muster
from game.rules.previews import Closed, Dropping, Preview, Standing, Stretch, TurnResult
from game.rules.rulings import MOST_EDGE, MOST_NUMBER, NO_EDGES, NOT_NUMBERS, Edges, Ruling
from game.rules.stage import SIDES, Side, Stage
from game.rules.state import Decision, Die, Roll, State
from game.rules.tree import Branch, Capture, Change, End, Fork, Limit, Morale, Node, Onward, Trial
from game.rules.turn import Attempt, Footing

Chances = list[tuple[float, tuple[int, ...]]]

MORALE = Roll("morale", (Die("morale 1", 6), Die("morale 2", 6)))
TRIAL_DICE = {
    "lie_low": "lie low", "stealth": "stealth", "tracking": "tracking", "exit_check": "exit check",
    "barrier_check": "barrier",
}  # fmt: skip


def roll_check(check: Check, dice: tuple[int, ...], edges: Edges, events: Events) -> Checked:
    if edge := edges[check.side == "hunter"]:
        check = check._replace(modifier=check.modifier + edge)
    events.append(rolled := Checked(check, dice, passes(max(dice), check.modifier, check.difficulty)))
    return rolled


class Rules(ABC):
    """A pure state machine. Each step returns the next state and appends what happened to `events`."""

    keys: ClassVar[frozenset[str]]  # those of a scenario's keys that count under these rules, and not under all

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self._muster = lru_cache(maxsize=20_000)(partial(muster, numbers))
        self._carried = numbers.start.held
        self._counts = any(each.bonus != NO_BONUS for each in numbers.counters)

    def uses(self, key: str) -> bool:
        return key in self.keys

    def starting_from(self, stage: Stage) -> "Rules":
        rules = type(self)(self.numbers._replace(start=stage, opening="running"))
        rules._carried = self._carried
        return rules

    @abstractmethod
    def start(self, events: Events) -> State: ...

    def waits_for(self, state: State) -> Roll | Decision | None:
        """None once the chase has ended."""
        match node := state.node:
            case None:
                return None if state.ending is not None else self._waits_for(state)
            case Fork():
                if node.by == "dice":
                    return Roll("fork", (Die("fork", len(node.faces(state.gap))),), node.stage.place, node.repeat)
                choices = tuple(branch.choice for branch in node.on_offer(state.gap))
                return Decision(node.topic, node.by, choices, node.repeat)
            case Trial():
                place = node.stage.place if node.check.purpose in ("exit", "barrier") else None
                return Roll(node.topic, (Die(TRIAL_DICE[node.topic], 20),), place, node.repeat)
            case Morale():
                return MORALE._replace(repeat=node.repeat)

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
                branches = node.faces(state.gap)
                events.append(Drew(dice[0], len(branches)))
                return self.walk(state, branches[dice[0] - 1].then, events)
            case Trial():
                passed = roll_check(node.check, dice, edges, events).passed
                return self.walk(state, node.passed if passed else node.failed, events)
            case Morale():
                gave_up = gives_up(sum(dice) + edges[1], node.lured, node.morale)
                events.append(MoraleRolled(dice, node.lured, node.morale, gave_up, edges[1]))
                return self.walk(state, node.gave_up if gave_up else node.held, events)

    def rule(self, state: State, ruling: Ruling, events: Events) -> State | None:
        """None if the ruling makes no sense here."""
        is_mid_roll = state.phase in ("push", "hunter_push") or (state.phase == "gap_dice" and ruling.what != "stealth")
        if state.ending is not None or state.phase in ("gap", "resort") or is_mid_roll:
            return None
        stage, told = state.stage, list[Event]()
        hidden, going_on = End("hidden", stage), Onward(stage, "resume")
        after: State | None = None
        match ruling.what:
            case "note":
                after = state
            case "bonus":
                after = state if len(ruling.sides) == 1 and abs(ruling.number) <= MOST_EDGE else None
            case "skip" if isinstance(state.node, Trial) and state.node.topic == "tracking":
                after = self.walk(state, state.node.failed, told)
            case "end" if ruling.name in self.numbers.scores:
                after = self.walk(state, End(ruling.name, stage), told)
            case _ if state.paused:
                pass
            case "stealth":
                after = self.walk(
                    state._replace(paused=state), self.hiding(stage, hidden, going_on, ruling.number), told
                )
            case "morale":
                call = self.morale(stage, self.lured(stage), End("gave_up", stage), going_on)
                after = self.walk(state._replace(paused=state), call._replace(repeat=ruling.number), told)
            case "tracking":
                check = self.tracking_check(stage, self.party("hunter", stage).tracking or 0)
                trial = Trial("tracking", stage, check, going_on, hidden, ruling.number)
                after = self.walk(state._replace(paused=state), trial, told)
            case "leave" | "injure" | "set":
                after = self._amended(state, ruling)
            case _:
                after = self._rule(state, ruling)
        events += [Ruled(ruling, after.stage if after and not told else stage), *told]
        return after

    def _amended(self, state: State, ruling: Ruling) -> State | None:
        """Only between turns, or as one opens, so that no check that is under way has to change."""
        stage, name = state.stage, ruling.name
        if name not in stage.present or state.phase not in ("routes", "route", "distance", "drop", "flee"):
            return None
        if ruling.what == "leave":
            stage = stage._replace(present=stage.present - {name})
        else:
            creature = members_of(self.numbers, self.numbers.creatures[name].side, stage.present, stage.amended)[name]
            injuries = {"chase_bonus": min(creature.chase_bonus, INJURED), "agility": creature.agility + INJURED}
            changes = injuries if ruling.what == "injure" else {ruling.key: ruling.number}
            stage = stage._replace(amended=(*stage.amended, *((name, *each) for each in changes.items())))
        is_sound = ruling.what != "set" or (ruling.key not in NOT_NUMBERS and abs(ruling.number) <= MOST_NUMBER)
        return state._replace(stage=stage) if is_sound and all(self.party(s, stage).runners for s in SIDES) else None

    def lured(self, stage: Stage) -> bool:
        """Whether something that the quarry has dropped counts on a morale roll."""
        return any(self.wanted(stage, item) for item in self._carried - stage.held)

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
    def standing(self, stage: Stage, gap: int, earned: int = 0) -> Standing: ...

    def dropping(self, stage: Stage, item: str) -> Dropping | None:
        """None if these rules never let it be dropped."""
        return None

    def closed(self, state: State) -> list[Closed]:
        """At a fork, the exits that are neither on offer nor used up."""
        return []

    def needed_ahead(self, stage: Stage, name: str) -> list[tuple[str, int]]:
        """The place and slot of each exit from here on that needs this item, mark or creature."""
        return []

    def results(self, attempt: Attempt, gap: int) -> dict[TurnResult, float]:
        """Every way that a turn can come out with no push after the roll, and its chance."""
        return {}

    def following(self, stage: Stage, route: Route, dropped: str | None = None) -> Attempt:
        """The turn that a route would make from this stage, with no push and the hunter behind."""
        hinder = dropping.hinder if dropped and (dropping := self.dropping(stage, dropped)) else 0
        footing = Footing(self.party("quarry", stage), self.party("hunter", stage), False, hinder, None)
        return footing.attempt(stage, route, None, False)

    def ahead(self, stage: Stage) -> list[Stretch]:
        """What is left of the trail, if the chase is on one."""
        return []

    def has_effect(self, place: str, name: str) -> bool:
        """Whether any number from here on can depend on a mark or a counter."""
        return self.numbers.worth_of(name) > 0

    def cannot_be_wrong(self, state: State) -> Choice | None:
        """A choice that is so plainly best that nobody need be asked."""
        return None

    def is_not_worth_asking(self, state: State) -> bool:
        """Whether hiding, by what anyone can see, would throw away a chase that is going well."""
        return False

    def score(self, state: State) -> float:
        return self.numbers.score("caught" if state.ending is None else state.ending, state.stage)

    def party(self, side: Side, stage: Stage) -> Party:
        return self._muster(side, stage.present, stage.held, stage.counters if self._counts else (), stage.amended)

    def lead(self, stage: Stage) -> int:
        return lead_of(self.party("quarry", stage), self.party("hunter", stage))

    def wanted(self, stage: Stage, item: str | None) -> bool:
        return item is not None and self.numbers.items[item].lure in self.party("hunter", stage).wants

    def hiding_checks(self, stage: Stage) -> tuple[Check, Check | None]:
        """The quarry's stealth, and any tracking of the hunter's."""
        stealth, hunter = self.party("quarry", stage).stealth, self.party("hunter", stage)
        tracks = None if hunter.tracking is None else self.tracking_check(stage, hunter.tracking)
        return Check("quarry", "stealth", stealth, hunter.notice), tracks

    def tracking_check(self, stage: Stage, tracking: int) -> Check:
        return Check("hunter", "tracking", tracking, TRACKING_BASE + self.party("quarry", stage).stealth)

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
                        events.append(GapHeld(gap := self.numbers.widest))
                    node = node.outrun if node.outrun and gap >= self.numbers.outrun_at else node.then
                case Onward() if node.how == "resume" and state.paused:
                    return state.paused
                case Onward():
                    return self._onward(state._replace(gap=gap, stage=node.stage, node=None), node, events)
                case Change():
                    before, gap = gap, node.effect.moved(gap)
                    events.append(Changed(node.cause, node.effect, node.before, node.after, before, gap))
                    node = node.then
                case Fork() if node.by == "dice" and len(branches := node.on_offer(gap)) == 1:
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
