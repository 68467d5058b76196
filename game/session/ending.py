"""What follows an ending: the score, the record, and what has been found."""

from datetime import UTC, datetime

from game.narration.blocks import Heading, Note, Passage
from game.session.keeping import Keeper
from game.session.session import Session
from game.store.record import Found, Record
from game.text.safe import one_line
from game.text.words import counted
from game.views.daily import daily_card
from game.views.gallery import challenges_met
from game.views.summary import summary
from game.views.telling import Telling


def close(session: Session, keeper: Keeper, telling: Telling, own_from: int | None) -> None:
    """`own_from` is the first step that was the player's own, or None for somebody else's finished game."""
    game = telling.game
    solution = None if own_from is None else session.solution(game.rules)
    session.show(*summary(game))
    if solution is None or own_from is None:
        return
    news: list[str] = []

    def change(record: Record) -> None:
        record.add(game, solution, datetime.now(UTC), own_from)
        if not game.options.auto and not game.options.table:
            news.extend(_note_finds(record.found.setdefault(game.story.whereabouts, Found()), telling))

    if (record := keeper.change_record(change)) is None:
        return
    written = {*game.story.file.destinations, *game.story.file.endings}
    if len(written) > 1 and (found := written & record.endings_found(game.story.whereabouts)):
        session.say(f"You have found {len(found)} of this story's {counted(len(written), 'ending')}.")
    session.show(*(Note(f"Challenge met: {one_line(name).rstrip('.')}.") for name in news))
    if game.options.daily:
        session.show(*daily_card(game, solution, record))


def _note_finds(found: Found, telling: Telling) -> list[str]:
    """Returns the names of the challenges that are newly met."""
    game, blocks, file = telling.game, telling.catch_up(), telling.game.story.file
    last = max(index for index, block in enumerate(blocks) if isinstance(block, Heading))
    if scene := "\n\n".join(block.text for block in blocks[last:] if isinstance(block, Passage)):
        found.scenes[game.state.ending or ""] = scene
    found.ways = sorted({*found.ways, *game.ways_taken()})
    met = [name for name in challenges_met(game) if name not in found.challenges]
    found.challenges += met
    return [file.challenges[name].name for name in met]
