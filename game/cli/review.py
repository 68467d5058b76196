from argparse import Namespace
from functools import partial

from game.cli.common import CallError, print_json
from game.cli.opened import looked_at
from game.cli.stories import solved_rules
from game.coach.review import Review, review
from game.play.game import Game, Solutions
from game.session.playing import Playing
from game.session.reviewing import open_review
from game.session.session import Session
from game.terminal.host import host
from game.text.messages import speak
from game.text.words import counted
from game.views.coach.review import apart_as_data, decisions_as_data
from game.views.play.chapters import chapter_steps

PARTS = ("start", "luck", "own_errors", "their_errors", "result")


def run(args: Namespace) -> None:
    game, steps = looked_at(args.save), None
    if args.chapter is not None and not (steps := chapter_steps(game, str(args.chapter))):
        raise CallError(f"--chapter: this chase has not finished a chapter {args.chapter}.")
    solutions = partial(solved_rules, plain=args.plain)
    speak(game.story.language)
    reviews = {side: review(game, solutions, side, steps) for side in game.sides}
    if args.json:
        data = {side: _as_data(game, solutions, reviewed) for side, reviewed in reviews.items()}
        print_json(data[game.options.side] | ({"sides": data} if game.options.both else {}))
        return
    mistakes = sorted(judged.step for reviewed in reviews.values() for judged in reviewed.mistakes)
    if args.retry and args.retry > len(mistakes):
        raise CallError(f"--retry: this chase has {counted(len(mistakes), 'mistake')}.")

    def opening(session: Session) -> None:
        def retry(branch: Game) -> None:
            Playing(session).begin(branch, in_the_middle=True)

        if args.retry:
            retry(game.branch(mistakes[args.retry - 1]))
        else:
            session.attended = session.attended or args.board
            open_review(session, game, steps, retry, session.end, straight_to_board=args.board)

    host(opening, args.plain)


def _as_data(game: Game, solutions: Solutions, reviewed: Review) -> dict[str, object]:
    told = {"decisions": decisions_as_data(game, solutions, reviewed), "apart": apart_as_data(game, reviewed)}
    return {part: getattr(reviewed, part) for part in PARTS} | {"finished": game.waiting is None} | told
