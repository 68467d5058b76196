from argparse import Namespace

from game.cli.common import print_json
from game.play.folder import listed, saves_folder
from game.story.shelf import saves_blocks
from game.ui.console import open_console


def run(args: Namespace) -> None:
    saves = listed(saves_folder())
    if args.json:
        facts = (save.about.model_dump(mode="json") if save.about else {"problem": save.problem} for save in saves)
        print_json({"saves": [{"name": save.path.stem, **each} for save, each in zip(saves, facts, strict=True)]})
    else:
        open_console(args.plain).show(*saves_blocks(saves))
