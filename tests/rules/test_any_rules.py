import pytest

from tests.support.generate import RULES, generated
from tests.support.soak import play_at_random


@pytest.mark.parametrize("rules", RULES)
def test_random_games_never_reach_an_illegal_state(rules):
    endings = set()
    for seed in range(60):
        story = generated(seed, rules)
        endings |= {
            play_at_random(story, side, game).state.ending for side in ("quarry", "hunter") for game in range(4)
        }
    assert (
        endings
        == {
            "routes": {"caught", "outrun", "hidden", "gave_up", "evaded", "home", "ship"},
            "quick": {"caught", "hidden", "gave_up"},
            "save": {"caught", "home", "ship"},
        }[rules]
    )
