"""What everyone and everything in a story is called, from one side's point of view."""

import re
from collections.abc import Callable
from functools import cache, cached_property, partial

from game.narration.stock import Book, with_prose
from game.rules.checks import Check
from game.rules.model import CounterRule, Route
from game.rules.party import whose
from game.rules.stage import Side, Stage
from game.rules.turn import Attempt
from game.scenario.schema import BarrierTable, Named, RowTable
from game.scenario.story import Story
from game.text.grammar import Noun, given_forms, looks_plural, plural_of, you
from game.text.messages import N_, _, all_of, aside
from game.text.safe import one_line
from game.text.words import capital

MACHINES = ("vehicle", "vessel")
MOST_COMPARED = 50  # exits, so that a huge fork takes no more than linear time
ENDING_WORDS = {
    "caught": N_("caught"), "outrun": N_("outrun"), "hidden": N_("hidden"), "gave_up": N_("given up"),
    "evaded": N_("evaded"),
}  # fmt: skip
SIDE_WORDS = {"quarry": N_("quarry"), "hunter": N_("hunter")}
THE_SIDE = {"quarry": N_("the quarry"), "hunter": N_("the hunter")}
LANE_WORDS = (N_("left"), N_("middle"), N_("right"))
HANDS = (N_("to the left"), N_("straight ahead"), N_("to the right"))
IN_LANES = (N_("in the left lane"), N_("in the middle lane"), N_("in the right lane"))
KINDS = (N_("run"), N_("duck"), N_("jump"), N_("climb"), N_("dodge"), N_("swim"), N_("squeeze"), N_("balance"))
_THINGS = (
    "storm tide flood fire wave wind fog mist avalanche blizzard lava dark darkness shadow plague swarm thing creature "
    "monster beast machine engine robot drone ship boat cruiser frigate car van lorry truck train coach"
)
# For a row or barrier that has only a kind.
_OBSTACLES = {
    "run": N_("the straight"), "duck": N_("the low arch"), "jump": N_("the ditch"), "climb": N_("the rise"),
    "dodge": N_("the tangle"), "swim": N_("the water"), "squeeze": N_("the narrow way"), "balance": N_("the ledge"),
}  # fmt: skip


def is_a_thing(name: str) -> bool:
    """Whether a creature with no pronoun or body is plainly an "it"."""
    return name.rpartition(" ")[2].casefold() in _THINGS.split()


def kind_word(kind: str) -> str:
    return _(kind) if kind in KINDS else kind


def noun_of(table: Named | None, name: str, is_english: bool) -> Noun:
    """An ID serves as a name: `city_guard` is "the city guard", and `Mara` is "Mara"."""
    forms = tuple((form, one_line(words)) for form, words in table.forms.items()) if table else ()
    if table and table.name and not is_english and re.search(r"; *\w+=", table.name):
        words, _sign, given = table.name.partition(";")  # a catalogue's name for a built-in obstacle, with its forms
        found = given_forms(given)
        return Noun(one_line(words), "plural" in found, "it", tuple((k, v) for k, v in found.items() if v), False)
    if table and table.name and table.name.strip():
        return Noun(one_line(table.name), bool(table.plural), "it", forms, is_english)
    words = one_line(name.replace("_", " ")) or _("unnamed")
    if not is_english:
        return Noun(words, bool(table and table.plural), "it", forms, False)
    common = words[0].islower() and not words.startswith(("the ", "a ", "an "))
    plural = looks_plural(words) and words[0].islower() if table is None or table.plural is None else table.plural
    return Noun(f"the {words}" if common else words, plural, "it", forms)


class Cast:
    def __init__(self, story: Story, you: Side | None, names_members: bool = False) -> None:
        self.names_members = names_members
        self.story, self.file, self.you = story, story.file, you
        self.has_machines = any(self.file.creature(name).body in MACHINES for name in story.numbers.creatures)
        self.is_english, self.counters = story.language.is_english, {each.name for each in story.numbers.counters}
        self.noun = partial(noun_of, is_english=self.is_english)
        # Every line of prose asks for these.
        self.side, self.body, self.is_many = cache(self._side), cache(self._body), cache(self._is_many)

    def creature(self, name: str) -> Noun:
        table = self.file.creature(name)
        noun = self.noun(table, name)
        if table.count > 1 and table.plural is None:
            noun = noun._replace(
                name=plural_of(noun.name) if self.is_english and not table.name else noun.name, plural=True
            )
        is_thing = table.body != "person" and (table.body is not None or is_a_thing(noun.name))
        return noun._replace(pronoun=table.pronoun or ("it" if is_thing else "they"))

    def members(self, side: Side, present: frozenset[str]) -> list[str]:
        """The creatures that the prose means by this side: mounts count only if there is nobody else."""
        there = {name: table for name, table in self.file.side(side).creatures.items() if name in present}
        return [name for name, table in there.items() if not table.carries] or list(there)

    def _is_many(self, side: Side, present: frozenset[str]) -> bool:
        members = self.members(side, present)
        return len(members) > 1 or any(self.creature(name).plural for name in members)

    def _side(self, side: Side, present: frozenset[str]) -> Noun:
        if side == self.you:
            own = self.file.you
            return (
                self.noun(own, "")._replace(plural=own.plural is not False, pronoun="you")
                if own and own.name
                else you()
            )
        table = self.file.side(side)
        members = [self.creature(name) for name in self.members(side, present)] or [self.worded(_(THE_SIDE[side]))]
        if table.name:
            plural = len(members) > 1 or members[0].plural if table.plural is None else table.plural
            return self.noun(table, "")._replace(
                plural=plural, pronoun=members[0].pronoun if len(members) == 1 else "it"
            )
        if len(members) > 2:
            return self.worded(_("{first} and the others", first=members[0]), True)
        return members[0] if len(members) == 1 else self.worded(all_of(members), True)

    def worded(self, words: str, plural: bool = False) -> Noun:
        """A noun that the game supplies."""
        return Noun(words, plural, is_english=self.is_english)

    def label(self, side: Side, present: frozenset[str]) -> str:
        """Short enough to begin a row of dice."""
        name = self.side(side, present).bare
        return name if len(name) <= 14 else _(SIDE_WORDS[side])

    def member(self, side: Side, stage: Stage, about: Attempt | Check | str) -> str | None:
        """Whose number is used, where a referee has several members to think of."""
        check = (about.quarry if side == "quarry" else about.hunter) if isinstance(about, Attempt) else about
        key = (
            check
            if isinstance(check, str)
            else check.kind or {"shot": "shot_difficulty"}.get(check.purpose, check.purpose)
        )
        name = whose(self.story.numbers, side, stage, key) if self.names_members else None
        return name and self.creature(name).bare

    def roller(self, side: Side, stage: Stage, about: Attempt | Check | str) -> str:
        member = self.member(side, stage, about)
        return aside(_(SIDE_WORDS[side]), member) if member else self.label(side, stage.present)

    def _body(self, side: Side, present: frozenset[str]) -> str | None:
        """The condition that says how this side moves, if any does."""
        there = {name: table for name, table in self.file.side(side).creatures.items() if name in present}
        carried = {rider for table in there.values() for rider in table.carries if rider in there}
        bodies = {table.body for name, table in there.items() if name not in carried}
        if bodies == {"flier"}:
            return "flying"
        if not bodies.isdisjoint(MACHINES):
            return bodies.pop() if len(bodies) == 1 else None
        if carried:
            return "mounted"
        return bodies.pop() if len(bodies) == 1 else None

    def item(self, name: str) -> Noun:
        """An item, a mark or a counter."""
        table = self.file.counter(name)
        noun = self.noun(table or self.file.item(name), name)
        return noun._replace(plural=True) if table and table.plural is None and table.one else noun

    def count(self, name: str, count: int) -> str:
        table = self.file.counter(name)
        words = one_line(table.one) if table and table.one and count == 1 else self.item(name).bare
        return _("{count} {things}", count=count, things=words)

    def thing(self, name: str) -> Noun:
        return self.creature(name) if name in self.story.numbers.creatures else self.item(name)

    def place(self, name: str) -> Noun:
        """A place or a destination."""
        return (
            self.noun(self.file.places.get(name) or self.file.ending(name), name)
            if name
            else self.worded(_("the chase"))
        )

    def ending(self, name: str) -> str:
        table = self.file.ending(name)
        return capital(
            _(ENDING_WORDS[name]) if name in ENDING_WORDS and not (table and table.name) else self.place(name).name
        )

    def world(self, place: str) -> str:
        setting = self.story.numbers.places[place].setting if place in self.file.places else None
        return self.file.world or ("space" if setting == "space" else "land")

    def book(self, place: str) -> Book:
        """The built-in narration that suits whoever is moving here."""
        setting = self.story.numbers.places[place].setting if place in self.file.places else None
        if not self.is_english or self.file.you:
            return "plain"
        on_roads = setting == "roads" and setting not in self.file.settings
        return "machines" if self.has_machines or on_roads or self.world(place) != "land" else "living"

    def row(self, place: str, route: Route) -> RowTable:
        row, setting = self.story.row(place, route), self.story.numbers.places[place].setting or ""
        if route.row is not None or setting in self.file.settings:
            return row
        return self._built_in(id(row), setting, self.book(place))

    @cached_property
    def _built_in(self) -> Callable[[int, str, Book], RowTable]:
        """The same table each time, by the identity of the bare one."""
        rows = {id(row): row for rows in self.story.rows.values() for row in rows}
        return cache(lambda row, setting, book: with_prose(rows[row], setting, book))

    def obstacle(self, table: RowTable | BarrierTable) -> Noun:
        own = table.obstacle if isinstance(table, RowTable) else None
        usual = _(_OBSTACLES[table.kind]) if table.kind in _OBSTACLES else _("the {kind} route", kind=table.kind)
        return self.noun(table, own or usual)

    def way_to(self, place: str, slot: int) -> str:
        """The label of an exit that has none."""
        way, nearby = self.file.exit(place, slot), (self.file.places[place].exits or [])[:MOST_COMPARED]
        if way.secret:
            return _("Try another way")
        to = self.worded(_("caught")) if way.to not in self.file.places | self.file.destinations else self.place(way.to)
        if way.to == place:
            label = _("Stay in {place.name}", place=to)
        elif self.file.places[place].chosen_by == "hunter":
            label = _("Drive them to {place.name}", place=to)
        else:
            label = _("Make for {place.name}", place=to)
        has_twin = any(each is not way and each.to == way.to and not each.label for each in nearby)
        return _("{label}, by way {number}", label=label, number=slot + 1) if has_twin else label

    def shows(self, stage: Stage, name: str) -> bool:
        """Whether an item or mark is a thing to the player. A mark that is for the prose alone is not."""
        if counter := self.file.counter(name):
            return counter.shown
        mark = self.file.mark(name)
        return mark is None or (mark.shown and self.story.rules.has_effect(stage.place, name))

    def counts(self, stage: Stage) -> list[tuple[CounterRule, int]]:
        """The counters that are on show: a clock that runs here or has run, and any other that has points."""
        numbers = self.story.numbers
        clocks = numbers.clocks_in(stage.place) if self.story.rules.uses("places") else []
        return [
            (each, count)
            for each, count, start in zip(numbers.counters, stage.counters, numbers.start.counters, strict=True)
            if self.shows(stage, each.name) and (each in clocks or (count and not (each.each_turn and count == start)))
        ]

    def marks(self, side: Side, stage: Stage) -> list[str]:
        return [name for name in self.story.numbers.marks_of(side, stage.held) if self.shows(stage, name)]

    def names_of(self, name: str) -> list[str]:
        """All that a creature, item or mark may be called."""
        is_creature = name in self.story.numbers.creatures
        table = self.file.creature(name) if is_creature else self.file.counter(name) or self.file.item(name)
        return [name, self.thing(name).bare, *table.aliases, *table.forms.values()]
