"""A trail, drawn in three lanes."""

from game.screen.blocks import Spot, Trail
from game.screen.lines import Styled, clip, width_of
from game.text.safe import one_line

LEAST_NAME = 7


def _name(spot: Spot, room: int) -> str:
    """Landmarks are in capitals, and what is out of reach is in brackets, for wherever there is no colour."""
    mark = "×" if spot.is_blocked else "" if spot.number is None else f"{spot.number} "
    ends = ("(", ")") if not (spot.can_be_reached or spot.is_blocked) else ("", "")
    name, tail = one_line(spot.name.upper() if spot.is_landmark else spot.name), "?" * spot.can_change + ends[1]
    room -= len(ends[0] + mark + tail)
    return ends[0] + mark + (name if width_of(name) <= room else f"{clip(name, 0, room - 1)}…") + tail


def _style(spot: Spot) -> str:
    return "aside" if not spot.can_be_reached else "landmark" if spot.is_landmark else ""


def _link(length: int) -> str:
    return f" {'─' * (length - 2)} " if length > 2 else "─" * length


def trail_lines(trail: Trail, width: int) -> list[Styled] | None:
    """As many stretches as fit. None if not even the first does."""
    titles = max(map(width_of, trail.lanes))
    count = min(len(trail.stretches), (width - titles - 4) // (LEAST_NAME + 6))
    if count < 1:
        return None
    stretches, more = trail.stretches[:count], " …" * (count < len(trail.stretches))
    widths = [max(width_of(_name(spot, 26)) for spot in stretch) for stretch in stretches]
    # The spaces give way before any name does.
    is_roomy = sum(widths) + 3 * (count - 1) + titles + 5 + len(more) <= width
    margin, link = (titles + 5, 3) if is_roomy else (titles + 3, 1)
    while sum(widths) + link * (count - 1) + margin + len(more) > width:
        widths[widths.index(max(widths))] -= 1
    lines = []
    for lane, title in enumerate(trail.lanes):
        start = f"{' ' * is_roomy}{'●' if lane == trail.lane else ' '} {title}"
        line: Styled = [("aside", start + " " * (margin - width_of(start)))]
        for at, (stretch, room) in enumerate(zip(stretches, widths, strict=True), 1):
            name = _name(stretch[lane], room)
            line += (
                (_style(stretch[lane]), name),
                ("aside", _link(room - width_of(name) + link) if at < count else more),
            )
        lines.append(line)
    return lines
