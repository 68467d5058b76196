"""A scenario with its prose and its source."""

from pathlib import Path
from typing import Literal, NamedTuple

from game.rules import Rules
from game.rules.model import Numbers, Route
from game.rules.state import Decision, State
from game.scenario.conditions import facts_in
from game.scenario.library import bundled_names
from game.scenario.lines import lines_of
from game.scenario.schema import RowTable, ScenarioFile
from game.text.safe import one_line, printable


class Story(NamedTuple):
    origin: str  # the bundled name or the path
    source: str
    file: ScenarioFile
    rows: dict[str, list[RowTable]]  # by setting, and then by face
    rules: Rules

    @property
    def numbers(self) -> Numbers:
        return self.rules.numbers

    @property
    def name(self) -> str:
        return one_line(Path(self.origin).stem)

    @property
    def title(self) -> str:
        return one_line(self.file.title) or self.name

    @property
    def whereabouts(self) -> str:
        """The origin, as it can be found again from any folder."""
        return self.origin if self.origin in bundled_names() else printable(str(Path(self.origin).absolute()))

    @property
    def chapters(self) -> list[str]:
        """The headings, in order."""
        return list(dict.fromkeys(chapter.name for chapter in self.file.chapters.values() if chapter.name))

    @property
    def has_secrets(self) -> bool:
        places = self.file.places.values()
        rows = [
            *(row for place in places for row in place.routes),
            *(row for rows in self.rows.values() for row in rows),
        ]
        return any(row.secret for row in rows) or any(way.secret for place in places for way in place.exits or ())

    def conditions(self) -> set[str]:
        """Every fact that a line or a challenge asks about."""
        lines = (line.when for _, line in lines_of(self.file))
        return {
            fact for when in (*lines, *(each.when for each in self.file.challenges.values())) for fact in facts_in(when)
        }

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
            ways += [route for route in state.routes if self.row(place, route).secret]
        return [self.way_key(place, way) for way in ways]

    def set_apart(self, state: State, decision: Decision) -> Literal["secret", "conscience"] | None:
        """Why the coach should not grade a decision, if it should not."""
        if decision.topic == "exit" and self.file.places[state.stage.place].conscience:
            return "conscience"
        return "secret" if self.secrets_among(state, decision) else None
