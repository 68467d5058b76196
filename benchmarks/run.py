"""The speed table: `python benchmarks/run.py [--runs N] [--storm SCRIPT]`. It needs Linux and the test extras.

Each figure is the median of whole processes, run in turn with what it is compared to. SCRIPT is any program that
takes a scenario's path and solves it with the Storm model checker; it runs under --storm-python.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import pexpect

from game.play.game import Game, Options
from game.scenario.library import FLAGSHIP, bundled_names
from game.scenario.load import load
from game.store import record, savefile

CASES = Path(__file__).parents[1] / "tests" / "data" / "cases"
GAME = str(Path(sys.executable).with_name("chase-game"))
FLOOR = [sys.executable, "-c", "import numpy, prompt_toolkit; from pydantic import BaseModel"]
# prompt_toolkit shows the cursor once it has drawn a prompt.
PROMPT = re.compile(r"(>|\[Enter\])[^\n]*?\x1b\[\?25h")
SIMULATED = 4000
# A child forked from this large process would start with this process's peak memory.
TIMER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def process(*command):
    """Something to run that gives its seconds and megabytes."""
    timed = [sys.executable, "-c", TIMER, *map(str, command)]
    return lambda: tuple(map(float, subprocess.run(timed, check=True, capture_output=True).stdout.split()))


def side_by_side(runs, *jobs):
    rounds = [[job() for job in jobs] for _ in range(runs + 1)][1:]  # the first warms the caches
    return [tuple(map(median, zip(*results, strict=True))) for results in zip(*rounds, strict=True)]


def in_a_terminal(*arguments):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(GAME, list(map(str, arguments)), env=environment, dimensions=(200, 80), encoding="utf-8")
    child.delaybeforesend = child.delayafterread = None
    return child


def answered(child, line):
    start = perf_counter()
    child.sendline(line)
    child.expect_exact("\n")
    child.expect(PROMPT)
    return perf_counter() - start


def launch():
    start = perf_counter()
    child = in_a_terminal("play", FLAGSHIP)
    child.expect(PROMPT)
    taken = perf_counter() - start
    child.close(force=True)
    return (taken,)


def prompts(games):
    """Seconds from Enter to the next prompt: after a move, at an ending, and for a hint."""
    moves, endings, hints = [], [], []
    for seed in range(games):
        child = in_a_terminal("play", FLAGSHIP, "--seed", seed)
        child.expect(PROMPT)
        answered(child, "hint")  # waits for the solver, as reading the opening would
        hints.append(answered(child, "hint"))
        for _ in range(3):
            while "Score:" not in child.before:
                asked = child.after.startswith(">")
                taken = answered(child, "1" if asked else "")
                (endings if "Score:" in child.before else moves).append(taken)
            while not child.after.startswith(">"):
                answered(child, "")
            answered(child, "again")
        child.close(force=True)
    return moves, endings, hints


def fill(folder, games):
    story, kept = load(FLAGSHIP), record.empty()
    folder.mkdir()
    for seed in range(games):
        game = Game(story, Options("quarry", seed))
        advance(game)
        while game.waiting:
            game.step(game.ai_choice(solution_for(game.rules), "easy", game.waiting))
            advance(game)
        kept.add(game, solution_for(game.rules), datetime.now(UTC))
        (folder / f"{seed}.toml").write_text(savefile.encode(game, autosave=True), encoding="utf-8")
    (folder / record.NAME).write_text(kept.model_dump_json(), encoding="utf-8")


def row(work, measured, beside, target):
    print(f"| {work} | {measured} | {beside} | {target} |", flush=True)


def cost(result):
    return f"{result[0]:.2f} s, {result[1]:.0f} MB"


def solving(args, scratch):
    odds = [process(GAME, "odds", CASES / "plain_long.toml", "--json")]
    storm = [process(args.storm_python, args.storm, CASES / "plain_long.toml")] if args.storm else []
    ours, *theirs = side_by_side(args.runs, *odds, *storm)
    beside = f"Storm: {cost(theirs[0])}; {theirs[0][0] / ours[0]:.1f} times faster" if theirs else "Storm not run"
    row("`odds` on plain_long", cost(ours), beside, "3 times faster, in less memory")

    forest, longer = CASES / "full_forest.toml", scratch / "longer.toml"
    longer.write_text(re.sub(r"(?m)^length = \d+", r"\g<0>0", forest.read_text()))
    jobs = [process(GAME, "odds", path, "--json") for path in (forest, longer)]
    floor, short, long = side_by_side(args.runs, process(*FLOOR), *jobs)
    row("`odds` on full_forest", cost(short), f"the floor: {floor[0]:.2f} s; {short[0] / floor[0]:.1f}×", "at most 3×")
    row("the same with every `length` × 10", cost(long), f"{long[0] / short[0]:.1f}× that", "at most 10×; under 200 MB")
    names = bundled_names()
    results = side_by_side(min(args.runs, 3), *(process(GAME, "odds", name, "--json") for name in names))
    slowest, name = max(zip(results, names, strict=True))
    row("`odds` on the slowest bundled story", cost(slowest), name, "about 3 s")


def playing(args):
    jobs = (process(*FLOOR), launch, process(GAME, "--help"), process(GAME, "--version"))
    floor, *results = (result[0] for result in side_by_side(3 * args.runs, *jobs))
    works = (f"launch to the first prompt of `{FLAGSHIP}`", "`--help`", "`--version`")
    for work, taken, target in zip(works, results, (1.5, 0.3, 0.3), strict=True):
        row(work, f"{taken:.2f} s", f"the floor: {floor:.2f} s; {taken / floor:.2f}×", f"at most {target}×")
    moves, endings, hints = ([1000 * each for each in times] for times in prompts(2 * args.runs))
    spread = f"median {median(moves):.0f} ms, 99% under {quantiles(moves, n=100, method='inclusive')[98]:.0f} ms"
    row(
        "Enter to the next prompt, with the AI's move and the autosave",
        spread,
        f"{len(moves)} moves",
        "99% under 30 ms",
    )
    row("the same at an ending, which updates the record", f"median {median(endings):.0f} ms", "", "")
    row("`hint`, with every value", f"median {median(hints):.0f} ms", "", "at once")
    (simulated,) = side_by_side(min(args.runs, 3), process(GAME, "simulate", FLAGSHIP, "--games", SIMULATED, "--json"))
    beside = f"{SIMULATED:,} games, the solve included"
    row(f"`simulate {FLAGSHIP}`", f"{SIMULATED / simulated[0]:.0f} games a second", beside, "500 a second")


def keeping(args, scratch):
    fill(folder := scratch / "thousand", 1000)
    os.environ["CHASE_GAME_SAVES"] = str(folder)
    jobs = (process(GAME, *command) for command in (["odds", FLAGSHIP], ["saves"], ["review"], ["stats"]))
    odds, saves, *coached = side_by_side(args.runs, *jobs)
    row("`saves`, with 1,000 saves", cost(saves), "", "about 1 s")
    for name, result in zip(("review", "stats"), coached, strict=True):
        row(
            f"`{name}`, with 1,000 games on record", cost(result), f"`odds`: {odds[0]:.2f} s", "about as long as `odds`"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--storm", metavar="SCRIPT")
    parser.add_argument("--storm-python", default=sys.executable)
    parser.add_argument("--only", choices=("solving", "playing", "keeping"))
    args = parser.parse_args()
    print("| work | measured | beside | target |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["CHASE_GAME_SAVES"] = str(scratch / "saves")
        parts = {"solving": lambda: solving(args, scratch), "playing": lambda: playing(args)}
        for part, measure in (parts | {"keeping": lambda: keeping(args, scratch)}).items():
            if args.only in (None, part):
                measure()


if __name__ == "__main__":
    main()
