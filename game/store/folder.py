"""The folder that holds saves and the player's record."""

import os
import re
import secrets
import unicodedata
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from game.play import savefile
from game.play.game import Game
from game.play.savefile import About, SaveError
from game.scenario.text import one_line, printable, quoted, suggestion

MOST_NAME_BYTES = 200
_NOT_IN_NAMES = re.compile(r'[/\\:*?"<>|]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


class Listed(NamedTuple):
    path: Path
    when: datetime
    about: About | None
    problem: str = ""


def saves_folder() -> Path:
    if named := os.environ.get("CHASE_GAME_SAVES"):
        return Path(os.path.expanduser(named))  # noqa: PTH111 - Path.expanduser raises if there is no home
    if Path("saves").is_dir():
        return Path("saves")
    from platformdirs import user_data_path  # seldom needed, and slow to import

    return user_data_path("chase-game", appauthor=False)


def locked(folder: Path, what: str, seconds: float) -> AbstractContextManager[object]:
    """Keeps two games from changing the same thing at once. Raises an OSError if the wait is too long."""
    from filelock import FileLock  # slow to import

    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / f".{what}.lock", timeout=seconds)


def write_atomically(path: Path, text: str) -> None:
    data = text.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().removesuffix(".toml")


def save_files(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []


def listed(folder: Path) -> list[Listed]:
    """Every save, the latest first, with the damaged ones too."""
    saves = []
    for path in save_files(folder):
        try:
            about = savefile.about(path)
            saves.append(Listed(path, about.saved, about))
        except SaveError as error:
            with suppress(FileNotFoundError):
                saves.append(Listed(path, datetime.fromtimestamp(path.stat().st_mtime, UTC), None, str(error)))
    return sorted(saves, key=lambda save: save.when, reverse=True)


def path_for(folder: Path, name: str) -> Path:
    """Where a named save is, or would go. Names match in any letter case, as they must on some systems."""
    if not name or _NOT_IN_NAMES.search(name) or printable(name) != name:
        raise SaveError(
            f"""{quoted(name)} cannot be a save's name. Leave out / \\ : * ? " < > | and dots at the ends."""
        )
    if len(name.encode()) > MOST_NAME_BYTES:
        raise SaveError("That name is too long for a save.")
    same = sorted(path for path in save_files(folder) if _folded(path.name) == _folded(name))
    exact = [path for path in same if name in (path.stem, path.name)]
    return next(iter(exact + same), folder / f"{name.removesuffix('.toml')}.toml")


def find(folder: Path, name: str | None) -> Path:
    """A save by name or path, or the latest."""
    if not name:
        if saves := listed(folder):
            return saves[0].path
        raise SaveError(f"There are no saves in {one_line(str(folder))} yet. Start a chase with `chase-game play`.")
    with suppress(SaveError):
        if (path := path_for(folder, name)).is_file():
            return path
    with suppress(OSError, ValueError):
        if Path(name).is_file():
            return Path(name)
    hint = suggestion(name, (path.stem for path in save_files(folder)))
    raise SaveError(f"There is no save called {quoted(name)}.{hint}")


class Autosave:
    """One game's own file. If anything else has changed that file, it is left alone and a new one is begun."""

    def __init__(self, folder: Path, path: Path | None = None, text: str = "") -> None:
        self.folder, self.path, self._text = folder, path, text

    def write(self, game: Game) -> None:
        """Raises OSError."""
        text = savefile.encode(game, autosave=True)
        if self.path is None:
            self._begin(game, text)
            return
        with locked(self.folder, "saves", seconds=3):
            if self._is_ours(self.path):
                write_atomically(self.path, text)
                self._text = text
            else:
                self._begin(game, text)

    def _begin(self, game: Game, text: str) -> None:
        stem = re.sub(r"[^\w-]+", "_", game.story.name)[:40]
        path = self.folder / f"{stem}-{secrets.token_hex(3)}.toml"
        while path.exists():
            path = path.with_stem(path.stem + secrets.token_hex(1))
        write_atomically(path, text)
        self.path, self._text = path, text

    def _is_ours(self, path: Path) -> bool:
        try:
            return savefile.text_of(path) == self._text
        except SaveError:
            return False


def open_save(folder: Path, path: Path) -> tuple[Game, Autosave]:
    """An autosave in the folder goes on in place. Any other save stays as it is, and play goes on in a new file."""
    text = savefile.text_of(path)
    game, about = savefile.decode(text, path)
    in_place = about.autosave and path.resolve().parent == folder.resolve()
    return game, Autosave(folder, path if in_place else None, text)
