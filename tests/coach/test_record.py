import json
import shutil
import subprocess
from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coach import deck, record
from game.coach.drills import find_drills, is_trick
from game.coach.stats import stats
from game.story.narrator import Narrator
from game.story.progress import stats_blocks
from game.ui.drilling import shuffled
from tests.support.tools import COMMAND, DATA, NOW, SMALL, finished, record_of, solved, story

KEPT = DATA / "record_format_1.json"
ONES = "1\n" * 60


def test_a_mistake_comes_back_sooner_if_failed_and_later_if_passed():
    game = finished(story(SMALL), seed=3)
    kept = record_of([game])
    assert not list(deck.due(kept, NOW - timedelta(seconds=1)))
    drill = next(deck.due(kept, NOW))
    played = game.steps[len(drill.game.steps)]
    assert drill.game.state == played.before and drill.appraisal.loss(played.answer) >= 0.02

    def wait_after(passed, now):
        deck.reschedule(mistake := kept.mistakes[drill.mistake], passed, now)
        assert drill.mistake not in [each.mistake for each in deck.due(kept, mistake.due - timedelta(seconds=1))]
        assert drill.mistake in [each.mistake for each in deck.due(kept, mistake.due)]
        return mistake.due - now

    now, waits = NOW, []
    for passed in (False, True, True, True, False):
        kept = record.Record.model_validate_json(kept.model_dump_json())
        waits.append(wait_after(passed, now))
        now += waits[-1]
    assert waits[0] < timedelta(hours=1) < waits[1] < waits[2] < waits[3] and waits[4] < timedelta(hours=1)


def test_a_mistake_in_play_is_drilled_and_then_rests(cli, small):
    cli("play", small, "--seed", 3, typed=ONES)
    due = cli("stats", "--json").json["mistakes_due"]
    assert due and "a mistake of yours" in cli("drill", small, "--count", 1, typed="1\n").words
    assert cli("stats", "--json").json["mistakes_due"] == due - 1


@pytest.mark.parametrize(
    ("side", "theme"), [("quarry", None), ("quarry", "push"), ("quarry", "fork"), ("hunter", "hunt")]
)
def test_drills_have_one_clear_answer_that_cannot_be_guessed(side, theme):
    small = story(SMALL)
    drills = find_drills(small, solved(small), side, theme, 30, 0, lambda *_: None)
    assert len(drills) >= 10
    places = Counter()
    for number, (game, appraisal, _) in enumerate(drills):
        ranked = sorted(appraisal.loss(choice) for choice in game.waiting.choices)
        assert all(loss == 0 or loss >= 0.04 for loss in ranked) and ranked[-1]
        narrator = Narrator(game)
        narrator.catch_up()
        listed = [option.choice for option in shuffled(narrator.menu, 0, number).options]
        places[
            listed.index(appraisal.best._replace(push=False, item=None))
            if game.state.routes
            else listed.index(appraisal.best)
        ] += 1
    assert max(places.values()) <= 0.75 * len(drills)
    assert sum(is_trick(drill.appraisal.best) for drill in drills) <= len(drills) / 2 + 1


@pytest.mark.parametrize("rules", ["routes", "quick", "save"])
def test_a_seed_gives_the_same_drills(cli, small, rules):
    first, second = (
        cli("drill", small, "--seed", 4, "--count", 3, "--rules", rules, typed="x 1\n1\n2\n1\n") for _ in range(2)
    )
    assert first == second and "You got" in first.out


def test_games_with_help_count_apart(cli, small):
    for flags, typed in (([], ""), (["--auto"], ""), (["--tutor"], ""), ([], "hint\n"), ([], "1\nundo\n")):
        cli("play", small, "--seed", 199, *flags, typed=typed + ONES)
    cli("resume")  # an ending seen twice counts once
    found = cli("stats", "--json").json
    assert (found["games"], found["assisted_games"]) == (1, 4)
    assert "Rating" in cli("stats").out and "fair dice" in cli("stats").out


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
    assert "damaged" in cli("list").err
    ran = cli("stats", "--json")
    assert "damaged" in ran.err and "2 games came back" in ran.err and ran.json == before
    assert (folder / "record-damaged-1.json").read_text() == damaged


def test_a_newer_record_is_left_alone(cli, folder, small):
    folder.mkdir()
    (folder / record.NAME).write_text('{"format": 2}')
    assert "newer chase-game" in cli("play", small, typed=ONES).words
    assert cli("stats").status == 1 and (folder / record.NAME).read_text() == '{"format": 2}'


def test_a_record_of_format_1_opens_whole(folder):
    folder.mkdir()
    shutil.copy(KEPT, folder / record.NAME)
    kept = record.read(folder)
    assert json.loads(kept.model_dump_json()) == json.loads(KEPT.read_text())
    assert len(stats(kept).games) == 3
    assert len(list(deck.due(kept, NOW + timedelta(days=99)))) == len(kept.mistakes) > 0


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
    assert stats_blocks(stats(kept), 0)
    for drill in deck.due(kept, later := NOW + timedelta(days=99)):
        deck.reschedule(kept.mistakes[drill.mistake], True, later)
        assert kept.mistakes[drill.mistake].due > later
