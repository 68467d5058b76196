"""Every line of prose in a file, and the checks that need the whole file to judge one."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from game.rules.model import OPEN
from game.scenario.fields import Line
from game.scenario.library import BUILT_IN_SETTINGS, built_in_settings
from game.scenario.links import Links, rows_in, tables_in
from game.scenario.moments import MOMENTS, STANDS_FOR
from game.scenario.problems import KeyPath, Problem
from game.scenario.prose import ALWAYS, nouns_in
from game.scenario.text import listing, quoted, suggestion

NARRATION = ("narration", "extra_narration")


def lines_of(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Line]]:
    """Each line, with a path that ends in its prose key and its place among the variants."""
    if isinstance(value, Line):
        yield path, value
    elif isinstance(value, BaseModel | dict | list):
        children = enumerate(value) if isinstance(value, list) else dict(value).items()
        for key, child in children:
            if child:
                yield from lines_of(child, (*path, key))


def nouns_at(path: KeyPath) -> tuple[str, ...]:
    key = str(path[-2])
    return ALWAYS + MOMENTS.get(key if path[0] in NARRATION else STANDS_FOR.get(key, ""), ())


def salvaged(annotation: Any, value: object) -> object:
    """The sound lines in data that is not valid as a whole, in the same shape, so that they can still be checked."""
    inner = [each for each in get_args(annotation) if each is not type(None)]
    if annotation is Line:
        with suppress(ValidationError):
            return Line.model_validate({"text": value} if isinstance(value, str) else value)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel) and isinstance(value, dict):
        fields = annotation.model_fields
        return {key: salvaged(fields[key].annotation, each) for key, each in value.items() if key in fields}
    elif get_origin(annotation) is list:
        return [salvaged(inner[0], each) for each in (value if isinstance(value, list) else [value])]
    elif get_origin(annotation) is dict and isinstance(value, dict):
        return {key: salvaged(inner[1], each) for key, each in value.items()}
    elif inner:
        return salvaged(inner[0], value)
    return None


def line_problems(prose: object, links: Links) -> Iterator[Problem]:
    for table in NARRATION:
        for moment in tables_in(links.data.get(table)):
            if moment not in MOMENTS:
                yield Problem((table, moment), f"Unknown moment {quoted(moment)}.{suggestion(moment, MOMENTS)}")
    names: dict[str, Collection[str]] = {
        **dict.fromkeys(("holds", "dropped", "item"), links.items["quarry"] | links.items["hunter"]),
        **dict.fromkeys(("with", "creature"), links.everyone),
        **dict.fromkeys(("at", "visited"), links.places),
        "toward": links.destinations,
        "setting": [*BUILT_IN_SETTINGS, OPEN, *links.settings],
    }
    for path, line in lines_of(prose):
        allowed = nouns_at(path)
        for noun in sorted(nouns_in(line.text) - set(allowed)):
            usable = listing(("{{" + each + "}}" for each in allowed), "or")
            yield Problem(path, f"The placeholder `{{{{{noun}}}}}` has nothing to name here. Use {usable}.")
        for condition in line.when:
            word, _, name = condition.removeprefix("not ").partition(":")
            if word == "obstacle" and word not in names:
                names[word] = _obstacles(links)
            if word in names and name not in names[word]:
                message = f"Unknown condition {quoted(condition)}: nothing is called {quoted(name)}."
                yield Problem((*path, "when"), message + suggestion(name, names[word]))


def _obstacles(links: Links) -> dict[str, None]:
    used = {str(place.get("setting")).strip().casefold() for place in links.places.values()}
    settings = [*links.settings.values(), *(built_in_settings()[name] for name in BUILT_IN_SETTINGS if name in used)]
    rows = (row for setting in settings for row in rows_in(setting.get("routes")))
    return dict.fromkeys(row["obstacle"] for row in rows if isinstance(row.get("obstacle"), str))
