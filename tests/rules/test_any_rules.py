import json

import pytest

from game.author.json_schema import json_schema
from game.rules.rulings import Ruling
from game.rules.stage import SIDES
from tests.support.generate import FORMAT_3, RULES, generated, generated_data
from tests.support.soak import play_at_random


@pytest.mark.parametrize("rules", RULES)
def test_random_games_never_reach_an_illegal_state(rules):
    endings = set()
    for seed in (*range(40), *range(FORMAT_3, FORMAT_3 + 20)):
        story = generated(seed, rules)
        endings |= {
            play_at_random(story, side, game).state.ending for side in ("quarry", "hunter") for game in range(3)
        }
    assert (
        endings
        == {
            "routes": {"caught", "outrun", "hidden", "gave_up", "evaded", "home", "ship"},
            "quick": {"caught", "hidden", "gave_up"},
            "save": {"caught", "home", "ship"},
        }[rules]
    )


def test_the_generated_scenarios_use_every_key_that_has_a_number():
    def keys(value):
        children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return set(value if isinstance(value, dict) else ()).union(*map(keys, children))

    schema = json_schema()
    tables = [schema, *schema["$defs"].values()]
    prose = {name for table in tables for name, key in table["properties"].items() if "/Line" in json.dumps(key)}
    told = """also aliases author blurb body challenge challenges conscience id licence minutes name obstacle one_side
        play_as plural pronoun quiet secret shown teaser things version world
        catalogues forms include language one you"""
    wanted = {name for table in tables for name in table["properties"]} - prose - set(told.split())
    assert wanted - keys([generated_data(seed) for seed in (*range(60), *range(FORMAT_3, FORMAT_3 + 40))]) == set()


@pytest.mark.parametrize("rules", RULES)
def test_every_ruling_leads_to_a_chase_that_can_be_reviewed(rules):
    made = set()
    for seed in (*range(16), *range(FORMAT_3, FORMAT_3 + 6)):
        for number in range(3):
            game = play_at_random(generated(seed, rules), SIDES[number % 2], number, with_rulings=True)
            made |= {step.answer.what for step in game.steps if isinstance(step.answer, Ruling)}
    assert made >= {"bonus", "end", "note", "set", "injure"} | {"routes": {"gap", "leave"}, "quick": {"volley"}}.get(
        rules, set()
    )
