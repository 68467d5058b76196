"""Typed words to a move: one of the menu's options, with any push or drop."""

from collections.abc import Collection, Iterator, Sequence

from game.narration.cast import Cast
from game.parser.bags import MENTIONED, Bag, bag_of, fit
from game.parser.commands import COMMANDS, Command, Refusal, command_in
from game.parser.lines import Unsure, plainer, settle
from game.parser.readings import CLEARLY, ENOUGH, WEAK, Reading, Scorer, ranked, rivals
from game.parser.words import bare, vocabulary, words_of
from game.rules.choice import KEEP, Choice
from game.rules.stage import SIDES
from game.rules.state import Decision, State
from game.screen.blocks import Menu
from game.text.messages import _, _n, one_of, sentence, sentences
from game.text.safe import quoted

TRICK = 0.9  # what the word for a push or a drop counts for
WITH_NO_PLACE = ("hide", "opening", "open", "drop", "hunter_drop")  # decisions
OFF = ("off", "out", "down", "away", "overboard", "go")


class Parser:
    """Reads answers to one decision, and remembers what it last asked about."""

    def __init__(self, cast: Cast, state: State, decision: Decision, menu: Menu) -> None:
        self.cast, self.numbers, self.state, self.decision, self.menu = cast, cast.story.numbers, state, decision, menu
        named = [each for name in state.stage.present for each in cast.names_of(name)]
        named += [cast.side(side, state.stage.present).name for side in SIDES]
        named += [*cast.file.hunter.aliases, cast.place(state.stage.place).name]
        names = {word for each in named for word in words_of(each)}
        self.scorer = Scorer(menu, names - vocabulary().weak, state.stage.lane)
        self.words, self._held = self.scorer.words, self.numbers.items_of(decision.side, state.stage.held)
        self._items = {name: bag_of(cast.item(name).bare, " ".join(cast.names_of(name))) for name in self._held}
        self._droppable = list(dict.fromkeys(choice.item for choice in decision.choices if choice.item is not None))
        self._on_routes = decision.topic in ("route", "reply")
        self._partial: Reading | None = None  # whose route or item was not clear
        self._offered: Reading | None = None

    def read(self, text: str, commands: Collection[str] = tuple(COMMANDS)) -> Command | Choice | Refusal:
        words, earlier, offered = self._without_where(plainer(text)), self._partial, self._offered
        self._partial = self._offered = None
        if offered and len(words) == 1 and bare(words[0]) in self.words.yes:
            return self._made(offered)
        readings = [*self.scorer.read(words), *self._pushes(words), *self._drops(words), *self._keeps(words)]
        readings += self._goings_on(words)
        if earlier and earlier.says_drop and earlier.item is None:
            readings += (
                each._replace(option=earlier.option, evidence=ENOUGH)
                for each in self._drops(["drop", *words])
                if each.item
            )
        readings = ranked(readings)
        has_both = readings[0].says_drop and any(bare(word) in self.words.pushing for word in readings[0].strange)
        if self.decision.topic == "route" and (has_both or (readings[0].push and "drop" in readings[0].strange)):
            is_trail = self.state.stage.trail is not None
            return Refusal(
                "illegal", self._cannot_push() if is_trail else _("One trick a turn: push or drop, not both.")
            )
        if self._is_item_in_doubt(tied := rivals(readings)) and not command_in(text, commands) and "?" not in text:
            self._partial = tied[0]._replace(item=None)
            return Refusal(
                "ambiguous", _("Drop {items}?", items=one_of(self.cast.item(each.item or "").name for each in tied))
            )
        match found := settle(text, words, readings, self.scorer, commands):
            case Reading():
                is_completed = earlier and earlier.option is None and not any(found.trick)
                return self._made(earlier._replace(option=found.option) if earlier and is_completed else found)
            case Unsure() if "drop" in found.reading.strange and (why := self._cannot_drop(None)):
                return Refusal("illegal", why)
            case Unsure() if any(map(str.isdigit, words)) and (refusal := self._not_now(words, found.reading)):
                return refusal
            case Unsure() if isinstance(choice := self._made(found.reading), Choice):
                self._offered = found.reading
                return Refusal("unsure", sentences([found.message, self._doing(choice)]))
            case Unsure():
                return self._made(found.reading)
            case Refusal("ambiguous") if any(readings[0].trick):
                self._partial = readings[0]._replace(option=None)
                return found._replace(message=sentences([found.message, self._doing(readings[0])]))

            case Refusal("unknown"):
                return self._not_now(words, readings[0]) or found
        return found

    def _without_where(self, words: list[str]) -> list[str]:
        """There is only one way to hide, or to drop a thing, so `in the mud` can pick no other."""
        starts = [at for at, word in enumerate(words) if at and bare(word) in self.words.where]
        if not starts or self.decision.topic not in WITH_NO_PLACE:
            return words
        named = (word for word in words[starts[-1] + 1 :] if bare(word) not in self.words.weak)
        return (
            words
            if any(fit(word, bag) > MENTIONED for word in named for bag in self.scorer.bags)
            else words[: starts[-1]]
        )

    def _goings_on(self, words: Sequence[str]) -> Iterator[Reading]:
        """`press on` is the choice that does nothing else, or the one that says `on`."""
        if len(words) == 2 and bare(words[0]) in self.words.neutral and bare(words[1]) in self.words.going_on:
            for at, (option, label) in enumerate(zip(self.menu.options, self.scorer.labels, strict=True)):
                if (option.choice and option.choice.verb in ("keep", "run")) or words[1] in label[1:2]:
                    yield Reading(at, len(words) + 1)

    @staticmethod
    def _is_item_in_doubt(tied: Sequence[Reading]) -> bool:
        return len(tied) > 1 and all(each.item and not each.strange and each.option == tied[0].option for each in tied)

    def _pushes(self, words: Sequence[str]) -> Iterator[Reading]:
        """A word for pushing is a trick only if the rest then makes sense, and not when a thing is being pushed."""
        has_number = any(map(str.isdigit, words))
        for at, word in enumerate(words if self.decision.topic not in ("push", "hunter_push") else ()):
            is_begun = (
                len(words) > 1
                and any(each.startswith(word) for each in self.words.pushing)
                and (has_number or len(word) > 2)
            )
            if bare(word) not in self.words.pushing and not is_begun:
                continue
            rest = [
                each
                for each in (*words[:at], *words[at + 1 :])
                if bare(each) not in self.words.pushing | self.words.effort
            ]
            has_object = at + 2 < len(words) and words[at + 1] in ("the", "a", "that") and not has_number
            in_label = (
                at == 0 < len(words) - 1 and not has_number and any(word in bag.shown for bag in self.scorer.bags)
            )
            is_a_way = words[at + 1 : at + 2] in (["through"], ["past"], ["into"]) and not has_number
            for reading in self.scorer.read(rest):
                if is_a_way:
                    yield reading
                elif has_object or not (self._on_routes or has_number or reading.option is None):
                    yield reading._replace(bonus=-WEAK)
                else:
                    yield reading._replace(push=True, bonus=TRICK if in_label else 1.5 * self._on_routes or WEAK)

    def _drops(self, words: Sequence[str]) -> Iterator[Reading]:
        for at, word in enumerate(words):
            is_particle = bare(word) in self.words.shedding and any(each in OFF for each in words[at + 1 : at + 4])
            is_begun = len(words) > 1 and self._on_routes and "drop".startswith(word) and any(map(str.isdigit, words))
            if not (is_particle or is_begun or bare(word) in self.words.dropping or word == "drop"):
                continue
            before, after = [each for each in words[:at] if each not in self.words.keeping], list(words[at + 1 :])
            if len(before) < at:  # as in `keep the shield and drop the sword`
                before = [
                    each for each in before if each != "but" and not any(fit(each, bag) for bag in self._items.values())
                ]
            for item, bag in self._items.items():
                yield from self._with_item(item, bag, before, after)
            if word == "drop" or is_begun:
                yield from (
                    each._replace(says_drop=True, bonus=TRICK * bool(self._droppable) or WEAK)
                    for each in self._rest([*before, *after])
                )

    def _with_item(self, item: str, bag: Bag, before: list[str], after: list[str]) -> Iterator[Reading]:
        fits = [
            fit(word, bag) if len(word) > 2 or word.isdigit() or bare(word) not in self.words.weak else 0.0
            for word in after
        ]
        start = next(
            (
                at
                for at, word in enumerate(after)
                if fits[at] or (bare(word) not in self.words.weak and word not in (*OFF, *self.scorer.names))
            ),
            len(after),
        )
        for end in range(start + 1, len(after) + 1):
            if not fits[end - 1] and bare(after[end - 1]) not in self.words.filler:
                break
            is_whole = bag.shown <= set(after[start:end])
            bonus = TRICK + sum(fits[start:end]) + is_whole * 2 * CLEARLY + (item in self._droppable) * CLEARLY * 1.1
            rest = [
                each
                for each in (*before, *after[end:])
                if each not in ("overboard", *self.scorer.names) or each.isdigit()
            ]
            yield from (
                each._replace(item=item, says_drop=True, bonus=bonus) for each in self._rest(rest) if fits[end - 1]
            )

    def _rest(self, words: list[str]) -> Iterator[Reading]:
        """Of what goes with a drop. Only a route can, and words that say nothing name no route."""
        words = [word for word in words if bare(word) not in self.words.filler]
        for each in self.scorer.read(words):
            if each.option is None or (self.decision.topic == "route" and each.evidence >= MENTIONED):
                yield each

    def _keeps(self, words: Sequence[str]) -> Iterator[Reading]:
        """In `keep the shield`, the shield is no choice."""
        choices = [each.choice for each in self.menu.options]
        if KEEP in choices and not self.words.keeping.isdisjoint(words) and self.words.dropping.isdisjoint(words):
            rest = [
                word
                for word in words
                if word not in self.words.keeping and not any(fit(word, bag) for bag in self._items.values())
            ]
            yield Reading(choices.index(KEEP), len(words) + 1, self.scorer.read(rest)[0].strange)

    def _doing(self, move: Choice | Reading) -> str:
        if move.item is not None and self._on_routes:
            return _("You will drop {item} as you go.", item=self.cast.item(move.item))
        return _("You will push as you go.") if move.push else ""

    def _made(self, reading: Reading) -> Choice | Refusal:
        if reading.push and not any(choice.push for choice in self.decision.choices):
            return Refusal("illegal", self._cannot_push())
        if reading.says_drop:
            if refusal := self._cannot_drop(reading.item):
                return Refusal("illegal", refusal)
            if reading.item is None and len(self._droppable) > 1:
                self._partial = reading
                return Refusal(
                    "ambiguous", _("Drop {items}?", items=one_of(self.cast.item(name).name for name in self._droppable))
                )
            reading = reading._replace(item=reading.item or self._droppable[0])
            if not self._on_routes:
                return Choice("drop", item=reading.item)
        tricked = [each for each in self.decision.choices if (each.push, each.item) == (reading.push, reading.item)]
        if reading.option is None and len(tricked) > 1:
            self._partial = reading
            return Refusal("ambiguous", sentences([_("By which route?"), self._doing(reading)]))
        choice = tricked[0] if reading.option is None else self.menu.options[reading.option].choice
        assert choice is not None
        return choice._replace(push=choice.push or reading.push, item=reading.item or choice.item)

    def _cannot_push(self) -> str:
        if not self._on_routes:
            return _("Only a route can be pushed.")
        if self.state.stage.trail is not None:
            return _("On a trail you push after the roll. Just pick a way: if you fall short, you will be asked.")
        return _("You have no stamina to push with.")

    def _cannot_drop(self, name: str | None) -> str:
        if not self._held:
            return _("You have nothing to drop.")
        if self.decision.topic not in ("route", "open", "drop", "hunter_drop"):
            return _("Nothing can be dropped just now.")
        if name in self._droppable or (name is None and self._droppable):
            return ""
        item = self.cast.item(name := name or self._held[0])
        if self.numbers.items[name].droppable:
            return _("Dropping {item.name} would do nothing for you.", item=item)
        return sentence(
            _n("{item.name} cannot be dropped", "{item.name} cannot be dropped", 1 + item.plural, item=item)
        )

    def _not_now(self, words: Sequence[str], best: Reading) -> Refusal | None:
        """Why a real move of the game is not on offer."""
        why = ""
        if best.says_drop and best.strange and not best.item:
            why = self._cannot_drop(None) or _(
                "You hold nothing called {word}. Type `inventory` to see.", word=quoted(best.strange[0])
            )
        elif best.says_drop or (best.option is not None and best.evidence and self.decision.side == "hunter"):
            return None
        elif _("hide") in words and self.cast.story.rules.uses("places"):
            on_trail = self.state.stage.trail is not None
            why = (
                _("On a trail you can hide only where a landmark lets you.")
                if on_trail
                else _("Hiding takes cover and a break: a natural 20 for the quarry, or a natural 1 for the hunter.")
            )
        elif "cut" in words or "follow" in words:
            why = (
                _("Only the hunter follows or cuts.")
                if self.decision.side == "quarry"
                else _("There is no other way round just here.") * self._on_routes
            )
        elif (
            self.state.stage.trail is not None
            and self._on_routes
            and any(bare(w) in each for w in words for each in self.words.lanes)
        ):
            why = _("That lane is out of reach from here.")
        return Refusal("illegal", why) if why else None
