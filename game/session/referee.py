"""The referee at the table: typed rulings, and the questions that the tabletop rules leave to them."""

import re
from collections.abc import Callable
from typing import Literal

from game.narration.cast import Cast
from game.parser.commands import Refusal
from game.parser.words import MOST_TYPED
from game.play.game import Game
from game.play.run import IllegalMoveError
from game.rules.events import Checked
from game.rules.rulings import Ruling
from game.rules.stage import SIDES
from game.rules.state import Roll, State
from game.scenario.paths import path_problems
from game.scenario.table import SetUpError, read_member
from game.scenario.table_story import checked_numbers
from game.screen.blocks import Note, Table
from game.session.asking import yes_or_no
from game.session.session import Session
from game.solver.solution import Solution
from game.text.messages import N_, _, one_of
from game.text.safe import one_line, quoted

REFEREE_HELP = (
    ("referee gap 12", N_("set the gap")),
    ("referee bonus quarry +2", N_("add to that side's next roll, of any kind")),
    ("referee volley hunter", N_("say who is hit: `quarry`, `hunter`, `both` or `none`")),
    ("referee stealth", N_("call for a try at hiding; or `morale`, or `tracking`")),
    ("referee leave Pip", N_("leave a member behind")),
    ("referee injure Pip", N_("chase bonus −2 at best, and agility −2")),
    ("referee set Pip speed 9", N_("change a member's number")),
    ("referee note TEXT", N_("write it into the log")),
    ("referee end caught", N_("end the chase, with any ending")),
    ("undo", N_("take back dice, a choice or a ruling")),
)
WHEN = N_(
    "That ruling cannot be made just now. None comes between a check and its d6s, and a member changes only as a turn "
    "opens, with somebody left on each side. A gap needs the routes rules and must be under the limit, a volley needs "
    "the quick rules, and a bonus is from −20 to +20."
)


def read_ruling(text: str, game: Game) -> Ruling | Refusal | None:
    """None if it is no kind of ruling."""
    what, _space, rest = text.casefold().replace("−", "-").partition(" ")
    sides = tuple(side for side in SIDES if side in rest.split() or "both" in rest.split())
    number = re.search(r"(?:^|[ =])([-+]?\d{1,6})(?: |$)", rest)
    endings = {name.casefold().replace("_", " "): name for name in game.story.numbers.scores}
    match what:
        case "gap" if number:
            return Ruling("gap", int(number[1]))
        case "bonus" if number and len(sides) == 1:
            return Ruling("bonus", int(number[1]), sides)
        case "bonus" if rest:
            return Refusal(
                "unknown", _("A bonus needs a side, `quarry` or `hunter`, and a number: `referee bonus quarry +2`.")
            )
        case "volley" if sides or rest in ("none", "nobody", "miss"):
            return Ruling("volley", sides=sides)
        case "stealth" | "morale" | "tracking":
            return Ruling(what, 1 + sum(isinstance(step.answer, Ruling) for step in game.steps))
        case "note" if rest:
            return Ruling("note", name=one_line(text.partition(" ")[2])[:MOST_TYPED].strip())
        case "end" if (name := rest.replace("_", " ")) in endings:
            return Ruling("end", name=endings[name])
        case "end":
            return Refusal("unknown", _("End it as {endings}.", endings=one_of(map(quoted, endings))))
        case "leave" | "injure" | "set":
            return _about_a_member(what, rest, game)
    return None


def _about_a_member(what: Literal["leave", "injure", "set"], text: str, game: Game) -> Ruling | Refusal:
    cast, present = (
        Cast(game.story, None),
        [name for name in game.story.numbers.creatures if name in game.state.stage.present],
    )
    names = {each.casefold().replace("_", " "): name for name in present for each in cast.names_of(name)}
    said = max((each for each in names if f"{text.replace('_', ' ')} ".startswith(f"{each} ")), key=len, default=None)
    if said is None:
        return Refusal(
            "unknown", _("Name a member: {names}.", names=one_of(cast.creature(name).bare for name in present))
        )
    if what != "set":
        return Ruling(what, name=names[said])
    try:
        given = read_member(
            re.sub(r"^\s*(\S+)\s+(?=[^=\s])", r"\1=", text[len(said) :]), game.story.numbers.rules, "quarry"
        )
        ((key, number),) = checked_numbers(given).items()
    except SetUpError as error:
        return Refusal("unknown", str(error))
    except ValueError:
        return Refusal("unknown", _("Give one number, as in `referee set Pip speed 9`."))
    return Ruling("set", number, name=names[said], key=key)


class Referee:
    def __init__(self, session: Session, game: Game) -> None:
        self.session, self.game = session, game
        self._held: tuple[State, tuple[int, ...]] | None = None  # the d6s of a capture, while a natural 20 is ruled on
        self._is_ruled = False

    def advance(self, solution: Callable[[], Solution]) -> None:
        """As a game does, but for stopping short of a capture that came with a natural 20."""
        game = self.game
        if self._held and not self._is_ruled:
            return
        game.advance(solution)
        if self._held and game.state == self._held[0]:
            game.step(self._held[1])
        if (
            self._held
            or game.state.ending != "caught"
            or not isinstance(dice := (last := game.steps[-1]).answer, tuple)
        ):
            return
        rolls = (each for step in game.steps[-2:-1] for each in step.events if isinstance(each, Checked))
        has_twenty = any(each.check.side == "quarry" and each.die == 20 for each in rolls)
        if last.before.phase == "gap_dice" and has_twenty and game.rules.numbers.places[last.before.stage.place].cover:
            self._held = last.before, tuple(dice)  # type: ignore[arg-type]
            game.rewind(len(game.steps) - 1)

    @property
    def question(self) -> str:
        waiting = self.game.waiting
        if self._held and not self._is_ruled:
            return _("These dice close the gap, but the quarry rolled a natural 20. Allow it a stealth check first?")
        if not isinstance(waiting, Roll) or not self.game.is_referees_call(waiting):
            return ""
        if waiting.topic == "tracking":
            return _("The quarry is hidden. Does a tracker look for its trail?")
        return _(
            "Their morale holds. Do they search? If so the quarry must try to hide, and a fail starts a new round."
        )

    def answer(self, line: str) -> bool:
        """Returns whether the line was not an answer but a going ahead, and is still to be heard."""
        game, said = self.game, yes_or_no(line) if line else None
        is_going_ahead = said is None and (bool(re.fullmatch(r"[\d ,]+", line)) or not self.session.attended)
        if said is None and not is_going_ahead:
            self.session.say(_("Answer yes or no."))
        elif self._held and not self._is_ruled:
            self._is_ruled = True
            self.rule("stealth") if said else None
            return False
        elif said is not False:
            game.allowed = game.state
        else:
            game.step(Ruling("skip") if game.state.phase == "tracking" else Ruling("end", name="evaded"))
        return is_going_ahead

    def rule(self, argument: str) -> None:
        ruling = read_ruling(argument, self.game)
        if ruling is None:
            self.session.show(
                Note(_("The referee may say:")), Table([(typed, _(does)) for typed, does in REFEREE_HELP])
            )
        elif isinstance(ruling, Refusal):
            self.session.say(ruling.message)
        else:
            try:
                self.game.step(ruling)
            except IllegalMoveError:
                self.session.say(_(WHEN))
            else:
                self._keep_it_sound(ruling)

    def _keep_it_sound(self, ruling: Ruling) -> None:
        game = self.game
        ahead = game.state.stage._replace(trail=None, lane=None)
        if ruling.what == "leave" and any(path_problems(game.rules.starting_from(ahead))):
            game.rewind(len(game.steps) - 1)
            self.session.say(_("That member is needed further on: without them, the chase could not be finished."))
