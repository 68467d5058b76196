"""Finished games, for the benchmarks that need a record."""

from collections.abc import Iterator
from datetime import UTC, datetime

from game.coach.review import review
from game.play.game import Game, Options
from game.rules.stage import Side
from game.scenario.story import Story
from game.store.record import Record
from game.store.solved import solution_for


def recorded(kept: Record, story: Story, side: Side, policy: str, games: int) -> Iterator[Game]:
    """Each game, once a policy has played it in the player's seat and it is on the record."""
    solution = solution_for(story.rules)
    for seed in range(games):
        game = Game(story, Options(side, seed))
        game.advance(lambda: solution)
        while decision := game.settle():
            game.step(game.ai_choice(solution, policy, decision))
            game.advance(lambda: solution)
        kept.add(game, review(game, solution_for), datetime.now(UTC))
        yield game
