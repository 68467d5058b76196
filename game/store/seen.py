"""The dice that the player has seen, so that going back to them never counts as unaided play."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from game.play.game import Game
from game.play.log import log_of
from game.store.files import digest, write_atomically


class Seen(BaseModel):
    """How far the player has got with one story and seed."""

    format: Literal[1] = 1
    game: str
    lines: int  # of its log
    log: str  # a digest of those
    assisted: list[str]
    is_spoilt: bool  # whether it has shown anything that would help another try


def _path(folder: Path, game: Game) -> Path:
    dice = game.id if game.options.manual else str(game.seed)
    return folder / "seen" / f"{digest(game.story.name, game.story.numbers.rules, dice)}.json"


def _read(path: Path) -> Seen | None:
    try:
        return Seen.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


def note_dice(folder: Path, game: Game, only_looking: bool = False) -> None:
    """Add to a game's aids any that it has had in another sitting, and note how far it has got. Raises OSError."""
    path, log = _path(folder, game), log_of(game.steps)
    is_spoilt = bool(game.decisions()) or game.waiting is None or "hint" in game.assisted
    if seen := _read(path):
        if only_looking and (seen.is_spoilt or seen.game == game.id):
            return
        if seen.game == game.id:
            game.assisted.update(seen.assisted)
            if not game.assisted and digest(*log[: seen.lines]) != seen.log:
                game.assisted.add("restore")
        elif seen.is_spoilt:
            game.assisted.add("seen")
            if not is_spoilt:
                return  # the other game can still be finished unaided
        is_spoilt = is_spoilt or seen.is_spoilt
    now = Seen(game=game.id, lines=len(log), log=digest(*log), assisted=sorted(game.assisted), is_spoilt=is_spoilt)
    write_atomically(path, now.model_dump_json(), durable=False)
