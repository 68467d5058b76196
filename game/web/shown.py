"""Blocks as plain data for the page, which only ever puts them in text nodes."""

from collections.abc import Iterable
from typing import Any, assert_never

from game.narration import blocks as b
from game.narration.dice_rows import folded
from game.text.markup import paragraphs
from game.text.safe import one_line
from game.views.tips import TIPS

Data = dict[str, Any]
# What the tips about typing come to where there are buttons, by how each begins.
_TIPS = {
    TIPS[topic].partition("{")[0]: words
    for topic, words in {
        "route": "Pick a route. Pass, and you gain ground.",
        "reply": "Pick a way. Pass, and you gain ground; close the gap to win.",
        "push": "A push spends 1 stamina to roll two d20s and keep the higher.",
        "drop": "You can drop something as you run.",
        "bar": "The track at the top shows the gap, your progress through this place, and your stamina.",
    }.items()
}


def _lines(texts: Iterable[str]) -> list[str]:
    return list(map(one_line, texts))


def _for_buttons(line: str) -> str:
    return next((words for start, words in _TIPS.items() if line.startswith(start)), line)


def shown(blocks: Iterable[b.Block]) -> list[Data]:
    return [data for block in blocks if (data := _block(block))]


def _block(block: b.Block) -> Data | None:
    match block:
        case b.Heading():
            return {"type": "heading", "text": one_line(block.text), "turn": block.begins_turn}
        case b.Passage():
            return {"type": "passage", "paragraphs": paragraphs(block.text, block.marked)}
        case b.Note():
            return {"type": "note", "lines": _lines(map(_for_buttons, block.text.split("\n")))}
        case b.Echo():
            return {"type": "echo", "text": one_line(block.text)}
        case b.Pause():
            return _block(b.Echo(block.menu.options[0].label))
        case b.Table():
            rows, brief = list(map(_lines, block.rows)), folded(block) if block.is_dice else []
            if brief and isinstance(brief[0], b.Table):
                return {"type": "dice", "rows": rows, "text": one_line(brief[0].rows[0][0])}
            return {"type": "table", "rows": rows, "header": _lines(block.header)}
        case b.Chart():
            words = {"caption": block.caption, "ends": block.ends, "text": block.in_words}
            return {"type": "chart", "values": list(block.values), "top": block.top, **words}
        case b.Diagram():
            return {"type": "list", "lines": [(prefix.strip(), one_line(text)) for prefix, text in block.lines]}
        case b.Menu() | b.Status() | b.Bar():
            return None  # the controls and the track stand for these
        case _:
            assert_never(block)


def option_data(option: b.Option) -> Data:
    cells = [(one_line(name), one_line(cell)) for name, cell in option.cells.items() if cell]
    return {"label": one_line(option.label), "cells": cells, "details": _lines(option.details)}


def track_data(bar: b.Bar) -> Data:
    words = {"words": one_line(bar.words), "place": one_line(bar.place), "held": _lines(bar.held)}
    return {"gap": bar.gap, "progress": bar.progress, "stamina": list(bar.stamina), **words}
