"""The AI's levels. It is given the position and never the seed, so it cannot see a die before it is rolled."""

from collections.abc import Callable
from math import exp

from game.rules.choice import Choice
from game.rules.state import Decision, State
from game.solver import Solution

# A choice that loses this much is 1/e as likely as the best one.
BLUR = {"easy": 0.04, "normal": 0.012}
# Spending is a deliberate act: it is done by mistake less often than a wrong route is taken.
RELUCTANCE = 0.3
NEGLIGIBLE = 1e-4

Draw = Callable[[list[float]], int]  # draws an index by its weight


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
    if max(losses) < NEGLIGIBLE and best.verb != "flee":
        return best
    weights = [
        exp(-loss / BLUR[policy]) * (RELUCTANCE if choice != best and (choice.push or choice.item is not None) else 1)
        for choice, loss in zip(choices, losses, strict=True)
    ]
    return choices[pick(weights)]
