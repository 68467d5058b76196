import re

import pytest

from game.play.log import play_log
from game.play.run import Run
from game.play.simulate import simulate
from game.rules.choice import Choice
from game.scenario.load import load
from game.solver import SolverError, forecast, solve
from game.solver.policies import Policies
from tests.support.generate import FORMAT_3, generated
from tests.support.tools import CASES, CASES_2, CASES_3, CAUSEWAY, FAULTS, FORD, SMALL, case_values, solved, story


@pytest.mark.parametrize(("file", "rules", "value"), case_values())
def test_each_case_has_its_value_and_simulates_to_it(cli, file, rules, value):
    assert_case(cli, CASES / file, rules, value, games=50 if file == "plain_long.toml" else 200)


@pytest.mark.parametrize(
    ("file", "rules", "value"), [case for case in case_values(CASES_2) if case[0] != "campaign.toml"]
)
def test_so_does_each_case_of_format_2(cli, file, rules, value):
    assert_case(cli, CASES_2 / file, rules, value, games=200)


@pytest.mark.parametrize(("file", "rules", "value"), case_values(CASES_3))
def test_and_each_of_format_3(cli, file, rules, value):
    assert_case(cli, CASES_3 / file, rules, value, games=150)


def test_the_measures_of_a_story_with_trails(cli):
    found = cli("balance", CASES_3 / "three_woods.toml", "--json").json
    measures = [found[key] for key in ("turns_by_plan", "slack_turns", "pushes_declined", "pushes_taken")]
    assert measures == pytest.approx([0.19, 0.04, 0.28, 0.65], abs=0.03)


@pytest.mark.longest
def test_the_longest_case_has_its_value():
    value = next(value for file, _, value in case_values(CASES_2) if file == "campaign.toml")
    assert solved(load(str(CASES_2 / "campaign.toml"))).start_value() == pytest.approx(value, abs=1e-9)


def assert_case(cli, path, rules, value, games):
    odds = cli("odds", path, "--rules", rules, "--json").json
    assert odds["value"] == pytest.approx(value, abs=1e-9)
    assert sum(odds["endings"].values()) == pytest.approx(1, abs=1e-9)
    played = cli("simulate", path, "--rules", rules, "--games", games, "--seed", 1, "--json").json
    assert_agree(played["mean_score"], value, games)
    for ending, share in odds["endings"].items():
        assert_agree(played["endings"][ending], share, games)


def assert_agree(sampled, exact, games):
    """Within four standard errors, at the most spread that a mean within 0 to 1 allows."""
    assert abs(sampled - exact) <= 4 * (max(exact * (1 - exact), 0) / games) ** 0.5 + 2 / games


@pytest.mark.parametrize("rules", ["routes", "quick", "save"])
def test_the_forecast_of_perfect_play_scores_the_value(rules):
    for seed in (*range(100, 116), *range(FORMAT_3, FORMAT_3 + 16)):
        solution = solved(generated(seed, rules))
        found = forecast(solution)
        assert found.score == pytest.approx(solution.start_value(), abs=1e-8), seed
        assert sum(found.endings.values()) == pytest.approx(1, abs=1e-8), seed


@pytest.mark.parametrize(
    ("policies", "source", "rules"),
    [
        *((each, SMALL, rules) for each in (Policies("lowest"), Policies()) for rules in ("routes", "quick")),
        (Policies("highest"), SMALL, "routes"),
        (Policies(hunter="follow"), SMALL, "routes"),
        (Policies("widest"), FORD, "routes"),
        (Policies(hunter="narrowest"), FORD, "routes"),
        *((each, CAUSEWAY, "routes") for each in (Policies(), Policies("widest"), Policies(hunter="narrowest"))),
    ],
    ids=lambda each: str(each)[:40],
)
def test_a_policy_forecasts_as_it_plays(policies, source, rules):
    solution = solved(story(source, rules))
    found, played = forecast(solution, policies), simulate(solution, 800, 0, *policies)
    assert_agree(played.mean_score, found.score, 800)
    assert played.mean_turns == pytest.approx(found.turns, rel=0.07)
    for ending, share in played.endings.items():
        assert_agree(share, found.endings[ending], 800)


def test_a_long_chain_of_places_does_not_overflow_the_stack(tmp_path):
    places = "".join(f'[places.p{n}]\nlength = 0\nexits = [{{ to = "p{n + 1}" }}]\n' for n in range(3000))
    path = tmp_path / "chain.toml"
    path.write_text(
        f'title = "Chain"\n[chase]\nstart = "p0"\n[quarry.creatures.a]\n[hunter.creatures.b]\n{places}'
        "[destinations.p3000]\nscore = 0.25\n"
    )
    assert forecast(solved(load(str(path)))).score == pytest.approx(0.25)


def test_widest_and_narrowest_look_one_turn_ahead():
    run = Run((solution := solved(story(FORD))).rules, 0)
    play_log(run, ["quarry exit 2", "dice 10 17 2"], seeded=False)
    # Breaks apart, and against her best reply: the oak is 2.45 − 2.55 − 1.05, the ford −1.4 + 0.9 − 0.15, and open
    # ground 3.15 − 2 − 3.15.
    assert solution.best(run.state, run.waiting, "widest").slot == 1
    run.step(Choice("route", 1))
    # Following passes at 30%. A cut to open ground passes at 95%, which is worth more than its detour of 3.
    assert solution.best(run.state, run.waiting, "narrowest").id == "cut 3"


def test_the_solver_raises_rather_than_stopping_short(monkeypatch):
    monkeypatch.setattr("game.solver.tables.backward.MOST_STEPS", 1)
    with pytest.raises(SolverError, match="would not settle"):
        solve(story(SMALL).rules)


def test_items_that_differ_in_no_number_are_interchangeable():
    alike = load(str(FAULTS / "quick_near_limit.toml"))
    assert solved(alike).positions == 19 * 3 * 2
    three = re.sub(r"\[quarry.items.it(1\d|[3-9])\]\nworth=0.02\n", "", alike.source.text)
    unlike = three.replace("worth=0.02", "worth=0.02000000001", 1).replace("worth=0.02\n", "worth=0.02000000002\n", 1)
    assert solved(story(unlike)).positions > solved(story(three)).positions
    assert solved(story(unlike)).start_value() == pytest.approx(solved(story(three)).start_value(), abs=1e-9)
