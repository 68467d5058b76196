"""Numbers as the player sees them."""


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
    return f"{round(100 * value, places) + 0.0:.{places}f}".replace("-", "−")
