"""The narrator's page: sentences, passages and dice, kept so that the prose comes first."""

from collections.abc import Iterable, Sequence

from game.rules.model import SIDES, Side
from game.scenario.fields import Line
from game.scenario.schema import BarrierTable, RowTable
from game.story.blocks import Block, Passage, Table
from game.story.grammar import Noun, capital, fill
from game.story.phrasebook import Phrasebook
from game.story.situation import Situation


class Voice:
    def __init__(self, situation: Situation, seed: int) -> None:
        self.situation, self.cast = situation, situation.cast
        self.book = Phrasebook(self.cast.file, seed)
        self.blocks: list[Block] = []
        self.sentences: list[str] = []
        self.dice: list[tuple[str, ...]] = []

    def line(
        self,
        moment: str,
        own: Sequence[Line] = (),
        *,
        alone: bool = False,
        actor: Side | None = None,
        obstacle: RowTable | BarrierTable | None = None,
        item: str | None = None,
        creature: str | None = None,
        destination: str | None = None,
        facts: Iterable[str] = (),
    ) -> str:
        known, nouns = self.situation.facts(actor) | set(facts), self.situation.nouns(actor)
        nouns["item"] = Noun("what was dropped") if item is None else self.cast.item(item)
        if item is not None:
            known.add(f"item:{item}")
        if creature is not None:
            known.add(f"creature:{creature}")
            nouns["creature"] = self.cast.creature(creature)
        if destination is not None:
            nouns["destination"] = self.cast.place(destination)
        if obstacle is not None:
            known |= {f"kind:{obstacle.kind}", f"obstacle:{getattr(obstacle, 'obstacle', '')}"}
            nouns["obstacle"] = self.cast.obstacle(obstacle)
        name = nouns["obstacle"].bare if obstacle else ""
        stale = name if self.sentences and name in self.sentences[-1] else ""
        return fill(self.book.sentence(moment, known, self.situation.turn, own, alone, stale), nouns)

    def read(self, lines: Sequence[Line], obstacle: BarrierTable | None = None) -> str:
        """A fixed passage as it stands now, or nothing if no variant fits."""
        if not lines:
            return ""
        nouns = self.situation.nouns() | ({"obstacle": self.cast.obstacle(obstacle)} if obstacle else {})
        return fill(self.book.passage(lines, self.situation.facts()) or "", nouns)

    def say(self, sentence: str) -> None:
        if not (sentence := sentence.strip()):
            return
        for side in SIDES if self.sentences else ():
            # A side that opens two sentences running is a pronoun the second time.
            noun = self.cast.side(side, self.situation.stage.present)
            name = f"{capital(noun.name)} "
            if sentence.startswith(name) and self.sentences[-1].startswith(name):
                sentence = fill("{{Actor.they}} ", {"actor": noun}) + sentence.removeprefix(name)
        self.sentences.append(sentence)

    def recite(self, passage: str) -> bool:
        """Add a fixed passage, if there is one."""
        if passage.strip():
            self._end_paragraph()
            self.blocks.append(Passage(passage.strip()))
        return bool(passage.strip())

    def _end_paragraph(self) -> None:
        if self.sentences:
            self.blocks.append(Passage(" ".join(self.sentences), is_narration=True))
            self.sentences = []

    def add(self, *blocks: Block) -> None:
        """Close what has been said so far, with its dice, and then add any other blocks."""
        self._end_paragraph()
        if self.dice:
            self.blocks.append(Table(self.dice, is_dice=True))
            self.dice = []
        self.blocks += blocks
