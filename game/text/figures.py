"""Numbers as the player sees them."""

import re

from game.text.messages import _p


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def whole(number: int) -> str:
    return str(number).replace("-", "−")


def percent(chance: float) -> str:
    """Never 0% or 100% for something that might go the other way."""
    chance = round(chance, 9)
    if 0 < chance <= 0.005:
        return "<1%"
    return f"{min(round(100 * chance), 99 if chance < 1 else 100)}%"


def points(value: float, places: int = 0) -> str:
    """A point is 0.01 of score."""
    figure = f"{round(100 * value, places) + 0.0:.{places}f}"
    return figure.replace("-", "−").replace(".", _p("decimal point", "."))


def in_units(count: int, unit: str) -> str:
    """Three of "100 feet" is "300 feet", and three of "streets" is "3 streets"."""
    size, words = re.fullmatch(r"\s*(\d{0,9})\s*(.*)", unit, re.DOTALL).groups()  # type: ignore[union-attr]
    return f"{count * int(size or 1):,} {words}".strip()
