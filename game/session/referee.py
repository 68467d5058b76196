"""Typed words to a referee's ruling."""

import re

from game.play.game import Game
from game.rules.rulings import MOST_EDGE, Ruling
from game.rules.stage import SIDES
from game.session.commands import Refusal
from game.text.safe import quoted
from game.text.words import listing

REFEREE_HELP = (
    "The referee may say: `referee gap 12`; `referee bonus quarry +2`, for its next roll; `referee volley hunter`, "
    "`quarry`, `both` or `none`, for who is hit; `referee stealth`; or `referee end caught`, or any other ending."
)
WHEN = (
    "None comes between a check and its d6s. A gap needs the routes rules and must be under the limit, "
    "a volley needs the quick rules, "
    f"and a bonus is from −{MOST_EDGE} to +{MOST_EDGE}."
)


def read_ruling(text: str, game: Game) -> Ruling | Refusal:
    what, _, rest = text.casefold().replace("−", "-").partition(" ")
    sides = tuple(side for side in SIDES if side in rest.split() or "both" in rest.split())
    number = re.search(r"(?:^| )([-+]?\d{1,6})(?: |$)", rest)
    endings = {name.casefold().replace("_", " "): name for name in game.story.numbers.scores}
    if what == "gap" and number:
        return Ruling("gap", int(number[1]))
    if what == "bonus" and number and len(sides) == 1:
        return Ruling("bonus", int(number[1]), sides)
    if what == "bonus" and rest:
        return Refusal(
            "unknown", "A bonus needs a side, `quarry` or `hunter`, and a number: `referee bonus quarry +2`."
        )
    if what == "volley" and (sides or rest in ("none", "nobody", "miss")):
        return Ruling("volley", sides=sides)
    if what == "stealth":
        return Ruling("stealth", 1 + sum(isinstance(step.answer, Ruling) for step in game.steps))
    if what == "end" and (name := rest.replace("_", " ")) in endings:
        return Ruling("end", ending=endings[name])
    return Refusal("unknown", f"End it as {listing(map(quoted, endings), 'or')}." if what == "end" else REFEREE_HELP)
