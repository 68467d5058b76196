"""What an item, a route, an exit or an ending does and costs, in a reader's words."""

from collections.abc import Collection, Iterable

from game.narration.cast import Cast
from game.rules.checks import LURE_BONUS
from game.rules.model import NO_BONUS, OPEN, Item, Route, Span
from game.rules.previews import Closed, Dropping, Outcome, Way
from game.rules.stage import SIDES, Effect, Side, Stage, apply
from game.text.figures import percent, points, signed
from game.text.grammar import Noun
from game.text.words import capital, counted, listing

UNKNOWN = "There is no telling what will come of it."


def sentence(parts: Iterable[str]) -> str:
    words = listing(parts)
    return capital(words) + "." * bool(words)


def bonus_words(item: Item) -> list[str]:
    bonus = item.bonus
    named = [("speed", bonus.speed), ("every check", bonus.agility), *bonus.knacks, ("stealth", bonus.stealth)]
    return [f"{signed(amount)} to {what}" for what, amount in named if amount]


class Stakes:
    """As one side sees them."""

    def __init__(self, cast: Cast, side: Side) -> None:
        self.cast, self.side, self.rules, self.numbers = cast, side, cast.story.rules, cast.story.numbers

    def who(self, side: Side) -> str:
        return "you" if side == self.side else "they"

    def scores(self, ending: str, stage: Stage) -> str:
        return f"scores {points(self.numbers.score(ending, stage.held))}"

    def dropping(self, stage: Stage, name: str) -> list[str]:
        item, dropping = self.numbers.items[name], self.rules.dropping(stage, name) or Dropping()
        effects = [f"costs {percent(item.worth)} of the score"] * bool(item.worth)
        effects += [f"sheds {dropping.weight} weight"] * bool(dropping.weight)
        effects += [f"ends its {listing(bonus_words(item))}"] * (item.bonus != NO_BONUS)
        effects += [f"{signed(-dropping.hinder)} if they follow"] * bool(dropping.hinder)
        effects += [f"lures them: {signed(LURE_BONUS)} on morale rolls"] * dropping.lures
        if dropping.gives_up is not None:
            wanted = self.rules.wanted(stage, name)
            effects.append(f"{percent(dropping.gives_up)} they give up" if wanted else "does not tempt them")
        if needing := self.needing(stage, name):
            effects.append("an exit needs it")
        return effects

    def needing(self, stage: Stage, name: str) -> list[str]:
        """Where the ways lead that need something, less any secrets."""
        tables = (self.cast.file.exit(*each) for each in self.rules.needed_ahead(stage, name))
        return list(dict.fromkeys(self.cast.place(table.to).name for table in tables if not table.secret))

    def thing(self, name: str) -> str:
        """An item or mark, with what it does."""
        item = self.numbers.items[name]
        facts = [f"{percent(item.worth)} of the score"] * bool(item.worth) + bonus_words(item)
        facts += [f"weight {item.weight}"] * bool(item.weight)
        return self.cast.item(name).name + f" ({', '.join(facts)})" * bool(facts)

    def ground(self, change: int) -> str:
        if self.side == "quarry":
            return f"you {'gain' if change > 0 else 'lose'} {abs(change)} of gap"
        return f"you fall back {change}" if change > 0 else f"you close by {-change}"

    def changes(self, before: Stage, after: Stage) -> list[str]:
        """All but the gap, the place and progress."""
        numbers, cast, changes = self.numbers, self.cast, []
        for side in SIDES:
            for names, verb in ((after.held - before.held, "get"), (before.held - after.held, "lose")):
                shown = [
                    n for n, item in numbers.items.items() if n in names and item.side == side and cast.shows(before, n)
                ]
                changes += [f"{self.who(side)} {verb} {listing(map(self.thing, shown))}"] * bool(shown)
            if change := after.stamina_of(side) - before.stamina_of(side):
                changes.append(f"{self.who(side)} {'get back' if change > 0 else 'spend'} {abs(change)} stamina")
            for names, verb in ((after.present - before.present, "join"), (before.present - after.present, "leave")):
                if nouns := [
                    cast.creature(n) for n, each in numbers.creatures.items() if n in names and each.side == side
                ]:
                    group = nouns[0] if len(nouns) == 1 else Noun(listing(noun.short for noun in nouns), True)
                    changes.append(f"{group.does(verb)} {'you' if side == self.side else 'the chase'}")
        return changes

    def outcome(self, stage: Stage, effect: Effect) -> list[str]:
        """One of a route's."""
        parts = self.changes(stage, apply(stage, effect))
        parts += [f"{self.who('quarry')} make {effect.progress} progress"] * (effect.progress > 1)
        parts += [f"{self.who('quarry')} may hide"] * (effect.hide and self.numbers.places[stage.place].cover)
        if effect.gap_change:
            parts.append(self.ground(effect.gap_change))
        # "You get the paper and lose 5 of gap", with the subject said once.
        subjects = [part.partition(" ")[0] for part in parts]
        return [
            part.partition(" ")[2] if index and subjects[index] == subjects[index - 1] in ("you", "they") else part
            for index, part in enumerate(parts)
        ]

    def route(self, stage: Stage, route: Route, sides: Collection[Side] = SIDES) -> str:
        """What hangs on these sides' checks, besides the usual d6s."""
        outcomes: tuple[tuple[Side, str, Effect], ...] = (
            ("quarry", "pass", route.passed),
            ("quarry", "fail", route.failed),
            ("hunter", "fail", route.hunter_failed),
        )
        told = (
            f"{capital(verb) if side == self.side else f'If they {verb}'}: {listing(parts)}."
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

    def arrival(self, gap: int, outcome: Outcome) -> list[str]:
        numbers, cast, effect, stage, after = self.numbers, self.cast, outcome.effect, outcome.before, outcome.beyond
        to = effect.to or ""
        if effect.moved(gap) <= 0:
            return [f"gap {signed(effect.gap_change)}, and so caught"]
        if to == "caught":
            return ["caught"]
        if to in numbers.places:
            place = numbers.places[to]
            ground = "open ground" if place.setting == OPEN else place.setting
            size = "endless" if place.length is None else f"length {place.length}"
            size += f", gap {signed(self.rules.lead(after))} a turn" * (place.setting == OPEN)
            effects = [f"to {cast.place(to).name}" + (f" ({ground}, {size})" if place.length != 0 else "")]
        else:
            effects = [f"to {cast.place(to).name}, which {self.scores(to, after)}"]
        if effect.gap_change:
            effects.append(f"gap {signed(effect.gap_change)}")
        if after.stamina != stage.stamina:
            effects.append(f"stamina {signed(after.stamina - stage.stamina)}")
        for name, item in numbers.items.items():
            if (name in after.held) != (name in stage.held):
                worth = f" ({percent(item.worth)} of the score)" if item.worth else ""
                effects.append(f"{'gain' if name in after.held else 'lose'} {cast.item(name).name}{worth}")
        return effects + self.changes(stage, stage._replace(present=after.present))

    def way(self, gap: int, way: Way) -> str:
        effects = self.arrival(gap, way.passed)
        if crossing := way.crossing:
            table, barrier = self.cast.file.exit(way.passed.before.place, way.slot).barrier, crossing.barrier
            around = "" if barrier.around is None else f" or go round for {barrier.around}"
            effects.append(
                f"they must try {self.cast.obstacle(table).name} ({percent(crossing.check.chance)}, and a fail costs them {barrier.delay} of gap){around}"
            )
        if way.check is None or way.failed is None:
            return capital("; ".join(effects)) + "."
        test = f"{capital(way.check.kind)} {way.check.difficulty}, {percent(way.check.chance)}"
        return f"{test}: {'; '.join(effects)}. On a fail: {'; '.join(self.arrival(gap, way.failed))}."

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
