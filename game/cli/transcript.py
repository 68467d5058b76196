from argparse import Namespace

from game.play.folder import find, open_save, saves_folder
from game.story.narrator import Narrator
from game.ui.transcript import transcript


def run(args: Namespace) -> None:
    folder = saves_folder()
    game, _ = open_save(folder, find(folder, args.save))
    print(transcript(Narrator(game), args.markdown), end="")
