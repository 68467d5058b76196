"""Loading a story by name, path or source text."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from game.rules.model import RuleSet, Scenario
from game.rules.reach import Reach
from game.scenario.build import build, rows_by_face
from game.scenario.explain import as_written, explained
from game.scenario.library import bundled_names, bundled_source
from game.scenario.lines import line_problems, salvaged
from game.scenario.links import Links
from game.scenario.paths import path_problems
from game.scenario.problems import Problem, ScenarioError
from game.scenario.schema import RowTable, ScenarioFile
from game.scenario.source import parse_toml, read_text
from game.scenario.text import one_line, printable, quoted, suggestion

MOST_PROBLEMS = 200


class Story(NamedTuple):
    """A scenario with its prose and its source."""

    origin: str  # the bundled name or the path
    source: str
    file: ScenarioFile
    rows: dict[str, list[RowTable]]
    scenario: Scenario

    @property
    def name(self) -> str:
        return one_line(Path(self.origin).stem)

    @property
    def whereabouts(self) -> str:
        """The origin, as it can be found again from any folder."""
        return self.origin if self.origin in bundled_names() else printable(str(Path(self.origin).absolute()))

    def has_changed(self) -> bool:
        """Whether the bundled story or the file now differs from this text, or has gone."""
        try:
            is_there = self.origin in bundled_names() or Path(self.origin).is_file()
            return not is_there or source_of(self.origin).split() != self.source.split()
        except (ScenarioError, OSError):
            return True

    @property
    def title(self) -> str:
        return one_line(self.file.title) or self.name


def resolved(name: str) -> str:
    """A bundled name or a path that exists. A bundled name wins; `./name` reaches a file called the same."""
    bundled = bundled_names()
    if name in bundled or _exists(name):
        return name
    if (tidy := name.casefold().replace("-", "_")) in bundled:
        return tidy
    titles = {re.findall(r'(?m)^title = "(.*)"', bundled_source(each))[0].casefold(): each for each in bundled}
    if name.casefold() in titles:
        return titles[name.casefold()]
    suffixed = f"{name}.toml"
    hint = f" Did you mean {quoted(suffixed)}?" if _exists(suffixed) else suggestion(Path(name).stem, bundled)
    raise ScenarioError([Problem((), f"There is no such file or bundled story.{hint}", file=name, column=0)])


def source_of(origin: str) -> str:
    return bundled_source(origin) if origin in bundled_names() else read_text(Path(origin))


def _exists(origin: str) -> bool:
    try:
        return bool(origin) and Path(origin).exists()
    except OSError:  # let the reader name the cause
        return True


def load(name: str, rules: RuleSet | None = None) -> Story:
    origin = resolved(name)
    return parse(source_of(origin), origin, rules)


def parse(source: str, origin: str, rules: RuleSet | None = None) -> Story:
    return validate(parse_toml(source, origin), source, origin, rules)


def validate(data: dict[str, Any], source: str, origin: str, rules: RuleSet | None = None) -> Story:
    named = data.get("rules", "routes")
    links = Links(data, rules or (named.strip().casefold() if isinstance(named, str) else ""))
    problems, story = _first(links.problems()), None
    prose: object
    try:
        prose = file = ScenarioFile.model_validate(data)
    except ValidationError as failure:
        problems += _first(explained(failure, data))
        prose = salvaged(ScenarioFile, data)
    if not problems:
        rows = rows_by_face(file)
        story = Story(origin, source, file, rows, build(file, rows, rules or file.rules))
        problems += _first(path_problems(story.scenario))
    problems += [each._replace(path=as_written(each.path, data)) for each in _first(line_problems(prose, links))]
    if problems or story is None:
        raise ScenarioError(placed(problems, source, origin))
    return story


def _first(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for _, problem in zip(range(MOST_PROBLEMS), problems, strict=False)]


def placed(problems: list[Problem], source: str, origin: str) -> list[Problem]:
    from game.scenario.locate import located  # tree-sitter is needed only when something is wrong

    return located(problems, source, origin)


def starting_at(story: Story, place: str) -> Story:
    """The story from `place` on, with the best kit that can arrive there. Raises KeyError for an unknown place."""
    scenario = story.scenario
    if place not in scenario.places:
        raise KeyError(place)
    if place == scenario.start.place or scenario.rules != "routes":
        return story
    arrivals = Reach(scenario).arrivals.get(place) or [scenario.start._replace(place=place)]
    kit = max(arrivals, key=lambda kit: (len(kit.held), kit.stamina, sorted(kit.held), sorted(kit.present)))
    scenario = scenario._replace(start=kit, opening="running")
    if problems := _first(path_problems(scenario)):
        raise ScenarioError(placed(problems, story.source, story.origin))
    return story._replace(scenario=scenario)
