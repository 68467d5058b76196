"""Every key of a scenario file. The checker, the JSON Schema and the reference page come from these tables."""

from typing import Annotated, Literal

from game.names import RuleSet
from game.rules.model import Chooser, Deal, Lead, Opening
from game.rules.stage import Side
from game.scenario.fields import (
    FOLDED,
    FOLDED_KEYS,
    Adds,
    ChaseBonus,
    Conditions,
    Faces,
    Gap,
    Gaps,
    Ids,
    Knacks,
    Progresses,
    Prose,
    Stretches,
    Swings,
    Word,
    Words,
    about,
    since_2,
    since_3,
)
from game.tables import FrozenTable

FORMAT = 3
Pronoun = Literal["he", "she", "it", "they"]
Body = Literal["person", "beast", "flier", "vehicle", "vessel"]
World = Literal["land", "water", "space"]


class Named(FrozenTable):
    name: str | None = about("As it stands in a sentence: `the wolves`, `Ilse`. The ID serves if there is none.", None)
    plural: bool | None = about("Whether the name takes a plural verb.", None)
    aliases: Ids = since_2("Other words that a player may type for it.", [])
    forms: dict[str, str] = since_3('Its other forms, for `{{hunter.dative}}`: `{ dative = "dem Förster" }`.', {})


class YouTable(Named):
    """`[you]`"""


class ChaseTable(FrozenTable):
    """`[chase]`"""

    gap: Gap = about("The starting gap, or [low, high] to draw it from. At least 1, and below `outrun_at`.", [15, 25])
    outrun_at: int = about("The gap at which the quarry has outrun the hunter.", 40, 2, 500)
    detour: int | None = about("What a cut adds to the gap. Without it the hunter must follow.", None, 0, 20)
    opening: Annotated[Opening, FOLDED] = about("Whether the quarry may hide or lie low first.", "running")
    start: str | None = about("The first place. Required if there are several.", None)
    head_start: bool = about("Quick rules: the quarry adds 1 to every round's roll.", False)
    deal: Annotated[Deal, FOLDED] = since_2("With `distinct`, a turn's three routes are of three kinds.", "plain")


class ThingTable(Named):
    """`[things.ID]` and `[places.ID.things.ID]`"""

    description: Prose = about("What `examine` shows.", [])
    talk: Prose = since_2("What `talk to` shows.", [])


class CreatureTable(ThingTable):
    """`[quarry.creatures.ID]` and `[hunter.creatures.ID]`"""

    pronoun: Annotated[Pronoun, FOLDED] | None = about("For one creature. Without it, prose repeats the name.", None)
    body: Annotated[Body, FOLDED] | None = about(
        "Lets the narration speak of hands, paws, flight, wheels or a hull.", None
    )
    present: bool = about("Whether it is there at the start.", True)
    count: int = about("How many there are. This changes only the prose.", 1, 1)
    carries: Ids = about("Creatures of its side that ride it. None of them may carry others.", [])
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


class BonusTable(Named):
    description: Prose = about("What `examine` shows.", [])
    speed: int = since_2("Added to its side's speed while it is held, or for each point of a counter.", 0, -20, 20)
    agility: int = since_2("Added to its side's route, exit and barrier checks, in the same way.", 0, -20, 20)
    knacks: Knacks = since_2("The same for one kind of check, such as `{ duck = 3 }`.", {})


class HunterMarkTable(BonusTable):
    """`[hunter.marks.ID]`"""

    held: bool = about("Whether it is there at the start.", False)
    shown: bool = about("False keeps it out of menus and `status`, for a mark that only opens or closes ways.", True)


class MarkTable(HunterMarkTable):
    """`[quarry.marks.ID]`"""

    stealth: int = about("Added to the quarry's stealth while it is held.", 0, -20, 20)
    worth: float = about("The share of the score lost without it. At most 1 over all items and marks.", 0, 0, 1)


class HunterCounterTable(BonusTable):
    """`[hunter.counters.ID]`"""

    one: str | None = about("What one of it is called, where `name` is a plural such as `coins`.", None)
    max: int = about("It is kept within 0 and this. Its bonuses count for each point.", ..., 1, 99)
    start: int = about("What it begins at, up to `max`.", 0, 0, 99)
    each_turn: int = about("Added at the end of every turn.", 0, -99, 0)
    at_zero: str | None = about("A destination or `caught`, which a turn that ends with it at 0 comes to.", None)
    when: Conditions = about("`each_turn` and `at_zero` count only while this holds.", [])
    shown: bool = about("False keeps it out of menus and the bar.", True)
    run_out: Prose = about("Told when `at_zero` ends the chase.", [])


class CounterTable(HunterCounterTable):
    """`[quarry.counters.ID]`"""

    stealth: int = about("Added to the quarry's stealth for each point.", 0, -20, 20)
    worth: float = about("The share of the score lost for each point short of `max`.", 0, 0, 1)


class HabitTable(FrozenTable):
    """One of the hunter's `habits`"""

    does: Annotated[Literal["follow", "cut"], FOLDED] = about("The only kind of reply left to the hunter on a trail.")
    when: Conditions = about("It binds while this holds, unless an earlier habit does.", [])
    id: str | None = about("For the conditions `habit:ID` and `seen:ID`.", None)
    why: Prose = about("A few words for a route that it binds: `they have you in sight`.", [])
    text: Prose = about("Told as a turn opens, when it has newly come to bind.", [])
    description: Prose = about("What `examine` shows of it, with the hunter.", [])


class HunterItemTable(Named):
    """`[hunter.items.ID]`"""

    description: Prose = about("What `examine` shows.", [])
    dropped: Prose = about("Told when it is dropped.", [])


class ItemTable(BonusTable):
    """`[quarry.items.ID]`"""

    dropped: Prose = about("Told when it is dropped.", [])
    held: bool = about("Whether it is held at the start.", True)
    droppable: bool = about("Whether it may be dropped.", True)
    weight: int = about("Taken from the quarry's speed and checks while it is held.", 0, 0, 20)
    hinder: int = about("Taken from a following hunter's check on the turn that it is dropped.", 0, 0, 20)
    lure: Word | None = about("A hunter that `wants` this word rolls morale when it is dropped.", None)
    stealth: int = since_2("Added to the quarry's stealth while it is held.", 0, -20, 20)
    worth: float = about("The share of the score lost without it. At most 1 over all items and marks.", 0, 0, 1)


class OutcomeTable(FrozenTable):
    text: Prose = about("Told when this outcome happens.", [])
    stamina_change: int = about("Added to the quarry's stamina, which stays within 0 to 9.", 0, -9, 9)
    hunter_stamina_change: int = since_2("Added to the hunter's stamina, which stays within 0 to 9.", 0, -9, 9)
    gains: Ids = about("Items that the quarry picks up, and marks that either side gets.", [])
    loses: Ids = about("Items that the quarry loses, and marks that either side loses.", [])
    leaves: Ids = about("Creatures of either side that leave the chase.", [])
    add: Adds = since_3("Added to counters, by ID: `{ coins = -2 }`.", {})


class ResortTable(OutcomeTable):
    """One of the quarry's `last_resorts`"""

    gap: int = about("Sets the gap, below `outrun_at`.", ..., 1, 499)
    joins: Ids = about("Creatures of either side that join the chase.", [])
    when: Conditions = about("It is on offer only while this holds.", [])
    id: str | None = about("For conditions such as `took:ID`.", None)
    label: Prose = about("The choice in the menu: `Throw them the pelt`.", [])
    aliases: Ids = about("Other words that a player may type for it.", [])
    description: Prose = about("Shown under its label.", [])
    stakes: Prose = about("What it costs, in your words in place of the game's.", [])


class SideTable(Named):
    stamina: int = about("What it has to push with.", 0, 0, 9)
    creatures: dict[str, CreatureTable] = about("The side's creatures, by ID.", {})


class QuarryTable(SideTable):
    """`[quarry]`"""

    items: dict[str, ItemTable] = about("What it carries or may gain, by ID.", {})
    marks: dict[str, MarkTable] = since_2("What the chase may remember about it, by ID.", {})
    counters: dict[str, CounterTable] = since_3("Whole numbers that the chase keeps for it, by ID.", {})
    last_resorts: list[ResortTable] = since_3("What it may give up, on a trail, in place of being caught.", [])


class HunterTable(SideTable):
    """`[hunter]`"""

    items: dict[str, HunterItemTable] = about("Quick rules: what it can drop for +1, by ID.", {})
    marks: dict[str, HunterMarkTable] = since_2("What the chase may remember about it, by ID.", {})
    counters: dict[str, HunterCounterTable] = since_3("Whole numbers that the chase keeps for it, by ID.", {})
    habits: list[HabitTable] = since_3("What binds its replies on a trail. The first that holds counts.", [])


class RouteFailTable(OutcomeTable):
    """A route's `fail` and `hunter_fail`"""

    gap_change: int = about("Added to the gap.", 0, -500, 500)
    joins: Ids = about("Creatures of either side that join the chase. In a failure, only on a trail.", [])
    stakes: Prose = since_3("What it does, in your words in place of the game's.", [])


class PassTable(RouteFailTable):
    """A route's `pass`"""

    progress: int = about("The progress that it makes, up to the place's `length`.", 1, 1, 3)
    hide: bool = about("Whether the quarry may then try hiding, where there is cover.", False)


class FailTable(RouteFailTable):
    """An exit's `fail`"""

    to: str | None = about("A place, a destination or `caught`. The exit's own if there is none.", None)
    gap: int | None = since_2("Sets the gap, below `outrun_at`. Not with `gap_change`.", None, 1, 499)


class InsteadTable(OutcomeTable):
    """A chapter's `caught`, `outrun`, `hidden`, `gave_up` and `evaded`"""

    to: str = about("A place or a destination.")
    name: str | None = about("Its heading: `Taken at the mill`.", None)
    gap: int | None = about("Sets the gap, below `outrun_at`. Required on the way to a place.", None, 1, 499)
    joins: Ids = about("Creatures of either side that join the chase.", [])


class CheckTable(FrozenTable):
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

    to: str = about("A place or a destination. In format 2 it may be `caught` or, in a scene, that same scene.")
    id: str | None = since_2("For conditions such as `took:ID`. Several exits may share one.", None)
    label: Prose = about("The choice in the menu: `Take the drovers' road`.", [])
    aliases: Ids = since_2("Other words that a player may type for it.", [])
    description: Prose = about("What this way costs and risks, shown under its label.", [])
    closed: Prose = since_2('Says why it is not on offer. With `""` it is not listed then.', [])
    secret: bool = since_2("Keeps its outcome from a player who has not met it, and from the coach's grades.", False)
    needs: Ids = about("Items and marks that must be held, and creatures that must be present.", [])
    unless: Ids = since_2("Those of which none may be held or present.", [])
    if_gap: Gaps | None = since_2("It is on offer only at this gap, or within [low, high].", None)
    when: Conditions = since_3("It is on offer only while this holds.", [])
    weight: int = since_3("Where the dice choose: how likely it is, against the others.", 1, 1, 100)
    repeat: bool = since_3("Whether talk that changes no number stays on offer after it is taken.", False)
    check: CheckTable | None = about("A check that must be passed. It needs a `fail`.", None)
    fail: FailTable | None = about("What happens instead if the check fails.", None)
    barrier: BarrierTable | None = about("Something that the hunter must get past.", None)


class RowTable(Named):
    """One of a setting's `routes`"""

    on: Faces = about("The d20 face that gives this route, or [low, high].")
    kind: Word = about("`run`, `duck`, `jump`, `climb`, `dodge`, `swim`, `squeeze`, `balance` or your own.")
    lead: Annotated[Lead, FOLDED] = about("How much of the difference in speed counts.", "none")
    obstacle: str | None = about("An ID, for conditions such as `obstacle:ID`. It serves as the name too.", None)
    offer: Prose = about("Labels for the menu: `Vault the log`.", [])
    cleared: Prose = about("Told when either side passes.", [])
    fumbled: Prose = about("Told when either side fails.", [])
    sight: Prose = since_2("Told as a turn opens with this route on offer.", [])
    description: Prose = since_2("What `examine` shows.", [])
    secret: bool = since_2("Keeps its outcomes from a player who has not met it, and from the coach's grades.", False)
    passed: PassTable | None = since_2("What happens when the quarry passes.", None)
    fail: RouteFailTable | None = since_2("What happens when the quarry fails.", None)
    hunter_fail: RouteFailTable | None = since_2("What happens when the hunter fails on it.", None)
    blocked: bool = since_3("On a trail: neither side can take it.", False)
    ahead: Prose = since_3("On a trail: told once, while it lies ahead. `{{hand}}` says where.", [])
    near_miss: Prose = since_3("On a trail: told when a side fails here and could push.", [])
    pushed: Prose = since_3("On a trail: told when a side then pushes.", [])


class LandmarkTable(RowTable):
    """One of a place's own `routes`"""

    needs: Ids = about("Items and marks that must be held, and creatures that must be present.", [])
    unless: Ids = about("Those of which none may be held or present.", [])
    at: Progresses | None = about("It comes up only at this progress, from 0, or within [low, high].", None)

    when: Conditions = since_3("It comes up only while this holds.", [])


class TrailTable(FrozenTable):
    """One of a place's `trails`"""

    routes: Stretches = about("A stretch for each step of `length`: three faces, for the left, middle and right lanes.")
    swings: Swings | None = about("The same shape: what each route's d6 shows. All are 3 without it.", None)
    text: Prose = about("Told when this trail is drawn.", [])
    ambience: Prose = about("A passage that opens a turn on it. Use `progress:N` to say which.", [])


class PlaceTable(Named):
    """`[places.ID]`"""

    description: Prose = about("Told on arriving, and by `look`.", [])
    ambience: Prose = about("Sentences that open a turn here.", [])
    fork: Prose = about("Told on reaching the exits.", [])
    listen: Prose = since_2("What `listen` shows.", [])
    things: dict[str, ThingTable] = since_2("What can be examined or talked to here, by ID.", {})
    setting: str | None = about("A built-in setting, `open`, or the file's own.", None)
    length: int | None = about("The progress that reaches the exits: 0 for a scene, none if endless.", None, 0, 100)
    exits: list[ExitTable] | None = about("The ways on. There if and only if `length` is.", None)
    cover: bool = about("Whether the quarry can hide here. False needs a `length`.", True)
    outrun: bool = about("Whether the hunter can be outrun here. False needs a `length`.", True)
    routes: list[LandmarkTable] = since_2("Its landmarks. The first that applies takes a face from the setting.", [])
    trails: list[TrailTable] = since_3("Its dice, rolled ahead. One is drawn on entering. Up to 50.", [])
    detour: int | None = since_2("Replaces the chase's `detour` here.", None, 0, 20)
    chosen_by: Annotated[Chooser, FOLDED] = since_2("Who picks the exit.", "quarry")
    chapter: str | None = since_2("The chapter that it is in.", None)
    quiet: bool = since_2("For a scene: nobody is giving chase, so there is no gap or status bar to show.", False)
    conscience: bool = since_2("Its fork is a matter of conscience, which the coach does not grade.", False)


class ChapterTable(FrozenTable):
    """`[chapters.ID]`"""

    name: str | None = about("Its heading. Without one, or with the same, it reads as part of the one before.", None)
    text: Prose = about("Told under the heading.", [])
    close: Prose = about("Told last, before the next heading.", [])
    recap: Prose = about("Its part of the story so far, for a player who comes back later.", [])
    caught: InsteadTable | None = about("What happens instead of this ending, in the chapter's places.", None)
    outrun: InsteadTable | None = about("Likewise.", None)
    hidden: InsteadTable | None = about("Likewise.", None)
    gave_up: InsteadTable | None = about("Likewise.", None)
    evaded: InsteadTable | None = about("Likewise.", None)


class EndingTable(Named):
    """`[destinations.ID]` and `[endings.NAME]`"""

    description: Prose = about("Save rule: shown under a destination in the menu.", [])
    text: Prose = about("The closing scene.", [])
    teaser: str = since_2("One line for the gallery, until it is found.", "")
    score: float = about("What the ending is worth to the quarry. Not on `caught`.", 1, 0, 1)


class ChallengeTable(FrozenTable):
    """`[challenges.ID]`"""

    name: str = about("As the gallery lists it: `Bring Jory home without a push`.")
    when: Conditions = about("Conditions that must all hold as the chase ends.")


class SettingTable(FrozenTable):
    """`[settings.ID]`"""

    routes: list[RowTable] = about("Rows that cover 1 to 20 exactly once.")


class ScenarioFile(FrozenTable):
    """A chase-game scenario"""

    format: int = about("The version of this format.", 1, 1, FORMAT)
    id: str | None = since_3("What the story is known by, wherever its file goes. `new` writes one. Keep it.", None)
    include: Ids = since_3("More `.toml` files of the story, within its own folder.", [])
    title: str = about("The story's title.")
    language: str = since_3("The language of its prose, and of the game around it: a BCP 47 tag such as `es`.", "en")
    catalogues: Ids = since_3("`.po` files in its folder: the game's words in its language, or translations.", [])
    you: YouTable | None = since_3('What the prose calls the player, in place of "you".', None)
    author: str = since_2("Who wrote it, for `about`.", "")
    licence: str = since_2("What others may do with it, for `about`.", "")
    version: str = since_2("The story's own version, for `about`.", "")
    blurb: str = about("One line for the list of stories.", "")
    minutes: int | None = about("About how long it takes to play.", None, 1, 600)
    challenge: Annotated[Literal["gentle", "fair", "hard"], FOLDED] | None = about("How hard it is.", None)
    intro: Prose = about("The opening passage.", [])
    rules: Annotated[RuleSet, FOLDED] = about("The rule set.", "routes")
    play_as: Annotated[Side, FOLDED] = about("The player's side.", "quarry")
    one_side: bool = since_2("Its prose suits only that side. Any other way of playing is told bare.", False)
    world: Annotated[World, FOLDED] | None = since_2("Keeps ground, air and sound out of the built-in narration.", None)
    chase: ChaseTable = about("How the chase starts and ends.", ChaseTable())
    quarry: QuarryTable = about("The side that runs.")
    hunter: HunterTable = about("The side that pursues.")
    places: dict[str, PlaceTable] = about("Where the chase goes, by ID.", {})
    destinations: dict[str, EndingTable] = about("Where the quarry is safe, by ID.", {})
    endings: Annotated[dict[str, EndingTable], FOLDED_KEYS] = about(
        "Scores and scenes for `caught`, `outrun`, `hidden`, `gave_up` and `evaded`.", {}
    )
    settings: dict[str, SettingTable] = about("The file's own tables of routes, by ID.", {})
    narration: dict[str, Prose] = about("Lines that replace the built-in ones, by moment.", {})
    extra_narration: dict[str, Prose] = about("Lines told as well as the built-in ones, by moment.", {})
    chapters: dict[str, ChapterTable] = since_2("Groups of places whose endings can lead on, by ID.", {})
    parts: dict[str, Prose] = since_2("Passages that others include by name, as {{>NAME}}.", {})
    things: dict[str, ThingTable] = since_2("What can be examined or talked to anywhere, by ID.", {})
    challenges: dict[str, ChallengeTable] = since_2("Feats for the gallery, by ID.", {})

    def side(self, side: Side) -> QuarryTable | HunterTable:
        return self.quarry if side == "quarry" else self.hunter

    def creature(self, name: str) -> CreatureTable:
        return self.quarry.creatures.get(name) or self.hunter.creatures[name]

    def mark(self, name: str) -> HunterMarkTable | None:
        return self.quarry.marks.get(name) or self.hunter.marks.get(name)

    def item(self, name: str) -> ItemTable | HunterItemTable | HunterMarkTable:
        """An item or a mark."""
        return self.mark(name) or self.quarry.items.get(name) or self.hunter.items[name]

    def counter(self, name: str) -> HunterCounterTable | None:
        return self.quarry.counters.get(name) or self.hunter.counters.get(name)

    def ending(self, name: str) -> EndingTable | None:
        return self.destinations.get(name) or self.endings.get(name)

    def exit(self, place: str, slot: int) -> ExitTable:
        return (self.places[place].exits or [])[slot]
