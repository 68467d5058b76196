"""The chases that a page keeps, and bringing a reader's progress over from another store."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.files import write_atomically
from game.play.game import Solutions
from game.play.log import has_a_choice
from game.scenario.problems import FileError
from game.store import folder as saves
from game.store import savefile
from game.web.mirror import Mirror
from game.web.standing_in import OtherStoryError, StandingIn

FINISHED_KEPT = 3  # autosaves, since a browser's storage is small


def _is_unbegun(save: saves.Listed) -> bool:
    with suppress(FileError):
        if save.is_autosave and save.about and save.about.ending is None:
            played = savefile.played_in(savefile.text_of(save.path), save.path)
            return not has_a_choice(played.log, played.side)
    return False


class Chases:
    def __init__(self, folder: Path, standing_in: StandingIn, solutions: Solutions, language: str | None) -> None:
        self.folder, self.standing_in, self.solutions, self.language = folder, standing_in, solutions, language

    def stamp(self) -> str:
        """It changes whenever the latest save does."""
        path = saves.latest_in(self.folder)
        return f"{path} {path.stat().st_mtime_ns} {path.stat().st_size}" if path else ""

    def opened(self, path: Path) -> saves.Opened:
        opened = saves.open_save(self.folder, path, self.standing_in)
        opened.game.retold(self.language)
        return opened

    def stranded(self) -> list[Path]:
        """Those that cannot go on, since the story's numbers have changed."""
        found = []
        for path in saves.save_files(self.folder):
            try:
                self.opened(path)
            except FileError:
                found.append(path)
        return found

    def tidy(self) -> None:
        """Only what is finished, or was never begun, is cleared away."""
        older = saves.listed(self.folder)[1:]
        finished = [save for save in older if save.is_autosave and save.about and save.about.ending is not None]
        for save in (*finished[FINISHED_KEPT:], *filter(_is_unbegun, older)):
            save.path.unlink()

    def adopt(self, entries: Mapping[str, str]) -> bool:
        """Nothing that the reader has done here is replaced. Returns whether it was this story's."""
        with tempfile.TemporaryDirectory() as name:
            Mirror(other := Path(name)).take(entries)
            if not any(map(self._is_of_this_story, paths := saves.save_files(other))):
                return False
            taken = [path for path in paths if not (self.folder / path.name).exists()]
            if all(map(_is_unbegun, saves.listed(self.folder))):  # then this is the same reader, come back
                taken += filter(Path.exists, (other / saves.PLAYER, other / saves.LATEST))
            for path in taken:
                write_atomically(self.folder / path.name, path.read_bytes(), durable=False)
            self._adopt_record(other)
        return True

    def _adopt_record(self, other: Path) -> None:
        from game.session.recording import Recorder  # not needed before the first choice
        from game.store import record

        ours = Recorder(self.folder, lambda message: None, self.standing_in, self.solutions).so_far()
        identity = self.standing_in.story.identity
        with suppress(record.RecordError):
            theirs = record.read(other) or record.empty()
            ours.results = {key: each.but(story=identity) for key, each in theirs.results.items()} | ours.results
            for found in theirs.found.values():
                own = ours.found.setdefault(identity, record.Found())
                own.scenes, own.ways = found.scenes | own.scenes, sorted({*own.ways, *found.ways})
                own.challenges = list(dict.fromkeys([*own.challenges, *found.challenges]))
        record.write(self.folder, ours)

    def _is_of_this_story(self, path: Path) -> bool:
        try:
            savefile.decode(savefile.text_of(path), path, self.standing_in)
        except OtherStoryError:
            return False
        except (FileError, ImportError):
            pass  # its numbers have changed
        return True
