"""The data that ships with the game: bundled stories and built-in settings."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import tomli

import game
from game.files import digest
from game.rules.model import OPEN
from game.scenario.source import MAIN

BUILT_IN_SETTINGS = ("forest", "swamp", "town", "rocky", "dungeon", "roads", "space")
_ALSO_CALLED = {
    "forest": "wood woods jungle",
    "swamp": "marsh fen bog",
    "town": "city village streets",
    "rocky": "mountain mountains hills",
    "dungeon": "cave caves crypt",
    "roads": "road highway",
    OPEN: "desert moor tundra grassland plain sky",
}
OTHER_NAMES = {name: setting for setting, names in _ALSO_CALLED.items() for name in names.split()}
TUTORIAL = "first_run"
FLAGSHIP = "forest_escape"
CAMPAIGN = "salt_road"
FIRST = {TUTORIAL: 0, FLAGSHIP: 1, CAMPAIGN: 2}  # in the list


@cache
def bundled_paths() -> dict[str, Path]:
    """Each story's main file, by its name."""
    # An install has them inside the package, and a clone beside it.
    package = Path(__file__).parents[1]
    folder = next(each for each in (package / "scenarios", package.with_name("scenarios")) if each.is_dir())
    paths = {path.stem: path for path in folder.glob("*.toml")} | {p.parent.name: p for p in folder.glob(f"*/{MAIN}")}
    return {name: paths[name] for name in sorted(paths, key=lambda name: (name not in FIRST, FIRST.get(name), name))}


def bundled_names() -> list[str]:
    return list(bundled_paths())


@cache
def built_in_settings() -> dict[str, Any]:
    return dict(tomli.loads(Path(__file__).with_name("settings.toml").read_text(encoding="utf-8"))["settings"])


def setting_named(name: str, own: Collection[str]) -> str:
    """The setting that a place means. A built-in's name counts in any letter case, even if the file replaces it."""
    folded = name.strip().casefold()
    if name in own or folded not in (*BUILT_IN_SETTINGS, OPEN, *OTHER_NAMES):
        return name
    meant = OTHER_NAMES.get(folded, folded)
    return next((each for word in (folded, meant) for each in own if each.casefold() == word), meant)


@cache
def checker_build() -> str:
    """What tells one build of the checker from another, for the keys of what it has compiled."""
    root = Path(game.__file__).parent
    paths = [root / "tables.py", *root.glob("scenario/*.toml")]
    paths += [path for name in ("scenario", "rules", "text") for path in (root / name).rglob("*.py")]
    return digest(
        game.__version__, *(f"{facts.st_size} {facts.st_mtime_ns}" for facts in map(Path.stat, sorted(paths)))
    )
