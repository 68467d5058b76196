"""The player's record: finished games, and the mistakes that come back as drills."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from game.coach.judge import DOUBTFUL
from game.coach.review import review
from game.play import folder as saves
from game.play.game import Game
from game.play.log import log_of
from game.play.savefile import Played, SaveError, played
from game.rules.events import Checked, Saved
from game.rules.model import Side
from game.scenario.fields import Moment
from game.scenario.problems import FileError
from game.scenario.text import counted, one_line
from game.solver import Solution

FORMAT = 1
NAME = "record.json"
MOST_BYTES = 256 * 1024 * 1024
MATTERS = 0.005  # a decision with less than this between best and worst says nothing about the player
Count = Annotated[int, Field(ge=0, le=10**9)]
Amount = Annotated[float, Field(ge=-1e9, le=1e9)]


class RecordError(FileError):
    """The record cannot be read or written, and has been left as it is."""


class DamagedRecordError(RecordError):
    pass


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Result(_Entry):
    when: Moment
    story: str
    title: str
    side: Side
    ending: str
    score: Amount
    luck: Amount
    assisted: list[str]
    themes: dict[str, tuple[Count, Annotated[float, Field(ge=0, le=1e9)]]]  # decisions that mattered, and value lost
    d20s: Annotated[list[Count], Field(min_length=20, max_length=20)]  # how often the player's checks showed each face


class Memory(_Entry):
    """What fsrs knows of a card."""

    state: Annotated[int, Field(ge=1, le=3)]
    step: Annotated[int, Field(ge=0, le=9)] | None
    stability: Annotated[float, Field(gt=0, le=1e9)]
    difficulty: Annotated[float, Field(ge=1, le=10)]
    last_review: Moment


class Mistake(_Entry):
    game: str
    moves: Count  # how much of the game's log comes before it
    theme: str
    due: Moment
    memory: Memory | None = None


class Kept(_Entry):
    played: Played
    source: str  # a key of `sources`


class Record(_Entry):
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    results: dict[str, Result]
    mistakes: dict[str, Mistake]
    games: dict[str, Kept]  # those that have a mistake in them
    sources: dict[str, str]

    @model_validator(mode="after")
    def _is_whole(self) -> "Record":
        games = {mistake.game for mistake in self.mistakes.values()}
        if games - self.games.keys() or {kept.source for kept in self.games.values()} - self.sources.keys():
            raise ValueError("a mistake's game is missing")
        return self

    def add(self, game: Game, solution: Solution, when: datetime) -> None:
        """Adding a game twice changes nothing."""
        kept = played(game)
        key = f"{game.id}/{_digest(*kept.log)}"
        if key in self.results:
            return
        reviewed = review(game, solution)
        themes: dict[str, tuple[int, float]] = {}
        for judged in reviewed.decisions:
            appraisal, theme = judged.appraisal, judged.appraisal.theme(judged.choice)
            if max(map(appraisal.loss, appraisal.values)) >= MATTERS:
                decisions, lost = themes.get(theme, (0, 0.0))
                themes[theme] = (decisions + 1, lost + judged.loss)
            if judged.loss >= DOUBTFUL and not game.options.auto:
                moves = len(log_of(game.steps[: judged.step]))
                mistake = Mistake(game=key, moves=moves, theme=theme, due=when)
                self.mistakes.setdefault(_digest(game.id, *kept.log[:moves]), mistake)
                self.games[key] = Kept(played=kept, source=_digest(game.story.source))
                self.sources[self.games[key].source] = game.story.source
        self.results[key] = Result(
            when=when,
            story=kept.story,
            title=game.story.title,
            side=game.options.side,
            ending=game.state.ending or "",
            score=game.score,
            luck=reviewed.luck,
            # A second ending to one game comes of going back to a save, with the dice already seen.
            assisted=kept.assisted or ["restore"] * any(each.startswith(f"{game.id}/") for each in self.results),
            themes=themes,
            d20s=_d20s(game),
        )

    def endings_found(self, story: str) -> set[str]:
        return {each.ending for each in self.results.values() if each.story == story and "auto" not in each.assisted}


def empty() -> Record:
    return Record(format=FORMAT, results={}, mistakes={}, games={}, sources={})


def _digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:16]


def _d20s(game: Game) -> list[int]:
    faces = [0] * 20
    for event in (event for step in game.steps for event in step.events):
        if isinstance(event, Checked) and event.side == game.options.side:
            for die in event.dice:
                faces[die - 1] += 1
        elif isinstance(event, Saved) and game.options.side == "quarry":
            faces[event.die - 1] += 1
    return faces


def read(folder: Path) -> Record | None:
    """None if there is no record yet."""
    path = folder / NAME
    shown = one_line(str(path))
    try:
        if path.stat().st_size > MOST_BYTES:
            raise RecordError(f"{shown}: The record is larger than the limit of {MOST_BYTES >> 20} MB.")
        data = json.loads(path.read_bytes())
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            raise RecordError(f"{shown}: The record is in a later format than {FORMAT}, and needs a newer chase-game.")
        return Record.model_validate(data)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise RecordError(f"{shown}: The record cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        raise DamagedRecordError(f"{shown}: The record is damaged ({one_line(cause)}).") from None


def _from_saves(folder: Path) -> Record:
    record = empty()
    for save in reversed(saves.listed(folder)):
        if save.about and save.about.ending is not None:
            try:
                game, _ = saves.open_save(folder, save.path)
            except SaveError:
                continue
            record.add(game, game.solving.result(), save.when)
    return record


def _recovered(folder: Path, tell: Callable[[str], None]) -> Record:
    """The record, made again from the saves if it is damaged or missing. The caller holds the lock."""
    try:
        return read(folder) or _from_saves(folder)
    except DamagedRecordError as error:
        record = _from_saves(folder)
        names = (folder / f"record-damaged-{number}.json" for number in count(1))
        kept = (folder / NAME).rename(next(name for name in names if not name.exists()))
        tell(f"{error} It is kept as {kept.name}, and {counted(len(record.results), 'game')} came back from the saves.")
        return record


@contextmanager
def changing(folder: Path, tell: Callable[[str], None]) -> Iterator[Record]:
    """Read, change and write the record, with no other game in between."""
    try:
        with saves.locked(folder, "record", seconds=60):
            record = _recovered(folder, tell)
            yield record
            saves.write_atomically(folder / NAME, record.model_dump_json())
    except OSError as error:
        raise RecordError(
            f"The record in {one_line(str(folder))} cannot be written: {error.strerror or error}."
        ) from None


def current(folder: Path, tell: Callable[[str], None]) -> Record:
    """The record, for reading. It is written only if it has to be recovered."""
    try:
        if record := read(folder):
            return record
        if not saves.save_files(folder):
            return empty()
    except DamagedRecordError:
        pass  # reported as it is recovered
    with changing(folder, tell) as record:
        return record
