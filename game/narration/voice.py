"""Lines and passages in the words that they have just now."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from game.narration.cast import HANDS, IN_LANES, LANE_WORDS, Cast
from game.narration.phrasebook import Phrasebook, fitting
from game.narration.plain import plainly
from game.narration.situation import Situation
from game.play.dice import whim
from game.play.game import Options
from game.rules.model import Route
from game.rules.stage import LANES, Names, Side, Stage
from game.scenario.fields import Line, named_in
from game.scenario.schema import BarrierTable, RowTable
from game.text.grammar import Noun, fill
from game.text.markup import unmarked
from game.text.messages import N_, _, aside
from game.text.safe import one_line
from game.text.words import capital

SAME_AGAIN = ("{label}", N_("{label}, to the left"), N_("{label}, to the right"))

# A hunter with a break closes although it failed, so a line about its being held up would be false.
GAINS_ANYWAY = ("actor.hunter", "other.natural", "other.failed")


class Subject(NamedTuple):
    """What a moment is about, besides the two sides and the place."""

    actor: Side | None = None
    obstacle: RowTable | BarrierTable | None = None
    item: str | None = None
    creature: str | None = None
    destination: str | None = None
    facts: Iterable[str] = ()
    hand: int | None = None
    held: Names | None = None  # where that is not yet what the situation has


ANYTHING = Subject()


def filled(text: str, cast: Cast, nouns: Mapping[str, Noun], part: Callable[[str], str], stage: Stage) -> str:
    def noun_for(written: str) -> tuple[Noun, bool]:
        if not written.startswith("@"):
            return nouns[written.lower()], written[0].isupper()
        name, is_capital = named_in(written, {*cast.story.numbers.creatures, *cast.story.numbers.items, *cast.counters})
        return cast.thing(name), is_capital

    def count(name: str) -> int:
        return stage.counters[[each.name for each in cast.story.numbers.counters].index(name)]

    parts: dict[str, str] = {}  # each is worked out once, however often it is included

    def whole(name: str) -> str:
        if name not in parts:
            parts[name] = fill(part(name), noun_for, whole, count)
        return parts[name]

    return fill(text, noun_for, whole, count)


class Voice:
    def __init__(self, situation: Situation, options: Options) -> None:
        self.now, self.cast, self.file = situation, situation.cast, situation.cast.file
        self.book = Phrasebook(self.file, options.seed)
        self.is_bare = options.bare or (self.file.one_side and self.cast.you != self.file.play_as)
        self.has_markup = self.file.format > 1

    def _about(self, subject: Subject) -> tuple[set[str], dict[str, Noun]]:
        facts, nouns = self.now.facts(subject.actor, subject.held) | set(subject.facts), self.now.nouns(subject.actor)
        hand = 1 if subject.hand is None else subject.hand
        nouns["hand"] = self.cast.worded(_((IN_LANES if self.cast.you == "hunter" else HANDS)[hand]))
        facts |= set() if subject.hand is None else {f"hand:{LANES[hand]}"}
        nouns["item"] = (
            self.cast.worded(_("what was dropped")) if subject.item is None else self.cast.item(subject.item)
        )
        if subject.item is not None:
            facts.add(f"item:{subject.item}")
        if subject.creature is not None:
            facts.add(f"creature:{subject.creature}")
            nouns["creature"] = self.cast.creature(subject.creature)
        if subject.destination is not None:
            nouns["destination"] = self.cast.place(subject.destination)
        if (obstacle := subject.obstacle) is not None:
            facts |= {f"kind:{obstacle.kind}", f"obstacle:{getattr(obstacle, 'obstacle', '')}"}
            nouns["obstacle"] = self.cast.obstacle(obstacle)
        return facts, nouns

    def _filled(self, text: str, facts: set[str], nouns: dict[str, Noun]) -> str:
        return filled(
            text, self.cast, nouns, lambda name: self.book.passage(self.file.parts[name], facts), self.now.stage
        )

    def line(
        self, moment: str, subject: Subject = ANYTHING, own: Sequence[Line] = (), alone: bool = False, after: str = ""
    ) -> str:
        """A sentence for the moment. `after` is the one before it."""
        if self.is_bare:
            return ""
        facts, nouns = self._about(subject)
        name = nouns["obstacle"].bare if subject.obstacle else ""
        pool = self.book.pool(moment, self.cast.book(self.now.stage.place), facts, own, alone)
        if not pool and self.cast.book(self.now.stage.place) == "plain":
            return plainly(moment, nouns)
        if moment == "fumbled" and facts.issuperset(GAINS_ANYWAY):
            pool = [each for each in pool if any(".natural" in when for when in each[0].when)] or pool
        return self._filled(self.book.sentence(pool, f"{self.now.turn}|{moment}", name * (name in after)), facts, nouns)

    def read(self, lines: Sequence[Line], subject: Subject = ANYTHING, counted: bool = False) -> str:
        """A passage as it stands now, or nothing if no variant fits. A `counted` one varies when it comes again."""
        if not lines or self.is_bare:
            return ""
        facts, nouns = self._about(subject)
        return self._filled(self.book.passage(lines, facts, counted), facts, nouns)

    def has_untold(self, lines: Sequence[Line], subject: Subject) -> bool:
        """Whether a counted passage would say something new."""
        facts, _ = self._about(subject)
        return not self.book.told[self.book.passage(lines, facts, counted=True, peek=True)]

    def silences(self, lines: Sequence[Line]) -> bool:
        """Whether the variant that fits is empty on purpose."""
        return self.has_markup and any(not line.words for line in fitting(lines, self.now.facts()))

    def plain(self, text: str) -> str:
        """For a menu, where there is no markup."""
        return one_line(unmarked(text) if self.has_markup else text)

    def exit_label(self, place: str, slot: int) -> str:
        lines = self.file.exit(place, slot).label
        if self.has_markup:
            facts, nouns = self._about(ANYTHING)
            label = self._filled(self.book.passage(lines, facts), facts, nouns)
        else:
            label = lines[0].words if lines else ""
        return self.plain(label) or self.cast.way_to(place, slot)

    def resort_label(self, slot: int) -> str:
        facts, nouns = self._about(ANYTHING)
        label = self._filled(self.book.passage(self.file.quarry.last_resorts[slot].label, facts), facts, nouns)
        return self.plain(label) or _("Break free")

    def offers(self, place: str, turn: int, routes: Sequence[Route]) -> list[str]:
        """The labels of a turn's routes. A row's go round with the turns, so none comes twice running."""
        labels: list[str] = []
        for route in routes:
            row = self.cast.row(place, route)
            facts, nouns = self._about(Subject(self.cast.you or "quarry", row))
            pool = [] if self.is_bare else self.book.pool("offer", self.cast.book(place), facts, row.offer, True)
            texts = [self.plain(self._filled(line.words, facts, nouns)) for line, _favour in pool if line.words]
            texts = texts or [capital(nouns["obstacle"].name)]
            first = int(whim("offer", self.book.seed, nouns["obstacle"].name) * len(texts)) + turn
            fresh = (texts[(first + step) % len(texts)] for step in (0, 2, 4, 1))
            labels.append(next((text for text in fresh if text not in labels), texts[first % len(texts)]))
        if routes and routes[0].lane is not None:
            lanes = (_(LANE_WORDS[route.lane or 0]) for route in routes)
            return [aside(label, lane * (labels.count(label) > 1)) for label, lane in zip(labels, lanes, strict=True)]
        return [_(SAME_AGAIN[labels[:slot].count(label)], label=label) for slot, label in enumerate(labels)]
