"""Draws the README's pictures from the real game in a real terminal: `python -m docs.make_screenshots`."""

import os
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.support.terminal import PROMPTS, Terminal

CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 18, 14
PAPER, INK = "#1c1e24", "#e4e2dc"
COLOURS = {"magenta": "#d7a2e8", "green": "#8fd18a", "red": "#ee8f86"}
SEED = 1


def svg(screen):
    width, height = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" font-size="14"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" xml:space="preserve">',
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
    ]
    for row in range(screen.lines):
        cells, x, y = (
            [screen.buffer[row][column] for column in range(screen.columns)],
            MARGIN,
            MARGIN + row * CELL_HEIGHT,
        )
        for (colour, bold, reverse), run in groupby(cells, lambda cell: (cell.fg, cell.bold, cell.reverse)):
            text = "".join(cell.data for cell in run)
            length = len(text) * CELL_WIDTH
            if reverse:
                parts.append(f'<rect x="{x:.1f}" y="{y}" width="{length:.1f}" height="{CELL_HEIGHT}" fill="{INK}"/>')
            if shown := text.rstrip():
                style = f'fill="{PAPER if reverse else COLOURS.get(colour, INK)}"' + ' font-weight="bold"' * bold
                size = f'textLength="{len(shown) * CELL_WIDTH:.1f}"'
                parts.append(f'<text x="{x:.1f}" y="{y + 14}" {size} {style}>{escape(shown)}</text>')
            x += length
    return "\n".join([*parts, "</svg>\n"])


def shoot(terminal, name):
    Path(__file__).with_name(f"{name}.svg").write_text(svg(terminal.screen), encoding="utf-8")


def main():
    terminal = Terminal("play", "forest_escape", "--seed", SEED).to_a_question().type("2\r").to_a_question()
    shoot(terminal.until(lambda: "gap" in terminal.screen.display[-1]), "play")
    while "Play again" not in terminal.text:
        terminal.type("1\r").to_a_question()
    terminal.child.close(force=True)
    review = Terminal("review", rows=38)
    shoot(review.until(lambda: review.line in PROMPTS), "review")
    drawn = Terminal("map", "forest_escape", rows=28)
    drawn.exit_status()
    shoot(drawn, "map")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHASE_GAME_SAVES"] = folder
        main()
