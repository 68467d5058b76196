from argparse import Namespace

from game.cli.common import export
from game.cli.opened import looked_at
from game.store.solved import solution_for
from game.views.play.telling import Telling
from game.views.play.transcript import transcript


def run(args: Namespace) -> None:
    export(transcript(Telling(looked_at(args.save), solution_for), args.markdown), args)
