"""The published page, in real Chromium."""

import json

import pytest

from game.cli.main import main
from game.web.runtime import PUBLIC_COPY
from tests.support.browser import NPM, PHONE, Visit, chromium, served
from tests.support.tools import SMALL

pytestmark = pytest.mark.skipif(not NPM, reason="the browser tests need Chromium and npm: .ci/run runs them")
MARKUP = '<img src=x onerror="window.owned=1"></title></script><b>$title &amp;'
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["publish", "forest_escape", "barrow_retreat", "last_bell", "salt_road", "--output", str(folder)]) == 0
    with served(folder) as url:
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
    page, first = reader.page, reader.choices
    assert "15% of the score" in page.inner_text("#controls") and reader.faults() == []
    reader.click(1)
    page.click("#undo")
    assert reader.choices == first and "turn 2" not in reader.story.lower()
    page.get_by_label("Push").check()
    reader.click(2)
    page.get_by_label("Drop the lantern").check()
    reader.click(1)
    lines, before, gap = ["2 push", "1 drop lantern"], reader.choices, page.inner_text(".rail")
    page.reload()
    assert reader.ready().choices == before and page.inner_text(".rail") == gap
    page.click("#hint")
    page.click("#hint")
    assert "What decides it" in reader.story
    page.get_by_role("button", name="Map").click()
    assert "you are here" in page.inner_text("#aside").lower() and reader.faults() == []
    page.keyboard.press("Escape")
    while not reader.is_over:
        reader.click(1)
        lines.append("1")
    assert_it_is_the_terminals_chase(cli, reader, "forest_escape", 7, lines)
    reader.click(2)
    reader.from_the_menu("Light or dark")
    assert page.locator(".chart svg").is_visible() and reader.faults() == []
    assert f"You started at {round(100 * cli('review', '--json').json['start'])}." in reader.story
    assert all(method == "GET" and url.startswith((shelf, PUBLIC_COPY, "blob:")) for method, url in reader.requests)


def test_a_quick_chase_by_typing_on_a_phone_whose_storage_is_full(cli, shelf, visit):
    reader, lines = visit(PHONE, NO_STORAGE).open(f"{shelf}barrow_retreat.html?seed=4"), []
    assert "storage is refused or full" in reader.page.inner_text("#warning") and reader.faults() == []
    reader.type("xyzzy plover")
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


def test_the_campaigns_first_chapter(cli, shelf, visit):
    reader, lines = visit(PHONE).open(f"{shelf}salt_road.html?seed=3"), []
    while "End of chapter 1" not in reader.story:
        reader.page.keyboard.press("1")
        lines.append("1")
    assert_it_is_the_terminals_chase(cli, reader, "salt_road", 3, lines)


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
        page.get_by_text("its numbers match no story").wait_for()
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
