"""What several commands share."""

import json
from collections.abc import Mapping


class CallError(Exception):
    """The command line asks for something that makes no sense."""


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
