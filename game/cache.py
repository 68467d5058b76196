"""What has been worked out once, on disk. A file that is missing, damaged or cannot be written only costs time."""

import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

from game.files import cache_folder, write_atomically

MOST_BYTES = 256 * 1024 * 1024
SUFFIXES = (".story", ".sound", ".extent", ".tables", ".forecast", ".sampled", ".written", ".catalogue")


def key(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:32]


def in_order(value: object) -> object:
    """Plain data, as JSON would write it the same way every time."""
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return [[key, in_order(each)] for key, each in value.items()]
    return list(map(in_order, value)) if isinstance(value, tuple) else value


def _seal(key: str, content: bytes) -> bytes:
    (seal := sha256(key.encode())).update(content)
    return seal.digest()


def read(key: str, suffix: str) -> bytes | None:
    path = cache_folder() / (key + suffix)
    try:
        data = path.read_bytes() if path.is_file() and path.stat().st_size <= MOST_BYTES else b""
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return content if (content := data[32:]) and data[:32] == _seal(key, content) else None


def write(key: str, suffix: str, content: bytes) -> None:
    folder = cache_folder()
    with suppress(OSError):
        write_atomically(folder / (key + suffix), _seal(key, content) + content, durable=False)
        ours = (path for path in folder.iterdir() if path.suffix in SUFFIXES and len(path.stem) == len(key))
        room = MOST_BYTES
        for facts, path in sorted(((path.stat(), path) for path in ours), key=lambda each: -each[0].st_mtime):
            if (room := room - facts.st_size) < 0:
                path.unlink()
