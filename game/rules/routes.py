"""The routes rules."""

from functools import cache

from game.rules.base import MORALE, STEALTH, TRACKING, Events, Rules, check
from game.rules.checks import give_up_chance, pass_chance
from game.rules.events import (
    BarrierPassed,
    Began,
    Chose,
    Entered,
    GapHeld,
    GapMoved,
    OutcomeApplied,
    ReachedExits,
    TurnBegan,
)
from game.rules.exits import after_outcome, offered
from game.rules.model import OPEN, Barrier, Check, Exit, Route, Scenario, Stage
from game.rules.state import Choice, Decision, Die, Phase, Roll, State
from game.rules.turn import CHOSE_THE_GROUND, after_reply, after_trick, gap_signs, result_of, share_of

LIE_LOW_DIFFICULTY = 2
RUN, HIDE, LIE_LOW = Choice("run"), Choice("hide"), Choice("lie low")
GAP_DICE = (Die("quarry gap", 6), Die("hunter gap", 6), Die("hunter break", 6))
FIXED: dict[Phase, Roll | Decision | None] = {
    "lie_low": Roll((Die("lie low", 20),)),
    "routes": Roll((Die("route 1", 20), Die("route 2", 20), Die("route 3", 20))),
    "hide": Decision("quarry", (HIDE, RUN)),
    "barrier": Decision("hunter", (Choice("cross"), Choice("around"))),
    "stealth": STEALTH,
    "tracking": TRACKING,
    "morale": MORALE,
    "ended": None,
}


@cache
def _moves(can_push: bool, droppable: tuple[str, ...]) -> Decision:
    tricks = [(False, None), *[(True, None)] * can_push, *((False, item) for item in droppable)]
    return Decision("quarry", tuple(Choice("route", slot, *trick) for trick in tricks for slot in range(3)))


@cache
def _replies(taken: int, can_cut: bool, can_push: bool) -> Decision:
    ways = [Choice("follow"), *(Choice("cut", slot) for slot in range(3) if can_cut and slot != taken)]
    return Decision("hunter", (*ways, *(way._replace(push=True) for way in ways if can_push)))


@cache
def _check_dice(quarry_push: bool, hunter_push: bool) -> Roll:
    purposes = ["quarry check", *["quarry push"] * quarry_push, "hunter check", *["hunter push"] * hunter_push]
    return Roll(tuple(Die(purpose, 20) for purpose in purposes))


class Routes(Rules):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.weight = cache(self._weight)
        self.droppable = cache(self._droppable)

    def _weight(self, held: frozenset[str]) -> int:
        return sum(self.scenario.items[name].weight for name in held)

    def _droppable(self, held: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name, item in self.scenario.items.items() if name in held and item.is_trick)

    def lead(self, stage: Stage) -> int:
        quarry, hunter = self.party("quarry", stage.present), self.party("hunter", stage.present)
        return quarry.speed - self.weight(stage.held) - hunter.speed

    def exit_modifier(self, stage: Stage, kind: str) -> int:
        return self.party("quarry", stage.present).modifier(kind) - self.weight(stage.held)

    def quarry_modifier(self, stage: Stage, kind: str) -> int:
        return self.exit_modifier(stage, kind) + CHOSE_THE_GROUND

    def hunter_modifier(self, stage: Stage, kind: str, hindered_by: str | None = None) -> int:
        hinder = 0 if hindered_by is None else self.scenario.items[hindered_by].hinder
        return self.party("hunter", stage.present).modifier(kind) - hinder

    def quarry_chance(self, stage: Stage, route: Route, push: bool = False) -> float:
        return pass_chance(self.quarry_modifier(stage, route.kind), route.difficulty, push)

    def hunter_chance(self, stage: Stage, route: Route, hindered_by: str | None = None, push: bool = False) -> float:
        return pass_chance(self.hunter_modifier(stage, route.kind, hindered_by), route.difficulty, push)

    def exit_chance(self, stage: Stage, test: Check) -> float:
        return pass_chance(self.exit_modifier(stage, test.kind), test.difficulty)

    def barrier_chance(self, stage: Stage, barrier: Barrier) -> float:
        return pass_chance(self.hunter_modifier(stage, barrier.kind), barrier.difficulty)

    def lure_chance(self, stage: Stage, item: str | None) -> float:
        """The chance that dropping `item` ends the chase."""
        return give_up_chance(True, self.party("hunter", stage.present).morale) if self.wanted(stage, item) else 0.0

    def lie_low_chance(self, stage: Stage) -> float:
        unseen = pass_chance(0, LIE_LOW_DIFFICULTY)
        return unseen + (1 - unseen) * self.hide_chance(stage)

    def route_at(self, state: State, slot: int | None) -> Route:
        """One of this turn's routes; with no slot, the one that the quarry took."""
        return self.scenario.route(state.stage.place, state.routes[(state.move.slot or 0) if slot is None else slot])

    def exit_taken(self, state: State) -> Exit:
        return self.scenario.places[state.stage.place].exits[state.move.slot or 0]

    def beyond_barrier(self, state: State) -> tuple[Barrier, Stage]:
        """The barrier that the hunter faces, and the stage that the quarry has run on to."""
        way = self.exit_taken(state)
        assert way.barrier is not None
        return way.barrier, state.stage._replace(place=way.outcome.to, progress=0)

    def start(self, events: Events) -> State:
        low, high = self.scenario.gap
        state = State("gap", 0, low, self.scenario.start)
        return state if low < high else self._open_with(state, low, events)

    def waits_for(self, state: State) -> Roll | Decision | None:
        stage = state.stage
        match state.phase:
            case "route":
                return _moves(stage.stamina > 0, self.droppable(stage.held))
            case "reply":
                return _replies(state.move.slot, self.scenario.detour is not None, stage.hunter_stamina > 0)
            case "checks":
                return _check_dice(state.move.push, state.reply.push)
            case "gap_dice":
                assert state.result is not None
                return Roll(GAP_DICE[: len(gap_signs(state.result))])
            case "open":
                drops = (Choice("drop", item=item) for item in self.droppable(stage.held))
                return Decision("quarry", (Choice("keep"), *drops))
            case "exit":
                return Decision("quarry", tuple(Choice("exit", slot) for slot, _ in offered(self.scenario, stage)))
            case "exit_check":
                return Roll((Die("exit check", 20),), stage.place)
            case "barrier_check":
                return Roll((Die("barrier", 20),), stage.place)
            case "opening":
                return Decision("quarry", (RUN, HIDE if self.scenario.opening == "spotted" else LIE_LOW))
            case "gap":
                return Roll((Die("starting gap", self.scenario.gap[1], self.scenario.gap[0]),))
        return FIXED[state.phase]

    def choose(self, state: State, choice: Choice, events: Events) -> State:
        events.append(Chose("hunter" if state.phase in ("reply", "barrier") else "quarry", choice))
        match choice.verb:
            case "route" | "keep" | "drop":
                stage = after_trick(state.stage, choice)
                state = State("reply", state.turn, state.gap, stage, state.routes, choice)
                return state.at("morale") if self.wanted(stage, choice.item) else self._after_lure(state, events)
            case "follow" | "cut":
                stage = after_reply(state.stage, choice.push)
                return State("checks", state.turn, state.gap, stage, state.routes, state.move, choice)
            case "hide":
                return state.at("stealth")
            case "lie low":
                return state.at("lie_low")
            case "exit":
                state = State("exit_check", state.turn, state.gap, state.stage, move=choice)
                return state if self.exit_taken(state).check else self._take_exit(state, False, events)
            case "cross":
                return state.at("barrier_check")
            case "around":
                barrier, _ = self.beyond_barrier(state)
                passage = BarrierPassed(barrier, "skirted", state.gap, state.gap + (barrier.around or 0))
                return self._pass_barrier(state, passage, events)
        return self._run_on(state, events)

    def roll(self, state: State, dice: tuple[int, ...], events: Events) -> State:
        match state.phase:
            case "routes":
                events.append(TurnBegan(state.turn, dice))
                return State("route", state.turn, state.gap, state.stage, dice)
            case "checks":
                return self._roll_checks(state, dice, events)
            case "gap_dice":
                return self._move_gap(state, dice, events)
            case "morale":
                gave_up = self.roll_morale(state, dice, True, events)
                return self.end(state, "gave_up", events) if gave_up else self._after_lure(state, events)
            case "exit_check":
                test = self.exit_taken(state).check
                assert test is not None
                modifier = self.exit_modifier(state.stage, test.kind)
                passed = check("quarry", "exit", dice, modifier, test.difficulty, events)
                return self._take_exit(state, not passed, events)
            case "barrier_check":
                return self._roll_barrier(state, dice, events)
            case "gap":
                return self._open_with(state, dice[0], events)
            case "lie_low":
                unseen = check("quarry", "lie low", dice, 0, LIE_LOW_DIFFICULTY, events)
                return self.end(state, "evaded", events) if unseen else state.at("stealth")
        hidden = self.roll_hiding(state, dice, events)
        if hidden is None:
            return state.at("tracking")
        return self.end(state, self.hiding_ends_as(state), events) if hidden else self._run_on(state, events)

    def hiding_ends_as(self, state: State) -> str:
        return "evaded" if state.result is None else "hidden"

    def _open_with(self, state: State, gap: int, events: Events) -> State:
        events += Began(gap), Entered(state.stage.place)
        state = State("opening", 0, gap, state.stage)
        can_hide = self.scenario.opening != "running" and self.scenario.places[state.stage.place].cover
        return state if can_hide else self._run_on(state, events)

    def _run_on(self, state: State, events: Events) -> State:
        """Make any progress earned, then begin the next turn or reach the exits."""
        stage = state.stage
        place = self.scenario.places[stage.place]
        if state.result is not None and state.result.quarry_passed and place.length is not None:
            stage = stage.onward()
        if stage.progress == place.length:
            events.append(ReachedExits(stage.place))
            return State("exit", state.turn, state.gap, stage)
        if place.setting == OPEN:
            events.append(TurnBegan(state.turn + 1, ()))
            return State("open", state.turn + 1, state.gap, stage)
        return State("routes", state.turn + 1, state.gap, stage)

    def _after_lure(self, state: State, events: Events) -> State:
        if state.routes:
            return state.at("reply")
        lead = self.lead(state.stage)
        events.append(GapMoved(state.gap, lead, 0, (), (), state.gap + lead, None))
        state = self._test_gap(State("open", state.turn, state.gap + lead, state.stage.onward()), events)
        return state if state.ending is not None else self._run_on(state, events)

    def _roll_checks(self, state: State, dice: tuple[int, ...], events: Events) -> State:
        stage, move, reply = state.stage, state.move, state.reply
        ours, theirs = dice[: 1 + move.push], dice[1 + move.push :]
        route, their_route = self.route_at(state, None), self.route_at(state, reply.slot)
        modifier = self.hunter_modifier(stage, their_route.kind, move.item if reply.verb == "follow" else None)
        passed = check("quarry", "route", ours, self.quarry_modifier(stage, route.kind), route.difficulty, events)
        they_passed = check("hunter", "route", theirs, modifier, their_route.difficulty, events)
        result = result_of(max(ours), passed, max(theirs), they_passed)
        return State("gap_dice", state.turn, state.gap, stage, state.routes, move, reply, result)

    def _move_gap(self, state: State, dice: tuple[int, ...], events: Events) -> State:
        result = state.result
        assert result is not None
        signed = tuple([sign * die for sign, die in zip(gap_signs(result), dice, strict=True)])
        lead = share_of(self.lead(state.stage), self.route_at(state, None).lead)
        detour = (self.scenario.detour or 0) if state.reply.verb == "cut" else 0
        gap = state.gap + lead + detour + sum(signed)
        events.append(GapMoved(state.gap, lead, detour, signed[:1], signed[1:], gap, result))
        state = self._test_gap(State("hide", state.turn, gap, state.stage, result=result), events)
        if state.ending is not None or (result.quarry_break and self.scenario.places[state.stage.place].cover):
            return state
        return self._run_on(state, events)

    def _test_gap(self, state: State, events: Events) -> State:
        if state.gap <= 0:
            return self.end(state, "caught", events)
        if state.gap < self.scenario.outrun_at:
            return state
        if self.scenario.places[state.stage.place].outrun:
            return self.end(state, "outrun", events)
        events.append(GapHeld(self.scenario.outrun_at - 1))
        return state._replace(gap=self.scenario.outrun_at - 1)

    def _take_exit(self, state: State, failed: bool, events: Events) -> State:
        way = self.exit_taken(state)
        outcome = way.outcomes[failed]
        stage = after_outcome(state.stage, outcome)
        events.append(OutcomeApplied(state.move.slot or 0, failed, outcome, state.stage, stage, state.gap))
        # The hunter meets any barrier before it leaves this place.
        here = stage._replace(place=state.stage.place, progress=state.stage.progress)
        state = State("barrier", state.turn, state.gap + outcome.gap_change, here, move=state.move)
        if state.gap <= 0 or outcome.to not in self.scenario.places:
            return self.end(state, "caught" if state.gap <= 0 else outcome.to, events)
        if way.barrier is None or failed:
            return self._enter(State("exit", state.turn, state.gap, stage), events)
        return state.at("barrier_check") if way.barrier.around is None else state

    def _roll_barrier(self, state: State, dice: tuple[int, ...], events: Events) -> State:
        barrier, _ = self.beyond_barrier(state)
        modifier = self.hunter_modifier(state.stage, barrier.kind)
        if check("hunter", "barrier", dice, modifier, barrier.difficulty, events):
            return self._pass_barrier(state, BarrierPassed(barrier, "crossed", state.gap, state.gap), events)
        passage = BarrierPassed(barrier, "delayed", state.gap, state.gap + barrier.delay)
        return self._pass_barrier(state, passage, events)

    def _pass_barrier(self, state: State, passage: BarrierPassed, events: Events) -> State:
        events.append(passage)
        return self._enter(State("exit", state.turn, passage.gap_after, self.beyond_barrier(state)[1]), events)

    def _enter(self, state: State, events: Events) -> State:
        state = self._test_gap(state, events)
        if state.ending is not None:
            return state
        events.append(Entered(state.stage.place))
        return self._run_on(state, events)
