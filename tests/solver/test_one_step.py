"""The solver's tables against the real engine, at every stage of small scenarios."""

from collections import Counter
from functools import cache
from itertools import count, islice, product
from random import Random

import pytest

from game.rules.reach import reach_of
from game.rules.stage import SIDES, other
from game.rules.state import Decision, State
from game.scenario.load import load
from tests.support.generate import FORMAT_3, generated
from tests.support.soak import play_at_random
from tests.support.tools import FAULTS, FORD, SMALL, solved, story

TABLED = ("routes", "open", "exit", "fork", "distance", "trail")
# SMALL, cut down: it still has a barrier with a way round, a drop, and both pushes.
TINY = (
    SMALL.replace("length = 3", "length = 1")
    .replace("outrun_at = 30", "outrun_at = 18")
    .replace('lure = "food"', 'lure = "food"\nhinder = 5\nweight = 1')
)


def by_the_engine(solution, state):
    """A state's value from the engine alone, with every die rolled, as far as the next states that have tables."""
    rules = solution.rules

    @cache
    def value(state, is_first=False):
        if state.ending is not None:
            return rules.score(state)
        is_trail_turn = state.phase == "route" and state.stage.trail is not None
        if (state.phase in TABLED or is_trail_turn) and not is_first:
            return solution.looked_up(state)
        waiting = rules.waits_for(state)
        if isinstance(waiting, Decision):
            return (max if waiting.side == "quarry" else min)(
                value(rules.choose(state, c, [])) for c in waiting.choices
            )
        weights = Counter()
        for dice, weight in throws(state, waiting):
            weights[rules.roll(state, dice, [])] += weight
        return sum(weight * value(after) for after, weight in weights.items()) / weights.total()

    return value(state, True)


def throws(state, roll):
    if state.phase != "checks" or state.stage.trail is not None:
        return ((dice, 1) for dice in product(*(range(die.low, die.high + 1) for die in roll.dice)))
    # Of two d20s, 2k - 1 throws have k as the higher.
    sides = (
        [((1, k), 2 * k - 1) if push else ((k,), 1) for k in range(1, 21)]
        for push in (state.move.push, state.reply.push)
    )
    return ((ours + theirs, a * b) for (ours, a), (theirs, b) in product(*sides))


@cache
def deals(deal, kinds):
    """Each throw of three routes in one of its orders, and its chance, as docs/rules.md has it."""

    def fresh(*dealt):
        return [f for f in range(20) if deal == "plain" or kinds[f] not in {kinds[each] for each in dealt}] or range(20)

    chances, orders = Counter(), {}
    for a in range(20):
        for b in (seconds := fresh(a)):
            for c in (thirds := fresh(a, b)):
                chances[orders.setdefault(tuple(sorted((a, b, c))), (a + 1, b + 1, c + 1))] += 1 / (
                    20 * len(seconds) * len(thirds)
                )
    return chances


def assert_a_turn_agrees(solution, stage, gap, rng):
    rules, state = solution.rules, State("routes", 1, gap, stage)
    chances = deals(rules.numbers.deal, tuple(route.kind for route in rules.routes(stage)))
    choices = rules.waits_for(dealt := rules.roll(state, rng.choice(list(chances)), [])).choices
    mean = sum(
        chance * max(solution.choice_values(rules.roll(state, dice, []), choices)) for dice, chance in chances.items()
    )
    assert solution.value(state) == pytest.approx(mean, abs=1e-9), state
    choice = rng.choice(choices)
    (value,) = solution.choice_values(dealt, [choice])
    assert value == pytest.approx(by_the_engine(solution, rules.choose(dealt, choice, [])), abs=1e-9), (dealt, choice)


def stages_of(rules):
    kits = (each for place in reach_of(rules).kits.values() for each in place.items())
    return [kit._replace(stamina=ours, hunter_stamina=theirs) for kit, staminas in kits for ours, theirs in staminas]


def assert_every_stage_agrees(solution):
    rules, rng, gaps = solution.rules, Random(0), range(1, solution.rules.numbers.outrun_at)
    for stage in stages_of(rules):
        if (tree := rules.tree(stage)) is None:
            assert_a_turn_agrees(solution, stage, rng.choice(gaps), rng)
            continue
        for gap in gaps:
            state = State("fork" if tree.by == "dice" else tree.topic, 1, gap, stage, node=tree)
            assert solution.looked_up(state) == pytest.approx(by_the_engine(solution, state), abs=1e-9), state


def small_ones(parity):
    stories = ((seed, generated(seed)) for seed in count(parity, 2))
    return (seed for seed, each in stories if 6 <= reach_of(each.rules).count <= 30)


@pytest.mark.parametrize("source", [TINY, pytest.param(FORD, marks=pytest.mark.slow)], ids=["tiny", "ford"])
def test_every_stage_of_a_written_scenario(source):
    assert_every_stage_agrees(solved(story(source)))


@pytest.mark.parametrize("seed", [*islice(small_ones(0), 2), *islice(small_ones(1), 6)])
def test_every_stage_of_a_generated_scenario(seed):
    assert_every_stage_agrees(solved(generated(seed)))


@pytest.mark.parametrize("seed", range(FORMAT_3, FORMAT_3 + 16))
def test_the_trail_turns_and_forks_of_random_games(seed):
    solution = solved(each := generated(seed))
    games = (play_at_random(each, "quarry", number) for number in range(4))
    states = {step.before._replace(turn=1): None for game in games for step in game.steps}
    turns = [state for state in states if state.phase == "route" and state.stage.trail is not None]
    for state in [*turns[:5], *(state for state in states if state.phase in ("trail", "open", "exit", "fork"))]:
        assert solution.looked_up(state) == pytest.approx(by_the_engine(solution, state), abs=1e-9), state


@pytest.mark.parametrize("seed", range(8))
def test_every_round_of_a_quick_chase(seed):
    solution = solved(generated(seed, "quick"))
    rules, start = solution.rules, solution.rules.numbers.start
    items = [name for side in SIDES for name in rules.droppable(side, start)]
    shot = [other(side) for side in SIDES if rules.shot(side, start)]
    for gone, hit in product(product(*(((), (name,)) for name in items)), product(*(((), (side,)) for side in shot))):
        state = State(
            "distance", 1, 0, start._replace(held=start.held.difference(*gone), injured=frozenset().union(*hit))
        )
        assert solution.value(state) == pytest.approx(by_the_engine(solution, state), abs=1e-9)


def test_a_chase_that_is_slow_to_settle_settles():
    solution = solved(load(str(FAULTS / "slow_to_settle.toml")))
    rules = solution.rules
    for stage in (stage for stage in stages_of(rules) if rules.numbers.places[stage.place].length is None):
        state = State("routes", 1, 120, stage)
        chances = deals("plain", ("",) * 20)
        choices = rules.waits_for(rules.roll(state, (1, 1, 1), [])).choices
        mean = sum(p * max(solution.choice_values(rules.roll(state, dice, []), choices)) for dice, p in chances.items())
        assert solution.value(state) == pytest.approx(mean, abs=1e-12)
