"""The map as a player sees it: where they are, and what lies ahead, less any secrets."""

from collections.abc import Iterable, Iterator

from game.narration.cast import LANE_WORDS, kind_word
from game.rules.condition import Condition, Fact
from game.rules.stage import NOTHING, Effect, Stage, for_side
from game.rules.state import State
from game.screen.blocks import Block, Diagram, Note
from game.text.figures import points
from game.text.messages import N_, _, all_of, aside, clauses, labelled, one_of, sentence, sentences, series
from game.text.words import capital
from game.views.play.answers import spot_facts
from game.views.play.menus import Menus
from game.views.play.stakes import has_a_score
from game.views.play.trail import trail_at

MOST_PLACES = 8
CHOSEN_BY = {"quarry": "", "hunter": N_("the hunter picks the way on"), "dice": N_("chance picks the way on")}


def way_ahead(menus: Menus, state: State) -> list[Block]:
    if state.ending is not None:
        return [Note(_("The chase is over."))]
    if not menus.rules.uses("places"):
        return [Note(_("This chase has no map: it is settled in a few rolls."))]
    cast, numbers, stage, stakes = menus.cast, menus.story.numbers, state.stage, menus.stakes()
    lines, names = list[tuple[str, str]](), [stage.place]
    for name in names:
        if len(lines) > 4 * MOST_PLACES or names.index(name) >= MOST_PLACES:
            lines.append(("", _("More lies beyond.")))
            break
        place, where = numbers.places[name], stakes.terrain(name)
        if name == stage.place:
            made = menus.rules.standing(stage, state.gap, state.earned).progress
            where = (
                _("you are here, {made} of {length}", made=made, length=place.length)
                if place.length
                else _("you are here")
            )
        chooser = CHOSEN_BY[place.chosen_by]
        lines.append(("", aside(capital(cast.place(name).name), clauses([where, chooser and _(chooser)]))))
        on_this_trail = name == stage.place and stage.trail is not None
        lines += _trail(menus, stage) if on_this_trail else _landmarks(menus, stage, name)
        ways = dict(_ways(menus, stage, name))
        names += dict.fromkeys(to for to in ways.values() if to in numbers.places and to not in names)
        lines += [("  → ", way) for way in ways]
    return [*filter(None, [trail_at(menus.cast, state)]), Diagram(lines)]


def _trail(menus: Menus, stage: Stage) -> Iterator[tuple[str, str]]:
    stakes = menus.stakes(in_full=True)
    for stretch, lanes in enumerate(menus.rules.ahead(stage), stage.progress + 1):
        for lane in (each for each in lanes if each.can_be_reached):
            where = f"{stretch} {_(LANE_WORDS[lane.route.lane or 0])}"
            yield "  * ", f"{where} · {spot_facts(menus, stakes, stage, lane.route)}"


def _landmarks(menus: Menus, stage: Stage, name: str) -> Iterator[tuple[str, str]]:
    cast, stakes, there = menus.cast, menus.stakes(), stage._replace(place=name)
    for row in menus.story.numbers.places[name].rows:
        is_out = any(map(stage.has, row.condition.unless)) or not row.condition._replace(needs=frozenset()).holds(there)
        if not (menus.is_secret(name, row.route) or is_out):
            lacks = Condition(frozenset(each for each in row.condition.needs if not stage.has(each)))
            title = aside(capital(cast.obstacle(cast.row(name, row.route)).name), _needs(menus, stage, lacks, NOTHING))
            title = labelled(title, _("blocked") * row.route.blocked)
            yield "  * ", sentences([sentence(title), stakes.route(there, row.route)])


def _ways(menus: Menus, stage: Stage, name: str) -> Iterator[tuple[str, str]]:
    """Each in words, with the place that the map goes on to."""
    cast, numbers, stakes, table = menus.cast, menus.story.numbers, menus.stakes(), menus.cast.file.places[name]
    chapter = menus.story.heading_at(stage.place)
    for slot, way in enumerate(numbers.places[name].exits):
        to, closed = way.outcome.to or "", cast.file.exit(name, slot).closed
        is_unlisted = any(not line.words for line in closed) and not way.condition.holds(stage._replace(place=name))
        if to == name or menus.is_secret(name, slot) or is_unlisted:
            continue
        if to in numbers.places and menus.story.heading_at(to) not in (None, chapter) and chapter:
            yield _("the end of the chapter"), ""
            continue
        facts = [cast.place(to).name if to != "caught" else _("caught")]
        if to in numbers.scores and has_a_score(numbers) and not table.conscience:
            facts.append(_("which scores {score}", score=points(for_side(stakes.side, numbers.scores[to]))))
        if way.if_gap:
            facts.append(_("if {condition}", condition=stakes.gaps(way.if_gap)))
        if way.check:
            facts.append(_("with a check ({kind})", kind=kind_word(way.check.kind)))
        empty = stage._replace(stamina=0, hunter_stamina=0, counters=(0,) * len(stage.counters))
        cost = NOTHING if table.chosen_by == "dice" else numbers.unpaid(table.chosen_by, empty, way.outcome)
        yield aside(series(facts), _needs(menus, stage, way.condition, cost)), to


def _needs(menus: Menus, stage: Stage, condition: Condition, cost: Effect) -> str:
    cast, stakes = menus.cast, menus.stakes()

    def named(names: Iterable[str]) -> list[str]:
        known = (name for name in sorted(names) if name in menus.known.things)
        return [
            cast.thing(name).name for name in known if name in cast.story.numbers.creatures or cast.shows(stage, name)
        ]

    def worded(fact: Fact) -> str:
        if fact.word != "has" or not (things := named(fact.names)):
            return stakes.fact(stage, fact)
        return _("with {things}", things=things[0]) if fact.wanted else _("without {things}", things=things[0])

    needs, unless = named(condition.needs), named(condition.unless)
    if stamina := -cost.stamina_change - cost.hunter_stamina_change:
        needs.append(_("{count} stamina", count=stamina))
    needs += [cast.count(each.name, -each.amount) for each in cost.add if cast.shows(stage, each.name)]
    parts = [_("needs {things}", things=all_of(needs))] * bool(needs) + [
        _("not with {things}", things=one_of(unless))
    ] * bool(unless)
    return clauses([*parts, *(one_of(filter(None, map(worded, facts))) for facts in condition.when)])
