"""The checks that need the whole file to judge a line of prose, or the format that a key needs."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ValidationError

from game.rules.model import ENDINGS, OPEN
from game.scenario.check.links import Links, rows_in, tables_in
from game.scenario.check.models import expanded_data
from game.scenario.conditions import IN_FORMAT_2, IN_FORMAT_3, OF_WAYS, alternatives, comparison, facts_in
from game.scenario.fields import Line, lines_of, named_in
from game.scenario.library import BUILT_IN_SETTINGS, OTHER_NAMES, built_in_settings, setting_named
from game.scenario.moments import MOMENTS, NARRATION, NOUNS, nouns_at
from game.scenario.problems import KeyPath, Problem
from game.tables import entries, is_table, keys_of, read_as
from game.text.safe import quoted
from game.text.template import PRONOUNS, Count, Fault, Include, Slot, included, parse_line
from game.text.words import listing, suggestion

MOST_LETTERS = 200_000  # in a passage, with all its parts
MOST_DEPTH = 20  # of parts within parts
NEEDS_FORMAT_2, NEEDS_FORMAT_3 = (f"needs format = {each} at the top of the file." for each in (2, 3))


def is_label(path: KeyPath) -> bool:
    return path[0] == "places" and path[-2] == "label"


def _inner(annotation: Any) -> list[Any]:
    inner = get_args(annotation)[: 1 if get_origin(annotation) is Annotated else None]
    return [each for each in inner if each is not type(None) and get_origin(annotation) is not Literal]


def salvaged(annotation: Any, value: object) -> object:
    """The sound lines in data that is not valid as a whole, in the same shape, so that they can still be checked."""
    inner = _inner(annotation)
    if annotation is Line:
        with suppress(ValidationError):
            return read_as(Line, expanded_data(Line, {"text": value} if isinstance(value, str) else value))
    elif is_table(annotation) and isinstance(value, dict):
        fields = keys_of(annotation)
        return {key: salvaged(fields[key].kind, each) for key, each in value.items() if key in fields}
    elif get_origin(annotation) is list:
        return [salvaged(inner[0], each) for each in (value if isinstance(value, list) else [value])]
    elif get_origin(annotation) is dict and isinstance(value, dict):
        return {key: salvaged(inner[1], each) for key, each in value.items()}
    elif inner:
        return salvaged(inner[0], value)
    return None


def later_keys(annotation: Any, value: object, version: int, path: KeyPath = ()) -> Iterator[Problem]:
    """The keys of a later format than the file says that it is."""
    if not isinstance(value, dict | list):
        return
    inner = _inner(annotation)
    if is_table(annotation):
        for key, each in value.items() if isinstance(value, dict) else ():
            if (field := keys_of(annotation).get(key)) is None:
                continue
            if field.since > version:
                yield Problem((*path, key), f"{quoted(key)} needs format = {field.since} at the top of the file.")
            elif key == "label" and version == 1 and isinstance(each, dict | list):
                yield Problem((*path, key), f"A label with variants {NEEDS_FORMAT_2}")
            else:
                yield from later_keys(field.kind, each, version, (*path, key))
    elif get_origin(annotation) is type(value):
        for step, each in entries(value):
            yield from later_keys(inner[-1], each, version, (*path, step))
    elif inner:
        yield from later_keys(inner[0], value, version, path)


def forms_in(value: object) -> Iterator[str]:
    for key, child in entries(value):
        yield from child if key == "forms" and isinstance(child, dict) else forms_in(child)


class LineChecks:
    def __init__(self, links: Links) -> None:
        self.links, self.parts = links, tables_in(links.data.get("parts"))
        self.named = links.everyone | links.items["quarry"] | links.items["hunter"] | links.all_marks | links.counters
        self.forms = ["name", "owner", "verb", *PRONOUNS, *dict.fromkeys(forms_in(links.data))]
        self.names: dict[str, Collection[str]] = {
            **dict.fromkeys(("dropped", "item"), links.items["quarry"] | links.items["hunter"]),
            "holds": links.items["quarry"] | links.items["hunter"] | links.all_marks,
            "mark": links.all_marks,
            **dict.fromkeys(("with", "creature"), links.everyone),
            **dict.fromkeys(("at", "visited"), links.places),
            "toward": links.destinations,
            "habit": [str(each.get("id")) for each in links.habits if "id" in each],
            "chapter": links.chapters,
            "ending": [*ENDINGS, *links.destinations],
            "setting": [*BUILT_IN_SETTINGS, OPEN, *links.settings, *OTHER_NAMES],
        }

    def problems(self, prose: object) -> Iterator[Problem]:
        links, lines = self.links, list(lines_of(prose))
        for table in NARRATION:
            for moment in tables_in(links.data.get(table)):
                if moment not in MOMENTS:
                    yield Problem((table, moment), f"Unknown moment {quoted(moment)}.{suggestion(moment, MOMENTS)}")
        for path, line in lines:
            if not (links.is_first_format and is_label(path)):
                yield from (Problem(path, message) for message in dict.fromkeys(self._placeholders(path, line)))
            yield from (Problem((*path, "when"), message) for message in self._conditions(line.when))
        for name, challenge in getattr(prose, "challenges", {}).items():
            yield from (Problem(("challenges", name, "when"), message) for message in self._conditions(challenge.when))
        for path, conditions, also in links.rule_conditions():
            yield from (Problem((*path, "when"), message) for message in self._for_the_rules(conditions, also))
        yield from self._parts(lines) if self.parts else ()

    def _for_the_rules(self, conditions: list[str], also: tuple[str, ...]) -> Iterator[str]:
        words = ("holds", "mark", "with", "at", "chapter", *also)
        for fact in facts_in(conditions):
            if not comparison(fact) and fact.partition(":")[0] not in words:
                usable = listing((*(f"`{word}:`" for word in words), "a counter, as in `coins >= 2`"), "or")
                yield f"The rules cannot read {quoted(fact)} here. Use {usable}. A mark can remember anything else."
                return
        yield from self._conditions(conditions)

    def _placeholders(self, path: KeyPath, line: Line) -> Iterator[str]:
        for piece in parse_line(line.words):
            if isinstance(piece, Fault):
                yield piece.message
            elif isinstance(piece, Include) and self.links.is_first_format:
                yield f"A part in double braces {NEEDS_FORMAT_2}"
            elif isinstance(piece, Include) and piece.part not in self.parts:
                yield f"There is no part called {quoted(piece.part)}.{suggestion(piece.part, self.parts)}"
            elif isinstance(piece, Count) and piece.counter not in (counters := self.links.counters):
                yield f"There is no counter called {quoted(piece.counter)}.{suggestion(piece.counter, counters)}"
            elif isinstance(piece, Slot) and piece.form not in self.forms:
                shown = quoted("{{" + f"{piece.noun}.{piece.form}" + "}}")
                yield f"Unknown placeholder {shown}.{suggestion(piece.form, self.forms[3:])}"
            elif isinstance(piece, Slot) and (message := self._noun(piece.noun, nouns_at(path))):
                yield message

    def _noun(self, noun: str, allowed: tuple[str, ...]) -> str | None:
        shown, (name, _) = quoted("{{" + noun + "}}"), named_in("@" + noun.removeprefix("@"), self.named)
        if noun.startswith("@"):
            if self.links.is_first_format:
                return f"{shown} {NEEDS_FORMAT_2}"
            missing = f"Unknown placeholder {shown}: no creature, item or mark has that ID."
            return None if name in self.named else missing + suggestion(name, self.named)
        if noun.lower() in allowed:
            return None
        if noun.lower() in NOUNS:
            usable = listing(("{{" + each + "}}" for each in allowed), "or")
            return f"The placeholder `{{{{{noun.lower()}}}}}` has nothing to name here. Use {usable}."
        advice = f" To name that one, write {{{{@{noun}}}}}." if name in self.named else suggestion(noun, NOUNS)
        return f"Unknown placeholder {shown}.{advice}"

    def _conditions(self, conditions: list[str]) -> Iterator[str]:
        for condition in conditions:
            if self.links.is_first_format and len(alternatives(condition)) > 1:
                yield f"A condition with `or` {NEEDS_FORMAT_2}"
        for fact in facts_in(conditions):
            word, _, name = fact.partition(":")
            if word in ("obstacle", *OF_WAYS) and word not in self.names:
                self.names[word] = self._ways(with_exits=word != "obstacle")
            if (compared := comparison(fact)) and compared[0] not in self.links.counters:
                yield f"There is no counter called {quoted(compared[0])}.{suggestion(compared[0], self.links.counters)}"
            elif word in IN_FORMAT_3 and self.links.version < 3:
                yield f"The condition {quoted(fact)} {NEEDS_FORMAT_3}"
            elif word in ("holds", "mark") and name in self.links.counters:
                yield f"{quoted(name)} is a counter. Write {quoted(name + ' >= 1')}."
            elif word in IN_FORMAT_2 and self.links.is_first_format:
                yield f"The condition {quoted(fact)} {NEEDS_FORMAT_2}"
            elif word in self.names and name not in self.names[word]:
                whole = " or ".join(f"{word}:{each}" for each in name.split(" or "))
                advice = (
                    f" Write each in full: {quoted(whole)}." if " or " in name else suggestion(name, self.names[word])
                )
                yield f"Unknown condition {quoted(fact)}: nothing is called {quoted(name)}.{advice}"

    def _ways(self, with_exits: bool) -> dict[str, None]:
        places = self.links.places.values()
        used = {setting_named(str(place.get("setting")), ()) for place in places}
        tables = [
            *places,
            *self.links.settings.values(),
            *(built_in_settings()[n] for n in BUILT_IN_SETTINGS if n in used),
        ]
        names = [row.get("obstacle") for table in tables for row in rows_in(table.get("routes"))]
        names += [way.get("id") for place in places for way in rows_in(place.get("exits")) if with_exits]
        names += [each.get("id") for each in (*self.links.resorts, *self.links.habits) if with_exits]
        return dict.fromkeys(name for name in names if isinstance(name, str))

    def _parts(self, lines: list[tuple[KeyPath, Line]]) -> Iterator[Problem]:
        """A part that includes itself, or that grows beyond reason, could never be told."""
        includes: dict[KeyPath, list[KeyPath]] = defaultdict(list)
        sizes: dict[KeyPath, int] = defaultdict(int)
        depths: dict[KeyPath, int] = defaultdict(int)
        for path, line in lines:
            includes[path[:-1]] += [("parts", part) for part in included(line.words)]
            sizes[path[:-1]] += len(line.words)
        try:
            order = list(TopologicalSorter(includes).static_order())
        except CycleError as error:
            yield Problem(error.args[1][0], "This part includes itself, or another that does.")
            return
        for key in (key for key in order if includes.get(key)):
            sizes[key] += sum(sizes[part] for part in includes[key])
            depths[key] = 1 + max(depths[part] for part in includes[key])
            if sizes[key] > MOST_LETTERS or depths[key] > MOST_DEPTH:
                yield Problem(
                    key, f"With its parts this passes the limit of {MOST_LETTERS:,} letters, or {MOST_DEPTH} deep."
                )
                return
