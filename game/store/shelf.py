"""The stories on offer: the bundled ones, and those that the player has added."""

import re
from itertools import count
from pathlib import Path

from game.scenario.library import bundled_names
from game.scenario.load import is_there
from game.scenario.problems import ScenarioError
from game.scenario.source import parse_toml, read_text
from game.scenario.story import Story
from game.store.files import write_atomically
from game.store.folder import RESERVED

FOLDER = "stories"


def added(folder: Path) -> dict[str, Path]:
    try:
        return {path.stem: path.absolute() for path in sorted((folder / FOLDER).glob("*.toml"))}
    except OSError:
        return {}


def origins(folder: Path) -> dict[str, str]:
    """Where each story is, by name and in the order of the list."""
    return {name: name for name in bundled_names()} | {name: str(path) for name, path in added(folder).items()}


def origin_of(folder: Path, name: str) -> str:
    """A story's name or number in the list, unless there is a file called that. Anything else is left as it is."""
    if name in bundled_names() or is_there(name):
        return name
    shelf = origins(folder)
    numbered = {str(number): origin for number, origin in enumerate(shelf.values(), 1)}
    return numbered.get(name) or shelf.get(name.casefold(), name)


def add(folder: Path, story: Story) -> tuple[str, bool]:
    """Returns its name on the shelf, and whether it replaced an earlier version. Raises OSError."""
    stem, shelf = re.sub(r"[^\w-]+", "_", story.name.casefold())[:40].strip("_-") or "story", added(folder)
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    usable = (name for name in names if not (name in bundled_names() or name.isdecimal() or RESERVED.match(name)))
    name = next(name for name in usable if name not in shelf or _title(shelf[name]) == story.file.title)
    write_atomically(folder / FOLDER / f"{name}.toml", story.source)
    return name, name in shelf


def _title(path: Path) -> object:
    try:
        return parse_toml(read_text(path), str(path)).get("title")
    except ScenarioError:
        return None


def ways_met(folder: Path, story: Story) -> frozenset[str]:
    from game.store.record import so_far  # slow to import, and only a story with secrets needs it

    found = so_far(folder, lambda message: None).found.get(story.whereabouts)
    return frozenset(found.ways if found else ())
