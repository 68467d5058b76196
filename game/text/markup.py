"""The little markup that prose may have: `*emphasis*`, and `| ` before a line that keeps its break."""

import re

from game.text.safe import one_line

Phrase = tuple[bool, str]  # whether it is emphasised, and its text
Paragraph = list[list[Phrase]]  # lines

_EMPHASIS = re.compile(r"(?<![\w*])\*([^\s*](?:[^*]*[^\s*])?)\*(?![\w*])")
_VERSE = re.compile(r"^[ \t]*\|(?: |$)", re.MULTILINE)


def has_markup(text: str) -> bool:
    return bool(_EMPHASIS.search(text) or _VERSE.search(text))


def unmarked(text: str) -> str:
    return _EMPHASIS.sub(r"\1", _VERSE.sub("", text))


def paragraphs(text: str, marked: bool) -> list[Paragraph]:
    """Safe to print. Without `marked`, a paragraph is one line and nothing is emphasised."""
    found = [each for each in re.split(r"\n\s*\n", text) if each.strip()]
    return [_lines(each) if marked else [[(False, one_line(each))]] for each in found]


def _lines(paragraph: str) -> Paragraph:
    broken = re.sub(r"(?m)^[ \t]*\|(?: (.*)|)$", "\0\\1\0", paragraph.replace("\0", "\ufffd"))
    joined = "\n".join(one_line(line) for line in broken.split("\0") if line.strip())
    lines: Paragraph = [[]]
    for index, piece in enumerate(_EMPHASIS.split(joined)):
        for count, words in enumerate(piece.split("\n")):
            lines += [[]] * bool(count)
            lines[-1] += [(index % 2 == 1, words)] * bool(words)
    return lines
