import json
import shutil
import subprocess
from collections import Counter
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coach import drills
from game.coach.drills import find_drills, is_trick
from game.coach.judge import appraise
from game.coach.stats import stats
from game.session.drilling import shuffled
from game.store import deck, record, savefile
from game.store.folder import save_files
from game.tables import as_data, read_as
from game.views.coach.stats import stats_blocks
from game.views.play.menus import Menus
from tests.support.tools import COMMAND, DATA, FAULTS, NOW, ONES, SMALL, finished, record_of, solved, story

KEPT = DATA / "record_format_1.json"


def as_json(kept):
    return json.loads(json.dumps(as_data(kept), default=datetime.isoformat))


def assert_holds(whole, part):
    """Everything in an old file is still there."""
    if isinstance(part, dict):
        for key, value in part.items():
            assert_holds(whole.get(key), value)
    else:
        assert whole == part or datetime.fromisoformat(whole) == datetime.fromisoformat(part)


def due(kept, now):
    return dict(deck.due(kept, now, None, None, None))


def test_a_mistake_comes_back_sooner_if_failed_and_later_if_passed():
    game = finished(story(SMALL), seed=3)
    kept = record_of([game])
    assert not due(kept, NOW - timedelta(seconds=1))
    key, stopped = next(iter(due(kept, NOW).items()))
    played = game.steps[len(stopped.steps)]
    assert stopped.state == played.before and appraise(solved(game.story), *played[:2]).loss(played.answer) >= 0.02

    def wait_after(passed, now):
        deck.reschedule(mistake := kept.mistakes[key], passed, now)
        assert key not in due(kept, mistake.due - timedelta(seconds=1))
        assert key in due(kept, mistake.due)
        return mistake.due - now

    now, waits = NOW, []
    for passed in (False, True, True, True, False):
        kept = read_as(record.Record, as_json(kept))
        waits.append(wait_after(passed, now))
        now += waits[-1]
    assert waits[0] < timedelta(hours=1) < waits[1] < waits[2] < waits[3] and waits[4] < timedelta(hours=1)


def test_a_mistake_in_play_is_drilled_and_then_rests(cli, small):
    cli("play", small, "--seed", 3, typed=ONES)
    waiting = cli("stats", "--json").json["mistakes_due"]
    assert waiting and "a mistake of yours" in cli("drill", small, "--count", 1, typed="1\n").words
    assert cli("stats", "--json").json["mistakes_due"] == waiting - 1


@pytest.mark.parametrize(
    ("side", "theme"), [("quarry", None), ("quarry", "push"), ("quarry", "fork"), ("hunter", "hunt")]
)
def test_drills_have_one_clear_answer_that_cannot_be_guessed(side, theme):
    small = story(SMALL)
    found = find_drills(small, solved(small), side, theme, 30, 0)
    assert len(found) >= 10
    places = Counter()
    for number, (game, appraisal, _) in enumerate(found):
        ranked = sorted(appraisal.loss(choice) for choice in game.waiting.choices)
        assert all(loss == 0 or loss >= 0.04 for loss in ranked) and ranked[-1]
        listed = [
            option.choice for option in shuffled(Menus.at(game).menu(game.state, game.waiting), 0, number).options
        ]
        places[
            listed.index(appraisal.best._replace(push=False, item=None))
            if game.state.routes
            else listed.index(appraisal.best)
        ] += 1
    assert max(places.values()) <= 0.75 * len(found)
    assert sum(is_trick(drill.appraisal.best) for drill in found) <= len(found) / 2 + 1


@pytest.mark.parametrize("rules", ["routes", "quick", "save"])
def test_a_seed_gives_the_same_drills(cli, small, rules):
    first, second = (
        cli("drill", small, "--seed", 4, "--count", 3, "--rules", rules, typed="x 1\n1\n2\n1\n") for _ in range(2)
    )
    assert first == second and "You got" in first.out


def test_games_with_help_count_apart(cli, small):
    for seed, (flags, typed) in enumerate(
        (([], ""), (["--auto"], ""), (["--tutor"], ""), ([], "hint\n"), ([], "1\nundo\n")), 199
    ):
        cli("play", small, "--seed", seed, *flags, typed=typed + ONES)
    cli("resume")  # an ending seen twice counts once
    found = cli("stats", "--json").json
    assert (found["games"], found["assisted_games"]) == (1, 4)
    assert "fair dice" in cli("stats").out


def test_games_that_end_at_once_lose_nothing(cli, small):
    command = [*COMMAND, "play", str(small), "--auto"]
    games = [subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [game.wait() for game in games] == [0] * 4
    assert cli("stats", "--json").json["assisted_games"] == 4


@pytest.mark.parametrize(
    "damage", [lambda text: text[:99], lambda text: "", lambda text: "{}", lambda text: "[" * 10**5]
)
def test_a_damaged_record_is_reported_kept_and_recovered(cli, folder, small, damage):
    for seed in range(2):
        cli("play", small, "--seed", seed, typed=ONES)
    before, path = cli("stats", "--json").json, folder / record.NAME
    path.write_text(damaged := damage(path.read_text()))
    (folder / record.COPY).unlink()
    assert "damaged" in cli("list").err
    ran = cli("stats", "--json")
    assert "damaged" in ran.err and "2 games came back" in ran.err and ran.json == before
    assert (folder / "record-damaged-1.json").read_text() == damaged


def test_a_newer_record_is_left_alone(cli, folder, small):
    folder.mkdir()
    (folder / record.NAME).write_text('{"format": 4}')
    assert "newer chase-game" in cli("play", small, typed=ONES).words
    assert cli("stats").status == 1 and (folder / record.NAME).read_text() == '{"format": 4}'


def test_a_record_of_format_1_opens_whole(folder):
    folder.mkdir()
    shutil.copy(KEPT, folder / record.NAME)
    kept = record.read(folder)
    assert_holds(as_json(kept), json.loads(KEPT.read_text()))
    assert len(stats(kept.results.values()).games) == 3
    assert len(due(kept, NOW + timedelta(days=99))) == len(kept.mistakes) > 0


ODD = st.sampled_from([None, 0, -1, 10**30, 1e308, "", "x", "0001-01-01T00:00:00+23:00", [], {}, [0, 0], True])


@given(st.data())
def test_a_mangled_record_is_refused_or_usable(tmp_path_factory, data):
    whole = table = json.loads(KEPT.read_text())
    while True:
        key = data.draw(st.sampled_from(list(table) if isinstance(table, dict) else range(len(table))))
        if not isinstance(table[key], dict | list) or not table[key] or data.draw(st.integers(0, 9)) == 9:
            break
        table = table[key]
    table[key] = data.draw(ODD)
    folder = tmp_path_factory.mktemp("record")
    (folder / record.NAME).write_text(json.dumps(whole))
    try:
        kept = record.read(folder)
    except record.RecordError as error:
        assert record.NAME in str(error)
        return
    assert stats_blocks(stats(kept.results.values()), kept, 0)
    for key in due(kept, later := NOW + timedelta(days=99)):
        deck.reschedule(kept.mistakes[key], True, later)
        assert kept.mistakes[key].due > later


def counts(cli):
    found = cli("stats", "--json").json
    return found["games"], found["assisted_games"]


@pytest.mark.parametrize("version", [2, 3])
def test_a_record_and_a_save_of_a_later_format_open_whole(cli, folder, version):
    folder.mkdir()
    shutil.copy(old := DATA / f"record_format_{version}.json", folder / record.NAME)
    assert_holds(as_json(record.read(folder)), json.loads(old.read_text()))
    assert cli("review", DATA / f"save_format_{version}.toml", "--json").json["finished"]


def test_a_position_is_one_card(cli, small):
    cli("play", small, "--seed", 199, typed=ONES)
    before = cli("stats", "--json").json["mistakes_due"]
    cli("review", "--retry", before, typed=ONES)
    assert before > 1 and cli("stats", "--json").json["mistakes_due"] == before


@pytest.mark.parametrize("is_in_my_folder", [False, True])
def test_a_friends_finished_save_is_not_my_game(cli, folder, small, tmp_path, monkeypatch, is_in_my_folder):
    cli("play", small, "--seed", 199, typed=ONES)
    (theirs,) = save_files(folder)
    monkeypatch.setenv("CHASE_GAME_SAVES", str(mine := tmp_path / "mine"))
    mine.mkdir()
    assert "Score:" in cli("resume", shutil.copy(theirs, mine) if is_in_my_folder else theirs).out
    assert counts(cli) == (0, 0) and cli("stats", "--json").json["mistakes_due"] == 0


def test_hints_and_dice_are_remembered_between_sittings(cli, small):
    cli("play", small, "--seed", 199, typed="save a\nhint\nhint\nquit\n")
    cli("resume", "a", typed=ONES)
    assert counts(cli) == (0, 1)
    cli("play", small, "--seed", 3, typed=ONES)
    d20s = cli("stats", "--json").json["d20s"]
    cli("play", small, "--seed", 3, typed="2\n" + ONES)
    assert counts(cli) == (1, 2) and cli("stats", "--json").json["d20s"] == d20s


def test_drilling_as_the_hunter_sets_none_of_the_quarrys_mistakes(cli, small):
    cli("play", small, "--seed", 199, typed=ONES)
    assert "a mistake of yours" not in cli("drill", small, "--as", "hunter", "--count", 1).words


def test_a_damaged_record_keeps_its_drill_schedule(cli, folder, small):
    cli("play", small, "--seed", 199, typed=ONES)
    cli("drill", small, "--count", 1, typed="1\n")
    before = record.read(folder)
    (folder / record.NAME).write_text("{")
    assert "last good copy" in cli("stats").err and record.read(folder) == before


def test_rebuilding_from_many_saves_says_how_it_is_going(cli, folder):
    folder.mkdir()
    for seed in range(21):
        (folder / f"{seed}.toml").write_text(savefile.encode(finished(story(SMALL, "save"), seed=seed)))
    assert "0 of 21" in cli("stats").err and counts(cli) == (21, 0)


def test_clearing_asks_and_loses_no_named_save_record_or_drill(cli, folder, small):
    for seed in (199, 200, 201):
        cli("play", small, "--seed", seed, typed=f"save s{seed}\n" + ONES)
    before = cli("stats", "--json").json
    assert (
        "Nothing was deleted" in cli("saves", "--clear", "--keep", 1, typed="no\n").out and len(save_files(folder)) == 6
    )
    assert "2 autosaves deleted" in cli("saves", "--clear", "--keep", 1, typed="yes\n").out
    assert len(save_files(folder)) == 4 and cli("stats", "--json").json == before
    assert "a mistake of yours" in cli("drill", small, "--count", 1).words


def test_a_search_for_drills_gives_up_where_there_is_nothing_to_decide(cli, monkeypatch):
    games, real = [], drills.play_out
    monkeypatch.setattr(drills, "play_out", lambda *given: games.append(1) or real(*given))
    assert "No position here" in cli("drill", FAULTS / "no_decisions.toml", "--as", "hunter").out and len(games) < 100
