"""The story so far, as text or Markdown."""

import re
from collections.abc import Sequence

from game.screen import blocks as b
from game.screen.layout import lay_out
from game.screen.lines import as_text
from game.text.markup import Phrase, paragraphs
from game.text.safe import printable
from game.views.play.summary import summary
from game.views.play.telling import Telling

WIDTH = 79


def transcript(telling: Telling, markdown: bool) -> str:
    told = (
        block
        for block in telling.catch_up()
        if not (isinstance(block, b.Bar) or (isinstance(block, b.Note) and block.tip))
    )
    blocks = [*told, *(summary(telling.game) if telling.game.waiting is None else ())]
    if markdown:
        return _as_markdown(blocks)
    return "\n".join(as_text(lay_out(block, WIDTH, plain=True)) for block in blocks)


def _escaped(text: str) -> str:
    """A story's text stays text: nothing in it becomes markup."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]|^[-+=]", r"\\\g<0>", re.sub(r"\s+", " ", printable(text)))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _marked(spans: list[Phrase]) -> str:
    return "".join(f"*{_escaped(words)}*" if is_stressed else _escaped(words) for is_stressed, words in spans)


def _as_markdown(blocks: Sequence[b.Block]) -> str:
    parts: list[str] = []
    for block in blocks:
        if isinstance(block, b.Heading):
            parts.append(f"{'##' if parts else '#'} {_escaped(block.text)}\n")
        elif isinstance(block, b.Passage):
            parts += ["\\\n".join(map(_marked, each)) + "\n" for each in paragraphs(block.text, block.has_markup)]
        elif isinstance(block, b.Note | b.Status):
            parts += [f"{_escaped(line)}\n" for line in block.text.split("\n")]
        elif isinstance(block, b.Echo):
            parts.append(f"> {_escaped(block.text)}\n")
        else:
            lines = as_text(lay_out(block, WIDTH, plain=True)).splitlines()
            parts.append("".join(f"    {line}\n" for line in lines))
    return "\n".join(parts)
