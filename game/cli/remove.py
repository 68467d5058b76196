from argparse import Namespace

from game.cli.common import CallError
from game.files import saves_folder
from game.scenario.library import bundled_names
from game.scenario.problems import FileError
from game.store.shelf import added, origin_of, remove
from game.text.safe import quoted
from game.text.words import suggestion


def run(args: Namespace) -> None:
    folder = saves_folder()
    stories, origin = added(folder), origin_of(folder, args.name)
    if origin in bundled_names():
        raise CallError(f"{quoted(origin)} is bundled, and cannot be removed.")
    wanted = (args.name.casefold(), *(name for name, path in stories.items() if str(path) == origin))
    if (name := next((name for name in wanted if name in stories), None)) is None:
        raise FileError(f"No added story is called {quoted(args.name)}.{suggestion(args.name, stories)}")
    remove(folder, name)
    print(f"Removed {quoted(name)} from the list. Its saves and your record are as they were.")
