"""The published page, in real Chromium."""

import json
import re
import shutil

import pytest

from game.cli.main import main
from game.parser.commands import COMMANDS
from game.web.runtime import PUBLIC_COPY
from tests.support.browser import NPM, PHONE, Visit, chromium, served
from tests.support.tools import DATA, SMALL

pytestmark = pytest.mark.skipif(not NPM, reason="the browser tests need Chromium and npm: .ci/run runs them")
MARKUP = '<img src=x onerror="window.owned=1"></title></script><b>$title &amp;'
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["publish", "forest_escape", "barrow_retreat", "last_bell", "first_run", "--output", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def shelf(site):
    with served(site) as url:
        yield url


@pytest.fixture
def visit(browser):
    visits = []

    def new(*arguments, **options):
        visits.append(Visit(browser, *arguments, **options))
        return visits[-1]

    yield new
    for each in visits:
        each.context.close()
    assert [each.errors for each in visits] == [[]] * len(visits)


def assert_it_is_the_terminals_chase(cli, reader, story, seed, lines):
    cli("play", story, "--seed", seed, typed="".join(f"{line}\n" for line in lines))
    assert reader.download("Download the transcript").read_text(encoding="utf-8") == cli("transcript").out
    paragraphs = reader.page.locator("#story .passage p").all_inner_texts()
    told = cli("transcript").words
    assert len(paragraphs) > 3 and all(" ".join(each.split()) in told for each in paragraphs)


def test_a_chase_by_clicks_with_a_reload_in_the_middle_and_a_review(cli, shelf, visit):
    reader = visit().open(f"{shelf}?story=forest_escape&seed=7")
    page, first, gap = reader.page, reader.choices, reader.page.inner_text(".rail")
    assert reader.faults() == []
    reader.click(1)
    page.click("#undo")
    assert (reader.choices, page.inner_text(".rail")) == (first, gap)
    page.locator(".spot:not(.next)").last.click()
    assert "%" in page.inner_text("#aside")
    page.keyboard.press("Escape")
    page.get_by_label("Drop the pelt").check()
    page.click("#hint")
    page.click("#hint")
    assert " is best, by " in reader.story and page.get_by_label("Drop the pelt").is_checked()
    page.get_by_label("Drop the pelt").uncheck()
    page.locator(".spot.next").first.click()
    lines, before, gap = ["1"], reader.choices, page.inner_text(".rail")
    page.reload()
    assert reader.ready().choices == before and page.inner_text(".rail") == gap
    page.keyboard.press("m")
    assert "you are here" in page.inner_text("#aside").lower() and reader.faults() == []
    page.keyboard.press("Escape")
    while not reader.is_over:
        page.keyboard.press("1")
        lines.append("1")
    assert_it_is_the_terminals_chase(cli, reader, "forest_escape", 7, lines)
    assert "Play the other side" in reader.choices and page.locator("#onward a").is_visible()
    reader.click(2)
    reader.from_the_menu("Light or dark")
    page.keyboard.press("Escape")
    assert page.locator(".chart svg").is_visible() and reader.faults() == []
    assert f"You started at {round(100 * cli('review', '--json').json['start'])}." in reader.story
    assert all(method == "GET" and url.startswith((shelf, PUBLIC_COPY, "blob:")) for method, url in reader.requests)


def test_every_command_can_be_typed_and_then_a_move_made(shelf, visit):
    reader = visit(PHONE).open(f"{shelf}first_run.html?seed=1")
    for name in COMMANDS:
        reader.type(name)
        reader.type("cancel" if name == "restore" else "no")
        assert reader.page.locator("#warning").is_hidden(), name
    reader.type("1")
    reader.page.reload()
    assert reader.ready().page.locator("#story .echo").count() >= 1


def test_a_double_tap_is_one_move_and_space_is_none(shelf, visit):
    reader = visit(PHONE).open(f"{shelf}forest_escape.html?seed=7")
    reader.page.locator(".choice").first.scroll_into_view_if_needed()
    box = reader.page.locator(".choice").first.bounding_box()
    reader.page.mouse.click(box["x"] + 50, box["y"] + 9)
    reader.page.evaluate("document.querySelector('.choice').dispatchEvent(new MouseEvent('click', { detail: 2 }))")
    reader.page.keyboard.press("Space")
    assert reader.page.locator("#story .echo").count() == 1


def test_progress_outlives_another_tab_cleared_storage_a_move_and_a_new_browser(shelf, site, visit, tmp_path):
    reader = visit().open(f"{shelf}last_bell.html?seed=1")
    (stale := reader.context.new_page()).goto(f"{shelf}last_bell.html")
    stale.wait_for_selector(".choice")
    reader.finish()
    stale.get_by_text("Play again").wait_for()
    stale.close()
    reader.page.evaluate("localStorage.clear(); dispatchEvent(new Event('pageshow'))")
    kept = reader.download("Download all my progress")
    shutil.copytree(site, site / "moved", ignore=shutil.ignore_patterns("moved"))
    reader.open(f"{shelf}moved/last_bell.html").from_the_menu("Endings")
    assert "Endings found: 1 of" in reader.page.inner_text("#aside")
    (newcomer := visit().open(f"{shelf}last_bell.html")).upload(kept, "Restore my progress")
    newcomer.page.get_by_text("has been restored").wait_for()
    newcomer.from_the_menu("Endings")
    assert "Endings found: 1 of" in newcomer.page.inner_text("#aside")


def test_a_reader_of_a_page_of_format_2_keeps_their_endings(shelf, visit):
    stored = (DATA / "page_format_2.json").read_text(encoding="utf-8")
    reader = visit(before=f"localStorage.length || Object.assign(localStorage, {stored})")
    reader.open(f"{shelf}forest_escape.html").from_the_menu("Endings")
    assert "Endings found: 1 of" in reader.page.inner_text("#aside")


@pytest.mark.parametrize("part", ["**/*.wasm", "**/view.js", "**/game.zip*"])
def test_a_missing_part_is_reported(browser, shelf, part):
    reader = Visit(browser)
    reader.page.route(part, lambda route: route.fulfill(status=404, headers={"Access-Control-Allow-Origin": "*"}))
    assert "could not be loaded" in reader.open(f"{shelf}last_bell.html").page.inner_text("main")
    assert reader.page.locator("#loading").is_hidden()
    reader.context.close()


def test_a_link_to_no_story_says_so(shelf, visit):
    (reader := visit()).page.goto(f"{shelf}?story=nothing")
    assert "not here" in reader.page.inner_text("main")


def test_the_spanish_tutorial_has_no_english_and_an_english_page_loads_no_spanish(shelf, visit):
    reader = visit(PHONE).open(f"{shelf}first_run.es.html?seed=1")
    for line in ("pista", "sí", "pista", "izquierda"):
        reader.type(line)
    for _ in range(30):
        if reader.page.locator("#onward").is_hidden():
            reader.type("1")
    reader.type("repasar")
    assert reader.page.get_attribute("html", "lang") == "es" and reader.page.locator(".chart").count()
    assert not re.findall(r"\b(the|you|and|of|is|gap|with|turn)\b", reader.page.text_content("body"), re.IGNORECASE)
    assert not [url for _, url in visit().open(f"{shelf}first_run.html").requests if re.search(r"\bes\.", url)]


def test_a_quick_chase_by_typing_on_a_phone_whose_storage_is_full(cli, shelf, visit):
    reader, lines = visit(PHONE, NO_STORAGE).open(f"{shelf}barrow_retreat.html?seed=4"), []
    assert "storage is refused or full" in reader.page.inner_text("#warning") and reader.faults() == []
    reader.type("quit")
    assert "not keeping your place" in reader.story
    while not reader.is_over:
        reader.type(line := reader.choices[0].lower())
        lines.append(line)
    assert_it_is_the_terminals_chase(cli, reader, "barrow_retreat", 4, lines)


def test_a_save_chase_by_keyboard_alone_keeps_its_ending(cli, shelf, visit):
    reader = visit(PHONE).open(f"{shelf}last_bell.html?seed=1")
    while not reader.page.evaluate("document.activeElement.matches('.choice')"):
        reader.page.keyboard.press("Tab")
    reader.page.keyboard.press("Enter")
    assert reader.is_over and reader.page.get_attribute("#story", "aria-live") == "polite"
    assert_it_is_the_terminals_chase(cli, reader, "last_bell", 1, ["1"])
    reader.page.keyboard.press("1")
    assert not reader.is_over
    reader.page.reload()
    reader.ready().from_the_menu("Endings")
    assert "Endings found: 1 of" in reader.page.inner_text("#aside")


def test_markup_stays_text_and_saves_go_both_ways_on_a_site_that_stands_alone(cli, browser, visit, folder, tmp_path):
    words, path, site = json.dumps(MARKUP), tmp_path / "odd.toml", tmp_path / "site"
    source = SMALL.replace('"Small"', f"{words}\nintro = {words}\nblurb = {words}")
    path.write_text(source.replace("items.venison]", f"items.{words}]"), encoding="utf-8")
    assert cli("publish", path, "--output", site, "--runtime", NPM / "pyodide").status == 0
    cli("play", "last_bell", typed="save other\n")
    cli("play", path, "--seed", 199, typed="1\nsave mine\n")
    with served(site) as url:
        reader = visit().open(url)
        page = reader.page
        assert page.title() == MARKUP and MARKUP in reader.story and MARKUP in page.inner_text("#controls")
        reader.upload(folder / "other.toml")
        page.get_by_text("a save of another story").wait_for()
        reader.upload(folder / "mine.toml")
        page.get_by_role("heading", name="turn 2").wait_for()
        page.get_by_label("Drop").check()
        reader.click(1)
        assert page.evaluate("[window.owned, document.querySelectorAll('img, #story b').length]") == [None, 0]
        assert all(each.startswith((url, "blob:")) for _, each in reader.requests)
        save = reader.download("Download a save")
    assert cli("resume", save).status == 0 and "and drop" in cli("transcript", save).words
    (page := browser.new_page()).goto((site / "index.html").as_uri())
    assert page.get_by_text("http.server").is_visible() and MARKUP in page.inner_text("#story")
