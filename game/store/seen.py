"""Which dice the player has seen, so that a second try at them is counted apart."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.files import digest, write_atomically
from game.play.game import Game
from game.play.log import log_of
from game.store.solved import key_for
from game.tables import FrozenTable, as_data, read_as


class Seen(FrozenTable):
    """How far the player has got with one story and seed."""

    format: Literal[1]
    game: str
    lines: int  # of its log
    log: str  # a digest of those
    assisted: list[str]
    is_spoilt: bool  # whether it has shown anything that would help another try


def _paths(folder: Path, game: Game) -> list[Path]:
    """A story's dice go with its name, with what it is, and with its numbers, which a copy shares."""
    story, dice = game.whole_story, game.id if game.options.manual else str(game.seed)
    keys = dict.fromkeys((story.name, story.identity, key_for(story.rules)))
    return [folder / "seen" / f"{digest(key, story.numbers.rules, dice)}.json" for key in keys]


def _read(paths: list[Path]) -> Seen | None:
    found = []
    for path in paths:
        with suppress(OSError, ValueError, RecursionError):
            found.append(read_as(Seen, json.loads(path.read_bytes())))
    return max(found, key=lambda seen: seen.is_spoilt, default=None)


def check_dice(folder: Path, game: Game) -> None:
    """Add to a game's aids any that it has had in another sitting."""
    if (seen := _read(_paths(folder, game))) and seen.game == game.id:
        game.assisted.update(seen.assisted)
        if not game.assisted and digest(*log_of(game.steps)[: seen.lines]) != seen.log:
            game.assisted.add("restore")
    elif seen and seen.is_spoilt:
        game.assisted.add("seen")


def note_dice(folder: Path, game: Game, only_looking: bool = False) -> None:
    """Note how far a game has got. That comes after saving it, or a kill would look like going back. Raises OSError."""
    paths, log = _paths(folder, game), log_of(game.steps)
    is_spoilt = bool(game.decisions()) or game.waiting is None or "hint" in game.assisted
    if seen := _read(paths):
        if only_looking and (seen.is_spoilt or seen.game == game.id):
            return
        if seen.game != game.id and seen.is_spoilt and not is_spoilt:
            return  # the other game can still be finished unaided
        is_spoilt = is_spoilt or seen.is_spoilt
    aids = sorted(game.assisted)
    now = Seen(format=1, game=game.id, lines=len(log), log=digest(*log), assisted=aids, is_spoilt=is_spoilt)
    for path in paths:
        write_atomically(path, json.dumps(as_data(now)), durable=False)
