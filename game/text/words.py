"""Lists, counts and near misses, in English."""

from collections.abc import Iterable

from game.text.messages import _, one_of
from game.text.safe import quoted


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(parts: Iterable[str], last: str = "and") -> str:
    *rest, final = list(parts) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # seldom needed

    # Matching is slow, and a huge file may hold thousands of wrong names.
    folded = {name.casefold()[:60]: name for name, _ in zip(known, range(300), strict=False)}
    close = get_close_matches(word.casefold()[:60], folded, n=1, cutoff=0.65)
    return folded[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message about a wrong name: the nearest right one, or else all of a short list."""
    known = list(known)
    if close := nearest(word, known):
        return " " + _("Did you mean {word}?", word=quoted(close))
    return " " + _("Use {words}.", words=one_of(map(quoted, known))) if 0 < len(known) <= 14 else ""
