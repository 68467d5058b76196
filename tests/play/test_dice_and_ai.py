import hashlib
from collections import Counter

import pytest

from game.coach.judge import appraise
from game.play.dice import rolled
from game.play.run import Run
from game.play.simulate import play_out
from game.rules.events import Checked, TurnBegan
from game.rules.state import Die, Roll
from tests.support.tools import SMALL, solved, story

D20 = Roll("checks", (Die("quarry check", 20),))


@pytest.fixture(scope="module")
def solution():
    return solved(story(SMALL))


def test_dice_are_even():
    counts = Counter(rolled(seed, turn, D20)[0] for seed in range(200) for turn in range(100))
    assert sorted(counts) == list(range(1, 21))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8  # chi-squared, at 1 in 1,000


def test_a_seed_and_its_negative_differ():
    assert [rolled(5, turn, D20) for turn in range(9)] != [rolled(-5, turn, D20) for turn in range(9)]


@pytest.mark.parametrize(
    ("roll", "keys"),
    [
        (Roll("routes", (Die("route 1", 20), Die("route 2", 20))), ["route 1", "route 2"]),
        (Roll("barrier_check", (Die("barrier", 20),), "wood"), ["barrier|wood"]),
        (Roll("exit_check", (Die("exit check", 20),), "inn", 2), ["exit check again 2|inn"]),
    ],
)
def test_a_die_is_the_documented_hash(roll, keys):
    hashes = (hashlib.blake2b(f"die|7|3|{key}".encode(), digest_size=8).hexdigest() for key in keys)
    assert rolled(7, 3, roll) == tuple(1 + int(each, 16) % 20 for each in hashes)


def test_a_seed_gives_the_same_rolls_whatever_is_played(solution):
    def seen(run):
        """By what the events say, and not by any key."""
        rolls, turn = {}, 0
        for event in run.events():
            if isinstance(event, TurnBegan):
                turn, rolls[event.turn, event.stage.place] = event.turn, [route.difficulty for route in event.routes]
            elif isinstance(event, Checked) and event.check.purpose == "route":
                rolls[turn, event.check.side] = event.dice[0]
        return rolls

    for seed in range(30):
        one, another = (seen(play_out(solution, seed, policy, policy)) for policy in ("perfect", "random"))
        shared = one.keys() & another.keys()
        assert shared and all(one[key] == another[key] for key in shared)


def test_the_perfect_ai_chooses_alike_whatever_dice_are_to_come(solution):
    for seed in range(20):
        chase = Run(solution.rules, seed)
        decision, choices = chase.settle(), set()
        for chase.seed in range(20):
            choices.add(chase.ai_choice(solution, "perfect", decision))
        assert len(choices) == 1


@pytest.mark.parametrize("side", ["quarry", "hunter"])
def test_each_level_gives_away_more_than_the_one_above(solution, side):
    def given_away(level):
        steps = (step for seed in range(60) for step in play_out(solution, seed, level, level).steps)
        own = (step for step in steps if getattr(step.waited_for, "side", None) == side)
        return sum(appraise(solution, step.before, step.waited_for).loss(step.answer) for step in own)

    assert 0 == given_away("perfect") < given_away("normal") < given_away("easy") < given_away("random")


@pytest.mark.parametrize("level", ["perfect", "normal", "easy"])
def test_with_nothing_at_stake_the_ai_wastes_nothing_and_takes_the_surer_way(level):
    endings = "".join(f"[endings.{name}]\nscore = 0\n" for name in ("outrun", "gave_up"))
    source = SMALL.replace("score = 0.8", "score = 0").replace("score = 0.5", "score = 0")
    lost = solved(story(source.replace("[destinations.inn]", "[destinations.inn]\nscore = 0") + endings))
    assert lost.start_value() < 1e-12
    for seed in range(20):
        choices = [step.answer for step in play_out(lost, seed, level, level).steps if hasattr(step.answer, "verb")]
        assert not any(choice.push or choice.item for choice in choices)
    chase = Run(lost.rules, 0)
    chase.step((10, 2, 19))
    chase.step(chase.waiting.choices[0])  # the slope, which wolves climb at 35%
    assert chase.ai_choice(lost, level, chase.waiting).id == "cut 2"
