"""A column chart in block characters."""

from game.screen.blocks import Chart
from game.text.figures import points

ROWS = 6
EIGHTHS = " ▁▂▃▄▅▆▇█"
MARGIN = 6


def chart_lines(chart: Chart, width: int) -> list[str]:
    room, values = width - MARGIN, chart.values
    if len(values) > room:
        values = [values[round(index * (len(values) - 1) / (room - 1))] for index in range(room)]
    each = min(room // len(values), 4)
    places = 0 if chart.top >= 0.1 else 1
    labels = {ROWS - 1: points(chart.top, places), 0: "0"}
    lines = [chart.caption[:width]]
    for row in reversed(range(ROWS)):
        heights = (min(max(round(8 * (ROWS * value / chart.top - row)), 0), 8) for value in values)
        bars = "".join((EIGHTHS[height] * max(each - 1, 1)).ljust(each) for height in heights)
        lines.append(f"{labels.get(row, ''):>4} │{bars}")
    left, right = chart.ends
    span = max(each * len(values), len(left) + len(right) + 1)
    return [*lines, f"     └{'─' * span}", " " * MARGIN + left + right.rjust(span - len(left))]
