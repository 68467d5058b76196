"""How a scenario plays: its odds, how much skill matters, and what perfect play makes use of."""

from typing import NamedTuple

from game.play.simulate import simulate
from game.rules import Routes
from game.rules.state import State
from game.solver import Progress, Solution
from game.solver.base import Forecast
from game.solver.policy import Habits

RANDOM_GAMES = 1000
NEVER = 1e-7  # a smaller share of games than this is rounding


class Use(NamedTuple):
    """Of an exit, an item or a tactic, under perfect play."""

    what: str
    times: float  # in an average chase
    verdict: str = ""


class Balance(NamedTuple):
    value: float
    forecast: Forecast
    skill: dict[str, float]  # the quarry's mean score when one side plays so, and the other perfectly
    uses: list[Use]
    by_gap: list[float]  # the value from each starting gap, from 1


def balance(solution: Solution, progress: Progress) -> Balance:
    rules, forecast = solution.rules, solution.forecast(progress=progress)
    habits = {"quarry lowest": Habits(quarry="lowest"), "quarry highest": Habits(quarry="highest")}
    habits["hunter follow"] = Habits(hunter="follow")
    skill = {name: solution.forecast(each, progress).score for name, each in habits.items()}
    for name, sides in (("quarry random", ("random", "perfect")), ("hunter random", ("perfect", "random"))):
        skill[name] = simulate(solution, RANDOM_GAMES, 0, *sides, progress).mean_score
    gaps = range(1, rules.scenario.outrun_at) if isinstance(rules, Routes) else ()
    by_gap = [solution.value(rules.roll(State("gap", 0, gap, rules.scenario.start), (gap,), [])) for gap in gaps]
    return Balance(solution.start_value(), forecast, skill, _uses(solution, forecast), by_gap)


def _verdict(taken: float, chances: float) -> str:
    if chances < NEVER:
        return "never comes up"
    verdicts = {"never right": NEVER, "seldom right": 0.01, "": 0.99, "nearly always right": 1 - NEVER}
    return next((verdict for verdict, most in verdicts.items() if taken < most * chances), "always right")


def _uses(solution: Solution, forecast: Forecast) -> list[Use]:
    scenario, counts, uses = solution.rules.scenario, forecast.counts, []
    routes = scenario.rules == "routes"
    for name, place in scenario.places.items() if routes else ():
        for slot, way in enumerate(place.exits):
            taken, chances = counts["exit", name, slot], counts["offered", name, slot]
            verdict = _verdict(taken, chances) if len(place.exits) > 1 else "the only way"
            uses.append(Use(f"exit {slot + 1} of {name}, to {way.outcome.to}", taken, verdict))
            if way.barrier and way.barrier.around is not None:
                around, crossed = counts["around", name, slot], counts["cross", name, slot]
                uses.append(
                    Use(f"hunter goes around exit {slot + 1} of {name}", around, _verdict(around, around + crossed))
                )
    for name, item in scenario.items.items():
        if item.side == "quarry" and (item.is_trick if routes else item.droppable and scenario.rules == "quick"):
            times = counts["drop", name]
            # A chase can end before there is any chance to drop it.
            uses.append(Use(f"drop {name}", times, "nearly always right" if times > 0.9 else _verdict(times, 1)))
    tactics = {
        "quarry pushes": (("push", "quarry"), scenario.start.stamina > 0 or counts["push", "quarry"] > 0),
        "hunter pushes": (("push", "hunter"), scenario.start.hunter_stamina > 0),
        "hunter cuts": (("cut",), scenario.detour is not None),
    }
    for what, (key, possible) in tactics.items():
        if routes and possible:
            uses.append(Use(what, counts[key], "never right" * (counts[key] < NEVER)))
    return uses
