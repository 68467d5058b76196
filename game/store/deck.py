"""The player's own mistakes, brought back by spaced repetition."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler, State

from game.coach.drills import Drill
from game.coach.judge import appraise
from game.coach.record import Memory, Mistake, Record
from game.play.log import LogError
from game.play.savefile import replayed
from game.rules.state import Decision
from game.scenario.problems import ScenarioError
from game.solver import Progress

# One short step: a position is either seen or not, so a first pass sends it days ahead.
SCHEDULER = Scheduler(learning_steps=[timedelta(minutes=10)], enable_fuzzing=False)


def due(
    record: Record, now: datetime, theme: str | None = None, story: str | None = None, progress: Progress | None = None
) -> Iterator[Drill]:
    """The longest overdue first."""
    for key, mistake in sorted(record.mistakes.items(), key=lambda entry: entry[1].due):
        kept = record.games[mistake.game]
        if mistake.due > now or theme not in (None, mistake.theme) or story not in (None, kept.played.story):
            continue
        so_far = kept.played.model_copy(update={"log": kept.played.log[: mistake.moves]})
        try:
            game = replayed(so_far, record.sources[kept.source])
        except (LogError, ScenarioError):
            continue  # one spoilt card should not stop the rest
        if isinstance(game.waiting, Decision) and game.asks(game.state, game.waiting):
            yield Drill(game, appraise(game.solving.result(progress), game.state, game.waiting), key)


def reschedule(mistake: Mistake, passed: bool, now: datetime) -> None:
    card = Card(card_id=1, due=mistake.due.astimezone(UTC))
    if memory := mistake.memory:
        card.state, card.step, card.last_review = State(memory.state), memory.step or 0, memory.last_review
        card.stability, card.difficulty = memory.stability, memory.difficulty
    card, _ = SCHEDULER.review_card(card, Rating.Good if passed else Rating.Again, now.astimezone(UTC))
    mistake.due = card.due
    mistake.memory = Memory.model_validate({field: getattr(card, field) for field in Memory.model_fields})
