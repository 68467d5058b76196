"""A chase's exact odds, in words."""

from collections.abc import Mapping

from game.scenario.story import Story
from game.screen.blocks import Block, Heading, Note, Table
from game.solver.forecast import Forecast
from game.text.words import counted


def share(chance: float) -> str:
    return f"{chance:.1%}" if chance >= 0.0005 or chance < 1e-12 else "<0.1%"


def endings_table(story: Story, shares: Mapping[str, float]) -> Table:
    numbers = story.numbers
    shown = [name for name in shares if shares[name] > 1e-12 or name in numbers.destinations]
    rows = [
        (name, share(shares[name]), f"{numbers.scores[name]:.2f}") for name in sorted(shown, key=lambda n: -shares[n])
    ]
    return Table(rows, ("ending", "chance", "score"))


def odds_blocks(story: Story, value: float, forecast: Forecast, positions: int) -> list[Block]:
    return [
        Heading(f"{story.title} · {story.numbers.rules} rules"),
        Note(
            f"With perfect play on both sides the quarry scores {value:.6f}, in {forecast.turns:.1f} turns on average."
        ),
        endings_table(story, forecast.shares(story.numbers)),
        Note(f"Solved exactly, over {counted(positions, 'position')}."),
    ]
