"""A story's chapters, for a player who is part of the way through."""

from game.narration.blocks import Block, Heading, Passage
from game.narration.situation import Situation
from game.narration.voice import Voice
from game.play.game import Game


def story_so_far(game: Game) -> list[Block]:
    """The recap of each finished chapter, as things now stand."""
    voice, tables = Voice(Situation.after(game), game.options), game.story.file.chapters.values()
    recaps = (
        next(filter(None, (voice.read(table.recap) for table in tables if table.name == name)), "")
        for name in list(game.chapters())[:-1]
    )
    told: list[Block] = [Passage(recap, marked=voice.marked) for recap in recaps if recap]
    return [Heading("The story so far"), *told] if told else []


def chapter_steps(game: Game, number: str) -> range | None:
    """The steps of a finished chapter, counted from 1."""
    starts = [0, *list(game.chapters().values())[1:], *[len(game.steps)] * (game.waiting is None)]
    is_finished = game.chapters() and number.isdecimal() and len(number) < 5 and 1 <= int(number) < len(starts)
    return range(starts[int(number) - 1], starts[int(number)]) if is_finished else None
