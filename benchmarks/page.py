"""The web page's speed and size: `python -m benchmarks.page`. It needs what the browser tests do.

`--picture` draws the README's picture instead.
"""

import gzip
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from game.cli.main import main
from tests.support.browser import NPM, Visit, chromium, served

RUNS, GAMES = 5, 8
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


def cold_load(browser, url):
    reader = Visit(browser).open(url)
    taken = reader.page.evaluate("performance.now()") / 1000
    reader.context.close()
    return taken


def moves(browser, url):
    reader, taken = Visit(browser).open(f"{url}?seed=1"), []
    for _ in range(GAMES):
        reader.page.wait_for_timeout(2000)  # for reading the opening
        while not reader.is_over:
            taken.append(reader.page.evaluate(MOVE))
        reader.click(1)
    return taken


def measure(browser, url, site):
    loads = [(cold_load(browser, f"{url}bare.html"), cold_load(browser, url)) for _ in range(RUNS)]
    bare, ours = map(median, zip(*loads, strict=True))
    print(f"| a cold load to the first live choice | {ours:.1f} s | Pyodide alone: {bare:.1f} s; {ours / bare:.1f}× |")
    taken = moves(browser, url)
    spread = f"median {median(taken):.0f} ms, 95% within {quantiles(taken, n=20)[18]:.0f} ms"
    print(f"| a click to the next frame | {spread} | {len(taken)} moves |")
    sizes = {"pyodide": 0, "wheels": 0, "own": 0}
    for path in filter(Path.is_file, site.rglob("*")):
        sizes[path.parent.name if path.parent.name in sizes else "own"] += len(gzip.compress(path.read_bytes())) / 1e6
    print("| the site, gzipped | {own:.1f} MB | Pyodide: {pyodide:.1f} MB; wheels: {wheels:.1f} MB |".format(**sizes))


def picture(browser, url):
    reader = Visit(browser, {"width": 760, "height": 900}).open(f"{url}?seed=7")
    reader.click(2)
    reader.page.mouse.move(0, 0)
    reader.page.screenshot(path=Path(__file__).parents[1] / "docs" / "page.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, chromium() as launched, served(folder := Path(name)) as address:
        main(["publish", "forest_escape", "--output", name, "--runtime", str(NPM / "pyodide")])
        (folder / "bare.html").write_text(BARE, encoding="utf-8")
        picture(launched, address) if "--picture" in sys.argv else measure(launched, address, folder)
