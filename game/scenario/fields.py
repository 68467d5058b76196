"""The kinds of value that a scenario's keys take."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.fields import FieldInfo

from game.scenario.conditions import tidy_condition
from game.text.safe import quoted
from game.text.words import suggestion

CHASE_BONUSES = {
    "injured": -2, "encumbered": -2, "heavy": 0, "medium": 1, "light": 2, "unarmored": 4, "unarmoured": 4,
    "cheetah": 5, "ghost": 6,
}  # fmt: skip


class TomlTable(BaseModel):
    # Only the whole file's validator is ever needed, and building the others would slow the launch.
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)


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


def about(description: str, default: object = ..., low: float | None = None, high: float | None = None) -> Any:
    return Field(default, description=description, ge=low, le=high)


def later(
    description: str, default: object = ..., low: float | None = None, high: float | None = None, **more: Any
) -> Any:
    """A key that needs format 2."""
    return Field(default, description=description, ge=low, le=high, json_schema_extra={"x-format": 2}, **more)


def is_later(field: FieldInfo) -> bool:
    return bool(field.json_schema_extra)


@cache
def keys_of(table: type[BaseModel]) -> dict[str, FieldInfo]:
    """By the names that a file uses, one of which (`pass`) no attribute can have."""
    return {field.alias or name: field for name, field in table.model_fields.items()}


def entries(value: object) -> Iterable[tuple[str | int, object]]:
    """The keys and values of a table, a dict or a list."""
    if isinstance(value, BaseModel):
        return zip(keys_of(type(value)), vars(value).values(), strict=True)
    return enumerate(value) if isinstance(value, list) else value.items() if isinstance(value, dict) else ()


FOLDED = BeforeValidator(_folded)
_ONE_OR_MANY = BeforeValidator(_listed, json_schema_input_type=str | list[str])
Word = Annotated[str, FOLDED]
Ids = Annotated[list[str], _ONE_OR_MANY]
Words = Annotated[list[Word], _ONE_OR_MANY]
Gap = Annotated[list[int], _span(1, 499)]
Gaps = Annotated[list[int], _span(1, 500)]
Faces = Annotated[list[int], _span(1, 20)]
Progresses = Annotated[list[int], _span(0, 100)]
Conditions = Annotated[list[Annotated[str, AfterValidator(tidy_condition)]], _ONE_OR_MANY]
Knacks = Annotated[dict[str, Annotated[int, Field(ge=-20, le=20)]], BeforeValidator(fold_keys)]
_Bonus = Annotated[int, Field(ge=-6, le=6)]
_BonusWord: Any = Literal.__getitem__(tuple(CHASE_BONUSES))
ChaseBonus = Annotated[_Bonus, BeforeValidator(_chase_bonus, json_schema_input_type=_Bonus | _BonusWord)]


def _in_utc(moment: datetime) -> datetime:
    if not 1970 < moment.year < 9000:
        raise ValueError("This date is out of range.")
    return moment.astimezone(UTC)


Instant = Annotated[AwareDatetime, AfterValidator(_in_utc)]  # for saves and the record


class Line(TomlTable):
    """One variant of a piece of prose, or one part of a passage"""

    text: str = about("The words, with any {{placeholders}}.", "")
    also: str | None = later("In place of `text`: a paragraph that is told as well as the variant that wins.", None)
    when: Conditions = about("Conditions that must all hold for this line to be told.", [])

    @model_validator(mode="after")
    def _has_words(self) -> "Line":
        if len(self.model_fields_set & {"text", "also"}) != 1:
            raise ValueError("The key `text` is required, or else `also`, but not both.")
        return self

    @property
    def words(self) -> str:
        return self.text if self.also is None else self.also


Prose = Annotated[list[Line], BeforeValidator(_lines, json_schema_input_type=str | Line | list[str | Line])]
