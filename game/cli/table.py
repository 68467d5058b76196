from argparse import Namespace
from pathlib import Path

from game.cli.common import CallError
from game.cli.stories import named
from game.play.dice import new_seed
from game.play.game import AtTable, Options
from game.rules.stage import SIDES
from game.scenario.load import is_there
from game.scenario.problems import FileError
from game.scenario.table import SetUp, SetUpError, read_gap, read_member, read_setting
from game.scenario.table_story import table_story
from game.session.table import SettingUp
from game.terminal.host import host
from game.text.safe import one_line


def run(args: Namespace) -> None:
    scenario = named(args.scenario, args.plain, args.rules) if args.scenario else None
    rules = args.rules or (scenario.numbers.rules if scenario else "routes")
    try:
        quarry, hunter = (tuple(read_member(each, rules, side) for each in getattr(args, side)) for side in SIDES)
        setting, gap = args.setting and read_setting(args.setting), args.gap and read_gap(args.gap)
        setup = SetUp(
            scenario,
            rules,
            setting,
            gap,
            args.outrun_at,
            args.opening,
            args.head_start or None,
            args.detour,
            quarry,
            hunter,
        )
        table_story(setup)
    except SetUpError as error:
        raise CallError(str(error)) from None
    if args.output is not None and is_there(args.output) and not setup.is_open_ground:
        raise FileError(f"{one_line(args.output)}: This file already exists, and has been left as it is.")
    options = Options(
        side="quarry" if args.side == "both" else args.side,
        seed=new_seed() if args.seed is None else args.seed,
        ai=args.ai or "normal",
        manual=args.dice == "manual",
        both=args.side == "both",
        bare=not args.prose,
        table=AtTable(one_line(args.unit)),
    )
    output = None if args.output is None else Path(args.output)
    host(lambda session: SettingUp(session, setup, options, output, ask=session.attended and not args.yes), args.plain)
