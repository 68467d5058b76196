"""A story's chapters, for a player who is part of the way through."""

from itertools import pairwise

from game.narration.situation import Situation
from game.narration.voice import Voice
from game.play.game import Game
from game.screen.blocks import Block, Heading, Passage
from game.text.messages import _


def story_so_far(game: Game) -> list[Block]:
    """The recap of each finished chapter, as things now stand."""
    voice, tables = Voice(Situation.after(game), game.options), game.story.file.chapters.values()
    recaps = (
        next(filter(None, (voice.read(table.recap) for table in tables if table.name == chapter.name)), "")
        for chapter in game.chapters()[:-1]
    )
    told: list[Block] = [Passage(recap, has_markup=voice.has_markup) for recap in recaps if recap]
    return [Heading(_("The story so far")), *told] if told else []


def chapter_steps(game: Game, number: str) -> range | None:
    """The steps of a finished chapter."""
    chapters = game.chapters()
    starts = [0, *(each.steps for each in chapters[1:]), *[len(game.steps)] * (game.waiting is None)]
    finished = zip(chapters, pairwise(starts), strict=False)
    return next((range(*ends) for chapter, ends in finished if str(chapter.number) == number.lstrip("0")), None)
