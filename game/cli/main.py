"""The entry point: statuses, errors and the streams."""

import atexit
import errno
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from game.cli.arguments import parse_arguments
from game.terminal.streams import prepare_streams

BAD_FILE, BAD_CALL, INTERRUPTED = 1, 2, 130
BY_LOCALE = ("menu", "list", "saves", "stats", "gallery")  # all else is in its story's language, or in English


def main(arguments: Sequence[str] | None = None) -> int:
    # The solver's matrices are small: a pool of threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing and simulating make many objects and few cycles, and would spend a tenth of their time collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # or Python would spend seconds freeing a large story's stages on the way out
    if sys.stdout is None:
        return _fail("There is nowhere to write to: standard output is closed.", BAD_FILE)
    prepare_streams()
    args = Namespace(status=0)
    try:
        try:
            _run(parse_arguments(sys.argv[1:] if arguments is None else arguments, args))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("", INTERRUPTED)
    except OSError as error:
        if error.filename is not None:
            return _fail(f"{error.filename}: {error.strerror}.", BAD_FILE)
        # Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the reader has gone, as with `| head`; EINVAL on Windows
            return _fail(f"The output could not be written: {error.strerror}.", BAD_FILE)
    return int(args.status)


def _fail(message: str, status: int) -> int:
    from game.text.safe import printable

    if sys.stderr is not None:
        print(printable(message), file=sys.stderr)
    return status


def _run(args: Namespace) -> None:
    from game.cli.common import CallError  # after parsing, so that --help stays quick
    from game.scenario.problems import FileError
    from game.solver import SolverError
    from game.text.messages import ENGLISH, speak

    speak(ENGLISH)
    if args.module in BY_LOCALE and not getattr(args, "json", False):
        from game.scenario.languages import users_language

        speak(users_language())
    try:
        import_module(f"game.cli.{args.module}").run(args)
    except (FileError, CallError, SolverError) as error:
        args.status = _fail(str(error), BAD_CALL if isinstance(error, CallError) else BAD_FILE)
