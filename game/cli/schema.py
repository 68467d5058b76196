from argparse import Namespace

from game.author.json_schema import json_schema
from game.cli.common import print_json


def run(args: Namespace) -> None:
    print_json(json_schema())
