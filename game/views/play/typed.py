"""What a player may type for an option, besides its number and its label."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from game.narration.cast import kind_word
from game.narration.voice import Voice
from game.rules.choice import Choice
from game.rules.model import Route
from game.rules.previews import Contest, Crossing, Flight, Hiding, Move, Preview, Pushing, Resorting, Shot, Sprint, Way
from game.rules.stage import Effect, Stage
from game.rules.turn import Attempt
from game.scenario.fields import Line
from game.screen.blocks import Option
from game.text.messages import _, _p

DIRECTIONS = ("left", "right", "north", "south", "east", "west")
Words = tuple[list[str], list[Line]]  # those that name it, and the prose about it


class Typed:
    def __init__(self, voice: Voice, stage: Stage) -> None:
        self.voice, self.cast, self.file, self.stage = voice, voice.cast, voice.cast.file, stage

    def with_words(self, option: Option, choice: Choice, preview: Preview, is_secret: bool) -> Option:
        words, prose = self._words(choice, preview, is_secret)
        return replace(option, words=" ".join(words), prose=" ".join(line.words for line in prose))

    def _words(self, choice: Choice, preview: Preview, is_secret: bool) -> Words:
        match preview:
            case Move():
                return self._route(preview.route)
            case Attempt():
                words, prose = self._route(preview.their_route)
                verbs = _p("typed", "chase pursue") if choice.verb == "follow" else _p("typed", "intercept shortcut")
                return [*words, verbs], prose
            case Pushing() if preview.cost:
                return [_p("typed", "yes spend effort")], []
            case Pushing():
                return [_p("typed", "no keep save accept fail decline leave roll")], []
            case Resorting() if preview.outcome:
                resort = self.file.quarry.last_resorts[choice.slot or 0]
                return [*resort.aliases, *self._named_by(preview.outcome.effect)], [*resort.description, *resort.text]
            case Resorting():
                return [_p("typed", "surrender yield no nothing")], []
            case Sprint() | Contest():
                return [choice.item or _p("typed", "run on nothing no")], []
            case Hiding() if choice.verb == "run":
                return [_p("typed", "no run on flee")], []
            case Hiding():
                return [_p("typed", "yes hide crawl crouch cover")], []
            case Way():
                return self._way(preview, is_secret)
            case Crossing():
                barrier = self.file.exit(self.stage.place, preview.slot).barrier
                if not (preview.check and barrier):
                    return [_p("typed", "round long")], []
                prose = [*self.file.places[self.stage.place].fork, *barrier.crossed, *barrier.delayed]
                return [_("cross"), kind_word(preview.check.kind)], prose
            case Shot():
                return [_("no") if choice.verb == "hold" else _p("typed", "fire yes")], []
            case Flight():
                table = self.file.destinations[preview.destination]
                words = [preview.destination, *table.aliases, *self._named_in(table.description)]
                return words, [*table.description, *table.text]
            case _:
                assert_never(preview)

    def _route(self, route: Route) -> Words:
        row = self.cast.row(self.stage.place, route)
        words = [kind_word(row.kind), self.cast.obstacle(row).bare, row.obstacle or "", *row.aliases]
        return words + [_("hide")] * route.passed.hide, [*row.offer, *row.sight, *row.description]

    def _way(self, way: Way, is_secret: bool) -> Words:
        cast, table = self.cast, self.file.exit(self.stage.place, way.slot)
        words = [*table.aliases, kind_word(way.check.kind) if way.check else "", *self._named_in(table.description)]
        if is_secret:
            return words, []
        target, name = self.file.places.get(table.to) or self.file.ending(table.to), cast.place(table.to).bare
        if table.to in self.file.destinations:  # "post office" is too loose a hold on "the post office counter"
            name = re.sub(r"^(?:[a-z]\w+ ){2,}(?=\w+$)", "", name)
        words += [table.to, name, *(target.aliases if target else ())] * (table.to != self.stage.place)
        words += [*([cast.obstacle(table.barrier).bare] if table.barrier else []), *self._named_by(way.passed.effect)]
        return words, [*table.description, *table.text]

    def _named_in(self, lines: Sequence[Line]) -> list[str]:
        """Proper names, less those of the sides."""
        everyone = {word for name in self.stage.present for each in self.cast.names_of(name) for word in each.split()}
        names = re.findall(r"(?<=[a-z,] )[A-Z]\w{2,}", self.voice.read(lines))
        return [name for name in names if name not in everyone]

    def _named_by(self, effect: Effect) -> list[str]:
        named = [*effect.joins, *effect.leaves, *(n for n in effect.gains | effect.loses if not self.file.mark(n))]
        return [word for name in sorted(named) for word in self.cast.names_of(name)]

    def with_directions(self, options: list[Option]) -> list[Option]:
        """After "To the right stands Raven Scar", `right` means the one choice that names Raven Scar."""
        passage = self.voice.read(self.file.places[self.stage.place].fork).casefold()
        bags = [set(re.findall(r"\w{4,}", f"{each.label} {each.words}".casefold())) for each in options]
        shared = {word for word, count in Counter(word for bag in bags for word in bag).items() if count > 1}
        for clause in (set(re.findall(r"\w+", each)) for each in re.split(r"[.;!?]", passage)):
            named = [index for index, bag in enumerate(bags) if (bag - shared) & clause]
            if len(named) == 1 and len(pointing := clause.intersection(DIRECTIONS)) == 1:
                options[named[0]] = replace(options[named[0]], words=f"{options[named[0]].words} {pointing.pop()}")
        return options
