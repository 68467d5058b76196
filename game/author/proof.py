"""All of a scenario's prose with its placeholders filled, for proofreading."""

from collections.abc import Iterator

from game.rules.model import SIDES, Side, other
from game.scenario.fields import Line
from game.scenario.lines import lines_of
from game.scenario.load import Story
from game.scenario.problems import KeyPath, key_of
from game.story.blocks import Block, Heading, Note, Passage
from game.story.cast import Cast
from game.story.grammar import Noun, fill


def _actor(cast: Cast, path: KeyPath, line: Line) -> Side:
    """The side that a line is for. If it suits both they take turns, so that both are seen."""
    if path[0] in SIDES or path[-2] in ("cut", "cut_alongside", "quarry_choice"):
        return "hunter" if path[0] == "hunter" or str(path[-2]).startswith("cut") else "quarry"
    present = cast.story.scenario.start.present
    suited = [side for side in SIDES if f"actor.{side}" in line.when]
    suited += [side for side in SIDES if f"actor.{cast.body(side, present)}" in line.when]
    return suited[0] if suited else SIDES[int(path[-1]) % 2]


def _nouns(cast: Cast, path: KeyPath, line: Line) -> dict[str, Noun]:
    """What the line's key and conditions say it is about, or else a stand-in."""
    file, start = cast.file, cast.story.scenario.start
    named = {word: name for word, _, name in (each.partition(":") for each in line.when)}
    present = (start.present | {each[5:] for each in line.when if each.startswith("with:")}) - {
        each[9:] for each in line.when if each.startswith("not with:")
    }
    actor = _actor(cast, path, line)
    nouns: dict[str, Noun] = {side: cast.side(side, frozenset(present)) for side in SIDES}
    nouns |= {"actor": nouns[actor], "other": nouns[other(actor)]}
    nouns["place"] = cast.place(str(path[1]) if path[0] == "places" else named.get("at", start.place))
    nouns |= {noun: Noun(f"the {noun}") for noun in ("obstacle", "item", "creature", "destination")}
    if "item" in named or (path[0] in SIDES and path[1] == "items"):
        nouns["item"] = cast.item(named["item"] if "item" in named else str(path[2]))
    if "creature" in named:
        nouns["creature"] = cast.creature(named["creature"])
    places = [name for name, place in cast.story.scenario.places.items() if place.setting in cast.story.rows]
    rows = [cast.row(place, die) for place in places[:3] for die in range(1, 21)]
    if fitting := [
        row
        for row in rows
        if (row.obstacle, row.kind) == (named.get("obstacle", row.obstacle), named.get("kind", row.kind))
    ]:
        nouns["obstacle"] = cast.obstacle(fitting[len(fitting) // 2])
    if path[0] == "settings":
        nouns["obstacle"] = cast.obstacle(file.settings[str(path[1])].routes[int(path[3])])
    elif path[0] == "places" and "barrier" in path[4:] and (barrier := cast.exit(str(path[1]), int(path[3])).barrier):
        nouns["obstacle"] = cast.obstacle(barrier)
    return nouns


def proof(story: Story, you: Side) -> Iterator[Block]:
    cast, last = Cast(story, you), None
    yield Heading(f"{story.title}, as the {you} reads it")
    for path, line in lines_of(story.file):
        if f"{other(you)}.you" in line.when or f"not {you}.you" in line.when:
            continue
        if path[-2] == "quarry_choice" and you == "quarry":
            continue
        if path[:-1] != last:
            last = path[:-1]
            yield Heading(key_of(last))
        if conditions := [each for each in line.when if each != f"{you}.you"]:
            yield Note(f"When {', '.join(conditions)}:")
        yield Passage(fill(line.text, _nouns(cast, path, line)).strip())
    if last is None:
        yield Note("This scenario has no prose of its own, and plays with the built-in narration.")
