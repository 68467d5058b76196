"""A person at a session, with no console."""

from game.play.game import Game, Options
from game.session.playing import Playing
from game.session.session import Session
from game.store.solved import solution_for
from tests.support.tools import SMALL, story, words_in


class Sitting:
    def __init__(self, folder, source=SMALL, solutions=solution_for, **options):
        self.session = Session(folder, solutions)
        self.game = Game(story(source), Options("quarry", 199)._replace(**options))
        self.screen = self.session.begin(lambda: Playing(self.session).begin(self.game))

    def __call__(self, line):
        self.screen = self.session.send(line)
        return words_in(self.screen.blocks)

    def shown(self, kind):
        return [block for block in self.screen.blocks if isinstance(block, kind)]
