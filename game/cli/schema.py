import json
from argparse import Namespace

from game.author.json_schema import json_schema
from game.cli.common import export


def run(args: Namespace) -> None:
    export(json.dumps(json_schema(), indent=2) + "\n", args)
