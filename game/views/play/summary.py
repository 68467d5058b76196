"""The score and a short account of a finished chase."""

from game.narration.cast import Cast
from game.play.game import Game
from game.rules.events import Changed, Chose, Entered, GapMoved
from game.rules.stage import for_side, other
from game.screen.blocks import Block, Note
from game.text.figures import percent, points
from game.text.grammar import told
from game.text.messages import _, _n, all_of, sentence, sentences
from game.views.play.known import knowledge
from game.views.play.stakes import has_a_score


def summary(game: Game) -> list[Block]:
    cast = Cast(game.story, None if game.options.both else game.options.side)
    lines = [score_in_words(game, cast) if not game.options.table else "", sentences(_facts(game, cast))]
    if game.options.manual:
        return [Note("\n".join(filter(None, [*lines, _("The dice were your own.")])))]
    seed = _("Seed {seed}: `--seed {seed}` rolls the same dice.", seed=str(game.seed))
    return [Note("\n".join(filter(None, [*lines, seed])), "\n".join(filter(None, lines)))]


def score_in_words(game: Game, cast: Cast) -> str:
    numbers, ending, stage = game.story.numbers, game.state.ending or "", game.state.stage
    table, side, theirs = game.story.file.ending(ending), cast.you or "quarry", game.rules.score(game.state)
    if not has_a_score(numbers) and table and table.text and not game.options.bare:
        return ""  # the scene has said all that there is to say
    own = points(for_side(side, theirs))
    parts = [
        _("Score: {score} of 100.", score=own) if cast.you else _("Score for the quarry: {score} of 100.", score=own)
    ]
    if ending == "caught":
        return parts[0]
    if side == "hunter":
        parts.append(_("The quarry has the other {score}.", score=points(theirs)))
    if not numbers.scores[ending]:
        return sentences(parts)  # there is nothing to take a share from
    known, missing = knowledge(game.story, game.met | game.ways_taken()).things, []
    for name, item in numbers.items.items():
        if item.worth and name not in stage.held:
            thing = cast.item(name).name if name in known else _("something that was not found")
            missing.append(_("{share} without {thing}", share=percent(item.worth), thing=thing))
    for counter, count in zip(numbers.counters, stage.counters, strict=True):
        if counter.worth and (short := counter.most - count):
            missing.append(
                _(
                    "{share} for being {things} short",
                    share=percent(counter.worth * short),
                    things=cast.count(counter.name, short),
                )
            )
    values = {"score": points(numbers.scores[ending]), "losses": all_of(missing)}
    if missing and side == "hunter":
        parts.append(_("This ending is worth {score} to the quarry, less {losses}.", **values))
    elif missing:
        parts.append(_("This ending is worth {score}, less {losses}.", **values))
    return sentences(parts)


def _facts(game: Game, cast: Cast) -> list[str]:
    state, numbers, events, facts = game.state, game.story.numbers, game.events(), []
    sides = {side: cast.side(side, state.stage.present) for side in (game.options.side, other(game.options.side))}
    if game.rules.uses("places") and state.turn:
        entered = [event.stage.place for event in events if isinstance(event, Entered)]
        places = list(dict.fromkeys(cast.place(name).name for name in entered if numbers.places[name].length != 0))
        through = all_of(places) if len(places) <= 5 else _n("{count} place", "{count} places", len(places))
        facts.append(
            _n(
                "The chase ran {count} turn, through {places}.",
                "The chase ran {count} turns, through {places}.",
                state.turn,
                places=through,
            )
        )
        for side, who in sides.items():
            if rolls := [each.checks[side == "hunter"] for each in events if isinstance(each, GapMoved)]:
                tally = {"n": sum(rolls), "all": len(rolls)}
                facts.append(
                    sentence(
                        told(
                            who,
                            "you passed {n} of {all}",
                            "{who} passed {n} of {all}",
                            "{who} passed {n} of {all}",
                            **tally,
                        )
                    )
                )
        gaps = [gap for each in events if isinstance(each, GapMoved) for gap in (each.before, each.after)]
        gaps += [each.gap_after for each in events if isinstance(each, Changed)] + [state.gap]
        if state.ending != "caught" and min(gaps) > 0:
            facts.append(_("At its narrowest the gap was {gap}.", gap=min(gaps)))
    elif game.rules.uses("chase_bonus"):
        facts.append(_n("The chase ran {count} round.", "The chase ran {count} rounds.", state.turn))
        facts += [_("The hunters have the initiative in what follows.")] * bool(
            game.options.table and state.ending == "caught"
        )
    for side, who in sides.items():
        items = (each.choice.item for each in events if isinstance(each, Chose) and each.side == side)
        if things := all_of(cast.item(item).name for item in items if item is not None):
            facts.append(
                sentence(
                    told(who, "you dropped {things}", "{who} dropped {things}", "{who} dropped {things}", things=things)
                )
            )
    return facts
