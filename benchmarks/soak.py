"""Random games over generated scenarios, each checked at every step: `python -m benchmarks.soak [GAMES]`."""

import sys
from collections import Counter

from game.rules.model import SIDES
from tests.support.generate import RULES, generated
from tests.support.soak import play_at_random

GAMES_EACH = 20


def main(games):
    endings = Counter()
    for first in range(0, games, GAMES_EACH):
        number = first // GAMES_EACH
        story = generated(number, ("routes", *RULES)[number % 4])
        for seed in range(first, min(first + GAMES_EACH, games)):
            endings[play_at_random(story, SIDES[seed % 2], seed).state.ending] += 1
    print(f"{endings.total():,} games, with no crash, hang or illegal state: {dict(endings)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
