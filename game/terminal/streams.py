"""Standard streams that never fail on a character, and signals that leave the terminal as they found it."""

import codecs
import io
import signal
import sys
import unicodedata
from functools import cache

_IN_ASCII = dict(zip("−–—─│├┌└·▶●○■□▁▂▃▄▅▆▇█“”‘’×→↺…", "----||,`.>*o#_...::###\"\"''x>@.", strict=True))


MOST_LINE = 100_000


def read_line() -> str:
    """Of a line past the limit, only its start: the rest is never taken for another."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader) and not stream.isatty():
        _heed_bom(stream, stream.buffer)
    line = rest = stream.readline(MOST_LINE) if stream else ""
    while len(rest) == MOST_LINE and not rest.endswith("\n"):
        rest = stream.readline(MOST_LINE)
    return line


@cache
def _heed_bom(stream: io.TextIOWrapper, buffer: io.BufferedReader) -> None:
    """On Windows a pipe is in the ANSI code page, whatever is sent down it."""
    if buffer.peek(3).startswith(codecs.BOM_UTF8):
        stream.reconfigure(encoding="utf-8-sig", errors="replace")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _IN_ASCII.get(char) or bare or "?", error.start + 1


def _exit_on(number: int, frame: object) -> None:
    raise SystemExit(128 + number)


def prepare_streams() -> None:
    codecs.register_error("nearest", _nearest_ascii)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "nearest"), (sys.stderr, "nearest")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def unwind_on_signals() -> None:
    """Left alone, these would skip every `finally`, and leave the terminal raw."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _exit_on)
