from argparse import Namespace

from game.cli.common import print_json
from game.cli.solved import solved
from game.play.dice import new_seed
from game.play.simulate import simulate
from game.scenario.load import load
from game.story.reports import simulation_blocks
from game.ui.console import open_console
from game.ui.waiting import progress_bar


def run(args: Namespace) -> None:
    story, seed = load(args.scenario, args.rules), new_seed() if args.seed is None else args.seed
    solution = solved(story, args.plain)
    with progress_bar("Playing", args.plain) as progress:
        played = simulate(solution, args.games, seed, args.quarry, args.hunter, progress)
    if args.json:
        print_json(played._asdict() | {"seed": seed})
    else:
        open_console(args.plain).show(*simulation_blocks(story, played, args.quarry, args.hunter, seed))
