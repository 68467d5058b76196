"""Solved tables, kept by the scenario's numbers so that editing prose solves nothing again."""

import json
import sys
from collections import defaultdict
from itertools import accumulate, pairwise
from weakref import WeakKeyDictionary

from game import cache
from game.rules import Rules
from game.solver import VERSION, Progress, Solution, forecast, quietly, solution_from, solve
from game.solver.forecast import Forecast
from game.solver.policies import PERFECT, Policies
from game.solver.sheets import Sheets

MOST_IN_MEMORY = 12


_keys: WeakKeyDictionary[Rules, str] = WeakKeyDictionary()
_recent: dict[str, Solution] = {}


def key_for(rules: Rules) -> str:
    if rules not in _keys:
        _keys[rules] = cache.key(json.dumps([VERSION, sys.byteorder, cache.in_order(rules.numbers)]))
    return _keys[rules]


def _packed(solution: Solution) -> bytes:
    sheets = {name: sheet.packed() for name, sheet in solution.sheets.items()}
    return b"".join([json.dumps({name: len(each) for name, each in sheets.items()}).encode(), b"\n", *sheets.values()])


def _unpacked(data: bytes) -> Sheets:
    start = data.index(b"\n") + 1
    sizes = json.loads(data[:start])
    ends = dict(zip(sizes, pairwise(accumulate(sizes.values(), initial=start)), strict=True))
    return Sheets(lambda name: data[slice(*ends[name])], sizes)


def _remembered(rules: Rules, solution: Solution | None) -> Solution | None:
    if solution:
        _recent[key_for(rules)] = solution
    for stale in list(_recent)[:-MOST_IN_MEMORY]:
        _recent.pop(stale, None)
    return solution


def stored_solution(rules: Rules) -> Solution | None:
    solution = _recent.pop(key_for(rules), None)
    if solution is None and (data := cache.read(key_for(rules), ".tables")) is not None:
        solution = solution_from(rules, _unpacked(data))
    return _remembered(rules, solution)


def solution_for(rules: Rules, progress: Progress = quietly) -> Solution:
    if (solution := stored_solution(rules)) is None:
        solution = solve(rules, progress)
        cache.write(key_for(rules), ".tables", _packed(solution))
        _remembered(rules, solution)
    return solution


def forecast_for(
    solution: Solution, policies: Policies = PERFECT, progress: Progress = quietly, study: bool = False
) -> Forecast:
    key = cache.key(key_for(solution.rules), *policies, str(study))
    if (data := cache.read(key, ".forecast")) is not None:
        score, turns, endings, counts = json.loads(data)
        return Forecast(score, turns, defaultdict(float, endings), defaultdict(float, {tuple(k): n for k, n in counts}))
    made = forecast(solution, policies, progress, study)
    cache.write(
        key, ".forecast", json.dumps([made.score, made.turns, made.endings, list(made.counts.items())]).encode()
    )
    return made
