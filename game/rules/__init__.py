"""The chase as a pure state machine: no I/O, prose or randomness."""

from game.rules.base import Rules

__all__ = ["Rules"]
