"""Where a chase stands, in words and for the status bar."""

from game.narration.cast import SIDE_WORDS, Cast
from game.rules.stage import SIDES, Stage, other
from game.rules.state import State
from game.screen.blocks import Bar
from game.text.figures import signed
from game.text.grammar import told
from game.text.messages import _, _p, all_of, labelled, sentence, sentences, series
from game.views.play.stakes import Stakes


def is_quiet(cast: Cast, state: State) -> bool:
    place = cast.file.places.get(state.stage.place)
    return place is not None and place.quiet and place.length == 0


def counts_in_words(cast: Cast, stage: Stage) -> list[str]:
    return [cast.count(each.name, count) for each, count in cast.counts(stage)]


def position_in_words(cast: Cast, state: State) -> str:
    stage, sides, numbers = (
        state.stage,
        {side: cast.side(side, state.stage.present) for side in SIDES},
        cast.story.numbers,
    )
    standing, parts = cast.story.rules.standing(stage, state.gap, state.earned), []
    if standing.dex is not None:
        words = told(
            sides["quarry"],
            "your dex is {dex}",
            "{who.owner} dex is {dex}",
            "{who.owner} dex is {dex}",
            dex=standing.dex,
        )
        parts.append(sentence(labelled(words, _("the die must not be higher"))))
    if standing.bonuses:
        bonuses = (
            f"{noun.short} {signed(bonus)}" for noun, bonus in zip(sides.values(), standing.bonuses, strict=True)
        )
        parts.append(_("Chase bonus: {bonuses}.", bonuses=series(bonuses)))
    if standing.gap is not None and is_quiet(cast, state):
        parts.append(_("Nobody is giving chase just now."))
    elif standing.gap is not None:
        if (limit := numbers.limit_in(stage.place)) < numbers.outrun_at:
            parts.append(_("The gap is {gap} of at most {limit}.", gap=standing.gap, limit=limit))
        else:
            parts.append(_("The gap is {gap} of {limit}.", gap=standing.gap, limit=limit))
        if standing.length:
            parts.append(
                _(
                    "Progress through {place.name}: {made} of {length}.",
                    place=cast.place(stage.place),
                    made=standing.progress,
                    length=standing.length,
                )
            )
        if stamina := [
            f"{noun.short} {stage.stamina_of(side)}" for side, noun in sides.items() if stage.stamina_of(side)
        ]:
            parts.append(_("Stamina: {amounts}.", amounts=series(stamina)))
    return sentences([*parts, sentence(series(counts_in_words(cast, stage)))])


def held_in_words(stakes: Stakes, state: State) -> list[str]:
    found, cast = [], stakes.cast
    for side in SIDES[: 1 if is_quiet(cast, state) else 2]:
        who = cast.side(side, state.stage.present)
        if things := all_of(cast.item(name).name for name in cast.story.numbers.items_of(side, state.stage.held)):
            found.append(told(who, "you hold {things}", "{who} holds {things}", "{who} hold {things}", things=things))
        if things := all_of(map(stakes.thing, cast.marks(side, state.stage))):
            found.append(told(who, "you have {things}", "{who} has {things}", "{who} have {things}", things=things))
    return list(map(sentence, found))


def bar_at(cast: Cast, state: State) -> Bar:
    stage, numbers, side = state.stage, cast.story.numbers, cast.you or "quarry"
    held = [cast.item(name).bare for name in (*numbers.items_of(side, stage.held), *cast.marks(side, stage))]
    standing, counters = cast.story.rules.standing(stage, state.gap, state.earned), counts_in_words(cast, stage)
    if standing.gap is None:
        return Bar(position_in_words(cast, state), held=held)
    if is_quiet(cast, state) or state.phase == "gap":
        sells_rest = any(way.outcome.stamina_change for way in numbers.places[stage.place].exits)
        return Bar(stamina=[(_("stamina"), stage.stamina, numbers.start.stamina)] * sells_rest, counters=counters)
    labels = (
        (_("stamina"), _p("the other side's stamina", "theirs"))
        if cast.you
        else tuple(_(SIDE_WORDS[each]) for each in SIDES)
    )
    sides = zip(labels, (side, other(side)), strict=True)
    stamina = [(label, stage.stamina_of(each), numbers.start.stamina_of(each)) for label, each in sides]
    return Bar(
        gap=(standing.gap, numbers.limit_in(stage.place)),
        place=cast.place(stage.place).bare,
        progress=(standing.progress, standing.length) if standing.length else (0, 0),
        stamina=[each for each in stamina if any(each[1:])],
        held=held,
        counters=counters,
    )
