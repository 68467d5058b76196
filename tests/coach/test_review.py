from statistics import fmean, stdev

import pytest

from game.coach.judge import appraise
from game.coach.review import review
from game.play import savefile
from game.rules.state import Choice, State
from tests.support.generate import RULES, generated
from tests.support.tools import SMALL, finished, solved, story


@pytest.mark.parametrize("side", ["quarry", "hunter"])
@pytest.mark.parametrize("rules", RULES)
def test_the_account_adds_up(cli, tmp_path, rules, side):
    for seed in range(15):
        game = finished(generated(seed, rules), side, seed, ai="easy")
        (path := tmp_path / "save.toml").write_text(savefile.encode(game, autosave=False), encoding="utf-8")
        told = cli("review", path, "--json").json
        assert told["start"] + told["luck"] + told["own_errors"] + told["their_errors"] == pytest.approx(
            told["result"], abs=1e-9
        )
        assert told["own_errors"] <= 0 <= told["their_errors"]
        assert told["result"] == game.score
        assert told["own_errors"] == pytest.approx(-sum(each["loss"] for each in told["decisions"]), abs=1e-9)
        assert "You started at" in cli("review", path).out


@pytest.mark.parametrize("rules", RULES)
def test_perfect_play_has_no_errors(rules):
    for seed in range(20):
        game = finished(generated(seed, rules), ("quarry", "hunter")[seed % 2], seed, "perfect", ai="perfect")
        reviewed = review(game, game.solving.result())
        assert (reviewed.own_errors, reviewed.their_errors) == (0, 0)


def test_luck_averages_to_zero_however_badly_anyone_plays():
    small = story(SMALL)
    games = (finished(small, seed=seed, ai="easy") for seed in range(1000))
    luck = [review(game, game.solving.result()).luck for game in games]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


MISTAKE = "1 19 10\n2\n"  # the ravine, when the wolves cannot climb


def test_a_hint_is_first_a_nudge_and_then_every_value(cli, small):
    _, nudge, figures = cli("play", small, "--dice", "manual", typed="1 19 10\nhint\nhint\n").out.split("> hint")
    assert not any(char.isdigit() for char in nudge)
    assert figures.count("best") >= 1 and figures.count("and push") >= 3 and figures.count("drop the venison") >= 3


def test_the_tutor_stops_only_a_bad_choice(cli, small):
    def played(typed):
        return cli("play", small, "--dice", "manual", "--tutor", typed=typed).words

    assert "Tutor" not in played("1 19 10\n3\n")
    assert "Tutor: that loses" in (again := played(MISTAKE + "think\n")) and "Roll for quarry check" not in again
    assert "Roll for quarry check" in played(MISTAKE + "anyway\n")
    assert "Ask again" in played(MISTAKE + "hint\n")


def test_the_player_can_play_on_from_a_mistake(cli, small):
    cli("play", small, "--dice", "manual", typed=MISTAKE)
    assert "Mistake 1, turn 1 (very bad)" in cli("review").words
    assert cli("review", "--retry", 2).status == 2
    assert "difficulty 19 jump" in cli("review", "--retry", 1, typed="3\n").words
    assert [each["grade"] for each in cli("review", "--json").json["decisions"]] in (["best"], ["close"])


def test_a_wrong_route_is_a_route_mistake_and_a_missed_push_is_a_push_mistake():
    solution = solved(story(SMALL))
    state = State(
        "route", 1, 3, solution.rules.scenario.start._replace(progress=2, held=frozenset(["letter"])), (2, 19, 11)
    )
    position = appraise(solution, state, solution.rules.waits_for(state))
    assert position.best.id == "route 3 push"
    assert [position.theme(Choice("route", slot)) for slot in (1, 2)] == ["route", "push"]


def test_an_empty_id_is_an_id_like_any_other(cli, small):
    small.write_text(SMALL.replace("destinations.inn", 'destinations.""').replace('"inn"', '""'))
    assert "Score: 0 " not in cli("play", small, "--start", "moor", typed="1\n1\n").out
    assert cli("review", "--json").json["own_errors"] == 0
