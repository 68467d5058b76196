"""The narrator's page: sentences, passages and dice, kept so that the prose comes first."""

from game.narration.situation import Situation
from game.rules.stage import SIDES
from game.screen.blocks import Block, Dice, Passage, Roll
from game.text.template import Slot
from game.text.words import capital


class Page:
    def __init__(self, situation: Situation, has_markup: bool) -> None:
        self.now, self.has_markup = situation, has_markup
        self.blocks: list[Block] = []
        self.sentences: list[str] = []
        self.dice: list[Roll] = []
        self.letters = 0  # since the reader last had a say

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
            if noun.is_english and sentence.startswith(name) and self.last.startswith(name):
                sentence = f"{capital(noun.form(Slot('actor', 'they', '')))} {sentence.removeprefix(name)}"
        self.sentences.append(sentence)
        self.letters += len(sentence)
        return True

    def recite(self, passage: str) -> bool:
        """Add a fixed passage, if there is one."""
        if passage.strip():
            self._end_paragraph()
            self.blocks.append(Passage(passage.strip(), has_markup=self.has_markup))
            self.letters += len(passage)
        return bool(passage.strip())

    def _end_paragraph(self) -> None:
        if self.sentences:
            self.blocks.append(Passage(" ".join(self.sentences), has_markup=self.has_markup))
            self.sentences = []

    def add(self, *blocks: Block) -> None:
        """Close what has been said so far, with its dice, and then add any other blocks."""
        self._end_paragraph()
        if self.dice:
            self.blocks.append(Dice(self.dice))
            self.dice = []
        self.blocks += blocks
