from argparse import Namespace
from pathlib import Path

from game.cli.common import CallError
from game.play.dice import new_seed
from game.play.game import AtTable, Options
from game.rules.stage import SIDES
from game.scenario.load import is_there
from game.scenario.problems import FileError
from game.scenario.table import SetUp, SetUpError, read_gap, read_numbers, read_setting, table_story
from game.session.table import SettingUp
from game.terminal.host import host
from game.text.safe import one_line


def run(args: Namespace) -> None:
    try:
        numbers = {side: read_numbers(getattr(args, side), args.rules, side) for side in SIDES}
        setup = SetUp(
            args.rules,
            read_setting(args.setting),
            read_gap(args.gap),
            args.opening,
            args.head_start,
            args.detour,
            **numbers,
        )
        table_story(setup)
    except SetUpError as error:
        raise CallError(str(error)) from None
    if args.output is not None and is_there(args.output) and not setup.is_open_ground:
        raise FileError(f"{one_line(args.output)}: This file already exists, and has been left as it is.")
    options = Options(
        side="quarry" if args.side == "both" else args.side,
        seed=new_seed() if args.seed is None else args.seed,
        ai=args.ai,
        manual=args.dice == "manual",
        both=args.side == "both",
        bare=not args.prose,
        table=AtTable(one_line(args.unit)),
    )
    output = None if args.output is None else Path(args.output)
    host(lambda session: SettingUp(session, setup, options, output, ask=session.attended and not args.yes), args.plain)
