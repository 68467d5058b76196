from argparse import Namespace
from contextlib import suppress

from game.cli.common import CallError
from game.cli.stories import named
from game.files import saves_folder
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.scenario.languages import nearest_tag
from game.scenario.start import Start, start_problem
from game.scenario.story import Story
from game.screen.blocks import Note
from game.session.playing import CHANGED, Playing
from game.session.reloading import reloaded
from game.session.session import Session
from game.store.folder import listed, open_save
from game.store.savefile import SaveError, played_in, text_of
from game.terminal.host import host
from game.text.messages import _
from game.text.safe import quoted
from game.text.words import listing


def run(args: Namespace) -> None:
    story = named(args.scenario, args.plain, args.rules)
    if args.side == "both" and (args.auto or args.tutor):
        raise CallError("--as both puts a person in each seat, so it cannot go with --auto or --tutor.")
    language = _language(story, args.language)
    if args.chapter is not None:
        game, note = _from_chapter(story, args, language)

        def opening(session: Session) -> None:
            session.show(*[Note(note)] * bool(note))
            Playing(session).begin(game, in_the_middle=bool(game.steps))

        host(opening, args.plain)
        return
    options = Options(
        side=story.file.play_as if args.side in (None, "both") else args.side,
        seed=new_seed() if args.seed is None else args.seed,
        ai=args.ai or "normal",
        language=language,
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


def _language(story: Story, asked: str | None) -> str | None:
    known = [story.file.language, *story.translations]
    if asked is not None and (tag := nearest_tag(asked, known)) is None:
        if nearest_tag(asked, story.compiled.catalogues):
            raise CallError(f"--language: no line of this story has been translated into {quoted(asked)} yet.")
        raise CallError(f"--language: this story is in {listing(map(quoted, known))}, and not in {quoted(asked)}.")
    return None if asked is None else tag


def _from_chapter(story: Story, args: Namespace, language: str | None) -> tuple[Game, str]:
    """As things stood in the latest save that reached it and fits the flags. Also, a word about its text."""
    folder, start = saves_folder(), _start(story, args)
    side = None if args.side == "both" else args.side
    wanted = {"seed": args.seed, "side": side, "start": start, "manual": args.dice and args.dice == "manual"}
    for save in (save for save in listed(folder) if save.about):
        with suppress(SaveError):
            if (
                (played := played_in(text_of(save.path), save.path)).story != story.whereabouts
                and save.about
                and save.about.title != story.title
            ):
                continue
            old = open_save(folder, save.path).game
            fits = (
                all(each in (None, getattr(old.options, key)) for key, each in wanted.items())
                and played.rules == story.numbers.rules
            )
            chapter = next((each for each in old.chapters() if each.number == args.chapter), None)
            if chapter and fits and not old.options.auto and old.story.identity == story.identity:
                return _replayed(old.branch(chapter.steps), story, args, language)
    flags = " with those flags" * any(each is not None for each in wanted.values())
    raise CallError(f"--chapter: no save of this story{flags} has reached chapter {args.chapter}.")


def _replayed(old: Game, story: Story, args: Namespace, language: str | None) -> tuple[Game, str]:
    asked = {
        "ai": args.ai,
        "language": language,
        "auto": args.auto,
        "tutor": args.tutor,
        "bare": args.bare,
        "both": args.side == "both",
    }
    old.options = old.options._replace(**{key: each for key, each in asked.items() if each})
    if not (old.options.start and start_problem(story, old.options.start)):
        game, is_whole = reloaded(old, story)
        if is_whole and game.state.stage.place == old.state.stage.place:
            return game, ""
    return reloaded(old, old.whole_story)[0], _(CHANGED)
