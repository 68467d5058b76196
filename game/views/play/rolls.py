"""Rolls and dice by name. A die's key is for the seed, and is never shown."""

from game.rules.checks import Check
from game.rules.choice import FOLLOW
from game.rules.stage import SIDES, Side
from game.rules.state import Die, Roll, RollTopic, State
from game.rules.tree import Trial
from game.rules.turn import Attempt
from game.text.messages import N_, _, all_of, aside, clauses, sentences
from game.views.play.menus import Menus

ROLLS: dict[RollTopic, str] = {
    "gap": N_("the starting gap"),
    "trail": N_("the trail"),
    "routes": N_("the three routes"),
    "redeal": N_("the three routes"),
    "checks": N_("the route checks"),
    "gap_dice": N_("the route checks"),
    "morale": N_("the morale roll"),
    "stealth": N_("the try at hiding"),
    "tracking": N_("the try at hiding"),
    "lie_low": N_("lying low"),
    "fork": N_("the way that chance took"),
    "exit_check": N_("the exit's check"),
    "barrier_check": N_("the barrier"),
    "distance": N_("the distance"),
    "contest": N_("the chase rolls"),
    "volley": N_("the volley"),
    "dex": N_("the save"),
}
DICE = {
    "starting gap": N_("the starting gap"),
    "trail": N_("the trail"),
    "route 1": N_("route 1"),
    "route 2": N_("route 2"),
    "route 3": N_("route 3"),
    "quarry check": N_("the quarry's check"),
    "quarry push": N_("its push"),
    "hunter check": N_("the hunter's check"),
    "hunter push": N_("its push"),
    "quarry gap": N_("the quarry's ground"),
    "hunter gap": N_("the hunter's ground"),
    "hunter break": N_("its break"),
    "morale 1": N_("morale"),
    "morale 2": N_("morale again"),
    "stealth": N_("stealth"),
    "tracking": N_("tracking"),
    "lie low": N_("lying low"),
    "fork": N_("which way it goes"),
    "exit check": N_("the exit's check"),
    "barrier": N_("the barrier"),
    "distance": N_("distance"),
    "quarry chase": N_("the quarry"),
    "hunter chase": N_("the hunter"),
    "quarry shot": N_("the quarry's shot"),
    "hunter shot": N_("the hunter's shot"),
    "dex": N_("the save"),
}
ROLLS_FOR = {"quarry": N_("{who} rolls for the quarry."), "hunter": N_("{who} rolls for the hunter.")}
NUMBERS: tuple[tuple[RollTopic, Side, str], ...] = (
    ("contest", "quarry", "chase_bonus"),
    ("contest", "hunter", "chase_bonus"),
    ("morale", "hunter", "morale"),
    ("dex", "quarry", "dex"),
)
REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


def _shape(die: Die) -> str:
    """Only dice that exist: any other range is a number to roll for by any means."""
    sides = die.high - die.low + 1
    if (real := next((each for each in REAL_DICE if each >= sides), None)) is None:
        return _("any number from {low} to {high}", low=die.low, high=die.high)
    shape = (
        _("d{sides}", sides=real)
        if real == sides
        else _("d{sides}, rolling again on {face} or more", sides=real, face=sides + 1)
    )
    return clauses([shape, _("add {number}, and type the total", number=die.low - 1) * (die.low > 1)])


def roll_request(roll: Roll) -> str:
    dice = all_of(aside(_(DICE[die.key]), _shape(die)) for die in roll.dice)
    if roll.topic == "redeal":
        return _("That kind of route is dealt already. Roll again for {dice}.", dice=dice)
    how = (
        _("Or press Enter, and the game draws it.")
        if roll.topic == "trail"
        else _("Type them on one line.") * (len(roll.dice) > 1)
    )
    return sentences([_("Roll for {dice}.", dice=dice), how])


def before_rolling(menus: Menus, state: State, roll: Roll) -> str:
    """What someone with the dice in their hand has not been told yet."""
    rolling = _about(menus, state, roll).items()
    members = ((side, menus.cast.member(side, state.stage, about)) for side, about in rolling)
    return sentences([_so_far(menus, state, roll), *(_(ROLLS_FOR[side], who=who) for side, who in members if who)])


def _about(menus: Menus, state: State, roll: Roll) -> dict[Side, Attempt | Check | str]:
    """What each side's roll depends on."""
    if isinstance(state.node, Trial):
        return {state.node.check.side: state.node.check}
    if roll.topic == "checks" and isinstance(attempt := menus.rules.preview(state.at("reply"), state.reply), Attempt):
        return dict.fromkeys(SIDES, attempt)
    return {side: key for topic, side, key in NUMBERS if topic == roll.topic}


def _so_far(menus: Menus, state: State, roll: Roll) -> str:
    if roll.topic == "checks" and state.reply == FOLLOW:
        return _("The hunter follows.")
    if roll.topic == "checks":
        return _("The hunter's choice is “{choice}”.", choice=menus.describe(state.at("reply"), state.reply))
    if roll.topic != "gap_dice" or state.checks is None:
        return ""
    ours, theirs = (_("passed") if each else _("failed") for each in state.checks[:2])
    if state.checks.hunter_break:
        return _("The quarry {ours}, and the hunter {theirs}, with a break.", ours=ours, theirs=theirs)
    return _("The quarry {ours}, and the hunter {theirs}.", ours=ours, theirs=theirs)
