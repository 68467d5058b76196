import os
import signal
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import Pool

from game.author.reports import simulation_blocks
from game.cli.common import print_json
from game.cli.stories import named, solved
from game.names import RuleSet
from game.play.dice import new_seed
from game.play.simulate import Result, result_of, summed_up
from game.scenario.load import story_of
from game.scenario.source import Source
from game.store.solved import solution_for
from game.terminal.opening import open_console
from game.terminal.waiting import progress_bar

GAMES_A_CORE = 500  # fewer would not repay starting a process
MOST_CORES = 8  # each holds the tables
BATCH = 50
_play: Callable[[int], Result]  # in a worker


def run(args: Namespace) -> None:
    story, seed = named(args.scenario, args.rules), new_seed() if args.seed is None else args.seed
    solution, players = solved(story, args.plain), (seed, args.quarry, args.hunter)
    cores = min(os.cpu_count() or 1, args.games // GAMES_A_CORE, MOST_CORES)

    def results() -> Iterator[Result]:
        if cores < 2:
            yield from map(partial(result_of, solution, *players), range(args.games))
            return
        with Pool(cores, _prepare, (story.source, story.origin, args.rules, *players)) as pool:
            yield from pool.imap(_played, range(args.games), BATCH)

    with progress_bar("Playing", args.plain) as progress:
        played = summed_up(solution, results(), args.games, progress)
    if args.json:
        print_json(played._asdict() | {"seed": seed})
    else:
        open_console(args.plain).show(*simulation_blocks(story, played, args.quarry, args.hunter, seed))


def _prepare(source: Source, origin: str, rules: RuleSet | None, seed: int, quarry: str, hunter: str) -> None:
    global _play
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _play = partial(result_of, solution_for(story_of(source, origin, rules).rules), seed, quarry, hunter)


def _played(index: int) -> Result:
    return _play(index)
