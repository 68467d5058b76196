"""All of a scenario's prose with its placeholders filled, for proofreading."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from game.narration.cast import HANDS, Cast
from game.narration.stock import Variant, narration
from game.narration.voice import filled
from game.rules.stage import LANES, SIDES, Side, other
from game.scenario.check.lines import is_label
from game.scenario.conditions import BODIES, alternatives
from game.scenario.fields import Line, lines_of
from game.scenario.problems import KeyPath, key_of
from game.scenario.schema import RowTable
from game.scenario.story import Story
from game.screen.blocks import Block, Heading, Note, Passage
from game.text.grammar import Noun


def _actor(cast: Cast, path: KeyPath, line: Line | Variant) -> Side:
    """The side that a line is for. If it suits both they take turns, so that both are seen."""
    if len(path) > 5 and path[2] == "routes" and path[-2] == "text":
        return "hunter" if path[-3] == "hunter_fail" else "quarry"
    if path[-2] in ("offer", "sight", "ahead") and cast.you:
        return cast.you
    if path[0] in SIDES or path[-2] in ("cut", "cut_alongside", "quarry_choice"):
        return "hunter" if path[0] == "hunter" or str(path[-2]).startswith("cut") else "quarry"
    present = cast.story.numbers.start.present
    suited = [side for side in SIDES if f"actor.{side}" in line.when]
    suited += [side for side in SIDES if f"actor.{cast.body(side, present)}" in line.when]
    return suited[0] if suited else SIDES[int(path[-1]) % 2]


@lru_cache(maxsize=2)
def _rows(cast: Cast) -> list[RowTable]:
    places = [name for name, place in cast.story.numbers.places.items() if place.setting in cast.story.rows]
    return [cast.row(place, route) for place in places[:20] for route in cast.story.numbers.routes_of(place)]


def _nouns(cast: Cast, path: KeyPath, line: Line | Variant) -> dict[str, Noun]:
    """What the line's key and conditions say it is about, or else a stand-in."""
    file, start = cast.file, cast.story.numbers.start
    when = [each for each in line.when if len(alternatives(each)) == 1]
    named = {word: name for word, _, name in (each.partition(":") for each in when)}
    present = (start.present | {each[5:] for each in when if each.startswith("with:")}) - {
        each[9:] for each in when if each.startswith("not with:")
    }
    actor = _actor(cast, path, line)
    nouns: dict[str, Noun] = {side: cast.side(side, frozenset(present)) for side in SIDES}
    nouns |= {"actor": nouns[actor], "other": nouns[other(actor)]}
    nouns["place"] = cast.place(str(path[1]) if path[0] == "places" else named.get("at", start.place))
    nouns |= {noun: Noun(f"the {noun}") for noun in ("obstacle", "item", "creature", "destination")}
    nouns["hand"] = Noun(HANDS[LANES.index(named.get("hand", "left"))])
    if "item" in named or (path[0] in SIDES and path[1] == "items"):
        nouns["item"] = cast.item(named["item"] if "item" in named else str(path[2]))
    if "creature" in named:
        nouns["creature"] = cast.creature(named["creature"])
    rows = _rows(cast) if "bstacle" in line.words or ">" in line.words else []
    if fitting := [
        row
        for row in rows
        if (row.obstacle, row.kind) == (named.get("obstacle", row.obstacle), named.get("kind", row.kind))
    ]:
        nouns["obstacle"] = cast.obstacle(fitting[len(fitting) // 2])
    if path[0] == "settings":
        nouns["obstacle"] = cast.obstacle(file.settings[str(path[1])].routes[int(path[3])])
    elif path[0] == "places" and path[2] == "routes":
        nouns["obstacle"] = cast.obstacle(file.places[str(path[1])].routes[int(path[3])])
    elif (
        path[0] == "places"
        and path[2] == "exits"
        and "barrier" in path[4:]
        and (barrier := file.exit(str(path[1]), int(path[3])).barrier)
    ):
        nouns["obstacle"] = cast.obstacle(barrier)
    return nouns


def _sample(cast: Cast, path: KeyPath, line: Line | Variant) -> str:
    if cast.file.format == 1 and is_label(path):
        return line.words
    if "{{" not in line.words:
        return line.words.strip()
    nouns, start = _nouns(cast, path, line), cast.story.numbers.start
    return filled(line.words, cast, nouns, lambda name: _first_variant(cast.file.parts[name]), start).strip()


def _first_variant(lines: Sequence[Line]) -> str:
    return min(lines, key=lambda line: len(line.when)).words if lines else ""


def sample_label(story: Story, place: str, slot: int) -> str:
    lines = story.file.exit(place, slot).label
    return (
        _sample(Cast(story, story.file.play_as), ("places", place, "exits", slot, "label", 0), lines[-1])
        if lines
        else ""
    )


def _proofs(cast: Cast, you: Side, lines: Iterable[tuple[KeyPath, Line | Variant]]) -> Iterator[Block]:
    last, had_conditions = None, False
    for path, line in lines:
        if f"{other(you)}.you" in line.when or f"not {you}.you" in line.when:
            continue
        if path[-2] == "quarry_choice" and you == "quarry":
            continue
        if path[:-1] != last:
            last, had_conditions = path[:-1], False
            yield Heading(key_of(last))
        conditions, is_part = [each for each in line.when if each != f"{you}.you"], getattr(line, "also", None)
        if conditions:
            yield Note(f"{'Also, when' if is_part else 'When'} {', '.join(conditions)}:")
        elif had_conditions or is_part:
            yield Note("Also:" if is_part else "With no condition:")
        had_conditions = bool(conditions)
        yield Passage(_sample(cast, path, line) or "(Silence.)", has_markup=cast.file.format > 1)


def _built_in(cast: Cast) -> Iterator[tuple[KeyPath, Line | Variant]]:
    """The built-in lines that the story's bodies, world and settings do not rule out."""
    numbers, start, file = cast.story.numbers, cast.story.numbers.start, cast.file
    places = list(numbers.places) if cast.story.rules.uses("places") else [start.place]
    mixes = [start.present, frozenset(numbers.creatures)]
    bodies = {side: {cast.body(side, present) for present in mixes} for side in SIDES}
    true = {f"rules:{numbers.rules}", *(f"world:{cast.world(place)}" for place in places)}
    true |= {f"setting:{place.setting}" for place in numbers.places.values()}
    true |= {f"kind:{route.kind}" for name in numbers.places for route in numbers.routes_of(name)}
    true |= {f"{role}.{body}" for side in SIDES for body in bodies[side] for role in (side, "actor", "other")}

    def can_be(wanted: bool, fact: str) -> bool:
        if fact.startswith(("world:", "rules:")):
            return (fact in true) == wanted
        return not wanted or fact in true or not (fact.startswith(("setting:", "kind:")) or fact.endswith(BODIES))

    lines: list[tuple[KeyPath, Line | Variant]] = []
    for book in dict.fromkeys(map(cast.book, places)):
        for moment, variants in narration(book).items():
            if all(line.when for line in file.narration.get(moment, ())):
                lines += [(("narration", moment, index), line) for index, line in enumerate(variants)]
    dealt = ((place, route) for place in numbers.places for route in numbers.routes_of(place) if route.row is None)
    rows = {
        id(row): row for place, route in dealt if (row := cast.row(place, route)) is not cast.story.row(place, route)
    }
    for row in rows.values():
        named = [f"obstacle:{row.obstacle}"]
        lines += [(("built-in", *path), Variant(line.words, [*line.when, *named])) for path, line in lines_of(row)]
    return (each for each in lines if all(any(can_be(*one) for one in alternatives(when)) for when in each[1].when))


def _as_read(lines: Iterable[tuple[KeyPath, Line]]) -> list[tuple[KeyPath, Line]]:
    """Within each table, what offers a choice comes before what answers it."""
    tables: dict[KeyPath, list[tuple[KeyPath, Line]]] = defaultdict(list)
    for path, line in lines:
        tables[path[:-2]].append((path, line))
    first = {key: at for at, key in enumerate(("ahead", "sight", "label", "offer", "description", "stakes", "closed"))}
    return [
        each
        for table in tables.values()
        for each in sorted(table, key=lambda each: first.get(str(each[0][-2]), len(first)))
    ]


def proof(story: Story, you: Side, built_in: bool = False) -> Iterator[Block]:
    cast = Cast(story, you)
    yield Heading(f"{story.title}, as the {you} reads it")
    blocks = list(_proofs(cast, you, _built_in(cast) if built_in else _as_read(lines_of(story.file))))
    if blocks:
        yield from blocks
    elif built_in:
        yield Note("Outside English, the built-in lines are in the catalogue.")
    else:
        yield Note("This scenario has no prose of its own. `--built-in` shows the lines that it may draw.")
