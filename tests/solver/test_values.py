from random import Random

import pytest

from game.play.chase import Chase
from game.play.simulate import simulate
from game.rules.state import Decision, Roll
from game.scenario.load import load
from game.solver.policy import Habits
from tests.support.generate import generated
from tests.support.tools import CASES, SMALL, case_values, solved, story


@pytest.mark.parametrize(("file", "rules", "value"), case_values())
def test_each_case_has_its_value_and_simulates_to_it(cli, file, rules, value):
    odds = cli("odds", CASES / file, "--rules", rules, "--json").json
    assert odds["value"] == pytest.approx(value, abs=1e-6)
    assert sum(odds["endings"].values()) == pytest.approx(1, abs=1e-9)
    games = 100 if file == "plain_long.toml" else 400
    played = cli("simulate", CASES / file, "--rules", rules, "--games", games, "--seed", 1, "--json").json
    assert_agree(played["mean_score"], value, games)
    for ending, share in odds["endings"].items():
        assert_agree(played["endings"][ending], share, games)


def assert_agree(sampled, exact, games):
    """Within four standard errors, at the most spread that a mean within 0 to 1 allows."""
    assert abs(sampled - exact) <= 4 * (max(exact * (1 - exact), 0) / games) ** 0.5 + 2 / games


def one_step_ahead(solution, state):
    """The value of a state from the real engine's next step alone."""
    rules = solution.rules
    waiting = rules.waits_for(state)
    if isinstance(waiting, Roll):
        return sum(chance * solution.value(after) for after, chance in solution.outcomes(state, waiting).items())
    values = [solution.value(rules.choose(state, choice, [])) for choice in waiting.choices]
    assert solution.choice_values(state, waiting.choices) == pytest.approx(values, abs=1e-9)
    return (max if waiting.side == "quarry" else min)(values)


@pytest.mark.parametrize(
    ("seed", "rules"), [*((seed, "routes") for seed in range(30)), *((s, "quick") for s in range(12))]
)
def test_every_value_is_one_step_of_the_engine_from_the_next(seed, rules):
    solution, rng = solved(generated(seed, rules)), Random(seed)
    states = []
    for game in range(3):
        chase = Chase(solution.rules, game)
        while isinstance(decision := chase.settle(), Decision):
            chase.step(rng.choice(decision.choices))
        states += [step.before for step in chase.steps]
    rng.shuffle(states)
    allowance = {"routes": 1, "checks": 3}  # these have thousands of outcomes each
    for state in states:
        allowance[state.phase] = allowance.get(state.phase, 99) - 1
        if allowance[state.phase] >= 0 and not (state.phase == "checks" and state.move.push and state.reply.push):
            assert solution.value(state) == pytest.approx(one_step_ahead(solution, state), abs=1e-9), state


def test_both_sides_pushing_is_one_step_of_the_engine_too():
    solution = solved(story(SMALL))
    chase = Chase(solution.rules, 3)
    for _ in range(2):
        chase.step(next(choice for choice in chase.settle().choices if choice.push))
    assert solution.value(chase.state) == pytest.approx(one_step_ahead(solution, chase.state), abs=1e-9)


@pytest.mark.parametrize("rules", ["routes", "quick", "save"])
def test_the_forecast_of_perfect_play_scores_the_value(rules):
    for seed in range(100, 140):
        solution = solved(generated(seed, rules))
        forecast = solution.forecast()
        assert forecast.score == pytest.approx(solution.start_value(), abs=1e-8), seed
        assert sum(forecast.endings.values()) == pytest.approx(1, abs=1e-8), seed


@pytest.mark.parametrize("habits", [Habits("lowest"), Habits("highest"), Habits(hunter="follow"), Habits()])
@pytest.mark.parametrize("rules", ["routes", "quick"])
def test_a_habit_forecasts_as_it_plays(habits, rules):
    solution = solved(story(SMALL, rules))
    forecast, played = solution.forecast(habits), simulate(solution, 2500, 0, *habits)
    assert_agree(played.mean_score, forecast.score, 2500)
    assert played.mean_turns == pytest.approx(forecast.turns, rel=0.05)
    for ending, share in played.endings.items():
        assert_agree(share, forecast.endings[ending], 2500)


def test_a_long_chain_of_places_does_not_overflow_the_stack(tmp_path):
    places = "".join(f'[places.p{n}]\nlength = 0\nexits = [{{ to = "p{n + 1}" }}]\n' for n in range(3000))
    path = tmp_path / "chain.toml"
    path.write_text(
        f'title = "Chain"\n[chase]\nstart = "p0"\n[quarry.creatures.a]\n[hunter.creatures.b]\n{places}'
        "[destinations.p3000]\nscore = 0.25\n"
    )
    assert solved(load(str(path))).forecast().score == pytest.approx(0.25)
