"""The AI's levels. It is given the position and never the seed, so it cannot see a die before it is rolled."""

from collections.abc import Callable
from math import exp, inf

from game.rules.base import Rules
from game.rules.choice import PUSH, Choice
from game.rules.previews import Move
from game.rules.reach import on_stage
from game.rules.stage import NOTHING
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.solver import Solution
from game.solver.policies import expected_change

# A choice that loses this much is 1/e as likely as the best one.
BLUR = {"easy": 0.04, "normal": 0.012}
# Spending is a deliberate act: it is done by mistake less often than a wrong route is taken.
RELUCTANCE = 0.3
NOTHING_AT_STAKE = 1e-4
PLAINLY = 0.5  # of gap, on average

Draw = Callable[[list[float]], int]  # draws an index by its weight


def _plainly_worse(rules: Rules, state: State, decision: Decision, losses: list[float]) -> list[int]:
    """The ways that nobody would take: harder than another, worse for the gap, with no more to win, and no better."""
    if decision.topic not in ("route", "reply"):
        return []
    looks = []
    for choice in decision.choices:
        seen = rules.preview(state, choice)
        if isinstance(seen, Move):
            prize = on_stage(seen.route.passed)._replace(progress=0) != NOTHING or seen.route.hunter_failed != NOTHING
            looks.append((seen.check.chance, min(map(expected_change, seen.replies)), prize, choice[2:4]))
        elif isinstance(seen, Attempt):
            looks.append((seen.hunter.chance, -expected_change(seen), False, choice[2:4]))
    return [
        at
        for at, (chance, ground, prize, trick) in enumerate(looks)
        for loss, other in zip(losses, looks, strict=True)
        if not prize and trick == other[3] and chance <= other[0] and ground <= other[1] - PLAINLY
        if losses[at] > 0 and losses[at] >= loss
    ]


def choose(solution: Solution, policy: str, state: State, decision: Decision, pick: Draw) -> Choice:
    choices = decision.choices
    if policy == "random":
        return choices[pick([1.0] * len(choices))]
    best = solution.best(state, decision, policy)
    if policy not in BLUR:
        return best
    values = solution.choice_values(state, choices)
    losses = [abs(value - values[choices.index(best)]) for value in values]
    # Where nothing is at stake there is no close call to get wrong, and it plays like one that wants to win.
    # Where to flee is a matter of the heart, so there it may go anywhere.
    if max(losses) < NOTHING_AT_STAKE and best.verb != "flee":
        return best
    for at in _plainly_worse(solution.rules, state, decision, losses):
        losses[at] = inf
    weights = [
        exp(-loss / BLUR[policy])
        * (RELUCTANCE if choice != best and (choice.push or choice.item is not None or choice == PUSH) else 1)
        for choice, loss in zip(choices, losses, strict=True)
    ]
    return choices[pick(weights)]
