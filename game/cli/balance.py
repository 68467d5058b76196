from argparse import Namespace

from game.author.balance import balance
from game.author.reports import balance_blocks, sweep_blocks
from game.author.sweep import UnknownKeyError, sweep
from game.cli.common import CallError, print_json
from game.cli.stories import named, solved
from game.scenario.story import Story
from game.terminal.opening import open_console
from game.terminal.waiting import not_collecting, progress_bar


def run(args: Namespace) -> None:
    if args.target is not None and args.vary is None:
        raise CallError("--target needs --vary KEY, to say which number may change.")
    story = named(args.scenario, args.plain, args.rules)
    if args.vary is not None:
        _vary(story, args)
        return
    solution = solved(story, args.plain)
    with progress_bar("Trying other ways to play", args.plain) as progress, not_collecting():
        found = balance(story, solution, progress)
    if not args.json:
        open_console(args.plain).show(*balance_blocks(story, found, solution.positions))
        return
    data = {
        "value": found.value,
        "endings": found.forecast.shares(story.numbers),
        "mean_turns": found.forecast.turns,
        "skill": found.skill,
        "uses": [use._asdict() for use in found.uses],
        "by_gap": found.by_gap,
    }
    if standards := found.standards:
        data |= standards._asdict() | {
            key: [each._asdict() for each in getattr(standards, key)] for key in ("routes", "advice")
        }
    print_json(data | (found.on_trails._asdict() if found.on_trails else {}))


def _vary(story: Story, args: Namespace) -> None:
    try:
        with progress_bar("Solving each setting", args.plain) as progress:
            swept = sweep(story, args.vary, args.target, progress)
    except UnknownKeyError as error:
        raise CallError(f"--vary: {error}") from None
    if args.json:
        values = [{"setting": setting, "value": value} for setting, value in swept.values.items()]
        print_json(swept._asdict() | {"values": values})
    else:
        open_console(args.plain).show(*sweep_blocks(story, swept, args.target))
