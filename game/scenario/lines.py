"""Every line of prose in a file, and the checks that need the whole file to judge one."""

from collections.abc import Collection, Iterator

from pydantic import BaseModel

from game.rules.model import OPEN
from game.scenario.fields import Line
from game.scenario.library import BUILT_IN_SETTINGS, built_in_setting
from game.scenario.moments import MOMENTS, STANDS_FOR
from game.scenario.problems import KeyPath, Problem
from game.scenario.prose import ALWAYS, nouns_in
from game.scenario.schema import ScenarioFile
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


def line_problems(file: ScenarioFile) -> Iterator[Problem]:
    for table, moments in zip(NARRATION, (file.narration, file.extra_narration), strict=True):
        for moment in moments:
            if moment not in MOMENTS:
                yield Problem((table, moment), f"Unknown moment {quoted(moment)}.{suggestion(moment, MOMENTS)}")
    items = file.quarry.items | file.hunter.items
    creatures = file.quarry.creatures | file.hunter.creatures
    names: dict[str, Collection[str]] = {
        **dict.fromkeys(("holds", "dropped", "item"), items),
        **dict.fromkeys(("with", "creature"), creatures),
        **dict.fromkeys(("at", "visited"), file.places),
        "setting": [*BUILT_IN_SETTINGS, OPEN, *file.settings],
    }
    for path, line in lines_of(file):
        allowed = nouns_at(path)
        for noun in sorted(nouns_in(line.text) - set(allowed)):
            usable = listing(("{{" + each + "}}" for each in allowed), "or")
            yield Problem(path, f"The placeholder `{{{{{noun}}}}}` has nothing to name here. Use {usable}.")
        for condition in line.when:
            word, _, name = condition.removeprefix("not ").partition(":")
            if word == "obstacle" and word not in names:
                names[word] = _obstacles(file)
            if word in names and name not in names[word]:
                message = f"Unknown condition {quoted(condition)}: nothing is called {quoted(name)}."
                yield Problem((*path, "when"), message + suggestion(name, names[word]))


def _obstacles(file: ScenarioFile) -> dict[str, None]:
    own = [row.obstacle for setting in file.settings.values() for row in setting.routes if row.obstacle]
    used = {(place.setting or "").strip().casefold() for place in file.places.values()}
    built_in = [built_in_setting(name)["routes"] for name in BUILT_IN_SETTINGS if name in used]
    return dict.fromkeys([*own, *(row["obstacle"] for rows in built_in for row in rows)])
