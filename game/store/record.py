"""The player's record: finished games, what they found, and the mistakes that come back as drills."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationError, model_validator

from game.coach.results import Amount, Count, Entry, Result, result_of
from game.coach.review import review
from game.play.game import Game
from game.play.log import log_of
from game.rules.state import State
from game.scenario.fields import Instant
from game.scenario.problems import FileError
from game.solver import Solution
from game.store import folder as saves
from game.store.files import digest, locked, write_atomically
from game.store.savefile import Played, SaveError, played, played_in, text_of
from game.store.solved import solution_for
from game.text.safe import one_line
from game.text.words import counted

FORMAT = 2
NAME, COPY = "record.json", "record-copy.json"
MOST_BYTES = 256 * 1024 * 1024
FIRST_DRILL_RATING = 1000.0


class RecordError(FileError):
    """The record cannot be read or written, and has been left as it is."""


class DamagedRecordError(RecordError):
    pass


class UnwritableRecordError(RecordError):
    pass


class Recall(Entry):
    """What fsrs knows of a card."""

    state: Annotated[int, Field(ge=1, le=3)]
    step: Annotated[int, Field(ge=0, le=9)] | None
    stability: Annotated[float, Field(gt=0, le=1e9)]
    difficulty: Annotated[float, Field(ge=1, le=10)]
    last_review: Instant


class Mistake(Entry):
    game: str
    moves: Count  # how much of the game's log comes before it
    theme: str
    due: Instant
    memory: Recall | None = None


class Kept(Entry):
    played: Played
    source: str  # a key of `sources`


class Found(Entry):
    """In one story."""

    scenes: dict[str, str] = Field(default_factory=dict)  # by ending: as it was last told
    ways: list[str] = Field(default_factory=list)  # the landmarks and secret exits that have been tried
    challenges: list[str] = Field(default_factory=list)


class Record(Entry):
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    results: dict[str, Result]
    mistakes: dict[str, Mistake]
    games: dict[str, Kept]  # those that have a mistake in them
    sources: dict[str, str]
    # Format 1 has none of these.
    found: dict[str, Found] = Field(default_factory=dict)  # by story
    lessons: dict[str, Instant] = Field(default_factory=dict)  # when each was passed
    drill_rating: Amount = FIRST_DRILL_RATING
    drills_tried: Count = 0

    @model_validator(mode="after")
    def _is_whole(self) -> "Record":
        games = {mistake.game for mistake in self.mistakes.values()}
        if games - self.games.keys() or {kept.source for kept in self.games.values()} - self.sources.keys():
            raise ValueError("a mistake's game is missing")
        self.format = FORMAT
        return self

    def add(self, game: Game, solution: Solution, when: datetime, first_step: int = 0) -> None:
        """Adding a game twice changes nothing. Mistakes before `first_step` were somebody else's."""
        kept = played(game)
        if (key := result_key(kept)) in self.results:
            return
        reviewed, source = review(game, solution), digest(game.story.source)
        for judged in reviewed.mistakes if game.assisted.isdisjoint({"auto", "both", "table"}) else ():
            moves = len(log_of(game.steps[: judged.step]))
            if judged.step >= first_step and not self._has_card(source, kept.log[:moves]):
                mistake = Mistake(game=key, moves=moves, theme=judged.appraisal.theme(judged.choice), due=when)
                if self.mistakes.setdefault(_position(game, judged.appraisal.state), mistake) is mistake:
                    self.games[key], self.sources[source] = Kept(played=kept, source=source), game.story.source
        self.results[key] = result = result_of(game, reviewed, when)
        # A second ending to one game comes of going back to a save, with the dice already seen.
        if not result.assisted and any(each != key and each.startswith(f"{game.id}/") for each in self.results):
            result.assisted = ["restore"]

    def _has_card(self, source: str, log: list[str]) -> bool:
        """Format 1 named a card by its game, so its position is known only by the log that leads there."""
        cards = ((self.games[each.game], each.moves) for each in self.mistakes.values() if each.moves == len(log))
        return any(kept.source == source and kept.played.log[:moves] == log for kept, moves in cards)

    def endings_found(self, story: str) -> set[str]:
        return {each.ending for each in self.results.values() if each.story == story and "auto" not in each.assisted}


def result_key(game: Played) -> str:
    return f"{game.id}/{digest(*game.log)}"


def _position(game: Game, state: State) -> str:
    stage = [sorted(each) if isinstance(each, frozenset) else each for each in state.stage]
    faces = sorted(route.difficulty for route in state.routes)
    taken = (
        state.routes[state.move.slot].difficulty if state.routes and state.move.slot is not None else state.move.slot
    )
    waiting = game.rules.waits_for(state)
    facts = (game.story.numbers.rules, waiting and waiting.topic, state.gap, stage, faces, taken, state.move[2:])
    return digest(game.story.source, repr(facts))


def empty() -> Record:
    return Record(format=FORMAT, results={}, mistakes={}, games={}, sources={})


def read(folder: Path, name: str = NAME) -> Record | None:
    """None if there is no record yet."""
    path = folder / name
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


def catch_up(record: Record, folder: Path, tell: Callable[[str], None]) -> int:
    """Add the player's own finished saves that the record lacks, and say how many there were."""
    player, missing = saves.player_in(folder), []
    for save in reversed(saves.listed(folder)):
        with suppress(SaveError):
            if save.about and save.about.ending is not None:
                game = played_in(text_of(save.path), save.path)
                missing += [save] * (game.player in (None, player) and result_key(game) not in record.results)
    before = len(record.results)
    for done, save in enumerate(missing):
        if len(missing) > 20 and done % 200 == 0:
            tell(f"Reading the saves into the record: {done:,} of {len(missing):,}.")
        with suppress(SaveError):
            opened = saves.open_save(folder, save.path).game
            record.add(
                opened, solution_for(opened.rules), save.when, len(opened.steps) * ("borrowed" in opened.assisted)
            )
    return len(record.results) - before


def _rebuilt(folder: Path, tell: Callable[[str], None]) -> tuple[Record, str]:
    """From the copy, if that is sound, and the saves. Also, what came back."""
    try:
        copy = read(folder, COPY)
    except DamagedRecordError:
        copy = None
    record = copy or empty()
    added = counted(catch_up(record, folder, tell), "game")
    return (
        record,
        f"its last good copy has taken its place, with {added} more from the saves"
        if copy
        else f"{added} came back from the saves",
    )


def _recovered(folder: Path, tell: Callable[[str], None]) -> Record:
    """The record, made again if it is damaged or missing. The caller holds the lock."""
    try:
        if (record := read(folder)) is None:
            catch_up(record := empty(), folder, tell)
        return record
    except DamagedRecordError as error:
        record, outcome = _rebuilt(folder, tell)
        names = (folder / f"record-damaged-{number}.json" for number in count(1))
        kept = (folder / NAME).rename(next(name for name in names if not name.exists()))
        tell(f"{error} It is kept as {kept.name}, and {outcome}.")
        return record


@contextmanager
def changing(folder: Path, tell: Callable[[str], None]) -> Iterator[Record]:
    """Read, change and write the record, with no other game in between."""
    try:
        with locked(folder, "record", seconds=60):
            record = _recovered(folder, tell)
            yield record
            write_atomically(folder / NAME, text := record.model_dump_json())
            write_atomically(folder / COPY, text, durable=False)
    except OSError as error:
        raise UnwritableRecordError(
            f"The record in {one_line(str(folder))} cannot be written: {error.strerror or error}."
        ) from None


def current(folder: Path, tell: Callable[[str], None]) -> Record:
    """The record, for reading. It is written only if it has to be recovered, and can be."""
    try:
        if record := read(folder):
            return record
        if not saves.save_files(folder):
            return empty()
    except DamagedRecordError:
        pass  # reported as it is recovered
    try:
        with changing(folder, tell) as record:
            return record
    except UnwritableRecordError as error:
        tell(f"{error} These figures come from the saves.")
        return _rebuilt(folder, tell)[0]


def so_far(folder: Path, tell: Callable[[str], None]) -> Record:
    """For showing what has been found. A record that cannot be read is reported, and stops nothing."""
    try:
        return read(folder) or empty()
    except RecordError as error:
        tell(f"{error}{' `chase-game stats` recovers it.' * isinstance(error, DamagedRecordError)}")
        return empty()
