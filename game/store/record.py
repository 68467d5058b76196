"""The player's record: finished games, what they found, and the mistakes that come back as drills."""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, NamedTuple

from game.coach.results import Amount, Result, Tally, result_of
from game.coach.review import Review
from game.files import digest, write_atomically
from game.play.game import Game
from game.play.log import log_of
from game.rules.stage import Stage
from game.rules.state import State
from game.scenario.library import bundled_paths
from game.scenario.problems import FileError
from game.scenario.source import Source
from game.scenario.story import Story
from game.store.savefile import Played, played
from game.tables import Entry, Within, as_data, read_as
from game.text.messages import _, labelled
from game.text.safe import one_line

FORMAT = 3
NAME, COPY = "record.json", "record-copy.json"
MOST_BYTES = 256 * 1024 * 1024
FIRST_DRILL_RATING = 1000.0


class RecordError(FileError):
    """The record cannot be read or written, and has been left as it is."""


class DamagedRecordError(RecordError):
    pass


class Recall(Entry):
    """What fsrs knows of a card."""

    state: Annotated[int, Within(1, 3)]
    step: Annotated[int, Within(0, 9)] | None = None
    stability: Annotated[float, Within(1e-9, 1e9)]
    difficulty: Annotated[float, Within(1, 10)]
    last_review: datetime


class Mistake(Entry):
    game: str
    moves: Tally  # how much of the game's log comes before it
    theme: str
    due: datetime
    memory: Recall | None = None


class Kept(Entry):
    played: Played
    source: str  # a key of `sources`


class Found(Entry):
    """In one story."""

    scenes: dict[str, str] = {}  # noqa: RUF012 - an entry copies its defaults
    ways: list[str] = []  # noqa: RUF012 - the landmarks and secret exits that have been tried
    challenges: list[str] = []  # noqa: RUF012


class Known(NamedTuple):
    """What the record can know a story by."""

    identity: str
    whereabouts: str
    title: str


def known_as(story: Story) -> Known:
    return Known(story.identity, story.whereabouts, story.first_title)


class Record(Entry):
    format: Annotated[int, Within(1, FORMAT)]
    results: dict[str, Result]
    mistakes: dict[str, Mistake]
    games: dict[str, Kept]  # those that have a mistake in them
    sources: dict[str, str]  # a story's main file by its digest, and each other file by that and its name
    # Format 1 has none of these.
    found: dict[str, Found] = {}  # noqa: RUF012 - by story, as in a result
    lessons: dict[str, datetime] = {}  # noqa: RUF012 - when each was passed
    drill_rating: Amount = FIRST_DRILL_RATING
    drills_tried: Tally = 0

    def add(self, game: Game, reviewed: Review, when: datetime, first_step: int = 0) -> None:
        """Adding a game twice changes nothing. Mistakes before `first_step` were somebody else's."""
        kept, source = played(game), game.story.source
        if (key := result_key(kept)) in self.results:
            return
        for judged in reviewed.mistakes if game.assisted.isdisjoint({"auto", "both", "table"}) else ():
            moves = len(log_of(game.steps[: judged.step]))
            if judged.step >= first_step and not self._has_card(source.digest, kept.log[:moves]):
                mistake = Mistake(game=key, moves=moves, theme=judged.appraisal.theme(judged.choice), due=when)
                if self.mistakes.setdefault(_position(game, judged.appraisal.state), mistake) is mistake:
                    self.games[key], self.sources[source.digest] = Kept(played=kept, source=source.digest), source.text
                    self.sources |= {f"{source.digest}/{name}": text for name, text in source.included.items()}
        self.results[key] = result = result_of(game, reviewed, when)
        # A second ending to one game comes of going back to a save, with the dice already seen.
        if not result.assisted and any(each != key and each.startswith(f"{game.id}/") for each in self.results):
            result.assisted = ["restore"]

    def source(self, key: str) -> Source:
        files = {name.partition("/")[2]: text for name, text in self.sources.items() if name.startswith(f"{key}/")}
        return Source(self.sources[key], files)

    def _has_card(self, source: str, log: list[str]) -> bool:
        """Format 1 named a card by its game, so its position is known only by the log that leads there."""
        cards = ((self.games[each.game], each.moves) for each in self.mistakes.values() if each.moves == len(log))
        return any(kept.source == source and kept.played.log[:moves] == log for kept, moves in cards)

    def results_in(self, story: Known) -> list[Result]:
        """With those from before it had its identity: in the same file, or in an older record, under the same title."""

        def is_its(result: Result) -> bool:
            if story.identity in (result.story, *bundled_paths()) or result.story in bundled_paths():
                return result.story == story.identity
            if result.title != story.title or result.story.startswith("id:"):
                return False
            is_given_an_id = story.identity.startswith("id:")
            if result.origin is None:
                return not is_given_an_id or os.path.normpath(result.story) == story.whereabouts
            return is_given_an_id and result.origin == story.whereabouts

        return [result for result in self.results.values() if is_its(result)]

    def endings_found(self, story: Known) -> set[str]:
        return {each.ending for each in self.results_in(story) if "auto" not in each.assisted}

    def found_in(self, story: Known) -> Found:
        latest = {each.story: each for each in sorted(self.results.values(), key=lambda each: each.when)}
        keys = [each.story for each in self.results_in(story) if latest[each.story] is each]
        parts = [self.found[key] for key in dict.fromkeys([*keys, story.identity]) if key in self.found]
        return Found(
            scenes={ending: scene for each in parts for ending, scene in each.scenes.items()},
            ways=sorted({way for each in parts for way in each.ways}),
            challenges=list(dict.fromkeys(name for each in parts for name in each.challenges)),
        )

    def adopt(self, story: Known) -> Found:
        """Put all that is the story's under its identity, so that it outlasts a new title or a move."""
        self.found[story.identity] = found = self.found_in(story)
        for result in self.results_in(story):
            result.story, result.origin = story.identity, result.origin or story.whereabouts
        return found


def result_key(game: Played) -> str:
    return f"{game.id}/{digest(*game.log)}"


def _position(game: Game, state: State) -> str:
    """Format 2's positions keep the keys that they had."""
    stage = [sorted(each) if isinstance(each, frozenset) else each for each in state.stage]
    stage = stage[
        : len(stage) if state.stage.counters or state.stage.trail is not None else Stage._fields.index("counters")
    ]
    faces, slot = sorted(route.difficulty for route in state.routes), state.move.slot
    taken = state.routes[slot].difficulty if state.routes and slot is not None else slot
    waiting = game.rules.waits_for(state)
    facts = (game.story.numbers.rules, waiting and waiting.topic, state.gap, stage, faces, taken, state.move[2:5])
    return digest(
        game.story.source.digest if game.story.source.included else game.story.source.text,
        repr(facts),
        *map(str, state.costs),
    )


def empty() -> Record:
    return Record(format=FORMAT, results={}, mistakes={}, games={}, sources={})


def read(folder: Path, name: str = NAME) -> Record | None:
    """None if there is no such file."""
    path = folder / name

    def refusal(kind: type[RecordError], cause: str) -> RecordError:
        return kind(labelled(one_line(str(path)), cause))

    try:
        if path.stat().st_size > MOST_BYTES:
            raise refusal(RecordError, _("The record is larger than the limit of {size} MB.", size=MOST_BYTES >> 20))
        data = json.loads(path.read_bytes())
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            cause = _("The record is in a later format than {format}, and needs a newer chase-game.", format=FORMAT)
            raise refusal(RecordError, cause)
        record = read_as(Record, data)
        games = {mistake.game for mistake in record.mistakes.values()}
        if games - record.games.keys() or {kept.source for kept in record.games.values()} - record.sources.keys():
            raise ValueError(_("a mistake's game is missing"))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise refusal(RecordError, _("The record cannot be read: {cause}.", cause=error.strerror)) from None
    except (ValueError, RecursionError) as error:
        raise refusal(DamagedRecordError, _("The record is damaged ({cause}).", cause=one_line(str(error)))) from None
    return record


def write(folder: Path, record: Record) -> None:
    """Raises OSError."""
    record.format = FORMAT
    write_atomically(folder / NAME, text := json.dumps(as_data(record), default=datetime.isoformat))
    with suppress(OSError):  # an older copy still serves
        write_atomically(folder / COPY, text, durable=False)
