import re
from statistics import fmean, stdev

import pytest

from game.coach.judge import appraise
from game.coach.review import review
from game.rules.choice import Choice
from game.rules.state import Roll, State
from game.store import savefile
from game.store.solved import solution_for
from tests.support.generate import RULES, generated
from tests.support.tools import ONES, SMALL, finished, solved, story


def luck_in(game):
    """Each roll against its mean, which for a single die is found by trying every face."""
    solution, luck = solution_for(game.rules), 0.0
    for step in (step for step in game.steps if isinstance(step.waited_for, Roll)):
        mean = solution.value(step.before)
        if len(step.waited_for.dice) == 1 and step.waited_for.topic != "redeal":
            faces = range(step.waited_for.dice[0].low, step.waited_for.dice[0].high + 1)
            mean = fmean(solution.value(game.rules.roll(step.before, (face,), [])) for face in faces)
        luck += solution.value(step.after) - mean
    return luck if game.options.side == "quarry" else -luck


def test_an_account_worked_by_hand(cli, tmp_path):
    (path := tmp_path / "save_rule.toml").write_text('rules = "save"\n' + SMALL)
    cli("play", path, "--dice", "manual", typed="tower\n4\n")
    told = cli("review", "--json").json
    # An even chance of 100 at the inn; the tower makes that an even chance of 80; and the die passes.
    assert [told[key] for key in ("start", "own_errors", "luck", "result")] == pytest.approx([0.5, -0.1, 0.4, 0.8])


@pytest.mark.parametrize("side", ["quarry", "hunter"])
@pytest.mark.parametrize("rules", RULES)
def test_the_account_adds_up(cli, tmp_path, rules, side):
    for seed in range(8):
        game = finished(generated(seed, rules), side, seed, ai="easy")
        (path := tmp_path / "save.toml").write_text(savefile.encode(game), encoding="utf-8")
        told = cli("review", path, "--json").json
        assert told["start"] + told["luck"] + told["own_errors"] + told["their_errors"] == pytest.approx(
            told["result"], abs=1e-9
        )
        assert told["luck"] == pytest.approx(luck_in(game), abs=1e-8)
        assert told["own_errors"] <= 0 <= told["their_errors"]
        assert told["result"] == game.score
        assert told["own_errors"] == pytest.approx(-sum(each["loss"] for each in told["decisions"]), abs=1e-9)
        assert "You started at" in cli("review", path).out


@pytest.mark.parametrize("rules", RULES)
def test_perfect_play_has_no_errors(rules):
    for seed in range(20):
        game = finished(generated(seed, rules), ("quarry", "hunter")[seed % 2], seed, "perfect", ai="perfect")
        reviewed = review(game, solution_for)
        assert (reviewed.own_errors, reviewed.their_errors) == (0, 0)


def test_luck_averages_to_zero_however_badly_anyone_plays():
    small = story(SMALL)
    games = (finished(small, seed=seed, ai="easy") for seed in range(500))
    luck = [review(game, solution_for).luck for game in games]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


MISTAKE = "1 19 10\n2\n"  # the ravine, when the wolves cannot climb


def test_a_hint_is_first_a_nudge_and_then_every_value(cli, small):
    _, nudge, figures = cli("play", small, "--dice", "manual", typed="1 19 10\nhint\nhint\n").out.split("> hint")
    assert not any(char.isdigit() for char in nudge)
    assert figures.count("best") >= 1 and figures.count("and push") >= 3 and figures.count("drop the venison") >= 3


def test_the_tutor_stops_only_a_bad_choice(cli, small):
    def played(typed):
        return cli("play", small, "--dice", "manual", "--ai", "perfect", "--tutor", typed=typed).words

    assert "Tutor" not in played("1 19 10\n3\n")
    assert "Tutor: that loses" in (again := played(MISTAKE + "think\n")) and "Roll for the quarry's check" not in again
    assert "Roll for the quarry's check" in played(MISTAKE + "anyway\n")
    assert "Ask again" in played(MISTAKE + "hint\n")


def test_the_player_can_play_on_from_a_mistake(cli, small):
    cli("play", small, "--dice", "manual", "--ai", "perfect", typed=MISTAKE)
    assert re.search(r"very bad 17.7 .* Mistake 1, turn 1: ", cli("review").words)
    assert cli("review", "--retry", 2).status == 2
    assert "the ravine" in cli("review", "--retry", 1, typed="3\n").words
    assert [each["grade"] for each in cli("review", "--json").json["decisions"]] in (["best"], ["close"])


def test_a_wrong_route_is_a_route_mistake_and_a_missed_push_is_a_push_mistake():
    solution = solved(story(SMALL))
    stage = solution.rules.numbers.start._replace(progress=2, held=frozenset(["letter"]))
    state = solution.rules.roll(State("routes", 1, 3, stage), (2, 19, 11), [])
    position = appraise(solution, state, solution.rules.waits_for(state))
    assert position.best.id == "route 3 push"
    assert [position.theme(Choice("route", slot)) for slot in (1, 2)] == ["route", "push"]


def test_an_empty_id_is_an_id_like_any_other(cli, small):
    small.write_text(SMALL.replace("destinations.inn", 'destinations.""').replace('"inn"', '""'))
    assert "Score: 0 " not in cli("play", small, "--start", "moor", typed="1\n1\n").out
    assert cli("review", "--json").json["own_errors"] == 0


TO_THE_STILE = "2\n10 17 2\n2\n19 19\n1 1\n"


def test_a_secret_is_neither_hinted_at_nor_graded_and_counts_in_the_start(cli, ford):
    ran = cli(
        "play",
        ford,
        "--dice",
        "manual",
        "--ai",
        "perfect",
        "--tutor",
        typed=TO_THE_STILE.replace("2\n19", "2\nanyway\n19") + "hint\nmap\nhatch\n",
    )
    before, _, after = ran.words.partition("> hatch")
    assert "cellar" not in before and "keeps a secret" in before and "cellar" in after and "Tutor" not in after
    told = cli("review", "--json").json
    assert [(each["why"], each["choice"]) for each in told["apart"]] == [("secret", "exit 2")]
    assert told["apart"][0]["change"] == pytest.approx(-0.7) and all(
        e["theme"] != "fork" or e["turn"] == 0 for e in told["decisions"]
    )
    assert sum(told[key] for key in ("start", "luck", "own_errors", "their_errors")) == pytest.approx(told["result"])
    assert "cellar), and scores 0" in cli("play", ford, "--dice", "manual", "--ai", "perfect", typed=TO_THE_STILE).words


def test_a_habit_is_named_once(cli, small):
    small.write_text(SMALL.replace("length = 3", "length = 9"))
    cli("play", small, "--dice", "manual", "--ai", "perfect", typed="1 19 10\n2\n19 19\n4 3\n" * 4)
    told = cli("review").words
    assert told.count("A habit,") == told.count("Mistake ") == 1 and "in turns 1, 2, 3 and 4" in told


def test_the_board_steps_explains_tries_and_comes_back(cli, small):
    cli("play", small, "--seed", 199, typed=ONES)
    first, second, why, tried, back = re.split(
        r"board> (?:next|why 2|try 2|back)", cli("review", "--board", typed="next\nwhy 2\ntry 2\nback\n").words
    )
    assert "Decision 1 of" in first and "Decision 2 of" in second and "loses" in second
    assert "score if not" in why and "would have left you at" in tried and "Decision 1 of" in back
