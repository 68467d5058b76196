from argparse import Namespace

from game.cli.common import print_json
from game.cli.stories import forecast_of, named, solved


def run(args: Namespace) -> None:
    story = named(args.scenario, args.plain, args.rules)
    solution = solved(story, args.plain)
    value, forecast = solution.start_value(), forecast_of(solution, args.plain)
    endings = forecast.shares(story.numbers)
    if args.json:
        print_json({"value": value, "endings": endings, "positions": solution.positions, "mean_turns": forecast.turns})
        return
    from game.author.odds import odds_blocks
    from game.terminal.opening import open_console

    open_console(args.plain).show(*odds_blocks(story, value, forecast, solution.positions))
