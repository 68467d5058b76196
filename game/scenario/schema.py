"""Every key of a scenario file, format 1. The JSON Schema and the reference page come from these models."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from game.rules.model import Lead, Opening, RuleSet, Side
from game.scenario.fields import (
    FOLDED,
    ChaseBonus,
    Faces,
    Gap,
    Knacks,
    Names,
    Prose,
    Table,
    Word,
    Words,
    about,
    fold_keys,
)

FORMAT = 1
Pronoun = Literal["he", "she", "it", "they"]
Body = Literal["person", "beast", "flier"]


class Named(Table):
    name: str | None = about("As it stands in a sentence: `the wolves`, `Ilse`. The ID serves if there is none.", None)
    plural: bool | None = about("Whether the name takes a plural verb.", None)


class ChaseTable(Table):
    """`[chase]`"""

    gap: Gap = about("The starting gap, or [low, high] to draw it from. At least 1, and below `outrun_at`.", [15, 25])
    outrun_at: int = about("The gap at which the quarry has outrun the hunter.", 40, 2, 500)
    detour: int | None = about("What a cut adds to the gap. Without it the hunter must follow.", None, 0, 20)
    opening: Annotated[Opening, FOLDED] = about("Whether the quarry may hide or lie low first.", "running")
    start: str | None = about("The first place. Required if there are several.", None)
    head_start: bool = about("Quick rules: the quarry adds 1 to every round's roll.", False)


class CreatureTable(Named):
    """`[quarry.creatures.ID]` and `[hunter.creatures.ID]`"""

    pronoun: Annotated[Pronoun, FOLDED] | None = about("For one creature. Without it, prose repeats the name.", None)
    body: Annotated[Body, FOLDED] | None = about("Lets the narration speak of hands, paws or flight.", None)
    description: Prose = about("What `examine` shows.", [])
    present: bool = about("Whether it is there at the start.", True)
    count: int = about("How many there are. This changes only the prose.", 1, 1)
    carries: Names = about("Creatures of its side that ride it. None of them may carry others.", [])
    speed: int = about("Only the difference between the sides counts.", 12, 0, 1000)
    agility: int = about("Added to route, exit and barrier checks.", 0, -20, 20)
    stealth: int = about("Added to the quarry's check to hide.", 0, -20, 20)
    knacks: Knacks = about("A modifier from -20 to 20 for each kind of route, such as `{ climb = 4 }`.", {})
    notice: int = about("The difficulty of hiding from it.", 12, 1, 40)
    tracking: int | None = about("Added to its check to find a hidden quarry. Without it, it cannot.", None, -20, 20)
    morale: int = about("It gives up when 2d6, +2 if lured, is greater.", 8, 2, 14)
    wants: Words = about("The lures that tempt it.", [])
    chase_bonus: ChaseBonus = about("Quick rules: -6 to 6, or a word such as `light`.", 0)
    shot_difficulty: int | None = about("Quick rules: the d20 that its missiles need to hit.", None, 1, 20)
    dex: int = about("Save rule: it gets away on a d20 of this or less.", 10, 1, 20)


class HunterItemTable(Named):
    """`[hunter.items.ID]`"""

    description: Prose = about("What `examine` shows.", [])
    dropped: Prose = about("Told when it is dropped.", [])


class ItemTable(HunterItemTable):
    """`[quarry.items.ID]`"""

    held: bool = about("Whether it is held at the start.", True)
    droppable: bool = about("Whether it may be dropped.", True)
    weight: int = about("Taken from the quarry's speed and checks while it is held.", 0, 0, 20)
    hinder: int = about("Taken from a following hunter's check on the turn that it is dropped.", 0, 0, 20)
    lure: Word | None = about("A hunter that `wants` this word rolls morale when it is dropped.", None)
    worth: float = about("The share of the score lost without it. At most 1 over all items.", 0, 0, 1)


class SideTable(Named):
    stamina: int = about("How many times it can push.", 0, 0, 9)
    creatures: dict[str, CreatureTable] = about("The side's creatures, by ID.", {})


class QuarryTable(SideTable):
    """`[quarry]`"""

    items: dict[str, ItemTable] = about("What it carries or may gain, by ID.", {})


class HunterTable(SideTable):
    """`[hunter]`"""

    items: dict[str, HunterItemTable] = about("Quick rules: what it can drop for +1, by ID.", {})


class FailTable(Table):
    """An exit's `fail`"""

    to: str | None = about("A place, a destination or `caught`. The exit's own if there is none.", None)
    text: Prose = about("Told when this outcome happens.", [])
    gap_change: int = about("Added to the gap.", 0, -500, 500)
    stamina_change: int = about("Added to the quarry's stamina, which stays within 0 to 9.", 0, -9, 9)
    gains: Names = about("Items that the quarry picks up.", [])
    loses: Names = about("Items that the quarry loses.", [])
    joins: Names = about("Creatures of either side that join the chase.", [])
    leaves: Names = about("Creatures of either side that leave it.", [])


class CheckTable(Table):
    """An exit's `check`"""

    kind: Word = about("The kind of check, which knacks apply to.")
    difficulty: int = about("The number to reach.", ..., 1, 40)


class BarrierTable(CheckTable, Named):
    """An exit's `barrier`"""

    delay: int = about("Added to the gap if the hunter fails its check.", ..., 0, 500)
    around: int | None = about("Lets the hunter add this to the gap instead, with no roll.", None, 0, 500)
    crossed: Prose = about("Told when the hunter passes.", [])
    delayed: Prose = about("Told when the hunter fails.", [])
    skirted: Prose = about("Told when the hunter goes around.", [])


class ExitTable(FailTable):
    """One of a place's `exits`"""

    to: str = about("A place or a destination.")
    label: str | None = about("The choice in the menu: `Take the drovers' road`.", None)
    description: Prose = about("What this way costs and risks, shown under its label.", [])
    needs: Names = about("Items that must be held and creatures that must be present.", [])
    check: CheckTable | None = about("A check that the quarry must pass. It needs a `fail`.", None)
    fail: FailTable | None = about("What happens instead if the check fails.", None)
    barrier: BarrierTable | None = about("Something that the hunter must get past.", None)


class PlaceTable(Named):
    """`[places.ID]`"""

    description: Prose = about("Told on arriving, and by `look`.", [])
    ambience: Prose = about("Sentences that open a turn here.", [])
    fork: Prose = about("Told on reaching the exits.", [])
    setting: str | None = about("`forest`, `swamp`, `town`, `rocky`, `open` or the file's own.", None)
    length: int | None = about("The progress that reaches the exits: 0 for a scene, none if endless.", None, 0, 100)
    exits: list[ExitTable] | None = about("The ways on. There if and only if `length` is.", None)
    cover: bool = about("Whether the quarry can hide here. False needs a `length`.", True)
    outrun: bool = about("Whether the hunter can be outrun here. False needs a `length`.", True)


class EndingTable(Named):
    """`[destinations.ID]` and `[endings.NAME]`"""

    description: Prose = about("Save rule: shown under a destination in the menu.", [])
    text: Prose = about("The closing scene.", [])
    score: float = about("What the ending is worth to the quarry. Not on `caught`.", 1, 0, 1)


class RowTable(Named):
    """One of a setting's `routes`"""

    on: Faces = about("The d20 face that gives this route, or [low, high].")
    kind: Word = about("`run`, `duck`, `jump`, `climb`, `dodge`, `swim`, `squeeze`, `balance` or your own.")
    lead: Annotated[Lead, FOLDED] = about("How much of the difference in speed counts.", "none")
    obstacle: str | None = about("An ID, for the condition `obstacle:ID`. It serves as the name too.", None)
    offer: Prose = about("Labels for the menu: `Vault the log`.", [])
    cleared: Prose = about("Told when either side passes.", [])
    fumbled: Prose = about("Told when either side fails.", [])


class SettingTable(Table):
    """`[settings.ID]`"""

    routes: list[RowTable] = about("Rows that cover 1 to 20 exactly once.")


class ScenarioFile(Table):
    """A chase-game scenario"""

    format: int = about("The version of this format.", FORMAT, FORMAT, FORMAT)
    title: str = about("The story's title.")
    blurb: str = about("One line for the list of stories.", "")
    minutes: int | None = about("About how long it takes to play.", None, 1, 600)
    challenge: Annotated[Literal["gentle", "fair", "hard"], FOLDED] | None = about("How hard it is.", None)
    intro: Prose = about("The opening passage.", [])
    rules: Annotated[RuleSet, FOLDED] = about("The rule set.", "routes")
    play_as: Annotated[Side, FOLDED] = about("The player's side.", "quarry")
    chase: ChaseTable = about("How the chase starts and ends.", ChaseTable.model_construct())
    quarry: QuarryTable = about("The side that runs.")
    hunter: HunterTable = about("The side that pursues.")
    places: dict[str, PlaceTable] = about("Where the chase goes, by ID.", {})
    destinations: dict[str, EndingTable] = about("Where the quarry is safe, by ID.", {})
    endings: Annotated[dict[str, EndingTable], BeforeValidator(fold_keys)] = about(
        "Scores and scenes for `caught`, `outrun`, `hidden`, `gave_up` and `evaded`.", {}
    )
    settings: dict[str, SettingTable] = about("The file's own tables of routes, by ID.", {})
    narration: dict[str, Prose] = about("Lines that replace the built-in ones, by moment.", {})
    extra_narration: dict[str, Prose] = about("Lines told as well as the built-in ones, by moment.", {})

    def side(self, side: Side) -> QuarryTable | HunterTable:
        return self.quarry if side == "quarry" else self.hunter

    def creature(self, name: str) -> CreatureTable:
        return self.quarry.creatures.get(name) or self.hunter.creatures[name]

    def item(self, name: str) -> HunterItemTable:
        return self.quarry.items.get(name) or self.hunter.items[name]

    def ending(self, name: str) -> EndingTable | None:
        return self.destinations.get(name) or self.endings.get(name)
