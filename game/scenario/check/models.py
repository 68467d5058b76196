"""The scenario's tables as pydantic models, which check a file and expand its shorthands."""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator

from game.scenario.conditions import tidy_condition
from game.scenario.fields import CHASE_BONUSES, Ends, Line, Shorthand
from game.tables import FrozenTable, Within, is_table, keys_of
from game.text.safe import quoted
from game.text.words import suggestion

# Only the whole file's validator is ever needed, and building the others would slow the launch.
_CONFIG = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _folded(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def fold_keys(table: object) -> object:
    if not isinstance(table, dict):
        return table
    folded = {_folded(key): value for key, value in table.items()}
    if len(folded) < len(table):
        raise ValueError("Two keys here differ only in letter case, and so name the same thing.")
    return folded


def ends_of(value: Any) -> list[int] | None:
    """A number or a range as [low, high], if it is either."""
    ends = value if isinstance(value, list) else [value, value]
    return ends if len(ends) == 2 and all(type(end) is int for end in ends) else None


def _span(least: int, most: int) -> BeforeValidator:
    def span(value: object) -> list[int]:
        if (ends := ends_of(value)) is None:
            raise ValueError("This needs a whole number, or two as [low, high], with no quotes.")
        if ends[0] > ends[1]:
            raise ValueError("In [low, high] the low number comes first.")
        if ends[0] < least or ends[1] > most:
            raise ValueError(f"This must be from {least} to {most}.")
        return ends

    # Not a tuple, which becomes `prefixItems`: Taplo reads Draft 4, and ignores that.
    end: Any = Annotated[int, Field(ge=least, le=most)]
    return BeforeValidator(span, json_schema_input_type=end | Annotated[list[end], Field(min_length=2, max_length=2)])


def _chase_bonus(value: object) -> object:
    if not isinstance(value, str) or value.lstrip("+-").isdigit():
        return value
    if (word := value.strip().casefold()) not in CHASE_BONUSES:
        raise ValueError(f"{quoted(value)} is not a chase bonus.{suggestion(value, CHASE_BONUSES)}")
    return CHASE_BONUSES[word]


def _lines(value: object) -> object:
    lines = [value] if isinstance(value, str | dict) else value
    if not isinstance(lines, list):
        raise ValueError("This needs text in quotes, or a list of lines.")
    return [{"text": line} if isinstance(line, str) else line for line in lines]


_Bonus = Annotated[int, Field(ge=-6, le=6)]
_BonusWord: Any = Literal.__getitem__(tuple(CHASE_BONUSES))


def _has_words(line: BaseModel) -> BaseModel:
    if len(line.model_fields_set & {"text", "also"}) != 1:
        raise ValueError("The key `text` is required, or else `also`, but not both.")
    return line


def _validators(note: object) -> list[object]:
    match note:
        case Ends():
            return [_span(*note)]
        case Within():
            return [Field(ge=note.low, le=note.high)]
        case Shorthand.FOLDED | Shorthand.FOLDED_KEYS:
            return [BeforeValidator(_folded if note is Shorthand.FOLDED else fold_keys)]
        case Shorthand.ONE_OR_MANY:
            return [BeforeValidator(_listed, json_schema_input_type=str | list[str])]
        case Shorthand.CONDITION:
            return [AfterValidator(tidy_condition)]
        case Shorthand.CHASE_BONUS:
            return [Field(ge=-6, le=6), BeforeValidator(_chase_bonus, json_schema_input_type=_Bonus | _BonusWord)]
    line: Any = model_of(Line)
    return [BeforeValidator(_lines, json_schema_input_type=str | line | list[str | line])]


def _checking(kind: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return Annotated[_checking(inner[0]), *(each for note in inner[1:] for each in _validators(note))]
    if origin in (list, dict):
        return origin[*map(_checking, inner)]
    if origin in (Union, UnionType):
        return _checking(inner[0]) | None
    return model_of(kind) if is_table(kind) else kind


@cache
def model_of(table: type) -> type[BaseModel]:
    fields: dict[str, Any] = {
        key.attribute: (
            _checking(key.kind),
            Field(
                {} if isinstance(key.default, FrozenTable) else key.default,
                alias=name if name != key.attribute else None,
                description=key.description,
                ge=key.low,
                le=key.high,
                json_schema_extra={"x-format": key.since} if key.since > 1 else None,
            ),
        )
        for name, key in keys_of(table).items()
    }
    checks: dict[str, Any] = {"_has_words": model_validator(mode="after")(_has_words)} if table is Line else {}
    return create_model(table.__name__, __config__=_CONFIG, __doc__=table.__doc__, __validators__=checks, **fields)


def expanded_data(table: type, data: object) -> dict[str, Any]:
    """With every shorthand written out. Raises ValidationError."""
    return model_of(table).model_validate(data).model_dump(exclude_unset=True, by_alias=True)
