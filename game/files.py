"""The folders that the game keeps things in, and writing to them safely."""

import os
import sys
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from hashlib import sha256
from pathlib import Path


def expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises if there is no home


def saves_folder() -> Path:
    if named := os.environ.get("CHASE_GAME_SAVES"):
        return expanded(named)
    if Path("saves").is_dir():
        return Path("saves")
    from platformdirs import user_data_path  # seldom needed, and slow to import

    return user_data_path("chase-game", appauthor=False)


def cache_folder() -> Path:
    if named := os.environ.get("CHASE_GAME_CACHE"):
        return expanded(named)
    from platformdirs import user_cache_path

    return user_cache_path("chase-game", appauthor=False)


def digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def locked(folder: Path, what: str, seconds: float) -> AbstractContextManager[object]:
    """Keeps two games from changing the same thing at once. Raises an OSError if the wait is too long."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "emscripten":  # a web page has its files to itself
        return nullcontext()
    from filelock import FileLock  # slow to import

    return FileLock(folder / f".{what}.lock", timeout=seconds)


def _replace(draft: Path, path: Path) -> None:
    """On Windows this is refused for a moment while a scanner or an indexer holds either file."""
    for wait in (0.01, 0.05, 0.2, 0.5):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait)
    draft.replace(path)


def write_atomically(path: Path, content: str | bytes, durable: bool = True) -> None:
    """A file that is not `durable` may be lost in a power cut, but is quicker to write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        with suppress(OSError):  # if there is a file to replace
            draft.chmod(path.stat().st_mode)
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    if durable:
        with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one
            descriptor = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
