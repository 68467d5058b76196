"""The coach's advice: what follows from each choice, and then the means. The ledger is there on request."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from game.coach.judge import CLOSE, Appraisal
from game.coach.ledger import Ledger, counting_captures, ledger
from game.coach.lines import Line
from game.coach.motifs import Bearing, Motif, keeps, motifs, nudges_for, prize
from game.coach.worth import prices
from game.play.game import Solutions
from game.rules.choice import Choice
from game.rules.model import Route
from game.rules.previews import Way
from game.screen.blocks import Block, Note, Table
from game.solver.solution import Solution
from game.text.figures import percent, points
from game.text.grammar import Noun
from game.text.messages import N_, _, _p, aside, labelled, sentence, sentences
from game.views.play.menus import Menus

SMALL = 0.0005  # a loss that would print as 0.0 points
NUDGES = {
    "not_the_end": N_("Ask what being caught here would really cost."),
    "capture_now": N_("Look at which choices could end in capture this very turn."),
    "cornered_now": N_("Look at which choices could close the gap this very turn."),
    "trap": N_("Look at what a fail would cost the hunter on each way."),
    "lane": N_("Look down the trail. Which way keeps the right landmark in reach?"),
    "prize": N_("Ask what it would be worth to have {thing}."),
    "keeps": N_("Look at what each choice could lose you, besides ground."),
    "stamina": N_("Stamina will be worth more later than it is now."),
    "wasted": N_("The gap is near its limit, so more ground would be wasted."),
    "spent_prize": N_("Ask whether anything ahead has a use for that prize."),
    "lure": N_("A lure might end this here."),
    "surer": N_("Here your own chance of passing counts for most."),
    "harder": N_("Look at which way leaves the hunter the hardest roll."),
    "ground": N_("Here it is the gap that counts. Look at where each choice leaves it."),
    "hindrance": N_("Look at what each choice would leave each side burdened with."),
    "leads_to": N_("Look at where each way leads."),
}


class Reason(NamedTuple):
    """Why one choice beats another."""

    better: Choice
    worse: Choice
    loss: float
    ledger: Ledger
    means: Motif | None
    outweighs: str | None  # the thing that the worse one would get or keep
    line: list[Route]  # on a trail


def reason_for(
    appraisal: Appraisal, counting: Solution, one: Choice, another: Choice, can_be_told: Callable[[Motif], bool] = bool
) -> Reason:
    """The same, whichever is given first."""
    order = list(appraisal.values)
    better, worse = sorted((one, another), key=lambda each: (appraisal.loss(each), order.index(each)))
    found, lines = ledger(appraisal, counting, better, worse), (Line(appraisal, better), Line(appraisal, worse))
    # With a last resort, danger costs score and not the chase, so any motif may bear on it.
    bearing: Bearing = "capture" if found.turns_on_capture else "either" if lines[0].rules.numbers.resorts else "score"
    means = next(filter(can_be_told, chain(motifs(*lines, bearing), motifs(*lines))), None)
    forgone = (prize(*lines[::-1]) or keeps(*lines[::-1])) if found.by_score <= -found.by_capture / 4 < 0 else None
    worth = forgone and appraisal.solution.rules.numbers.worth_of(forgone.thing or "")
    line = [each.route for each in lines[0].path] if means and means.name.endswith(("lane", "_ahead")) else []
    loss = appraisal.loss(worse) - appraisal.loss(better)
    return Reason(better, worse, loss, found, means, forgone.thing if forgone and worth else None, line)


class Adviser:
    def __init__(self, menus: Menus, appraisal: Appraisal, solutions: Solutions) -> None:
        self.menus, self.appraisal, self.solutions, self.cast = menus, appraisal, solutions, menus.cast
        self.state, self.side = appraisal.state, appraisal.side

    @cached_property
    def counting(self) -> Solution:
        return self.solutions(counting_captures(self.appraisal.solution.rules))

    def name(self, choice: Choice) -> str:
        return self.menus.describe(self.state, choice)

    @property
    def best(self) -> Choice:
        """Talk that gains nothing is as good as the best way on, and that way is what there is to explain."""
        ties = (each for each in self.appraisal.values if self.appraisal.loss(each) < SMALL / 10)
        return min(
            (self.appraisal.best, *ties),
            key=lambda each: isinstance(seen := self.menus.rules.preview(self.state, each), Way) and seen.stays,
        )

    def nudge(self, considered: Choice | None = None) -> str | None:
        """None if no one thing to look at leads to a good move."""
        rival = considered or self.appraisal.rival
        if rival is None or self.appraisal.greatest_loss < CLOSE:
            return _("Nothing much hangs on this one: every choice is within half a point of the best.")
        if not considered and max(map(self.appraisal.loss, self.appraisal.plain)) < CLOSE:
            return _("Every way is within half a point of the best. Only a needless push or drop costs more.")
        found = (each for each in nudges_for(self.appraisal, rival) if each.name in NUDGES and self._can_be_told(each))
        return next((_(NUDGES[each.name], thing=self._about(each)) for each in found), None)

    def reason(self, one: Choice, another: Choice) -> Reason:
        return reason_for(self.appraisal, self.counting, one, another, self._can_be_told)

    def _can_be_told(self, means: Motif) -> bool:
        """Not if it is about a thing that the player is never shown."""
        return not means.thing or bool(self._about(means))

    def _about(self, means: Motif) -> str:
        name = means.thing or ""
        return self.cast.place(name).name if means.name == "leads_to" else name and self._thing(name)

    def values(self) -> Table:
        appraisal = self.appraisal
        ranked = sorted(appraisal.values, key=lambda choice: (choice != appraisal.best, appraisal.loss(choice)))
        rows = [
            (self.name(each), points(appraisal.values[each], 1), points(appraisal.loss(each), 1)) for each in ranked
        ]
        return Table(rows, (_("choice"), _("value"), _("loses")))

    def every_choice(self, considered: Choice | None = None) -> list[Block]:
        return [self.values(), Note(self.verdict(considered or self.best, is_named=considered is not None))]

    def verdict(self, choice: Choice, is_named: bool = True) -> str:
        """Of the player's own move: what it lost, or else what it saved."""
        rival = self.best if self.appraisal.loss(choice) >= SMALL else self.appraisal.rival
        if rival is None or abs(self.appraisal.loss(choice) - self.appraisal.loss(rival)) < SMALL:
            is_even = self.appraisal.greatest_loss < SMALL
            return _("These choices are all worth the same.") if is_even else _("The best ways are worth the same.")
        reason = self.reason(choice, rival)
        values = {"mine": self.name(choice), "other": self.name(rival), "points": points(reason.loss, 1)}
        if choice == reason.worse:
            lead_in = _("That loses {points} to “{other}”", **values)
        elif is_named:
            lead_in = _("That is best, by {points} over “{other}”", **values)
        else:
            lead_in = _("“{mine}” is best, by {points} over “{other}”", **values)
        return sentences([sentence(labelled(lead_in, self._follows(reason, choice))), self.means(reason)])

    def _follows(self, reason: Reason, mine: Choice) -> str:
        """From the player's own move, against the other."""
        found = reason.ledger
        ours, theirs = (found.first, found.second)[:: 1 if mine == reason.better else -1]
        if found.turns_on_capture or ours.score is None or theirs.score is None:
            chances = dict(zip(("ours", "theirs"), _told_apart(ours.caught, theirs.caught, "%"), strict=True))
            if self.side == "hunter":
                words = _("you make the catch {ours} of the time, not {theirs}", **chances)
            else:
                words = _("you are caught {ours} of the time, not {theirs}", **chances)
            thing = reason.outweighs and self._thing(reason.outweighs)
            return _("{outcome}, and that outweighs {thing}", outcome=words, thing=thing) if thing else words
        scores = dict(zip(("ours", "theirs"), _told_apart(ours.score, theirs.score, ""), strict=True))
        if self.side == "hunter":
            words = _("an escape scores the quarry {ours}, not {theirs}", **scores)
        else:
            words = _("if you get away you score {ours}, not {theirs}", **scores)
        is_riskier = found.by_capture <= -found.by_score / 4
        return _("{outcome}, and that outweighs the chance of capture", outcome=words) if is_riskier else words

    def _thing(self, name: str) -> str:
        is_shown = name in self.menus.story.numbers.creatures or self.cast.shows(self.state.stage, name)
        return self.cast.thing(name).name if is_shown and name in self.menus.known.things else ""

    def _obstacle(self, route: Route) -> Noun:
        return self.cast.obstacle(self.cast.row(self.state.stage.place, route))

    def means(self, reason: Reason) -> str:
        """Always of the better choice."""
        if (means := reason.means) is None:
            return ""
        if means.name == "leads_to" and self._about(means).casefold() in self.name(reason.better).casefold():
            return ""  # its label says as much
        way = means.route and self._obstacle(means.route)
        figures = [percent(each) if isinstance(each, float) else str(each) for each in means.figures]
        first, second, *_rest = (*figures, "", "")
        line = _p("between the stretches of a lane", ", then ").join(self._obstacle(each).bare for each in reason.line)
        key = f"hunter {means.name}" if self.side == "hunter" and f"hunter {means.name}" in MEANS else means.name
        key = "stamina for" if key == "stamina" and way else key
        return _(MEANS[key], way=way, thing=self._about(means), first=first, second=second, line=line)

    def explain(self, choice: Choice) -> list[Block]:
        """With the ledger."""
        verdict, other = (
            Note(self.verdict(choice)),
            self.best if self.appraisal.loss(choice) >= SMALL else self.appraisal.rival,
        )
        if other is None:
            return [verdict]
        found = ledger(self.appraisal, self.counting, choice, other)
        rows = [
            (
                self.name(each),
                percent(p.caught),
                "" if p.score is None else points(p.score, 1),
                points(self.appraisal.values[each], 1),
            )
            for each, p in ((choice, found.first), (other, found.second))
        ]
        return [verdict, Table(rows, (_("choice"), _("caught"), _("score if not"), _("value")))]

    def worth(self) -> list[Block]:
        rows = []
        for price in prices(self.appraisal):
            name = price.name or ""
            if price.what == "thing" and not self._thing(name):
                continue
            thing = self.cast.count(name, 1) if name in self.cast.counters else name and self._thing(name)
            thing = thing or (_("1 of gap") if price.what == "gap" else _("1 stamina"))
            rows.append((aside(thing, _("further on") * price.is_further_on), points(price.worth, 1)))
        return (
            [Table(rows, (_("just here"), _("is worth")))]
            if rows
            else [Note(_("There is nothing to put a price on just now."))]
        )


def _told_apart(one: float, another: float, unit: str) -> list[str]:
    """With as many decimals as it takes."""
    places = next((places for places in (0, 1) if points(one, places) != points(another, places)), 2)
    return [points(each, places) + unit for each in (one, another)]


MEANS = {
    "not_the_end": N_("Being caught here is not the end."),
    "hunter not_the_end": N_("A catch here would not end the story."),
    "capture_now": N_("The better way risks capture this turn at {first}, against {second}."),
    "hunter capture_now": N_("The better way makes a catch now {first} of the time, against {second}."),
    "cornered_now": N_("The better way needs a last resort this turn {first} of the time, against {second}."),
    "hunter cornered_now": N_("The better way forces a last resort now {first} of the time, against {second}."),
    "trap": N_("The better way leads the hunter into {way}."),
    "hunter trap": N_("The better way keeps you out of {way}."),
    "trap_ahead": N_("The better way draws the hunter into {way} later, as you go by {line}."),
    "lane": N_("The better way keeps {way} in reach: {line}."),
    "prize": N_("The better way goes for {thing}."),
    "keeps": N_("The better way keeps {thing}."),
    "stamina": N_("The better way has more stamina for later."),
    "stamina for": N_("The stamina is wanted for {way}."),
    "wasted": N_("Ground beyond {first} would be wasted."),
    "spent_prize": N_("Nothing ahead has a use for {thing}."),
    "lure": N_("The lure ends the chase {first} of the time."),
    "surer": N_("The better way passes at {first}, against {second}."),
    "harder": N_("The better way leaves the hunter {first} to pass, against {second}."),
    "ground": N_("The better way leaves a gap of about {first}, against {second}."),
    "hinders": N_("The better way leaves the other side with {thing}."),
    "sheds": N_("The better way is free of {thing}."),
    "leads_to": N_("The better way leads to {thing}."),
    "prize_ahead": N_("The better way is likely to end this trail with {thing}: {line}."),
    "ground_ahead": N_("The better way is likely to end this trail at a gap of {first}, against {second}."),
}
