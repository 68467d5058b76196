"""What an item, a route, an exit or an ending does and costs, in a reader's words."""

from collections.abc import Collection
from itertools import groupby

from game.narration.cast import Cast
from game.rules.checks import LURE_BONUS
from game.rules.model import NO_BONUS, OPEN, Item, Numbers, Route, Span
from game.rules.previews import Closed, Dropping, Outcome, Way
from game.rules.stage import SIDES, Effect, Side, Stage, apply, for_side, other
from game.text.figures import percent, points, signed
from game.text.grammar import YOU, Noun
from game.text.words import capital, counted, listing

UNKNOWN = "There is no telling what will come of it."


def has_a_score(numbers: Numbers) -> bool:
    """Whether there is more to it than getting away or being caught."""
    return any(item.worth for item in numbers.items.values()) or any(0 < each < 1 for each in numbers.scores.values())


def _clauses(parts: list[str]) -> str:
    """For "you get the paper and lose 5 of gap; Tapp leaves you"."""
    told = []
    for subject, same in groupby(parts, lambda part: part.partition(" ")[0]):
        first, *rest = same
        is_pronoun = subject in ("you", "he", "she", "they")
        told.append(listing([first, *(part.removeprefix(f"{subject} " * is_pronoun) for part in rest)]))
    return "; ".join(told)


def bonus_words(item: Item) -> list[str]:
    bonus = item.bonus
    named = [("speed", bonus.speed), ("every check", bonus.agility), *bonus.knacks, ("stealth", bonus.stealth)]
    return [f"{signed(amount)} to {what}" for what, amount in named if amount]


class Stakes:
    """As one side sees them."""

    def __init__(self, cast: Cast, side: Side) -> None:
        self.cast, self.side, self.rules, self.numbers = cast, side, cast.story.rules, cast.story.numbers

    def who(self, side: Side, stage: Stage) -> Noun:
        if side == self.side:
            return YOU
        noun = self.cast.side(side, stage.present)
        return Noun(noun.pronoun) if noun.pronoun in ("he", "she") and not noun.plural else Noun("they", True)

    def them(self, stage: Stage) -> str:
        """The other side, as an object."""
        return {"he": "him", "she": "her"}.get(self.who(other(self.side), stage).name, "them")

    def scores(self, ending: str, stage: Stage) -> str:
        return f"scores {points(for_side(self.side, self.numbers.score(ending, stage.held)))}"

    def dropping(self, stage: Stage, name: str) -> list[str]:
        item, dropping = self.numbers.items[name], self.rules.dropping(stage, name) or Dropping()
        who = self.who(other(item.side), stage)
        them = "you" if who is YOU else self.them(stage)
        effects = [f"costs {percent(item.worth)} of the score"] * bool(item.worth)
        effects += [f"sheds {dropping.weight} weight"] * bool(dropping.weight)
        effects += [f"ends its {listing(bonus_words(item))}"] * (item.bonus != NO_BONUS)
        effects += [f"{signed(-dropping.hinder)} if {who.does('follow')}"] * bool(dropping.hinder)
        effects += [f"lures {them}: {signed(LURE_BONUS)} on morale rolls"] * dropping.lures
        if dropping.gives_up is not None:
            wanted = self.rules.wanted(stage, name)
            effects.append(
                f"{percent(dropping.gives_up)} {who.does('give')} up" if wanted else f"does not tempt {them}"
            )
        if needing := [self.cast.place(to).name for to in self.needing(stage, name)]:
            effects.append(f"closes one way ahead (to {listing(needing[:2], 'or')})")
        return effects

    def needing(self, stage: Stage, name: str, but_from: str | None = None) -> list[str]:
        """Where the ways lead that need something, less any secrets."""
        tables = (self.cast.file.exit(*each) for each in self.rules.needed_ahead(stage, name) if each[0] != but_from)
        ways = (table for table in tables if not table.secret and table.to != "caught")
        return list(dict.fromkeys(table.to for table in ways))

    def thing(self, name: str, briefly: bool = False) -> str:
        """An item or mark, with what it does."""
        item = self.numbers.items[name]
        facts = [f"{percent(item.worth)} of the score"] * bool(item.worth) + bonus_words(item)
        facts += [f"weight {item.weight}"] * bool(item.weight and not briefly)
        return self.cast.item(name).name + f" ({', '.join(facts)})" * bool(facts)

    def ground(self, change: int) -> str:
        if self.side == "quarry":
            return f"you {'gain' if change > 0 else 'lose'} {abs(change)} of gap"
        return f"you fall back {change}" if change > 0 else f"you close by {-change}"

    def changes(self, before: Stage, after: Stage) -> list[str]:
        """All but the gap, the place and progress."""
        numbers, cast = self.numbers, self.cast
        changes: list[str] = []
        for side in SIDES:
            who, lost = self.who(side, before), before.held - after.held
            told = len(changes)
            burdens = {name for name in lost if numbers.items[name].is_burden}
            for names, does in (
                (after.held - before.held, who.does("get")),
                (lost - burdens, who.does("lose")),
                (burdens, f"{who.does('be')} rid of"),
            ):
                own = (name for name, item in numbers.items.items() if name in names and item.side == side)
                if shown := [self.thing(name, name in lost) for name in own if cast.shows(before, name)]:
                    changes.append(f"{does} {listing(shown)}")
            if change := after.stamina_of(side) - before.stamina_of(side):
                changes.append(
                    f"{who.does('get') + ' back' if change > 0 else who.does('spend')} {abs(change)} stamina"
                )
            # After another clause, "he" could be whoever that one named.
            if who.name in ("he", "she") and 0 < told < len(changes):
                changes[told] = cast.side(side, before.present).short + changes[told].removeprefix(who.name)
            for names, verb in ((after.present - before.present, "join"), (before.present - after.present, "leave")):
                if nouns := [
                    cast.creature(n) for n, each in numbers.creatures.items() if n in names and each.side == side
                ]:
                    group = nouns[0] if len(nouns) == 1 else Noun(listing(noun.short for noun in nouns), True)
                    changes.append(f"{group.does(verb)} {'you' if side == self.side else 'the chase'}")
        return changes

    def outcome(self, stage: Stage, effect: Effect) -> str:
        """One of a route's."""
        parts = self.changes(stage, apply(stage, effect))
        quarry = self.who("quarry", stage)
        parts += [f"{quarry.does('make')} {effect.progress} progress"] * (effect.progress > 1)
        if effect.gap_change:
            parts.append(self.ground(effect.gap_change))
        parts += [f"{quarry.name} may hide"] * (effect.hide and self.numbers.places[stage.place].cover)
        return _clauses(parts)

    def route(self, stage: Stage, route: Route, sides: Collection[Side] = SIDES) -> str:
        """What hangs on these sides' checks, besides the usual d6s."""
        outcomes: tuple[tuple[Side, str, Effect], ...] = (
            ("quarry", "pass", route.passed),
            ("quarry", "fail", route.failed),
            ("hunter", "fail", route.hunter_failed),
        )
        told = (
            f"{capital(verb) if side == self.side else f'If {self.who(side, stage).does(verb)}'}: {parts}."
            for side, verb, effect in outcomes
            if side in sides and (parts := self.outcome(stage, effect))
        )
        return " ".join(told)

    def terrain(self, name: str) -> str:
        """What a place is like to run through. Nothing, for a scene."""
        place = self.numbers.places[name]
        if place.setting == OPEN and place.length:
            return f"{counted(place.length, 'turn')} of open ground"
        return "with no way out" if place.length is None else f"{place.length} to cross" * bool(place.length)

    def _destination(self, gap: int, outcome: Outcome) -> str:
        """Where an exit leads. Nothing, for a scene: that is the story's to tell."""
        to, stage, numbers = outcome.effect.to or "", outcome.beyond, self.numbers
        if outcome.is_capture(gap):
            return "you are caught" if self.side == "quarry" else f"you catch {self.them(outcome.before)}"
        if numbers.outruns(to, outcome.effect.moved(gap)):
            return f"{self.who('quarry', stage).does('get')} clear away"
        if to not in numbers.places:
            scores = f", and {self.scores(to, stage)}" * has_a_score(numbers)
            return f"that ends the chase ({self.cast.place(to).name}){scores}"
        if not (terrain := self.terrain(to)):
            return ""
        lead = self.rules.lead(stage) * (numbers.places[to].setting == OPEN)
        return f"on to {self.cast.place(to).name} ({terrain}" + f", and {self.ground(lead)} in each" * bool(lead) + ")"

    def _arrival(self, gap: int, outcome: Outcome, with_place: bool = True) -> list[str]:
        """As one or two sentences, without capitals or full stops."""
        where, effect, places = self._destination(gap, outcome), outcome.effect, self.cast.file.places
        if outcome.is_capture(gap):
            return [where]
        parts = self.changes(outcome.before, outcome.beyond)
        if effect.to in places and not (places[outcome.before.place].quiet or places[effect.to or ""].quiet):
            change, most = effect.moved(gap) - gap, self.numbers.outrun_at - 1
            is_held = self.numbers.holds_back(effect.to, gap + change)
            parts += [self.ground(change) + f" (the gap stops at {most})" * is_held] if change else []
        elif places[outcome.before.place].quiet and effect.gap is not None:
            # A quiet scene shows no gap, unless its ways out differ in the start that they give.
            starts = {way.outcome.gap for way in self.numbers.places[outcome.before.place].exits} - {None}
            parts += [f"the chase would begin at a gap of {effect.gap}"] * (len(starts) > 1 and effect.to in places)
        return list(filter(None, [where * with_place, _clauses(parts)]))

    def failing(self, gap: int, way: Way) -> list[str]:
        assert way.failed is not None
        to = way.failed.effect.to
        return self._arrival(gap, way.failed, to != way.passed.effect.to or to not in self.numbers.places)

    def way(self, gap: int, way: Way) -> str:
        told = self._arrival(gap, way.passed)
        if (crossing := way.crossing) and crossing.check and not way.passed.is_capture(gap):
            table, around = self.cast.file.exit(way.passed.before.place, way.slot).barrier, crossing.barrier.around
            name = self.cast.obstacle(table).name if table else ""
            them = "you" if self.side == "hunter" else self.them(way.passed.before)
            stops = f"{name} holds {them} up {percent(1 - crossing.check.chance)} of the time"
            told.append(
                f"{stops}, and then {self.ground(crossing.cost)}"
                + ("" if around is None else f"; going round it costs {around}")
            )
        if way.check and way.failed:
            who = self.who(way.check.side, way.passed.before)
            told.insert(0, f"{who.does('make')} it {percent(way.check.chance)} of the time")
            failing = self.failing(gap, way)
            told.append(f"if {who.does('fail')}: {'; '.join(failing) or 'nothing is gained'}")
        return " ".join(f"{capital(each)}." for each in told)

    def why_closed(self, stage: Stage, closed: Closed) -> str:
        """It follows the word "Closed"."""
        lacks, has = (
            [n for n in sorted(names) if n in self.numbers.creatures or self.cast.shows(stage, n)]
            for names in (closed.lacks, closed.has)
        )
        without = [self.cast.thing(name).name for name in lacks]
        without += [counted(closed.stamina, "point") + " of stamina"] * bool(closed.stamina)
        reasons = [f"without {listing(without)}"] * bool(without)
        reasons += [f"because of {listing(self.cast.thing(name).name for name in has)}"] * bool(has)
        reasons += [f"unless {self.gaps(closed.if_gap)}"] if closed.if_gap else []
        return listing(reasons) or "by what has gone before"

    def gaps(self, span: Span) -> str:
        low, high = span
        if low == high or (low > 1 and high < self.numbers.outrun_at - 1):
            return f"the gap is {low}" + f" to {high}" * (high > low)
        return f"the gap is {low} or more" if low > 1 else f"the gap is {high} or less"
