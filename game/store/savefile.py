"""The save format: a game's scenario, seed and log, as TOML."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

import tomli_w

from game.names import Level, RuleSet
from game.play.game import AtTable, Game, Options
from game.play.log import LogError, log_of, play_log, play_old_log
from game.rules.stage import Side
from game.scenario.load import story_of
from game.scenario.problems import FileError, ScenarioError
from game.scenario.source import MOST_BYTES, Source, as_source, parse_toml, read_text
from game.scenario.start import Start, start_problem
from game.scenario.story import Story
from game.tables import FrozenTable, ReadError, as_data, read_as
from game.text.messages import _, labelled
from game.text.safe import one_line

FORMAT = 3
MOST_SAVE_BYTES = 16 * MOST_BYTES
_PREAMBLE = "# A chase-game save. Open it with `chase-game resume`, `replay` or `review`.\n"
_SEAL = re.compile(r'^\s*seal = "(\w*)"\s*$', re.MULTILINE)


class SaveError(FileError):
    pass


class About(FrozenTable):
    """Enough to list a save without reading the rest."""

    title: str
    side: Side
    place: str
    turn: int
    ending: str | None = None
    score: float | None = None
    saved: datetime
    autosave: bool
    file: str | None = None  # an autosave's own name, from format 3. Under another, it is one that the player keeps.


class Played(FrozenTable):
    """With the scenario's text, all that makes a game."""

    id: str
    story: str
    rules: RuleSet
    side: Side
    seed: int
    ai: Level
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
    # Nor has format 2 these.
    language: str | None = None
    foretold_from: int | None = None  # the first step before which the hunter's replies were shown


class _Head(FrozenTable):
    format: Literal[1, 2, 3]
    seal: str
    about: About


class _Source(FrozenTable):
    lines: list[str]
    included: dict[str, list[str]] | None = None


class _Log(_Head):
    game: Played
    scenario: _Source | None = None


class _Whole(_Head):
    game: Played
    scenario: _Source


StandIn = Callable[[Played, Source], Story]  # gives the story to play a save with, where its own cannot be checked
_Part = TypeVar("_Part", bound=_Head)


def played(game: Game, player: str | None = None) -> Played:
    options, start = game.options, game.options.start
    return Played(
        id=game.id,
        story=game.story.whereabouts,
        rules=game.story.numbers.rules,
        side=options.side,
        seed=options.seed,
        ai=cast(Any, options.ai),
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
        language=options.language,
        foretold_from=game.foretold_from,
    )


@lru_cache(maxsize=16)
def _story(text: str, included: tuple[tuple[str, str], ...], origin: str, rules: RuleSet) -> Story:
    return story_of(Source(text, dict(included)), origin, rules)


def replayed(record: Played, source: Source, story: Story | None = None) -> Game:
    """With `story` in place of its own, if that is given. Raises ScenarioError or LogError."""
    story = story or _story(source.text, tuple(source.included.items()), record.story, record.rules)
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
        language=record.language,
    )
    game = Game(story, options)
    game.id, game.assisted = record.id, set(aids)
    (play_log if record.foretold_from is not None else play_old_log)(game, record.log, seeded=not manual)
    # A drill cuts the log short.
    game.foretold_from = min(len(game.steps), len(game.steps) if record.foretold_from is None else record.foretold_from)
    return game


def _seal(body: str) -> str:
    """A digest of all below the seal, ignoring what editors and mail programs do to line ends and blank lines."""
    game, *scenario = body.partition("\n[scenario]")
    return sha256(b"\n".join(filter(None, map(_stripped, (game, "".join(scenario)))))).hexdigest()[:16]


@lru_cache(maxsize=8)  # most of a save is its story, which many saves share
def _stripped(text: str) -> bytes:
    return "\n".join(filter(None, map(str.strip, text.split("\n")))).encode()


@lru_cache(maxsize=1)
def _source_table(text: str, included: tuple[tuple[str, str], ...]) -> str:
    # As separate lines, the text survives changes to line ends and trailing spaces.
    files = {name: each.split("\n") for name, each in included}
    return tomli_w.dumps({"scenario": as_data(_Source(lines=text.split("\n"), included=files or None))})


def encode(game: Game, autosave: str | None = None, player: str | None = None) -> str:
    """`autosave` is the name of its file, if it is one."""
    state, story = game.state, game.story
    place = story.file.places.get(state.stage.place) if game.rules.uses("places") else None
    ending = story.file.ending(state.ending or "")
    about = About(
        title=story.title,
        side=game.options.side,
        place=one_line(place.name or state.stage.place) if place else "",
        turn=state.turn,
        ending=None if state.ending is None else one_line((ending and ending.name) or state.ending),
        score=None if state.ending is None else round(float(game.score), 6),
        saved=datetime.now(UTC),
        autosave=autosave is not None,
        file=autosave,
    )
    data = as_data({"about": about, "game": played(game, player)})
    body = f"{tomli_w.dumps(data)}\n{_source_table(story.source.text, tuple(story.source.included.items()))}"
    return f'{_PREAMBLE}format = {FORMAT}\nseal = "{_seal(body)}"\n\n{body}'


def text_of(path: Path) -> str:
    try:
        return read_text(path, MOST_SAVE_BYTES)
    except ScenarioError as error:
        raise SaveError(f"{one_line(str(path))}: {error.problems[0].message}") from None


def _refuse(path: Path, cause: str) -> SaveError:
    return SaveError(_("{file}: {cause} The file has been left as it is.", file=one_line(str(path)), cause=cause))


def _validated(text: str, path: Path, model: type[_Part]) -> _Part:
    try:
        data = parse_toml(text, str(path))
    except ScenarioError as error:
        problem = error.problems[0]
        raise _refuse(
            path, _("This save is damaged at line {line}. {cause}", line=str(problem.line), cause=problem.message)
        ) from None
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise _refuse(
            path, _("This save is in a later format than {format}, and needs a newer chase-game.", format=FORMAT)
        )
    if "title" in data and "about" not in data:
        raise _refuse(path, _("This is a scenario, not a save. Use `chase-game play`."))
    try:
        return read_as(model, data)
    except ReadError as error:
        raise _refuse(
            path, _("This save is cut short or has been edited. {cause}.", cause=one_line(str(error)))
        ) from None


def _is_sealed(text: str) -> bool:
    seal = _SEAL.search(text[:2000])
    return seal is not None and seal[1] == _seal(text[seal.end() :])


def _as_first_written(whole: _Whole) -> str:
    """For a save whose TOML has been restyled, or given comments, with no change to what it says."""
    return tomli_w.dumps(as_data(whole))


def played_in(text: str, path: Path) -> Played:
    """Quick for a sound save, since its scenario is not parsed."""
    return _validated(text.partition("\n[scenario]")[0] if _is_sealed(text) else text, path, _Log).game


def decode(text: str, path: Path, stand_in: StandIn | None = None) -> tuple[Game, About, Played]:
    whole = _validated(text, path, _Whole)
    files = {name: "\n".join(lines) for name, lines in (whole.scenario.included or {}).items()}
    source = Source("\n".join(whole.scenario.lines), files)
    try:
        as_source(source.text, whole.game.story, files)  # for its limits
        game = replayed(whole.game, source, stand_in and stand_in(whole.game, source))
    except LogError as error:
        raise _refuse(path, str(error)) from None
    except ScenarioError as error:
        cause = labelled(error.problems[0].key, error.problems[0].message).removeprefix(": ")
        raise _refuse(path, _("The scenario in this save is damaged. {cause}", cause=cause)) from None
    if not _is_sealed(text) and not _is_sealed(_as_first_written(whole)):
        raise _refuse(path, _("This save has been edited since it was written: its `seal` does not match."))
    return game, whole.about, whole.game


def about(path: Path) -> About:
    """Quick for a sound save, since only its first lines are parsed."""
    text = text_of(path)
    if _is_sealed(text):
        return _validated(text.partition("\n[game]")[0], path, _Head).about
    if _is_sealed(_as_first_written(whole := _validated(text, path, _Whole))):
        return whole.about
    return decode(text, path)[1]
