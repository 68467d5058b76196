"""What everyone and everything in a story is called, from one side's point of view."""

from functools import cache

from game.narration.stock import Book, row_with_prose
from game.rules.model import Route
from game.rules.stage import Side, Stage
from game.scenario.schema import BarrierTable, Named, RowTable
from game.scenario.story import Story
from game.text.grammar import YOU, Noun, looks_plural, plural_of
from game.text.safe import one_line
from game.text.words import capital, listing

MACHINES = ("vehicle", "vessel")
MOST_COMPARED = 50  # exits, so that a huge fork takes no more than linear time
ENDING_WORDS = {"caught": "caught", "outrun": "outrun", "hidden": "hidden", "gave_up": "given up", "evaded": "evaded"}
_THINGS = (
    "storm tide flood fire wave wind fog mist avalanche blizzard lava dark darkness shadow plague swarm thing creature "
    "monster beast machine engine robot drone ship boat cruiser frigate car van lorry truck train coach"
)
# For a row or barrier that has only a kind.
_OBSTACLES = {
    "run": "straight", "duck": "low arch", "jump": "ditch", "climb": "rise", "dodge": "tangle", "swim": "water",
    "squeeze": "narrow way", "balance": "ledge",
}  # fmt: skip


def is_a_thing(name: str) -> bool:
    """Whether a creature with no pronoun or body is plainly an "it"."""
    return name.rpartition(" ")[2].casefold() in _THINGS.split()


def noun_of(table: Named | None, name: str) -> Noun:
    """An ID serves as a name: `city_guard` is "the city guard", and `Mara` is "Mara"."""
    if table and table.name and table.name.strip():
        return Noun(one_line(table.name), bool(table.plural))
    words = one_line(name.replace("_", " ")) or "unnamed"
    common = words[0].islower() and not words.startswith(("the ", "a ", "an "))
    plural = looks_plural(words) and words[0].islower() if table is None or table.plural is None else table.plural
    return Noun(f"the {words}" if common else words, plural)


class Cast:
    def __init__(self, story: Story, you: Side | None) -> None:
        self.story, self.file, self.you = story, story.file, you
        self.has_machines = any(self.file.creature(name).body in MACHINES for name in story.numbers.creatures)
        # Every line of prose asks for these.
        self.side, self.body, self.is_many = cache(self._side), cache(self._body), cache(self._is_many)

    def creature(self, name: str) -> Noun:
        table = self.file.creature(name)
        noun = noun_of(table, name)
        if table.count > 1 and table.plural is None:
            noun = Noun(noun.name if table.name else plural_of(noun.name), True)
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
            return YOU
        table = self.file.side(side)
        members = [self.creature(name) for name in self.members(side, present)] or [Noun(f"the {side}")]
        if table.name:
            plural = len(members) > 1 or members[0].plural if table.plural is None else table.plural
            return Noun(one_line(table.name), plural, members[0].pronoun if len(members) == 1 else "it")
        if len(members) > 2:
            return Noun(f"{members[0].short} and the others", True)
        return members[0] if len(members) == 1 else Noun(listing(member.short for member in members), True)

    def label(self, side: Side, present: frozenset[str]) -> str:
        """Short enough to begin a row of dice."""
        name = self.side(side, present).bare
        return name if len(name) <= 14 else side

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
        return noun_of(self.file.item(name), name)

    def thing(self, name: str) -> Noun:
        return self.item(name) if name in self.story.numbers.items else self.creature(name)

    def place(self, name: str) -> Noun:
        """A place or a destination."""
        return noun_of(self.file.places.get(name) or self.file.ending(name), name or "chase")

    def ending(self, name: str) -> str:
        table = self.file.ending(name)
        return capital(
            ENDING_WORDS[name] if name in ENDING_WORDS and not (table and table.name) else self.place(name).name
        )

    def world(self, place: str) -> str:
        setting = self.story.numbers.places[place].setting if place in self.file.places else None
        return self.file.world or ("space" if setting == "space" else "land")

    def book(self, place: str) -> Book:
        """The built-in narration that suits whoever is moving here."""
        setting = self.story.numbers.places[place].setting if place in self.file.places else None
        on_roads = setting == "roads" and setting not in self.file.settings
        return "machines" if self.has_machines or on_roads or self.world(place) != "land" else "living"

    def row(self, place: str, route: Route) -> RowTable:
        row, setting = self.story.row(place, route), self.story.numbers.places[place].setting or ""
        if route.row is not None or setting in self.file.settings:
            return row
        return row_with_prose(setting, row.obstacle, self.book(place))

    def obstacle(self, table: RowTable | BarrierTable) -> Noun:
        own = table.obstacle if isinstance(table, RowTable) else None
        return noun_of(table, own or _OBSTACLES.get(table.kind, f"{table.kind} route"))

    def way_to(self, place: str, slot: int) -> str:
        """The label of an exit that has none."""
        way, nearby = self.file.exit(place, slot), (self.file.places[place].exits or [])[:MOST_COMPARED]
        has_twin = any(each is not way and each.to == way.to and not each.label for each in nearby)
        going = (
            "Stay in"
            if way.to == place
            else "Drive them to"
            if self.file.places[place].chosen_by == "hunter"
            else "Make for"
        )
        return f"{going} {self.place(way.to).name}" + f", by way {slot + 1}" * has_twin

    def shows(self, stage: Stage, name: str) -> bool:
        """Whether an item or mark is a thing to the player. A mark that is for the prose alone is not."""
        mark = self.file.mark(name)
        return mark is None or (mark.shown and self.story.rules.has_effect(stage, name))

    def marks(self, side: Side, stage: Stage) -> list[str]:
        return [name for name in self.story.numbers.marks_of(side, stage.held) if self.shows(stage, name)]

    def names_of(self, name: str) -> list[str]:
        """All that a creature, item or mark may be called."""
        table = self.file.creature(name) if name in self.story.numbers.creatures else self.file.item(name)
        return [name, self.thing(name).bare, *table.aliases]
