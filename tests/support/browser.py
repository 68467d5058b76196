"""A published site in real Chromium. CHASE_GAME_NPM names a node_modules folder with pyodide and axe-core in it."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from game.web.output import server_for
from game.web.runtime import PUBLIC_COPY

NPM = Path(os.environ["CHASE_GAME_NPM"]) if os.environ.get("CHASE_GAME_NPM") else None
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1100, "height": 860}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@contextmanager
def firefox():
    from selenium import webdriver

    os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    for quiet in ("toolkit.telemetry.enabled", "network.captive-portal-service.enabled", "app.normandy.enabled"):
        options.set_preference(quiet, False)
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        driver.implicitly_wait(90)
        yield driver


@contextmanager
def served(folder):
    with server_for(folder, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Visit:
    """One reader, with storage of their own. Requests for Pyodide's public copy are met from the npm package."""

    def __init__(self, browser, size=DESKTOP, before=""):
        self.context = browser.new_context(viewport=size, reduced_motion="reduce")
        self.context.route(f"{PUBLIC_COPY}*", self._runtime)
        self.context.add_init_script(before)
        self.page, self.requests, self.errors = self.context.new_page(), [], []
        self.page.set_default_timeout(90_000)
        self.page.on("request", lambda request: self.requests.append((request.method, request.url)))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    @staticmethod
    def _runtime(route):
        name = route.request.url.rpartition("/")[2]
        kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(Path(name).suffix)
        route.fulfill(path=NPM / "pyodide" / name, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector(".choice, #not-loaded:visible")
        return self

    @property
    def story(self):
        return " ".join(self.page.inner_text("#story").split())

    @property
    def choices(self):
        return self.page.locator(".choice .label").all_inner_texts()

    @property
    def is_over(self):
        return "Play again" in self.choices

    def click(self, number):
        self.page.wait_for_timeout(400)  # any sooner would be the second half of a double tap
        self.page.locator(".choice").nth(number - 1).click()

    def finish(self):
        while not self.is_over:
            self.page.keyboard.press("1")

    def type(self, line):
        self.page.fill("#line", line)
        self.page.keyboard.press("Enter")

    def from_the_menu(self, label):
        self.page.click("#more")
        self.page.locator("#menu").get_by_role("button", name=label, exact=True).click()

    def download(self, label):
        with self.page.expect_download() as download:
            self.from_the_menu(label)
        return Path(download.value.path())

    def upload(self, path, label="Open a save"):
        with self.page.expect_file_chooser() as chooser:
            self.from_the_menu(label)
        chooser.value.set_files(path)

    def faults(self):
        """What axe calls serious, and any sideways scrolling."""
        self.page.evaluate((NPM / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({ preload: false })")["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ]
        return serious + ["too wide"] * self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
