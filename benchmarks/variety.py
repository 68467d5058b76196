"""How much of a story's narration is its own, and how much of it repeats, in automatic chases."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from game.narration.stock import narration
from game.play.game import Game, Options
from game.rules.stage import SIDES
from game.scenario.fields import lines_of
from game.scenario.story import Story
from game.solver import Solution
from game.views.play.telling import Telling


class Variety(NamedTuple):
    """Of the lines that are drawn from variants, on whichever side does worse."""

    words: int  # of prose in the file
    own: float
    repeated: float  # within one chase
    shared: float  # between two
    borrowed: list[str]  # the moments that most often fall to the built-in narration
    repeats: list[str]


def variety(story: Story, solution: Solution, seeds: int) -> Variety:
    owns, repeats, shares, borrowed, repeated = [], [], [], Counter[str](), Counter[str]()
    written = {line.words for _, line in lines_of(story.file)}
    moments = {
        line.words: moment
        for book in ("living", "machines")
        for moment, lines in narration(book).items()
        for line in lines
    }
    for side in [story.file.play_as] if story.file.one_side else SIDES:
        chases = []
        for seed in range(seeds):
            game = Game(story, Options(side, seed, auto=True))
            game.advance(lambda: solution)
            (telling := Telling(game, None)).catch_up()
            chases.append(Counter({text: times for text, times in telling.voice.book.told.items() if text and times}))
        told = sum(chase.total() for chase in chases) or 1
        owns.append(sum(times for chase in chases for text, times in chase.items() if text in written) / told)
        repeats.append(sum(chase.total() - len(chase) for chase in chases) / told)
        shares.append(sum((one & another).total() for one, another in pairwise(chases)) / told)
        borrowed.update(
            moments.get(text, "a row") for chase in chases for text in chase.elements() if text not in written
        )
        repeated.update(text for chase in chases for text, times in chase.items() if times > 1)
    words = sum(len(text.split()) for text in written)
    ranked = ([each for each, _ in counter.most_common()] for counter in (borrowed, repeated))
    return Variety(words, min(owns), max(repeats), max(shares), *ranked)
