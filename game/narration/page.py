"""The narrator's page: sentences, passages and dice, kept so that the prose comes first."""

from game.narration.blocks import Block, Passage, Table
from game.narration.situation import Situation
from game.rules.stage import SIDES
from game.text.template import Slot
from game.text.words import capital


class Page:
    def __init__(self, situation: Situation, marked: bool) -> None:
        self.now, self.marked = situation, marked
        self.blocks: list[Block] = []
        self.sentences: list[str] = []
        self.dice: list[tuple[str, ...]] = []

    @property
    def last(self) -> str:
        return self.sentences[-1] if self.sentences else ""

    def say(self, sentence: str) -> bool:
        if not (sentence := sentence.strip()):
            return False
        for side in SIDES if self.sentences else ():
            # A side that opens two sentences running is a pronoun the second time.
            noun = self.now.cast.side(side, self.now.stage.present)
            name = f"{capital(noun.name)} "
            if sentence.startswith(name) and self.last.startswith(name):
                sentence = f"{capital(noun.form(Slot('actor', 'they', '')))} {sentence.removeprefix(name)}"
        self.sentences.append(sentence)
        return True

    def recite(self, passage: str) -> bool:
        """Add a fixed passage, if there is one."""
        if passage.strip():
            self._end_paragraph()
            self.blocks.append(Passage(passage.strip(), marked=self.marked))
        return bool(passage.strip())

    def _end_paragraph(self) -> None:
        if self.sentences:
            self.blocks.append(Passage(" ".join(self.sentences), is_narration=True, marked=self.marked))
            self.sentences = []

    def add(self, *blocks: Block) -> None:
        """Close what has been said so far, with its dice, and then add any other blocks."""
        self._end_paragraph()
        if self.dice:
            self.blocks.append(Table(self.dice, is_dice=True))
            self.dice = []
        self.blocks += blocks
