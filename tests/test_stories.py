"""The standards that every bundled story is held to."""

import re
import tomllib
from functools import cache

import jsonschema
import pytest
from benchmarks.repeats import SEEDS, repeated_within, sentences, shared_between

from game.author.json_schema import json_schema
from game.coach.stats import rating_of
from game.play.game import Game, Options
from game.scenario.library import FLAGSHIP, TUTORIAL, bundled_names, bundled_source
from game.scenario.lines import lines_of
from game.scenario.load import load
from game.solver.habits import Habits
from tests.support.generate import story_from
from tests.support.tools import finished, record_of, solved

ODDS_KEYS = """
format title rules play_as gap outrun_at detour opening start head_start stamina present count carries speed
agility stealth knacks notice tracking morale wants chase_bonus shot_difficulty dex held droppable weight
hinder lure worth setting length exits cover outrun to gap_change stamina_change gains loses joins leaves
needs check fail barrier kind difficulty delay around score routes on lead
"""


@cache
def solution_of(name):
    return Game(load(name), Options("quarry", 0)).solving.result()


def margin(solution):
    return solution.start_value() - max(solution.forecast(Habits(habit)).score for habit in ("lowest", "highest"))


@pytest.mark.parametrize("name", bundled_names())
def test_a_story_is_clean_balanced_and_does_not_repeat_itself(cli, name):
    story, solution = load(name), solution_of(name)
    scenario, file, value, forecast = story.numbers, story.file, solution.start_value(), solution.forecast()
    assert cli("check", name, "--json").json == {"problems": []}
    jsonschema.validate(tomllib.loads(story.source), json_schema())
    possible = {ending for ending, share in forecast.endings.items() if share > 0}
    assert possible <= {*file.endings, *file.destinations}, "every ending is written"
    own = value if file.play_as == "quarry" else 1 - value
    assert file.challenge == ("gentle" if own > 0.7 else "hard" if own < 0.5 else "fair")
    assert file.blurb and file.minutes

    if scenario.rules == "routes" and name != TUTORIAL:
        assert 0.35 <= value <= 0.85
        if file.play_as == "quarry":
            assert margin(solution) >= 0.12
        else:
            assert solution.forecast(Habits(hunter="follow")).score - value >= 0.10
        assert all(forecast.counts["drop", item] <= 0.9 for item in scenario.items)
        exits = [(place, slot) for place, table in scenario.places.items() for slot in range(len(table.exits))]
        assert all(forecast.counts["exit", place, slot] > 0.001 for place, slot in exits)

    for side in ("quarry", "hunter"):
        chases = [sentences(story, side, seed) for seed in SEEDS]
        assert repeated_within(chases) < 0.03
        assert name != FLAGSHIP or shared_between(chases) < 0.35
        assert "Score:" in cli("play", name, "--as", side, "--seed", 1, typed="1\n" * 200).out


def test_choices_matter_in_the_flagship():
    solution = solution_of(FLAGSHIP)
    value, forecast, scenario = solution.start_value(), solution.forecast(), solution.rules.numbers
    assert 0.45 <= value <= 0.80 and 10 <= forecast.turns <= 15
    assert margin(solution) >= 0.15
    assert solution.forecast(Habits(hunter="follow")).score - value >= 0.05
    assert len(scenario.destinations) >= 3 and all(forecast.endings[name] >= 0.03 for name in scenario.destinations)
    assert {place.setting for place in scenario.places.values()} >= {"forest", "swamp", "rocky", "open"}
    assert sum(len(line.text.split()) for _, line in lines_of(load(FLAGSHIP).file)) >= 4000

    data = tomllib.loads(bundled_source(FLAGSHIP))
    data["quarry"]["stamina"] = 0
    for item in data["quarry"]["items"].values():
        item["droppable"] = False
    assert margin(solved(story_from(data))) >= 0.075


def test_between_them_the_stories_use_every_key():
    sources = "\n".join(map(bundled_source, bundled_names()))
    assert [key for key in ODDS_KEYS.split() if not re.search(rf"\b{key} = |\.{key}\]", sources)] == []
    assert all(words in sources for words in ("[hunter.items.", '"spotted"', '"unseen"', '"half"', "length = 0"))


def test_ratings_come_out_in_order_of_skill_within_ten_games():
    flagship = load(FLAGSHIP)
    for first in range(0, 50, 10):
        records = (
            record_of(finished(flagship, seed=seed, policy=level) for seed in range(first, first + 10))
            for level in ("perfect", "normal", "easy", "random")
        )
        perfect, normal, easy, random = (rating_of(list(each.results.values())) for each in records)
        assert 2400 == perfect > normal > easy > random
