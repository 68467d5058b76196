"""The stories on offer: the bundled ones, and those that the player has added."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.files import write_atomically
from game.scenario.library import bundled_names
from game.scenario.load import is_there
from game.scenario.problems import ScenarioError
from game.scenario.source import MAIN, parse_toml, read_source, read_text
from game.scenario.story import Story, identity_of
from game.store.exports import write_story
from game.store.folder import RESERVED

FOLDER = "stories"


def added(folder: Path) -> dict[str, Path]:
    """Each one's main file."""
    try:
        paths = {path.stem: path for path in (folder / FOLDER).glob("*.toml")}
        paths |= {path.parent.name: path for path in (folder / FOLDER).glob(f"[!.]*/{MAIN}")}
    except OSError:
        return {}
    return {name: paths[name].absolute() for name in sorted(paths)}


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
    home = (folder / FOLDER).absolute()
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    usable = (name for name in names if not (name in bundled_names() or name.isdecimal() or RESERVED.match(name)))
    same = [name for name, path in shelf.items() if _identity(path) == story.identity]
    name = same[0] if same else next(each for each in usable if not (each in shelf or is_there(f"{home}/{each}")))
    before = _files(shelf[name]) if same else set()
    if Path(story.origin).absolute() in before:
        return name, True  # it is being written on the shelf itself
    main = home / name / MAIN if story.source.included else home / f"{name}.toml"
    files = {main.parent / each: text for each, text in story.source.included.items()} | {main: story.source.text}
    if main.parent.exists() or not story.source.included:
        for path, text in files.items():
            write_atomically(path, text)
    else:
        write_story(main.parent, MAIN, story.source)
    _delete(before.difference(files), home)
    return name, bool(same)


def remove(folder: Path, name: str) -> None:
    _delete(_files(added(folder)[name]), (folder / FOLDER).absolute())


def _files(main: Path) -> set[Path]:
    """The story's own. Anything else that lies beside them is not ours to delete."""
    try:
        return {main, *(main.parent / name for name in read_source(main).included)}
    except ScenarioError:
        return {main}


def _delete(files: set[Path], home: Path) -> None:
    for path in files:
        path.unlink()
        with suppress(OSError):  # as soon as one is not empty
            for parent in path.relative_to(home).parents[:-1]:
                (home / parent).rmdir()


def _identity(path: Path) -> str | None:
    try:
        return identity_of(str(path), parse_toml(read_text(path), str(path)))
    except ScenarioError:
        return None
