"""Small helpers for text that came from a stranger."""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches

# Control characters, the marks that reorder a line, and the lone surrogates of an undecodable file name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(re.sub(r"[ \t\r\n\u2028\u2029]+", " ", text).strip())


def clipped(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    return f"`{clipped(one_line(text))}`"


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def listing(parts: Iterable[str], last: str = "and") -> str:
    *rest, final = list(parts) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def nearest(word: str, known: Iterable[str]) -> str | None:
    # Matching is slow, and a huge file may hold thousands of wrong names.
    folded = {name.casefold()[:60]: name for name, _ in zip(known, range(300), strict=False)}
    close = get_close_matches(word.casefold()[:60], folded, n=1, cutoff=0.65)
    return folded[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message about a wrong name: the nearest right one, or else all of a short list."""
    known = list(known)
    if close := nearest(word, known):
        return f" Did you mean {quoted(close)}?"
    return f" Use {listing(map(quoted, known), 'or')}." if 0 < len(known) <= 14 else ""
