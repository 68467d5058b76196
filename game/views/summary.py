"""The score and a short account of a finished chase."""

from game.narration.blocks import Block, Note
from game.narration.cast import Cast
from game.play.game import Game
from game.rules.events import Changed, Checked, Chose, Entered, GapMoved
from game.rules.previews import Bonuses, Distance
from game.rules.stage import for_side, other
from game.text.figures import percent, points
from game.text.words import capital, counted, listing
from game.views.stakes import has_a_score


def summary(game: Game) -> list[Block]:
    cast = Cast(game.story, None if game.options.both else game.options.side)
    dice = (
        "The dice were your own."
        if game.options.manual
        else f"Seed {game.seed}: `--seed {game.seed}` rolls the same dice."
    )
    return [Note("\n".join(filter(None, [_score(game, cast), " ".join(_facts(game, cast)), dice])))]


def _score(game: Game, cast: Cast) -> str:
    numbers, ending, held = game.story.numbers, game.state.ending or "", game.state.stage.held
    table, side = game.story.file.ending(ending), cast.you or "quarry"
    if not has_a_score(numbers) and table and table.text and not game.options.bare:
        return ""  # the scene has said all that there is to say
    score = (
        f"Score{' for the quarry' * (cast.you is None)}: {points(for_side(side, game.rules.score(game.state)))} of 100."
    )
    missing = [(name, item.worth) for name, item in numbers.items.items() if item.worth and name not in held]
    if ending == "caught" or not (missing or side == "hunter"):
        return score
    less = listing(f"{percent(worth)} without {cast.item(name).name}" for name, worth in missing)
    if side == "hunter":
        score += f" The quarry has the other {points(game.rules.score(game.state))}."
    if not missing:
        return score
    return (
        f"{score} This ending is worth {points(numbers.scores[ending])}{' to the quarry' * (side == 'hunter')}, "
        f"less {less}."
    )


def _facts(game: Game, cast: Cast) -> list[str]:
    state, numbers, events, facts = game.state, game.story.numbers, game.events(), []
    sides = (game.options.side, other(game.options.side))
    if isinstance(standing := game.rules.standing(state), Distance) and state.turn:
        entered = [event.stage.place for event in events if isinstance(event, Entered)]
        places = list(dict.fromkeys(cast.place(name).name for name in entered if numbers.places[name].length != 0))
        through = listing(places) if len(places) <= 5 else counted(len(places), "place")
        facts.append(f"The chase ran {counted(state.turn, 'turn')}, through {through}.")
        for side in sides:
            if rolls := [e.passed for e in events if isinstance(e, Checked) and e.check[:2] == (side, "route")]:
                facts.append(
                    f"{capital(cast.side(side, state.stage.present).short)} passed {sum(rolls)} of {len(rolls)}."
                )
        gaps = [gap for e in events if isinstance(e, GapMoved) for gap in (e.before, e.after)]
        gaps += [e.gap_after for e in events if isinstance(e, Changed)] + [state.gap]
        if state.ending != "caught" and min(gaps) > 0:
            facts.append(f"At its narrowest the gap was {min(gaps)}.")
    elif isinstance(standing, Bonuses):
        facts.append(f"The chase ran {counted(state.turn, 'round')}.")
    for side in sides:
        items = (e.choice.item for e in events if isinstance(e, Chose) and e.side == side)
        if dropped := [cast.item(item).name for item in items if item is not None]:
            facts.append(f"{capital(cast.side(side, state.stage.present).short)} dropped {listing(dropped)}.")
    return facts
