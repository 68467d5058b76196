"""The status bar: the gap as a track, and as much else as the width allows."""

from collections.abc import Sequence

from game.screen.blocks import Bar
from game.screen.lines import clip, width_of
from game.text.messages import _

TRACK, SHORT_TRACK, WIDE, LEAST_NAME = 14, 8, 100, 12


def status_line(bar: Bar, width: int) -> str:
    parts = [bar.words]
    if bar.gap:
        (gap, limit), (made, length) = bar.gap, bar.progress
        progress = "■" * made + "□" * (length - made) if length <= 8 else f"{made}/{length}"
        stamina = [f"{whose} {'●' * now}{'○' * (start - now)}" for whose, now, start in bar.stamina]
        figures, stamina = _("gap {gap} of {limit}", gap=gap, limit=limit), [*stamina, *bar.counters]
        # The place keeps its name: first the track gives way, then the name is cut short, and the items come last.
        spare = width - width_of("  ".join([f" {figures}", f" {progress}", *stamina]))
        # The scale depends on the width alone, or a gap that closes could seem to open.
        cells = TRACK if width >= WIDE else SHORT_TRACK
        has_room = cells + 3 + min(width_of(bar.place), 24) <= spare
        at = round((cells - 1) * gap / limit)
        track = f"▶{'·' * at}●{'·' * (cells - 1 - at)}│ " if has_room else ""
        place = clip(bar.place, 0, max(spare - width_of(track), LEAST_NAME))
        parts = [track + figures, f"{place} {progress}".strip(), *stamina]
    else:
        parts = [each for each in (bar.words, *bar.counters) if each] or [""]
    shown = f" {parts[0]}"
    for part in parts[1:]:
        if width_of(longer := f"{shown}  {part}") > width:
            return str(clip(shown, 0, width))
        shown = longer
    return str(clip(shown + _held(bar.held, width - width_of(shown)), 0, width))


def _held(names: Sequence[str], room: int) -> str:
    """A list that is cut short says so, or the rest would seem to have been lost."""
    lists = ("  " + ", ".join(names[:count]) + "…" * (count < len(names)) for count in range(len(names), 0, -1))
    return next((each for each in lists if width_of(each) <= room), "")
