"""The map in the terminal: a list of places, with a line down the margin from each exit to where it leads."""

from game.author.graph import Node
from game.screen.blocks import Diagram

MOST_LANES = 8


def _margin(lanes: list[str | None], lane: int | None = None, corner: str = "") -> str:
    cells = ["│ " if target is not None else "  " for target in lanes]
    if lane is not None:
        cells[lane:] = [corner + "─", *("──" if target is None else "│─" for target in lanes[lane + 1 :])]
    return "".join(cells)


def _rows(nodes: list[Node], width: int) -> list[tuple[str, str]] | None:
    """None if `width` lanes are too few. A lane holds the name of the node that it is heading for."""
    lanes: list[str | None] = [None] * width
    rows, drawn = [], set()
    for node in nodes:
        drawn.add(node.name)
        mark = "■" if node.is_ending else "●"
        if node.name in lanes:
            lane = lanes.index(node.name)
            rows.append((f"{_margin(lanes, lane, '└')}{mark} ", node.label))
            lanes[lane] = None
        else:
            rows.append((f"{_margin(lanes)}{mark} ", node.label))
        for edge in node.edges:
            if edge.to in drawn:
                rows.append((f"{_margin(lanes)}  ↺ ", edge.label + f" → {edge.to}" * (edge.to != node.name)))
                continue
            joins = edge.to in lanes
            if not joins and None not in lanes:
                return None
            lane = lanes.index(edge.to) if joins else width - 1 - lanes[::-1].index(None)
            rows.append((f"{_margin(lanes, lane, '├' if joins else '┌')}─── ", f"{edge.label} → {edge.to}"))
            lanes[lane] = edge.to
    return rows


def drawing(nodes: list[Node], plain: bool) -> Diagram:
    drawn = (_rows(nodes, width) for width in range(1, 0 if plain else MOST_LANES + 1))
    if rows := next(filter(None, drawn), None):
        return Diagram(rows)
    listed = ([("", node.label), *(("  ", f"{edge.label}: to {edge.to}") for edge in node.edges)] for node in nodes)
    return Diagram([row for rows in listed for row in rows])
