"""How the player likes to read."""

import os
from pathlib import Path

from game.store.files import write_atomically

FOLDED_DICE = "dice.folded"  # the setting is whether this file is there


def dice_are_folded(folder: Path) -> bool:
    return os.path.exists(folder / FOLDED_DICE)  # noqa: PTH110 - Path.exists raises if the folder cannot be read


def fold_dice(folder: Path, folded: bool) -> None:
    """Raises OSError."""
    if folded:
        write_atomically(folder / FOLDED_DICE, "", durable=False)
    else:
        (folder / FOLDED_DICE).unlink(missing_ok=True)
