"""One stage of a place with routes, at every gap at once.

A failed check with nothing spent leads back to the same stage, so its values depend on themselves. Policy iteration
settles them: fix both sides' choices, solve the linear system that results, and choose again.
"""

from collections.abc import Callable
from functools import reduce
from math import prod
from typing import NamedTuple

import numpy as np

from game.rules import Routes
from game.rules.model import Stage
from game.rules.state import Choice
from game.rules.turn import after_reply, after_trick
from game.solver import swing, throws
from game.solver.arrays import Floats, Ints, Traffic, Values
from game.solver.ground import Ground
from game.solver.landings import Landings
from game.solver.policy import GRADES, Habits

LABEL_BITS = 25
SETTLED = 1e-7  # a step this small leaves an error of about its square
MOST_STEPS = 200
LEAK = 1e-13  # keeps the system solvable when a trial policy could stall for ever

Weights = dict[tuple[int, int], Floats]  # by trick and hunter's push: the weight that play puts on each term and gap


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


class Turn:
    def __init__(
        self, rules: Routes, values: Values, tricks: list[list[Spending]], landings: Callable[[Stage], Landings]
    ) -> None:
        """`values` must hold a guess for this stage, and the true values of all that follows it."""
        self.rules, self.values, self.tricks, self.landings = rules, values, tricks, landings
        self.stage, self.ground = tricks[0][0].after, tricks[0][0].ground
        self.gaps = rules.scenario.outrun_at - 1
        self.shape = (len(tricks), 20, len(tricks[0]), self.ground.reply_rank.shape[1], self.gaps)  # of the labels
        self.own = Landings(rules, values, self.stage)
        self.terms: Weights = {}
        # The keys of all that spends something, which do not depend on the guess.
        self.pushed: list[Ints] = []
        self.spent: list[Ints] = []
        self.surer = True
        self.same_as: tuple[int, ...] = ()

    def _keys(self, trick: int, push: int) -> Ints:
        """For each route, cut and gap: the graded value of following or cutting, whichever the hunter prefers."""
        spending, (tricks, _, pushes, replies, gaps) = self.tricks[trick][push], self.shape
        ground, landings = spending.ground, self.landings(spending.after) if trick or push else self.own
        terms = swing.terms(landings.table, spending.trick.push, spending.hunter_push)
        if spending.gives_up:
            terms *= 1 - spending.gives_up
            terms[0] += spending.gives_up * self.rules.scenario.score("gave_up", spending.after.held)
        terms = self.terms[trick, push] = terms.take(ground.cells)
        scaled = terms * GRADES
        scaled[::4] += 0.5  # as in `grades`, but on the small array
        keys = (ground.weights @ scaled).astype(np.int64).reshape(20, replies, gaps)
        keys <<= LABEL_BITS
        keys += ground.labels(pushes)
        keys += ((tricks - 1 - trick) * 20 * pushes + push) * replies * gaps
        return np.minimum(keys[:, 1:], keys[:, :1]) if replies > 1 else keys

    def _appraise_spending(self) -> None:
        pushes = range(len(self.tricks[0]))
        self.pushed = [self._keys(0, push) for push in pushes[1:]]
        self.spent = [reduce(np.minimum, (self._keys(t, push) for push in pushes)) for t in range(1, len(self.tricks))]
        odds = list(zip(*(each[0].ground.odds for each in self.tricks), strict=True))
        self.same_as = tuple(map(odds.index, odds))
        self.surer = all(map(throws.prefers_surer, self.spent))

    def _choose(self, habit: str) -> tuple[Ints, Floats]:
        """The label of what is played on each throw at each gap, and the chance of each throw."""
        plain, cut_of = reduce(np.minimum, [self._keys(0, 0), *self.pushed]), self.ground.cut_of
        if habit == "perfect":
            surer = self.surer and throws.prefers_surer(plain)
            chosen, chances = throws.by_best_play([plain, *self.spent], cut_of, self.same_as, surer)
        else:
            chosen, chances = throws.by_habit(plain, cut_of, self.ground.faces, habit)
        chosen &= (1 << LABEL_BITS) - 1
        return chosen, chances

    def _weigh(self, labels: Ints, chances: Floats, habit: str) -> Weights:
        played = np.bincount(labels.ravel(), chances.repeat(self.gaps), prod(self.shape)).reshape(self.shape)[::-1]
        if habit == "follow":
            for trick, (spending, *_) in enumerate(self.tricks):
                routes, ground = played[trick].sum(axis=(1, 2)), spending.ground
                played[trick] = 0
                played[trick, ground.route_rank, 0, ground.reply_rank[:, 0]] = routes[ground.route_rank]
        return {
            (t, push): self.tricks[t][push].ground.ranked_weights @ played[t, :, push].reshape(-1, self.gaps)
            for t, push in self.terms
        }

    def _leaving(self, weights: Weights) -> Floats:
        """The identity, less the chance of coming back to this stage from each gap to each gap."""
        gaps, kernel = self.gaps, swing.kernel(False, False)
        if self.own.stages[1] == self.stage:
            kernel = kernel[:, :2] + kernel[:, 2:]
        by_term = weights[0, 0].reshape(-1, 4, gaps).transpose(0, 2, 1).reshape(-1, 4)
        leaving = np.eye(gaps) * (1 + LEAK)
        for has_break, stays in enumerate((1.0, 1 - self.own.hidden[0])):
            back = np.bincount(self.ground.arrivals, (by_term @ kernel[:, has_break]).ravel(), gaps * (gaps + 2))
            leaving -= self.own.within(back.astype(np.float64, copy=False).reshape(gaps, gaps + 2)) * stays
        return leaving

    def settle(self) -> Weights:
        """Turn the guess into the true values, and return the weights of perfect play."""
        self._appraise_spending()
        labels, chances = self._choose("perfect")
        for count in range(MOST_STEPS):
            weights, guess = self._weigh(labels, chances, "perfect"), self.values[self.stage]
            better = sum(np.einsum("ij,ij->j", weights[key], terms) for key, terms in self.terms.items())
            step = np.linalg.solve(self._leaving(weights), better - guess)
            # Two sides that change their minds together can go round in circles; half steps break out.
            whole = count < 10 or count % 3 > 0
            self.values[self.stage] = (guess + (step if whole else step / 2)).clip(0, 1)
            if np.abs(step).max() < SETTLED:
                break
            before, hidden, self.own = labels, self.own.hidden, Landings(self.rules, self.values, self.stage)
            labels, chances = self._choose("perfect")
            if whole and np.array_equal(labels, before) and (self.own.hidden == hidden).all():
                break
        return weights

    def play(self, habits: Habits) -> Weights:
        self._appraise_spending()
        return self._weigh(*self._choose(habits.quarry), habits.hunter)

    def pass_on(self, entering: Floats, weights: Weights, traffic: Traffic) -> None:
        visits = np.linalg.solve(self._leaving(weights).T, entering)
        traffic.forecast.turns += float(visits.sum())
        for (trick, push), each in weights.items():
            spending, flows = self.tricks[trick][push], each * visits
            by_shift = flows[::4].sum(axis=1).tolist()
            if not (chance := sum(by_shift)):
                continue
            goes_on, shifts = 1 - spending.gives_up, spending.ground.shifts
            traffic.end("gave_up", spending.after, chance * spending.gives_up)
            traffic.count(("push", "quarry"), chance * spending.trick.push)
            traffic.count(("push", "hunter"), chance * goes_on * push)
            traffic.count(
                ("cut",), goes_on * sum(share * cut for share, (_, cut) in zip(by_shift, shifts, strict=True))
            )
            if spending.trick.item is not None:
                traffic.count(("drop", spending.trick.item), chance)
            landed = swing.landed(flows, spending.ground.cells, self.gaps, spending.trick.push, spending.hunter_push)
            self.landings(spending.after).pass_on(goes_on * landed, traffic, looping=self.stage)
