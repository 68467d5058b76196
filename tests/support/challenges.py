"""Finds a game that meets each challenge, and keeps its log as the proof: `python -m tests.support.challenges`."""

from random import Random

import tomli_w

from game.narration.situation import Situation
from game.play.game import Game, Options
from game.play.log import log_of
from game.rules.state import Roll
from game.scenario.conditions import all_hold
from game.scenario.library import bundled_names
from game.scenario.load import load
from game.views.shelf.gallery import side_for
from tests.support.tools import DATA

PROOFS = DATA / "challenges.toml"
MOST_TRIES = 20_000


def play_on(game, rng):
    while waiting := game.waiting:
        if isinstance(waiting, Roll):
            game.step(tuple(rng.randint(die.low, die.high) for die in waiting.dice))
        else:
            plain = [choice for choice in waiting.choices if not choice.push and choice.item is None]
            game.step(rng.choice(plain if plain and rng.random() < 0.9 else waiting.choices))


def counted(story, challenge, stage):
    """From 0 to 1: how full the counters are of which the challenge wants at least so many."""
    counts = zip(story.numbers.counters, stage.counters, strict=True)
    return sum(count / each.most for each, count in counts if f"{each.name} >=" in str(challenge.when))


def proof(story, challenge):
    """Play again from a random point in the game that has met the most conditions so far."""
    rng, game, best, most = Random(0), Game(story, Options(side_for(story, challenge), 0, manual=True)), [], -1
    for tries in range(MOST_TRIES):
        best, most = ([], -1) if tries % 500 == 0 else (best, most)
        game.steps = list(best)
        game.rewind(rng.randrange(len(best) or 1))
        play_on(game, rng)
        facts = Situation.after(game).facts()
        met = sum(all_hold([each], facts) for each in challenge.when)
        if (nearness := met + counted(story, challenge, game.state.stage)) >= most:
            best, most = game.steps, nearness
        if met == len(challenge.when):
            return "; ".join(log_of(game.steps))
    return "none was found"


if __name__ == "__main__":
    stories = {name: load(name) for name in bundled_names()}
    found = {
        name: {key: proof(story, each) for key, each in story.file.challenges.items()}
        for name, story in stories.items()
    }
    PROOFS.write_text(tomli_w.dumps(found), encoding="utf-8")
