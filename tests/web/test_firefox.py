"""The main things that a reader does, in real Firefox."""

import shutil
import time

import pytest

from tests.support.browser import NPM, firefox, served

pytestmark = pytest.mark.skipif(
    not (NPM and shutil.which("geckodriver")), reason="this needs Firefox, geckodriver and npm: .ci/run runs it"
)


def test_commands_a_double_tap_a_reload_and_an_ending(cli, tmp_path):
    from selenium.webdriver import ActionChains, Keys

    assert cli("publish", "first_run", "--output", tmp_path / "site", "--runtime", NPM / "pyodide").status == 0
    with served(tmp_path / "site") as url, firefox() as driver:

        def find(selector):
            return driver.find_element("css selector", selector)

        def moves():
            return driver.execute_script("return document.querySelectorAll('#story .echo').length")

        driver.get(f"{url}first_run.html?seed=1")
        driver.execute_script("arguments[0].scrollIntoView({ behavior: 'instant', block: 'center' })", find(".choice"))
        ActionChains(driver).double_click(find(".choice")).send_keys(" ").perform()
        time.sleep(0.5)
        assert moves() == 1
        for line in ("dice", "hint", "yes", "hint", "map"):
            find("#line").send_keys(line, Keys.ENTER)
        before = find("#controls").text
        driver.execute_script("localStorage.clear(); dispatchEvent(new Event('pageshow'))")
        driver.refresh()
        assert find(".choice") and find("#controls").text == before
        for _ in range(30):
            if not find("#onward").is_displayed():
                find("#line").send_keys("1", Keys.ENTER)
        assert "Score" in find("#story").text and not find("#warning").is_displayed()


def test_going_back_to_a_page_that_was_kept_in_memory_erases_no_ending(cli, tmp_path):
    assert cli("publish", "last_bell", "--output", tmp_path / "site", "--runtime", NPM / "pyodide").status == 0
    with served(tmp_path / "site") as url, firefox() as driver:

        def click(selector):
            driver.execute_script("arguments[0].click()", driver.find_element("css selector", selector))

        driver.get(url)
        driver.find_element("css selector", ".choice")
        driver.execute_script("window.wasKept = true")
        driver.get(f"{url}index.html")
        click(".choice")
        driver.back()
        assert (
            driver.execute_script("return window.wasKept")
            and "Play again" in driver.find_element("id", "controls").text
        )
        click(".choice")
        click("[data-look=gallery]")
        assert "Endings found: 1 of" in driver.find_element("id", "aside").text
