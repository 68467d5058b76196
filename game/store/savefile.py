"""The save format: a game's scenario, seed and log, as TOML."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar

import tomli_w
from pydantic import ValidationError

from game.play.game import AtTable, Game, Options
from game.play.log import LogError, log_of, play_log
from game.rules.model import RuleSet
from game.rules.stage import Side
from game.scenario.fields import Instant, TomlTable
from game.scenario.load import Start, parse, start_problem
from game.scenario.problems import FileError, ScenarioError
from game.scenario.source import MOST_BYTES, parse_toml, read_text
from game.scenario.story import Story
from game.text.safe import one_line, quoted

FORMAT = 2
MOST_SAVE_BYTES = 16 * MOST_BYTES
_PREAMBLE = "# A chase-game save. Open it with `chase-game resume`, `replay` or `review`.\n"
_SEAL = re.compile(r'^\s*seal = "(\w*)"\s*$', re.MULTILINE)


class SaveError(FileError):
    pass


class About(TomlTable):
    """Enough to list a save without reading the rest."""

    title: str
    side: Side
    place: str
    turn: int
    ending: str | None = None
    score: float | None = None
    saved: Instant
    autosave: bool


class Played(TomlTable):
    """With the scenario's text, all that makes a game."""

    id: str
    story: str
    rules: RuleSet
    side: Side
    seed: int
    ai: Literal["easy", "normal", "perfect"]
    dice: Literal["seed", "manual"]
    start: str | None = None
    assisted: list[str]
    log: list[str]
    # Format 1 has none of these.
    player: str | None = None
    start_gap: int | None = None
    given: list[str] | None = None
    withheld: list[str] | None = None
    bare: bool | None = None
    table_unit: str | None = None  # there if and only if the chase has a referee
    daily: str | None = None


class _Head(TomlTable):
    format: Literal[1, 2]
    seal: str
    about: About


class _Source(TomlTable):
    lines: list[str]


class _Log(_Head):
    game: Played
    scenario: _Source | None = None


class _Whole(_Log):
    scenario: _Source


_Part = TypeVar("_Part", bound=_Head)


def played(game: Game, player: str | None = None) -> Played:
    options, start = game.options, game.options.start
    return Played.model_construct(
        id=game.id,
        story=game.story.whereabouts,
        rules=game.story.numbers.rules,
        side=options.side,
        seed=options.seed,
        ai=options.ai,
        dice="manual" if options.manual else "seed",
        start=start and start.place,
        assisted=sorted(game.assisted),
        log=log_of(game.steps),
        player=player,
        start_gap=start and start.gap,
        given=list(start.given) if start and start.given else None,
        withheld=list(start.withheld) if start and start.withheld else None,
        bare=options.bare or None,
        table_unit=options.table and options.table.unit,
        daily=options.daily,
    )


@lru_cache(maxsize=16)
def _story(source: str, origin: str, rules: RuleSet) -> Story:
    return parse(source, origin, rules)


def replayed(record: Played, source: str) -> Game:
    """Raises ScenarioError or LogError."""
    story = _story(source, record.story, record.rules)
    start, aids, manual = None, record.assisted, record.dice == "manual"
    if record.start is not None:
        start = Start(record.start, record.start_gap, tuple(record.given or ()), tuple(record.withheld or ()))
        if problem := start_problem(story, start):
            raise LogError(f"Its start does not fit its scenario: {problem}")
    options = Options(
        side=record.side,
        seed=record.seed,
        ai=record.ai,
        manual=manual,
        auto="auto" in aids,
        tutor="tutor" in aids,
        start=start,
        both="both" in aids,
        bare=bool(record.bare),
        table=None if record.table_unit is None else AtTable(record.table_unit),
        daily=record.daily,
    )
    game = Game(story, options)
    game.id, game.assisted = record.id, set(aids)
    play_log(game, record.log, seeded=not manual)
    return game


def _seal(body: str) -> str:
    """A digest of all below the seal, ignoring what editors and mail programs do to line ends and blank lines."""
    game, *scenario = body.partition("\n[scenario]")
    return sha256(b"\n".join(filter(None, map(_stripped, (game, "".join(scenario)))))).hexdigest()[:16]


@lru_cache(maxsize=8)  # most of a save is its story, which many saves share
def _stripped(text: str) -> bytes:
    return "\n".join(filter(None, map(str.strip, text.split("\n")))).encode()


@lru_cache(maxsize=1)
def _source_table(source: str) -> str:
    # As separate lines, the text survives changes to line ends and trailing spaces.
    return tomli_w.dumps({"scenario": {"lines": source.split("\n")}})


def encode(game: Game, autosave: bool, player: str | None = None) -> str:
    state, story = game.state, game.story
    place = story.file.places.get(state.stage.place) if story.numbers.rules == "routes" else None
    ending = story.file.ending(state.ending or "")
    about = About.model_construct(
        title=story.title,
        side=game.options.side,
        place=one_line(place.name or state.stage.place) if place else "",
        turn=state.turn,
        ending=None if state.ending is None else one_line((ending and ending.name) or state.ending),
        score=None if state.ending is None else round(float(game.score), 6),
        saved=datetime.now(UTC),
        autosave=autosave,
    )
    tables = {"about": about, "game": played(game, player)}
    data = {name: {key: value for key, value in table if value is not None} for name, table in tables.items()}
    body = f"{tomli_w.dumps(data)}\n{_source_table(story.source)}"
    return f'{_PREAMBLE}format = {FORMAT}\nseal = "{_seal(body)}"\n\n{body}'


def text_of(path: Path) -> str:
    try:
        return read_text(path, MOST_SAVE_BYTES)
    except ScenarioError as error:
        raise SaveError(f"{one_line(str(path))}: {error.problems[0].message}") from None


def _refuse(path: Path, cause: str) -> SaveError:
    return SaveError(f"{one_line(str(path))}: {cause} The file has been left as it is.")


def _validated(text: str, path: Path, model: type[_Part]) -> _Part:
    try:
        data = parse_toml(text, str(path))
    except ScenarioError as error:
        problem = error.problems[0]
        raise _refuse(path, f"This save is damaged at line {problem.line}. {problem.message}") from None
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise _refuse(path, f"This save is in a later format than {FORMAT}, and needs a newer chase-game.")
    if "title" in data and "about" not in data:
        raise _refuse(path, "This is a scenario, not a save. Use `chase-game play`.")
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        first = failure.errors()[0]
        key = quoted(".".join(map(str, first["loc"])))
        raise _refuse(path, f"This save is cut short or has been edited. {key}: {first['msg']}.") from None


def _is_sealed(text: str) -> bool:
    seal = _SEAL.search(text[:2000])
    return seal is not None and seal[1] == _seal(text[seal.end() :])


def _as_first_written(whole: _Whole) -> str:
    """For a save whose TOML has been restyled, or given comments, with no change to what it says."""
    return tomli_w.dumps(whole.model_dump(exclude_none=True))


def played_in(text: str, path: Path) -> Played:
    """Quick for a sound save, since its scenario is not parsed."""
    return _validated(text.partition("\n[scenario]")[0] if _is_sealed(text) else text, path, _Log).game


def decode(text: str, path: Path) -> tuple[Game, About, Played]:
    whole = _validated(text, path, _Whole)
    try:
        game = replayed(whole.game, "\n".join(whole.scenario.lines))
    except LogError as error:
        raise _refuse(path, str(error)) from None
    except ScenarioError as error:
        problem = error.problems[0]
        raise _refuse(path, f"The scenario in this save is damaged. {problem.key}: {problem.message}") from None
    if not _is_sealed(text) and not _is_sealed(_as_first_written(whole)):
        raise _refuse(path, "This save has been edited since it was written: its `seal` does not match.")
    return game, whole.about, whole.game


def about(path: Path) -> About:
    """Quick for a sound save, since only its first lines are parsed."""
    text = text_of(path)
    if _is_sealed(text):
        return _validated(text.partition("\n[game]")[0], path, _Head).about
    return decode(text, path)[1]
