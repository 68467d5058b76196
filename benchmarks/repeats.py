"""How often the narration repeats itself: `python benchmarks/repeats.py [--show] [STORY...]`.

Each story is played from 20 seeds on each side, by the AI at `normal`. Sentences drawn from variants are counted.
Fixed passages, menus, dice and status lines are not.
"""

import re
from argparse import ArgumentParser
from collections import Counter
from itertools import permutations
from statistics import fmean

from game.play.game import Game, Options
from game.rules.model import SIDES
from game.scenario.library import bundled_names
from game.scenario.load import load
from game.story.blocks import Passage
from game.story.narrator import Narrator

SEEDS = range(20)


def sentences(story, side, seed):
    game = Game(story, Options(side, seed, auto=True))
    game.advance()
    told = [block.text for block in Narrator(game).catch_up() if isinstance(block, Passage) and block.is_narration]
    return [sentence for text in told for sentence in re.split(r"(?<=[.!?])\s+", text)]


def repeated_within(chases):
    return sum(len(chase) - len(set(chase)) for chase in chases) / max(sum(map(len, chases)), 1)


def shared_between(chases):
    """The share of one chase's sentences that another has too, over all pairs."""
    pairs = [(one, set(another)) for one, another in permutations(chases, 2) if one]
    return fmean(sum(sentence in another for sentence in one) / len(one) for one, another in pairs)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="*", default=bundled_names())
    parser.add_argument("--show", action="store_true", help="list the commonest repeats")
    args = parser.parse_args()
    print(f"{'story':16} {'side':7} {'sentences':>9} {'repeated':>9} {'shared':>7}")
    for name in args.stories:
        story = load(name)
        for side in SIDES:
            chases = [sentences(story, side, seed) for seed in SEEDS]
            figures = f"{fmean(map(len, chases)):9.0f} {repeated_within(chases):9.1%} {shared_between(chases):7.1%}"
            print(f"{story.name:16} {side:7} {figures}")
            if args.show:
                repeats = sum((Counter(chase) - Counter(set(chase)) for chase in chases), Counter())
                print(*(f"    {count} × {text}" for text, count in repeats.most_common(8)), sep="\n")


if __name__ == "__main__":
    main()
