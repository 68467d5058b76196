from argparse import Namespace
from importlib.resources import files
from pathlib import Path

from game.scenario.load import refuse_a_save, resolved, source_of
from game.scenario.problems import FileError
from game.scenario.source import parse_toml
from game.store.files import saves_folder
from game.store.shelf import origin_of
from game.text.safe import one_line


def run(args: Namespace) -> None:
    starter = files("game.author") / "starter.toml"
    source = starter.read_text(encoding="utf-8") if args.model is None else _model(args.model)
    shown = one_line(args.file)
    try:
        with Path(args.file).open("x", encoding="utf-8") as stream:
            stream.write(source)
    except FileExistsError:
        raise FileError(f"{shown}: This file already exists, and has been left as it is.") from None
    except OSError as error:
        raise FileError(f"{shown}: The file cannot be written: {error.strerror}.") from None
    print(f"Wrote {shown}. Edit it, then try `chase-game check`, `balance` and `play` on it.")


def _model(name: str) -> str:
    origin = resolved(origin_of(saves_folder(), name))
    refuse_a_save(parse_toml(source := source_of(origin), origin), origin)
    return source
