"""The story so far, as text or Markdown."""

import re
from collections.abc import Sequence

from game.scenario.text import one_line
from game.story import blocks as b
from game.story.account import account
from game.story.narrator import Narrator
from game.ui.layout import as_text, lay_out

WIDTH = 79


def transcript(narrator: Narrator, markdown: bool) -> str:
    blocks = [*narrator.catch_up(), *(account(narrator.game) if narrator.game.waiting is None else ())]
    if markdown:
        return _as_markdown(blocks)
    return "\n".join(as_text(lay_out(block, WIDTH, plain=True)) for block in blocks)


def _escaped(text: str) -> str:
    """A story's text stays text: nothing in it becomes markup."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]|^[-+=]", r"\\\g<0>", one_line(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _as_markdown(blocks: Sequence[b.Block]) -> str:
    parts: list[str] = []
    for block in blocks:
        if isinstance(block, b.Heading):
            parts.append(f"{'##' if parts else '#'} {_escaped(block.text)}\n")
        elif isinstance(block, b.Passage | b.Note | b.Status):
            paragraphs = re.split(r"\n\s*\n" if isinstance(block, b.Passage) else r"\n", block.text)
            parts += [f"{_escaped(paragraph)}\n" for paragraph in paragraphs]
        elif isinstance(block, b.Echo):
            parts.append(f"> {_escaped(block.text)}\n")
        else:
            lines = as_text(lay_out(block, WIDTH, plain=True)).splitlines()
            parts.append("".join(f"    {line}\n" for line in lines))
    return "\n".join(parts)
