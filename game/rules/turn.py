"""The arithmetic of a turn under the routes rules. The solver builds its tables from these."""

from game.rules.model import Lead, Stage
from game.rules.state import Choice, Result

CHOSE_THE_GROUND = 2


def share_of(lead: int, share: Lead) -> int:
    if share == "full":
        return lead
    return int(lead / 2) if share == "half" else 0


def result_of(quarry_die: int, quarry_passed: bool, hunter_die: int, hunter_passed: bool) -> Result:
    return Result(
        quarry_passed,
        hunter_passed,
        quarry_break=quarry_die == 20 or hunter_die == 1,
        hunter_break=hunter_die == 20 or quarry_die == 1,
    )


def gap_signs(result: Result) -> tuple[int, ...]:
    """Which way each d6 moves the gap: the quarry's, then the hunter's one or two."""
    quarry = 1 if result.quarry_passed else -1
    if result.hunter_break:
        return quarry, -1, -1
    return quarry, -1 if result.hunter_passed else 1


def after_trick(stage: Stage, move: Choice) -> Stage:
    if move.push:
        return stage._replace(stamina=stage.stamina - 1)
    return stage if move.item is None else stage.without(move.item)


def after_reply(stage: Stage, push: bool) -> Stage:
    if not push:
        return stage
    return Stage(stage.place, stage.progress, stage.stamina, stage.hunter_stamina - 1, stage.held, stage.present)
