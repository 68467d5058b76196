"""The kinds of value that a scenario's keys take."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from game.scenario.prose import parse_line, tidy_condition
from game.scenario.text import quoted, suggestion

CHASE_BONUSES = {
    "injured": -2, "encumbered": -2, "heavy": 0, "medium": 1, "light": 2, "unarmored": 4, "unarmoured": 4,
    "cheetah": 5, "ghost": 6,
}  # fmt: skip


class Table(BaseModel):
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


def _span(least: int, most: int) -> Callable[[object], list[int]]:
    def span(value: object) -> list[int]:
        if (ends := ends_of(value)) is None:
            raise ValueError("This needs a whole number, or two as [low, high], with no quotes.")
        if ends[0] > ends[1]:
            raise ValueError("In [low, high] the low number comes first.")
        if ends[0] < least or ends[1] > most:
            raise ValueError(f"This must be from {least} to {most}.")
        return ends

    return span


def _chase_bonus(value: object) -> object:
    if not isinstance(value, str) or value.lstrip("+-").isdigit():
        return value
    if (word := value.strip().casefold()) not in CHASE_BONUSES:
        raise ValueError(f"{quoted(value)} is not a chase bonus.{suggestion(value, CHASE_BONUSES)}")
    return CHASE_BONUSES[word]


def _template(text: str) -> str:
    parse_line(text)
    return text


def _lines(value: object) -> object:
    lines = [value] if isinstance(value, str | dict) else value
    if not isinstance(lines, list):
        raise ValueError("This needs text in quotes, or a list of lines.")
    return [{"text": line} if isinstance(line, str) else line for line in lines]


def about(description: str, default: object = ..., low: float | None = None, high: float | None = None) -> Any:
    return Field(default, description=description, ge=low, le=high)


FOLDED = BeforeValidator(_folded)
_ONE_OR_MANY = BeforeValidator(_listed, json_schema_input_type=str | list[str])
Word = Annotated[str, FOLDED]
Names = Annotated[list[str], _ONE_OR_MANY]
Words = Annotated[list[Word], _ONE_OR_MANY]
Gap = Annotated[list[int], BeforeValidator(_span(1, 499), json_schema_input_type=int | tuple[int, int])]
Faces = Annotated[list[int], BeforeValidator(_span(1, 20), json_schema_input_type=int | tuple[int, int])]
Knacks = Annotated[dict[str, Annotated[int, Field(ge=-20, le=20)]], BeforeValidator(fold_keys)]
_Bonus = Annotated[int, Field(ge=-6, le=6)]
_BonusWord = Annotated[str, Field(json_schema_extra={"enum": list(CHASE_BONUSES)})]
ChaseBonus = Annotated[_Bonus, BeforeValidator(_chase_bonus, json_schema_input_type=_Bonus | _BonusWord)]


def _in_utc(moment: datetime) -> datetime:
    if not 1970 < moment.year < 9000:
        raise ValueError("This date is out of range.")
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]  # for saves and the record


class Line(Table):
    """One variant of a piece of prose."""

    text: Annotated[str, AfterValidator(_template)] = about("The words, with any {{placeholders}}.")
    when: Annotated[list[Annotated[str, AfterValidator(tidy_condition)]], _ONE_OR_MANY] = about(
        "Conditions that must all hold for this line to be told.", []
    )


Prose = Annotated[list[Line], BeforeValidator(_lines, json_schema_input_type=str | Line | list[str | Line])]
