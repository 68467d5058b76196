from argparse import Namespace

from game.cli.common import CallError
from game.play.dice import new_seed
from game.play.folder import saves_folder
from game.play.game import Game, Options
from game.scenario.load import Story, load
from game.scenario.text import quoted, suggestion
from game.ui.console import open_console
from game.ui.session import Session


def run(args: Namespace) -> None:
    story = load(args.scenario, args.rules)
    options = Options(
        side=args.side or story.file.play_as,
        seed=new_seed() if args.seed is None else args.seed,
        ai=args.ai,
        manual=args.dice == "manual",
        auto=args.auto,
        tutor=args.tutor,
        start=None if args.start is None else _place(story, args.start),
    )
    session = Session(open_console(args.plain), saves_folder())
    session.begin(Game(story, options))
    session.run()


def _place(story: Story, name: str) -> str:
    places = story.scenario.places
    if story.scenario.rules != "routes":
        raise CallError(f"--start: places play no part under the {story.scenario.rules} rules.")
    found = [name] if name in places else [place for place in places if place.casefold() == name.casefold()]
    if len(found) != 1:
        raise CallError(f"--start: there is no place called {quoted(name)}.{suggestion(name, places)}")
    return found[0]
