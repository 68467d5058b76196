"""Checks and morale, and the exact chance of each."""

from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from game.rules.stage import Side

Purpose = Literal["route", "stealth", "tracking", "exit", "barrier", "shot", "lie low"]

LURE_BONUS = 2
TRACKING_BASE = 12
PUSH_MAKES_UP = 4  # on a trail, for each stamina
INJURED = -2  # the most chase bonus that a side has once it is hit


def passes(die: int, modifier: int, difficulty: int) -> bool:
    return die == 20 or (die != 1 and die + modifier >= difficulty)


def push_cost(die: int, modifier: int, difficulty: int) -> int | None:
    """On a trail: the stamina that turns this die into a pass. 0 for a pass, and None for a natural 1."""
    if passes(die, modifier, difficulty):
        return 0
    return None if die == 1 else -((die + modifier - difficulty) // PUSH_MAKES_UP)


@cache
def push_chances(modifier: int, difficulty: int, stamina: int) -> dict[int | None, float]:
    """The chance of each cost. None stands for every fail that is beyond a push."""
    costs = [push_cost(die, modifier, difficulty) for die in range(20, 0, -1)]
    payable = [cost if cost is not None and cost <= stamina else None for cost in costs]
    return {cost: payable.count(cost) / 20 for cost in payable}


@cache
def pass_chance(modifier: int, difficulty: int, push: bool = False) -> float:
    failing = sum(not passes(die, modifier, difficulty) for die in range(1, 21))
    return (400 - failing * failing) / 400 if push else (20 - failing) / 20


class Check(NamedTuple):
    side: Side
    purpose: Purpose
    modifier: int
    difficulty: int
    kind: str = ""
    push: bool = False

    @property
    def chance(self) -> float:
        return pass_chance(self.modifier, self.difficulty, self.push)


def gives_up(total: int, lured: bool, morale: int) -> bool:
    return total + LURE_BONUS * lured > morale


@cache
def give_up_chance(lured: bool, morale: int) -> float:
    return sum(gives_up(a + b, lured, morale) for a, b in product(range(1, 7), repeat=2)) / 36
