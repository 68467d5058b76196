"""Many chases between two policies, through the real engine."""

from collections import Counter
from typing import NamedTuple

from game.play.dice import number
from game.play.run import Run
from game.solver import Progress, Solution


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


def simulate(
    solution: Solution, games: int, seed: int, quarry: str, hunter: str, progress: Progress | None = None
) -> Simulation:
    endings: Counter[str] = Counter()
    scores = squares = turns = brief = 0.0
    for index in range(games):
        if progress:
            progress(index, games)
        end = play_out(solution, number(f"game|{seed}|{index}") >> 1, quarry, hunter).state
        score = solution.rules.score(end)
        endings[end.ending or ""] += 1
        brief += end.turn <= 3
        scores, squares, turns = scores + score, squares + score * score, turns + end.turn
    mean = scores / games
    error = (max(squares / games - mean * mean, 0.0) / games) ** 0.5
    shares = {name: endings[name] / games for name in solution.rules.numbers.scores}
    return Simulation(games, mean, error, turns / games, shares, brief / games)
