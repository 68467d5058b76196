"""The shelf, the gallery, the daily chase and the course."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from game.coach.daily import STORIES, chase_of, streak
from game.coach.drills import lesson_drills
from game.coach.lessons import COURSE
from game.files import saves_folder
from game.scenario.library import bundled_names
from game.scenario.load import load
from game.screen.blocks import Menu
from game.session.learning import PAIRS, course
from game.session.practice import Practice, practise
from game.session.session import Session
from game.store import record
from tests.support.tools import FORD, ONES, solved, words_in

HOME = "2\n10 17 2\n2\n19 19\n1 1\nstile\n"


def test_an_added_story_is_listed_and_keeps_its_endings_under_its_own_name(cli, tmp_path):
    (path := tmp_path / "last_bell.toml").write_text(FORD)
    assert "play last_bell_2" in cli("add", path).out and "Replaced" in cli("add", path).out
    cli("play", len(bundled_names()) + 1, "--dice", "manual", "--ai", "perfect", typed=HOME)
    stories = {each["name"]: each for each in cli("list", "--json").json["scenarios"]}
    assert [stories[name]["endings_found"] for name in ("last_bell", "last_bell_2")] == [[], ["home"]]
    assert stories["last_bell_2"]["chapters"] == 2 and "The Ford" in cli(typed="story\n").out
    assert cli("remove", "last_bell").status == 2 and cli("remove", "last_bell_2").status == 0
    assert "The Ford" not in cli("list").out and path.exists() and "The Ford" in cli(path).out


def test_a_story_with_errors_is_not_added(cli, small):
    small.write_text('title = "No sides"')
    assert cli("add", small).status == 1 and "No sides" not in cli("list").out


def test_the_gallery_has_teasers_then_what_was_found(cli, ford):
    assert (
        "? A door, and a fire." in cli("gallery", ford).words
        and "not been found" in cli("gallery", ford, "--ending", 1).out
    )
    assert (
        "Challenge met: Get home with no push."
        in cli("play", ford, "--dice", "manual", "--ai", "perfect", typed=HOME).words
    )
    told = cli("gallery", ford).words
    assert "Endings found: 1 of 2" in told and "Landmarks met: 1 of 2 (the ford)" in told and "[x] Get home" in told
    assert "You are home. Your boots are wet. Nobody told you" in cli("gallery", ford, "--ending", 1).words


def test_a_days_chase_is_fixed_for_ever_and_every_story_has_its_turn(cli):
    assert cli("daily", "--date", "2030-01-01", "--json").json == {
        "date": "2030-01-01",
        "story": "high_pass",
        "seed": 797149946,
    }
    days = {chase_of(date(2030, 1, 1) + timedelta(days=n))[0] for n in range(len(STORIES))}
    assert days == set(bundled_names()) - {"first_run", "salt_road", "barrow_retreat", "last_bell"}
    assert (
        cli("daily", "--json").json["date"] == datetime.now(UTC).date().isoformat()
        and cli("daily", "--date", "soon").status == 2
    )


def test_the_first_try_counts_and_other_days_are_apart(cli, monkeypatch):
    monkeypatch.setattr("game.coach.daily.STORIES", ("first_run",))
    cli("daily", typed="1\n1\n")
    first = cli("daily", typed=ONES).words
    assert (
        re.search(r"Score \d+, par \d+\. Gave away [\d.]+ points\. Streak 1\.", first) and "counted apart" not in first
    )
    assert "counted apart" in cli("daily", typed=ONES).words
    other_day = cli("daily", "--date", "2020-02-02", typed=ONES).words
    assert "counted apart" in other_day and "not your first" not in other_day
    results, today = record.read(saves_folder()).results.values(), datetime.now(UTC).date()
    assert [streak(results, today + timedelta(days=n)) for n in range(3)] == [1, 1, 0]


def drills_of(key):
    return lesson_drills(((each, solved(each)) for each in map(load, COURSE[key].stories)), key, PAIRS, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("key", COURSE)
def test_each_lesson_has_pairs_with_opposite_answers(key):
    drills = drills_of(key)
    assert len(drills) == 2 * PAIRS
    for first, twin in batched(drills):
        here, there = first.appraisal, twin.appraisal
        assert here.state != there.state and here.state.stage.place == there.state.stage.place
        assert here.best != there.best or here.state.stage.lane != there.state.stage.lane


def batched(drills):
    return zip(drills[::2], drills[1::2], strict=True)


def test_a_lesson_is_passed_by_right_answers_and_remembered(folder, cli):
    session = Session(folder)
    screen = session.begin(lambda: course(session, 1, seed=1))
    for drill in drills_of("chance"):
        menu, best = next(block for block in screen.blocks if isinstance(block, Menu)), drill.appraisal.best
        number = 1 + [option.choice.slot for option in menu.options].index(best.slot)
        screen = session.send(f"{number}{best.id.removeprefix(f'route {best.slot + 1}')}")
    assert "Lesson passed." in words_in(screen.blocks) and "1. Reading a turn (passed)" in cli("learn").out


def test_drills_have_a_rating_of_their_own(cli, small):
    assert "Your drill rating is" in cli("drill", small, "--count", 2, typed="1\n1\n").out
    assert cli("stats", "--json").json["drill_rating"] != 1000


def test_a_drill_says_what_a_drop_would_change_by_the_numbers_that_it_shows(folder):
    session, moved = Session(folder), 0
    screen = session.begin(lambda: practise(session, Practice(story=load("rooftops"), theme="drop", size=6, seed=1)))
    while not screen.is_over:
        adviser, menu = session._dialogues[-1].adviser, next(b for b in screen.blocks[::-1] if isinstance(b, Menu))
        for number in map(int, re.findall(r"\d", "".join(line.partition(" will ")[2] for line in menu.drops))):
            plain = menu.options[number - 1].choice
            ways = (each for each in adviser.appraisal.values if each.plain == plain and not each.push)
            assert len({adviser.menus.foretold(adviser.state, each).their_route for each in ways}) > 1
            moved += plain.slot != number - 1
        screen = session.send("1")
    assert moved
