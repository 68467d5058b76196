"""The saves in a folder."""

import re
import secrets
import unicodedata
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from game.files import locked, write_atomically
from game.play.game import Game
from game.store import savefile
from game.store.savefile import About, SaveError, StandIn
from game.text.messages import _, labelled
from game.text.safe import one_line, printable, quoted
from game.text.words import suggestion

MOST_NAME_BYTES = 200
LATEST, PLAYER = ".latest", "player.id"
_NOT_IN_NAMES = re.compile(r'[/\\:*?"<>|]|^\.|\.$')
RESERVED = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


class Listed(NamedTuple):
    path: Path
    when: datetime
    about: About | None
    problem: str = ""

    @property
    def is_autosave(self) -> bool:
        return self.about is not None and _is_autosave(self.about, self.path)


def _is_autosave(about: About, path: Path) -> bool:
    """One that has been renamed is being kept. Before format 3, only the shape of its name can say."""
    return about.autosave and (about.file == path.name if about.file else bool(re.search(r"-[0-9a-f]{6}$", path.stem)))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().removesuffix(".toml")


def save_files(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        cause = _("The saves folder cannot be read: {cause}.", cause=error.strerror)
        raise SaveError(labelled(one_line(str(folder)), cause)) from None


def _note(folder: Path, name: str) -> str | None:
    try:
        return (folder / name).read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return None


def player_in(folder: Path) -> str | None:
    """What tells this folder's saves from a friend's."""
    return _note(folder, PLAYER)


def new_player_in(folder: Path) -> str:
    """Raises OSError."""
    if not (player := player_in(folder)):
        with locked(folder, "saves", seconds=3):
            if not (player := player_in(folder)):
                write_atomically(folder / PLAYER, player := secrets.token_hex(8))
    return player


def latest_in(folder: Path) -> Path | None:
    """The save that was written last. Dates cannot say, since a clock may be put back."""
    name = _note(folder, LATEST)
    return next((path for path in save_files(folder) if path.name == name), None)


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
    latest, now = latest_in(folder), datetime.now(UTC)
    return sorted(saves, key=lambda save: (save.path == latest, save.when <= now, save.when), reverse=True)


def path_for(folder: Path, name: str) -> Path:
    """Where a named save is, or would go. Names match in any letter case, as they must on some systems."""
    if not name or _NOT_IN_NAMES.search(name) or printable(name) != name:
        raise SaveError(
            _(
                "{name} cannot be a save's name. Leave out {signs} and dots at the ends.",
                name=quoted(name),
                signs='/ \\ : * ? " < > |',
            )
        )
    if len(name.encode()) > MOST_NAME_BYTES:
        raise SaveError(_("That name is too long for a save."))
    same = sorted(path for path in save_files(folder) if _folded(path.name) == _folded(name))
    exact = [path for path in same if name in (path.stem, path.name)]
    if not same and RESERVED.match(name):
        raise SaveError(
            _(
                "{name} cannot be a save's name, because Windows keeps it for a device. Choose another.",
                name=quoted(name),
            )
        )
    return next(iter(exact + same), folder / f"{name.removesuffix('.toml')}.toml")


def find(folder: Path, name: str | None) -> Path:
    """A save by name or path, or the latest."""
    if not name:
        if latest := latest_in(folder):
            return latest
        if saves := listed(folder):
            return saves[0].path
        raise SaveError(
            _("There are no saves in {folder} yet. Start a chase with `chase-game play`.", folder=one_line(str(folder)))
        )
    with suppress(SaveError):
        if (path := path_for(folder, name)).is_file():
            return path
    with suppress(OSError, ValueError):
        if Path(name).is_file():
            return Path(name)
    hint = suggestion(name, (path.stem for path in save_files(folder)))
    raise SaveError(_("There is no save called {name}.", name=quoted(name)) + hint)


class Autosave:
    """One game's own file. If anything else has changed that file, it is left alone and a new one is begun."""

    def __init__(self, folder: Path, path: Path | None = None, text: str = "") -> None:
        self.folder, self.path, self._text = folder, path, text

    def write(self, game: Game) -> None:
        """Raises OSError."""
        player = new_player_in(self.folder)
        with locked(self.folder, "saves", seconds=3) if self.path else nullcontext():
            path = self.path if self.path and self._is_ours(self.path) else self._fresh(game)
            write_atomically(path, text := savefile.encode(game, path.name, player))
        self.path, self._text = path, text
        if _note(self.folder, LATEST) != path.name:
            write_atomically(self.folder / LATEST, path.name, durable=False)

    def _fresh(self, game: Game) -> Path:
        stem = re.sub(r"[^\w-]+", "_", game.story.name)[:40]
        path = self.folder / f"{stem}-{secrets.token_hex(3)}.toml"
        while path.exists():
            path = path.with_stem(path.stem + secrets.token_hex(1))
        return path

    def _is_ours(self, path: Path) -> bool:
        try:
            return savefile.text_of(path) == self._text
        except SaveError:
            return False


class Opened(NamedTuple):
    game: Game
    autosave: Autosave
    about: About
    is_mine: bool
    is_surely_mine: bool  # a save of format 1 does not say whose it is


def open_save(folder: Path, path: Path, stand_in: StandIn | None = None) -> Opened:
    """One's own autosave goes on in place. Any other save stays as it is, and play goes on in a new file."""
    text = savefile.text_of(path)
    game, about, played = savefile.decode(text, path, stand_in)
    is_here = path.resolve().parent == folder.resolve()
    is_mine = is_here if played.player is None else played.player == player_in(folder)
    return Opened(
        game,
        Autosave(folder, path if _is_autosave(about, path) and is_here and is_mine else None, text),
        about,
        is_mine,
        is_mine and played.player is not None,
    )


def old_autosaves(folder: Path, keep: int) -> list[Listed]:
    """Today's daily chase is not old while it is unfinished, since there is no second try."""

    def is_todays(save: Listed) -> bool:
        with suppress(SaveError):
            return (
                savefile.played_in(savefile.text_of(save.path), save.path).daily == datetime.now(UTC).date().isoformat()
            )
        return False

    old = [save for save in listed(folder) if save.is_autosave][keep:]
    return [save for save in old if not (save.about and save.about.ending is None and is_todays(save))]
