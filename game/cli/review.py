from argparse import Namespace

from game.cli.common import CallError, print_json
from game.cli.opened import looked_at
from game.cli.stories import solved
from game.coach.review import Review, review
from game.play.game import Game
from game.session.playing import Playing
from game.session.reviewing import open_review
from game.session.session import Session
from game.solver import Solution
from game.terminal.host import host
from game.text.words import counted
from game.views.chapters import chapter_steps
from game.views.review import apart_in_words, decisions_in_words

PARTS = ("start", "luck", "own_errors", "their_errors", "result")


def run(args: Namespace) -> None:
    game, steps = looked_at(args.save), None
    if args.chapter is not None and not (steps := chapter_steps(game, str(args.chapter))):
        raise CallError(f"--chapter: this chase has not finished a chapter {args.chapter}.")
    solution = solved(game.story, args.plain)
    reviews = {side: review(game, solution, side, steps) for side in game.sides}
    if args.json:
        data = {side: _as_data(game, solution, reviewed) for side, reviewed in reviews.items()}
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


def _as_data(game: Game, solution: Solution, reviewed: Review) -> dict[str, object]:
    told = {"decisions": decisions_in_words(game, solution, reviewed), "apart": apart_in_words(game, reviewed)}
    return {part: getattr(reviewed, part) for part in PARTS} | {"finished": game.waiting is None} | told
