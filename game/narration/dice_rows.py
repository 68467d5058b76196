"""Each roll as a row that can be checked by hand."""

from game.rules.checks import LURE_BONUS
from game.rules.events import Checked, Contested, GapMoved, MoraleRolled, Saved
from game.story.figures import signed, whole

Row = tuple[str, ...]
_PURPOSES = {"stealth": "stealth ", "tracking": "tracking ", "shot": "shot ", "lie low": "lie low "}


def check_row(who: str, check: Checked, signed_d6s: tuple[int, ...] = ()) -> Row:
    dice = str(check.die) if len(check.dice) == 1 else f"({check.dice[0]}, {check.dice[1]})"
    total = f"{signed(check.modifier)} = {whole(check.die + check.modifier)}"
    verdict = ("pass" if check.passed else "fail") + (f", natural {check.die}" if check.die in (1, 20) else "")
    verdict += ": the trail is found" * (check.purpose == "tracking" and check.passed)
    roll = f"{_PURPOSES.get(check.purpose, '')}d20 {dice} {total} vs {check.difficulty}"
    swing = ("d6 " if len(signed_d6s) == 1 else "break, 2d6 ") + " ".join(map(signed, signed_d6s))
    return (who, roll, verdict, swing) if signed_d6s else (who, roll, verdict)


def gap_row(moved: GapMoved) -> Row:
    parts = [signed(die) for die in (*moved.quarry, *moved.hunter)]
    if moved.lead or moved.result is None:
        parts.append(f"{signed(moved.lead)} speed")
    if moved.detour:
        parts.append(f"{signed(moved.detour)} detour")
    return "gap", f"{moved.before} {' '.join(parts)} = {whole(moved.after)}"


def change_row(what: str, before: int, change: int) -> Row:
    return what, f"{before} {signed(change)} = {whole(before + change)}"


def morale_row(who: str, roll: MoraleRolled) -> Row:
    lure = f" +{LURE_BONUS} lure" * roll.lured
    total = sum(roll.dice) + LURE_BONUS * roll.lured
    verdict = "morale breaks" if roll.gave_up else "morale holds"
    return who, f"2d6 {roll.dice[0]} +{roll.dice[1]}{lure} = {total} vs morale {roll.morale}", verdict


def contest_rows(names: tuple[str, str], contest: Contested) -> list[Row]:
    verdicts = ("tie", "tie") if contest.margin == 0 else ("higher", "lower")[:: 1 if contest.margin > 0 else -1]
    return [
        (who, f"d6 {die} {signed(bonus)} = {whole(die + bonus)}", verdict)
        for who, die, bonus, verdict in zip(names, contest.dice, contest.bonuses, verdicts, strict=True)
    ]


def save_row(who: str, save: Saved) -> Row:
    verdict = ("pass" if save.passed else "fail") + (f", natural {save.die}" if save.die in (1, 20) else "")
    return who, f"d20 {save.die} vs dex {save.dex} or under", verdict
