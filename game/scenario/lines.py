"""Every line of prose in a file, and the checks that need the whole file to judge one."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from game.rules.model import ENDINGS, OPEN
from game.scenario.conditions import IN_FORMAT_2, OF_WAYS, alternatives, facts_in
from game.scenario.fields import Line, entries, is_later, keys_of
from game.scenario.library import BUILT_IN_SETTINGS, OTHER_NAMES, built_in_settings, setting_named
from game.scenario.links import Links, rows_in, tables_in
from game.scenario.moments import ALWAYS, MOMENTS, NOUNS, STANDS_FOR
from game.scenario.problems import KeyPath, Problem
from game.text.safe import quoted
from game.text.template import Fault, Include, Slot, included, parse_line
from game.text.words import listing, suggestion

NARRATION = ("narration", "extra_narration")
MOST_LETTERS = 200_000  # in a passage, with all its parts
MOST_DEPTH = 20  # of parts within parts
NEEDS_FORMAT_2 = "needs format = 2 at the top of the file."


def lines_of(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Line]]:
    """Each line, with a path that ends in its prose key and its place among the variants."""
    if isinstance(value, Line):
        yield path, value
        return
    for key, child in entries(value):
        if child and not isinstance(child, str | int):
            yield from lines_of(child, (*path, key))


def is_label(path: KeyPath) -> bool:
    return path[0] == "places" and path[-2] == "label"


def nouns_at(path: KeyPath) -> tuple[str, ...]:
    key = str(path[-2])
    if path[0] in ("places", "settings") and path[2] == "routes" and key == "text":
        key = "cleared"
    return ALWAYS + MOMENTS.get(
        key if path[0] in NARRATION else "" if path[0] == "parts" else STANDS_FOR.get(key, ""), ()
    )


def named_in(noun: str, known: Collection[str]) -> tuple[str, bool]:
    """The ID in a placeholder such as `@Jory`, and whether it takes a capital."""
    name = noun[1:]
    return (name, False) if name in known else (name[:1].lower() + name[1:], True)


def _inner(annotation: Any) -> list[Any]:
    return [each for each in get_args(annotation) if each is not type(None)]


def _is_table(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def salvaged(annotation: Any, value: object) -> object:
    """The sound lines in data that is not valid as a whole, in the same shape, so that they can still be checked."""
    inner = _inner(annotation)
    if annotation is Line:
        with suppress(ValidationError):
            return Line.model_validate({"text": value} if isinstance(value, str) else value)
    elif _is_table(annotation) and isinstance(value, dict):
        fields = keys_of(annotation)
        return {key: salvaged(fields[key].annotation, each) for key, each in value.items() if key in fields}
    elif get_origin(annotation) is list:
        return [salvaged(inner[0], each) for each in (value if isinstance(value, list) else [value])]
    elif get_origin(annotation) is dict and isinstance(value, dict):
        return {key: salvaged(inner[1], each) for key, each in value.items()}
    elif inner:
        return salvaged(inner[0], value)
    return None


def later_keys(annotation: Any, value: object, path: KeyPath = ()) -> Iterator[Problem]:
    """The keys of format 2, in data that does not say that it is."""
    if not isinstance(value, dict | list):
        return
    inner = _inner(annotation)
    if _is_table(annotation):
        for key, each in value.items() if isinstance(value, dict) else ():
            if (field := keys_of(annotation).get(key)) is None:
                continue
            if is_later(field) or (key == "label" and isinstance(each, dict | list)):
                yield Problem(
                    (*path, key), f"{'A label with variants' if key == 'label' else quoted(key)} {NEEDS_FORMAT_2}"
                )
            else:
                yield from later_keys(field.annotation, each, (*path, key))
    elif get_origin(annotation) is type(value):
        for step, each in entries(value):
            yield from later_keys(inner[-1], each, (*path, step))
    elif inner:
        yield from later_keys(inner[0], value, path)


class LineChecks:
    def __init__(self, links: Links) -> None:
        self.links, self.parts = links, tables_in(links.data.get("parts"))
        self.named = links.everyone | links.items["quarry"] | links.items["hunter"] | links.all_marks
        self.names: dict[str, Collection[str]] = {
            **dict.fromkeys(("dropped", "item"), links.items["quarry"] | links.items["hunter"]),
            "holds": links.items["quarry"] | links.items["hunter"] | links.all_marks,
            "mark": links.all_marks,
            **dict.fromkeys(("with", "creature"), links.everyone),
            **dict.fromkeys(("at", "visited"), links.places),
            "toward": links.destinations,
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
        yield from self._parts(lines) if self.parts else ()

    def _placeholders(self, path: KeyPath, line: Line) -> Iterator[str]:
        for piece in parse_line(line.words):
            if isinstance(piece, Fault):
                yield piece.message
            elif isinstance(piece, Include) and self.links.is_first_format:
                yield f"A part in double braces {NEEDS_FORMAT_2}"
            elif isinstance(piece, Include) and piece.part not in self.parts:
                yield f"There is no part called {quoted(piece.part)}.{suggestion(piece.part, self.parts)}"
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
            if word in IN_FORMAT_2 and self.links.is_first_format:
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
