import json

import pytest

from game.author.json_schema import json_schema
from tests.support.generate import RULES, generated, generated_data
from tests.support.soak import play_at_random


@pytest.mark.parametrize("rules", RULES)
def test_random_games_never_reach_an_illegal_state(rules):
    endings = set()
    for seed in range(60):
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
        play_as plural pronoun quiet secret shown teaser things version when world"""
    wanted = {name for table in tables for name in table["properties"]} - prose - set(told.split())
    assert wanted - keys([generated_data(seed) for seed in range(60)]) == set()
