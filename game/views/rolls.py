"""Rolls and dice by name. A die's key is for the seed, and is never shown."""

from game.rules.choice import FOLLOW
from game.rules.state import Die, Roll, RollTopic, State
from game.text.words import listing
from game.views.menus import Menus

ROLLS: dict[RollTopic, str] = {
    "gap": "the starting gap",
    "routes": "the three routes",
    "redeal": "the three routes",
    "checks": "the route checks",
    "gap_dice": "the route checks",
    "morale": "the morale roll",
    "stealth": "the try at hiding",
    "tracking": "the try at hiding",
    "lie_low": "lying low",
    "fork": "the way that chance took",
    "exit_check": "the exit's check",
    "barrier_check": "the barrier",
    "distance": "the distance",
    "contest": "the chase rolls",
    "volley": "the volley",
    "dex": "the save",
}
DICE = {
    "starting gap": "the starting gap",
    "route 1": "route 1",
    "route 2": "route 2",
    "route 3": "route 3",
    "quarry check": "the quarry's check",
    "quarry push": "its push",
    "hunter check": "the hunter's check",
    "hunter push": "its push",
    "quarry gap": "the quarry's ground",
    "hunter gap": "the hunter's ground",
    "hunter break": "its break",
    "morale 1": "morale",
    "morale 2": "morale again",
    "stealth": "stealth",
    "tracking": "tracking",
    "lie low": "lying low",
    "fork": "which way it goes",
    "exit check": "the exit's check",
    "barrier": "the barrier",
    "distance": "distance",
    "quarry chase": "the quarry",
    "hunter chase": "the hunter",
    "quarry shot": "the quarry's shot",
    "hunter shot": "the hunter's shot",
    "dex": "the save",
}
REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


def _shape(die: Die) -> str:
    """Only dice that exist: any other range is a number to roll for by any means."""
    if die.low == 1 and die.high in REAL_DICE:
        return f"d{die.high}"
    sides = die.high - die.low + 1
    if (real := next((each for each in REAL_DICE if each >= sides), None)) is None:
        return f"any number from {die.low} to {die.high}"
    again = f", rolling again on {sides + 1} or more" * (real > sides)
    return f"d{real}{again}" + f"; add {die.low - 1}, and type the total" * (die.low > 1)


def roll_request(roll: Roll) -> str:
    dice = listing(f"{DICE[die.key]} ({_shape(die)})" for die in roll.dice)
    again = "That kind of route is dealt already. Roll again" if roll.topic == "redeal" else "Roll"
    return f"{again} for {dice}." + " Type them on one line." * (len(roll.dice) > 1)


def before_rolling(menus: Menus, state: State, roll: Roll) -> str:
    """What someone with the dice in their hand has not been told yet."""
    if roll.topic == "checks" and state.reply == FOLLOW:
        return "The hunter follows."
    if roll.topic == "checks":
        return f"The hunter's choice is “{menus.describe(state, state.reply)}”."
    if roll.topic != "gap_dice" or state.checks is None:
        return ""
    ours, theirs = ("passed" if each else "failed" for each in state.checks[:2])
    return f"The quarry {ours}, and the hunter {theirs}" + ", with a break" * state.checks.hunter_break + "."
