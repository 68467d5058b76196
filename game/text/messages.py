"""Everything that a player reads is a whole message from a gettext catalogue, in Python's brace format.

A catalogue may be a stranger's, so a field can name only a value, or one of a noun's forms.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol, runtime_checkable

FIELD = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
CONTEXT = "\x04"  # between a context and its message, as gettext has it


class Language(NamedTuple):
    tag: str = "en"
    messages: Mapping[str, list[str]] = {}  # the plural forms of each, or its only one
    plural: Callable[[int], int] = lambda count: int(count != 1)
    is_right_to_left: bool = False

    @property
    def is_english(self) -> bool:
        return self.tag.partition("-")[0].casefold() == "en"


ENGLISH = _language = Language()


def speak(language: Language) -> None:
    global _language
    _language = language


def spoken() -> Language:
    return _language


@runtime_checkable
class Declined(Protocol):
    def declined(self, form: str | None) -> str: ...


def _filled(text: str, values: Mapping[str, object]) -> str:
    def field(found: re.Match[str]) -> str:
        value = values.get(found[1], found[0])
        if isinstance(value, int):
            return f"{value:,}".replace("-", "−") if _language.is_english else str(value).replace("-", "−")
        return (
            value if isinstance(value, str) else value.declined(found[2]) if isinstance(value, Declined) else str(value)
        )

    return FIELD.sub(field, text) if values else text


def _(message: str, /, **values: object) -> str:
    return _filled(_language.messages.get(message, [message])[0], values)


def _p(context: str, message: str, /, **values: object) -> str:
    """A message whose English alone does not say what it means."""
    return _filled(_language.messages.get(context + CONTEXT + message, [message])[0], values)


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    forms = _language.messages.get(one)
    text = forms[min(_language.plural(count), len(forms) - 1)] if forms else one if count == 1 else many
    return _filled(text, {"count": count} | values)


def N_(message: str) -> str:
    """Marks a message that is looked up later."""
    return message


def _listed(parts: Iterable[object], last: Callable[[str, str], str]) -> str:
    *rest, final = [_filled("{part}", {"part": part}) for part in parts] or [""]
    return last(series(rest), final) if rest else final


def series(parts: Iterable[str]) -> str:
    return _p("between the parts of a list", ", ").join(filter(None, parts))


def clauses(parts: Iterable[str]) -> str:
    return _p("between clauses", "; ").join(filter(None, parts))


def all_of(parts: Iterable[object]) -> str:
    return _listed(parts, lambda rest, final: _("{first} and {last}", first=rest, last=final))


def one_of(parts: Iterable[object]) -> str:
    return _listed(parts, lambda rest, final: _("{first} or {last}", first=rest, last=final))


def sentence(text: str) -> str:
    """A clause that stands alone."""
    return _("{clause}.", clause=text[:1].upper() + text[1:]) if text else ""


def sentences(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))


def aside(text: str, note: str) -> str:
    return _("{text} ({note})", text=text, note=note) if note else text


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}", label=label, text=text) if text else label
