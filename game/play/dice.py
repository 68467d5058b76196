"""Everything random in a chase follows from the seed and a key, never from a running generator."""

import random
from hashlib import blake2b

from game.rules.state import Roll


def new_seed() -> int:
    return random.randrange(10**9)


def number(key: str) -> int:
    """Sixty-four even bits. Saves depend on this function, so it can never change."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest())


def rolled(seed: int, turn: int, roll: Roll) -> tuple[int, ...]:
    turn = 0 if roll.topic == "trail" else turn  # so that one seed gives everybody the same ground
    where = (f" again {roll.repeat}" if roll.repeat else "") + ("" if roll.place is None else f"|{roll.place}")
    return tuple([low + number(f"die|{seed}|{turn}|{key}{where}") % (high - low + 1) for key, high, low in roll.dice])


def whim(stream: str, seed: int, key: str) -> float:
    """An even draw from 0 up to 1. The AI's mistakes and the prose each have a stream apart from the dice."""
    return (number(f"{stream}|{seed}|{key}") >> 11) / 2**53


def weighted(weights: list[float], draw: float) -> int:
    """The index that an even draw from 0 up to 1 falls on."""
    mark = draw * sum(weights)
    for index, weight in enumerate(weights):
        mark -= weight
        if mark < 0:
            return index
    return len(weights) - 1
