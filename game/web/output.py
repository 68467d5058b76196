"""Writing a site, and previewing it. A list of what was written says which files may be replaced later."""

import json
import os
import zipfile
from collections.abc import Callable, Collection, Mapping
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

from game.files import write_atomically
from game.scenario.problems import FileError
from game.text.safe import one_line
from game.web.runtime import zipped

WRITTEN = "chase-game-site.json"


def _sum(content: bytes) -> str:
    """Git may have changed the line ends."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _is_listed(content: bytes, sums: Collection[str]) -> bool:
    return _sum(content) in sums or sha256(content).hexdigest() in sums  # 2.0 took the bytes as they were


def _listing(sums: Mapping[str, list[str]]) -> bytes:
    return json.dumps({"format": 1, "files": sums}, indent=1).encode()


def _not_ours(path: Path) -> FileError:
    return FileError(
        f"{one_line(str(path))}: `publish` did not write this, or it has been edited since. "
        "Nothing has been changed. Move it, or choose another `--output`."
    )


def _listed(listing: bytes, path: Path) -> dict[str, list[str]]:
    try:
        return {name: list(sums) for name, sums in json.loads(listing)["files"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _not_ours(path) from None


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    listing = folder / WRITTEN
    before = _listed(listing.read_bytes(), listing) if listing.exists() else {}

    def is_ours(name: str) -> bool:
        path = folder / name
        is_inside = path.resolve().is_relative_to(folder.resolve()) and not path.is_symlink()
        return is_inside and path.is_file() and _is_listed(path.read_bytes(), before.get(name, ()))

    for name in files:
        path = folder / name
        if (path.exists() or path.is_symlink()) and not is_ours(name):
            raise _not_ours(path)
        if blocking := next((each for each in path.parents if each.exists() and not each.is_dir()), None):
            raise _not_ours(blocking)
    stale = [name for name in before.keys() - files.keys() if is_ours(name)]
    sums = {name: [_sum(content)] for name, content in files.items()}
    # Old and new are both listed meanwhile, so that a run that is cut short can be run again.
    write_atomically(listing, _listing(before | {name: before.get(name, []) + new for name, new in sums.items()}))
    for name, content in files.items():
        write_atomically(folder / name, content, durable=False)
    for name in stale:
        (folder / name).unlink()
    write_atomically(listing, _listing(sums))


def write_zip(files: Mapping[str, bytes], path: Path) -> None:
    if path.exists() or path.is_symlink():
        try:
            with zipfile.ZipFile(path) as old:
                before = _listed(old.read(WRITTEN), path)
                names = set(old.namelist()) - {WRITTEN}
                is_ours = all(_is_listed(old.read(name), before.get(name, ())) for name in names)
        except (OSError, KeyError, zipfile.BadZipFile):
            is_ours = False
        if not is_ours:
            raise _not_ours(path)
    write_atomically(path, zipped({**files, WRITTEN: _listing({name: [_sum(each)] for name, each in files.items()})}))


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong, and a browser then refuses the scripts.
    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # type: ignore[misc]

    def log_message(self, format: str, *args: Any) -> None:
        """A preview needs no log."""


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would let a second server share the port


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    """Port 0 takes any that is free."""
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise FileError(f"Port {port} cannot be used: {error.strerror}. Choose another with `--port`.") from None


def serve(folder: Path, port: int, tell: Callable[[str], None]) -> None:
    with server_for(folder, port) as server:
        tell(f"Serving it at http://127.0.0.1:{server.server_port}/ until you press Ctrl-C.")
        server.serve_forever()
