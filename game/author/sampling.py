"""Simulated games, shared among the machine's cores."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing import Pool

from game import cache
from game.play.simulate import Result, result_of, summed_up
from game.rules.model import Numbers
from game.rules.sets import rules_for
from game.solver import Progress, Solution
from game.store.solved import key_for, solution_for

MOST_CORES = 8  # each holds the tables
BATCH = 25
RANDOM_GAMES = 400
RANDOM_PLAY = {"quarry random": ("random", "perfect"), "hunter random": ("perfect", "random")}
LARGE = 30_000  # positions. A smaller story's random games are over before a process has started.
_solution: Solution  # in a worker

Sampler = Callable[[int, int, str, str], Iterator[Result]]  # of so many games, a seed, and each side's policy


@contextmanager
def sampler(solution: Solution, cores: int) -> Iterator[Sampler]:
    """On two cores or more, the games begin as soon as they are asked for, and the caller can work meanwhile."""
    if (cores := min(cores, os.cpu_count() or 1, MOST_CORES)) < 2:
        yield lambda games, *players: map(partial(result_of, solution, *players), range(games))
        return
    with Pool(cores, _prepare, [solution.rules.numbers]) as pool:
        yield lambda games, *players: pool.imap(partial(_played, *players), range(games), BATCH)


@contextmanager
def random_play(solution: Solution, progress: Progress) -> Iterator[Callable[[], dict[str, float]]]:
    """Gives a way to wait for the mean scores. They are kept by the numbers, so editing prose plays nothing again."""
    keys = {name: cache.key(key_for(solution.rules), name, str(RANDOM_GAMES)) for name in RANDOM_PLAY}
    kept = {name: float(data) for name, key in keys.items() if (data := cache.read(key, ".sampled"))}
    wanted = {name: sides for name, sides in RANDOM_PLAY.items() if name not in kept}

    def scores() -> dict[str, float]:
        for name, results in games.items():
            kept[name] = summed_up(solution, results, RANDOM_GAMES, progress).mean_score
            cache.write(keys[name], ".sampled", repr(kept[name]).encode())
        return {name: kept[name] for name in RANDOM_PLAY}

    with sampler(solution, 2 if wanted and solution.positions >= LARGE else 1) as sample:
        games = {name: sample(RANDOM_GAMES, 0, *sides) for name, sides in wanted.items()}
        yield scores


def _prepare(numbers: Numbers) -> None:
    global _solution
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _solution = solution_for(rules_for(numbers))


def _played(seed: int, quarry: str, hunter: str, index: int) -> Result:
    return result_of(_solution, seed, quarry, hunter, index)
