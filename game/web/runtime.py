"""What the page runs on: Pyodide, a few wheels, and the game's own source."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

import game
from game.scenario.problems import FileError
from game.store.files import cache_folder, digest, write_atomically
from game.text.safe import one_line

PYODIDE, PYTHON, ABI = "314.0.8", "3.14", "2026_0"
PUBLIC_COPY = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
WHEELS = (
    "annotated-types==0.8.0", "pydantic==2.14.4", "pydantic-core==2.50.5", "tomli==2.5.0", "tomli-w==1.2.0",
    "typing-extensions==4.16.0", "typing-inspection==0.4.5", "wcwidth==0.9.6",
)  # fmt: skip
NOT_IN_THE_PAGE = ("author/", "cli/", "scenarios/", "solver/tables/", "terminal/", "web/static/")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def game_source() -> bytes:
    root = Path(game.__file__).parent
    names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.suffix in (".py", ".toml"))
    wanted = {f"game/{name}": (root / name).read_bytes() for name in names if not name.startswith(NOT_IN_THE_PAGE)}
    return zipped(wanted | {"game/scenarios/__init__.py": b""})


def wheels(tell: Callable[[str], None]) -> dict[str, bytes]:
    """By file name. They are fetched once, and kept in the cache."""
    kept = cache_folder() / f"wheels-{digest(ABI, *WHEELS)}"
    found = [path for path in sorted(kept.glob("*.whl")) if zipfile.is_zipfile(path)]
    if len(found) == len(WHEELS):
        return {path.name: path.read_bytes() for path in found}
    tell("Fetching the wheels that the page needs (pydantic, tomli, tomli-w and wcwidth) with pip.")
    with tempfile.TemporaryDirectory() as folder:
        target = ["--only-binary=:all:", "--python-version", PYTHON, "--platform", f"pyemscripten_{ABI}_wasm32"]
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", folder, *target, *WHEELS]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            cause = one_line(done.stderr.strip().rpartition("\n")[2])
            raise FileError(f"The wheels could not be fetched. This needs pip, and access to PyPI. pip said: {cause}")
        fetched = {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}
    try:
        for name, content in fetched.items():
            write_atomically(kept / name, content, durable=False)
    except OSError:
        tell("They could not be kept in the cache, and will be fetched again next time.")
    return fetched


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
        raise FileError(f"{one_line(str(folder))}: This Pyodide cannot run the page's wheels. {advice}")
    return files
