"""What is remembered of a finished game."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from game.coach.rating import RUNGS, graded
from game.coach.review import Review
from game.play.game import Game
from game.rules.events import Checked, Saved
from game.rules.stage import Side
from game.scenario.fields import Instant

MATTERS = 0.005  # a decision with less than this between best and worst says nothing about the player
Count = Annotated[int, Field(ge=0, le=10**9)]
Amount = Annotated[float, Field(ge=-1e9, le=1e9)]
Sum = Annotated[float, Field(ge=0, le=1e9)]
Rungs = Annotated[Sequence[Sum], Field(min_length=RUNGS, max_length=RUNGS)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Result(Entry):
    when: Instant
    story: str
    title: str
    side: Side
    ending: str
    score: Amount
    luck: Amount
    assisted: list[str]
    themes: dict[str, tuple[Count, Sum]]  # decisions that mattered, and value lost
    d20s: Annotated[list[Count], Field(min_length=20, max_length=20)]  # how often the player's checks showed each face
    graded: tuple[Count, Sum, Rungs] | None = None  # for the rating. Format 1 has none.
    daily: str | None = None  # the day's date


def result_of(game: Game, reviewed: Review, when: datetime) -> Result:
    themes: dict[str, tuple[int, float]] = {}
    mattered = []
    for judged in reviewed.decisions:
        appraisal, theme = judged.appraisal, judged.appraisal.theme(judged.choice)
        if max(map(appraisal.loss, appraisal.values)) >= MATTERS:
            decisions, lost = themes.get(theme, (0, 0.0))
            themes[theme] = (decisions + 1, lost + judged.loss)
            mattered.append(judged)
    return Result(
        when=when,
        story=game.story.whereabouts,
        title=game.story.title,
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
