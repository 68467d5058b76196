"""Lines of styled text, and how wide they are."""

import re
from collections.abc import Sequence

from game.text.safe import one_line

Styled = list[tuple[str, str]]  # pieces of style and text


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import

    return int(wcswidth(text))


def clip(text: str, start: int, end: int) -> str:
    from wcwidth import clip

    return str(clip(text, start, end))


def wrapped(text: str, width: int, first: str = "", rest: str | None = None) -> list[str]:
    text, rest = one_line(text), first if rest is None else rest
    if width_of(first + text) <= width:
        return [first + text]
    if max(len(first), len(rest)) > width // 2:  # a deep indent would leave no room for words
        first, rest = first[-(width // 2) :], rest[-(width // 2) :]
    from wcwidth import wrap

    text = re.sub(r"\S{1000}", r"\g<0> ", text)  # wrapping one word takes time that grows with its length squared
    return list(wrap(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False))


def styled(style: str, lines: Sequence[str]) -> list[Styled]:
    return [[(style, line)] for line in lines]


def as_text(lines: Sequence[Styled]) -> str:
    return "".join("".join(text for _, text in line).rstrip() + "\n" for line in lines)
