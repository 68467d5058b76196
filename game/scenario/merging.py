"""A story's files as one table, with the way back from a key to its file and line."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.scenario.moments import NARRATION
from game.scenario.problems import KeyPath, Problem, ScenarioError
from game.scenario.source import Source, included_path, parse_toml
from game.text.safe import one_line

# Lists that each file may add to.
_JOINED = {("hunter", "habits"), ("quarry", "last_resorts")}


def _is_joined(path: KeyPath) -> bool:
    """Whether several files may add to this list."""
    is_of_a_place = len(path) == 3 and path[0] == "places" and path[2] in ("exits", "routes", "trails")
    return is_of_a_place or path in _JOINED or (len(path) == 2 and path[0] in NARRATION)


class Merged:
    def __init__(self, source: Source, origin: str) -> None:
        tables = {name: text for name, text in source.included.items() if name.casefold().endswith(".toml")}
        self.texts = {origin: source.text} | {included_path(origin, name): text for name, text in tables.items()}
        self.data: dict[str, Any] = {}
        self._owners: dict[KeyPath, tuple[str, KeyPath]] = {(): (origin, ())}
        twice: list[tuple[str, KeyPath]] = []
        for file, text in self.texts.items():
            data = parse_toml(text, file) if text.strip() or file == origin else {}
            if file != origin and (own := data.keys() & {"include", "format", "catalogues", "id", "title", "author"}):
                message = "This belongs only in the story's main file."
                raise ScenarioError(self._in(file, [Problem((key,), message) for key in sorted(own)]))
            twice += ((file, path) for path in self._merge(self.data, data, (), file))
        if twice:
            raise ScenarioError(self._given_twice(file, path) for file, path in twice[:20])

    def _merge(self, into: dict[str, Any], data: dict[str, Any], path: KeyPath, file: str) -> Iterator[KeyPath]:
        for key, value in data.items():
            here = (*path, key)
            if key not in into:
                into[key], self._owners[here] = value, (file, here)
            elif isinstance(value, dict) and isinstance(into[key], dict):
                yield from self._merge(into[key], value, here, file)
            elif _is_joined(here) and type(value) is type(into[key]) is list:
                self._owners |= {(*here, len(into[key]) + at): (file, (*here, at)) for at in range(len(value))}
                into[key] += value
            else:
                yield here

    def _given_twice(self, file: str, path: KeyPath) -> Problem:
        (first,) = self.placed([Problem(path, "")])
        message = f"This key is given twice: here, and at {one_line(first.file)}:{first.line}. Remove one."
        return self._in(file, [Problem(path, message)])[0]

    def _in(self, file: str, problems: list[Problem]) -> list[Problem]:
        from game.scenario.check.locate import located  # tree-sitter is needed only when something is wrong

        return located(problems, self.texts[file], file)

    def placed(self, problems: Iterable[Problem]) -> list[Problem]:
        """Each with its file, line and column, in the files' order."""
        by_file: dict[str, list[Problem]] = {file: [] for file in self.texts}
        for problem in problems:
            size = next(size for size in range(len(problem.path), -1, -1) if problem.path[:size] in self._owners)
            file, path = self._owners[problem.path[:size]]
            by_file[file].append(problem._replace(path=(*path, *problem.path[size:])))
        return [each for file, found in by_file.items() if found for each in self._in(file, found)]
