"""The player's own mistakes, brought back by spaced repetition."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from fsrs import Card, Rating, Scheduler
from fsrs import State as CardState

from game.play.game import Game
from game.play.log import LogError
from game.rules.stage import Side
from game.scenario.problems import ScenarioError
from game.store.record import Known, Mistake, Recall, Record
from game.store.savefile import replayed
from game.tables import keys_of

# One short step: a position is either seen or not, so a first pass sends it days ahead.
SCHEDULER = Scheduler(learning_steps=[timedelta(minutes=10)], enable_fuzzing=False)


def due(
    record: Record, now: datetime, side: Side | None, theme: str | None, story: Known | None
) -> Iterator[tuple[str, Game]]:
    """Each mistake's key, and its game as it stood. The longest overdue come first."""
    results = None if story is None else set(map(id, record.results_in(story)))
    for key, mistake in sorted(record.mistakes.items(), key=lambda entry: entry[1].due):
        kept = record.games[mistake.game]
        is_wanted = side in (None, kept.played.side) and theme in (None, mistake.theme)
        if (
            mistake.due > now
            or not is_wanted
            or (results is not None and id(record.results.get(mistake.game)) not in results)
        ):
            continue
        so_far = kept.played.but(log=kept.played.log[: mistake.moves])
        try:
            game = replayed(so_far, record.source(kept.source))
        except (LogError, ScenarioError):
            continue  # one spoilt card should not stop the rest
        if game.asks(game.state, game.waiting):
            yield key, game


def reschedule(mistake: Mistake, passed: bool, now: datetime) -> None:
    card = Card(card_id=1, due=mistake.due.astimezone(UTC))
    if memory := mistake.memory:
        card.state, card.step, card.last_review = CardState(memory.state), memory.step or 0, memory.last_review
        card.stability, card.difficulty = memory.stability, memory.difficulty
    card, _ = SCHEDULER.review_card(card, Rating.Good if passed else Rating.Again, now.astimezone(UTC))
    mistake.due = card.due
    kept: dict[str, Any] = {key: getattr(card, key) for key in keys_of(Recall)} | {"state": int(card.state)}
    mistake.memory = Recall(**kept)
