"""Loading a story by name, path or source text."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from game.rules.model import RuleSet
from game.rules.reach import reach_of
from game.rules.routes import Routes
from game.rules.sets import rules_for
from game.rules.stage import SIDES, Effect, apply
from game.scenario.build import build, rows_by_face
from game.scenario.explain import as_written, explained
from game.scenario.library import bundled_names, bundled_source
from game.scenario.lines import LineChecks, later_keys, salvaged
from game.scenario.links import Links
from game.scenario.paths import path_problems
from game.scenario.problems import Problem, ScenarioError
from game.scenario.schema import ScenarioFile
from game.scenario.source import parse_toml, read_text
from game.scenario.story import Story
from game.text.safe import quoted
from game.text.words import suggestion

MOST_PROBLEMS = 200


class Start(NamedTuple):
    """Where to begin a story, for an author who is trying it out."""

    place: str
    gap: int | None = None
    given: tuple[str, ...] = ()  # items, marks and creatures to have, besides the best kit that can arrive
    withheld: tuple[str, ...] = ()


def has_changed(story: Story) -> bool:
    """Whether the bundled story or the file now differs from this text, or has gone."""
    try:
        remains = story.origin in bundled_names() or Path(story.origin).is_file()
        return not remains or source_of(story.origin).split() != story.source.split()
    except (ScenarioError, OSError):
        return True


def resolved(name: str) -> str:
    """A bundled name or a path that exists. A bundled name wins; `./name` reaches a file called the same."""
    bundled = bundled_names()
    if name in bundled or is_there(name):
        return name
    if (tidy := name.casefold().replace("-", "_")) in bundled:
        return tidy
    titles = {re.findall(r'(?m)^title = "(.*)"', bundled_source(each))[0].casefold(): each for each in bundled}
    if name.casefold() in titles:
        return titles[name.casefold()]
    suffixed = f"{name}.toml"
    hint = f" Did you mean {quoted(suffixed)}?" if is_there(suffixed) else suggestion(Path(name).stem, bundled)
    raise ScenarioError([Problem((), f"There is no such file or bundled story.{hint}", file=name, column=0)])


def source_of(origin: str) -> str:
    return bundled_source(origin) if origin in bundled_names() else read_text(Path(origin))


def is_there(origin: str) -> bool:
    try:
        return bool(origin) and Path(origin).exists()
    except OSError:  # let the reader name the cause
        return True


def load(name: str, rules: RuleSet | None = None) -> Story:
    origin = resolved(name)
    return parse(source_of(origin), origin, rules)


def parse(source: str, origin: str, rules: RuleSet | None = None) -> Story:
    return validate(parse_toml(source, origin), source, origin, rules)


def refuse_a_save(data: dict[str, Any], origin: str) -> None:
    if "seal" in data and "about" in data:
        message = "This is a save, not a scenario. Open it with `chase-game resume`, `replay` or `review`."
        raise ScenarioError([Problem((), message, file=origin, column=0)])


def validate(data: dict[str, Any], source: str, origin: str, rules: RuleSet | None = None) -> Story:
    refuse_a_save(data, origin)
    named = data.get("rules", "routes")
    links = Links(data, rules or (named.strip().casefold() if isinstance(named, str) else ""))
    problems, story = _first(links.problems()), None
    problems += _first(later_keys(ScenarioFile, data)) if links.is_first_format else []
    prose: object
    try:
        prose = file = ScenarioFile.model_validate(data)
    except ValidationError as failure:
        problems += _first(explained(failure, data))
        prose = salvaged(ScenarioFile, data)
    if not problems:
        rows = rows_by_face(file)
        story = Story(origin, source, file, rows, rules_for(build(file, rows, rules or file.rules)))
        problems += _first(path_problems(story.rules))
    problems += [each._replace(path=as_written(each.path, data)) for each in _first(LineChecks(links).problems(prose))]
    if problems or story is None:
        raise ScenarioError(placed(problems, source, origin))
    return story


def _first(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for _, problem in zip(range(MOST_PROBLEMS), problems, strict=False)]


def placed(problems: list[Problem], source: str, origin: str) -> list[Problem]:
    from game.scenario.locate import located  # tree-sitter is needed only when something is wrong

    return located(problems, source, origin)


def starting_at(story: Story, start: Start) -> Story:
    """The story from a place on, with the best kit that can arrive there. The names in `start` must be its own."""
    numbers, kit = story.numbers, story.numbers.start
    if start == Start(kit.place) or not isinstance(story.rules, Routes):
        return story
    if start.place != kit.place:
        arrivals = reach_of(story.rules).arrivals.get(start.place) or [kit.entering(start.place)]
        best = max(
            arrivals, key=lambda k: (len(k.held), k.stamina, sorted(k.held), sorted(k.present), k.hunter_stamina)
        )
        kit, numbers = best._replace(taken=frozenset()), numbers._replace(opening="running")
    given, withheld = frozenset(start.given), frozenset(start.withheld)
    kit = apply(kit, Effect(gains=given.intersection(numbers.items), loses=withheld))
    kit = apply(kit, Effect(joins=given.intersection(numbers.creatures), leaves=withheld))
    rules = rules_for(numbers._replace(start=kit, gap=numbers.gap if start.gap is None else (start.gap, start.gap)))
    empty = (side for side in SIDES if not rules.party(side, kit).runners)
    problems = [Problem((side, "creatures"), f"This start leaves the {side} with no creature.") for side in empty]
    if problems := problems or _first(path_problems(rules)):
        raise ScenarioError(placed(problems, story.source, story.origin))
    return story._replace(rules=rules)


def start_problem(story: Story, start: Start) -> str | None:
    numbers = story.numbers
    if numbers.rules != "routes":
        return f"places play no part under the {numbers.rules} rules."
    if start.place not in numbers.places:
        return f"there is no place called {quoted(start.place)}.{suggestion(start.place, numbers.places)}"
    if start.gap is not None and not 0 < start.gap < numbers.outrun_at:
        return f"the gap must be from 1 to {numbers.outrun_at - 1}."
    known = [*numbers.items, *numbers.creatures]
    unknown = next((name for name in (*start.given, *start.withheld) if name not in known), None)
    return (
        None
        if unknown is None
        else f"there is no item, mark or creature called {quoted(unknown)}.{suggestion(unknown, known)}"
    )
