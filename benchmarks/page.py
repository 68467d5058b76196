"""The web page's speed and size: `python -m benchmarks.page [STORY]`.
 It needs Chromium, Playwright and CHASE_GAME_NPM,
as the browser tests do.

`--picture` draws the README's picture instead.
"""

import gzip
import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from threading import Thread

from playwright.sync_api import sync_playwright

from game.cli.main import main
from game.web.output import server_for

RUNS, GAMES = 5, 5
BARE = """<script type="module">
await (await import("./app/pyodide/pyodide.mjs")).loadPyodide();
document.body.append(Object.assign(document.createElement("button"), { className: "choice", textContent: "1" }));
</script><body>"""
# From the click to the frame after the one that shows its result.
MOVE = """async () => {
  const start = performance.now();
  document.querySelector(".choice").click();
  await new Promise((then) => requestAnimationFrame(() => setTimeout(then)));
  return performance.now() - start;
}"""


def opened(browser, url):
    """With storage and a cache of its own, at its first live choice."""
    page = browser.new_page(viewport={"width": 760, "height": 960}, reduced_motion="reduce")
    page.goto(url)
    page.wait_for_selector(".choice", timeout=90_000)
    return page


def cold_load(browser, url):
    page = opened(browser, url)
    taken = page.evaluate("performance.now()") / 1000
    page.close()
    return taken


def moves(browser, url):
    page, taken = opened(browser, f"{url}?seed=1"), []
    again = page.locator(".choice", has_text="Play again")
    for _ in range(GAMES):
        page.wait_for_timeout(2000)  # for reading the opening
        while not again.count():
            taken.append(page.evaluate(MOVE))
        again.first.click()
    return taken


def measure(browser, url, site):
    loads = [(cold_load(browser, f"{url}bare.html"), cold_load(browser, url)) for _ in range(RUNS)]
    bare, ours = map(median, zip(*loads, strict=True))
    print(f"| a cold load to the first live choice | {ours:.1f} s | Pyodide alone: {bare:.1f} s; {ours / bare:.1f}× |")
    taken = moves(browser, url)
    spread = f"median {median(taken):.0f} ms, 95% within {quantiles(taken, n=20)[18]:.0f} ms"
    print(f"| a click to the next frame | {spread} | {len(taken)} moves |")
    page = opened(browser, url)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => new URL(each.name).pathname)")
    own = (site / path[1:] for path in {*fetched, "/index.html"} if "pyodide" not in path)
    size = sum(len(gzip.compress(path.read_bytes())) for path in own if path.is_file()) / 1e6
    print(f"| fetched by the first choice, gzipped, Pyodide apart | {size:.2f} MB | |")


def picture(browser, url):
    page = opened(browser, f"{url}?seed=1")
    page.locator(".choice").nth(1).click()
    page.evaluate("scrollTo(0, 1e6)")
    page.mouse.move(0, 0)
    page.screenshot(path=Path(__file__).parents[1] / "docs" / "page.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        story = next((each for each in sys.argv[1:] if not each.startswith("-")), "forest_escape")
        main(["publish", story, "--output", name, "--runtime", f"{os.environ['CHASE_GAME_NPM']}/pyodide"])
        server = server_for(folder := Path(name), 0)
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        quiet = ["--disable-background-networking", "--disable-component-update"]
        launched = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        (folder / "bare.html").write_text(BARE, encoding="utf-8")
        picture(launched, address) if "--picture" in sys.argv else measure(launched, address, folder)
