"""What everyone and everything in a story is called, from one side's point of view."""

from functools import cache

from game.rules.model import Side
from game.scenario.load import Story
from game.scenario.schema import BarrierTable, ExitTable, Named, RowTable
from game.scenario.text import listing, one_line
from game.story.grammar import YOU, Noun, capital, looks_plural, plural_of
from game.story.stock import row_with_prose

MOST_COMPARED = 50  # exits, so that a huge fork takes no more than linear time
_ENDINGS = {"caught": "caught", "outrun": "outrun", "hidden": "hidden", "gave_up": "given up", "evaded": "evaded"}
# For a row or barrier that has only a kind.
_OBSTACLES = {
    "run": "straight", "duck": "low arch", "jump": "ditch", "climb": "rise", "dodge": "tangle", "swim": "water",
    "squeeze": "narrow way", "balance": "ledge",
}  # fmt: skip


def _noun(table: Named | None, name: str) -> Noun:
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
        # Every line of prose asks for these.
        self.side, self.body, self.is_many = cache(self._side), cache(self._body), cache(self._is_many)

    def creature(self, name: str) -> Noun:
        table = self.file.creature(name)
        noun = _noun(table, name)
        if table.count > 1 and table.plural is None:
            noun = Noun(noun.name if table.name else plural_of(noun.name), True)
        return noun._replace(pronoun=table.pronoun or ("it" if table.body in ("beast", "flier") else "they"))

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
            return Noun(f"{members[0].name} and the others", True)
        return members[0] if len(members) == 1 else Noun(listing(member.name for member in members), True)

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
        if carried:
            return "mounted"
        return bodies.pop() if len(bodies) == 1 else None

    def item(self, name: str) -> Noun:
        return _noun(self.file.item(name), name)

    def thing(self, name: str) -> Noun:
        return self.item(name) if name in self.story.scenario.items else self.creature(name)

    def place(self, name: str) -> Noun:
        """A place or a destination."""
        return _noun(self.file.places.get(name) or self.file.ending(name), name or "chase")

    def ending(self, name: str) -> str:
        table = self.file.ending(name)
        return capital(_ENDINGS[name] if name in _ENDINGS and not (table and table.name) else self.place(name).name)

    def row(self, place: str, die: int) -> RowTable:
        setting = self.story.scenario.places[place].setting or ""
        row = self.story.rows[setting][die - 1]
        return row if setting in self.file.settings else row_with_prose(setting, row.obstacle)

    def obstacle(self, table: RowTable | BarrierTable) -> Noun:
        own = table.obstacle if isinstance(table, RowTable) else None
        return _noun(table, own or _OBSTACLES.get(table.kind, f"{table.kind} route"))

    def exit(self, place: str, slot: int) -> ExitTable:
        return (self.file.places[place].exits or [])[slot]

    def exit_label(self, place: str, slot: int) -> str:
        way = self.exit(place, slot)
        if label := one_line(way.label or ""):
            return label
        nearby = (self.file.places[place].exits or [])[:MOST_COMPARED]
        has_twin = any(each is not way and each.to == way.to and not each.label for each in nearby)
        return f"Make for {self.place(way.to).name}" + f", by way {slot + 1}" * has_twin
