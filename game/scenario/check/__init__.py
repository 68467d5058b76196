"""Checking an author's files, which gives a compiled story. Only this needs pydantic and tree-sitter."""

from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

from pydantic import ValidationError

from game.names import RuleSet
from game.scenario.build import built_ins_used
from game.scenario.check.explain import as_written, explained
from game.scenario.check.lines import LineChecks, forms_in, later_keys, salvaged
from game.scenario.check.links import Links
from game.scenario.check.models import expanded_data
from game.scenario.conditions import facts_in
from game.scenario.fields import lines_of
from game.scenario.languages import Catalogue, nearest_tag, shipped_tags
from game.scenario.library import built_in_settings
from game.scenario.merging import Merged
from game.scenario.paths import path_problems
from game.scenario.problems import Problem, ScenarioError
from game.scenario.schema import FORMAT, ScenarioFile, SettingTable
from game.scenario.source import Source, included_path, refuse_a_save
from game.scenario.story import Compiled, Story, story_from
from game.tables import read_as
from game.text.safe import quoted

MOST_PROBLEMS = 200


def _first(problems: Iterable[Problem]) -> list[Problem]:
    return list(islice(problems, MOST_PROBLEMS))


def checked(source: Source, origin: str, rules: RuleSet | None, merged: Merged | None = None) -> Story:
    """Raises ScenarioError. `merged` stands in for the source's own data."""
    merged = merged or Merged(source, origin)
    data = merged.data
    refuse_a_save(data, origin)
    named = data.get("rules", "routes")
    links = Links(data, rules or (named.strip().casefold() if isinstance(named, str) else ""))
    problems, story = _first(links.problems()), None
    problems += _first(later_keys(ScenarioFile, data, links.version)) if 0 < links.version < FORMAT else []
    prose: object
    try:
        expanded = expanded_data(ScenarioFile, data)
        prose = file = read_as(ScenarioFile, expanded)
    except ValidationError as failure:
        problems += _first(explained(failure, data))
        prose = salvaged(ScenarioFile, data)
    of_lines = [each._replace(path=as_written(each.path, data)) for each in _first(LineChecks(links).problems(prose))]
    if not problems and not any(each.path[-1] == "when" for each in of_lines):
        settings = {name: _expanded_setting(name) for name in built_ins_used(file)}
        asked = {fact for _, line in lines_of(file) for fact in facts_in(line.when)}
        asked |= {fact for each in file.challenges.values() for fact in facts_in(each.when)}
        story = story_from(Compiled(expanded, settings, sorted(asked)), source, origin, rules, file)
        problems += _first(path_problems(story.rules))
        if file.language != "en" or file.catalogues:
            story = _with_catalogues(story, links, problems)
    if problems or of_lines or story is None:
        raise ScenarioError(merged.placed(problems + of_lines))
    return story


def _with_catalogues(story: Story, links: Links, problems: list[Problem]) -> Story:
    from game.scenario.check.catalogues import TAG, compiled_catalogue, is_right_to_left  # Babel is slow to import

    tag, found = story.file.language, dict[str, Catalogue]()
    if not TAG.fullmatch(tag):
        problems.append(Problem(("language",), "This needs a BCP 47 tag, such as `es`, `de` or `pt-BR`."))
    for name, text in story.source.included.items():
        if name.casefold().endswith(".po"):
            catalogue = compiled_catalogue(text, included_path(story.origin, name), story.compiled.file) | {
                "file": name
            }
            if found.setdefault(catalogue["tag"], catalogue) is not catalogue:
                problems.append(
                    Problem(("catalogues",), f"Two of these are for the language {quoted(catalogue['tag'])}.")
                )
    if nearest_tag(tag, [*found, *shipped_tags()]) is None:
        found[tag] = {"messages": {}, "story": [], "plural": "n != 1", "is_right_to_left": is_right_to_left(tag)}
    story = story._replace(compiled=story.compiled._replace(catalogues=found))
    for each in story.translations:
        translation, checks = story.translated(each), LineChecks(links)
        checks.forms += forms_in(translation.compiled.file)
        wrong = _first(checks.problems(translation.file))
        problems += [
            problem._replace(message=f"In the translation {quoted(each)}: {problem.message}") for problem in wrong
        ]
    return story


@cache
def _expanded_setting(name: str) -> dict[str, Any]:
    return expanded_data(SettingTable, built_in_settings()[name])
