"""Plain data with named keys: a story's tables, a save's and the record's. It is read by its types."""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import UTC, datetime
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

Reader = Callable[[Any], Any]
Read = TypeVar("Read")
_WANTED = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Key(NamedTuple):
    description: str = ""
    default: Any = ...
    low: float | None = None
    high: float | None = None
    since: int = 1  # the format that it needs
    attribute: str = ""
    kind: Any = None


class Within(NamedTuple):
    """An annotation: the bounds of a number, or of a list's length."""

    low: float
    high: float


class ReadError(ValueError):
    def __init__(self, cause: str) -> None:
        self.cause, self.path = cause, list[object]()

    def __str__(self) -> str:
        return f"`{'.'.join(map(str, self.path))}`: {self.cause}" if self.path else self.cause


class _Keyed:
    """An instance holds only the keys that were given. The defaults are its class's."""

    def __init_subclass__(cls) -> None:
        declared = {name: each for name, each in vars(cls).items() if isinstance(each, Key)}
        cls._declared = declared  # type: ignore[attr-defined]
        for name, key in declared.items():
            setattr(cls, name, key.default)

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def but(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)


@dataclass_transform(kw_only_default=True, frozen_default=True)
class FrozenTable(_Keyed):
    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")


@dataclass_transform(kw_only_default=True)
class Entry(_Keyed):
    """A table that can be changed."""

    def __init__(self, **given: Any) -> None:
        defaults = {key.attribute: copy(key.default) for key in keys_of(type(self)).values() if key.default is not ...}
        super().__init__(**defaults | given)


def keys_of(table: type) -> dict[str, Key]:
    return _keys_of(table)


@cache
def _keys_of(table: type) -> dict[str, Key]:
    """By the names that a file uses, one of which (`pass`) no attribute can have."""
    declared = {name: key for base in reversed(table.__mro__) for name, key in vars(base).get("_declared", {}).items()}
    keys = {}
    for name, kind in get_type_hints(table, include_extras=True).items():
        key = declared.get(name) or Key(default=getattr(table, name, ...))
        keys["pass" if name == "passed" else name] = key._replace(attribute=name, kind=kind)
    return keys


def is_table(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, _Keyed)


def entries(value: object) -> Iterable[tuple[str | int, object]]:
    """The keys and values of a table, a dict or a list."""
    if isinstance(value, _Keyed):
        return ((name, getattr(value, key.attribute)) for name, key in keys_of(type(value)).items())
    return enumerate(value) if isinstance(value, list) else value.items() if isinstance(value, dict) else ()


def as_data(value: Any) -> Any:
    """Without the keys that have no value."""
    if isinstance(value, _Keyed | dict):
        return {key: as_data(each) for key, each in entries(value) if each is not None}
    return list(map(as_data, value)) if isinstance(value, list | tuple) else value


def read_as(kind: type[Read], data: object) -> Read:
    """Raises ReadError."""
    return _reader(kind)(data)  # type: ignore[arg-type,no-any-return]


def _of_type(kind: type, value: Any) -> Any:
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise ReadError(f"This needs {_WANTED[kind]}")
    if type(value) is float and not isfinite(value):
        raise ReadError("This needs an ordinary number")
    return value


def _at(step: object, reader: Reader, value: object) -> Any:
    try:
        return reader(value)
    except ReadError as error:
        error.path.insert(0, step)
        raise


def _instant(value: object) -> datetime:
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(_of_type(str, value))
    except ValueError:
        raise ReadError("This needs a date and time") from None
    if moment.tzinfo is None or not 1970 < moment.year < 9000:
        raise ReadError("This date is out of range, or has no time zone")
    return moment.astimezone(UTC)


def _table_reader(table: type) -> Reader:
    keys = keys_of(table)
    readers = {name: (key.attribute, _reader(key.kind)) for name, key in keys.items()}
    required = {name for name, key in keys.items() if key.default is ...}

    def reader(data: Any) -> Any:
        if not required <= _of_type(dict, data).keys() <= readers.keys():
            missing = sorted(required - data.keys())
            error = ReadError("This key is missing" if missing else "This key is unknown")
            error.path.append((missing or sorted(data.keys() - readers.keys()))[0])
            raise error
        return table(**{readers[name][0]: _at(name, readers[name][1], each) for name, each in data.items()})

    return reader


def _checked(reader: Reader, holds: Callable[[Any], bool], cause: str) -> Reader:
    def checked(value: Any) -> Any:
        if not holds(found := reader(value)):
            raise ReadError(cause)
        return found

    return checked


@cache
def _reader(kind: Any) -> Reader:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Literal:
        return _checked(lambda v: v, lambda v: type(v) is not bool and v in inner, f"This must be one of {list(inner)}")
    if origin is Annotated:
        reader = _reader(inner[0])
        for low, high in (each for each in inner if isinstance(each, Within)):
            cause = f"This, or its length, must be from {low:g} to {high:g}"
            return _checked(reader, lambda v: low <= (len(v) if isinstance(v, list) else v) <= high, cause)  # noqa: B023
        return reader
    readers = [_reader(each) for each in inner if each is not NoneType]
    if origin in (Union, UnionType):
        return lambda value: None if value is None else readers[0](value)
    if origin is list:
        return lambda value: [_at(at, readers[0], each) for at, each in enumerate(_of_type(list, value))]
    if origin is dict:
        return lambda value: {name: _at(name, readers[1], each) for name, each in _of_type(dict, value).items()}
    if origin is tuple:
        sized = _checked(lambda v: _of_type(list, v), lambda v: len(v) == len(inner), f"This needs {len(inner)} parts")
        return lambda value: tuple(_at(at, readers[at], each) for at, each in enumerate(sized(value)))
    return _instant if kind is datetime else _table_reader(kind) if is_table(kind) else lambda v: _of_type(kind, v)
