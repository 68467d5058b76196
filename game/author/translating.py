"""The catalogue that a translator fills in."""

import ast
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import game
from game.narration.stock import obstacles
from game.parser.commands import COMMANDS, TYPED, VERBS
from game.scenario.languages import SHIPPED, nearest_tag, shipped_tags
from game.scenario.library import BUILT_IN_SETTINGS
from game.scenario.source import included_path
from game.scenario.story import Story

_MARKERS = {"_": (None, 0, None), "N_": (None, 0, None), "_p": (0, 1, None), "_n": (None, 0, 1)}  # context, one, many
HEADER = """\
# Words for chase-game. Keep each {field}; {who.dative} picks a form that the story gives that name.
# "typed" and "command" entries are lists of words that a player may type, with spaces between.
# A `forms` entry is like: plural; dative=den Förstern; bare=Förster"""


class Wording(NamedTuple):
    context: str | None
    one: str
    many: str | None = None


def _in_call(call: ast.Call) -> Iterator[Wording]:
    name = getattr(call.func, "id", "")
    texts = [
        each.value if isinstance(each, ast.Constant) and isinstance(each.value, str) else None for each in call.args
    ]
    if name == "told" and len(texts) == 4 and texts[1] and texts[2]:
        yield from (Wording(None, texts[1]), Wording(None, texts[2], texts[3]))
    elif name in _MARKERS:
        context, one, many = (None if at is None else texts[at] for at in _MARKERS[name])
        yield from [Wording(context, one, many)] if one else []


@cache
def game_messages() -> dict[Wording, str]:
    """Each with the module that it is first in."""
    root, found = Path(game.__file__).parent, dict[Wording, str]()
    for path in sorted(root.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
        for wording in (each for call in sorted(calls, key=lambda call: call.lineno) for each in _in_call(call)):
            found.setdefault(wording, path.relative_to(root).as_posix())
    for name in (*COMMANDS, *VERBS):
        found[Wording("command", TYPED[name])] = "parser/commands.py"
    for setting in BUILT_IN_SETTINGS:
        found |= {
            Wording(None, row["name"]): "narration/obstacles" for row in obstacles(setting).values() if "name" in row
        }
    plurals = {(each.context, each.one) for each in found if each.many}
    return dict(
        sorted(((each, at) for each, at in found.items() if each.many or each[:2] not in plurals), key=lambda e: e[1])
    )


def own_catalogue(story: Story, tag: str) -> tuple[str, Any] | None:
    from game.scenario.check.catalogues import read_catalogue, tag_of  # Babel is slow to import

    files = (
        (included_path(story.origin, name), text)
        for name, text in story.source.included.items()
        if name.casefold().endswith(".po")
    )
    read = ((file, read_catalogue(text, file)) for file, text in files)
    return next((each for each in read if tag_of(each[1]).casefold() == tag.casefold()), None)


def catalogue_text(tag: str, story: Story | None) -> str:
    """With all that is translated already. A line whose original has changed is marked fuzzy."""
    from babel.messages.catalog import Catalog
    from babel.messages.pofile import write_po

    from game.scenario.check.catalogues import forms_of, read_catalogue, story_entries

    catalog = Catalog(locale=tag.replace("-", "_"), header_comment=HEADER, project="chase-game", fuzzy=False)
    is_shipped = not story and tag.casefold() in shipped_tags()
    known = (SHIPPED / f"{tag.casefold()}.po").read_text(encoding="utf-8") if is_shipped else None
    own = story and own_catalogue(story, tag)
    old = own[1] if own else read_catalogue(known, f"{tag}.po") if known else Catalog()
    if own or known:
        catalog.mime_headers = [("Plural-Forms", old.plural_forms)]
    for (context, one, many), module in game_messages().items():
        before = old.get(one, context)
        if before or not (story and nearest_tag(tag, shipped_tags())):
            blank = ("",) * catalog.num_plurals if many else ""
            catalog.add(
                (one, many) if many else one, before.string if before else blank, [(module, 0)], context=context
            )
    by_context = {each.context: each for each in old}
    for context, (_, text) in (
        story_entries(story.compiled.file).items() if story and tag != story.file.language else ()
    ):
        before = by_context.get(context)
        is_stale = before and (before.fuzzy or forms_of(before.id)[0].split() != text.split())
        catalog.add(text, before.string if before else "", flags=["fuzzy"] * bool(is_stale), context=context)
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}
    write_po(stream := io.BytesIO(), catalog, width=0)
    placeholders = (
        rb'(?m)^"(Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Translator|Language-Team|Generated-By).*\n'
    )
    return re.sub(placeholders, b"", stream.getvalue()).decode()
