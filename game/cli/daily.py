from argparse import Namespace
from datetime import UTC, datetime

from game.cli.common import print_json
from game.coach.daily import chase_of
from game.session.daily import play_daily
from game.terminal.host import host


def run(args: Namespace) -> None:
    day = args.date or datetime.now(UTC).date()
    if args.json:
        print_json({"date": day.isoformat(), **dict(zip(("story", "seed"), chase_of(day), strict=True))})
    else:
        host(lambda session: play_daily(session, day), args.plain)
