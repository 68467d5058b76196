"""One stage of a place with routes, at every gap at once.

A failed check with nothing spent leads back to the same stage, so its values depend on themselves. Policy iteration
settles them: fix both sides' choices, solve the linear system that results, and choose again.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.rules import Routes
from game.rules.model import Stage
from game.rules.state import Choice
from game.rules.turn import after_reply, after_trick
from game.solver import swing, throws
from game.solver.arrays import Floats, Ints, Traffic, Values, grades
from game.solver.ground import Ground
from game.solver.policy import GRADES, PERFECT, Habits

LABEL_BITS = 25
SETTLED = 1e-7  # a step this small leaves an error of about its square
MOST_STEPS = 200
LEAK = 1e-13  # keeps the system solvable when a trial policy could stall for ever


class Spending(NamedTuple):
    """A trick of the quarry's, with or without a push from the hunter."""

    trick: Choice
    hunter_push: bool
    after: Stage
    ground: Ground
    gives_up: float


def spendings(rules: Routes, stage: Stage, ground: Callable[[Stage, Choice, bool], Ground]) -> list[list[Spending]]:
    """By trick, in the order of the rules' own choices, and then by the hunter's push."""
    tricks = [Choice("route"), *[Choice("route", push=True)] * (stage.stamina > 0)]
    tricks += [Choice("route", item=item) for item in rules.droppable(stage.held)]
    return [
        [
            Spending(trick, push, after_reply(after, push), ground(after, trick, push), lure)
            for push in (False, True)[: 1 + (stage.hunter_stamina > 0)]
        ]
        for trick, after, lure in ((t, after_trick(stage, t), rules.lure_chance(stage, t.item)) for t in tricks)
    ]


class Landings:
    """Where a turn can leave the chase once its dice are rolled: `table` has the value of each way, by gap from 0."""

    def __init__(self, rules: Routes, values: Values, stage: Stage) -> None:
        scenario = rules.scenario
        self.place = scenario.places[stage.place]
        self.stages = (stage, stage if self.place.length is None else stage.onward())
        running = np.array([values[each] for each in self.stages])
        chance = rules.hide_chance(stage) if self.place.cover else 0.0
        hiding = running + chance * (scenario.score("hidden", stage.held) - running)
        self.hidden = chance * (grades(hiding) >= grades(running))
        self.table = np.zeros((4, scenario.outrun_at + 1))
        self.table[0::2, 1:-1] = running
        self.table[1::2, 1:-1] = np.where(self.hidden, hiding, running)
        self.table[:, -1] = scenario.score("outrun", stage.held) if self.place.outrun else self.table[:, -2]

    def within(self, chances: Floats) -> Floats:
        """From chances by gap from 0, those of the gaps at which the chase goes on."""
        inside = chances[:, 1:-1].copy()
        if not self.place.outrun:
            inside[:, -1] += chances[:, -1]
        return inside

    def pass_on(self, chances: Floats, traffic: Traffic, looping: Stage) -> None:
        stage, inside = self.stages[0], self.within(chances)
        traffic.end("caught", stage, chances[:, 0].sum())
        traffic.end("outrun", stage, chances[:, -1].sum() * self.place.outrun)
        traffic.end("hidden", stage, (inside[1::2] * self.hidden).sum())
        for each, running in zip(self.stages, inside[0::2] + inside[1::2] * (1 - self.hidden), strict=True):
            if each != looping:
                traffic.enter(each, running)


class Turn:
    def __init__(self, rules: Routes, values: Values, stage: Stage, tricks: list[list[Spending]]) -> None:
        """`values` must hold a guess for `stage`, and the true values of all that follows it."""
        self.rules, self.values, self.stage, self.tricks = rules, values, stage, tricks
        self.gaps = rules.scenario.outrun_at - 1
        self.replies = tricks[0][0].ground.reply_rank.shape[1]
        self.landings: dict[tuple[int, int], Landings] = {}
        self.terms: dict[tuple[int, int], Floats] = {}
        self.keys: dict[tuple[int, int], Ints] = {}
        for trick, pushes in enumerate(tricks):
            for push in range(len(pushes)):
                self._appraise(trick, push)

    def _appraise(self, trick: int, push: int) -> None:
        spending, gaps = self.tricks[trick][push], self.gaps
        ground = spending.ground
        landings = self.landings[trick, push] = Landings(self.rules, self.values, spending.after)
        terms = swing.terms(landings.table, spending.trick.push, spending.hunter_push)
        if spending.gives_up:
            terms *= 1 - spending.gives_up
            terms[0] += spending.gives_up * self.rules.scenario.score("gave_up", spending.after.held)
        terms = self.terms[trick, push] = terms[:, ground.columns].transpose(1, 0, 2).reshape(-1, gaps)
        scaled = terms * GRADES
        scaled[::4] += 0.5  # as in `grades`, on the small array and not the large one
        keys = (ground.weights @ scaled).astype(np.int64).reshape(20, self.replies, gaps)
        keys <<= LABEL_BITS
        route = (len(self.tricks) - 1 - trick) * 20 + ground.route_rank[:, None]
        labels = (route * len(self.tricks[0]) + push) * self.replies + ground.reply_rank
        keys += labels[:, :, None] * gaps
        self.keys[trick, push] = np.minimum(keys[:, 1:], keys[:, :1]) if self.replies > 1 else keys

    def _play(self, habits: Habits) -> dict[tuple[int, int], Floats]:
        """For each spending, the weight that play puts on each of its terms, at each gap."""
        pushes = len(self.tricks[0])
        keys = [
            np.minimum(self.keys[trick, 0], self.keys[trick, 1]) if pushes > 1 else self.keys[trick, 0]
            for trick in range(len(self.tricks))
        ]
        if habits.quarry == "perfect":
            chosen, chances = throws.by_best_play(keys)
        else:
            chosen, chances = throws.by_habit(keys[0], self.tricks[0][0].ground.faces, habits.quarry)
        chosen &= (1 << LABEL_BITS) - 1
        chosen += np.arange(self.gaps)
        shape = (len(self.tricks), 20, pushes, self.replies, self.gaps)
        played = np.bincount(chosen.ravel(), chances.repeat(self.gaps), np.prod(shape)).reshape(shape)[::-1]
        if habits.hunter == "follow":
            for trick, (spending, *_) in enumerate(self.tricks):
                routes, ground = played[trick].sum(axis=(1, 2)), spending.ground
                played[trick] = 0
                played[trick, ground.route_rank, 0, ground.reply_rank[:, 0]] = routes[ground.route_rank]
        return {
            (trick, push): self.tricks[trick][push].ground.ranked_weights
            @ played[trick, :, push].reshape(-1, self.gaps)
            for trick, push in self.terms
        }

    def _leaving(self, weights: Floats) -> Floats:
        """The identity, less the chance of coming back to this stage from each gap to each gap."""
        ground, landings, gaps = self.tricks[0][0].ground, self.landings[0, 0], self.gaps
        kernel = swing.kernel(False, False)
        if landings.stages[1] == self.stage:
            kernel = kernel[:, :2] + kernel[:, 2:]
        by_term = weights.reshape(-1, 4, gaps).transpose(0, 2, 1).reshape(-1, 4)
        leaving = np.eye(gaps) * (1 + LEAK)
        for has_break in (0, 1):
            back = np.bincount(ground.arrivals, (by_term @ kernel[:, has_break]).ravel(), gaps * (gaps + 2))
            stays = 1 - has_break * landings.hidden[0]
            leaving -= landings.within(back.astype(np.float64, copy=False).reshape(gaps, gaps + 2)) * stays
        return leaving

    def settle(self) -> None:
        for count in range(MOST_STEPS):
            weights, guess = self._play(PERFECT), self.values[self.stage]
            better = sum(np.einsum("ij,ij->j", weights[key], terms) for key, terms in self.terms.items())
            step = np.linalg.solve(self._leaving(weights[0, 0]), better - guess)
            # Two sides that change their minds together can go round in circles; half steps break out.
            self.values[self.stage] = np.clip(guess + (step if count < 10 or count % 3 else step / 2), 0, 1)
            if np.abs(step).max() < SETTLED:
                return
            self._appraise(0, 0)

    def pass_on(self, entering: Floats, habits: Habits, traffic: Traffic) -> None:
        weights = self._play(habits)
        visits = np.linalg.solve(self._leaving(weights[0, 0]).T, entering)
        traffic.forecast.turns += float(visits.sum())
        for (trick, push), each in weights.items():
            spending = self.tricks[trick][push]
            by_shift = (each * visits).reshape(-1, 4, self.gaps)
            chances = by_shift[:, 0].sum(axis=1)
            if not (chance := chances.sum()):
                continue
            goes_on = 1 - spending.gives_up
            traffic.end("gave_up", spending.after, chance * spending.gives_up)
            traffic.count(("push", "quarry"), chance * spending.trick.push)
            traffic.count(("push", "hunter"), chance * goes_on * push)
            traffic.count(("cut",), goes_on * (chances @ [cut for _, cut in spending.ground.shifts]))
            if spending.trick.item is not None:
                traffic.count(("drop", spending.trick.item), chance)
            by_term = goes_on * by_shift.transpose(1, 0, 2).reshape(4, -1)
            landed = swing.landed(by_term, spending.ground.columns.ravel(), self.gaps, spending.trick.push, bool(push))
            self.landings[trick, push].pass_on(landed, traffic, looping=self.stage)
