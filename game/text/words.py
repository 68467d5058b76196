"""Lists, counts and near misses, in English."""

from collections.abc import Iterable
from difflib import get_close_matches

from game.text.safe import quoted


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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
