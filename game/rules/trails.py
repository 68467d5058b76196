"""A turn on a trail: the lanes on offer, the hunter's habits, and a push that follows the roll."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from game.rules.base import Chances, roll_check
from game.rules.checks import Check, push_chances, push_cost
from game.rules.choice import NO_PUSH, PUSH, Choice, spent
from game.rules.condition import within
from game.rules.events import Changed, Chose, Events, TrailDrawn, TurnBegan
from game.rules.model import FACES, Route
from game.rules.previews import Lane, Move, Pushing, Stretch
from game.rules.rulings import Edges
from game.rules.stage import LANES, SIDES, Stage, apply, paying
from game.rules.state import Decision, Die, Roll, State
from game.rules.tree import ByPush, Onward
from game.rules.turn import Attempt, Checks, reply_for

if TYPE_CHECKING:
    from game.rules.routes import Routes

ALL_LANES = tuple(range(len(LANES)))
CHECK_DICE = Roll("checks", (Die("quarry check", 20), Die("hunter check", 20)))
# By whether the quarry passed, and then the hunter. A trail has no breaks.
CHECKS = {(ours, theirs): Checks(ours, theirs, False, False) for ours in (True, False) for theirs in (True, False)}


@cache
def lanes_beside(lane: int) -> tuple[int, ...]:
    return tuple(each for each in ALL_LANES if abs(each - lane) == 1)


@cache
def within_reach(lane: int | None) -> tuple[int, ...]:
    """The lanes that the quarry can take after this one."""
    return ALL_LANES if lane is None else tuple(sorted((lane, *lanes_beside(lane))))


@cache
def _moves(routes: int, droppable: tuple[str, ...]) -> Decision:
    choices = (Choice("route", slot, item=item) for item in (None, *droppable) for slot in range(routes))
    return Decision("route", "quarry", tuple(choices))


class Trails:
    def __init__(self, rules: "Routes") -> None:
        self.rules, self.numbers = rules, rules.numbers
        self.move, self.offered = lru_cache(20_000)(self._move), lru_cache(20_000)(self._offered)
        self.lanes = lru_cache(20_000)(self._lay_lanes)

    def stretch(self, stage: Stage) -> tuple[Route, ...]:
        """All three lanes."""
        return self.lanes(stage.place, stage.trail or 0, stage.progress, self.rules.rows(stage))

    def _lay_lanes(self, name: str, trail: int, progress: int, rows: tuple[int, ...]) -> tuple[Route, ...]:
        routes, laid = self.rules.faces(name, rows, progress), self.numbers.places[name].trails[trail]
        lanes = zip(ALL_LANES, laid.faces[progress], laid.swings[progress], strict=True)
        return tuple(routes[face - 1]._replace(lane=lane, swing=swing) for lane, face, swing in lanes)

    def _offered(self, stage: Stage) -> tuple[Route, ...]:
        return tuple(each for each in self.stretch(stage) if each.lane in within_reach(stage.lane) and not each.blocked)

    def ahead(self, stage: Stage) -> list[Stretch]:
        place, stretches, lanes = self.numbers.places[stage.place], list[Stretch](), set(within_reach(stage.lane))
        for progress in range(stage.progress, place.length or 0) if stage.trail is not None else ():
            routes = self.stretch(stage._replace(progress=progress))
            open_lanes = {lane for lane in lanes if not routes[lane].blocked}
            changing = [bool(stretches) and self._can_change(stage, progress, route) for route in routes]
            stretches.append(tuple(Lane(routes[at], at in open_lanes, changing[at]) for at in ALL_LANES))
            lanes = {each for lane in lanes if lane in open_lanes or changing[lane] for each in within_reach(lane)}
        return stretches

    def _can_change(self, stage: Stage, progress: int, route: Route) -> bool:
        """Whether something that can happen on the way there bears on which row the face takes."""
        place, read = self.numbers.places[stage.place], set[str]()
        for row in place.rows[: None if route.row is None else route.row + 1]:
            read |= row.condition.names if within(route.difficulty, row.on) and within(progress, row.at) else set()
        before = (each for at in range(stage.progress, progress) for each in self.stretch(stage._replace(progress=at)))
        effects = [effect for each in before for effect in each.outcomes]
        effects += [each.outcome for each in self.numbers.resorts_in(stage.place)]
        changed = {*self.rules.droppable(stage.held), *(each.name for each in self.numbers.clocks_in(stage.place))}
        for effect in effects:
            changed |= {*(effect.gains - stage.held), *(effect.loses & stage.held), *effect.joins, *effect.leaves}
            changed |= {each.name for each in effect.add}
        return not read.isdisjoint(changed)

    def habit(self, stage: Stage, gap: int, route: Route) -> int | None:
        """The first that holds, once the quarry has taken this route and made any drop."""
        habits = enumerate(self.numbers.habits)
        return next((at for at, each in habits if each.condition.holds(stage, gap, route.kind, route.obstacle)), None)

    def _move(self, stage: Stage, gap: int, choice: Choice) -> Move:
        """`stage` is the one in which the turn began, which settles the rows."""
        route, lanes = self.offered(stage)[choice.slot or 0], self.stretch(stage)
        after = apply(stage, spent(choice))._replace(lane=route.lane)
        footing = self.rules.footing(after, False, choice.item)
        follow = footing.attempt(after, route, None, False)
        others = [lanes[lane] for lane in lanes_beside(route.lane or 0) if not lanes[lane].blocked]
        cuts = tuple(footing.attempt(after, route, each, False) for each in others if footing.detour is not None)
        habit = self.habit(after, gap, route) if cuts else None
        does, lure = (
            None if habit is None else self.numbers.habits[habit].does,
            self.rules.lure_chance(after, choice.item),
        )
        return Move(
            after, route, follow.quarry, follow.lead, lure, follow, cuts * (does != "follow"), habit, does == "cut"
        )

    def begin(self, state: State, events: Events) -> State:
        """The next turn, or first the draw."""
        stage = state.stage
        if stage.trail is None:
            drawing = State("trail", state.turn, state.gap, stage)
            return drawing if len(self.numbers.places[stage.place].trails) > 1 else self.drawn(drawing, 1, events)
        events.append(TurnBegan(state.turn + 1, stage, routes := self.offered(stage)))
        return State("route", state.turn + 1, state.gap, stage, routes)

    def drawn(self, state: State, die: int, events: Events) -> State:
        events.append(TrailDrawn(stage := state.stage._replace(trail=die - 1)))
        return self.begin(state._replace(stage=stage), events)

    def waits_for(self, state: State) -> Roll | Decision:
        match state.phase:
            case "trail":
                place = state.stage.place
                return Roll("trail", (Die("trail", len(self.numbers.places[place].trails)),), place)
            case "route":
                return _moves(len(state.routes), self.rules.droppable(state.stage.held))
            case "reply":
                return Decision("reply", "hunter", tuple(map(reply_for, state.replies)))
            case "push" | "hunter_push":
                return Decision(state.phase, "quarry" if state.phase == "push" else "hunter", (NO_PUSH, PUSH))
        return CHECK_DICE

    def preview(self, state: State, choice: Choice) -> Move | Attempt | Pushing:
        if state.phase == "route":
            return self.move(state.stage, state.gap, choice)
        if state.phase == "reply":
            return next(each for each in state.replies if reply_for(each) == choice)
        after = self._pushed(state, choice, [])
        attempt, (ours, theirs) = self.rules.attempt(after), after.costs
        result, answered = self.rules.result(attempt, state.gap, CHECKS[ours == 0, theirs == 0]), None
        if state.phase == "push" and theirs:
            paid = attempt._replace(stage=apply(attempt.stage, paying("hunter", theirs)))
            answered = self.rules.result(paid, state.gap, CHECKS[ours == 0, True])
        cost = state.costs[state.phase == "hunter_push"] if choice == PUSH else 0
        return Pushing(cost or 0, attempt, result, answered)

    def push_buys_nothing(self, state: State) -> bool:
        """Whether it would leave the same gap and the same kit, and only less stamina."""
        seen = (self.preview(state, choice) for choice in (PUSH, NO_PUSH))
        results = (each for one in seen if isinstance(one, Pushing) for each in (one.result, one.answered) if each)
        kinds = {(each.gap, each.after._replace(stamina=0, hunter_stamina=0), each.ending) for each in results}
        route = state.replies[0].route if state.phase == "push" else state.replies[0].their_route
        is_plain = not any(each.stamina_change or each.hunter_stamina_change or each.hide for each in route.outcomes)
        return len(kinds) == 1 and is_plain

    def choose(self, state: State, choice: Choice, events: Events) -> State:
        events.append(Chose("quarry" if state.phase in ("route", "push") else "hunter", choice))
        match seen := self.preview(state, choice) if state.phase in ("route", "reply") else None:
            case Move():
                lure = self.rules.forks.lure(seen.stage, choice.item, Onward(seen.stage, "reply"))
                return self.rules.walk(state._replace(move=choice, replies=seen.replies), lure, events)
            case Attempt():
                return state._replace(phase="checks", reply=choice, replies=(seen,))
        return self._next_push(self._pushed(state, choice, events), events)

    def chances(self, state: State) -> Chances:
        """A die for each cost of a push."""

        def dice(check: Check) -> list[tuple[float, int]]:
            stamina = state.stage.stamina_of(check.side)
            by_cost = {push_cost(die, check.modifier, check.difficulty): die for die in FACES}
            return [(p, by_cost[cost]) for cost, p in push_chances(check.modifier, check.difficulty, stamina).items()]

        attempt = self.rules.attempt(state)
        return [(p * q, (ours, theirs)) for p, ours in dice(attempt.quarry) for q, theirs in dice(attempt.hunter)]

    def roll(self, state: State, dice: tuple[int, ...], edges: Edges, events: Events) -> State:
        if state.phase == "trail":
            return self.drawn(state, dice[0], events)
        attempt, costs = self.rules.attempt(state), []
        for check, die in zip((attempt.quarry, attempt.hunter), dice, strict=True):
            cost = push_cost(die, roll_check(check, (die,), edges, events).check.modifier, check.difficulty)
            costs.append(cost if cost is not None and cost <= state.stage.stamina_of(check.side) else None)
        return self._next_push(state._replace(costs=tuple(costs)), events)

    def _pushed(self, state: State, choice: Choice, events: Events) -> State:
        at, costs, stage = state.phase == "hunter_push", list(state.costs), state.stage
        if choice == PUSH:
            stage = apply(stage, effect := paying(SIDES[at], costs[at] or 0))
            events.append(Changed(ByPush(SIDES[at]), effect, state.stage, stage, state.gap, state.gap))
        costs[at] = 0 if choice == PUSH else None
        return state._replace(stage=stage, costs=tuple(costs))

    def _next_push(self, state: State, events: Events) -> State:
        ours, theirs = state.costs
        if ours or theirs:
            return state.at("push" if ours else "hunter_push")
        checks = CHECKS[ours == 0, theirs == 0]
        return self.rules.move_gap(state, checks, self.rules.attempt(state).signed_swings(checks), events)
