"""Each roll as a row that can be checked by hand, and as a few words that say what it needed."""

from game.narration.cast import Cast, kind_word
from game.narration.changes import changes_between
from game.rules.checks import LURE_BONUS, Check, passes
from game.rules.choice import Choice
from game.rules.events import Changed, Checked, Contested, GapMoved, MoraleRolled, Saved
from game.rules.model import FACES
from game.rules.previews import Move
from game.rules.state import State
from game.rules.tree import BySpeed
from game.rules.turn import Attempt
from game.screen.blocks import Roll
from game.text.figures import signed, whole
from game.text.messages import N_, _, _p, aside, labelled, series

_PURPOSES = {"stealth": N_("stealth"), "tracking": N_("tracking"), "shot": N_("shot"), "lie low": N_("lie low")}
_WHY = (N_("{change} speed"), N_("{change} detour"), N_("{change} route"), N_("{change} their fail"))
DISTANCE_WORDS = (N_("near"), N_("far"), N_("very far"), N_("distant"))


def least_die(check: Check) -> int:
    return next(die for die in FACES if passes(die, check.modifier, check.difficulty))


def _verdict(passed: bool, die: int) -> str:
    verdict = _("pass") if passed else _("fail")
    return _("{verdict}, natural {die}", verdict=verdict, die=die) if die in (1, 20) else verdict


def check_row(
    who: str, roll: Checked, swings: tuple[int, ...] = (), on_trail: bool = False, pushed: bool = False
) -> Roll:
    check, dice = roll.check, str(roll.die) if len(roll.dice) == 1 else f"({roll.dice[0]}, {roll.dice[1]})"
    verdict = _("pass, with a push") if pushed else _verdict(roll.passed, roll.die)
    if check.purpose == "tracking" and roll.passed:
        verdict = labelled(verdict, _("the trail is found"))
    purpose = _(_PURPOSES[check.purpose]) if check.purpose in _PURPOSES else ""
    sums = {"dice": dice, "modifier": signed(check.modifier), "total": roll.die + check.modifier}
    rolled = f"{purpose} {_('d20 {dice} {modifier} = {total} vs {difficulty}', difficulty=check.difficulty, **sums)}"
    moves = " ".join(map(signed, swings))
    swing = (
        moves if on_trail else _("d6 {dice}", dice=moves) if len(swings) == 1 else _("break, 2d6 {dice}", dice=moves)
    )
    values = {"who": aside(who, purpose), "die": roll.die, "need": least_die(check)}
    brief = _("{who} {die} (needed {need}), pushed", **values) if pushed else _("{who} {die} (needed {need})", **values)
    return Roll((who, rolled.strip(), verdict, *[swing] * bool(swings)), brief, roll.passed or pushed)


def _gap_row(before: int, sums: str, after: int) -> Roll:
    return Roll(
        (_("gap"), f"{before} {sums} = {whole(after)}"), _("gap {before} → {after}", before=before, after=max(after, 0))
    )


def gap_row(moved: GapMoved) -> Roll:
    others = zip((moved.attempt.lead, moved.attempt.detour, *moved.outcomes), _WHY, strict=True)
    parts = [*map(signed, (*moved.quarry, *moved.hunter)), *(_(why, change=signed(by)) for by, why in others if by)]
    return _gap_row(moved.before, " ".join(parts), moved.after)


def shift_row(change: Changed) -> Roll:
    if change.effect.gap is not None:
        return plain_row(_("gap"), _("now {count}", count=change.gap_after))
    by = signed(change.effect.gap_change)
    return _gap_row(
        change.gap_before, _(_WHY[0], change=by) if isinstance(change.cause, BySpeed) else by, change.gap_after
    )


def held_row(gap: int) -> Roll:
    return Roll((_("gap"), _("held at {gap}: nobody gets clear away here", gap=gap)), _("held at {gap}", gap=gap))


def plain_row(who: str, what: str, is_news: bool = True) -> Roll:
    return Roll((who, what), f"{who} {what}" if is_news else "")


def change_rows(cast: Cast, change: Changed, is_news: bool) -> list[Roll]:
    """All but the gap. What is no news, since the prose or the bar has it, is left out of the brief line."""
    rows = []
    for each in changes_between(cast, change.before, change.after):
        who = "" if each.side == cast.you else cast.label(each.side, change.before.present)
        if each.what in ("joins", "leaves"):
            went = _("joined") if each.what == "joins" else _p("a creature", "left")
            rows += [plain_row(cast.creature(name).bare, went, is_news) for name in each.names]
        elif each.what in ("stamina", "count"):
            what = cast.item(each.names[0]).bare if each.names else f"{who} {_('stamina')}".strip()
            rows.append(
                plain_row(what, _("{change}, now {count}", change=signed(each.amount), count=each.now), is_news)
            )
        else:
            does = _("gained") if each.what == "gets" else _("lost") if each.what == "loses" else _("rid of")
            rows += [plain_row(f"{who} {does}".strip(), cast.item(name).name, is_news) for name in each.names]
    return rows


def morale_row(who: str, roll: MoraleRolled) -> Roll:
    dice, total = f"{roll.dice[0]} +{roll.dice[1]}", sum(roll.dice) + LURE_BONUS * roll.lured + roll.bonus
    dice = _("{dice} +{bonus} lure", dice=dice, bonus=LURE_BONUS) if roll.lured else dice
    dice = _("{dice} {bonus} referee", dice=dice, bonus=signed(roll.bonus)) if roll.bonus else dice
    rolled = _("2d6 {dice} = {total} vs morale {morale}", dice=dice, total=total, morale=roll.morale)
    brief = _("morale {total} (breaks above {morale})", total=total, morale=roll.morale)
    return Roll((who, rolled, _("morale breaks") if roll.gave_up else _("morale holds")), brief)


def contest_rows(names: tuple[str, str], contest: Contested) -> list[Roll]:
    verdicts = (_("tie"),) * 2 if contest.margin == 0 else (_("higher"), _("lower"))[:: 1 if contest.margin > 0 else -1]
    return [
        Roll(
            (who, _("d6 {dice}", dice=f"{die} {signed(bonus)} = {whole(die + bonus)}"), verdict),
            f"{who} {whole(die + bonus)}",
        )
        for who, die, bonus, verdict in zip(names, contest.dice, contest.bonuses, verdicts, strict=True)
    ]


def save_row(who: str, save: Saved) -> Roll:
    rolled = _("d20 {die} vs dex {dex} or under", die=save.die, dex=save.dex)
    return Roll((who, rolled, _verdict(save.passed, save.die)), f"{who} {rolled}", save.passed)


_VERBS = {
    "run": N_("run"), "hide": N_("hide"), "lie low": N_("lie low"), "cross": N_("cross"), "around": N_("around"),
    "shoot": N_("shoot"), "flee": N_("flee"), "resort": N_("last resort"), "give in": N_("give in"),
}  # fmt: skip


def choice_words(cast: Cast, state: State, choice: Choice) -> str:
    """For a bare telling, where no prose says what the other side chose. Some choices need no word."""
    seen = cast.story.rules.preview(state, choice)
    if not isinstance(seen, Move | Attempt):
        if choice.item is not None:
            return _("drop {item}", item=cast.item(choice.item))
        return _(_VERBS[choice.verb]) if choice.verb in _VERBS else ""
    route = seen.route if isinstance(seen, Move) else seen.their_route
    way = aside(cast.obstacle(cast.row(state.stage.place, route)).name, f"{route.difficulty} {kind_word(route.kind)}")
    going = {"route": N_("by {way}"), "follow": N_("following by {way}"), "cut": N_("cutting by {way}")}[choice.verb]
    trick = _("pushing") if choice.push else _("dropping {item}", item=cast.item(choice.item)) if choice.item else ""
    return series([_(going, way=way), trick])
