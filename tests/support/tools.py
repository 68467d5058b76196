"""Shortcuts that many tests share."""

import csv
import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from game.coach.review import review
from game.play.game import Game, Options
from game.play.log import play_log
from game.rules.state import Decision
from game.scenario.load import parse
from game.screen.layout import lay_out
from game.screen.lines import as_text
from game.store import record
from game.store.solved import solution_for
from game.views.play.telling import Telling

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
CASES, CASES_2, CASES_3, FAULTS = DATA / "cases", DATA / "cases2", DATA / "cases3", DATA / "faults"
STORIES_2 = DATA / "stories_2"  # the bundled stories of version 2.0
ONES = "1\n" * 300
NOW = datetime(2030, 1, 1, tzinfo=UTC)
COMMAND = [sys.executable, "-m", "game"]

SMALLEST = """\
title = "Just run"
[quarry.creatures.thief]
[hunter.creatures.guard]
[places.streets]
setting = "town"
"""

# Every kind of routes decision, and quick to solve.
SMALL = """\
title = "Small"
[chase]
gap = 14
outrun_at = 30
detour = 2
start = "wood"
[quarry]
stamina = 1
[quarry.creatures.courier]
knacks = { climb = 4 }
[quarry.items.venison]
lure = "food"
worth = 0.2
[quarry.items.letter]
droppable = false
worth = 0.1
[hunter]
stamina = 1
[hunter.creatures.wolf]
count = 3
speed = 15
agility = 3
knacks = { climb = -7 }
notice = 18
wants = "food"
morale = 11
[places.wood]
setting = "forest"
length = 3
exits = [
  { to = "moor", barrier = { kind = "swim", difficulty = 14, delay = 6, around = 3 } },
  { to = "tower", check = { kind = "climb", difficulty = 14 }, fail = { to = "moor", gap_change = -5 } },
]
[places.moor]
setting = "open"
length = 2
exits = [{ to = "inn" }]
[destinations.inn]
[destinations.tower]
score = 0.8
[endings.hidden]
score = 0.5
"""


# One trail, with a habit and a last resort.
WOOD = """\
format = 3
title = "Wood"
chase = { gap = 10, outrun_at = 30, detour = 2 }
[quarry]
stamina = 2
creatures.hare = {}
counters.coins = { start = 1, max = 1 }
last_resorts = [{ add = { coins = -1 }, gap = 5 }]
[hunter]
stamina = 1
creatures.fox = {}
habits = [{ when = "gap:1-5", does = "follow" }]
[places.wood]
setting = "forest"
length = 3
exits = [{ to = "home" }]
trails = [{ routes = [[16, 10, 9], [9, 10, 12], [9, 10, 12]], swings = [[6, 4, 1], [2, 3, 4], [1, 1, 1]] }]
[destinations.home]
"""

# Two places, and one way between them, which needs the dog.
WITH_A_DOG = """\
format = 3
title = "With a dog"
chase = { start = "a", gap = 10, outrun_at = 20, detour = 2 }
[quarry]
creatures = { ilse = {}, dog = {} }
marks.vow = { held = true }
counters.apples = { start = 3, max = 3 }
items.gem = { held = false, worth = 0.1 }
[hunter.creatures.wolf]
[places.a]
setting = "forest"
length = 1
exits = [{ to = "b", needs = "dog", gains = "gem" }]
[places.b]
setting = "forest"
length = 1
description = [{ text = "{{#apples}} apples, and a vow.", when = "mark:vow" }, "No vow."]
exits = [{ to = "home" }]
[destinations.home]
"""

# Most of format 2, with prose, and quick to solve.
FORD = (DATA / "scenario_format_2.toml").read_text(encoding="utf-8")

CAUSEWAY = (CASES_3 / "the_causeway.toml").read_text(encoding="utf-8")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """The output without its line breaks."""
        return " ".join(self.out.split())


def run_process(*arguments, typed="", **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=typed.encode(), capture_output=True, **options)
    return Ran(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode())


def case_values(cases=CASES):
    with (cases / "values.tsv").open() as rows:
        return [(row["file"], row["rules"], float(row["value"])) for row in csv.DictReader(rows, delimiter="\t")]


def story(source, rules=None):
    return parse(source, "story.toml", rules)


def solved(a_story):
    return solution_for(a_story.rules)


def advance(game):
    game.advance(lambda: solution_for(game.rules))


def finished(a_story, side="quarry", seed=0, policy="random", ai="normal"):
    """A whole game, with a policy standing in for the player."""
    game = Game(a_story, Options(side, seed, ai))
    advance(game)
    while isinstance(game.waiting, Decision):
        game.step(game.ai_choice(solution_for(game.rules), policy, game.waiting))
        advance(game)
    return game


def record_of(games):
    kept = record.empty()
    for game in games:
        kept.add(game, review(game, solution_for), NOW)
    return kept


def telling_at(source, *log, side="quarry", seed=0, solves=True, **options):
    """A game with real dice, told as far as this log goes."""
    game = Game(story(source), Options(side, seed, manual=True, **options))
    play_log(game, log, seeded=False)
    (telling := Telling(game, solution_for if solves else None)).catch_up()
    return telling


def words_in(blocks):
    return " ".join(as_text([line for block in blocks for line in lay_out(block, 79, plain=True)]).split())
