"""Blocks to lines of styled text that fit a width. Every piece of text passes through `printable` here."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from game.screen import blocks as b
from game.screen.chart import chart_lines
from game.screen.lines import Styled, styled, width_of, wrapped
from game.screen.trail import trail_lines
from game.text.markup import Paragraph, paragraphs
from game.text.messages import labelled, series
from game.text.safe import one_line

LEAST_LABEL = 18
WIDEST_PROSE = 88


def lay_out(block: b.Block, width: int, plain: bool) -> list[Styled]:
    prose = min(width, WIDEST_PROSE)
    match block:
        case b.Heading():
            text = one_line(block.text)
            spare = prose - width_of(text) - 4
            return styled("heading", wrapped(text, prose) if plain or spare < 2 else [f"── {text} {'─' * spare}"])
        case b.Passage():
            return [
                line for each in paragraphs(block.text, block.has_markup) for line in ([], *_paragraph(each, prose))
            ][1:]
        case b.Note() | b.Status():
            # A line that opens with a signed figure is one of a list.
            listed = ((each, ("  ", " " * 7) if each[:1] in "+−" else ()) for each in block.text.split("\n"))
            return styled("", [line for each, indents in listed for line in wrapped(each, prose, *indents)])
        case b.Echo():
            return styled("number", wrapped(block.text, prose, "> ", "  "))
        case b.Table():
            return _table(block, width)
        case b.Dice():
            return _dice(block, width)
        case b.Trail():
            drawn = None if plain else trail_lines(block, width)
            return drawn or styled("", [line for each in block.in_words for line in wrapped(each, prose, "", "  ")])
        case b.Menu():
            return _menu(block, width, plain)
        case b.Pause():
            return _menu(block.menu, width, plain, numbered=False)
        case b.Bar() | b.Download():
            return []
        case b.Chart():
            fits = not plain and width >= 30
            return styled("", chart_lines(block, prose) if fits else wrapped(block.in_words, prose))
        case b.Diagram():
            lines = (wrapped(text, width, prefix, _under(prefix)) for prefix, text in block.lines)
            return styled("", [line for each in lines for line in each])


def _paragraph(paragraph: Paragraph, width: int) -> list[Styled]:
    lines: list[Styled] = []
    for spans in paragraph:
        text, at = "".join(words for _, words in spans), 0
        stressed = [is_stressed for is_stressed, words in spans for char in words if not char.isspace()]
        indent = " " * (len(text) - len(text.lstrip("\u00a0")))
        for line in wrapped(text, width, indent, indent + "  " * (len(paragraph) > 1)):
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


def _dice(dice: b.Dice, width: int) -> list[Styled]:
    if dice.folded:
        return styled("aside", wrapped(dice.brief, width, "  ", "    ")) if dice.brief else []
    lines = _table(b.Table([roll.cells for roll in dice.rolls]), width, has_figures=False)
    for line, roll in zip(lines, dice.rolls, strict=False):
        if roll.passed is not None and len(line) > 3:
            line[3] = ("pass" if roll.passed else "fail", line[3][1])
    return lines


def _table(table: b.Table, width: int, has_figures: bool = True) -> list[Styled]:
    rows = [[one_line(cell) for cell in row] for row in ([table.header] if table.header else []) + list(table.rows)]
    body = rows[bool(table.header) :]
    numeric = [all(re.fullmatch(r"[<−+]?[\d.,]*%?", cell) for cell in column) for column in zip(*body, strict=False)]
    aligned = _aligned(rows, numeric if has_figures else ())
    if all(width_of("  ".join(row).rstrip()) + 2 <= width for row in aligned):
        lines = [[("", "  "), *(("", cell + "  ") for cell in row)] for row in aligned]
        if table.header:
            lines[0] = [("aside", "  " + "  ".join(aligned[0]))]
        return lines
    told = []
    for row in body:
        named = zip_longest(table.header[1:], row[1:], fillvalue="")
        first = f"{table.header[0]} {row[0]}" if table.header and row[0].isdigit() else row[0]
        rest = ", ".join(f"{name} {cell}".strip() for name, cell in named if cell)
        told += wrapped(f"{first}: {rest}" if rest else first, width, "  ", "    ")
    return styled("", told)


def _columns(options: Sequence[b.Option]) -> list[str]:
    """The figures of each option, under a header."""
    names = list(dict.fromkeys(name for option in options for name, cell in option.cells.items() if cell))
    rows = [names, *([one_line(each.cells.get(name, "")) for name in names] for each in options)]
    is_figure = [all(len(row[at].split()) < 2 for row in rows[1:]) for at in range(len(names))]
    return ["  ".join(row) for row in _aligned(rows, is_figure)] if names else []


def _menu(menu: b.Menu, width: int, plain: bool, numbered: bool = True) -> list[Styled]:
    options, prose = menu.options, min(width, WIDEST_PROSE)
    columns = [] if plain else _columns(options)
    longest = max(width_of(one_line(each.label)) for each in options)
    room = min(longest, width - 7 - max(map(width_of, columns), default=0))
    columns = columns if room >= min(longest, LEAST_LABEL) else []
    indent, footers = "" if plain else "  ", [*menu.footers, *menu.drops]
    # A short footer goes in the empty corner of the table, which saves a line.
    corner = one_line(footers.pop(0)) if columns and menu.footers and width_of(footers[0]) <= room + 3 else ""
    lines = styled("aside", [indent + corner + " " * (room + 5 - width_of(corner)) + each for each in columns[:1]])
    for number, option in enumerate(options, 1):
        mark = f"{number}. " if plain else f"{number:>3}  "
        mark = mark if numbered else ">".rjust(len(mark) - 2 + plain).ljust(len(mark))
        mark = ("* " + mark if plain else "▶" + mark[1:]) if menu.marked == number - 1 else mark
        under = " " * len(mark)
        figures = series(" ".join([name, *cell.split()]) for name, cell in option.cells.items() if cell)
        if columns:
            texts = [under + each for each in wrapped(option.label, room)]
            texts[0] += " " * (room + len(mark) + 2 - width_of(texts[0])) + columns[number]
        elif plain:
            texts = wrapped(labelled(option.label, figures), prose, under)
        else:
            texts = wrapped(option.label, prose, under) + (wrapped(figures, prose, under) if figures else [])
        lines += [[("number", mark), ("", texts[0][len(mark) :])], *styled("", texts[1:])]
        lines += styled("aside", [line for detail in option.details for line in wrapped(detail, prose, under)])
    return lines + styled("aside", [line for each in footers for line in wrapped(each, prose, indent, indent + "  ")])
