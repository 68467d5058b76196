"""Putting a set of drills together: the player's own mistakes that are due, and then fresh positions."""

from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.coach import deck, record
from game.coach.drills import Drill, find_drills
from game.play.dice import new_seed
from game.play.solving import solving_for
from game.rules import rules_for
from game.rules.model import RuleSet, Side
from game.scenario.library import FLAGSHIP
from game.scenario.load import Story, load
from game.scenario.text import counted
from game.ui.console import Console
from game.ui.drilling import run_drills
from game.ui.waiting import progress_bar

# The bundled story that is richest in each theme, where that is not the flagship.
STORY_FOR = {"hunt": "the_hunt", "shot": "barrow_retreat", "hide": "night_fen"}


class Practice(NamedTuple):
    story: Story | None = None
    rules: RuleSet | None = None
    side: Side | None = None
    theme: str | None = None
    size: int = 8
    seed: int | None = None  # a set from a seed is the same every time, and so leaves out the player's mistakes


def practise(console: Console, folder: Path, practice: Practice) -> None:
    theme, seed = practice.theme, new_seed() if practice.seed is None else practice.seed
    drills: list[Drill] = []
    kept = record.current(folder, console.say) if practice.seed is None else record.empty()
    with progress_bar("Finding positions", console.plain) as progress:
        only = practice.story and practice.story.whereabouts
        drills += islice(deck.due(kept, datetime.now(UTC), theme, only, progress), practice.size)
        if len(drills) < practice.size:
            story = practice.story or load(STORY_FOR.get(theme or "", FLAGSHIP), practice.rules)
            side = "hunter" if theme == "hunt" else "quarry" if theme else practice.side or story.file.play_as
            solution = solving_for(rules_for(story.scenario), story.source).result(progress)
            drills += find_drills(story, solution, side, theme, practice.size - len(drills), seed, progress)
    if not drills:
        console.say("No position here has one clearly best answer, 4 points ahead. Try another story, side or theme.")
        return
    if len(drills) < practice.size:
        console.say(f"Only {counted(len(drills), 'position')} with one clearly best answer turned up.")

    def marked(drill: Drill, passed: bool) -> None:
        if drill.mistake is None:
            return
        try:
            with record.changing(folder, console.say) as changing:
                if mistake := changing.mistakes.get(drill.mistake):
                    deck.reschedule(mistake, passed, datetime.now(UTC))
        except record.RecordError as error:
            console.say(f"Warning: {error}")

    run_drills(console, drills, seed, marked)
