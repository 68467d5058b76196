from argparse import Namespace

from game.cli.common import print_json
from game.cli.solved import forecast_of, solved
from game.scenario.load import load


def run(args: Namespace) -> None:
    story = load(args.scenario, args.rules)
    solution = solved(story, args.plain)
    value, forecast = solution.start_value(), forecast_of(solution, args.plain)
    endings = forecast.shares(story.scenario)
    if args.json:
        print_json({"value": value, "endings": endings, "positions": solution.positions, "mean_turns": forecast.turns})
        return
    from game.story.reports import odds_blocks  # the prose and the terminal are not needed for JSON
    from game.ui.console import open_console

    open_console(args.plain).show(*odds_blocks(story, value, forecast, solution.positions))
