from argparse import Namespace
from contextlib import suppress

from game.cli.common import CallError
from game.cli.stories import named
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.scenario.load import Start, start_problem
from game.scenario.story import Story
from game.session.playing import Playing
from game.store.files import saves_folder
from game.store.folder import listed, open_save
from game.store.savefile import SaveError
from game.terminal.host import host


def run(args: Namespace) -> None:
    story = named(args.scenario, args.rules)
    if args.side == "both" and (args.auto or args.tutor):
        raise CallError("--as both puts a person in each seat, so it cannot go with --auto or --tutor.")
    if args.chapter is not None:
        game = _from_chapter(story, args.chapter)
        host(lambda session: Playing(session).begin(game, in_the_middle=bool(game.steps)), args.plain)
        return
    options = Options(
        side=story.file.play_as if args.side in (None, "both") else args.side,
        seed=new_seed() if args.seed is None else args.seed,
        ai=args.ai,
        manual=args.dice == "manual",
        auto=args.auto,
        tutor=args.tutor,
        start=_start(story, args),
        both=args.side == "both",
        bare=args.bare,
    )
    game = Game(story, options)
    host(lambda session: Playing(session).begin(game), args.plain)


def _start(story: Story, args: Namespace) -> Start | None:
    if args.start is None and args.gap is None and not args.given and not args.withheld:
        return None
    places, name = story.numbers.places, story.numbers.start.place if args.start is None else args.start
    alike = [place for place in places if place.casefold() == name.casefold()]
    given, withheld = (
        tuple(each.strip() for names in lists for each in names.split(",")) for lists in (args.given, args.withheld)
    )
    start = Start(alike[0] if name not in places and len(alike) == 1 else name, args.gap, given, withheld)
    if problem := start_problem(story, start):
        raise CallError(f"--start: {problem}")
    return start


def _from_chapter(story: Story, number: int) -> Game:
    """As things stood in the latest save that reached it."""
    folder = saves_folder()
    for save in (save for save in listed(folder) if save.about and save.about.title == story.title):
        with suppress(SaveError):
            opened = open_save(folder, save.path)
            if not opened.game.options.auto and len(reached := list(opened.game.chapters().values())) >= number:
                return opened.game.branch(reached[number - 1])
    raise CallError(f"--chapter: no save of this story has reached chapter {number}.")
