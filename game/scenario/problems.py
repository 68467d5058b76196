"""What is wrong with a scenario file, and where."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from game.text.safe import clipped, one_line, printable, toml_key

KeyPath = tuple[str | int, ...]


def key_of(path: KeyPath) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{clipped(toml_key(part))}" for part in path)
    return printable("".join(parts).removeprefix("."))


class Problem(NamedTuple):
    path: KeyPath
    message: str
    severity: Literal["error", "warning"] = "error"
    file: str = ""
    line: int = 1
    column: int = 1  # 0 if there is no file to point into
    source_line: str = ""

    @property
    def key(self) -> str:
        return key_of(self.path)

    def __str__(self) -> str:
        key = f"{self.key}: " if self.path else ""
        where = f":{self.line}:{self.column}" if self.column else ""
        report = f"{one_line(self.file)}{where}: {self.severity}: {key}{self.message}"
        return f"{report}\n    {clipped(one_line(self.source_line), 110)}" if self.source_line.strip() else report


class FileError(Exception):
    """A file cannot be used. The message names it, and the cause."""


class ScenarioError(FileError):
    """A scenario cannot be used. `problems` has every reason found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))
