"""The data that ships with the game: bundled stories and built-in settings."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Any

import tomli

from game.rules.model import OPEN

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


@cache
def bundled_names() -> list[str]:
    entries = files("game.scenarios").iterdir()
    names = sorted(entry.name.removesuffix(".toml") for entry in entries if entry.name.endswith(".toml"))
    return sorted(names, key=lambda name: (name != TUTORIAL, name != FLAGSHIP))


def bundled_source(name: str) -> str:
    return (files("game.scenarios") / f"{name}.toml").read_text(encoding="utf-8")


@cache
def built_in_settings() -> dict[str, Any]:
    return dict(tomli.loads((files("game.scenario") / "settings.toml").read_text(encoding="utf-8"))["settings"])


def setting_named(name: str, own: Collection[str]) -> str:
    """The setting that a place means. A built-in's name counts in any letter case, even if the file replaces it."""
    folded = name.strip().casefold()
    if name in own or folded not in (*BUILT_IN_SETTINGS, OPEN, *OTHER_NAMES):
        return name
    meant = OTHER_NAMES.get(folded, folded)
    return next((each for word in (folded, meant) for each in own if each.casefold() == word), meant)
