"""What an item, a route, an exit or an ending does and costs, in a reader's words."""

from collections.abc import Collection

from game.narration.cast import kind_word
from game.narration.changes import Difference, changes_between
from game.narration.plain import coming_or_going
from game.narration.voice import ANYTHING, Subject, Voice
from game.rules.checks import LURE_BONUS
from game.rules.condition import Fact, Span
from game.rules.model import NO_BONUS, OPEN, Bonus, CounterRule, Item, Numbers, Route
from game.rules.previews import Closed, Dropping, Outcome, Way
from game.rules.stage import SIDES, Effect, Side, Stage, apply, for_side, other
from game.scenario.schema import FailTable, ResortTable, RouteFailTable
from game.text.figures import percent, points, signed
from game.text.grammar import Noun, told, you
from game.text.messages import _, _n, _p, all_of, aside, clauses, one_of, sentence, sentences, series
from game.views.play.known import Knowledge


def has_a_score(numbers: Numbers) -> bool:
    """Whether there is more to it than getting away or being caught."""
    things: list[Item | CounterRule] = [*numbers.items.values(), *numbers.counters]
    return any(each.worth for each in things) or any(0 < each < 1 for each in numbers.scores.values())


def bonus_words(bonus: Bonus) -> list[str]:
    knacks = ((kind_word(kind), amount) for kind, amount in bonus.knacks)
    named = [(_("speed"), bonus.speed), (_("every check"), bonus.agility), *knacks, (_("stealth"), bonus.stealth)]
    return [_("{bonus} to {what}", bonus=signed(amount), what=what) for what, amount in named if amount]


class Stakes:
    """As one side sees them."""

    def __init__(self, voice: Voice, side: Side, known: Knowledge, in_full: bool = False) -> None:
        """`in_full` gives the game's own words and figures, whatever the author would have."""
        self.voice, self.cast, self.side, self.known = voice, voice.cast, side, known
        self.rules, self.numbers, self.in_full = (
            voice.cast.story.rules,
            voice.cast.story.numbers,
            in_full or voice.is_bare,
        )

    def who(self, side: Side, stage: Stage) -> Noun:
        if side == self.side:
            return you()
        noun = self.cast.side(side, stage.present)
        if not self.cast.is_english:
            return noun
        is_one = noun.pronoun in ("he", "she") and not noun.plural
        return Noun(noun.pronoun, False, noun.pronoun) if is_one else Noun(_p("the other side", "they"), True)

    def scores(self, ending: str, stage: Stage) -> str:
        return points(for_side(self.side, self.numbers.score(ending, stage)))

    def dropping(self, stage: Stage, name: str) -> list[str]:
        item, dropping = self.numbers.items[name], self.rules.dropping(stage, name) or Dropping()
        who, effects = self.who(other(item.side), stage), []
        if item.worth:
            effects.append(_("costs {share} of the score", share=percent(item.worth)))
        if dropping.weight:
            effects.append(_("{bonus} to speed and checks", bonus=signed(dropping.weight)))
        if item.bonus != NO_BONUS:
            effects.append(_("ends its {bonuses}", bonuses=all_of(bonus_words(item.bonus))))
        if by := dropping.hinder and signed(-dropping.hinder):
            effects.append(
                told(
                    who,
                    "you roll {by} if you follow",
                    "{who} rolls {by} if following",
                    "{who} roll {by} if following",
                    by=by,
                )
            )
        if dropping.lures:
            effects.append(_("is a lure: {bonus} on morale rolls", bonus=signed(LURE_BONUS)))
        if dropping.gives_up is not None and not self.rules.wanted(stage, name):
            effects.append(_("tempts nobody"))
        elif dropping.gives_up is not None:
            chance = percent(dropping.gives_up)
            effects.append(
                told(who, "{chance} you give up", "{chance} {who} gives up", "{chance} {who} give up", chance=chance)
            )
        if dropping.is_last_resort:
            effects.append(_("leaves no last resort, so cornered means caught"))
        if places := self.needing(stage, name):
            place = self.cast.place(places[0])  # an ending's name would give it away
            is_an_ending = places[0] not in self.numbers.places
            effects.append(
                _("shuts a way to an ending") if is_an_ending else _("shuts a way to {place.name}", place=place)
            )
        return effects

    def needing(self, stage: Stage, name: str) -> list[str]:
        """Where the ways lead that need something, less any secrets."""
        tables = (
            self.cast.file.exit(*each) for each in self.rules.needed_ahead(stage, name) if each[0] in self.known.places
        )
        return list(dict.fromkeys(table.to for table in tables if not table.secret and table.to != "caught"))

    def thing(self, name: str, briefly: bool = False) -> str:
        """An item or mark, with what it does."""
        item = self.numbers.items[name]
        facts = [_("{share} of the score", share=percent(item.worth))] * bool(item.worth) + bonus_words(item.bonus)
        facts += [_("weight {weight}", weight=item.weight)] * bool(item.weight and not briefly)
        return aside(self.cast.item(name).name, series(facts))

    def ground(self, change: int) -> str:
        if self.side == "quarry":
            return _("you gain {gap} of gap", gap=change) if change > 0 else _("you lose {gap} of gap", gap=-change)
        return _("you fall back {gap}", gap=change) if change > 0 else _("you close by {gap}", gap=-change)

    def change(self, change: Difference, stage: Stage, with_figures: bool = True) -> str:
        who, names, cast = self.who(change.side, stage), change.names, self.cast
        if change.what in ("joins", "leaves"):
            nouns = list(map(cast.creature, names))
            return coming_or_going(
                nouns[0] if len(nouns) == 1 else cast.worded(all_of(nouns), True), change.what == "joins"
            )
        if change.what == "stamina" and change.amount > 0:
            return told(
                who,
                "you get back {n} stamina",
                "{who} gets back {n} stamina",
                "{who} get back {n} stamina",
                n=change.amount,
            )
        if change.what == "stamina":
            return told(
                who, "you spend {n} stamina", "{who} spends {n} stamina", "{who} spend {n} stamina", n=-change.amount
            )
        if change.what == "count":
            things = cast.count(names[0], abs(change.amount))
        else:
            things = all_of(self.thing(n, change.what != "gets") if with_figures else cast.item(n).name for n in names)
        if change.what == "is rid of":
            return told(
                who, "you are rid of {things}", "{who} is rid of {things}", "{who} are rid of {things}", things=things
            )
        if change.what == "gets" or change.amount > 0:
            return told(who, "you get {things}", "{who} gets {things}", "{who} get {things}", things=things)
        return told(who, "you lose {things}", "{who} loses {things}", "{who} lose {things}", things=things)

    def changes(self, before: Stage, after: Stage) -> list[str]:
        """All but the gap, the place and progress. A quiet scene has no figures, and says nothing of marks."""
        found, place = changes_between(self.cast, before, after), self.cast.file.places.get(before.place)
        if self.in_full or not (place and place.quiet):
            return [self.change(each, before) for each in found]
        things = (each._replace(names=tuple(n for n in each.names if not self.cast.file.mark(n))) for each in found)
        return [self.change(each, before, False) for each in things if each.names or each.what == "stamina"]

    def own_words(self, table: RouteFailTable | ResortTable | None, subject: Subject = ANYTHING) -> str | None:
        """The author's, for what an outcome does. None if there are none that fit."""
        if self.in_full or not table or not table.stakes:
            return None
        return self.voice.plain(self.voice.read(table.stakes, subject)) or (
            "" if self.voice.silences(table.stakes) else None
        )

    def outcome(self, stage: Stage, effect: Effect, with_gap: bool) -> str:
        """One of a route's."""
        parts, who = self.changes(stage, apply(stage, effect)), self.who("quarry", stage)
        if (n := effect.progress) > 1:
            parts.append(told(who, "you make {n} progress", "{who} makes {n} progress", "{who} make {n} progress", n=n))
        if effect.gap_change and with_gap:
            parts.append(self.ground(effect.gap_change))
        if effect.hide and self.numbers.places[stage.place].cover:
            parts.append(told(who, "you may hide", "{who} may hide", "{who} may hide"))
        return clauses(parts)

    def route(self, stage: Stage, route: Route, sides: Collection[Side] = SIDES, with_gap: bool = True) -> str:
        """What hangs on these sides' checks, besides the usual swings."""
        row, found = self.cast.row(stage.place, route), []
        outcomes: tuple[tuple[Side, bool, Effect, RouteFailTable | None], ...] = (
            ("quarry", True, route.passed, row.passed),
            ("quarry", False, route.failed, row.fail),
            ("hunter", False, route.hunter_failed, row.hunter_fail),
        )
        for side, passes, effect, table in (each for each in outcomes if each[0] in sides):
            if (own := self.own_words(table, Subject(side, row))) is not None:
                found.append(own)
            elif what := self.outcome(stage, effect, with_gap):
                found.append(self.if_it(self.who(side, stage), passes, what))
        return sentences(found)

    @staticmethod
    def if_it(who: Noun, passes: bool, what: str) -> str:
        if passes:
            return told(who, "Pass: {what}.", "If {who} passes: {what}.", "If {who} pass: {what}.", what=what)
        return told(who, "Fail: {what}.", "If {who} fails: {what}.", "If {who} fail: {what}.", what=what)

    def terrain(self, name: str) -> str:
        """What a place is like to run through. Nothing, for a scene."""
        place = self.numbers.places[name]
        if place.setting == OPEN and place.length:
            return _n("{count} turn of open ground", "{count} turns of open ground", place.length)
        if place.length is None:
            return _("with no way out")
        if place.trails:
            return _n("{count} turn", "{count} turns", place.length)
        return _("{length} to cross", length=place.length) if place.length else ""

    def capture(self, stage: Stage) -> str:
        return (
            _("you are caught") if self.side == "quarry" else _("you catch {who.them}", who=self.who("quarry", stage))
        )

    def getting_clear(self, stage: Stage) -> str:
        who = self.who("quarry", stage)
        if "outrun" in self.numbers.instead(stage.place):
            return told(who, "you get clear for now", "{who} gets clear for now", "{who} get clear for now")
        return told(who, "you get clear away", "{who} gets clear away", "{who} get clear away")

    def _destination(self, gap: int, outcome: Outcome) -> str:
        """Where an exit leads. Nothing, for a scene: that is the story's to tell."""
        to, stage, numbers = outcome.effect.to or "", outcome.beyond, self.numbers
        if outcome.is_capture(gap):
            return self.capture(outcome.before)
        if numbers.outruns(to, outcome.effect.moved(gap)):
            return self.getting_clear(stage)
        place = self.cast.place(to).name
        if to not in numbers.places and has_a_score(numbers):
            return _("that ends the chase ({place}), and scores {score}", place=place, score=self.scores(to, stage))
        if to not in numbers.places:
            return _("that ends the chase ({place})", place=place)
        if not (terrain := self.terrain(to)):
            return ""
        if lead := self.rules.lead(stage) * (numbers.places[to].setting == OPEN):
            terrain = _("{terrain}, and {ground} in each", terrain=terrain, ground=self.ground(lead))
        return _("on to {place} ({terrain})", place=place, terrain=terrain)

    def _arrival(self, gap: int, outcome: Outcome, table: FailTable, with_place: bool = True) -> list[str]:
        """As one or two sentences, without capitals or full stops."""
        where = self._destination(gap, outcome)
        if outcome.is_capture(gap):
            return [where]
        ground = self._ground_on_the_way(gap, outcome)
        if (own := self.own_words(table)) is not None:
            return list(filter(None, [own.removesuffix("."), ground]))
        return list(
            filter(None, [where * with_place, clauses([*self.changes(outcome.before, outcome.beyond), ground])])
        )

    def _ground_on_the_way(self, gap: int, outcome: Outcome) -> str:

        effect, places, numbers = outcome.effect, self.cast.file.places, self.numbers
        if effect.to not in places:
            return ""
        if places[outcome.before.place].quiet and effect.gap is not None:
            # A quiet scene shows no gap, unless its ways out differ in the start that they give.
            starts = {way.outcome.gap for way in numbers.places[outcome.before.place].exits} - {None}
            return _("the chase would begin at a gap of {gap}", gap=effect.gap) * (len(starts) > 1)
        is_quiet = places[outcome.before.place].quiet or places[effect.to].quiet
        change = effect.gap_change * (self.cast.file.format > 2) if is_quiet else effect.moved(gap) - gap
        limit = _("the gap stops at {gap}", gap=numbers.widest) * numbers.holds_back(effect.to, gap + change)
        return aside(self.ground(change), limit * (not is_quiet)) if change else ""

    def way(self, gap: int, way: Way) -> str:
        stage = way.passed.before
        table = self.cast.file.exit(stage.place, way.slot)
        if self.cast.file.places[stage.place].conscience and not self.voice.is_bare:
            return self.voice.plain(self.voice.read(table.stakes))
        found = self._arrival(gap, way.passed, table)
        if (crossing := way.crossing) and crossing.check and table.barrier and not way.passed.is_capture(gap):
            values = {"barrier": self.cast.obstacle(table.barrier), "chance": percent(1 - crossing.check.chance)}
            holds = _(
                "{barrier.name} holds {who.them} up {chance} of the time, and then {ground}",
                who=self.who("hunter", stage),
                ground=self.ground(crossing.cost),
                **values,
            )
            around = crossing.barrier.around
            if around is not None:
                who, ground = self.who("hunter", stage), self.ground(around)
                instead = told(
                    who,
                    "if you go round, {ground}",
                    "if {who} goes round, {ground}",
                    "if {who} go round, {ground}",
                    ground=ground,
                )
                holds = clauses([holds, instead])
            found.append(holds)
        if way.check and way.failed and table.fail:
            who, to, chance = self.who(way.check.side, stage), way.failed.effect.to, percent(way.check.chance)
            odds = told(
                who,
                "you make it {chance} of the time",
                "{who} makes it {chance} of the time",
                "{who} make it {chance} of the time",
                chance=chance,
            )
            what = clauses(
                self._arrival(gap, way.failed, table.fail, to != way.passed.effect.to or to not in self.numbers.places)
            )
            what = what or _("nothing is gained")
            found = [
                odds,
                *found,
                told(who, "if you fail: {what}", "if {who} fails: {what}", "if {who} fail: {what}", what=what),
            ]
        return sentences(each if each.endswith(("!", "?", '"', "”")) else sentence(each) for each in found)

    def conditions(self, stage: Stage, closed: Closed) -> str:
        """Why an exit is not on offer. It follows the word "Closed"."""
        cast = self.cast
        lacks, has = (
            sorted({*names, *(fact.names[0] for fact in closed.unmet if fact.word == "has" and fact.wanted == wanted)})
            for names, wanted in ((closed.lacks, True), (closed.has, False))
        )
        without, because = (
            [
                cast.thing(n).name
                for n in names
                if n in self.known.things and (n in self.numbers.creatures or cast.shows(stage, n))
            ]
            for names in (lacks, has)
        )
        if stamina := -closed.unpaid.stamina_change - closed.unpaid.hunter_stamina_change:
            without.append(_n("{count} point of stamina", "{count} points of stamina", stamina))
        without += [cast.count(each.name, -each.amount) for each in closed.unpaid.add if cast.shows(stage, each.name)]
        unless = [self.gaps(closed.if_gap)] if closed.if_gap else []
        unless += filter(None, (self.fact(stage, fact) for fact in closed.unmet if fact.word != "has"))
        reasons = [_("without {things}", things=all_of(without))] * bool(without)
        reasons += [_("because of {things}", things=all_of(because))] * bool(because)
        reasons += [_("unless {condition}", condition=one_of(unless))] * bool(unless)
        return all_of(reasons) or _("by what has gone before")

    def fact(self, stage: Stage, fact: Fact) -> str:
        """What a `when` asks of the gap or a counter. Nothing, if that cannot be put simply or is not on show."""
        low, high = fact.span or (0, 0)
        most = self.numbers.counters[fact.counter].most if fact.word == "count" else self.numbers.widest
        least = int(fact.word == "gap")
        if not fact.wanted and (low <= least or high >= most):
            low, high = (high + 1, most) if low <= least else (least, low - 1)
        elif not fact.wanted or fact.span is None:
            return ""
        if fact.word == "gap":
            return self.gaps((low, min(high, most)))
        if not self.cast.shows(stage, name := fact.names[0]):
            return ""
        if low == high:
            return _("the count is exactly {things}", things=self.cast.count(name, low))
        if high >= most:
            return _("the count is at least {things}", things=self.cast.count(name, low))
        return _("the count is at most {things}", things=self.cast.count(name, high))

    def gaps(self, span: Span) -> str:
        low, high = span
        if low == high:
            return _("the gap is {gap}", gap=low)
        if low > 1 and high < self.numbers.widest:
            return _("the gap is {low} to {high}", low=low, high=high)
        return _("the gap is {gap} or more", gap=low) if low > 1 else _("the gap is {gap} or less", gap=high)
