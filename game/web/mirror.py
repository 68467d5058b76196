"""The page's saves folder, as entries for the browser's storage. That is small, so a scenario is stored only once."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.files import digest, write_atomically

SCENARIO = b"\n[scenario]"  # all of a save from here on
FILE, SHARED = "file/", "scenario/"


def _packed(data: bytes) -> str:
    return b64encode(zlib.compress(data)).decode()


class Mirror:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stored: dict[str, str] = {}
        self._keys: dict[bytes, str] = {b"": ""}  # of scenarios
        self._entries: dict[Path, tuple[object, dict[str, str]]] = {}  # by file: its stamp, and what it is stored as

    def take(self, entries: Mapping[str, str]) -> None:
        """Write the files that differ from what was last stored. An entry that is damaged is passed over."""
        for key, value in entries.items():
            path = self.folder / key.removeprefix(FILE)
            if (
                key.startswith(FILE)
                and self._stored.get(key) != value
                and ".." not in path.parts
                and path.is_relative_to(self.folder)
            ):
                shared, _, own = value.rpartition(" ")
                with suppress(KeyError, OSError, ValueError, zlib.error):
                    parts = [own, entries[shared]] if shared else [own]
                    write_atomically(path, b"".join(zlib.decompress(b64decode(each)) for each in parts), durable=False)
        # What another tab has deleted goes here too. If everything has gone, it was cleared, and is stored again.
        for key in self._stored.keys() - entries.keys() if entries else ():
            with suppress(OSError):
                (self.folder / key.removeprefix(FILE)).unlink() if key.startswith(FILE) and ".." not in key else None
        self._stored = dict(entries)

    def changes(self) -> dict[str, str | None]:
        """Since the last call, in an order that is safe to store. None is for an entry to delete."""
        paths = [
            path
            for path in self.folder.rglob("*")
            if path.is_file() and path.name != "record-copy.json" and path.parent == self.folder
        ]
        self._entries = {path: self._entries_of(path) for path in paths}
        now = {key: value for _, entries in self._entries.values() for key, value in entries.items()}
        changed: dict[str, str | None] = {key: value for key, value in now.items() if self._stored.get(key) != value}
        changed |= dict.fromkeys(self._stored.keys() - now.keys())
        self._stored = now
        return changed

    def _entries_of(self, path: Path) -> tuple[object, dict[str, str]]:
        facts = path.stat()
        stamp = (facts.st_ino, facts.st_mtime_ns, facts.st_size)
        if (known := self._entries.get(path)) and known[0] == stamp:
            return known
        own, mark, rest = path.read_bytes().partition(SCENARIO)
        key, name = self._keys.get(scenario := mark + rest), FILE + path.relative_to(self.folder).as_posix()
        if key is None:
            key = self._keys[scenario] = SHARED + digest(scenario.decode(errors="replace"))
        shared = {key: self._stored.get(key) or _packed(scenario)} if key else {}
        return stamp, shared | {name: f"{key} {_packed(own)}"}
