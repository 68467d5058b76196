"""The little markup that prose may have: `*emphasis*`, and `| ` before a line that keeps its break."""

import re

from game.text.safe import one_line

Phrase = tuple[bool, str]  # whether it is emphasised, and its text
Paragraph = list[list[Phrase]]  # lines

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"  # scripts with no spaces between words
_LETTER = rf"[^\W\d_{_WIDE}]"
# Within a word it must be round letters alone, so that 2*3*4 stays as typed.
_EMPHASIS = re.compile(
    rf"(?:(?<![\w*])|(?<=[{_WIDE}])|(?<={_LETTER})(?=\*{_LETTER}+\*))\*([^\s*](?:[^*]*[^\s*])?)\*(?![\d*])"
)
_VERSE = re.compile(r"^[ \t]*\|(?: |$)", re.MULTILINE)
_BETWEEN_WIDE = re.compile(rf"(?<=[{_WIDE}])[ \t]*\n[ \t]*(?=[{_WIDE}])")


def _is_stressed(before: str) -> bool:
    """Whether emphasis has been opened in this paragraph, and not yet closed."""
    return bool(re.search(r"(?<![\w*])\*(?![\s*])|(?<![\w*])\*$", _EMPHASIS.sub("", re.split(r"\n\s*\n", before)[-1])))


def fitted(part: str, before: str) -> str:
    """A part as it goes into a passage: its verse on lines of its own, and no emphasis within emphasis."""
    if "*" in part and _is_stressed(before):
        part = _EMPHASIS.sub(r"\1", part)
    return "\n" * bool(_VERSE.match(part)) + part + "\n" * bool(_VERSE.match(part.rpartition("\n")[2]))


def closed_up(before: str, after: str) -> tuple[str, str]:
    """The two sides of an empty part, without the space that it leaves inside punctuation or emphasis."""
    if after[0] in ",.;:!?)”’" or (after[0] == "*" and _is_stressed(before)):
        return before.rstrip(" "), after
    opens = before[-1:] in ("(", "“", "‘") or (before.endswith("*") and _is_stressed(before))
    return before, after.lstrip(" ") if opens else after


def stray_marks(text: str) -> bool:
    """Whether it has asterisks that look like emphasis, and will be shown as typed."""
    left = (_EMPHASIS.sub(r"\1", each) for each in re.split(r"\n\s*\n", text))
    return any(re.search(r"(?<![\w*])\*+[^\W\d]|[^\W\d][.,!?]?\*+(?![\w*])", each) for each in left)


def is_marked_up(text: str) -> bool:
    return bool(_EMPHASIS.search(text) or _VERSE.search(text))


def unmarked(text: str) -> str:
    return _EMPHASIS.sub(r"\1", _VERSE.sub("", text))


def paragraphs(text: str, has_markup: bool) -> list[Paragraph]:
    """Safe to print. Without `has_markup`, a paragraph is one line and nothing is emphasised."""
    text = re.sub(r"(?m)^[ \t]*\|[ \t]*$", "", text) if has_markup else text  # an empty line of verse ends a stanza
    found = [_BETWEEN_WIDE.sub("", each) for each in re.split(r"\n\s*\n", text) if each.strip()]
    return [_lines(each) if has_markup else [[(False, one_line(each))]] for each in found]


def _lines(paragraph: str) -> Paragraph:
    def verse(line: re.Match[str]) -> str:
        return "\0" + "\u00a0" * min(len(line[1]), 20) + line[2] + "\0"

    broken = re.sub(r"(?m)^[ \t]*\| ( *)(.*)$", verse, paragraph.replace("\0", "\ufffd"))
    lines_given = (line for line in broken.split("\0") if line.strip())
    joined = "\n".join(line[: len(line) - len(line.lstrip("\u00a0"))] + one_line(line) for line in lines_given)
    lines: Paragraph = [[]]
    for index, piece in enumerate(_EMPHASIS.split(joined)):
        for count, words in enumerate(piece.split("\n")):
            lines += [[]] * bool(count)
            lines[-1] += [(index % 2 == 1, words)] * bool(words)
    return lines
