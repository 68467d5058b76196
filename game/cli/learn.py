from argparse import Namespace

from game.cli.common import CallError
from game.coach.lessons import COURSE
from game.session.learning import course
from game.terminal.host import host


def run(args: Namespace) -> None:
    if args.lesson is not None and args.lesson > len(COURSE):
        raise CallError(f"The course has {len(COURSE)} lessons.")
    host(lambda session: course(session, args.lesson, args.seed), args.plain)
