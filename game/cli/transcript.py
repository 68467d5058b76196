from argparse import Namespace

from game.cli.common import export
from game.cli.opened import looked_at
from game.views.telling import Telling
from game.views.transcript import transcript


def run(args: Namespace) -> None:
    export(transcript(Telling(looked_at(args.save)), args.markdown), args.output)
