"""A scenario with its prose and its source."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from game.files import digest
from game.names import RuleSet
from game.rules import Rules
from game.rules.model import Numbers, Route
from game.rules.sets import rules_for
from game.rules.state import Decision, State
from game.scenario.build import Builder, rows_by_face
from game.scenario.languages import language_for, with_words
from game.scenario.library import bundled_names, bundled_paths
from game.scenario.schema import RowTable, ScenarioFile, SettingTable
from game.scenario.source import MAIN, Source
from game.scenario.veil import veiled_rules
from game.tables import read_as
from game.text.messages import Language
from game.text.safe import one_line, printable


def identity_of(origin: str, data: Mapping[str, Any]) -> str:
    if origin in bundled_paths():
        return origin
    if key := one_line(str(data.get("id", ""))).casefold():
        return f"id:{digest(key)}"
    return f"title:{digest(*(one_line(str(data.get(each, ''))) for each in ('title', 'author')))}"


class Compiled(NamedTuple):
    """A story that has been checked, as plain JSON data with every shorthand written out."""

    file: dict[str, Any]
    settings: dict[str, Any]  # the built-in ones that it uses
    asked: list[str]  # every fact that a line or a challenge asks about
    catalogues: dict[str, Any] = {}  # noqa: RUF012 - its own, by language
    first_title: str | None = None  # in a translation: the original's


def story_from(
    compiled: Compiled, source: Source, origin: str, rules: RuleSet | None, file: ScenarioFile | None = None
) -> "Story":
    file = file or read_as(ScenarioFile, compiled.file)
    rows = rows_by_face(file, {name: read_as(SettingTable, each) for name, each in compiled.settings.items()})
    return Story(origin, source, compiled, file, rows, rules_for(Builder(file, rules or file.rules).numbers(rows)))


class Story(NamedTuple):
    origin: str  # the bundled name or the path
    source: Source
    compiled: Compiled
    file: ScenarioFile
    rows: dict[str, list[RowTable]]  # by setting, and then by face
    rules: Rules

    @property
    def identity(self) -> str:
        """What the record knows it by. Only a bundled story has a bundled name for one."""
        original = {"title": self.compiled.first_title} if self.compiled.first_title else {}
        return identity_of(self.origin, self.compiled.file | original)

    @property
    def first_title(self) -> str:
        return self.compiled.first_title or self.title

    @property
    def language(self) -> Language:
        return language_for(self.file.language, self.compiled.catalogues)

    @property
    def translations(self) -> list[str]:
        return [tag for tag, each in self.compiled.catalogues.items() if each["story"]]

    def translated(self, tag: str | None) -> "Story":
        """With the same rules, and so the same identity and tables."""
        if tag not in self.translations or tag == self.file.language:
            return self
        data = with_words(self.compiled.file, self.compiled.catalogues[tag]["story"]) | {"language": tag}
        compiled = self.compiled._replace(file=data, first_title=self.title)
        return story_from(compiled, self.source, self.origin, self.numbers.rules)._replace(rules=self.rules)

    def veiled(self, met: Collection[str]) -> Rules:
        """The rules as they are to a player who has met only these ways."""
        hidden = tuple((place, way) for place, way in self.secrets if self.way_key(place, way) not in met)
        return veiled_rules(self.rules, hidden) if hidden and self.rules.uses("places") else self.rules

    @property
    def numbers(self) -> Numbers:
        return self.rules.numbers

    @property
    def name(self) -> str:
        path = Path(self.origin)
        return one_line(path.absolute().parent.name if path.name == MAIN and self.source.included else path.stem)

    @property
    def title(self) -> str:
        return one_line(self.file.title) or self.name

    @property
    def whereabouts(self) -> str:
        """The origin, as it can be found again from any folder."""
        return self.origin if self.origin in bundled_names() else printable(os.path.abspath(self.origin))  # noqa: PTH100 - it drops `..`

    @property
    def chapters(self) -> list[str]:
        """The headings, in the order that the story comes to them."""
        written = dict.fromkeys(chapter.name for chapter in self.file.chapters.values() if chapter.name)
        met = dict.fromkeys(map(self.heading_at, self.numbers.places_in_order())) if written else {}
        return [name for name in met if name is not None and name in written]

    @property
    def secrets(self) -> list[tuple[str, int | Route]]:
        """Each secret exit and route, with its place."""
        found: list[tuple[str, int | Route]] = []
        has_any = any(row.secret for rows in self.rows.values() for row in rows)
        for name, place in self.file.places.items():
            found += [(name, slot) for slot, way in enumerate(place.exits or ()) if way.secret]
            if has_any or any(row.secret for row in place.routes):
                found += [(name, route) for route in self.numbers.routes_of(name) if self.row(name, route).secret]
        return found

    @property
    def has_secrets(self) -> bool:
        return bool(self.secrets)

    def conditions(self) -> set[str]:
        return set(self.compiled.asked)

    def heading_at(self, place: str) -> str | None:
        chapter = self.file.places[place].chapter
        return None if chapter is None else self.file.chapters[chapter].name

    def row(self, place: str, route: Route) -> RowTable:
        if route.row is not None:
            return self.file.places[place].routes[route.row]
        return self.rows[self.numbers.places[place].setting or ""][route.difficulty - 1]

    def way_key(self, place: str, way: int | Route) -> str:
        """How the record names an exit or a route, in words that outlast most edits to the story."""
        if isinstance(way, int):
            return f"{place}/{self.file.exit(place, way).id or f'exit {way + 1}'}"
        row = self.row(place, way)
        return f"{place}/{row.obstacle or row.name or f'{row.kind} {row.on[0]}'}"

    def secrets_among(self, state: State, decision: Decision) -> list[str]:
        """The keys of the secret ways that a decision offers."""
        place, ways = state.stage.place, list[int | Route]()
        if decision.topic == "exit":
            ways += [
                slot
                for each in decision.choices
                if (slot := each.slot) is not None and self.file.exit(place, slot).secret
            ]
        elif decision.topic in ("route", "reply"):
            lanes = [lane.route for stretch in self.rules.ahead(state.stage)[:1] for lane in stretch]
            ways += [route for route in lanes or state.routes if self.row(place, route).secret]
        elif decision.topic in ("push", "hunter_push"):
            ways += [route for route in state.replies[0][1:3] if self.row(place, route).secret]
        return [self.way_key(place, way) for way in ways]

    def set_apart(self, state: State, decision: Decision) -> Literal["secret", "conscience"] | None:
        """Why the coach should not grade a decision, if it should not."""
        if decision.topic == "exit" and self.file.places[state.stage.place].conscience:
            return "conscience"
        return "secret" if self.secrets_among(state, decision) else None
