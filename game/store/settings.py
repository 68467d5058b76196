"""How the player likes to read."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from game.files import write_atomically

SHOWN_DICE = "dice.shown"  # the setting is whether this file is there
TAUGHT = "tips.taught"


def dice_are_folded(folder: Path) -> bool:
    return not os.path.exists(folder / SHOWN_DICE)  # noqa: PTH110 - Path.exists raises if the folder cannot be read


def fold_dice(folder: Path, folded: bool) -> None:
    """Raises OSError."""
    if folded:
        (folder / SHOWN_DICE).unlink(missing_ok=True)
    else:
        write_atomically(folder / SHOWN_DICE, "", durable=False)


def tips_taught(folder: Path) -> list[str]:
    try:
        return (folder / TAUGHT).read_text(encoding="utf-8").splitlines()
    except (OSError, ValueError):
        return []


def note_tips(folder: Path, topics: Collection[str]) -> None:
    with suppress(OSError):
        write_atomically(folder / TAUGHT, "\n".join(sorted({*tips_taught(folder), *topics})), durable=False)
