"""Opening the save that a command names."""

from contextlib import suppress

from game.files import saves_folder
from game.play.game import Game
from game.store.folder import find, open_save
from game.store.seen import note_dice


def looked_at(name: str | None) -> Game:
    """Its dice are no secret from now on."""
    folder = saves_folder()
    game = open_save(folder, find(folder, name)).game
    with suppress(OSError):
        note_dice(folder, game, only_looking=True)
    return game
