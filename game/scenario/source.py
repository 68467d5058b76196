"""A file's bytes to TOML data, with a named cause for each way that this goes wrong."""

import re
from pathlib import Path
from typing import Any

import tomli

from game.scenario.problems import Problem, ScenarioError

MOST_BYTES = 1024 * 1024
MOST_KEY_PARTS = 32
# tomli takes time that grows with the square of a dotted key's length.
_LONG_KEY = re.compile(
    rf"""(?:^|[{{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}""",
    re.MULTILINE,
)


def _refusal(file: str, message: str, line: int = 1, column: int = 1, source_line: str = "") -> ScenarioError:
    return ScenarioError([Problem((), message, "error", file, line, column, source_line)])


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(most_bytes + 1)
    except OSError as error:
        raise _refusal(str(path), f"The file cannot be read: {error.strerror}.") from None
    return _decoded(data, str(path), most_bytes)


def as_source(text: str, name: str) -> str:
    """Text as if it had been read from a file."""
    return _decoded(text.encode(errors="replace"), name, MOST_BYTES)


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
