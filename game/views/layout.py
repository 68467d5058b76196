"""Blocks to lines of styled text that fit a width. Every piece of text passes through `printable` here."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from wcwidth import wcswidth, wrap

from game.narration import blocks as b
from game.text.markup import Paragraph, paragraphs
from game.text.safe import one_line
from game.views.chart import chart_lines

Styled = list[tuple[str, str]]  # pieces of style and text
WIDEST_PROSE = 88


def width_of(text: str) -> int:
    return len(text) if text.isascii() else int(wcswidth(text))


def wrapped(text: str, width: int, first: str = "", rest: str | None = None) -> list[str]:
    text, rest = one_line(text), first if rest is None else rest
    if width_of(first + text) <= width:
        return [first + text]
    if max(len(first), len(rest)) > width // 2:  # a deep indent would leave no room for words
        first, rest = first[-(width // 2) :], rest[-(width // 2) :]
    text = re.sub(r"\S{1000}", r"\g<0> ", text)  # wrapping one word takes time that grows with its length squared
    return list(wrap(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False))


def _styled(style: str, lines: Sequence[str]) -> list[Styled]:
    return [[(style, line)] for line in lines]


def lay_out(block: b.Block, width: int, plain: bool) -> list[Styled]:
    prose = min(width, WIDEST_PROSE)
    match block:
        case b.Heading():
            text = one_line(block.text)
            spare = prose - width_of(text) - 4
            return _styled("heading", wrapped(text, prose) if plain or spare < 2 else [f"── {text} {'─' * spare}"])
        case b.Passage():
            return [line for each in paragraphs(block.text, block.marked) for line in ([], *_paragraph(each, prose))][
                1:
            ]
        case b.Note() | b.Status():
            # A line that opens with a signed figure is one of a list.
            listed = ((each, ("  ", " " * 7) if each[:1] in "+−" else ()) for each in block.text.split("\n"))
            return _styled("", [line for each, indents in listed for line in wrapped(each, prose, *indents)])
        case b.Echo():
            return _styled("number", wrapped(block.text, prose, "> ", "  "))
        case b.Table():
            return _table(block, width)
        case b.Menu():
            return _menu(block, width, plain)
        case b.Pause():
            return _menu(block.menu, width, plain, numbered=False)
        case b.Bar():
            return []
        case b.Chart():
            fits = not plain and width >= 30
            return _styled("", chart_lines(block, prose) if fits else wrapped(block.in_words, prose))
        case b.Diagram():
            lines = (wrapped(text, width, prefix, _under(prefix)) for prefix, text in block.lines)
            return _styled("", [line for each in lines for line in each])


def _paragraph(paragraph: Paragraph, width: int) -> list[Styled]:
    lines: list[Styled] = []
    for spans in paragraph:
        text, at = "".join(words for _, words in spans), 0
        stressed = [is_stressed for is_stressed, words in spans for char in words if not char.isspace()]
        for line in wrapped(text, width, "", "  " * (len(paragraph) > 1)):
            if not any(stressed):
                lines.append([("", line)])
                continue
            # Wrapping moves only spaces, so the other letters keep their order.
            styles = []
            for char in line:
                styles.append("emphasis" * (at < len(stressed) and stressed[at] and not char.isspace()))
                at += not char.isspace()
            runs = groupby(zip(styles, line, strict=True), key=lambda each: each[0])
            lines.append([(style, "".join(char for _, char in run)) for style, run in runs])
    return lines


def _under(prefix: str) -> str:
    return re.sub("[^│]", " ", re.sub("[├┌]", "│", prefix)) + "  "


def _aligned(rows: Sequence[Sequence[str]], right: Sequence[bool] = ()) -> list[list[str]]:
    """Cells padded to their columns. The last cell of a short row may run on."""
    longest = max(map(len, rows))
    measured = [row if len(row) == longest else row[:-1] for row in rows]
    widths = [max(map(width_of, column)) for column in zip_longest(*measured, fillvalue="")]
    padded = []
    for row in rows:
        gaps = (" " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=False))
        padded.append([gap + cell if r else cell + gap for cell, gap, r in zip_longest(row, gaps, right[: len(row)])])
    return padded


def _verdict_style(cell: str) -> str:
    return {"pass": "pass", "fail": "fail"}.get(cell[:4], "")


def _table(table: b.Table, width: int) -> list[Styled]:
    rows = [[one_line(cell) for cell in row] for row in ([table.header] if table.header else []) + list(table.rows)]
    body = rows[bool(table.header) :]
    numeric = [
        all(re.fullmatch(r"[<−+]?[\d.,]*%?|best", cell) for cell in column) for column in zip(*body, strict=False)
    ]
    aligned = _aligned(rows, () if table.is_dice else numeric)
    if all(width_of("  ".join(row).rstrip()) + 2 <= width for row in aligned):
        lines = [
            [("", "  "), *((_verdict_style(cell) * table.is_dice, cell + "  ") for cell in row)] for row in aligned
        ]
        if table.header:
            lines[0] = [("aside", "  " + "  ".join(aligned[0]))]
        return lines
    told = []
    for row in body:
        named = zip_longest(table.header[1:], row[1:], fillvalue="")
        first = f"{table.header[0]} {row[0]}" if table.header and row[0].isdigit() else row[0]
        rest = ", ".join(f"{name} {cell}".strip() for name, cell in named if cell)
        told += wrapped(f"{first}: {rest}" if rest else first, width, "  ", "    ")
    return _styled("", told)


def _columns(options: Sequence[b.Option], briefly: bool) -> list[list[str]]:
    """With a header. `briefly` makes room for a long label, by giving a difficulty without its kind."""
    names = list(dict.fromkeys(name for option in options for name, cell in option.cells.items() if cell))
    rows = [["", *names], *([one_line(each.label), *(each.cells.get(name, "") for name in names)] for each in options)]
    if briefly and "difficulty" in names:
        at = 1 + names.index("difficulty")
        for row in rows:
            row[at] = "diff" if row is rows[0] else "".join(row[at].split()[:1])
    is_figure = (all(len(row[at].split()) < 2 for row in rows[1:]) for at in range(1, len(rows[0])))
    return _aligned(rows, [False, *is_figure])


def _menu(menu: b.Menu, width: int, plain: bool, numbered: bool = True) -> list[Styled]:
    options, prose = menu.options, min(width, WIDEST_PROSE)
    tables = (_columns(options, briefly) for briefly in (False, True))
    fitting = [each for each in tables if len(each[0]) > 1 and width_of("  ".join(each[0])) + 5 <= width]
    in_columns = bool(fitting) and not plain
    aligned = fitting[0] if in_columns else _columns(options, briefly=False)
    lines = _styled("aside", [" " * 5 + "  ".join(aligned[0])] * in_columns)
    for number, (option, row) in enumerate(zip(options, aligned[1:], strict=True), 1):
        mark = f"{number}. " if plain else f"{number:>3}  "
        mark = mark if numbered else ">".rjust(len(mark) - 2 + plain).ljust(len(mark))
        indent = " " * len(mark)
        figures = ", ".join(f"{name} {cell.strip()}" for name, cell in option.cells.items() if cell)
        if in_columns:
            texts = [indent + "  ".join(row)]
        elif plain:
            texts = wrapped(f"{option.label}: {figures}" if figures else option.label, prose, indent)
        else:
            texts = wrapped(option.label, prose, indent) + (wrapped(figures, prose, indent) if figures else [])
        lines += [[("number", mark), ("", texts[0][len(mark) :])], *_styled("", texts[1:])]
        lines += _styled("aside", [line for detail in option.details for line in wrapped(detail, prose, indent)])
    indent = "" if plain else " " * 5
    return lines + _styled(
        "aside", [line for each in (*menu.footers, *menu.drops) for line in wrapped(each, prose, indent, indent + "  ")]
    )


def as_text(lines: Sequence[Styled]) -> str:
    return "".join("".join(text for _, text in line).rstrip() + "\n" for line in lines)
