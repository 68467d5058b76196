"""Carrying a chase over to a story that has been edited."""

from game.play.game import Game
from game.play.log import LogError, log_of, play_log
from game.play.run import Step
from game.rules.choice import Choice
from game.scenario.schema import ExitTable
from game.scenario.story import Story


def _exits(story: Story, place: str) -> list[ExitTable]:
    return (table.exits or []) if (table := story.file.places.get(place)) else []


def _moved(step: Step, old: Story, new: Story) -> Step:
    """An exit is known by its ID or its label, wherever it now stands. Raises LogError if it has gone."""
    if not (isinstance(step.answer, Choice) and step.answer.verb == "exit"):
        return step
    before, now = (_exits(story, step.before.stage.place) for story in (old, new))
    taken = before[slot := step.answer.slot or 0]
    tests = (
        lambda at, way: way == taken,
        lambda at, way: (way.id, way.label, way.to) == (taken.id, taken.label, taken.to) and bool(way.id or way.label),
        lambda at, way: way.id is not None and (way.id, way.to) == (taken.id, taken.to),
        lambda at, way: way.id is not None and way.id == taken.id,
        lambda at, way: bool(way.label) and way.label == taken.label,
        lambda at, way: way.to == taken.to and len(before) == len(now) and not (way.id and taken.id),
        lambda at, way: at == slot and len(before) == len(now) and way.id not in {each.id for each in before} - {None},
    )
    for test in tests:
        if found := [at for at, way in enumerate(now) if test(at, way)]:  # type: ignore[no-untyped-call]
            return step._replace(answer=step.answer._replace(slot=slot if slot in found else found[0]))
    raise LogError("an exit has gone")


def reloaded(old: Game, story: Story) -> tuple[Game, bool]:
    """The chase as far as it still fits, and whether that is all of it."""
    game = Game(story, old.options)
    game.assisted |= old.assisted | {"reload"}
    try:
        for step in old.steps:
            if log_of([step]):
                play_log(game, log_of([_moved(step, old.story, story)]), seeded=not old.options.manual)
    except LogError:
        return game, False
    return game, True
