"""The bundled stories and the saves, as lists to choose from."""

import tomllib
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.coach.record import Record
from game.play.folder import Listed
from game.scenario.library import bundled_names, bundled_source
from game.scenario.text import listing
from game.story.blocks import Block, Diagram, Note, Option
from game.story.figures import points


class Shelved(NamedTuple):
    name: str
    title: str
    rules: str
    play_as: str
    blurb: str
    minutes: int | None
    challenge: str | None
    endings: list[str]
    endings_found: list[str]

    def option(self) -> Option:
        role = "you hunt" if self.play_as == "hunter" else "you run"
        facts = f"{self.minutes} min, {self.challenge}, {role}" + (
            f", {self.rules} rules" if self.rules != "routes" else ""
        )
        found = [f"Endings found, {len(self.endings_found)} of {len(self.endings)}: {listing(self.endings_found)}."]
        return Option(f"{self.title} ({self.name}): {facts}", details=[self.blurb, *found * bool(self.endings_found)])


def _shelved(name: str, data: dict[str, Any], record: Record) -> Shelved:
    tables = data.get("destinations", {}) | data.get("endings", {})
    endings = {key: table.get("name", key.replace("_", " ")) for key, table in tables.items()}
    found = record.endings_found(name)
    return Shelved(
        name,
        data["title"],
        data.get("rules", "routes"),
        data.get("play_as", "quarry"),
        data.get("blurb", ""),
        data.get("minutes"),
        data.get("challenge"),
        list(endings.values()),
        [shown for key, shown in endings.items() if key in found],
    )


def shelf(record: Record) -> list[Shelved]:
    # Tests validate the bundled stories, so a list need only read them.
    return [_shelved(name, tomllib.loads(bundled_source(name)), record) for name in bundled_names()]


def save_summary(save: Listed) -> str:
    about = save.about
    assert about is not None
    result = (
        "unfinished" if about.ending is None else f"{about.ending.replace('_', ' ')}, score {points(about.score or 0)}"
    )
    return ", ".join(filter(None, [f"as the {about.side}", about.place, f"turn {about.turn}"])) + f": {result}"


def saves_blocks(saves: Sequence[Listed]) -> list[Block]:
    lines = []
    for save in saves:
        if save.about:
            date = save.when.astimezone().strftime("%Y-%m-%d %H:%M")
            lines += [("", f"{save.path.stem} ({date}): {save.about.title}"), ("    ", save_summary(save))]
    blocks: list[Block] = [Diagram(lines)] if lines else []
    blocks += [Note(save.problem) for save in saves if not save.about]
    return blocks or [Note("There are no saves yet. Every chase saves itself as you play.")]
