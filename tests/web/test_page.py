"""The published page, in real Chromium."""

import json
import re
import shutil

import pytest

from game.cli.main import main
from game.parser.commands import COMMANDS
from game.web.runtime import PUBLIC_COPY
from tests.support.browser import NPM, PHONE, Visit, chromium, served
from tests.support.tools import DATA, ONES, SMALL

pytestmark = pytest.mark.skipif(not NPM, reason="the browser tests need Chromium and npm: .ci/run runs them")
MARKUP = '<img src=x onerror="window.owned=1"></title></script><b>$title &amp;'
CAUGHT = '[endings.caught]\ntext = "Got you."\n'  # so that it has a place in the gallery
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
    at_the_start = page.inner_text("#track")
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
    page.keyboard.press("Space")
    assert reader.is_over
    at_the_end = page.inner_text("#track")
    reader.click(2)
    reader.from_the_menu("Light or dark")
    page.keyboard.press("Escape")
    assert page.locator(".chart svg").is_visible() and reader.faults() == []
    assert f"You started at {round(100 * cli('review', '--json').json['start'])}." in reader.story
    assert "chase-game" not in reader.story and "--seed" not in reader.story
    reader.type("board")
    assert page.inner_text("#track") == at_the_start != at_the_end
    reader.type("done")
    assert page.inner_text("#track") == at_the_end
    reader.click(1)
    assert not reader.is_over and "Black Pines" in page.inner_text("#track")
    assert all(method == "GET" and url.startswith((shelf, PUBLIC_COPY, "blob:")) for method, url in reader.requests)


def test_every_command_can_be_typed_and_then_a_move_made(shelf, visit):
    reader = visit(PHONE).open(f"{shelf}first_run.html?seed=1")
    for name in COMMANDS:
        reader.type(name)
        reader.type("cancel" if name == "restore" else "no")
        assert reader.page.locator("#warning").is_hidden(), name
    with reader.page.expect_download() as download:
        reader.type("transcript run.md")
    assert download.value.suggested_filename == "run.md" and "`" not in reader.story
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
    trick, choice = (reader.page.locator(each).first.bounding_box() for each in (".trick", ".choice"))
    assert trick["y"] < choice["y"], "a drop is seen before a route can be tapped"
    reader.page.set_viewport_size({"width": 740, "height": 360})
    reader.page.locator(".choice").last.scroll_into_view_if_needed()
    assert 0 <= reader.page.locator(".rail").bounding_box()["y"] < 120


def test_progress_outlives_another_tab_cleared_storage_a_move_and_a_new_browser(shelf, site, visit, tmp_path):
    reader = visit().open(f"{shelf}last_bell.html?seed=1")
    (stale := reader.context.new_page()).goto(f"{shelf}last_bell.html")
    stale.wait_for_selector(".choice")
    reader.finish()
    stale.get_by_text("Play again").wait_for()
    stale.goto(shelf)
    stale.evaluate("localStorage.clear()")
    reader.page.wait_for_function("() => localStorage.length > 0")
    kept = reader.download("Download all my progress")
    shutil.copytree(site, site / "moved", ignore=shutil.ignore_patterns("moved"))
    reader.open(f"{shelf}moved/last_bell.html").from_the_menu("Endings")
    assert "Endings found: 1 of" in reader.page.inner_text("#aside")
    (newcomer := visit().open(f"{shelf}last_bell.html")).upload(kept, "Restore my progress")
    newcomer.page.get_by_text("has been restored").wait_for()
    assert newcomer.is_over
    newcomer.from_the_menu("Endings")
    assert "Endings found: 1 of" in newcomer.page.inner_text("#aside")


def test_a_reader_of_a_page_of_format_2_keeps_their_endings(shelf, visit):
    stored = (DATA / "page_format_2.json").read_text(encoding="utf-8")
    reader = visit(before=f"localStorage.length || Object.assign(localStorage, {stored})")
    reader.open(f"{shelf}forest_escape.html").from_the_menu("Endings")
    assert "Endings found: 1 of" in reader.page.inner_text("#aside")


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        ("**/*.wasm", {"status": 404}),
        ("**/*.wasm", {"path": NPM and NPM / "pyodide" / "pyodide.asm.wasm", "content_type": "text/plain"}),
        ("**/view.js", {"status": 404}),
        ("**/game.zip*", {"status": 404}),
    ],
)
def test_a_part_that_is_missing_or_wrongly_served_is_reported(browser, shelf, part, answer):
    reader = Visit(browser)
    reader.page.route(part, lambda route: route.fulfill(**answer, headers={"Access-Control-Allow-Origin": "*"}))
    assert "could not be loaded" in reader.open(f"{shelf}last_bell.html").page.inner_text("main")
    assert reader.page.locator("#loading").is_hidden()
    reader.context.close()


def test_a_sandboxed_frame_says_that_it_cannot_play(browser, shelf, site):
    (site / "framed.html").write_text('<iframe sandbox="allow-scripts" src="last_bell.html"></iframe>')
    (reader := Visit(browser)).page.goto(f"{shelf}framed.html")
    (frame := reader.page.frame_locator("iframe")).locator("#not-loaded").wait_for()
    assert frame.locator("#loading").is_hidden()
    reader.context.close()


def test_a_link_or_begin_asks_before_it_replaces_a_chase_and_says_what_is_wrong_with_it(shelf, visit):
    reader = visit().open(f"{shelf}first_run.html?seed=1&as=cat&ai=hard")
    assert "no side" in reader.story and "no level" in reader.story
    reader.click(1)
    under_way = reader.choices
    assert reader.open(f"{shelf}first_run.html?seed=2&as=Hunter").choices == ["Yes", "No"]
    reader.click(1)
    assert "as=hunter" in reader.page.get_attribute("#link", "href")
    for _ in range(3):
        reader.from_the_menu("Begin")
    reader.from_the_menu("Go back to a save")
    reader.click(1)
    assert reader.choices == under_way
    reader.from_the_menu("Begin")
    assert reader.choices == ["Yes", "No"]


def test_a_story_is_known_by_what_it_is_through_edits_and_beside_its_twin(cli, visit, folder, tmp_path):
    def published(**sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.toml").write_text(source.replace("Small", name) + CAUGHT, encoding="utf-8")
        assert cli("publish", *(tmp_path / f"{name}.toml" for name in sources), "--output", site).status == 0

    def endings():
        reader.from_the_menu("Endings")
        found = re.search(r"Endings found: (\d)", reader.page.inner_text("#aside"))[1]
        reader.page.keyboard.press("Escape")
        return int(found)

    site = tmp_path / "site"
    published(森=SMALL)
    cli("play", tmp_path / "森.toml", "--seed", 199, typed=ONES)
    with served(site) as url:
        (reader := visit().open(url)).upload(next(folder.glob("*.toml")))
        reader.page.get_by_text("Play again").wait_for()
        assert endings() == 1
        published(林=SMALL, 森='intro = "Fresh words."\n' + SMALL)
        assert reader.open(f"{url}story.html").page.title() == "林" and endings() == 0
        reader.open(f"{url}story_2.html").click(1)
        assert "Fresh words." in reader.story and endings() == 1
        reader.click(1)
        published(林=SMALL, 森=SMALL.replace("gap = 14", "gap = 13"))
        assert "numbers have changed" in reader.open(f"{url}story_2.html").story and endings() == 1
        reader.from_the_menu("Go back to a save")
        reader.click(1)
        assert reader.choices and reader.page.locator("#warning").is_hidden()
        assert "gap = 14" in reader.download("Download earlier chases").read_text(encoding="utf-8")


def test_a_story_in_arabic_runs_from_right_to_left_and_text_can_be_larger(cli, visit, tmp_path):
    (path := tmp_path / "story.toml").write_text('format = 3\nlanguage = "ar"\nintro = "مطاردة"\n' + SMALL, "utf-8")
    assert cli("publish", path, "--output", tmp_path / "site").status == 0
    with served(tmp_path / "site") as url:
        reader, style = visit(PHONE).open(url), "getComputedStyle(document.querySelector('.passage p'))"
        size = reader.page.evaluate(f"parseFloat({style}.fontSize)")
        reader.from_the_menu("Text size")
        assert reader.page.evaluate(f"[{style}.direction, parseFloat({style}.fontSize) > {size}]") == ["rtl", True]
        assert reader.faults() == []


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
