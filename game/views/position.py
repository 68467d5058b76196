"""Where a chase stands, in words and for the status bar."""

from typing import assert_never

from game.narration.blocks import Bar
from game.narration.cast import Cast
from game.rules.previews import Bonuses, Dex, Distance
from game.rules.stage import SIDES, other
from game.rules.state import State
from game.text.figures import signed
from game.text.words import capital, listing
from game.views.stakes import Stakes


def is_quiet(cast: Cast, state: State) -> bool:
    place = cast.file.places.get(state.stage.place)
    return place is not None and place.quiet and place.length == 0


def position_in_words(cast: Cast, state: State) -> str:
    stage, sides = state.stage, {side: cast.side(side, state.stage.present) for side in SIDES}
    match standing := cast.story.rules.standing(state):
        case Dex():
            return f"{capital(sides['quarry'].owner)} dex is {standing.dex}: the die must not be higher."
        case Bonuses():
            bonuses = (f"{noun.short} {signed(bonus)}" for noun, bonus in zip(sides.values(), standing, strict=True))
            return f"Chase bonus: {', '.join(bonuses)}."
        case Distance():
            if is_quiet(cast, state):
                return "Nobody is giving chase just now."
            place = cast.story.numbers.places.get(stage.place)
            limit = f"at most {standing.limit - 1}" if place and not place.outrun else standing.limit
            parts = [f"The gap is {min(max(standing.gap, 0), standing.limit)} of {limit}."]
            if standing.length:
                parts.append(
                    f"Progress through {cast.place(stage.place).name}: {standing.progress} of {standing.length}."
                )
            if stamina := [f"{n.short} {stage.stamina_of(s)}" for s, n in sides.items() if stage.stamina_of(s)]:
                parts.append(f"Stamina: {', '.join(stamina)}.")
            return " ".join(parts)
        case _:
            assert_never(standing)


def held_in_words(cast: Cast, state: State) -> list[str]:
    told = []
    for side in SIDES[: 1 if is_quiet(cast, state) else 2]:
        noun, stakes = cast.side(side, state.stage.present), Stakes(cast, side)
        if items := cast.story.numbers.items_of(side, state.stage.held):
            told.append(f"{capital(noun.does('hold'))} {listing(cast.item(name).name for name in items)}.")
        if marks := cast.marks(side, state.stage):
            told.append(f"{capital(noun.does('have'))} {listing(map(stakes.thing, marks))}.")
    return told


def bar_at(cast: Cast, state: State) -> Bar:
    stage, start, you = state.stage, cast.story.numbers.start, cast.you or "quarry"
    held = [
        cast.item(n).bare for n in (*cast.story.numbers.items_of("quarry", stage.held), *cast.marks("quarry", stage))
    ]
    if not isinstance(standing := cast.story.rules.standing(state), Distance):
        return Bar(position_in_words(cast, state), held=held)
    if is_quiet(cast, state) or getattr(cast.story.rules.waits_for(state), "topic", "") == "gap":
        return Bar()
    labels = ("stamina", "theirs") if cast.you else SIDES
    stamina = [
        (label, stage.stamina_of(s), start.stamina_of(s)) for label, s in zip(labels, (you, other(you)), strict=True)
    ]
    return Bar(
        gap=(min(max(standing.gap, 0), standing.limit), standing.limit),
        place=cast.place(stage.place).bare,
        progress=(standing.progress, standing.length) if standing.length else (0, 0),
        stamina=[each for each in stamina if any(each[1:])],
        held=held,
    )
