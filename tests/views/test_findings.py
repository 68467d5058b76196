"""What a menu has to say, before it is put in words."""

import re

import pytest

from game.narration.cast import Cast
from game.narration.changes import Difference, changes_between
from game.narration.motives import cut_motives
from game.play.game import Game, Options
from game.rules.choice import PUSH, Choice
from game.rules.stage import apply
from game.rules.state import State
from game.scenario.load import load
from game.scenario.start import Start
from game.screen.blocks import Dice, Heading, Menu, Note, Trail
from game.screen.layout import lay_out
from game.screen.lines import as_text
from game.store.solved import solution_for
from game.views.play.outlook import outlook
from game.views.play.position import bar_at
from game.views.play.summary import score_in_words
from game.views.play.telling import Telling
from game.views.play.trail import trail_at
from tests.support.sitting import Sitting
from tests.support.tools import FORD, SMALL, WOOD, advance, story, telling_at, words_in

DEALT, IN_THE_FORD = "dice 3 10 17", ("quarry exit 2", "dice 10 17 2")


def shown(telling, kind):
    return [block for block in telling.catch_up() if isinstance(block, kind)]


def move(telling, slot):
    return telling.rules.preview(telling.game.state, Choice("route", slot))


def following(source, slot, gap, *log):
    telling = telling_at(source, *log)
    return outlook(telling.rules, [move(telling, slot).follow], gap, "quarry")


@pytest.mark.parametrize(
    ("gap", "if_pass", "if_fail", "danger"),
    [(20, (20, 29), (8, 20), "none"), (10, (10, 22), (0, 10), "if both")],
)
def test_on_a_trail_each_result_is_exact_and_within_the_limits(gap, if_pass, if_fail, danger):
    found = following(WOOD.replace("length = 3", "length = 3\noutrun = false"), 0, gap)  # both swings are 6
    assert (found.if_pass, found.if_fail, found.danger, found.is_exact) == (if_pass, if_fail, danger, True)


@pytest.mark.parametrize(("cost", "danger"), [(-2, "if both"), (-10, "even if pass"), (-30, "certain")])
def test_the_danger_is_the_mildest_roll_that_closes_the_gap(cost, danger):
    row = f'routes = [{{ on = 16, kind = "jump", pass.gap_change = {cost}, fail.gap_change = {min(cost + 2, 0)} }}]'
    assert following(WOOD.replace("length = 3", f"length = 3\n{row}"), 0, 10).danger == danger


def test_a_closed_gap_is_a_corner_only_while_a_last_resort_can_be_paid_for():
    assert following(WOOD, 0, 10).has_resort and not following(WOOD.replace("start = 1", "start = 0"), 0, 10).has_resort


def test_where_routes_are_dealt_the_range_is_the_likely_one_and_the_risk_is_exact():
    telling, found = telling_at(SMALL, DEALT), following(SMALL, 1, 6, DEALT)
    results = telling.rules.results(move(telling, 1).follow, 6)
    ranges = {True: found.if_pass, False: found.if_fail}
    within = sum(p for each, p in results.items() if ranges[each.checks[0]][0] <= each.gap <= ranges[each.checks[0]][1])
    assert 0.92 <= within < 1 and not found.is_exact and found.danger == "possible"
    assert found.capture == pytest.approx(sum(p for each, p in results.items() if each.ending == "caught"))


def test_each_stamina_could_add_four_faces_to_a_pass_on_a_trail_and_none_where_routes_are_dealt():
    on_a_trail, dealt = move(telling_at(WOOD), 0).follow, move(telling_at(SMALL, DEALT), 2).follow
    assert on_a_trail.with_stamina("hunter") == pytest.approx(on_a_trail.hunter.chance + 0.2)
    assert on_a_trail.with_stamina("quarry") == pytest.approx(on_a_trail.quarry.chance + 0.4)
    assert dealt.with_stamina("hunter") == dealt.hunter.chance


def test_what_hangs_on_a_route_is_what_a_player_can_see_change():
    telling = telling_at(FORD, *IN_THE_FORD)
    stage, (oak, ford, _) = telling.game.state.stage, telling.game.state.routes
    assert [changes_between(telling.cast, stage, apply(stage, each)) for each in (oak.passed, *ford.outcomes)] == [
        [Difference("gets", "quarry", ("child",))],
        [],
        [Difference("gets", "quarry", ("limp",))],
        [Difference("gets", "hunter", ("soaked",))],
    ]
    assert changes_between(telling.cast, stage, stage._replace(held=stage.held | {"warned"})) == []
    assert [any(name in " ".join(each.details) for name in ("child", "limp")) for each in telling.menu.options] == [
        True,
        True,
        False,
    ]


def at_the_moor(ways):
    source = SMALL.replace('[{ to = "inn" }]', ways).replace("length = 2", "length = 0")
    return telling_at(source, start=Start("moor"))


def test_a_way_that_is_closed_is_listed_with_what_it_lacks():
    telling = at_the_moor('[{ to = "inn" }, { to = "inn" }, { to = "tower", stamina_change = -2 }]')
    (closed,), (footer,) = telling.rules.closed(telling.game.state), telling.menu.footers
    assert (closed.slot, closed.unpaid.stamina_change) == (2, -2) and "tower" in footer and "2" in footer


def test_exits_to_one_place_are_told_apart_and_a_fatal_one_has_a_warning_first():
    safe, fatal = at_the_moor('[{ to = "inn" }, { to = "inn", gap_change = -14 }]').menu.options
    assert safe.label != fatal.label and len(fatal.details) == len(safe.details) + 1


def test_an_authors_stakes_never_hide_the_ground_that_an_exit_costs():
    way = '{ to = "moor", gap_change = -3, stakes = "Room 3." }'
    source = "format = 3\n" + SMALL.replace("length = 3\nexits = [", f"length = 0\nexits = [{way},")
    assert telling_at(source).menu.options[0].details[0].count("3") == 2


@pytest.mark.parametrize(("gap", "is_mentioned"), [(20, False), (4, True)])
def test_a_drop_is_mentioned_only_when_they_are_close_but_can_always_be_listed(gap, is_mentioned):
    telling = telling_at(SMALL.replace("gap = 14", f"gap = {gap}"), DEALT)
    assert bool(shown(telling, Menu)[-1].drops) == is_mentioned and telling.menu.drops


def test_one_thing_is_taught_at_a_time_and_once():
    turn = ("quarry route 2", "hunter follow", "dice 20 20")
    telling = telling_at(WOOD, *turn, *turn)
    assert [each.tip for each in shown(telling, Note) if each.tip] == ["trail", "lanes", "results"]


def test_the_trail_shows_what_can_still_be_reached():
    trail = shown(telling_at(WOOD, "quarry route 1", "hunter follow", "dice 20 20"), Trail)[-1]
    assert [[(spot.can_be_reached, spot.number) for spot in stretch] for stretch in trail.stretches] == [
        [(True, 1), (True, 2), (False, None)],
        [(True, None)] * 3,
    ]
    assert trail.lane == 0


def test_a_turn_with_one_way_on_names_it():
    source = WOOD.replace("length = 3", 'length = 3\nroutes = [{ on = 9, kind = "run", blocked = true, at = 1 }]')
    turn = ("quarry route 1", "hunter follow", "dice 20 20")
    telling = telling_at(source, *turn, "hunter follow")
    (lone,) = (each for each in shown(telling, Note) if not each.tip)
    step = next(step for step in telling.game.steps if len(step.before.routes) == 1)
    assert telling.menus.describe(step.before, Choice("route", 0)) in lone.text


@pytest.mark.parametrize(("side", "held"), [("quarry", ["venison", "letter"]), ("hunter", [])])
def test_the_bar_is_from_the_players_side(side, held):
    telling = telling_at(SMALL.replace("[hunter]\nstamina = 1", "[hunter]\nstamina = 3"), DEALT, side=side)
    bar = bar_at(telling.cast, telling.game.state)
    assert (bar.gap, bar.held, bar.stamina[0][1]) == ((14, 30), held, 1 if side == "quarry" else 3)


def test_cover_that_is_passed_by_is_noted_before_the_next_turn_begins():
    source = SMALL.replace("gap = 14", "gap = 20").replace("score = 0.5", "score = 0.1")
    telling = telling_at(source, DEALT, "quarry route 1", "hunter follow", "dice 20 2", "dice 1 1", "quarry run", DEALT)
    blocks = telling.catch_up()
    last = max(at for at, each in enumerate(blocks) if isinstance(each, Heading))
    assert "hide" in blocks[last - 1].brief and not any(isinstance(each, Dice) for each in blocks[last:])


@pytest.mark.parametrize(("drop", "motives"), [("", []), (" drop venison", ["why:hinder"])])
def test_a_cut_is_put_down_to_a_hinder_only_if_one_was_dropped(drop, motives):
    telling = telling_at(SMALL.replace('lure = "food"', "hinder = 12"), "dice 3 4 17", f"quarry route 1{drop}")
    assert cut_motives(telling.rules, telling.game.state, Choice("cut", 1)) == motives


def test_cover_that_was_chosen_on_a_trail_is_always_asked_about():
    source = WOOD.replace("length = 3", 'length = 3\nroutes = [{ on = 16, kind = "duck", pass.hide = true }]')
    source = source.replace("gap = 10", "gap = 20") + "[endings.hidden]\nscore = 0.1\n"
    telling = telling_at(source, "quarry route 1", "hunter follow", "dice 20 20")
    assert [each.choice.verb for each in telling.menu.options] == ["hide", "run"]


def test_a_push_that_would_bring_another_reply_says_so():
    said = 0
    for seed in range(12):
        advance(game := Game(story(SMALL), Options("quarry", seed)))
        (telling := Telling(game, solution_for)).catch_up()
        replies = game.replies(game.state, len(game.steps), solution_for)
        changed = {each.slot + 1 for each in replies if each.push and replies[each].plain != replies[each.plain].plain}
        assert set(map(int, re.findall(r"\d", " ".join(telling.menu.footers)))) == changed
        said += bool(changed)
    assert said


@pytest.mark.parametrize(("resorts", "is_last"), [("", True), (", { add = { coins = -1 }, gap = 5 }", False)])
def test_a_drop_knows_whether_it_is_the_last_resort_that_is_left(resorts, is_last):
    ham = '{ loses = "ham", when = "holds:ham", gap = 5 }'
    source = WOOD.replace("{ add = { coins = -1 }, gap = 5 }", ham + resorts)
    telling = telling_at(source.replace("creatures.hare", "items.ham = { weight = 1 }\ncreatures.hare"))
    assert telling.rules.dropping(telling.game.state.stage, "ham").is_last_resort == is_last
    assert ("no last resort" in telling.menu.drops[0]) == is_last


def test_a_push_that_would_get_clear_says_so():
    telling = telling_at(WOOD.replace("gap = 10", "gap = 25"), "quarry route 1", "hunter follow", "dice 12 1")
    assert telling.rules.preview(telling.game.state, PUSH).result.ending == "outrun"
    assert "get clear away" in telling.menu.options[1].details[0]


@pytest.mark.parametrize(("outrun", "limit"), [("true", 30), ("false", 29)])
def test_the_bar_ends_at_a_gap_that_can_be_reached(outrun, limit):
    source = WOOD.replace("gap = 10", "gap = 29").replace("length = 3", f"length = 3\noutrun = {outrun}")
    telling = telling_at(source)
    assert bar_at(telling.cast, telling.game.state).gap == (29, limit)
    assert bar_at(telling.cast, telling.game.state._replace(gap=35)).gap == (limit, limit)


@pytest.mark.parametrize(("owner", "who"), [("quarry", "You"), ("hunter", "They")])
def test_running_out_is_said_of_the_side_that_has_the_counter(owner, who):
    oil = 'counters.oil = { start = 1, max = 1, each_turn = -1, at_zero = "home" }'
    source = WOOD.replace(f"[{owner}]", f"[{owner}]\n{oil}")
    assert f"{who} may run out of oil." in words_in([telling_at(source).menu])
    pushing = telling_at(source, "quarry route 1", "hunter follow", "dice 12 15")
    assert re.search(f"{who} runs? out of oil", words_in([pushing.menu]))


@pytest.mark.parametrize("side", ["quarry", "hunter"])
def test_only_the_quarry_is_told_to_give_something_up_when_cornered(side):
    telling = telling_at(WOOD.replace("gap = 10", "gap = 6"), *["quarry route 1"] * (side == "hunter"), side=side)
    game = telling.game
    tips = words_in(
        [tip for _ in range(9) for tip in telling.tips.for_decision(game.state, game.waiting, telling.menu)]
    )
    assert "Cornered is" in tips and ("or give in" in tips) == (side == "quarry")


@pytest.mark.parametrize(("score", "is_said"), [(0, False), (0.5, True)])
def test_no_share_is_taken_from_an_ending_that_is_worth_nothing(score, is_said):
    source = WOOD.replace("[quarry]", "[quarry]\nitems.gem = { held = false, worth = 0.3 }") + f"score = {score}\n"
    telling = telling_at(source)
    telling.game.state = telling.game.state._replace(ending="home")
    assert ("less 30%" in score_in_words(telling.game, telling.cast)) == is_said


def test_getting_clear_is_for_now_where_the_story_goes_on():
    source = WOOD.replace("gap = 10", 'gap = 25, start = "wood"').replace("length = 3", 'length = 3\nchapter = "one"')
    source += '[places.inn]\nlength = 0\nexits = [{ to = "home" }]\n[chapters.one]\noutrun = { to = "inn", gap = 5 }\n'
    telling = telling_at(source, "quarry route 1", "hunter follow", "dice 12 1")
    assert "get clear for now" in telling.menu.options[1].details[0]


@pytest.mark.parametrize(("side", "where"), [("quarry", "to the right"), ("hunter", "in the right lane")])
def test_a_hunter_is_told_the_lane_of_what_lies_ahead(folder, side, where):
    mill = 'length = 3\nroutes = [{ on = 12, kind = "run", name = "the mill", ahead = "A mill is {{hand}}." }]'
    sitting = Sitting(folder, WOOD.replace("length = 3", mill), side=side)
    assert f"A mill is {where}." in words_in(sitting.screen.blocks)


@pytest.mark.parametrize("name", ["first_run", "forest_escape", "salt_road", "the_hunt", "cold_wake"])
def test_every_name_on_a_bundled_trail_is_whole_in_80_columns(name):
    cast = Cast(bundled := load(name), None)
    for place, table in bundled.numbers.places.items():
        for trail in range(len(table.trails)):
            stage = bundled.numbers.start._replace(place=place, trail=trail)
            block = trail_at(cast, State("route", 1, 5, stage, bundled.rules.trails.offered(stage)))
            assert "…" not in as_text(lay_out(block, 79, plain=False))
