"""A story's files to TOML data, with a named cause for each way that this goes wrong."""

import os
import re
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from game.files import digest
from game.scenario.problems import Problem, ScenarioError
from game.text.safe import printable, quoted

MOST_BYTES = 1024 * 1024
MOST_KEY_PARTS = 32
MOST_FILES = 200
MAIN = "story.toml"  # in a story that is a folder
_INCLUDE = re.compile(r"""(?m)^[ \t]*["']?(include|catalogues)["']?[ \t]*=""")
# tomli takes time that grows with the square of a dotted key's length.
_LONG_KEY = re.compile(
    rf"""(?:^|[{{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}""",
    re.MULTILINE,
)


class Source(NamedTuple):
    text: str  # of the main file
    included: Mapping[str, str] = {}  # by the name that `include` gives

    @property
    def digest(self) -> str:
        return digest(self.text, *chain.from_iterable(self.included.items()))


def included_path(origin: str, name: str) -> str:
    """An included file, as messages name it."""
    return str(Path(origin).parent / name if Path(origin).suffix else Path(origin, name))


def is_plain_name(name: str, suffix: str) -> bool:
    """Whether it can only mean such a file within the folder, on any system."""
    parts = name.split("/")
    is_odd = any(not part or part[-1] in ". " or re.search(r'[\\:*?"<>|\x00-\x1f]', part) for part in parts)
    return name.casefold().endswith(suffix) and not is_odd and printable(name) == name


def includes(text: str, origin: str) -> list[tuple[str, str]]:
    """Each name, and the suffix that it must have. Anything but names is left for the checker to report."""
    data = parse_toml(text, origin) if _INCLUDE.search(text) else {}
    given = ((data.get(key), suffix) for key, suffix in (("include", ".toml"), ("catalogues", ".po")))
    listed = ((names if isinstance(names, list) else [names], suffix) for names, suffix in given)
    return [(name, suffix) for names, suffix in listed for name in names if isinstance(name, str)]


def _bad_include(text: str, origin: str, name: str, cause: str) -> ScenarioError:
    start = found.start() if (found := _INCLUDE.search(text)) else 0
    line = text.count("\n", 0, max(text.find(name, start), start))
    return _refusal(origin, f"{quoted(name)} {cause}", line + 1, 1, text.split("\n")[line])


def source_from(text: str, origin: str, included: Callable[[str], str]) -> Source:
    """`included` gives a file's text by its name, or raises LookupError with the cause."""
    files, size, known = {}, len(text.encode()), {Path(origin).name.casefold()}
    for name, suffix in includes(text, origin):
        plain = name.removeprefix("./")
        if not is_plain_name(plain, suffix):
            cause = (
                f"cannot be included. Name a `{suffix}` file within the story's folder, with / between folders and no "
                "`..`."
            )
            raise _bad_include(text, origin, name, cause)
        if plain.casefold() == MAIN and MAIN not in known:
            raise _bad_include(text, origin, name, "cannot be included, since that name is kept for a main file.")
        if plain.casefold() in known or len(known) > MOST_FILES:
            cause = (
                "is in the story already." if plain.casefold() in known else f"passes the limit of {MOST_FILES} files."
            )
            raise _bad_include(text, origin, name, cause)
        known.add(plain.casefold())
        try:
            files[plain] = included(plain)
        except LookupError as error:
            raise _bad_include(text, origin, name, error.args[0]) from None
        if (size := size + len(files[plain].encode())) > MOST_BYTES:
            raise _bad_include(text, origin, name, "takes the whole story past the limit of 1 MB.")
    return Source(text, files)


def read_source(path: Path) -> Source:
    def included(name: str) -> str:
        file = path.parent / name
        if not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(path.parent)):
            raise LookupError("is a link that leads out of the story's folder.")
        if not os.path.isfile(file):  # noqa: PTH113 - never raises
            raise LookupError("is not a file in the story's folder.")
        return read_text(file)

    return source_from(read_text(path), str(path), included)


def refuse_a_save(data: dict[str, Any], origin: str) -> None:
    if "seal" in data and "about" in data:
        message = "This is a save, not a scenario. Open it with `chase-game resume`, `replay` or `review`."
        raise ScenarioError([Problem((), message, file=origin, column=0)])


def _refusal(file: str, message: str, line: int = 1, column: int = 1, source_line: str = "") -> ScenarioError:
    return ScenarioError([Problem((), message, "error", file, line, column, source_line)])


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(most_bytes + 1)
    except OSError as error:
        raise _refusal(str(path), f"The file cannot be read: {error.strerror}.") from None
    return _decoded(data, str(path), most_bytes)


def as_source(text: str, name: str, files: Mapping[str, str] | None = None) -> Source:
    """Text as if it had been read from a file. It can include only the `files` that come with it."""

    def included(each: str) -> str:
        if files is not None and each not in files and each.casefold().endswith(".po"):
            return ""  # a page's save has only the language that it was played in
        if each not in (files or {}):
            raise LookupError("did not come with this text.")
        return (files or {})[each]

    return source_from(_decoded(text.encode(errors="replace"), name, MOST_BYTES), name, included)


def _decoded(data: bytes, file: str, most_bytes: int) -> str:
    if len(data) > most_bytes:
        raise _refusal(file, f"The file is larger than the limit of {most_bytes // MOST_BYTES} MB.")
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        message = "The file is not UTF-8 text. Save it again with the encoding set to UTF-8."
        raise _refusal(file, message, data.count(b"\n", 0, error.start) + 1) from None


def parse_toml(source: str, file: str) -> dict[str, Any]:
    if not source.strip():
        raise _refusal(file, "The file is empty.")
    if long_key := _LONG_KEY.search(source):
        message = f"A key has more than {MOST_KEY_PARTS} dotted parts."
        raise _refusal(file, message, source.count("\n", 0, long_key.start()) + 1)
    try:
        return tomli.loads(source)
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(error, source, file) from None
    except RecursionError:
        raise _refusal(file, "Lists or tables are nested too deeply to read.") from None
    except ValueError:
        raise _refusal(file, "A number has too many digits to read.") from None


def _syntax_error(error: tomli.TOMLDecodeError, source: str, file: str) -> ScenarioError:
    lines, report, at_end = source.rstrip("\n").split("\n"), error.msg, error.pos >= len(source)
    line, column = (len(lines), len(lines[-1]) + 1) if at_end else (min(error.lineno, len(lines)), error.colno)
    text = lines[line - 1]
    culprit = text[column - 1 : column]
    message = f"This is not valid TOML: {report}."
    if "\0" in text:
        message = "The file is not UTF-8 text (it looks like UTF-16). Save it again with the encoding set to UTF-8."
    elif text.lstrip().startswith(("```", "~~~")):
        message = "This line is a Markdown code fence, pasted with the file. Delete it, and its partner."
    elif set(culprit) & set("“”‘’„«»") or ("Illegal character" in report and set(text) & set("“”")):
        message = 'This line has curly quotes, as a word processor makes. TOML needs straight ones: ".'
    elif culprit in ("−", "–", "—"):
        message = "This line has a typographic dash. A negative number needs a plain hyphen: -."
    elif culprit in ("\u00a0", "\u3000", "\u200b", "\ufeff"):
        message = f"This line has an invisible or non-breaking space (U+{ord(culprit):04X}). Retype it."
    elif culprit.isalpha() and not culprit.isascii() and not report.startswith("Invalid value"):
        message = f'A key with a letter such as {quoted(culprit)} needs quotes round it, as in [quarry.items."möhre"].'
    elif report.startswith("Invalid value") and culprit.isalpha():
        message += " Text needs quotes round it, and true and false are in lower case."
    elif report.startswith("Illegal character '\\n'"):
        message = 'This text has no closing quote on its line. Text that runs over several lines goes in """.'
    elif text[: column - 1].rstrip().endswith('"') and text[column - 1 :].count('"') and "=" not in text[column - 1 :]:
        message = """A speech mark has ended this text early. Write it as \\", or put the whole text in '''."""
    elif report.startswith("Cannot declare") and not re.search(r"\b(exits|routes)\s*\]", text):
        first = next((number for number, each in enumerate(lines, 1) if each.strip() == text.strip()), line)
        message = (
            f"This table is declared twice{f', first on line {first}' * (first < line)}. Merge the two, or rename one."
        )
    elif report.startswith("Cannot declare"):
        message += " For a list of tables, such as `exits` or `routes`, head each one with double brackets: [[...]]."
    elif at_end:
        message += " The file may be cut short, or a quote or bracket left open."
    return _refusal(file, message, line, column, text)
