"""Reading a .po file: the game's messages in another language, and a translation of a story's words."""

import gettext
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any, Literal

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from game.scenario.languages import STORY, Catalogue, words_in
from game.scenario.problems import KeyPath, Problem, ScenarioError, key_of
from game.text.grammar import given_forms
from game.text.messages import CONTEXT, FIELD
from game.text.safe import clipped, one_line, printable

TAG = re.compile(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*")
FORMS = "forms"


def refusal(file: str, line: int | None, message: str, severity: Literal["error", "warning"] = "error") -> Problem:
    return Problem((), message, severity, file, line or 1)


def read_catalogue(text: str, file: str) -> Catalog:
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            catalog = read_po(io.StringIO(text), ignore_obsolete=True, abort_invalid=True)
        plural = gettext.c2py(catalog.plural_expr)
        if any(not 0 <= plural(count) < catalog.num_plurals for count in range(200)):
            raise ValueError("its Plural-Forms gives a form that it does not have")
    except PoFileError as error:
        raise ScenarioError([refusal(file, error.lineno + 1, "This line is not valid in a .po file.")]) from None
    except (ValueError, LookupError, ArithmeticError, TypeError, RecursionError) as error:
        raise ScenarioError(
            [refusal(file, 1, f"This catalogue cannot be read: {clipped(one_line(str(error)), 100)}.")]
        ) from None
    if not TAG.fullmatch(tag_of(catalog)):
        raise ScenarioError(
            [refusal(file, 1, 'This catalogue needs a header that names its language: "Language: de\\n".')]
        )
    return catalog


def tag_of(catalog: Catalog) -> str:
    return str(catalog.locale_identifier or "").replace("_", "-")


def is_right_to_left(tag: str) -> bool:
    try:
        return Locale.parse(tag.partition("-")[0]).text_direction == "rtl"
    except (ValueError, UnknownLocaleError):
        return False


def forms_of(text: str | Sequence[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def translated(catalog: Catalog) -> Iterator[Message]:
    return (each for each in catalog if each.id and not each.fuzzy and all(forms_of(each.string)))


def key_of_message(message: Message) -> str:
    return (message.context + CONTEXT if message.context else "") + forms_of(message.id)[0]


def wrong_fields(message: Message) -> set[str]:
    """Those that only one of the two has. A translation may leave out a count, or who."""
    ours, theirs = (
        {f[0] for text in forms_of(each) for f in FIELD.findall(text)} for each in (message.id, message.string)
    )
    return (theirs - ours - ({"count"} if message.pluralizable else set())) | (ours - theirs - {"count", "who"})


def story_entries(data: dict[str, Any]) -> dict[str, tuple[KeyPath, str]]:
    """By their contexts. Each name has one more, in which a translator can give its forms and number."""
    found = {}
    for path, text in words_in(data):
        if text.strip() and path[-2:-1] != (FORMS,):
            found[STORY + key_of(path)] = path, text
        if path[-1] == "name" and path[0] not in ("chapters", "challenges") and text.strip():
            found[STORY + key_of((*path[:-1], FORMS))] = (*path[:-1], FORMS), text
    return found


def _as_keys(path: KeyPath, text: str) -> Iterator[tuple[KeyPath, object]]:
    if path[-1] == FORMS:
        pairs = given_forms(text)
        if numbers := pairs.keys() & {"plural", "singular"}:
            yield (*path[:-1], "plural"), "plural" in numbers
        yield path, {name: form for name, form in pairs.items() if form}
    else:
        yield path, [each.strip() for each in text.split(",")] if path[-1] == "aliases" else text


def compiled_catalogue(text: str, file: str, data: dict[str, Any] | None = None) -> Catalogue:
    """A line whose original has changed since, or whose placeholders are wrong, is left out."""
    catalog, originals = read_catalogue(text, file), story_entries(data or {})
    messages: dict[str, Any] = {}
    story: list[Any] = []
    for message in translated(catalog):
        if not (message.context or "").startswith(STORY):
            if not wrong_fields(message):
                messages[key_of_message(message)] = [printable(each) for each in forms_of(message.string)]
        elif (original := originals.get(message.context or "")) and original[1].split() == str(message.id).split():
            story += _as_keys(original[0], str(message.string))
    tag = tag_of(catalog)
    return {
        "tag": tag,
        "messages": messages,
        "story": story,
        "plural": catalog.plural_expr,
        "is_right_to_left": is_right_to_left(tag),
    }
