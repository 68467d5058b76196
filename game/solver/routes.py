"""The routes rules, solved backwards over places and progress."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from game.rules import Routes
from game.rules.exits import offered
from game.rules.model import OPEN, Stage
from game.rules.reach import Reach
from game.rules.state import Choice, State
from game.rules.turn import after_reply
from game.solver import swing
from game.solver.arrays import Floats, Traffic, Values
from game.solver.base import Forecast, Progress, Solution
from game.solver.branches import Pick, Trees
from game.solver.ground import Ground
from game.solver.landings import Landings
from game.solver.policy import PERFECT, Habits
from game.solver.turn import Turn, Weights, spendings

MOST_GROUND_GAPS = 12_000  # grounds kept, times their gaps
MOST_WEIGHT_BYTES = 40_000_000  # kept from solving, to spare a forecast the work


class Terms(dict[int, list[float]]):
    """A turn's four terms by the gap after lead and detour, as plain numbers, which are quicker one at a time."""

    def __init__(self, table: Floats) -> None:
        self._table = table

    def __missing__(self, gap: int) -> list[float]:
        self[gap] = self._table[:, min(max(gap + swing.MOST, 0), self._table.shape[1] - 1)].tolist()
        return self[gap]

    def weighed(self, gap: int, chance: float, their_chance: float) -> float:
        a, b, c, d = self[gap]
        return a + b * chance + (c + d * chance) * their_chance


Outlook = tuple[Ground, Terms]


class RoutesSolution(Solution):
    rules: Routes

    def __init__(self, rules: Routes) -> None:
        super().__init__(rules)
        reach = Reach(rules.scenario)
        self.positions, self.stages = reach.positions, reach.stages()
        self.values: Values = {}
        self._gaps = np.arange(1, rules.scenario.outrun_at)
        self._grounds: dict[tuple[object, ...], Ground] = {}
        cached = lru_cache(maxsize=200_000 // (rules.scenario.outrun_at + 30))
        self._terms, self._outlooks = cached(self._work_out_terms), cached(self._work_out_outlooks)
        self._tricks, self._landings = cached(self._work_out_tricks), cached(partial(Landings, rules, self.values))
        self._weights: dict[Stage, Weights] = {}

    def solve(self, progress: Progress) -> None:
        # Freeing one large block teaches glibc to keep its heap. Otherwise half the time goes on page faults.
        np.empty(2_000_000)
        kept = 0
        for done, stage in enumerate(reversed(self.stages)):
            progress(done, len(self.stages))
            if tree := self._tree(stage, PERFECT):
                self.values[stage] = tree.value(self._gaps)
                continue
            self.values[stage] = self._guess(stage)
            weights = self._turn(stage).settle()
            if (kept := kept + sum(each.nbytes for each in weights.values())) < MOST_WEIGHT_BYTES:
                self._weights[stage] = weights

    def follow(self, entries: dict[State, float], habits: Habits, forecast: Forecast, progress: Progress) -> None:
        traffic = Traffic(self.rules.scenario, forecast)
        traffic.count(("place", self.rules.scenario.start.place), 1)
        for state, chance in entries.items():
            traffic.enter(state.stage, chance * (self._gaps == state.gap))
        for done, stage in enumerate(self.stages):
            progress(done, len(self.stages))
            if (entering := traffic.entering.pop(stage, None)) is None:
                continue
            if (tree := self._tree(stage, habits)) is None:
                turn, known = self._turn(stage), self._weights.get(stage) if habits == PERFECT else None
                turn.pass_on(entering, known or turn.play(habits), traffic)
                continue
            tree.pass_on(self._gaps, entering, traffic)
            if stage.progress != self.rules.scenario.places[stage.place].length:
                forecast.turns += float(entering.sum())
                continue
            for slot, _ in offered(self.rules.scenario, stage):
                traffic.count(("offered", stage.place, slot), entering.sum())

    def _tree(self, stage: Stage, habits: Habits) -> Pick | None:
        place, trees = self.rules.scenario.places[stage.place], Trees(self.rules, self.values)
        if stage.progress == place.length:
            return trees.exits(stage)
        return trees.open_turn(stage, habits) if place.setting == OPEN else None

    def _turn(self, stage: Stage) -> Turn:
        return Turn(self.rules, self.values, spendings(self.rules, stage, self._ground), self._landings)

    def _guess(self, stage: Stage) -> Floats:
        """Close guesses save a step or two: a stage differs from its neighbour much as their successors differ."""
        values, onward = self.values, stage.onward()
        for less in ({"hunter_stamina": stage.hunter_stamina - 1}, {"stamina": stage.stamina - 1}):
            neighbour = stage._replace(**less)  # type: ignore[arg-type]
            if neighbour in values:
                known = values[neighbour]
                return known + values[onward] - values[neighbour.onward()] if onward in values else known
        return values.get(onward, self._gaps / self.rules.scenario.outrun_at)

    def _ground(self, stage: Stage, trick: Choice, hunter_push: bool) -> Ground:
        scenario = self.rules.scenario
        hinder = 0 if trick.item is None else scenario.items[trick.item].hinder
        setting, weight = scenario.places[stage.place].setting, self.rules.weight(stage.held)
        key = (setting, stage.present, weight, hinder, trick.push, hunter_push)
        if key not in self._grounds:
            if len(self._grounds) * len(self._gaps) >= MOST_GROUND_GAPS:
                self._grounds.clear()
            self._grounds[key] = Ground(self.rules, stage, trick, hunter_push)
        return self._grounds[key]

    def _work_out_terms(self, stage: Stage, quarry_push: bool, hunter_push: bool) -> Terms:
        return Terms(swing.terms(self._landings(stage).table, quarry_push, hunter_push))

    def _work_out_outlooks(self, stage: Stage, push: bool, item: str | None, hunter_push: bool) -> Outlook:
        """`stage` is the one after both sides have spent."""
        ground = self._ground(stage, Choice("route", push=push, item=item), hunter_push)
        return ground, self._terms(stage, push, hunter_push)

    def _work_out_tricks(self, stage: Stage) -> dict[tuple[bool, str | None], tuple[list[Outlook], float, float]]:
        """For each trick: its outlooks by the hunter's push, and the chance and score of a lure ending the chase."""
        return {
            (each[0].trick.push, each[0].trick.item): (
                [self._outlooks(one.after, one.trick.push, one.trick.item, one.hunter_push) for one in each],
                each[0].gives_up,
                self.rules.scenario.score("gave_up", each[0].after.held),
            )
            for each in spendings(self.rules, stage, self._ground)
        }

    def turn_value(
        self, stage: Stage, pushes: tuple[bool, bool], gap: int, chance: float, their_chance: float
    ) -> float:
        """The value of rolling the checks at these chances, from a gap that already has the lead and detour."""
        return self._terms(stage, *pushes).weighed(gap, chance, their_chance)

    def arriving(self, stage: Stage, gap: int) -> float:
        """The value of coming to a stage, or a destination, with a gap that has yet to be tested."""
        if gap <= 0:
            return 0.0
        if stage.place not in self.rules.scenario.places:
            return self.rules.scenario.score(stage.place, stage.held)
        return float(Trees(self.rules, self.values).enter(stage).value(np.array([gap]))[0])

    def looked_up(self, state: State) -> float | None:
        if state.phase in ("routes", "open", "exit"):
            return float(self.values[state.stage][state.gap - 1])
        if state.phase == "checks":
            return self._reply_value(state, state.stage, state.reply)
        return None

    def _reply_value(self, state: State, stage: Stage, reply: Choice) -> float:
        ground, terms = self._outlooks(stage, state.move.push, state.move.item, reply.push)
        face = state.routes[state.move.slot or 0] - 1
        gap = state.gap + ground.lead[face]
        if reply.slot is None:
            return terms.weighed(gap, ground.chance[face], ground.follow[face])
        their_chance = ground.cut[state.routes[reply.slot] - 1]
        return terms.weighed(gap + (ground.detour or 0), ground.chance[face], their_chance)

    def choice_values(self, state: State, choices: Sequence[Choice]) -> list[float]:
        # The same as stepping the engine through every choice and reply, but this is the simulator's inner loop.
        if state.phase == "reply":
            stages = (state.stage, after_reply(state.stage, state.stage.hunter_stamina > 0))
            return [self._reply_value(state, stages[reply.push], reply) for reply in choices]
        if state.phase != "route":
            return super().choice_values(state, choices)
        tricks, faces, values = self._tricks(state.stage), [die - 1 for die in state.routes], []
        for _, slot, push, item, _ in choices:
            outlooks, gives_up, score = tricks[push, item]
            face, one, another = faces[slot or 0], faces[(slot or 0) - 1], faces[(slot or 0) - 2]
            replies = []
            for ground, terms in outlooks:
                gap, chance = state.gap + ground.lead[face], ground.chance[face]
                a, b, c, d = terms[gap]
                replies.append(a + b * chance + (c + d * chance) * ground.follow[face])
                if ground.detour is not None:
                    a, b, c, d = terms[gap + ground.detour]
                    base, slope = a + b * chance, c + d * chance
                    replies += base + slope * ground.cut[one], base + slope * ground.cut[another]
            least = min(replies)
            values.append(least + gives_up * (score - least))
        return values
