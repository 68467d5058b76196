"""Each roll as a row that can be checked by hand."""

import re

from game.narration.blocks import Block, Table
from game.narration.cast import Cast
from game.rules.checks import LURE_BONUS
from game.rules.choice import Choice
from game.rules.events import Changed, Checked, Contested, GapMoved, MoraleRolled, Saved
from game.rules.rulings import Ruling
from game.rules.stage import SIDES
from game.rules.state import State
from game.rules.tree import BySpeed
from game.text.figures import signed, whole
from game.text.words import listing

Cells = tuple[str, ...]
_PURPOSES = {"stealth": "stealth ", "tracking": "tracking ", "shot": "shot ", "lie low": "lie low "}


def check_row(who: str, roll: Checked, signed_d6s: tuple[int, ...] = ()) -> Cells:
    check, dice = roll.check, str(roll.die) if len(roll.dice) == 1 else f"({roll.dice[0]}, {roll.dice[1]})"
    total = f"{signed(check.modifier)} = {whole(roll.die + check.modifier)}"
    verdict = ("pass" if roll.passed else "fail") + (f", natural {roll.die}" if roll.die in (1, 20) else "")
    verdict += ": the trail is found" * (check.purpose == "tracking" and roll.passed)
    rolled = f"{_PURPOSES.get(check.purpose, '')}d20 {dice} {total} vs {check.difficulty}"
    swing = ("d6 " if len(signed_d6s) == 1 else "break, 2d6 ") + " ".join(map(signed, signed_d6s))
    return (who, rolled, verdict, swing) if signed_d6s else (who, rolled, verdict)


def gap_row(moved: GapMoved) -> Cells:
    parts = [signed(die) for die in (*moved.quarry, *moved.hunter)]
    others = zip(
        (moved.attempt.lead, moved.attempt.detour, *moved.outcomes),
        ("speed", "detour", "route", "their fail"),
        strict=True,
    )
    parts += [f"{signed(change)} {why}" for change, why in others if change]
    return "gap", f"{moved.before} {' '.join(parts)} = {whole(moved.after)}"


def change_rows(cast: Cast, change: Changed) -> list[Cells]:
    """All but the gap."""
    before, after, numbers, rows = change.before, change.after, cast.story.numbers, list[Cells]()
    for verb, names in (("gained", after.held - before.held), ("lost", before.held - after.held)):
        shown = [name for name in numbers.items if name in names and cast.shows(before, name)] if names else []
        for name, side in ((name, numbers.items[name].side) for name in shown):
            does = "rid of" if verb == "lost" and numbers.items[name].is_burden else verb
            rows.append((f"{cast.label(side, before.present)} " * (side != cast.you) + does, cast.item(name).name))
    for verb, names in (("joined", after.present - before.present), ("left", before.present - after.present)):
        rows += [(cast.creature(name).bare, verb) for name in numbers.creatures if name in names]
    for side in SIDES:
        if (now := after.stamina_of(side)) != before.stamina_of(side):
            whose = f"{cast.label(side, before.present)} " * (side != cast.you)
            rows.append((f"{whose}stamina", f"{signed(now - before.stamina_of(side))}, now {now}"))
    return rows


def ruling_words(ruling: Ruling) -> str:
    sides = listing(f"the {side}" for side in ruling.sides)
    return {
        "gap": f"the gap is {ruling.number}",
        "bonus": f"{sides} has {signed(ruling.number)} on its next roll",
        "volley": f"the volley hits {sides or 'nobody'}",
        "stealth": "a stealth check",
        "end": f"the chase ends as {ruling.ending.replace('_', ' ')}",
    }[ruling.what]


def shift_row(change: Changed) -> Cells:
    if change.effect.gap is not None:
        return "gap", f"now {change.gap_after}"
    why = " speed" * isinstance(change.cause, BySpeed)
    return "gap", f"{change.gap_before} {signed(change.effect.gap_change)}{why} = {whole(change.gap_after)}"


def morale_row(who: str, roll: MoraleRolled) -> Cells:
    lure = f" +{LURE_BONUS} lure" * roll.lured
    total = sum(roll.dice) + LURE_BONUS * roll.lured
    verdict = "morale breaks" if roll.gave_up else "morale holds"
    return who, f"2d6 {roll.dice[0]} +{roll.dice[1]}{lure} = {total} vs morale {roll.morale}", verdict


def contest_rows(names: tuple[str, str], contest: Contested) -> list[Cells]:
    verdicts = ("tie", "tie") if contest.margin == 0 else ("higher", "lower")[:: 1 if contest.margin > 0 else -1]
    return [
        (who, f"d6 {die} {signed(bonus)} = {whole(die + bonus)}", verdict)
        for who, die, bonus, verdict in zip(names, contest.dice, contest.bonuses, verdicts, strict=True)
    ]


def save_row(who: str, save: Saved) -> Cells:
    verdict = ("pass" if save.passed else "fail") + (f", natural {save.die}" if save.die in (1, 20) else "")
    return who, f"d20 {save.die} vs dex {save.dex} or under", verdict


def choice_words(cast: Cast, state: State, choice: Choice) -> str:
    """For a bare telling, where no prose says what the other side chose."""
    slot = state.move.slot if choice.verb == "follow" else choice.slot
    if slot is None or not state.routes:
        return choice.verb if choice.item is None else f"drop {cast.item(choice.item).name}"
    route = state.routes[slot]
    way = f"{cast.obstacle(cast.row(state.stage.place, route)).name} ({route.difficulty} {route.kind})"
    trick = ", pushing" * choice.push + ("" if choice.item is None else f", dropping {cast.item(choice.item).name}")
    return {"route": "by", "follow": "following by", "cut": "cutting by"}[choice.verb] + f" {way}{trick}"


def folded(dice: Table) -> list[Block]:
    """One line of what the dice came to, without their arithmetic."""
    parts = []
    for who, *cells in dice.rows:
        if who == "gap" and (ends := re.fullmatch(r"(\d+) .* = (\S+)", cells[0])):
            parts.append(f"gap {ends[1]} → {ends[2]}")
        elif len(cells) > 1 or not re.match(r"d\d", cells[0]):
            parts.append(f"{who} {cells[min(1, len(cells) - 1)]}")
    return [Table([(" · ".join(parts),)], is_dice=True)] if parts else []
