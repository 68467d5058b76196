"""Keeping the record whole: entering a game, and catching up after damage, a full disk or a kill."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.coach.review import Review, review
from game.files import digest, locked, write_atomically
from game.play.game import Game, Solutions
from game.scenario.problems import FileError
from game.screen.blocks import Heading, Passage
from game.session.session import Session
from game.solver.solution import SolverError
from game.store import folder as saves
from game.store import record as stored
from game.store import savefile
from game.store.record import DamagedRecordError, Record, RecordError, known_as, result_key
from game.store.savefile import SaveError, StandIn, played_in, text_of
from game.store.solved import solution_for
from game.text.messages import _, _n, sentences
from game.text.safe import one_line
from game.views.play.telling import Telling
from game.views.shelf.gallery import challenges_met

Tell = Callable[[str], None]
OWED = ".unrecorded-"  # begins the name of a file that stands while a finished game is not yet in the record


class UnwritableRecordError(RecordError):
    pass


def owe(folder: Path, game: Game) -> None:
    """Before a finished game is saved. Raises OSError."""
    write_atomically(folder / f"{OWED}{digest(game.id)}", "", durable=False)


def _owed(folder: Path) -> list[Path]:
    try:
        return list(folder.glob(f"{OWED}*"))
    except OSError:
        return []


def enter(record: Record, game: Game, reviewed: Review, when: datetime, first_step: int, telling: Telling) -> list[str]:
    """Returns the names of the challenges that are newly met."""
    found = record.adopt(known_as(game.whole_story))
    record.add(game, reviewed, when, first_step)
    if game.options.auto or game.options.table:
        return []
    blocks = telling.catch_up()
    last = max(index for index, block in enumerate(blocks) if isinstance(block, Heading))
    if scene := "\n\n".join(block.text for block in blocks[last:] if isinstance(block, Passage)):
        found.scenes[game.state.ending or ""] = scene
    found.ways = sorted({*found.ways, *game.ways_taken()})
    met = [name for name in challenges_met(game) if name not in found.challenges]
    found.challenges += met
    return [game.story.file.challenges[name].name for name in met]


class Recorder(NamedTuple):
    folder: Path
    tell: Tell
    stand_in: StandIn | None = None
    solutions: Solutions = solution_for

    def catch_up(self, record: Record, but: str = "") -> tuple[int, set[Path]]:
        """Enter the player's own finished saves that the record lacks, `but` for the one with that key.

        Returns how many, and those that could not be.
        """
        player, missing, spoilt, before = saves.player_in(self.folder), [], set(), len(record.results)
        for save in reversed(saves.listed(self.folder)):
            with suppress(SaveError):
                if save.about and save.about.ending is not None:
                    played = played_in(text_of(save.path), save.path)
                    is_mine = played.player in (None, player)
                    missing += [save] * (is_mine and but != result_key(played) not in record.results)
        for done, save in enumerate(missing):
            if len(missing) > 20 and done % 200 == 0:
                self.tell(_("Reading the saves into the record: {done} of {count}.", done=done, count=len(missing)))
            try:
                game = saves.open_save(self.folder, save.path, self.stand_in).game
                game.met = frozenset(record.found_in(known_as(game.whole_story)).ways)
                # A page has no drills, and no room to keep a story for them.
                first_step = len(game.steps) * bool(self.stand_in or "borrowed" in game.assisted)
                enter(record, game, review(game, self.solutions), save.when, first_step, Telling(game, None))
            except (FileError, LookupError, SolverError):
                spoilt.add(save.path)
        return len(record.results) - before, spoilt

    def _rebuilt(self, but: str = "") -> tuple[Record, str]:
        """From the copy, if that is sound, and the saves. Also, what came back."""
        try:
            copy = stored.read(self.folder, stored.COPY)
        except DamagedRecordError:
            copy = None
        added, _spoilt = self.catch_up(record := copy or stored.empty(), but)
        if copy:
            return record, _n(
                "Its last good copy has taken its place, with {count} game more from the saves.",
                "Its last good copy has taken its place, with {count} games more from the saves.",
                added,
            )
        return record, _n("{count} game came back from the saves.", "{count} games came back from the saves.", added)

    def _recovered(self, owed: bool, but: str) -> Record:
        """The record, made again if it is damaged or missing. The caller holds the lock."""
        try:
            if (record := stored.read(self.folder)) is None:
                return self._rebuilt(but)[0]
        except DamagedRecordError as error:
            record, outcome = self._rebuilt(but)
            names = (self.folder / f"record-damaged-{number}.json" for number in count(1))
            kept = (self.folder / stored.NAME).rename(next(name for name in names if not name.exists()))
            self.tell(sentences([str(error), _("It is kept as {file}.", file=kept.name), outcome]))
            return record
        if owed or record.format < stored.FORMAT:
            self.catch_up(record, but)
        return record

    @contextmanager
    def changing(self, entering: Game | None = None) -> Iterator[Record]:
        """Read, change and write the record, with no other game in between."""
        try:
            with locked(self.folder, "record", seconds=60):
                owed, own = _owed(self.folder), entering and f"{OWED}{digest(entering.id)}"
                but = result_key(savefile.played(entering)) if entering else ""
                record = self._recovered(any(path.name != own for path in owed), but)
                yield record
                stored.write(self.folder, record)
                for path in owed:
                    path.unlink(missing_ok=True)
        except OSError as error:
            values = {"folder": one_line(str(self.folder)), "cause": str(error.strerror or error)}
            raise UnwritableRecordError(_("The record in {folder} cannot be written: {cause}.", **values)) from None

    def current(self) -> Record:
        """The record, for reading. It is written only if it has to be recovered, and can be."""
        record = None
        with suppress(DamagedRecordError):  # reported as it is recovered
            if (record := stored.read(self.folder)) and not _owed(self.folder):
                return record
            if not (record or saves.save_files(self.folder) or self._has_a_copy()):
                return stored.empty()
        try:
            with self.changing() as record:
                return record
        except UnwritableRecordError as error:
            self.tell(sentences([str(error), _("These figures come from the saves.")]))
        if record is None:
            return self._rebuilt()[0]
        self.catch_up(record)
        return record

    def _has_a_copy(self) -> bool:
        return os.path.exists(self.folder / stored.COPY)  # noqa: PTH110 - never raises

    def so_far(self) -> Record:
        """For showing what has been found. A record that cannot be read is reported, and stops nothing."""
        try:
            record = stored.read(self.folder)
            if _owed(self.folder) or (record is None and self._has_a_copy()):
                return self.current()
            return record or stored.empty()
        except FileError as error:
            is_damaged = isinstance(error, DamagedRecordError)
            if is_damaged and self.stand_in:  # a page has no `stats`
                return self.current()
            self.tell(sentences([str(error), _("`chase-game stats` recovers it.") * is_damaged]))
            with suppress(RecordError):
                return stored.read(self.folder, stored.COPY) or stored.empty()
            return stored.empty()


def recorder_of(session: Session) -> Recorder:
    """A page has only the published story and its tables."""
    return Recorder(
        session.folder, session.say, session.stand_in, session.solution if session.on_page else solution_for
    )
