"""The map as a player sees it: where they are, and what lies ahead, less any secrets."""

from game.narration.blocks import Block, Diagram, Note
from game.narration.cast import Cast
from game.rules.model import Terms
from game.rules.previews import Distance
from game.rules.stage import Stage, for_side
from game.rules.state import State
from game.text.figures import points
from game.text.words import capital, listing
from game.views.menus import Menus
from game.views.stakes import Stakes, has_a_score

MOST_PLACES = 8


def way_ahead(menus: Menus, state: State) -> list[Block]:
    cast, numbers, stage = menus.cast, menus.story.numbers, state.stage
    if not isinstance(standing := menus.rules.standing(state), Distance) or state.ending is not None:
        return [
            Note(
                "The chase is over."
                if state.ending is not None
                else "This chase has no map: it is settled in a few rolls."
            )
        ]
    stakes, lines, names = Stakes(cast, cast.you or "quarry"), list[tuple[str, str]](), [stage.place]
    chapter = menus.story.heading_at(stage.place)
    for name in names:
        if len(lines) > 4 * MOST_PLACES or names.index(name) >= MOST_PLACES:
            lines.append(("", "More lies beyond."))
            break
        place, table = numbers.places[name], cast.file.places[name]
        facts = (
            [f"you are here, {standing.progress} of {place.length}" if place.length else "you are here"]
            if name == stage.place
            else [stakes.terrain(name)]
        )
        facts += {"hunter": ["the hunter picks the way on"], "dice": ["chance picks the way on"]}.get(
            place.chosen_by, []
        )
        facts = list(filter(None, facts))
        lines.append(("", capital(cast.place(name).name) + f" ({'; '.join(facts)})" * bool(facts)))
        for row in place.rows:
            if not (menus.is_secret(name, row.route) or any(map(stage.has, row.terms.unless))):
                told = stakes.route(stage._replace(place=name), row.route)
                needs = _needs(
                    cast, stage, Terms(frozenset(each for each in row.terms.needs if not stage.has(each))), 0
                )
                lines.append(("  * ", f"{capital(cast.obstacle(cast.row(name, row.route)).name)}{needs}. {told}"))
        ways: dict[str, None] = {}
        for slot, way in enumerate(place.exits):
            to = way.outcome.to or ""
            is_unlisted = (
                table.exits and any(not line.words for line in table.exits[slot].closed) and not way.terms.hold(stage)
            )
            if to == name or menus.is_secret(name, slot) or is_unlisted:
                continue
            if to in numbers.places and menus.story.heading_at(to) not in (None, chapter) and chapter:
                ways["the end of the chapter"] = None
                continue
            cost = -way.outcome.stamina_change_of(place.chosen_by) if place.chosen_by != "dice" else 0
            score = (
                f", which scores {points(for_side(stakes.side, numbers.scores[to]))}"
                if to in numbers.scores and has_a_score(numbers)
                else ""
            )
            gaps = f", if {stakes.gaps(way.if_gap)}" if way.if_gap else ""
            check = f", by a {way.check.kind} check" if way.check else ""
            ways[f"{cast.place(to).name}{score}{check}{gaps}{_needs(cast, stage, way.terms, cost)}"] = None
            names += [to] * (to in numbers.places and to not in names)
        lines += [("  → ", way) for way in ways]
    return [Diagram(lines)]


def _needs(cast: Cast, stage: Stage, terms: Terms, stamina: int) -> str:
    needs, unless = (
        [cast.thing(n).name for n in sorted(names) if n in cast.story.numbers.creatures or cast.shows(stage, n)]
        for names in terms
    )
    needs += [f"{stamina} stamina"] * (stamina > 0)
    parts = [f"needs {listing(needs)}"] * bool(needs) + [f"not with {listing(unless, 'or')}"] * bool(unless)
    return f" ({'; '.join(parts)})" * bool(parts)
