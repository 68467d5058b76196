"""Keeping the record whole: entering a game, and catching up after damage, a full disk or a kill."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from game.coach.review import Review, review
from game.files import digest, locked, write_atomically
from game.play.game import Game
from game.scenario.problems import FileError
from game.screen.blocks import Heading, Passage
from game.solver.solution import SolverError
from game.store import folder as saves
from game.store import record as stored
from game.store import savefile
from game.store.record import DamagedRecordError, Record, RecordError, known_as, result_key
from game.store.savefile import SaveError, played_in, text_of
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


def catch_up(record: Record, folder: Path, tell: Tell, but: str = "") -> tuple[int, set[Path]]:
    """Enter the player's own finished saves that the record lacks, `but` for the one with that key.

    Returns how many, and those that could not be.
    """
    player, missing, spoilt, before = saves.player_in(folder), [], set(), len(record.results)
    for save in reversed(saves.listed(folder)):
        with suppress(SaveError):
            if save.about and save.about.ending is not None:
                played = played_in(text_of(save.path), save.path)
                missing += [save] * (
                    played.player in (None, player) and but != result_key(played) not in record.results
                )
    for done, save in enumerate(missing):
        if len(missing) > 20 and done % 200 == 0:
            tell(_("Reading the saves into the record: {done} of {count}.", done=done, count=len(missing)))
        try:
            game = saves.open_save(folder, save.path).game
            game.met = frozenset(record.found_in(known_as(game.whole_story)).ways)
            first_step = len(game.steps) * ("borrowed" in game.assisted)
            enter(record, game, review(game, solution_for), save.when, first_step, Telling(game, None))
        except (FileError, LookupError, SolverError):
            spoilt.add(save.path)
    return len(record.results) - before, spoilt


def _rebuilt(folder: Path, tell: Tell, but: str = "") -> tuple[Record, str]:
    """From the copy, if that is sound, and the saves. Also, what came back."""
    try:
        copy = stored.read(folder, stored.COPY)
    except DamagedRecordError:
        copy = None
    added, _spoilt = catch_up(record := copy or stored.empty(), folder, tell, but)
    if copy:
        return record, _n(
            "Its last good copy has taken its place, with {count} game more from the saves.",
            "Its last good copy has taken its place, with {count} games more from the saves.",
            added,
        )
    return record, _n("{count} game came back from the saves.", "{count} games came back from the saves.", added)


def _recovered(folder: Path, tell: Tell, owed: bool, but: str) -> Record:
    """The record, made again if it is damaged or missing. The caller holds the lock."""
    try:
        if (record := stored.read(folder)) is None:
            return _rebuilt(folder, tell, but)[0]
    except DamagedRecordError as error:
        record, outcome = _rebuilt(folder, tell, but)
        names = (folder / f"record-damaged-{number}.json" for number in count(1))
        kept = (folder / stored.NAME).rename(next(name for name in names if not name.exists()))
        tell(sentences([str(error), _("It is kept as {file}.", file=kept.name), outcome]))
        return record
    if owed or record.format < stored.FORMAT:
        catch_up(record, folder, tell, but)
    return record


@contextmanager
def changing(folder: Path, tell: Tell, entering: Game | None = None) -> Iterator[Record]:
    """Read, change and write the record, with no other game in between."""
    try:
        with locked(folder, "record", seconds=60):
            owed, own = _owed(folder), entering and f"{OWED}{digest(entering.id)}"
            but = result_key(savefile.played(entering)) if entering else ""
            record = _recovered(folder, tell, any(path.name != own for path in owed), but)
            yield record
            stored.write(folder, record)
            for path in owed:
                path.unlink(missing_ok=True)
    except OSError as error:
        values = {"folder": one_line(str(folder)), "cause": str(error.strerror or error)}
        raise UnwritableRecordError(_("The record in {folder} cannot be written: {cause}.", **values)) from None


def current(folder: Path, tell: Tell) -> Record:
    """The record, for reading. It is written only if it has to be recovered, and can be."""
    record = None
    with suppress(DamagedRecordError):  # reported as it is recovered
        if (record := stored.read(folder)) and not _owed(folder):
            return record
        if not (record or saves.save_files(folder) or os.path.exists(folder / stored.COPY)):  # noqa: PTH110 - never raises
            return stored.empty()
    try:
        with changing(folder, tell) as record:
            return record
    except UnwritableRecordError as error:
        tell(sentences([str(error), _("These figures come from the saves.")]))
    if record is None:
        return _rebuilt(folder, tell)[0]
    catch_up(record, folder, tell)
    return record


def so_far(folder: Path, tell: Tell) -> Record:
    """For showing what has been found. A record that cannot be read is reported, and stops nothing."""
    try:
        record = stored.read(folder)
        if _owed(folder) or (record is None and os.path.exists(folder / stored.COPY)):  # noqa: PTH110 - never raises
            return current(folder, tell)
        return record or stored.empty()
    except FileError as error:
        tell(
            sentences(
                [str(error), _("`chase-game stats` recovers it.") if isinstance(error, DamagedRecordError) else ""]
            )
        )
        with suppress(RecordError):
            return stored.read(folder, stored.COPY) or stored.empty()
        return stored.empty()
