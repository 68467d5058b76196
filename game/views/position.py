"""Where a chase stands, in words."""

from game.rules import Quick, Routes, Rules, Save
from game.rules.model import SIDES
from game.rules.state import State
from game.scenario.text import listing
from game.story.cast import Cast
from game.story.figures import signed
from game.story.grammar import capital


def progress_made(state: State) -> int:
    """The rules count a pass only after any try at hiding, but the player has seen it earned."""
    return state.stage.progress + (state.result is not None and state.result.quarry_passed)


def position_in_words(rules: Rules, cast: Cast, state: State) -> str:
    stage, scenario = state.stage, rules.scenario
    sides = {side: cast.side(side, stage.present) for side in SIDES}
    if isinstance(rules, Save):
        return f"{capital(sides['quarry'].owner)} dex is {rules.dex}."
    if isinstance(rules, Quick):
        bonuses = (f"{noun.name} {signed(rules.bonus(side, stage, False))}" for side, noun in sides.items())
        return f"Chase bonus: {', '.join(bonuses)}."
    assert isinstance(rules, Routes)
    place, length = cast.place(stage.place).name, scenario.places[stage.place].length
    parts = [f"The gap is {state.gap} of {scenario.outrun_at}."]
    if length:
        parts.append(f"Progress through {place}: {progress_made(state)} of {length}.")
    if stamina := [f"{n.name} {stage.stamina_of(s)}" for s, n in sides.items() if stage.stamina_of(s)]:
        parts.append(f"Stamina: {', '.join(stamina)}.")
    return " ".join(parts)


def held_in_words(rules: Rules, cast: Cast, state: State) -> list[str]:
    held = {side: rules.scenario.items_of(side, state.stage.held) for side in SIDES}
    return [
        f"{capital(cast.side(side, state.stage.present).does('hold'))} {listing(cast.item(n).name for n in names)}."
        for side, names in held.items()
        if names
    ]
