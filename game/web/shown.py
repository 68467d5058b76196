"""Blocks as plain data for the page, which only ever puts them in text nodes."""

from collections.abc import Iterable
from typing import Any, assert_never

from game.screen import blocks as b
from game.session.session import Button, Controls
from game.text.markup import paragraphs
from game.text.safe import one_line

Data = dict[str, Any]


def _lines(texts: Iterable[str]) -> list[str]:
    return list(map(one_line, texts))


def shown(blocks: Iterable[b.Block]) -> list[Data]:
    return [data for block in blocks if (data := _block(block))]


def _block(block: b.Block) -> Data | None:
    match block:
        case b.Heading():
            return {"type": "heading", "text": one_line(block.text), "turn": block.begins_turn}
        case b.Passage():
            return {"type": "passage", "paragraphs": paragraphs(block.text, block.has_markup)}
        case b.Note():
            text = block.text if block.on_page is None else block.on_page
            return {"type": "note", "lines": _lines(text.split("\n"))} if text else None
        case b.Echo():
            return {"type": "echo", "text": one_line(block.text)}
        case b.Pause():
            return _block(b.Echo(block.menu.options[0].label))
        case b.Table():
            return {"type": "table", "rows": list(map(_lines, block.rows)), "header": _lines(block.header)}
        case b.Dice():
            rolls = [{"text": one_line(each.brief), "passed": each.passed} for each in block.rolls if each.brief]
            rows = [_lines(each.cells) for each in block.rolls]
            return (
                {"type": "dice", "rows": rows, "rolls": rolls, "folded": block.folded}
                if rolls or not block.folded
                else None
            )
        case b.Chart():
            words = {"caption": block.caption, "ends": block.ends, "text": block.in_words}
            return {"type": "chart", "values": list(block.values), "top": block.top, **words}
        case b.Diagram():
            return {"type": "list", "lines": [(prefix.strip(), one_line(text)) for prefix, text in block.lines]}
        case b.Menu() | b.Status() | b.Bar() | b.Trail() | b.Download():
            return None  # the controls and the track stand for these
        case _:
            assert_never(block)


def _button(button: Button) -> Data:
    option = button.option
    cells = [(one_line(name), one_line(cell)) for name, cell in option.cells.items() if cell]
    return {"key": button.key, "label": one_line(option.label), "cells": cells, "details": _lines(option.details)}


def controls_data(controls: Controls) -> Data:
    bar, trail = controls.bar or b.Bar(), controls.trail
    words = {"words": one_line(bar.words), "place": one_line(bar.place), "held": _lines([*bar.counters, *bar.held])}
    return {
        "buttons": list(map(_button, controls.buttons)),
        "tricks": [
            {"label": one_line(each.label), "does": one_line(each.does), "buttons": list(map(_button, each.buttons))}
            for each in controls.tricks
        ],
        "notes": _lines(controls.notes),
        "trail": trail
        and {
            "lanes": list(trail.lanes),
            "lane": trail.lane,
            "stretches": [
                [vars(spot) | {"name": one_line(spot.name)} for spot in stretch] for stretch in trail.stretches
            ],
            "words": _lines(trail.in_words),
        },
        "track": {"gap": bar.gap, "progress": bar.progress, "stamina": list(bar.stamina), **words},
        "can": {"undo": controls.can_undo, "hint": controls.can_hint},
    }
