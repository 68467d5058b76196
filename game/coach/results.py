"""What is remembered of a finished game."""

from datetime import datetime
from typing import Annotated

from game.coach.rating import RUNGS, graded
from game.coach.review import Review
from game.play.game import Game
from game.rules.events import Checked, Saved
from game.rules.stage import Side
from game.tables import Entry, Within

MATTERS = 0.005  # a decision with less than this between best and worst says nothing about the player
Tally = Annotated[int, Within(0, 10**9)]
Amount = Annotated[float, Within(-1e9, 1e9)]
Sum = Annotated[float, Within(0, 1e9)]
Rungs = Annotated[list[Sum], Within(RUNGS, RUNGS)]


class Result(Entry):
    when: datetime
    story: str  # its identity. Before format 3, its bundled name or its path.
    title: str
    side: Side
    ending: str
    score: Amount
    luck: Amount
    assisted: list[str]
    themes: dict[str, tuple[Tally, Sum]]  # decisions that mattered, and value lost
    d20s: Annotated[list[Tally], Within(20, 20)]  # how often the player's checks showed each face
    graded: tuple[Tally, Sum, Rungs] | None = None  # for the rating. Format 1 has none.
    daily: str | None = None  # the day's date
    origin: str | None = None  # where the story was, from format 3


def result_of(game: Game, reviewed: Review, when: datetime) -> Result:
    themes: dict[str, tuple[int, float]] = {}
    mattered = []
    for judged in reviewed.decisions:
        appraisal, theme = judged.appraisal, judged.appraisal.theme(judged.choice)
        if appraisal.greatest_loss >= MATTERS:
            decisions, lost = themes.get(theme, (0, 0.0))
            themes[theme] = (decisions + 1, lost + judged.loss)
            mattered.append(judged)
    return Result(
        when=when,
        story=game.story.identity,
        origin=game.story.whereabouts,
        title=game.whole_story.title,
        side=game.options.side,
        ending=game.state.ending or "",
        score=game.score,
        luck=reviewed.luck,
        assisted=sorted(game.assisted),
        themes=themes,
        d20s=_d20s(game),
        graded=graded(mattered),
        daily=game.options.daily,
    )


def _d20s(game: Game) -> list[int]:
    faces = [0] * 20
    for event in game.events():
        if isinstance(event, Checked) and event.check.side == game.options.side:
            for die in event.dice:
                faces[die - 1] += 1
        elif isinstance(event, Saved) and game.options.side == "quarry":
            faces[event.die - 1] += 1
    return faces
