"""Commands that only look: they cost nothing, and change nothing."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.narration.blocks import Block, Menu, Note, Passage, Table
from game.narration.cast import noun_of
from game.rules.stage import SIDES
from game.rules.state import State
from game.scenario.fields import Line
from game.scenario.lines import lines_of
from game.session.commands import COMMANDS, Bag, Command, bag_of, holders
from game.session.words import FILLER, WEAK, words_of
from game.text.safe import quoted
from game.text.words import capital, listing, nearest
from game.views import answers
from game.views.ahead import way_ahead
from game.views.menus import Menus
from game.views.tips import TIPS

HOW = (
    "Answer with a number or a word from the list: `2`, `climb`, `2 push`, `drop the rope and swim`. The start of a "
    "word is enough."
)
TERMS = {
    "gap": "The gap is the distance between the sides. At 0 the quarry is caught, "
    "and at its limit it has usually got away.",
    "difficulty": "A route's difficulty is the number that d20 plus a modifier must reach. "
    "Its kind says which knacks count.",
    "push": "A push spends 1 stamina to roll two d20s and keep the higher. The `push` column is your chance if you do.",
    "stamina": "Stamina is how many more times a side can push. Some exits cost it too.",
    "cut": "A hunter that cuts takes another of the three routes, and adds the detour to the gap. "
    "The `cut` column is its best chance so.",
    "detour": "The detour is what a cut adds to the gap.",
    "follow": "A hunter that follows takes the quarry's own route, at no cost in gap.",
    "speed": "On the easiest routes, and on open ground, the difference in speed moves the gap too.",
    "progress": "Each pass of the quarry's makes progress. When that reaches the place's length, it is at the exits.",
    "break": TIPS["break"],
    "morale": "A hunter gives up when 2d6, with a bonus if it is lured, is more than its morale.",
    "drop": "Dropping an item may shed weight, hinder a follower or lure the hunter. `inventory` says which.",
    "bar": TIPS["bar"],
}
REPLIES = {
    "wait": "Nothing moves until you choose, so take as long as you like.",
    "fight": "This is settled by the chase, and not by a fight. Pick your way.",
    "idle": "That would change nothing here. `look` shows what you can do.",
    "xyzzy": "A hollow voice says, “Keep moving.”",
    "compass": "Ways here go by their numbers and names, and not by the compass. `map` shows what lies ahead.",
    "again": "Each turn is new, so there is nothing to repeat. Pick from the list.",
    "back": "A chase never leads back, but `undo` takes back a decision.",
}


class Seen(NamedTuple):
    """Something that can be examined or talked to."""

    bag: Bag
    name: str
    told: Callable[[], list[Block]]
    talk: Sequence[Line] | None = None  # None for what could not answer


class Looking:
    def __init__(self, menus: Menus, state: State, menu: Menu | None) -> None:
        self.menus, self.state, self.menu, self.cast, self.voice = menus, state, menu, menus.cast, menus.voice
        self.place = self.cast.file.places.get(state.stage.place)

    def answer(self, command: Command) -> list[Block] | None:
        """None if the command does more than look."""
        menus, state, name = self.menus, self.state, command.name
        if name == "examine" or (name == "look" and set(words_of(command.argument)) - {"around", "round", "about"}):
            return (
                [*way_ahead(menus, state)]
                if command.argument.casefold() == "ahead"
                else self._examine(command.argument)
            )
        match name:
            case "look":
                return [*answers.look(menus, state), *filter(None, [self.menu])]
            case "help":
                return [Note(HOW), Table(list(COMMANDS.items()))]
            case "talk":
                return self._talk(command.argument)
            case "listen":
                silence = Note("There is nothing to hear that `status` would not tell you.")
                return self._passage(self.place.listen if self.place else ()) or [silence]
        plain = {
            "status": answers.status,
            "inventory": answers.inventory,
            "rules": answers.rules_text,
            "about": answers.about,
            "score": answers.score,
            "map": way_ahead,
        }
        return plain[name](menus, state) if name in plain else [Note(REPLIES[name])] if name in REPLIES else None

    def _passage(self, lines: Sequence[Line]) -> list[Block]:
        told = self.voice.read(lines)
        return [Passage(told, marked=self.voice.marked)] if told else []

    def _described(self, lines: Sequence[Line], facts: str) -> Callable[[], list[Block]]:
        return lambda: [*self._passage(lines), *[Note(facts)] * bool(facts)]

    def _here(self) -> list[Seen]:
        cast, file, stage, here = self.cast, self.cast.file, self.state.stage, []
        for side in SIDES:
            table = file.side(side)
            group = " ".join([side, table.name or "", *table.aliases, "me myself self" if side == cast.you else "them"])
            for name, creature in ((name, each) for name, each in table.creatures.items() if name in stage.present):
                told = self._described(creature.description, answers.creature_facts(cast, self.state, name))
                here.append(
                    Seen(
                        bag_of(" ".join([cast.creature(name).name, *cast.names_of(name)]), group),
                        cast.creature(name).bare,
                        told,
                        creature.talk,
                    )
                )
        for name in (name for name in cast.story.numbers.items if name in stage.held and cast.shows(stage, name)):
            told = self._described(file.item(name).description, answers.item_facts(cast, stage, name))
            here.append(Seen(bag_of(" ".join(cast.names_of(name))), cast.item(name).bare, told))
        for name, thing in (file.things | (self.place.things if self.place else {})).items():
            if self.voice.read(thing.description) or self.voice.read(thing.talk):
                noun = noun_of(thing, name)
                told = self._described(
                    thing.description, "" if thing.description else f"You could talk to {noun.name}."
                )
                here.append(Seen(bag_of(" ".join([name, noun.name, *thing.aliases])), noun.bare, told, thing.talk))
        return here

    def _options(self) -> list[Seen]:
        options = enumerate(self.menu.options if self.menu else (), 1)
        return [
            Seen(
                bag_of(each.label, each.words), str(number), partial(answers.option_facts, self.menus, self.state, each)
            )
            for number, each in options
        ]

    def _elsewhere(self) -> list[Seen]:
        """The place itself, and whatever else the story names."""
        cast, file, stage, named = self.cast, self.cast.file, self.state.stage, []
        for name, table in (file.places | file.destinations).items():
            noun, is_here = cast.place(name), name == stage.place
            told = self._described(
                table.description if is_here else (),
                ""
                if is_here and table.description
                else f"`map` shows whether {noun.name} lies ahead."
                if not is_here
                else "That is where you are.",
            )
            named.append(
                Seen(bag_of(" ".join([name, noun.name, *table.aliases]), "here place" * is_here), noun.bare, told)
            )
        for name in (
            *cast.story.numbers.creatures,
            *(each for each in cast.story.numbers.items if not file.mark(each)),
        ):
            absent = self._described((), f"{capital(cast.thing(name).does('be'))} not with you.")
            named.append(Seen(bag_of(" ".join(cast.names_of(name))), name, absent))
        for row in self.place.routes if self.place else ():
            noun = cast.obstacle(row)
            told = self._described(() if row.secret else row.description, f"No route leads by {noun.name} just now.")
            named.append(Seen(bag_of(" ".join([noun.name, *row.aliases])), noun.bare, told))
        return named

    @staticmethod
    def _among(words: list[str], things: list[Seen], loosely: bool) -> list[Seen]:
        bags = [thing.bag for thing in things]
        found = set.intersection(*(holders(word, bags, loosely) for word in words))
        return [things[index] for index in sorted(found)]

    def _examine(self, what: str) -> list[Block]:
        said = [word for word in words_of(what) if word not in FILLER]
        words, here, options = (
            [w for w in said if w not in WEAK or w in ("me", "them", "here")] or said,
            self._here(),
            self._options(),
        )
        if len(words) == 1 and (numbered := [each for each in options if each.name == words[0]]):
            return numbered[0].told()
        terms = [Seen(bag_of(term), term, self._described((), told)) for term, told in TERMS.items()]
        for loosely in (False, True) if words else ():
            for things in (here, *([terms] * (len(words) == 1)), options, self._elsewhere()):
                if found := self._among(words, things, loosely):
                    return [
                        block
                        for thing in found[: None if things is here or things is options else 1]
                        for block in thing.told()
                    ]
        if words and self._is_mentioned(words[-1]):
            return [Note(f"There is no more to learn about {quoted(what)} than the story has told.")]
        lead_in = f"Nothing here is called {quoted(what)}." if words else "Examine what?"
        if words and (
            close := nearest(words[0], sorted({word for each in here + options for word in each.bag.shown} - WEAK))
        ):
            return [Note(f"{lead_in} Did you mean {quoted(close)}?")]
        names = [*(each.name for each in here), *["the number of a choice"] * bool(options)]
        return [Note(f"{lead_in} Try {listing(names, 'or')}.")]

    def _is_mentioned(self, word: str) -> bool:
        lines = lines_of([self.cast.file.intro, self.place])
        return any(re.search(rf"\b{re.escape(word)}s?\b", line.words, re.IGNORECASE) for _, line in lines)

    def _talk(self, whom: str) -> list[Block]:
        able, words = (
            [each for each in self._here() if each.talk is not None],
            words_of(whom.casefold().partition(" about ")[0]),
        )
        oneself = next((each for each in able if "me" in each.bag.others), None)
        willing = [each for each in able if each is not oneself and self.voice.read(each.talk or ())]
        found = self._among(named, able, True) if (named := [word for word in words if word not in WEAK]) else willing
        if len(found) > 1 and not named:
            return [Note(f"Talk to whom: {listing((each.name for each in found), 'or')}?")]
        told = [block for each in found for block in self._passage(each.talk or ())]
        others = f" You could talk to {listing((each.name for each in willing), 'or')}." * bool(willing)
        return told or [
            Note(
                (
                    "There is no answer."
                    if found
                    else "There is nobody like that to talk to."
                    if named
                    else "This is no time for talk."
                )
                + others
            )
        ]
