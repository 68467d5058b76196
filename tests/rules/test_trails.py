"""A turn on a trail, by hand and against what the screen promised."""

import re

import pytest

from game.play.game import Game, Options
from game.play.log import play_log
from game.rules.events import GapMoved
from game.rules.state import Decision
from game.store.solved import solution_for
from game.views.play.telling import Telling
from tests.support.generate import FORMAT_3, generated
from tests.support.tools import CAUSEWAY, WOOD, advance, story


def after(*log):
    game = Game(story(WOOD), Options("quarry", 0, manual=True, both=True))
    play_log(game, log, seeded=False)
    game.settle(roll=False)
    return game


def choices(game):
    return [choice.id for choice in game.waiting.choices]


def test_only_the_next_lanes_are_on_offer_and_a_cut_is_by_a_neighbour():
    assert choices(after("quarry route 1")) == ["follow", "cut middle"]
    game = after("quarry route 1", "hunter cut middle", "dice 14 10")
    assert (game.state.gap, [route.lane for route in game.state.routes]) == (10 + 2 + 6 - 4, [0, 1])


@pytest.mark.parametrize(("die", "stamina"), [(13, 1), (10, 1), (9, 0), (6, 0)])
def test_a_push_costs_one_for_each_four_short(die, stamina):
    state = after("quarry route 1", "hunter follow", f"dice {die} 20", "quarry push").state
    assert (state.stage.stamina, state.gap) == (stamina, 10)


def test_there_is_no_push_for_a_natural_1_or_beyond_ones_means_and_a_failure_goes_forward():
    for route, die in ((2, 1), (1, 5)):
        game = after(f"quarry route {route}", "hunter follow", f"dice {die} 1")
        assert (game.state.phase, game.state.stage.progress, game.state.stage.stamina) == ("route", 1, 2)


def test_a_last_resort_sets_the_gap_and_a_habit_then_binds_a_person():
    cornered = ("quarry route 1", "hunter follow", "dice 1 20")
    assert choices(after(*cornered)) == ["resort 1", "give in"]
    assert after(*cornered, "quarry give in").state.ending == "caught"
    game = after(*cornered, "quarry resort 1", "quarry route 2")
    assert (game.state.gap, game.state.stage.counters, game.state.phase) == (5, (0,), "checks")


def test_a_push_typed_with_a_route_is_answered_kindly(cli, tmp_path):
    (path := tmp_path / "wood.toml").write_text(WOOD)
    assert "On a trail you push after the roll" in cli("play", path, typed="2 push\n").words


@pytest.mark.parametrize("seed", [None, *range(FORMAT_3, FORMAT_3 + 14)])
def test_what_happens_on_a_trail_was_among_the_results_shown(seed):
    each = story(CAUSEWAY) if seed is None else generated(seed)
    for number in range(8):
        advance(
            game := Game(each, Options(("quarry", "hunter")[number % 2], number, ("easy", "perfect")[number % 3 == 0]))
        )
        telling = Telling(game, solution_for)
        while isinstance(decision := game.waiting, Decision):
            telling.catch_up()
            option, state, since = (
                telling.menu.options[(number + len(game.steps)) % len(telling.menu.options)],
                game.state,
                len(game.steps),
            )
            foretold = telling.menus.foretold(state, option.choice) if decision.topic == "route" else None
            is_a_turn = state.stage.trail is not None and decision.topic in ("route", "reply")
            attempt = is_a_turn and (foretold or game.rules.preview(state, option.choice))
            found = attempt and telling.menus.routes(state, decision.side).outlook([attempt])
            game.step(option.choice)
            advance(game)
            if is_a_turn:
                assert_it_was_shown(game, since, option, attempt, found)


def assert_it_was_shown(game, since, option, attempt, found):
    while game.waiting and game.waiting.topic in ("push", "hunter_push"):
        game.step(game.waiting.choices[game.seed % 2])
        advance(game)
    moved = next(event for step in game.steps[since:] for event in step.events if isinstance(event, GapMoved))
    numbers, place, passed = game.story.numbers, attempt.stage.place, moved.checks[game.options.side == "hunter"]
    gap = max(moved.after, 0) if numbers.outruns(place, moved.after) else min(max(moved.after, 0), numbers.widest)
    assert moved.attempt.their_route == attempt.their_route
    assert min(gap, numbers.outrun_at) in (found.if_pass if passed else found.if_fail)
    assert gap or found.danger != "none"
    cell = list(option.cells.values())[-1 - passed]
    assert gap not in numbers.gaps or str(gap) in re.findall(r"\d+", cell)
