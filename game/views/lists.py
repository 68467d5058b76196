"""The bundled stories and the saves, as lists to choose from."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.narration.blocks import Block, Diagram, Note, Option
from game.scenario.load import load, source_of
from game.scenario.problems import ScenarioError
from game.scenario.source import parse_toml
from game.store.folder import Listed
from game.store.record import Found, Record
from game.store.shelf import origins
from game.text.figures import points
from game.text.safe import one_line, quoted
from game.text.words import counted, listing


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
    chapters: int
    added: bool
    challenges_left: int

    def option(self) -> Option:
        role = "you hunt" if self.play_as == "hunter" else "you run"
        rules = f"{self.rules} rules" * (self.rules != "routes")
        length = [self.minutes and f"{self.minutes} min", f"{self.chapters} chapters" * (self.chapters > 1)]
        facts = ", ".join(str(fact) for fact in (*length, self.challenge, role, rules) if fact)
        left = [(len(self.endings) - len(self.endings_found), "ending"), (self.challenges_left, "challenge")]
        to_find = listing(counted(*each) for each in left if each[0]) or "nothing"
        found = [
            (
                f"Endings found, {len(self.endings_found)} of {len(self.endings)}: {listing(self.endings_found)}. "
                f"Left to find: {to_find}."
            )
        ]
        return Option(
            f"{self.title} ({self.name}): {facts}",
            details=[*filter(None, [self.blurb]), *found * bool(self.endings_found)],
        )


def written_endings(data: Mapping[str, Any]) -> dict[str, str]:
    """The endings that a story has a table for, with their names."""
    tables = data.get("destinations", {}) | {key.casefold(): table for key, table in data.get("endings", {}).items()}
    return {key: one_line(table.get("name", key.replace("_", " "))) for key, table in tables.items()}


def _shelved(name: str, origin: str, record: Record) -> Shelved:
    # Stories are validated before they get here, so a list need only read them.
    data = parse_toml(source_of(origin), origin)
    endings, found = written_endings(data), record.endings_found(origin)
    return Shelved(
        name,
        one_line(data["title"]),
        data.get("rules", "routes").casefold(),
        data.get("play_as", "quarry").casefold(),
        data.get("blurb", ""),
        data.get("minutes"),
        data.get("challenge"),
        list(endings.values()),
        [shown for key, shown in endings.items() if key in found],
        len({table["name"] for table in data.get("chapters", {}).values() if table.get("name")}) or 1,
        origin != name,
        len(data.get("challenges", {}).keys() - record.found.get(origin, Found()).challenges),
    )


def shelf(folder: Path, record: Record, tell: Callable[[str], None]) -> list[Shelved]:
    stories = []
    for name, origin in origins(folder).items():
        try:
            stories.append(_shelved(name, origin if origin == name else load(origin).origin, record))
        except ScenarioError:
            tell(f"The added story {quoted(name)} no longer loads. `chase-game check {one_line(name)}` says why.")
    return stories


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
