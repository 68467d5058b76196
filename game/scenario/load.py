"""Loading a story by name, path or source. It is checked only if it has not been compiled before."""

import json
import os
import re
from pathlib import Path

from game import cache
from game.names import RuleSet
from game.scenario.library import bundled_paths, checker_build
from game.scenario.merging import Merged
from game.scenario.problems import Problem, ScenarioError
from game.scenario.source import MAIN, Source, as_source, read_source, read_text
from game.scenario.story import Compiled, Story, story_from
from game.text.safe import quoted
from game.text.words import suggestion


def has_changed(story: Story) -> bool:
    """Whether the bundled story or the file now differs from this text, or has gone."""

    def paragraphs(source: Source) -> list[list[str]]:
        texts = (source.text, *source.included.values())
        lines = (line for text in texts for line in re.split(r"\n\s*\n|\n(?=[ \t]*\|)", text))
        return [words for line in lines if (words := line.split())]

    try:
        remains = story.origin in bundled_paths() or Path(story.origin).is_file()
        return not remains or paragraphs(source_of(story.origin)) != paragraphs(story.source)
    except (ScenarioError, OSError):
        return True


def resolved(name: str) -> str:
    """A bundled name or a path that exists. A bundled name wins; `./name` reaches a file called the same."""
    bundled = bundled_paths()
    if name in bundled:
        return name
    if is_there(name):
        if os.path.isdir(name) and not is_there(str(Path(name, MAIN))):  # noqa: PTH112 - never raises
            raise ScenarioError([Problem((), f"This folder has no `{MAIN}`.", file=name, column=0)])
        return str(main) if is_there(str(main := Path(name, MAIN))) else name
    if (tidy := name.casefold().replace("-", "_")) in bundled:
        return tidy
    titles = {re.findall(r'(?m)^title = "(.*)"', read_text(path))[0].casefold(): each for each, path in bundled.items()}
    if name.casefold() in titles:
        return titles[name.casefold()]
    suffixed = f"{name}.toml"
    hint = f" Did you mean {quoted(suffixed)}?" if is_there(suffixed) else suggestion(Path(name).stem, bundled)
    raise ScenarioError([Problem((), f"There is no such file or bundled story.{hint}", file=name, column=0)])


def source_of(origin: str) -> Source:
    return read_source(bundled_paths().get(origin) or Path(origin))


def is_there(origin: str) -> bool:
    try:
        return bool(origin) and Path(origin).exists()
    except NotADirectoryError:
        return False
    except OSError:  # let the reader name the cause
        return True


def load(name: str, rules: RuleSet | None = None) -> Story:
    origin = resolved(name)
    return story_of(source_of(origin), origin, rules)


def parse(text: str, origin: str, rules: RuleSet | None = None) -> Story:
    return story_of(as_source(text, origin), origin, rules)


def _key(source: Source, rules: RuleSet | None) -> str:
    return cache.key(checker_build(), source.digest, rules or "")


def _stored(source: Source, rules: RuleSet | None) -> Compiled | None:
    stored = cache.read(_key(source, rules), ".story")
    return Compiled(*json.loads(stored)) if stored else None


def compiled_of(source: Source, origin: str) -> Compiled:
    """A bundled story is known to be sound, so for a list it need only be read."""
    if stored := _stored(source, None):
        return stored
    if origin not in bundled_paths() or any(name.endswith(".po") for name in source.included):
        return story_of(source, origin).compiled
    return Compiled(Merged(source, origin).data, {}, [])


def story_of(source: Source, origin: str, rules: RuleSet | None = None) -> Story:
    if compiled := _stored(source, rules):
        return story_from(compiled, source, origin, rules)
    from game.scenario.check import checked  # pydantic is slow to import, and a page has none

    story = checked(source, origin, rules)
    # A save names its rules, even when they are the story's own.
    for each in {rules, story.numbers.rules} | ({None} if story.numbers.rules == story.file.rules else set()):
        cache.write(
            cache.key(checker_build(), source.digest, each or ""), ".story", json.dumps(story.compiled).encode()
        )
    return story
