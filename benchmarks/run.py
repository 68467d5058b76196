"""The speed table: `python -m benchmarks.run [--runs N] [--beside GAME] [--storm SCRIPT]`.

It needs Linux and the test extras. GAME is the `chase-game` of another install, such as the last release.

Each figure is the median of whole processes, run in turn with what it is compared to. SCRIPT is any program that
takes a scenario's path and solves it with the Storm model checker; it runs under --storm-python.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import pexpect
import tomli_w

from benchmarks.games import recorded
from game.scenario.library import FLAGSHIP
from game.scenario.load import load
from game.store import record
from game.store.folder import Autosave

DATA = Path(__file__).parents[1] / "tests/data"
CASES, CASES_2, FAULTS, STORIES_2 = (DATA / name for name in ("cases", "cases2", "faults", "stories_2"))
WOODS = DATA / "cases3" / "three_woods.toml"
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


def in_a_terminal(*arguments, game=GAME, **more):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | more
    child = pexpect.spawn(game, list(map(str, arguments)), env=environment, dimensions=(200, 80), encoding="utf-8")
    child.delaybeforesend = child.delayafterread = None
    return child


def answered(child, line):
    start = perf_counter()
    child.sendline(line)
    child.expect_exact("\n")
    child.expect(PROMPT)
    return perf_counter() - start


def launch(story=FLAGSHIP, game=GAME):
    start = perf_counter()
    child = in_a_terminal("play", story, game=game)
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
        while not child.after.startswith(">"):
            answered(child, "")
        answered(child, "hint")
        answered(child, "yes")  # waits for the solver, as reading the opening would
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
    for game in recorded(kept, story, "quarry", "easy", games):
        Autosave(folder).write(game)
    record.write(folder, kept)


def row(work, measured, beside=""):
    print(f"| {work} | {measured} | {beside} |", flush=True)


def cost(result):
    return f"{result[0]:.2f} s, {result[1]:.0f} MB"


def cold(*command):
    """As `process`, with an empty cache each time."""

    def run():
        with tempfile.TemporaryDirectory() as empty:
            return process("env", f"CHASE_GAME_CACHE={empty}", *command)()

    return run


def times_the_floor(result, floor):
    return f"the floor: {floor[0]:.2f} s; {result[0] / floor[0]:.2g}×"


def ten_times_the_trails(scratch):
    """Or as many as a place may have."""
    data = tomllib.loads(WOODS.read_text())
    for place in data["places"].values():
        place["trails"] = (10 * place["trails"])[:50]
    (path := scratch / "three_woods_with_50_trails.toml").write_text(tomli_w.dumps(data))
    return path


def writing(args):
    place = next(iter(tomllib.loads(WOODS.read_text())["places"]))
    for command in (("lay", WOODS, place), ("balance", FLAGSHIP), ("balance", "salt_road"), ("map", "salt_road")):
        floor, ours = side_by_side(args.runs, process(*FLOOR), process(GAME, *command))
        row(f"`{command[0]}` on {Path(command[1]).stem}, warm", cost(ours), times_the_floor(ours, floor))


def comparing(args):
    """On the stories of 2.0, which both can read."""
    forest, salt = (STORIES_2 / f"{name}.toml" for name in (FLAGSHIP, "salt_road"))
    games, simulated = (GAME, args.beside), ("simulate", forest, "--games", 1000)
    commands = [("balance", forest), simulated, *((name, salt) for name in ("map", "proofread", "gallery"))]
    jobs = {f"`{each[0]}` on {each[1].stem}, warm": [process(game, *each) for game in games] for each in commands}
    jobs["`odds` on forest_escape, with an empty cache"] = [cold(game, "odds", forest) for game in games]
    jobs["launch of salt_road, warm"] = [partial(launch, salt, game) for game in games]
    for work, both in jobs.items():
        ours, theirs = side_by_side(args.runs, *both)
        row(work, f"{ours[0]:.2f} s", f"the other: {theirs[0]:.2f} s; {ours[0] / theirs[0]:.2g}×")


def solving(args, scratch):
    odds = [cold(GAME, "odds", CASES / "plain_long.toml", "--json")]
    storm = [process(args.storm_python, args.storm, CASES / "plain_long.toml")] if args.storm else []
    ours, *theirs = side_by_side(args.runs, *odds, *storm)
    row("`odds` on plain_long", cost(ours), *(f"Storm: {cost(each)}" for each in theirs))
    for case in (CASES / "full_forest.toml", WOODS, ten_times_the_trails(scratch), FLAGSHIP, "salt_road"):
        command = (GAME, "odds", case, "--json")
        floor, empty, warm = side_by_side(args.runs, process(*FLOOR), cold(*command), process(*command))
        row(f"`odds` on {Path(case).stem}, with an empty cache", cost(empty), times_the_floor(empty, floor))
        row("the same, with a warm one", cost(warm), times_the_floor(warm, floor))


def playing(args):
    jobs = (process(*FLOOR), launch, process(GAME, "--help"))
    floor, *results = side_by_side(3 * args.runs, *jobs)
    for work, result in zip((f"launch to the first prompt of `{FLAGSHIP}`", "`--help`"), results, strict=True):
        row(work, f"{result[0]:.2f} s", times_the_floor(result, floor))
    moves, endings, hints = ([1000 * each for each in times] for times in prompts(2 * args.runs))
    spread = f"median {median(moves):.0f} ms, 99% under {quantiles(moves, n=100, method='inclusive')[98]:.0f} ms"
    row("Enter to the next prompt, with the AI's move and the autosave", spread, f"{len(moves)} moves")
    row("the same at an ending, which updates the record", f"median {median(endings):.0f} ms")
    row("`hint`, with every value", f"median {median(hints):.0f} ms")
    row("the slowest of `salt_road`'s first 30 moves, after 20 s with an empty cache", f"{campaign() * 1000:.0f} ms")
    (simulated,) = side_by_side(min(args.runs, 3), process(GAME, "simulate", FLAGSHIP, "--games", SIMULATED, "--json"))
    row(f"`simulate {FLAGSHIP}`", f"{SIMULATED / simulated[0]:.0f} games a second", f"{SIMULATED:,} games")


def campaign():
    with tempfile.TemporaryDirectory() as empty:
        child = in_a_terminal("play", "salt_road", "--seed", 1, CHASE_GAME_CACHE=empty)
        child.expect(PROMPT)
        sleep(20)
        slowest = max(answered(child, "1" if child.after.startswith(">") else "") for _ in range(30))
        child.close(force=True)
    return slowest


def keeping(args, scratch):
    fill(folder := scratch / "thousand", 1000)
    os.environ["CHASE_GAME_SAVES"] = str(folder)
    names = ("saves", "review", "stats")
    for name, result in zip(names, side_by_side(args.runs, *(process(GAME, name) for name in names)), strict=True):
        row(f"`{name}`, with 1,000 games saved and on record", cost(result))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--storm", metavar="SCRIPT")
    parser.add_argument("--storm-python", default=sys.executable)
    parser.add_argument("--only", choices=("solving", "playing", "writing", "comparing", "keeping"))
    parser.add_argument("--beside", metavar="GAME")
    args = parser.parse_args()
    print("| work | measured | beside |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["CHASE_GAME_SAVES"] = str(scratch / "saves")
        os.environ["CHASE_GAME_CACHE"] = str(scratch / "cache")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game is compiled once
        parts = {"solving": lambda: solving(args, scratch), "playing": lambda: playing(args)}
        parts |= {"writing": lambda: writing(args), "comparing": lambda: args.beside and comparing(args)}
        for part, measure in (parts | {"keeping": lambda: keeping(args, scratch)}).items():
            if args.only in (None, part):
                measure()


if __name__ == "__main__":
    main()
