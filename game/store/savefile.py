"""The save format: a game's scenario, seed and log, as TOML."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar

import tomli_w
from pydantic import ValidationError

from game.play.game import Game, Options
from game.play.log import LogError, log_of, play_log
from game.rules.model import RuleSet, Side
from game.scenario.fields import Moment, Table
from game.scenario.load import Story, parse
from game.scenario.problems import FileError, ScenarioError
from game.scenario.source import MOST_BYTES, parse_toml, read_text
from game.scenario.text import one_line, quoted

FORMAT = 1
MOST_SAVE_BYTES = 16 * MOST_BYTES
_PREAMBLE = "# A chase-game save. Open it with `chase-game resume`, `replay` or `review`.\n"
_SEAL = re.compile(r'^\s*seal = "(\w*)"\s*$', re.MULTILINE)


class SaveError(FileError):
    pass


class About(Table):
    """Enough to list a save without reading the rest."""

    title: str
    side: Side
    place: str
    turn: int
    ending: str | None = None
    score: float | None = None
    saved: Moment
    autosave: bool


class Played(Table):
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


class _Head(Table):
    format: Literal[1]
    seal: str
    about: About


class _Source(Table):
    lines: list[str]


class _Whole(_Head):
    game: Played
    scenario: _Source


_Part = TypeVar("_Part", bound=_Head)


def played(game: Game) -> Played:
    options = game.options
    return Played.model_construct(
        id=game.id,
        story=game.story.whereabouts,
        rules=game.story.scenario.rules,
        side=options.side,
        seed=options.seed,
        ai=options.ai,
        dice="manual" if options.manual else "seed",
        start=options.start,
        assisted=sorted(game.assisted),
        log=log_of(game.steps),
    )


@lru_cache(maxsize=16)
def _story(source: str, origin: str, rules: RuleSet) -> Story:
    return parse(source, origin, rules)


def replayed(record: Played, source: str) -> Game:
    """Raises ScenarioError or LogError."""
    story = _story(source, record.story, record.rules)
    if record.start is not None and record.start not in story.scenario.places:
        raise LogError(f"It starts at {quoted(record.start)}, which is not a place in its scenario.")
    aids = record.assisted
    manual = record.dice == "manual"
    game = Game(
        story, Options(record.side, record.seed, record.ai, manual, "auto" in aids, "tutor" in aids, record.start)
    )
    game.id, game.assisted = record.id, set(aids)
    play_log(game, record.log, seeded=not manual)
    return game


def _seal(body: str) -> str:
    """A digest of all below the seal, ignoring what editors and mail programs do to line ends and blank lines."""
    return sha256("\n".join(filter(None, map(str.strip, body.split("\n")))).encode()).hexdigest()[:16]


@lru_cache(maxsize=1)
def _source_table(source: str) -> str:
    # As separate lines, the text survives changes to line ends and trailing spaces.
    return tomli_w.dumps({"scenario": {"lines": source.split("\n")}})


def encode(game: Game, autosave: bool) -> str:
    state, story = game.state, game.story
    place = story.file.places.get(state.stage.place) if story.scenario.rules == "routes" else None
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
    tables = {"about": about, "game": played(game)}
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


def decode(text: str, path: Path) -> tuple[Game, About]:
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
    return game, whole.about


def about(path: Path) -> About:
    """Quick for a sound save, since only its first lines are parsed."""
    text = text_of(path)
    if _is_sealed(text):
        return _validated(text.partition("\n[game]")[0], path, _Head).about
    return decode(text, path)[1]
