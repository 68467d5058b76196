"""The catalogue that a translator fills in, and what is missing from one."""

import ast
import io
import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import game
from game.narration.stock import obstacles
from game.parser.commands import COMMANDS, TYPED, VERBS
from game.scenario.languages import SHIPPED, STORY, language_for, nearest_tag, shipped_tags, words_in
from game.scenario.library import BUILT_IN_SETTINGS
from game.scenario.problems import Problem
from game.scenario.source import included_path
from game.scenario.story import Story
from game.text.messages import CONTEXT, FIELD
from game.text.safe import quoted
from game.text.template import PRONOUNS
from game.text.words import counted, listing, suggestion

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


def _own(story: Story, tag: str) -> tuple[str, Any] | None:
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
    own = story and _own(story, tag)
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


def catalogue_warnings(story: Story) -> list[Problem]:
    from game.scenario.check.catalogues import forms_of, refusal, story_entries, translated, wrong_fields

    found, originals = list[Problem](), story_entries(story.compiled.file)
    known = {
        "name",
        "bare",
        "owner",
        *PRONOUNS,
        *(path[-1] for path, _text in words_in(story.compiled.file) if path[-2:-1] == ("forms",)),
    }
    for tag in dict.fromkeys([story.file.language, *story.compiled.catalogues]):
        file, catalog = _own(story, tag) or (story.origin, None)
        warn = partial(refusal, file, severity="warning")
        strings = [(each, " ".join(forms_of(each.string))) for each in (translated(catalog) if catalog else ())]
        forms = known.union(*(re.findall(r"(\w+)=", string) for _message, string in strings))
        for message, string in strings:
            original = originals.get(message.context or "")
            for form in {form for _name, form in FIELD.findall(string) if form and "{{" not in string} - forms:
                found.append(
                    warn(
                        message.lineno, f"No name has a form called {quoted(form)}.{suggestion(form, map(str, forms))}"
                    )
                )
            if not (message.context or "").startswith(STORY):
                if wrong := sorted(wrong_fields(message)):
                    fields = listing(quoted("{" + each + "}") for each in wrong)
                    found.append(
                        warn(message.lineno, f"This has the wrong placeholders ({fields}), so the English is used.")
                    )
            elif not original or original[1].split() != forms_of(message.id)[0].split():
                cause = "has changed since it was translated" if original else "is no longer in the story"
                found.append(
                    warn(message.lineno, f"The line {quoted((message.context or '').removeprefix(STORY))} {cause}.")
                )
        language = language_for(tag, story.compiled.catalogues)
        missing = [
            each.one
            for each in game_messages()
            if (each.context + CONTEXT if each.context else "") + each.one not in language.messages
        ]
        if missing and not language.is_english:
            how = f"`chase-game catalogue {tag} --story FILE` writes them all, to fill in."
            found.append(
                warn(
                    1,
                    f"{counted(len(missing), 'message')} will be in English, such as "
                    f"{listing(map(quoted, missing[:3]))}. {how}",
                )
            )
        done = {each.context for each in translated(catalog)} if catalog else set()
        left = [
            key.removeprefix(STORY) for key, (path, _) in originals.items() if key not in done and path[-1] != "forms"
        ]
        if left and tag != story.file.language:
            found.append(
                warn(
                    1,
                    f"{counted(len(left), 'line')} of the story are not translated: {listing(map(quoted, left[:10]))}.",
                )
            )
    return found
