"""Bringing a reader's progress over from another store."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.files import write_atomically
from game.scenario.problems import FileError
from game.store import folder as saves
from game.store import record, savefile
from game.store.record import Found, RecordError
from game.web.mirror import Mirror
from game.web.standing_in import OtherStoryError, StandingIn


def adopt(folder: Path, entries: Mapping[str, str], standing_in: StandingIn) -> bool:
    """Nothing that is here already is replaced. Returns whether it was this story's."""
    with tempfile.TemporaryDirectory() as name:
        Mirror(other := Path(name)).take(entries)
        paths = saves.save_files(other)
        if not any(_is_of(standing_in, path) for path in paths):
            return False
        is_first = not saves.latest_in(folder)
        for path in (
            *paths,
            *(each for each in (other / saves.PLAYER, other / saves.LATEST) if is_first and each.exists()),
        ):
            if not (folder / path.name).exists() or path.name == saves.PLAYER:
                write_atomically(folder / path.name, path.read_bytes(), durable=False)
        ours, identity = record.read(folder) or record.empty(), standing_in.story.identity
        with suppress(RecordError):
            theirs = record.read(other) or record.empty()
            ours.results = {key: each.but(story=identity) for key, each in theirs.results.items()} | ours.results
            for found in theirs.found.values():
                own = ours.found.setdefault(identity, Found())
                own.scenes, own.ways = found.scenes | own.scenes, sorted({*own.ways, *found.ways})
                own.challenges = list(dict.fromkeys([*own.challenges, *found.challenges]))
        record.write(folder, ours)
    return True


def _is_of(standing_in: StandingIn, path: Path) -> bool:
    try:
        savefile.decode(savefile.text_of(path), path, standing_in)
    except OtherStoryError:
        return False
    except (FileError, ImportError):
        pass  # its numbers have changed
    return True
