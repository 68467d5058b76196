"""Solved tables, kept by the scenario's numbers so that editing prose solves nothing again.

Nothing here is ever needed: a file that is missing, damaged or cannot be written only costs time.
"""

import json
import os
import sys
from array import array
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from weakref import WeakKeyDictionary

from game.rules import Rules
from game.solver import VERSION, Progress, Solution, quietly, solution_from, solve
from game.solver.forecast import Forecast
from game.solver.habits import PERFECT, Habits
from game.store.files import cache_folder, write_atomically

MOST_BYTES = 256 * 1024 * 1024
MOST_IN_MEMORY = 8
SUFFIXES = (".tables", ".forecast")

_keys: WeakKeyDictionary[Rules, str] = WeakKeyDictionary()
_recent: dict[str, Solution] = {}


def _in_order(value: object) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return [[key, _in_order(each)] for key, each in value.items()]
    return list(map(_in_order, value)) if isinstance(value, tuple) else value


def key_for(rules: Rules) -> str:
    if rules not in _keys:
        _keys[rules] = sha256(json.dumps([VERSION, sys.byteorder, _in_order(rules.numbers)]).encode()).hexdigest()[:32]
    return _keys[rules]


def sealed(key: str, content: bytes) -> bytes:
    return sha256(key.encode() + content).digest() + content


def _read(key: str, suffix: str) -> bytes | None:
    path = cache_folder() / (key + suffix)
    try:
        data = path.read_bytes() if path.is_file() and path.stat().st_size <= MOST_BYTES else b""
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return data[32:] if data == sealed(key, data[32:]) else None


def _write(key: str, suffix: str, content: bytes) -> None:
    folder = cache_folder()
    with suppress(OSError):
        write_atomically(folder / (key + suffix), sealed(key, content), durable=False)
        ours = (path for path in folder.iterdir() if path.suffix in SUFFIXES and len(path.stem) == len(key))
        room = MOST_BYTES
        for facts, path in sorted(((path.stat(), path) for path in ours), key=lambda each: -each[0].st_mtime):
            if (room := room - facts.st_size) < 0:
                path.unlink()


def solution_for(rules: Rules, progress: Progress = quietly) -> Solution:
    key = key_for(rules)
    solution = _recent.pop(key, None)
    if solution is None and (data := _read(key, ".tables")) is not None:
        solution = solution_from(rules, array("d", data))
    if solution is None:
        solution = solve(rules, progress)
        _write(key, ".tables", solution.tables.tobytes())
    _recent[key] = solution
    for stale in list(_recent)[:-MOST_IN_MEMORY]:
        _recent.pop(stale, None)
    return solution


def forecast_for(
    solution: Solution, habits: Habits = PERFECT, progress: Progress = quietly, study: bool = False
) -> Forecast:
    key = sha256(repr((key_for(solution.rules), *habits, study)).encode()).hexdigest()[:32]
    if (data := _read(key, ".forecast")) is not None:
        score, turns, endings, counts = json.loads(data)
        return Forecast(score, turns, defaultdict(float, endings), defaultdict(float, {tuple(k): n for k, n in counts}))
    made = solution.forecast(habits, progress, study)
    _write(key, ".forecast", json.dumps([made.score, made.turns, made.endings, list(made.counts.items())]).encode())
    return made
