from argparse import Namespace
from importlib.resources import files
from pathlib import Path

from game.scenario.load import resolved, source_of
from game.scenario.problems import FileError
from game.scenario.text import one_line


def run(args: Namespace) -> None:
    starter = files("game.author") / "starter.toml"
    source = starter.read_text(encoding="utf-8") if args.model is None else source_of(resolved(args.model))
    shown = one_line(args.file)
    try:
        with Path(args.file).open("x", encoding="utf-8") as stream:
            stream.write(source)
    except FileExistsError:
        raise FileError(f"{shown}: This file already exists, and has been left as it is.") from None
    except OSError as error:
        raise FileError(f"{shown}: The file cannot be written: {error.strerror}.") from None
    print(f"Wrote {shown}. Edit it, then try `chase-game check`, `balance` and `play` on it.")
