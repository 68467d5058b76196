"""A referee's ruling, in words."""

from game.narration.cast import THE_SIDE, Cast
from game.rules.rulings import Ruling
from game.text.figures import signed
from game.text.messages import _, all_of
from game.text.safe import one_line


def ruling_words(cast: Cast, ruling: Ruling) -> str:
    sides = all_of(_(THE_SIDE[side]) for side in ruling.sides)
    who = cast.creature(ruling.name) if ruling.name in cast.story.numbers.creatures else None
    match ruling.what:
        case "gap":
            return _("the gap is {gap}", gap=ruling.number)
        case "bonus":
            return _("{side} has {bonus} on its next roll", side=sides, bonus=signed(ruling.number))
        case "volley":
            return _("the volley hits {sides}", sides=sides) if sides else _("the volley hits nobody")
        case "stealth":
            return _("a stealth check")
        case "morale":
            return _("a morale roll")
        case "tracking":
            return _("a tracking check")
        case "skip":
            return _("that is not rolled")
        case "leave":
            return _("{who} is left behind", who=who)
        case "injure":
            return _("{who} is injured", who=who)
        case "set":
            return _("{key} is {number} for {who}", key=ruling.key.replace("_", " "), number=ruling.number, who=who)
        case "note":
            return one_line(ruling.name).rstrip(".")
        case "end":
            return _("the chase ends as {ending}", ending=cast.ending(ruling.name).lower())
