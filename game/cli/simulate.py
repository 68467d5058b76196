from argparse import Namespace

from game.author.reports import simulation_blocks
from game.author.sampling import sampler
from game.cli.common import print_json
from game.cli.stories import named, solved
from game.play.dice import new_seed
from game.play.simulate import summed_up
from game.terminal.opening import open_console
from game.terminal.waiting import progress_bar

GAMES_A_CORE = 500  # fewer would not repay starting a process


def run(args: Namespace) -> None:
    story, seed = named(args.scenario, args.plain, args.rules), new_seed() if args.seed is None else args.seed
    solution = solved(story, args.plain)
    with sampler(solution, args.games // GAMES_A_CORE) as sample, progress_bar("Playing", args.plain) as progress:
        played = summed_up(solution, sample(args.games, seed, args.quarry, args.hunter), args.games, progress)
    if args.json:
        print_json(played._asdict() | {"seed": seed})
    else:
        open_console(args.plain).show(*simulation_blocks(story, played, args.quarry, args.hunter, seed))
