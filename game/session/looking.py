"""Commands that only look: they cost nothing, and change nothing."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.narration.phrasebook import fitting
from game.parser.bags import BEGUN, UNSHOWN, Bag, bag_of, fit
from game.parser.commands import COMMANDS, Command, typed_as
from game.parser.words import bare, vocabulary, words_of
from game.rules.stage import SIDES
from game.rules.state import Decision, State
from game.scenario.fields import Line
from game.screen.blocks import Block, Menu, Note, Passage, Table
from game.text.messages import N_, _, _n, _p, one_of, sentence, sentences
from game.text.safe import quoted
from game.text.words import nearest
from game.views.play import answers
from game.views.play.ahead import way_ahead
from game.views.play.menus import Menus
from game.views.play.tips import TIPS

HOW = N_("Answer with a number or with words from the list: `2`, `climb`, `left`, `2 drop rope`.")
TERMS = {
    N_("gap"): N_(
        "The gap is the distance between the sides. At 0 the quarry is caught, and at its limit it has usually got "
        "away."
    ),
    N_("difficulty"): N_(
        "A route's difficulty is the number that d20 plus a modifier must reach. Its kind says which knacks count."
    ),
    N_("push"): N_(
        "On a trail, a push follows a roll that fell short, and buys the pass for 1 stamina in 4. Where routes are "
        "dealt, `2 push` spends 1 beforehand, to roll two d20s and keep the higher."
    ),
    N_("stamina"): N_("Stamina is what a side has to push with. Some exits cost it too."),
    N_("cut"): N_("A hunter that cuts takes another route than the quarry's, and adds the detour to the gap."),
    N_("detour"): N_("The detour is what a cut adds to the gap."),
    N_("follow"): N_("A hunter that follows takes the quarry's own route, at no cost in gap."),
    N_("speed"): N_("On the easiest routes, and on open ground, the difference in speed moves the gap too."),
    N_("swing"): N_("On a trail, a route's swing is the ground that a pass wins there, and a fail loses."),
    N_("trail"): N_(
        "A trail has three lanes, and each turn you can move one over. Landmarks are in capitals. "
        "What is in brackets is "
        "out of reach, × is blocked, and ? may change before you get there."
    ),
    N_("progress"): N_("Progress is how far through a place the quarry is. At its length, it is at the exits."),
    N_("break"): TIPS["break"][0],
    N_("morale"): N_("A hunter gives up when 2d6, with a bonus if it is lured, is more than its morale."),
    N_("drop"): N_("Dropping an item may shed weight, hinder a follower or lure the hunter. `inventory` says which."),
    N_("bar"): TIPS["bar"][0],
}
STOCK_ANSWERS = {
    "wait": N_("Nothing moves until you choose, so take as long as you like."),
    "fight": N_("This is settled by the chase, and not by a fight. Pick your way."),
    "idle": N_("That would change nothing here. `look` shows what you can do."),
    "xyzzy": N_("A hollow voice says, “Keep moving.”"),
    "compass": N_("Ways here go by their numbers and names, and not by the compass. `map` shows what lies ahead."),
    "again": N_("Each turn is new, so there is nothing to repeat. Pick from the list."),
    "back": N_("Any way back is in the list. `undo` takes back a decision."),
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
        if name == "examine" or (
            name == "look" and set(words_of(command.argument)) - {"about", *vocabulary().ways_past[-1]}
        ):
            return (
                [*way_ahead(menus, state)]
                if bare(command.argument.casefold()) in vocabulary().onward
                else self._examine(command.argument)
            )
        match name:
            case "look":
                return [*answers.look(menus, state), *filter(None, [self.menu])]
            case "help":
                return [Note(_(HOW)), Table([(typed_as(name), _(does)) for name, does in COMMANDS.items()])]
            case "choices":
                return self._choices()
            case "talk":
                return self._talk(command.argument)
            case "listen":
                silence = Note(_("There is nothing to hear that `status` would not tell you."))
                return self._passage(self.place.listen if self.place else ()) or [silence]
        plain = {
            "status": answers.status,
            "inventory": answers.inventory,
            "rules": answers.rules_text,
            "about": answers.about,
            "score": answers.score,
            "map": way_ahead,
        }
        return (
            plain[name](menus, state)
            if name in plain
            else [Note(_(STOCK_ANSWERS[name]))]
            if name in STOCK_ANSWERS
            else None
        )

    def no_choice(self, line: str) -> list[Block]:
        """For a line that picks nothing, but names what is on the screen: a closed way, or a thing."""
        idle = vocabulary().weak | vocabulary().neutral
        words = [word for word in words_of(line) if bare(word) not in idle]
        if not words or self._among(words, self._options(), loosely=True):
            return []
        shut = self.menus.closed(self.state, self.menus.stakes(), self.menu.options if self.menu else ())
        closed = [Seen(bag_of(label), label, self._described((), why)) for label, why in shut.items()]
        if found := self._among(words, closed, loosely=False):
            return found[0].told()
        found = self._among(words, self._here() + self._on_the_trail(), loosely=False)
        return [Note(_("That is not one of the choices just now.")), *found[0].told()] if found else []

    def _choices(self) -> list[Block]:
        decision = self.menus.rules.waits_for(self.state)
        if not isinstance(decision, Decision) or self.menu is None:
            return [Note(_("There is nothing to decide just now."))]
        pushes = [_("Any route can be pushed: `1 push`.")] * any(choice.push for choice in decision.choices)
        return [replace(self.menu, footers=[*self.menu.footers, *pushes])]

    def _passage(self, lines: Sequence[Line]) -> list[Block]:
        told = self.voice.read(lines)
        return [Passage(told, has_markup=self.voice.has_markup)] if told else []

    def _described(self, lines: Sequence[Line], facts: str) -> Callable[[], list[Block]]:
        return lambda: [*self._passage(lines), *[Note(facts)] * bool(facts)]

    def _here(self) -> list[Seen]:
        cast, file, stage, here = self.cast, self.cast.file, self.state.stage, []
        for side in SIDES:
            table = file.side(side)
            group = " ".join(
                [
                    side,
                    table.name or "",
                    *table.aliases,
                    _p("typed", "me myself self") if side == cast.you else _p("typed", "them"),
                ]
            )
            for name, creature in ((name, each) for name, each in table.creatures.items() if name in stage.present):
                told = self._described(creature.description, answers.creature_facts(self.menus, self.state, name))
                here.append(
                    Seen(
                        bag_of(" ".join([cast.creature(name).name, *cast.names_of(name)]), group),
                        cast.creature(name).bare,
                        told,
                        creature.talk,
                    )
                )
        for name in (name for name in cast.story.numbers.items if name in stage.held and cast.shows(stage, name)):
            told = self._described(file.item(name).description, answers.item_facts(self.menus, stage, name))
            here.append(Seen(bag_of(" ".join(cast.names_of(name))), cast.item(name).bare, told))
        for counter, count in cast.counts(stage):
            own = file.counter(counter.name)
            told = self._described(own.description if own else (), answers.counter_facts(self.menus, counter, count))
            here.append(Seen(bag_of(" ".join(cast.names_of(counter.name))), cast.item(counter.name).bare, told))
        if cast.story.numbers.habits:
            here.append(
                Seen(
                    bag_of(_("habits"), _p("typed", "habit")),
                    _("habits"),
                    partial(answers.habits, self.menus, self.state),
                )
            )
        for name, thing in (file.things | (self.place.things if self.place else {})).items():
            if self.voice.read(thing.description) or self.voice.read(thing.talk):
                noun = cast.noun(thing, name)
                told = self._described(
                    thing.description, "" if thing.description else _("You could talk to {who}.", who=noun.name)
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

    def _on_the_trail(self) -> list[Seen]:
        stage = self.state.stage
        routes = (lane.route for stretch in self.menus.rules.ahead(stage) for lane in stretch)
        rows = ((route, self.cast.row(stage.place, route)) for route in routes)
        return [
            Seen(
                bag_of(self.cast.obstacle(row).name, " ".join(row.aliases)),
                "",
                partial(answers.route_facts, self.menus, stage, route),
            )
            for route, row in rows
        ]

    def _elsewhere(self) -> list[Seen]:
        """The place itself, and whatever else of the story the player can know of."""
        cast, file, stage, known, named = self.cast, self.cast.file, self.state.stage, self.menus.known, []
        for name, table in (each for each in (file.places | file.destinations).items() if each[0] in known.places):
            noun, is_here = cast.place(name), name == stage.place
            where = (
                _("That is where you are.") * (not table.description)
                if is_here
                else _("`map` shows whether {place.name} lies ahead.", place=noun)
            )
            words = bag_of(" ".join([name, noun.name, *table.aliases]), _p("typed", "here place") * is_here)
            named.append(Seen(words, noun.bare, self._described(table.description if is_here else (), where)))
        things = (*cast.story.numbers.creatures, *(each for each in cast.story.numbers.items if not file.mark(each)))
        for name, noun in ((name, cast.thing(name)) for name in things if name in known.things):
            absent = sentence(_n("{who} is not with you", "{who} are not with you", 1 + noun.plural, who=noun))
            named.append(Seen(bag_of(" ".join(cast.names_of(name))), name, self._described((), absent)))
        for row in self.place.routes if self.place else ():
            noun = cast.obstacle(row)
            told = self._described(
                () if row.secret else row.description, _("No route leads by {way.name} just now.", way=noun)
            )
            named.append(Seen(bag_of(" ".join([noun.name, *row.aliases])), noun.bare, told))
        return named

    @staticmethod
    def _among(words: list[str], things: list[Seen], loosely: bool) -> list[Seen]:
        fits = [min(fit(word, thing.bag) for word in words) for thing in things]
        least = max([*fits, BEGUN * UNSHOWN if loosely else UNSHOWN - 0.01])
        return [thing for thing, each in zip(things, fits, strict=True) if each >= least]

    def _examine(self, what: str) -> list[Block]:
        weak, selves = (
            vocabulary().weak,
            words_of(f"{_p('typed', 'me myself self')} {_p('typed', 'them')} {_p('typed', 'here place')}"),
        )
        said, here, options = words_of(what), self._here(), self._options()
        words = [word for word in said if bare(word) not in weak] or [word for word in said if word in selves] or said
        if len(words) == 1 and (numbered := [each for each in options if each.name == words[0]]):
            return numbered[0].told()
        detour = answers.detour_in_words(self.menus, self.state)
        terms = [
            Seen(
                bag_of(_(term), term),
                term,
                self._described((), sentences([_(words), detour * (term in ("cut", "detour"))])),
            )
            for term, words in TERMS.items()
        ]
        trail = self._on_the_trail()
        for loosely in (False, True) if words else ():
            for things in (here, *([terms] * (len(words) == 1)), options, trail, self._elsewhere()):
                if found := self._among(words, things, loosely):
                    return [
                        block
                        for thing in found[: None if things is here or things is options else 1]
                        for block in thing.told()
                    ]
        thing = quoted(" ".join(words))
        if words and self._is_mentioned(words[-1]):
            return [Note(_("There is no more to learn about {thing} than the story has told.", thing=thing))]
        lead_in = _("Nothing here is called {word}.", word=thing) if words else _("Examine what?")
        if words and (
            close := nearest(words[0], sorted({word for each in here + options for word in each.bag.shown} - weak))
        ):
            return [Note(sentences([lead_in, _("Did you mean {word}?", word=quoted(close))]))]
        names = [*(each.name for each in here), *[_("the number of a choice")] * bool(options)]
        return [Note(sentences([lead_in, _("Try {things}.", things=one_of(names))]))]

    def _is_mentioned(self, word: str) -> bool:
        """In what the player can have read: the answers to exits and routes are left out."""
        place, facts = self.place, self.voice.now.facts()
        here = [*place.description, *place.ambience, *place.fork * (self.state.phase == "exit")] if place else []
        lines = fitting([*self.cast.file.intro, *here], facts)
        return any(re.search(rf"\b{re.escape(word)}s?\b", line.words, re.IGNORECASE) for line in lines)

    def _talk(self, whom: str) -> list[Block]:
        able, oneself = (
            [each for each in self._here() if each.talk is not None],
            words_of(_p("typed", "me myself self"))[0],
        )
        willing = [each for each in able if oneself not in each.bag.others and self.voice.read(each.talk or ())]
        named = [
            word for word in words_of(whom.casefold().partition(" about ")[0]) if bare(word) not in vocabulary().weak
        ]
        found, names = self._among(named, able, True) if named else willing, one_of(each.name for each in willing)
        if len(found) > 1 and not named:
            return [Note(_("Talk to whom: {people}?", people=names))]
        if said := [block for each in found for block in self._passage(each.talk or ())]:
            return said
        silence = (
            _("There is no answer.")
            if found
            else _("There is nobody like that to talk to.")
            if named
            else _("This is no time for talk.")
        )
        return [Note(sentences([silence, _("You could talk to {who}.", who=names) * bool(willing)]))]
