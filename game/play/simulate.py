"""Many chases between two policies, through the real engine."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.play.dice import number
from game.play.run import Run
from game.solver import Progress, Solution, quietly


class Simulation(NamedTuple):
    games: int
    mean_score: float
    standard_error: float
    mean_turns: float
    endings: dict[str, float]
    within_three_turns: float


def play_out(solution: Solution, seed: int, quarry: str, hunter: str) -> Run:
    run = Run(solution.rules, seed)
    while decision := run.settle():
        run.step(run.ai_choice(solution, quarry if decision.side == "quarry" else hunter, decision))
    return run


class Result(NamedTuple):
    ending: str
    score: float
    turns: int


def result_of(solution: Solution, seed: int, quarry: str, hunter: str, index: int) -> Result:
    """Each game has dice of its own, so they can be played in any order."""
    end = play_out(solution, number(f"game|{seed}|{index}") >> 1, quarry, hunter).state
    return Result(end.ending or "", solution.rules.score(end), end.turn)


def simulate(
    solution: Solution, games: int, seed: int, quarry: str, hunter: str, progress: Progress = quietly
) -> Simulation:
    return summed_up(solution, map(partial(result_of, solution, seed, quarry, hunter), range(games)), games, progress)


def summed_up(solution: Solution, results: Iterable[Result], games: int, progress: Progress) -> Simulation:
    endings: Counter[str] = Counter()
    scores = squares = turns = brief = 0.0
    for index, (ending, score, turn) in enumerate(results):
        progress(index, games)
        endings[ending] += 1
        brief += turn <= 3
        scores, squares, turns = scores + score, squares + score * score, turns + turn
    mean = scores / games
    error = (max(squares / games - mean * mean, 0.0) / games) ** 0.5
    shares = {name: endings[name] / games for name in solution.rules.numbers.scores}
    return Simulation(games, mean, error, turns / games, shares, brief / games)
