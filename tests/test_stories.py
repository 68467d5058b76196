"""The standards that every bundled story is held to."""

import re
import subprocess
import sys
import tomllib
from functools import cache

import jsonschema
import pytest

from benchmarks.variety import variety
from game.author.balance import on_trails, standards
from game.author.json_schema import json_schema
from game.coach.stats import rating_of
from game.play.game import Game, Options
from game.play.log import play_log
from game.play.simulate import simulate
from game.scenario.library import CAMPAIGN, FLAGSHIP, TUTORIAL, bundled_names
from game.scenario.load import load
from game.scenario.merging import Merged
from game.solver.policies import PERFECT
from game.store.solved import forecast_for
from game.views.shelf.gallery import challenges_met, side_for
from tests.support.challenges import PROOFS
from tests.support.tools import DATA, ROOT, finished, record_of, solved

ON_TRAILS = (FLAGSHIP, CAMPAIGN, "the_hunt", "cold_wake")
ODDS_KEYS = """
format title rules play_as gap outrun_at detour opening start head_start stamina present count carries speed
agility stealth knacks notice tracking morale wants chase_bonus shot_difficulty dex held droppable weight
hinder lure worth setting length exits cover outrun to gap_change stamina_change gains loses joins leaves
needs check fail barrier kind difficulty delay around score routes on lead
deal unless at pass hunter_fail progress hide hunter_stamina_change if_gap chosen_by chapter
trails swings blocked habits last_resorts add each_turn at_zero include
"""
story_of = cache(load)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_names())
def test_a_story_is_clean_balanced_and_mostly_in_its_own_words(cli, name):
    story = story_of(name)
    solution, file = solved(story), story.file
    value, forecast = solution.start_value(), forecast_for(solution, PERFECT, study=True)
    assert cli("check", name, "--json").json == {"problems": []}
    jsonschema.validate(Merged(story.source, story.origin).data, json_schema())
    possible = {ending for ending, share in forecast.endings.items() if share > 1e-12}
    assert possible <= {*file.endings, *file.destinations}, "every ending is written"
    own = value if file.play_as == "quarry" else 1 - value
    assert file.challenge == ("gentle" if own > 0.7 else "hard" if own < 0.5 else "fair")
    assert file.blurb and file.minutes
    found = variety(story, solution, seeds=6)
    assert found.own >= 0.75 and found.repeated < 0.03 and (name != FLAGSHIP or found.shared < 0.35)
    assert name != CAMPAIGN or found.words >= 25_000
    if story.numbers.rules == "routes" and name != TUTORIAL:
        assert_its_choices_matter(story, solution, forecast)


def assert_its_choices_matter(story, solution, forecast):
    numbers, found, is_flagship = story.numbers, standards(story, solution), story.name == FLAGSHIP
    low, high = (0.55, 0.80) if is_flagship else (0.35, 0.85)
    assert low <= solution.start_value() <= high
    assert found.over_widest >= (0.10 if story.name in (FLAGSHIP, CAMPAIGN) else 0.08)
    assert story.file.play_as == "quarry" or found.over_narrowest >= 0.05
    assert found.never_best == []
    if story.name in ON_TRAILS:
        assert_its_trails_can_be_planned(story, on_trails(forecast))
    else:
        assert found.turns_by_gap >= 0.15 and len(found.dilemma_kinds) >= 3
    assert story.name != CAMPAIGN or found.ends_early < 0.10
    assert all(forecast.counts["drop", item] <= 0.9 for item in numbers.items)
    assert simulate(solution, 300, 0, "perfect", "perfect").within_three_turns < 0.03


def assert_its_trails_can_be_planned(story, found):
    assert found.turns_by_plan >= (0.20 if story.name == FLAGSHIP else 0.15)
    assert max(found.slack_turns, found.turns_at_limit) < 0.08
    assert min(found.pushes_declined, found.pushes_taken) >= 0.20
    assert story.file.play_as == "quarry" or min(found.follow_right, found.cut_right) >= 0.25
    counts = sorted(len(place.trails) for place in story.numbers.places.values() if place.has_routes)
    set_pieces = [count for count in counts if count < (4 if story.name == CAMPAIGN else 8)]
    assert counts[0] >= 1 and len(set_pieces) <= min(3, len(counts) / 2)


@pytest.mark.parametrize("name", bundled_names())
def test_every_place_with_routes_has_a_landmark_and_trails_or_a_distinct_deal(name):
    numbers = story_of(name).numbers
    places = [place for place in numbers.places.values() if place.has_routes]
    assert numbers.rules != "routes" or all(
        each.rows and (each.trails or numbers.deal == "distinct") for each in places
    )


@pytest.mark.parametrize("name", bundled_names())
def test_every_challenge_can_be_met(name):
    story, proofs = story_of(name), tomllib.loads(PROOFS.read_text(encoding="utf-8"))[name]
    assert proofs.keys() == story.file.challenges.keys() and (proofs or name == "last_bell")
    for key, log in proofs.items():
        game = Game(story, Options(side_for(story, story.file.challenges[key]), 0, manual=True))
        play_log(game, log.split("; "), seeded=False)
        assert game.state.ending and key in challenges_met(game)


@pytest.mark.parametrize("path", sorted(DATA.glob("stories_?/*.toml")), ids=lambda path: path.parent.name + path.stem)
def test_an_ending_found_in_an_earlier_release_is_still_an_ending(path):
    old, now = tomllib.loads(path.read_text(encoding="utf-8")), story_of(path.stem).file
    assert {*old.get("endings", ()), *old.get("destinations", ())} <= {*now.endings, *now.destinations}


def test_the_campaign_is_long_and_remembers():
    story = story_of(CAMPAIGN)
    file, recalled = story.file, {fact.partition(":")[2] for fact in story.conditions()}
    marks = {*file.quarry.marks, *file.hunter.marks}
    assert len(story.chapters) >= 5 and len(file.endings | file.destinations) >= 8 and 45 <= file.minutes <= 60
    assert len(marks & recalled) >= 25 and any(place.chosen_by == "hunter" for place in file.places.values())


def test_between_them_the_stories_use_every_key():
    read = (story_of(name).source for name in bundled_names())
    sources = "\n".join(text for each in read for text in (each.text, *each.included.values()))
    assert [key for key in ODDS_KEYS.split() if not re.search(rf"\b{key} = |\.{key}\]", sources)] == []
    assert all(words in sources for words in ("[hunter.items.", '"spotted"', '"unseen"', '"half"', "length = 0"))


def test_ratings_come_out_in_order_of_skill_within_ten_games():
    records = (
        record_of(finished(story_of(FLAGSHIP), seed=seed, policy=level) for seed in range(10))
        for level in ("perfect", "normal", "easy", "random")
    )
    perfect, normal, easy, random = (rating_of(list(each.results.values())).value for each in records)
    assert 2400 == perfect > normal > easy > random


@pytest.mark.slow
def test_the_courses_principles_close_half_the_distance_from_widest_to_perfect():
    said = subprocess.check_output([sys.executable, ROOT / "benchmarks/course_bot.py", "150"], encoding="utf-8")
    lost, _error, widest = map(float, re.findall(r"\d+\.\d", said))
    assert lost <= widest / 2
