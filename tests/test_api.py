import pytest

from game import api
from tests.support.tools import FORD


def test_the_api_refuses_what_it_says_it_does():
    with pytest.raises(api.ScenarioError, match="forest_escape"):
        api.Scenario("forest")
    with pytest.raises(api.ScenarioError, match="is required"):
        api.Scenario.from_text("format = 2")
    with pytest.raises(ValueError, match="narrowest"):
        api.Chase(api.Scenario("last_bell"), 1, hunter="widest")
    chase = api.Chase(api.Scenario("last_bell"), seed=1)
    with pytest.raises(api.IllegalMoveError):
        chase.choose("route 1")
    chase.choose(chase.choices[0])
    assert (chase.side, chase.choices, chase.values()) == (None, [], {}) and chase.ending


def test_a_bot_sees_marks_previews_events_and_the_quarrys_route():
    chase = api.Chase(api.Scenario.from_text(FORD), seed=1)
    assert chase.preview("exit 1")["pass"] == {"gains": ["warned"], "to": "inn"}
    chase.choose("exit 1")
    assert (chase.position.marks, chase.position.held, chase.position.quarry_choice) == ({"warned"}, {"lantern"}, None)
    assert [event["type"] for event in chase.events] == ["choice", "outcome", "choice", "outcome", "place", "turn"]
    preview = chase.preview("route 2 push")
    assert preview["quarry"]["difficulty"] == chase.position.routes[1] and [
        cut["detour"] for cut in preview["cuts"]
    ] == [3, 3]
    chase.choose("route 2 push")
    assert (chase.side, chase.position.quarry_choice) == ("hunter", "route 2 push")


def test_a_copy_plays_on_apart_and_the_opponent_plays_itself():
    chase = api.Chase(api.Scenario.from_text(FORD), seed=1, hunter="perfect")
    twins, before = [chase.copy(), chase.copy(), *(chase.copy(seed) for seed in range(9))], chase.position
    for twin in twins:
        while twin.side:
            assert twin.side == "quarry"
            twin.choose(twin.choices[0])
    assert (
        chase.position == before
        and twins[0].events == twins[1].events
        and len({str(each.events) for each in twins}) > 1
    )
