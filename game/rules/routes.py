"""The routes rules: a turn, from the deal to the gap's move. What follows a turn is in `forks`."""

from collections import defaultdict
from functools import cache, cached_property, lru_cache

from game.rules import swing
from game.rules.base import Chances, Rules, roll_check, stray
from game.rules.checks import give_up_chance
from game.rules.choice import FOLLOW, NO_PUSH, RUN, Choice, spent
from game.rules.condition import Fact, within
from game.rules.events import Began, Changed, Chose, Entered, Events, GapMoved, ReachedExits, TurnBegan
from game.rules.forks import Forks
from game.rules.memory import Memory
from game.rules.model import FACES, OPEN, Numbers, Route
from game.rules.previews import Closed, Dropping, Hiding, Move, Preview, Standing, Stretch, TurnResult
from game.rules.rulings import NO_EDGES, Edges, Ruling
from game.rules.stage import NOTHING, Effect, Names, Stage, apply
from game.rules.state import Decision, Die, Roll, State
from game.rules.trails import CHECKS, Trails
from game.rules.tree import ByClock, ByRoute, Fork, Onward
from game.rules.turn import Attempt, Checks, Footing, checks_of, stands

ROUTE_DICE = (Die("route 1", 20), Die("route 2", 20), Die("route 3", 20))
GAP_DICE = (Die("quarry gap", 6), Die("hunter gap", 6), Die("hunter break", 6))
POOR_HIDING = 0.5  # of the best score ahead
DEAL = Roll("routes", ROUTE_DICE)


@cache
def _tricks(can_push: bool, droppable: tuple[str, ...]) -> tuple[Choice, ...]:
    pushes = [Choice("route", push=True)] * can_push
    return Choice("route"), *pushes, *(Choice("route", item=item) for item in droppable)


@cache
def _moves(tricks: tuple[Choice, ...]) -> Decision:
    return Decision("route", "quarry", tuple(trick._replace(slot=slot) for trick in tricks for slot in range(3)))


@cache
def _replies(taken: int, can_cut: bool, can_push: bool) -> Decision:
    ways = [FOLLOW, *(Choice("cut", slot) for slot in range(3) if can_cut and slot != taken)]
    return Decision("reply", "hunter", (*ways, *(way._replace(push=True) for way in ways if can_push)))


@cache
def _check_dice(quarry_push: bool, hunter_push: bool) -> Roll:
    keys = ["quarry check", *["quarry push"] * quarry_push, "hunter check", *["hunter push"] * hunter_push]
    return Roll("checks", tuple(Die(key, 20) for key in keys))


def _is_needed(facts: tuple[Fact, ...]) -> bool:
    return len(facts) == 1 and facts[0].word == "has" and facts[0].wanted


class Routes(Rules):
    keys = frozenset(
        "gap outrun_at detour opening start places settings stamina deal chapters speed agility knacks weight hinder "  # noqa: SIM905
        "stealth notice tracking morale wants lure droppable destinations habits last_resorts".split()
    )

    def __init__(self, numbers: Numbers) -> None:
        super().__init__(numbers)
        self.forks, self.trails, remembered = Forks(self), Trails(self), lru_cache(maxsize=20_000)
        self.droppable, self.rows = remembered(self._droppable), remembered(self._rows)
        self.footing, self.faces = remembered(self._footing), remembered(self._faces)
        self.landing, self.tree = remembered(self.forks.landing), remembered(self._tree)

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.numbers)

    def _droppable(self, held: Names) -> tuple[str, ...]:
        return tuple(name for name, item in self.numbers.items.items() if name in held and item.is_trick)

    def tricks(self, stage: Stage) -> tuple[Choice, ...]:
        """The quarry's, from none to the last drop, each with no route as yet."""
        return _tricks(stage.stamina > 0, self.droppable(stage.held))

    def _rows(self, stage: Stage) -> tuple[int, ...]:
        """Those of the place's own that apply."""
        rows = enumerate(self.numbers.places[stage.place].rows)
        return tuple(index for index, row in rows if within(stage.progress, row.at) and row.condition.holds(stage))

    def routes(self, stage: Stage) -> tuple[Route, ...]:
        return self.faces(stage.place, self.rows(stage), stage.progress)

    def _faces(self, name: str, rows: tuple[int, ...], progress: int) -> tuple[Route, ...]:
        """The route on each face of a d20, with the progress that each result would make."""
        place, routes = self.numbers.places[name], []
        to_go = 0 if place.length is None else place.length - progress
        for face, common in zip(FACES, self.numbers.settings[place.setting or ""], strict=True):
            route = next((place.rows[row].route for row in rows if within(face, place.rows[row].on)), common)
            passed = route.passed._replace(progress=min(route.passed.progress or 1, to_go))
            failed = route.failed._replace(progress=1) if place.trails else route.failed
            routes.append(route._replace(difficulty=face, passed=passed, failed=failed))
        return tuple(routes)

    def _footing(self, stage: Stage, push: bool, dropped: str | None) -> Footing:
        """`stage` is the one after the trick."""
        hinder = 0 if dropped is None else self.numbers.items[dropped].hinder
        detour = self.numbers.places[stage.place].detour
        return Footing(self.party("quarry", stage), self.party("hunter", stage), push, hinder, detour)

    def lure_chance(self, stage: Stage, item: str | None) -> float:
        """The chance that the hunter gives up at once when `item` is dropped."""
        return give_up_chance(True, self.party("hunter", stage).morale) if self.wanted(stage, item) else 0.0

    def _tree(self, stage: Stage) -> Fork | None:
        """What a stage begins with, unless that is a deal of routes."""
        place = self.numbers.places[stage.place]
        if stage.progress == place.length:
            return self.forks.exits(stage)
        return self.forks.open_turn(stage, self.droppable(stage.held)) if place.setting == OPEN else None

    def attempt(self, state: State) -> Attempt:
        """The turn whose checks are due."""
        if state.replies:
            attempt = state.replies[0]
            return attempt if attempt.stage is state.stage else attempt._replace(stage=state.stage)
        return self._attempt(state.stage, state.routes, state.move, state.reply)

    def _attempt(self, stage: Stage, routes: tuple[Route, ...], move: Choice, reply: Choice) -> Attempt:
        cut = None if reply.slot is None else routes[reply.slot]
        return self.footing(stage, move.push, move.item).attempt(stage, routes[move.slot or 0], cut, reply.push)

    def start(self, events: Events) -> State:
        low, high = self.numbers.gap
        state = State("gap", 0, low, self.numbers.start)
        return state if low < high else self._roll(state, (low,), NO_EDGES, events)

    def standing(self, stage: Stage, gap: int, earned: int = 0) -> Standing:
        length, limit = self.numbers.places[stage.place].length, self.numbers.limit_in(stage.place)
        return Standing(min(max(gap, 0), limit), stage.progress + earned, length, self.lead(stage))

    def ahead(self, stage: Stage) -> list[Stretch]:
        return self.trails.ahead(stage)

    def landed(self, stage: Stage, ours: Effect, theirs: Effect) -> Stage:
        """After a turn's two outcomes, and the counters' `each_turn`."""
        stage = apply(apply(stage, ours), theirs)
        return apply(stage, self.numbers.each_turn(stage)) if stage.counters else stage

    def result(self, attempt: Attempt, gap: int, checks: Checks, swung: int | None = None) -> TurnResult:
        """`swung` is the sum of the d6s, where the trail does not give them."""
        numbers, before = self.numbers, attempt.stage
        gap += attempt.change(checks, attempt.signed_swings(checks) if swung is None else [swung])
        after = self.landed(before, *checks.outcomes(attempt.route, attempt.their_route))
        if gap <= 0:
            return TurnResult(checks, 0, before, after, "caught", bool(self.forks.resorts(after)))
        if numbers.outruns(after.place, gap):
            return TurnResult(checks, numbers.outrun_at, before, after, "outrun")
        counter = numbers.run_out(after)
        return TurnResult(checks, numbers.held(gap), before, after, counter.at_zero if counter else None)

    def results(self, attempt: Attempt, gap: int) -> dict[TurnResult, float]:
        ours, theirs, results = attempt.quarry.chance, attempt.hunter.chance, defaultdict[TurnResult, float](float)
        if attempt.route.lane is not None:
            return {
                self.result(attempt, gap, checks): (ours if a else 1 - ours) * (theirs if b else 1 - theirs)
                for (a, b), checks in CHECKS.items()
            }
        for checks, chance in swing.chances(attempt):
            least, spread = swing.spread_of(checks)
            for swung, share in enumerate(spread, least):
                results[self.result(attempt, gap, checks, swung)] += chance * share
        return results

    def dropping(self, stage: Stage, item: str) -> Dropping | None:
        if not (thing := self.numbers.items[item]).is_trick:
            return None
        hinder = thing.hinder * (self.numbers.places[stage.place].setting != OPEN)
        gives_up = None if thing.lure is None else self.lure_chance(stage, item)
        left = self.forks.resorts(apply(stage, spent(Choice("drop", item=item))))
        return Dropping(0, thing.weight, hinder, gives_up, is_last_resort=bool(self.forks.resorts(stage)) and not left)

    def closed(self, state: State) -> list[Closed]:
        return self.forks.closed(state.stage, state.gap) if state.phase in ("exit", "fork") else []

    def needed_ahead(self, stage: Stage, name: str) -> list[tuple[str, int]]:
        needing = []
        for place in self.numbers.ahead_of(stage.place):
            ways = self.numbers.places[place].exits
            # Two exits may differ only in their prose.
            alike = [way._replace(condition=ways[0].condition) for way in ways]
            needs = [
                way.condition.needs.union(*(f[0].names for f in way.condition.when if _is_needed(f))) for way in ways
            ]
            without = [each for each, needed in zip(alike, needs, strict=True) if name not in needed]
            needing += [(place, slot) for slot, each in enumerate(alike) if each not in without]
        return needing

    def has_effect(self, place: str, name: str) -> bool:
        return name not in self.memory.forgotten[place]

    def cannot_be_wrong(self, state: State) -> Choice | None:
        """No push, where it buys nothing. A try at hiding, where no ending scores more and no prize is left to gain."""
        if state.phase in ("push", "hunter_push"):
            return NO_PUSH if self.trails.push_buys_nothing(state) else None
        if state.phase not in ("hide", "opening") or not isinstance(state.node, Fork):
            return None
        numbers, places = self.numbers, self.numbers.ahead_of(state.stage.place)
        hide = next(branch for branch in state.node.branches if branch.choice != RUN)
        assert isinstance(hide.preview, Hiding)
        effects = [effect for place in places for effect in numbers.effects_in(place)]
        endings = ["hidden", "gave_up", *["outrun"] * any(numbers.places[place].outrun for place in places)]
        endings += [effect.to for effect in effects if effect.to is not None and effect.to in numbers.scores]
        endings += [each.at_zero for each in numbers.counters if each.at_zero]
        if any(each.amount > 0 and numbers.counters[each.at].worth for effect in effects for each in effect.add):
            return None
        if hide.preview.instead or numbers.scores[hide.preview.ending] < max(numbers.scores[name] for name in endings):
            return None
        to_gain = (name for effect in effects for name in effect.gains - state.stage.held)
        return None if any(numbers.items[name].worth for name in to_gain) else hide.choice

    def is_not_worth_asking(self, state: State) -> bool:
        numbers, place = self.numbers, state.stage.place
        is_by_chance = state.phase == "hide" and state.stage.trail is None  # on a trail, the quarry chose the cover
        if not is_by_chance or "hidden" in numbers.instead(place) or 2 * state.gap < numbers.outrun_at:
            return False
        ways = (way for each in numbers.ahead_of(place) for way in numbers.places[each].exits if not way.veiled)
        scores = [numbers.scores[way.outcome.to or ""] for way in ways if way.outcome.to in numbers.destinations]
        return numbers.scores["hidden"] <= POOR_HIDING * max(scores, default=0) > 0

    def chances(self, state: State, roll: Roll) -> Chances:
        if state.phase == "checks" and state.replies:
            return self.trails.chances(state)
        if state.phase != "redeal":
            return super().chances(state, roll)
        # Rolling until a die stands is as good as one roll among the faces that do.
        slot = self._to_redeal(state.stage, state.routes)
        routes = self.routes(state.stage)
        faces = [r.difficulty for r in routes if self._to_redeal(state.stage, (*state.routes[:slot], r)) is None]
        return [(1 / len(faces), (face,)) for face in faces]

    @staticmethod
    def _is_on_trail(state: State) -> bool:
        return state.stage.trail is not None or state.phase == "trail"

    def _waits_for(self, state: State) -> Roll | Decision:
        if self._is_on_trail(state):
            return self.trails.waits_for(state)
        stage = state.stage
        match state.phase:
            case "routes":
                return DEAL
            case "route":
                return _moves(self.tricks(stage))
            case "reply":
                can_cut = self.numbers.places[stage.place].detour is not None
                return _replies(state.move.slot, can_cut, stage.hunter_stamina > 0)
            case "checks":
                return _check_dice(state.move.push, state.reply.push)
            case "gap_dice":
                assert state.checks is not None
                return Roll("gap_dice", GAP_DICE[: len(state.checks.signs)])
            case "redeal":
                return Roll("redeal", (ROUTE_DICE[self._to_redeal(stage, state.routes) or 0],), None, state.redeals + 1)
            case "gap":
                return Roll("gap", (Die("starting gap", self.numbers.gap[1], self.numbers.gap[0]),))
        raise stray(state)

    def _preview(self, state: State, choice: Choice) -> Preview:
        if self._is_on_trail(state):
            return self.trails.preview(state, choice)
        stage = apply(state.stage, spent(choice))
        if choice.verb != "route":
            return self._attempt(stage, state.routes, state.move, choice)
        replies = _replies(choice.slot, self.numbers.places[stage.place].detour is not None, False).choices
        follow, *cuts = (self._attempt(stage, state.routes, choice, reply) for reply in replies)
        lure = self.lure_chance(stage, choice.item)
        return Move(stage, follow.route, follow.quarry, follow.lead, lure, follow, tuple(cuts))

    def _choose(self, state: State, choice: Choice, events: Events) -> State:
        if self._is_on_trail(state):
            return self.trails.choose(state, choice, events)
        stage = apply(state.stage, spent(choice))
        match state.phase:
            case "route":
                events.append(Chose("quarry", choice))
                lure = self.forks.lure(stage, choice.item, Onward(stage, "reply"))
                return self.walk(state._replace(move=choice), lure, events)
            case "reply":
                events.append(Chose("hunter", choice))
                return state._replace(phase="checks", stage=stage, reply=choice)
        raise stray(state)

    def _roll(self, state: State, dice: tuple[int, ...], edges: Edges, events: Events) -> State:
        if self._is_on_trail(state):
            return self.trails.roll(state, dice, edges, events)
        match state.phase:
            case "routes":
                routes = self.routes(state.stage)
                return self._deal(state, tuple([routes[die - 1] for die in dice]), events)
            case "redeal":
                dealt = list(state.routes)
                dealt[self._to_redeal(state.stage, state.routes) or 0] = self.routes(state.stage)[dice[0] - 1]
                return self._deal(state._replace(redeals=state.redeals + 1), tuple(dealt), events)
            case "checks":
                attempt, ours, theirs = self.attempt(state), dice[: 1 + state.move.push], dice[1 + state.move.push :]
                a, b = (
                    roll_check(attempt.quarry, ours, edges, events),
                    roll_check(attempt.hunter, theirs, edges, events),
                )
                return state._replace(phase="gap_dice", checks=checks_of(a.die, a.passed, b.die, b.passed))
            case "gap_dice":
                assert state.checks is not None
                signed = tuple([sign * die for sign, die in zip(state.checks.signs, dice, strict=True)])
                return self.move_gap(state, state.checks, signed, events)
            case "gap":
                events += Began(dice[0]), Entered(state.stage)
                return self.walk(state._replace(gap=dice[0]), self.forks.opening(state.stage), events)
        raise stray(state)

    def _rule(self, state: State, ruling: Ruling) -> State | None:
        is_sound = ruling.what == "gap" and 0 < ruling.number < self.numbers.outrun_at
        return state._replace(gap=ruling.number) if is_sound else None

    def _to_redeal(self, stage: Stage, routes: tuple[Route, ...]) -> int | None:
        """The first die that does not stand."""
        if self.numbers.deal == "plain":
            return None
        kinds, dealt = frozenset(route.kind for route in self.routes(stage)), [route.kind for route in routes]
        return next((n for n, kind in enumerate(dealt) if not stands(self.numbers.deal, kind, dealt[:n], kinds)), None)

    def _deal(self, state: State, routes: tuple[Route, ...], events: Events) -> State:
        if self._to_redeal(state.stage, routes) is not None:
            return state._replace(phase="redeal", routes=routes)
        events.append(TurnBegan(state.turn, state.stage, routes))
        return State("route", state.turn, state.gap, state.stage, routes)

    def move_gap(self, state: State, checks: Checks, signed: tuple[int, ...], events: Events) -> State:
        attempt, stage = self.attempt(state), state.stage
        ours, theirs = checks.outcomes(attempt.route, attempt.their_route)
        changes, gap = (ours.gap_change, theirs.gap_change), state.gap + attempt.change(checks, signed)
        events.append(GapMoved(attempt, checks, state.gap, signed[:1], signed[1:], changes, gap))
        for cause, effect in (
            (ByRoute(attempt.route, "pass" if checks.quarry_passed else "fail"), ours._replace(progress=0)),
            (ByRoute(attempt.their_route, "hunter_fail"), theirs),
        ):
            if effect != NOTHING:
                before, stage = stage, apply(stage, effect)
                events.append(Changed(cause, effect, before, stage, gap, gap))
        if stage.counters and (tick := self.numbers.each_turn(stage)).add:
            before, stage = stage, apply(stage, tick)
            events.append(Changed(ByClock(), tick, before, stage, gap, gap))
        landing = self.landing(stage, ours.progress, checks.lets_hide(attempt.route))
        return self.walk(State("hide", state.turn, gap, stage, earned=ours.progress), landing, events)

    def _onward(self, state: State, node: Onward, events: Events) -> State:
        if node.how == "reply":
            return state.at("reply")
        stage = state.stage
        if node.how == "enter":
            events.append(Entered(stage))
        if (tree := self.tree(stage)) is None and self.numbers.places[stage.place].trails:
            return self.trails.begin(state, events)
        if tree is None:
            return State("routes", state.turn + 1, state.gap, stage)
        turn = state.turn + (tree.topic == "open")
        events.append(TurnBegan(turn, stage, ()) if tree.topic == "open" else ReachedExits(stage))
        return self.walk(State(tree.topic, turn, state.gap, stage), tree, events)
