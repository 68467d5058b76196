import pytest

from game.coach.rating import Graded, rating_from
from game.coach.stats import rating_of
from tests.support.tools import SMALL, finished, record_of, story

LADDER = [1, 2, 4, 6, 8, 10, 12, 14, 16, 18]


@pytest.mark.parametrize(("blunders", "value"), [(0, 2400), (8, 1750), (9, 1685), (18, 1100), (20, 970), (40, 400)])
def test_a_rating_is_read_off_the_model_players_blunders(blunders, value):
    assert rating_from([Graded(40, blunders, LADDER)]).value == value


def test_more_evidence_narrows_the_margin_and_too_little_gives_no_rating():
    one, four = (rating_from([Graded(40, 8, LADDER)] * games) for games in (1, 4))
    assert one.value == four.value and four.margin == pytest.approx(one.margin / 2, rel=0.1)
    assert rating_from([Graded(29, 8, LADDER)]) is None


def test_one_level_rates_alike_where_much_and_little_is_at_stake():
    meagre = SMALL.replace("[destinations.inn]", "[destinations.inn]\nscore = 0.3\n[endings.outrun]\nscore = 0.3")
    meagre = meagre.replace("score = 0.8", "score = 0.24").replace("score = 0.5", "score = 0.15")
    records = (record_of(finished(story(each), seed=n, policy="normal") for n in range(60)) for each in (SMALL, meagre))
    high, low = (rating_of(list(each.results.values())).value for each in records)
    assert abs(high - low) < 150
