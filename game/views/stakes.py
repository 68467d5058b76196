"""What an item, an exit or an ending does and costs, in a few words each."""

from game.rules import Routes, Rules
from game.rules.exits import after_outcome
from game.rules.model import OPEN, SIDES, Exit, Outcome, Stage
from game.rules.state import State
from game.scenario.text import counted, listing
from game.story.cast import Cast
from game.story.figures import percent, points, signed
from game.story.grammar import Noun, capital


def scores(rules: Rules, ending: str, stage: Stage) -> str:
    return f"scores {points(rules.scenario.score(ending, stage.held))}"


def drop_effects(rules: Rules, stage: Stage, name: str) -> list[str]:
    item = rules.scenario.items[name]
    effects = [f"costs {percent(item.worth)} of the score"] if item.worth else []
    if not isinstance(rules, Routes):
        return [*effects, *["lures them: +2 on morale rolls"] * rules.wanted(stage, name)]
    if item.weight:
        effects.append(f"sheds {item.weight} weight")
    if item.hinder and rules.scenario.places[stage.place].setting != OPEN:
        effects.append(f"{signed(-item.hinder)} if they follow")
    if item.lure is not None:
        wanted = rules.wanted(stage, name)
        effects.append(f"{percent(rules.lure_chance(stage, name))} they give up" if wanted else "does not tempt them")
    if any(name in way.needs for place in rules.scenario.ahead_of(stage.place) for way in place.exits):
        effects.append("an exit needs it")
    return effects


def outcome_effects(rules: Routes, cast: Cast, state: State, outcome: Outcome) -> list[str]:
    scenario, stage, after = rules.scenario, state.stage, after_outcome(state.stage, outcome)
    if state.gap + outcome.gap_change <= 0:
        return [f"gap {signed(outcome.gap_change)}, and so caught"]
    if outcome.to == "caught":
        return ["caught"]
    if outcome.to in scenario.places:
        place = scenario.places[outcome.to]
        ground = "open ground" if place.setting == OPEN else place.setting
        size = "endless" if place.length is None else f"length {place.length}"
        size += f", gap {signed(rules.lead(after))} a turn" * (place.setting == OPEN)
        effects = [f"to {cast.place(outcome.to).name}" + (f" ({ground}, {size})" if place.length != 0 else "")]
    else:
        effects = [f"to {cast.place(outcome.to).name}, which {scores(rules, outcome.to, after)}"]
    if outcome.gap_change:
        effects.append(f"gap {signed(outcome.gap_change)}")
    if after.stamina != stage.stamina:
        effects.append(f"stamina {signed(after.stamina - stage.stamina)}")
    for name, item in scenario.items.items():
        if (name in after.held) != (name in stage.held):
            worth = f" ({percent(item.worth)} of the score)" if item.worth else ""
            effects.append(f"{'gain' if name in after.held else 'lose'} {cast.item(name).name}{worth}")
    for verb, names in (("join", after.present - stage.present), ("leave", stage.present - after.present)):
        for side in SIDES:
            nouns = [cast.creature(name) for name in sorted(names) if scenario.creatures[name].side == side]
            if nouns:
                group = nouns[0] if len(nouns) == 1 else Noun(listing(noun.name for noun in nouns), True)
                effects.append(f"{group.does(verb)} {'you' if side == cast.you else 'the chase'}")
    return effects


def is_fatal(state: State, way: Exit) -> bool:
    return all(state.gap + outcome.gap_change <= 0 or outcome.to == "caught" for outcome in way.outcomes)


def exit_effects(rules: Routes, cast: Cast, state: State, slot: int, way: Exit) -> str:
    stage, effects = state.stage, outcome_effects(rules, cast, state, way.outcome)
    if (barrier := way.barrier) and way.outcome.to in rules.scenario.places:
        after, table = after_outcome(stage, way.outcome), cast.exit(stage.place, slot).barrier
        assert table is not None
        passes = percent(rules.barrier_chance(after, barrier))
        around = "" if barrier.around is None else f" or go round for {barrier.around}"
        name = cast.obstacle(table).name
        effects.append(f"they must try {name} ({passes}, and a fail costs them {barrier.delay} of gap){around}")
    if way.check is None or way.fail is None:
        return capital("; ".join(effects)) + "."
    test = f"{capital(way.check.kind)} {way.check.difficulty}, {percent(rules.exit_chance(stage, way.check))}"
    return f"{test}: {'; '.join(effects)}. On a fail: {'; '.join(outcome_effects(rules, cast, state, way.fail))}."


def exit_needs(cast: Cast, stage: Stage, way: Exit) -> str:
    needs = [cast.thing(name).name for name in sorted(way.needs - stage.held - stage.present)]
    if stage.stamina + way.outcome.stamina_change < 0:
        needs.append(counted(-way.outcome.stamina_change, "point") + " of stamina")
    return listing(needs)
