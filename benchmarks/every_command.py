"""The slowest commands, typed commands and API calls on three sizes of story: `python -m benchmarks.every_command`.

Each is run once, after the story has been solved. The large story is three_woods ten times over, with prose.
"""

import os
import tempfile
import tomllib
from functools import partial
from pathlib import Path
from time import perf_counter

import tomli_w

from benchmarks.run import GAME, WOODS, process
from game.api import Chase, Scenario
from game.parser.commands import COMMANDS
from game.play.game import Game, Options
from game.scenario.load import load
from game.session.playing import Playing
from game.session.session import Session

OF_A_STORY = ("odds", "check", "balance", "map", "proofread", "gallery", "simulate", "drill", "add")
OF_A_SAVE = ("resume", "review", "replay", "transcript", "saves", "stats", "list")
SHOWN = 4


def ten_times_over(path):
    data = tomllib.loads(WOODS.read_text())
    woods, places = list(data["places"].values()), {}
    for at in range(10 * len(woods)):
        place, is_last = dict(woods[at % len(woods)]), at == 10 * len(woods) - 1
        place["exits"] = place["exits"] if is_last else [{"to": f"wood_{at + 1}", "gap": 14}]
        place["routes"] = [each for each in place["routes"] if each["kind"] != "rest"]  # or stamina would pile up
        place["ambience"] = [f"This is line {line} of wood {at}, where {{{{quarry}}}} hurry on." for line in range(300)]
        places[f"wood_{at}"] = place
    data["quarry"]["counters"]["alms"]["max"] = 1  # to keep it within the limit on positions
    path.write_text(tomli_w.dumps(data | {"places": places, "chase": data["chase"] | {"start": "wood_0"}}))
    return path


def timed(call):
    start = perf_counter()
    call()
    return perf_counter() - start


def commands(name, scratch):
    numbers = load(name).numbers
    place = next(key for key, each in numbers.places.items() if each.trails)
    calls = {"odds, cold": ("odds", name)} | {each: (each, name) for each in OF_A_STORY if each != "add" or "." in name}
    calls |= {"play --auto": ("play", name, "--auto", "--seed", 1), **{each: (each,) for each in OF_A_SAVE}}
    calls |= {"lay": ("lay", name, place), "find": ("find", name, next(iter(numbers.items)))}
    calls |= {"catalogue": ("catalogue", "de", "--story", name)}
    calls |= {"publish": ("publish", name, "--output", scratch / "site"), "new": ("new", scratch / "a", "--from", name)}
    return {key: process(GAME, *call)()[0] for key, call in calls.items()}


def typed(name, scratch):
    """Late in a chase, where there is most to tell again."""
    session, found = Session(scratch / "typed"), {}
    playing = Playing(session)
    session.begin(lambda: playing.begin(Game(load(name), Options("quarry", 1, auto=True))))
    session.begin(lambda: playing.begin(playing.game.branch(playing.game.decisions()[-2]), in_the_middle=True))
    for line in (*(each for each in COMMANDS if each not in ("quit", "undo")), "why 1", "undo", "1"):
        found[line] = timed(partial(session.send, line))
        session.start(playing)  # any question goes unanswered
    return found


def api(name, scratch):
    found = {"Scenario": timed(partial(Scenario, name))}
    chase = Chase(Scenario(name), 1, hunter="perfect")
    while chase.side:
        values = chase.values()
        best = max(values, key=values.get)
        calls = {"values": chase.values, "position": lambda: chase.position, "copy": chase.copy}
        for key, call in (
            calls | {"preview": partial(chase.preview, best), "choose": partial(chase.choose, best)}
        ).items():
            found[key] = max(found.get(key, 0), timed(call))
    return found


def main():
    print("| story | interface | the slowest, in seconds |\n|---|---|---|")
    for size in ("first_run", "forest_escape", "large"):
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            os.environ |= {"CHASE_GAME_SAVES": str(scratch / "saves"), "CHASE_GAME_CACHE": str(scratch / "cache")}
            name = str(ten_times_over(scratch / "large.toml")) if size == "large" else size
            for interface in (commands, typed, api):
                slowest = sorted(interface(name, scratch).items(), key=lambda each: -each[1])[:SHOWN]
                times = ", ".join(f"`{key}` {seconds:.2g}" for key, seconds in slowest)
                print(f"| {size} | {interface.__name__} | {times} |", flush=True)


if __name__ == "__main__":
    main()
