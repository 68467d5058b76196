"""The entry point: statuses, errors and the streams."""

import codecs
import gc
import io
import os
import sys
import unicodedata
from collections.abc import Sequence
from importlib import import_module

from game.cli.arguments import parser

BAD_FILE, BAD_CALL, INTERRUPTED = 1, 2, 130
_IN_ASCII = dict(zip("−–—─│├┌└·▶●○■□▁▂▃▄▅▆▇█“”‘’×→", "----||,`.>*o#_...::###\"\"''x>", strict=True))


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _IN_ASCII.get(char) or bare or "?", error.start + 1


def main(arguments: Sequence[str] | None = None) -> int:
    # The solver's matrices are small: a pool of threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing and simulating make many objects and few cycles, and would spend a tenth of their time collecting.
    gc.set_threshold(100_000)
    codecs.register_error("nearest", _nearest_ascii)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "nearest"), (sys.stderr, "nearest")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    return status


def _run(arguments: Sequence[str] | None) -> int:
    args = parser().parse_args(arguments)
    from game.cli.common import CallError  # after parsing, so that --help stays quick
    from game.scenario.problems import FileError
    from game.scenario.text import printable

    try:
        return int(import_module(f"game.cli.{args.module}").run(args) or 0)
    except BrokenPipeError:
        raise
    except (FileError, CallError, OSError) as error:
        print(printable(str(error)), file=sys.stderr)
        return BAD_CALL if isinstance(error, CallError) else BAD_FILE
