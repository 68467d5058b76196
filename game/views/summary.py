"""The score and a short account of a finished chase."""

from game.play.game import Game
from game.rules import Routes
from game.rules.events import Checked, Chose, Entered, GapMoved
from game.rules.model import other
from game.scenario.text import counted, listing
from game.story.blocks import Block, Note
from game.story.cast import Cast
from game.story.figures import percent, points
from game.story.grammar import capital


def account(game: Game) -> list[Block]:
    cast, state, side = Cast(game.story, game.options.side), game.state, game.options.side
    scenario, ending = game.rules.scenario, state.ending or ""
    score = f"Score: {points(game.score)} of 100."
    missing = [
        (name, item.worth) for name, item in scenario.items.items() if item.worth and name not in state.stage.held
    ]
    if ending != "caught" and (missing or side == "hunter"):
        less = listing(f"{percent(worth)} for {cast.item(name).name}" for name, worth in missing)
        whose = "This ending is worth" if side == "quarry" else "That is 100 minus the quarry's score, which is"
        score += f" {whose} {points(scenario.scores[ending])}" + (f", less {less}." if missing else ".")
    events = [*game.opening, *(event for step in game.steps for event in step.events)]
    facts = []
    if isinstance(game.rules, Routes) and state.turn:
        places = [
            cast.place(e.place).name for e in events if isinstance(e, Entered) and scenario.places[e.place].length != 0
        ]
        facts.append(f"The chase ran {counted(state.turn, 'turn')}, through {listing(places)}.")
        for each in (side, other(side)):
            checks = [e.passed for e in events if isinstance(e, Checked) and e.side == each and e.purpose == "route"]
            if checks:
                facts.append(
                    f"{capital(cast.side(each, state.stage.present).name)} passed {sum(checks)} of {len(checks)}."
                )
        gaps = [gap for e in events if isinstance(e, GapMoved) for gap in (e.before, e.after)]
        if gaps and ending != "caught":
            facts.append(f"At its narrowest the gap was {min(gaps)}.")
    elif scenario.rules == "quick":
        facts.append(f"The chase ran {counted(state.turn, 'round')}.")
    if dropped := [cast.item(e.choice.item).name for e in events if isinstance(e, Chose) and e.choice.item is not None]:
        facts.append(f"Dropped on the way: {listing(dropped)}.")
    dice = (
        "The dice were your own."
        if game.options.manual
        else f"Seed {game.seed}: `--seed {game.seed}` rolls the same dice."
    )
    return [Note("\n".join(filter(None, [score, " ".join(facts), dice])))]
