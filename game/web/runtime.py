"""What the page runs on: Pyodide, the game's own source, and a few small libraries that are installed with it."""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from importlib import import_module, metadata
from pathlib import Path

import game
from game.parser.words import stemmer_name
from game.scenario.languages import nearest_tag, shipped, shipped_tags
from game.scenario.library import bundled_names
from game.scenario.problems import FileError
from game.text.safe import one_line

PYODIDE, ABI = "314.0.8", "2026_0"
PUBLIC_COPY = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
NOT_IN_THE_PAGE = ("api/", "author/", "cli/", "scenarios/", "scenario/check/", "solver/tables/", "terminal/")
LIBRARIES = {"tomli": "tomli", "tomli-w": "tomli_w", "wcwidth": "wcwidth", "snowballstemmer": "snowballstemmer"}
PYODIDE_NOTICE = (
    f"This page runs on Pyodide {PYODIDE}, unchanged, which is under the Mozilla Public License 2.0:\n"
    "https://mozilla.org/MPL/2.0/\nIts source is at https://github.com/pyodide/pyodide\n"
    "It includes CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html\n"
)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _library(package: str) -> dict[str, bytes]:
    root = Path(import_module(package).__file__ or "").parent
    return {f"{package}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in sorted(root.rglob("*.py"))}


def game_source() -> bytes:
    root = Path(game.__file__).parent
    names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.suffix in (".py", ".toml"))
    files = {f"game/{name}": (root / name).read_bytes() for name in names if not name.startswith(NOT_IN_THE_PAGE)}
    files |= {f"game/scenarios/{name}.toml": b"" for name in bundled_names()}  # their names are reserved here too
    files |= {name: content for package in LIBRARIES.values() for name, content in _library(package).items()}
    files["snowballstemmer/__init__.py"] = b""  # it would import every language
    return zipped({name: each for name, each in files.items() if not name.endswith("_stemmer.py")})


def language_files(tag: str) -> bytes:
    """The game's own catalogue for a language, and its stemmer."""
    files = {
        name: each
        for name, each in _library("snowballstemmer").items()
        if name.endswith(f"/{stemmer_name(tag)}_stemmer.py")
    }
    if ours := nearest_tag(tag, shipped_tags()):
        files[f"game/text/catalogues/{ours}.json"] = json.dumps(shipped(ours)).encode()
    return zipped(files)


def licences() -> bytes:
    def of(name: str) -> str:
        found = (
            each for each in metadata.files(name) or () if re.search(r"(?i)dist-info/.*(licen[cs]e|copying)", str(each))
        )
        return "\n".join(each.read_text() for each in found)

    texts = {name: of(name) for name in ("chase-game", *LIBRARIES)} | {"Pyodide": PYODIDE_NOTICE}
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items()).encode()


def runtime_in(folder: Path) -> dict[str, bytes]:
    """The files of the npm package."""
    advice = f"`--runtime` takes the folder of the npm package, from `npm install pyodide@{PYODIDE}`."
    try:
        files = {name: (folder / name).read_bytes() for name in RUNTIME_FILES}
        abi = json.loads(files["pyodide-lock.json"])["info"]["abi_version"]
    except OSError as error:
        raise FileError(f"{one_line(str(error.filename))}: {error.strerror}. {advice}") from None
    except (ValueError, LookupError, TypeError):
        abi = None
    if abi != ABI:
        raise FileError(f"{one_line(str(folder))}: This is not the Pyodide that the page is made for. {advice}")
    return files
