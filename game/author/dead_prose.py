"""Lines of prose that can never be told, or not as they were meant."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from game.rules.condition import Span
from game.scenario.check.lines import is_label
from game.scenario.conditions import BODIES, OF_WAYS, ROLES, alternatives, comparison, gaps_in
from game.scenario.extent import Extent
from game.scenario.fields import Line, lines_of
from game.scenario.moments import NARRATION, NOUNS, nouns_at
from game.scenario.problems import KeyPath
from game.scenario.story import Story
from game.text.grammar import looks_inflected
from game.text.markup import is_marked_up, stray_marks
from game.text.safe import quoted
from game.text.template import Slot, parse_line
from game.text.words import listing

EXCLUSIVE = (
    {"near", "middling", "far"},
    {"widened", "narrowed", "steady"},
    {"faster", "slower"},
    {"cut", "followed"},
    {"quarry.you", "hunter.you"},
    {"actor.quarry", "actor.hunter"},
    *({f"{role}.passed", f"{role}.failed"} for role in ROLES),
    *({f"{role}.{body}" for body in BODIES} for role in ROLES),
)
ONE_VALUE = (
    "at",
    "setting",
    "kind",
    "obstacle",
    "item",
    "creature",
    "rules",
    "distance",
    "turn",
    "toward",
    "chapter",
    "ending",
    "progress",
    "world",
    "hand",
    "lane",
)
NEEDS_NOUN = {"item": "item", "creature": "creature", "obstacle": "obstacle", "kind": "obstacle"}
SENTENCES = ("ambience", "offer", "cleared", "fumbled", "dropped", "near_miss", "pushed")
LATER = ("first_turn", "long_chase", "widened", "narrowed", "steady", "leapt", "collapsed", "cut", "followed")
CUT_MOTIVES = ("why:easier", "why:hinder")
_SINGLE_BRACES = re.compile(rf"(?<!\{{)\{{(?:{'|'.join(NOUNS)})(?:[.:'][\w|]+)?\}}", re.IGNORECASE)


def dead_prose(story: Story, extent: Extent) -> Iterator[tuple[KeyPath, str]]:
    for path, line in lines_of(story.file):
        if cause := _clash(line.when) or _impossible(path, line.when, extent) or _out_of_the_way(path, extent):
            yield path, f"This line is unreachable: {cause}."
        yield from ((path, message) for message in _misspoken(story, path, line))
    for name, challenge in story.file.challenges.items():
        if cause := _clash(challenge.when) or _impossible(("challenges", name, "when", 0), challenge.when, extent):
            yield ("challenges", name, "when"), f"This challenge can never be met: {cause}."


def _misspoken(story: Story, path: KeyPath, line: Line) -> Iterator[str]:
    is_first_format = story.file.format == 1
    if is_first_format and is_label(path):
        yield from ["Braces in a label will be shown as typed. Placeholders there need format = 2."] * (
            "{{" in line.words
        )
        return
    if single := _SINGLE_BRACES.search(line.words):
        yield f"{quoted(single[0])} will be shown as typed. A placeholder has double braces."
    if is_first_format and is_marked_up(line.words):
        yield "`*emphasis*` and `| ` will be shown as typed. They need format = 2."
    if not is_first_format and stray_marks(re.sub(r"\{\{.*?\}\}", "x", line.words)):
        yield "These asterisks will be shown as typed. Emphasis is `*one pair*` in one paragraph, and there is no bold."
    if line.also is not None and (path[0] in NARRATION or path[-2] in SENTENCES):
        yield "This key draws one sentence at a time, so `also` counts as `text` here."
    for slot in (piece for piece in parse_line(line.words) if isinstance(piece, Slot)):
        if story.language.is_english and looks_inflected(slot.verb):
            yield f"{quoted(slot.verb)} looks inflected already. Give a verb's plain form, or `singular|plural`."


def _clash(conditions: list[str]) -> str | None:
    groups = [*EXCLUSIVE, *({each, f"not {each}"} for each in conditions)]
    plain = [each for each in conditions if len(alternatives(each)) == 1]
    groups += [{each for each in plain if each.startswith(f"{word}:")} for word in ONE_VALUE]
    spans: dict[str, list[tuple[str, Span]]] = defaultdict(list)
    for each in (each for each in plain if not each.startswith("not ")):
        if found := ("gap:", gaps_in(each)) if each.startswith("gap:") else comparison(each):
            spans[found[0]].append((each, found[1]))
    groups += [{a, b} for each in spans.values() for (a, low), (b, high) in product(each, each) if low[1] < high[0]]
    groups += [
        {f"holds:{name}", f"dropped:{name}"} for name in (each[8:] for each in plain if each.startswith("dropped:"))
    ]
    clashing = next((sorted(both) for group in groups if len(both := group.intersection(conditions)) > 1), None)
    return f"{listing(map(quoted, clashing))} never hold together" if clashing else None


def _impossible(path: KeyPath, conditions: list[str], extent: Extent) -> str | None:
    for condition in conditions:
        if not any(_can_be(wanted, fact, path, extent) for wanted, fact in alternatives(condition)):
            is_about_actor = condition.startswith(("actor.", "other."))
            return (
                f"there is no actor here for {quoted(condition)}"
                if is_about_actor
                else f"{quoted(condition)} never holds here"
            )
    return None


def _can_be(wanted: bool, fact: str, path: KeyPath, extent: Extent) -> bool:
    (word, _, name), start = fact.partition(":"), extent.numbers.start
    place = str(path[1]) if path[0] == "places" and path[1] in extent.places else None
    if path[0] == "intro" and word in ("holds", "mark", "with"):
        return start.has(name) == wanted
    if word in ("holds", "mark", "with"):
        # A barrier is met after its exit's outcome, which may have changed anything.
        if place is None or "barrier" in path[4:]:
            return name in extent.ever or not wanted
        return name in (extent.there if wanted else extent.missing)[place]
    if path[0] == "intro" and (word in (*OF_WAYS, "turn", "visited", "dropped", "ending") or fact in LATER):
        return not wanted
    if not wanted:
        return not (place is not None and word in ("at", "visited") and name == place)
    if fact.startswith(("actor.", "other.")):
        return "actor" in nouns_at(path) or path[-2] in ("joins", "leaves") or path[0] == "parts"
    match word:
        case "ending":
            return path[0] not in ("places", "settings", "chapters") and (name in extent.endings or name == "caught")
        case "dropped":
            return name in extent.ever and extent.rules.dropping(start, name) is not None
        case "visited":
            return name in (extent.places if place is None else extent.before[place])
        case "at":
            return name == path[1] if path[0] == "places" else name in extent.places
        case "why":
            return path[-2] in (("cut", "cut_alongside") if fact in CUT_MOTIVES else ("quarry_choice",))
    return NEEDS_NOUN.get(word, "place") in nouns_at(path) or path[0] == "parts"


def _out_of_the_way(path: KeyPath, extent: Extent) -> str | None:
    numbers, key = extent.numbers, path[-2]
    if path[0] == "endings" and path[1] not in extent.endings and key == "text":
        return "the chase cannot end this way"
    if path[0] == "settings" and path[1] not in numbers.settings:
        return "no place has this setting"
    if path[:2] == ("quarry", "items") and key == "dropped":
        item = numbers.items[str(path[2])]
        return (
            None
            if item.is_trick or extent.rules.dropping(numbers.start, str(path[2]))
            else "the item cannot be dropped"
        )
    if path[0] != "places" or path[2] == "things":
        return None
    place = numbers.places[str(path[1])]
    if key == "ambience" and place.length == 0:
        return "a scene has no turns"
    if key in ("ahead", "near_miss", "pushed") and not place.trails:
        return "the place has no trails"
    if key == "fork" and place.length is None:
        return "the place has no exits"
    if path[2] == "exits" and "barrier" in path[4:]:
        way = place.exits[int(path[3])]
        if way.outcome.to not in numbers.places:
            return "a destination ends the chase before the hunter meets the barrier"
        if key == "skirted" and way.barrier and way.barrier.around is None:
            return "the barrier has no `around`"
    return None
