"""The languages that the game and a story can be played in."""

import gettext
import json
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from game import cache
from game.scenario.library import checker_build
from game.scenario.problems import KeyPath
from game.tables import entries
from game.text.messages import ENGLISH, Language

SHIPPED = Path(__file__).parents[1] / "text" / "catalogues"
STORY = "story "  # begins the context of a story's own words, in a translation
# The keys that a translation may change. Each `text` and `also` is a line of prose.
WORD_KEYS = ("title", "blurb", "name", "one", "teaser", "text", "also")
Catalogue = dict[str, Any]  # a .po file, compiled: "messages", "story", "plural" and "is_right_to_left"


def shipped_tags() -> list[str]:
    return sorted({path.stem for path in SHIPPED.glob("*.*")})


def nearest_tag(tag: str, known: Collection[str]) -> str | None:
    """`es-MX` falls back to `es`."""
    parts, folded = tag.replace("_", "-").casefold().split("-"), {each.casefold(): each for each in known}
    return next((folded[each] for size in range(len(parts), 0, -1) if (each := "-".join(parts[:size])) in folded), None)


@lru_cache(maxsize=8)
def shipped(tag: str) -> Catalogue:
    if (compiled := SHIPPED / f"{tag}.json").exists():  # on a page
        return dict(json.loads(compiled.read_bytes()))
    key = cache.key(checker_build(), text := (SHIPPED / f"{tag}.po").read_text(encoding="utf-8"))
    if stored := cache.read(key, ".catalogue"):
        return dict(json.loads(stored))
    from game.scenario.check.catalogues import compiled_catalogue  # Babel is slow to import

    cache.write(key, ".catalogue", json.dumps(catalogue := compiled_catalogue(text, f"{tag}.po")).encode())
    return catalogue


def language_for(tag: str, own: Mapping[str, Catalogue] = {}) -> Language:
    """A story's own catalogue comes before the game's. What neither has is in English."""
    if tag == "en" and tag not in own:
        return ENGLISH
    ours, theirs = nearest_tag(tag, shipped_tags()), nearest_tag(tag, own)
    found = [*([shipped(ours)] if ours else []), *([own[theirs]] if theirs else [])]
    if not found:
        return Language(tag)
    messages = {key: forms for each in found for key, forms in each["messages"].items()}
    return Language(tag, messages, _plural(found[-1]["plural"]), found[-1]["is_right_to_left"])


@lru_cache(maxsize=8)
def _plural(formula: str) -> Callable[[int], int]:
    return gettext.c2py(formula)


def users_language() -> Language:
    """By the variables that gettext goes by."""
    wanted = next(
        (os.environ[name] for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(name)), ""
    )
    tags = (nearest_tag(each.partition(".")[0], ["en", *shipped_tags()]) for each in wanted.split(":"))
    return language_for(next(filter(None, tags), "en"))


def words_in(data: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """All of a compiled story that is words, and no numbers."""
    for key, child in entries(data):
        is_own_key = len(path) < 1 or path[-1] not in ("knacks", "add")
        if isinstance(child, str) and ((key in WORD_KEYS and is_own_key) or path[-1:] == ("forms",)):
            yield (*path, key), child
        elif key == "aliases" and isinstance(child, list) and all(isinstance(each, str) for each in child):
            yield (*path, key), ", ".join(child)
        else:
            yield from words_in(child, (*path, key))


def with_words(data: dict[str, Any], words: list[tuple[list[Any], Any]]) -> dict[str, Any]:
    data = deepcopy(data)
    for (*path, key), text in words:
        table = data
        for step in path:
            table = table[step]
        table[key] = text
    return data
