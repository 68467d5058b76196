"""The status bar: the gap as a track, and as much else as the width allows."""

from wcwidth import clip

from game.rules import Routes, Rules
from game.rules.model import other
from game.rules.state import State
from game.story.cast import Cast
from game.story.position import position_in_words, progress_made
from game.ui.layout import Line, width_of

TRACK = 14


def status_bar(rules: Rules, cast: Cast, state: State, width: int) -> Line:
    stage, scenario, you = state.stage, rules.scenario, cast.you or "quarry"
    items = ", ".join(cast.item(name).bare for name in scenario.items_of("quarry", stage.held))
    if state.phase == "gap":  # not yet rolled
        parts = [cast.story.title]
    elif not isinstance(rules, Routes):
        parts = [position_in_words(rules, cast, state), items]
    else:
        gap, limit = min(max(state.gap, 0), scenario.outrun_at), scenario.outrun_at
        at = round((TRACK - 1) * gap / limit)
        track = f"▶{'·' * at}●{'·' * (TRACK - 1 - at)}│ " if width >= 60 else ""
        length = scenario.places[stage.place].length or 0
        made = progress_made(state) if length else 0
        progress = "■" * made + "□" * (length - made) if length <= 8 else f"{made}/{length}"
        stamina = [
            f"{label} {'●' * now}{'○' * (scenario.start.stamina_of(side) - now)}"
            for label, side in (("stamina", you), ("theirs", other(you)))
            if (now := stage.stamina_of(side)) or scenario.start.stamina_of(side)
        ]
        parts = [f"{track}gap {gap} of {limit}", progress, *stamina, items]
        place = cast.place(stage.place).bare
        if width_of("  ".join([*parts, place])) <= width:
            parts[1] = f"{place} {progress}".strip()
    shown = f" {parts[0]}"
    for part in filter(None, parts[1:]):
        if width_of(f"{shown}  {part}") <= width:
            shown += f"  {part}"
    return [("", clip(shown, 0, width))]
