"""The score and a short account of a finished chase."""

from game.narration.blocks import Block, Note
from game.narration.cast import Cast
from game.play.game import Game
from game.rules.events import Changed, Checked, Chose, Entered, GapMoved
from game.rules.previews import Bonuses, Distance
from game.rules.stage import other
from game.rules.tree import BySpeed
from game.text.figures import percent, points
from game.text.words import capital, counted, listing


def summary(game: Game) -> list[Block]:
    cast, state, side = Cast(game.story, game.options.side), game.state, game.options.side
    numbers, ending = game.rules.numbers, state.ending or ""
    score = f"Score: {points(game.score)} of 100."
    missing = [
        (name, item.worth) for name, item in numbers.items.items() if item.worth and name not in state.stage.held
    ]
    if ending != "caught" and (missing or side == "hunter"):
        less = listing(f"{percent(worth)} for {cast.item(name).name}" for name, worth in missing)
        whose = "This ending is worth" if side == "quarry" else "That is 100 minus the quarry's score, which is"
        score += f" {whose} {points(numbers.scores[ending])}" + (f", less {less}." if missing else ".")
    events = game.events()
    facts = []
    if isinstance(standing := game.rules.standing(state), Distance) and state.turn:
        places = [
            cast.place(e.stage.place).name
            for e in events
            if isinstance(e, Entered) and numbers.places[e.stage.place].length != 0
        ]
        facts.append(f"The chase ran {counted(state.turn, 'turn')}, through {listing(places)}.")
        for each in (side, other(side)):
            checks = [
                e.passed
                for e in events
                if isinstance(e, Checked) and e.check.side == each and e.check.purpose == "route"
            ]
            if checks:
                facts.append(
                    f"{capital(cast.side(each, state.stage.present).name)} passed {sum(checks)} of {len(checks)}."
                )
        gaps = [gap for e in events if isinstance(e, GapMoved) for gap in (e.before, e.after)]
        gaps += [
            gap
            for e in events
            if isinstance(e, Changed) and isinstance(e.cause, BySpeed)
            for gap in (e.gap_before, e.gap_after)
        ]
        if gaps and ending != "caught":
            facts.append(f"At its narrowest the gap was {min(gaps)}.")
    elif isinstance(standing, Bonuses):
        facts.append(f"The chase ran {counted(state.turn, 'round')}.")
    if dropped := [cast.item(e.choice.item).name for e in events if isinstance(e, Chose) and e.choice.item is not None]:
        facts.append(f"Dropped on the way: {listing(dropped)}.")
    dice = (
        "The dice were your own."
        if game.options.manual
        else f"Seed {game.seed}: `--seed {game.seed}` rolls the same dice."
    )
    return [Note("\n".join(filter(None, [score, " ".join(facts), dice])))]
