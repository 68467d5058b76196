"""Writing a file that the user has named. Nothing is replaced unasked, but for what the same command wrote there."""

import os
import shutil
from hashlib import sha256
from pathlib import Path

from game import cache
from game.files import write_atomically
from game.scenario.problems import FileError
from game.scenario.source import Source
from game.text.safe import one_line


def _key(command: str, content: bytes) -> str:
    return cache.key(command, sha256(content).hexdigest())


def _is_ours(path: Path, command: str, content: bytes) -> bool:
    if path.stat().st_size > cache.MOST_BYTES:
        return False
    return (there := path.read_bytes()) == content or cache.read(_key(command, there), ".written") is not None


def write_out(name: str, text: str, command: str | None = None, force: bool = False) -> None:
    """With no `command`, nothing is ever replaced. Raises FileError."""
    content, shown = text.encode(errors="replace"), one_line(name)
    try:
        if Path(name).exists() and not Path(name).is_file():  # a device or a pipe; a folder refuses
            Path(name).write_bytes(content)
            return
        path = Path(os.path.realpath(name))
        if path.exists() and not (force or (command and _is_ours(path, command, content))):
            advice = " `--force` replaces it." * bool(command)
            raise FileError(f"{shown}: This file already exists, and has been left as it is.{advice}")
        path.parent.stat()
        write_atomically(path, content)
    except OSError as error:
        raise FileError(f"{shown}: The file cannot be written: {error.strerror}.") from None
    if command:
        cache.write(_key(command, content), ".written", b"yes")


def write_story(folder: Path, main: str, source: Source) -> None:
    """Into a folder that is not there yet, whole or not at all. Raises OSError."""
    draft = folder.with_name(f".{os.urandom(6).hex()}.part")
    try:
        for name, text in {main: source.text, **source.included}.items():
            write_atomically(draft / name, text)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
