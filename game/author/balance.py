"""How a scenario plays: its odds, how much skill matters, and what perfect play makes use of."""

from typing import NamedTuple

from game.author.dilemmas import RouteStudy, routes_studied
from game.author.graph import only_talk
from game.play.simulate import simulate
from game.rules.routes import Routes
from game.rules.state import State
from game.scenario.story import Story
from game.solver import Progress, Solution, quietly
from game.solver.forecast import Forecast
from game.solver.habits import PERFECT, Habits
from game.store.solved import forecast_for

RANDOM_GAMES = 1000
NEVER = 1e-7  # a smaller share of games than this is rounding
HABITS = {
    "quarry lowest": Habits(quarry="lowest"),
    "quarry highest": Habits(quarry="highest"),
    "hunter follow": Habits(hunter="follow"),
}


class Use(NamedTuple):
    """Of an exit, an item or a tactic, under perfect play."""

    what: str
    times: float  # in an average chase
    verdict: str = ""


class Standards(NamedTuple):
    """What makes a routes story's choices worth making. All are exact."""

    over_widest: float
    over_narrowest: float
    turns_by_gap: float
    routes: list[RouteStudy]
    dilemma_kinds: list[str]
    never_taken: list[str]  # routes
    never_best: list[str]  # landmarks and exits, but not those that the coach leaves alone
    ends_early: float  # the share of perfect games that end before the last chapter


class Balance(NamedTuple):
    value: float
    forecast: Forecast
    skill: dict[str, float]  # the quarry's mean score when one side plays so, and the other perfectly
    uses: list[Use]
    by_gap: list[float]  # the value from each starting gap, from 1
    standards: Standards | None


def standards(story: Story, solution: Solution, progress: Progress = quietly) -> Standards:
    study, value, numbers = forecast_for(solution, PERFECT, progress, study=True), solution.start_value(), story.numbers
    counts, routes = study.counts, routes_studied(story, study)
    never_best = [
        f"{each.route} in {each.place}"
        for each in routes
        if each.is_landmark and not each.secret and each.offers * each.best < NEVER
    ]
    for name, place in numbers.places.items():
        for slot in (
            range(len(place.exits)) if place.chosen_by != "dice" and not story.file.places[name].conscience else ()
        ):
            is_graded = not (story.file.exit(name, slot).secret or only_talk(story, name, slot))
            never_best += [f"exit {slot + 1} of {name}"] * (
                is_graded and counts["best", name, slot] < NEVER <= counts["place", name]
            )
    last = story.chapters[-1:]
    in_last = (
        {ahead for name in numbers.places if story.heading_at(name) in last for ahead in numbers.ahead_of(name)}
        if story.chapters
        else numbers.places
    )
    return Standards(
        over_widest=value - forecast_for(solution, Habits(quarry="widest"), progress).score,
        over_narrowest=forecast_for(solution, Habits(hunter="narrowest"), progress).score - value,
        turns_by_gap=counts["turns by gap",] / (counts["route turns",] or 1),
        routes=[each for each in routes if each.kind or each.is_landmark],
        dilemma_kinds=sorted({each.kind for each in routes if each.is_true}),
        never_taken=[
            f"{each.route} in {each.place}" for each in routes if each.offers * each.taken < NEVER <= each.offers
        ],
        never_best=never_best,
        ends_early=sum(counts["end", name] for name in numbers.places if name not in in_last),
    )


def balance(story: Story, solution: Solution, progress: Progress) -> Balance:
    rules, value, found, by_gap = story.rules, solution.start_value(), None, []
    forecast = forecast_for(solution, PERFECT, progress, study=True)
    skill = {name: forecast_for(solution, each, progress).score for name, each in HABITS.items()}
    for name, sides in (("quarry random", ("random", "perfect")), ("hunter random", ("perfect", "random"))):
        skill[name] = simulate(solution, RANDOM_GAMES, 0, *sides, progress).mean_score
    if isinstance(rules, Routes):
        found = standards(story, solution, progress)
        skill |= {"quarry widest": value - found.over_widest, "hunter narrowest": value + found.over_narrowest}
        gaps = range(1, rules.numbers.outrun_at)
        by_gap = [solution.value(rules.roll(State("gap", 0, gap, rules.numbers.start), (gap,), [])) for gap in gaps]
    return Balance(value, forecast, skill, uses_in(story, forecast), by_gap, found)


def _verdict(taken: float, chances: float) -> str:
    if chances < NEVER:
        return "never comes up"
    verdicts = {"never right": NEVER, "seldom right": 0.01, "": 0.99, "nearly always right": 1 - NEVER}
    return next((verdict for verdict, most in verdicts.items() if taken < most * chances), "always right")


def _exit_verdict(story: Story, forecast: Forecast, name: str, slot: int) -> str:
    place, counts = story.numbers.places[name], forecast.counts
    if only_talk(story, name, slot):
        return "changes only prose"
    if len(place.exits) == 1:
        return "the only way"
    if place.chosen_by == "dice":
        return "left to the dice"
    taken, alone = counts["exit", name, slot], counts["alone", name, slot]
    chances = counts["offered", name, slot] - alone
    if chances < NEVER <= alone:
        return "the only way on offer"
    verdict = _verdict(taken - alone, chances)
    return "as good as another" if verdict == "never right" and counts["best", name, slot] - alone >= NEVER else verdict


def uses_in(story: Story, forecast: Forecast) -> list[Use]:
    numbers, counts, uses = story.numbers, forecast.counts, []
    routes = numbers.rules == "routes"
    for name, place in numbers.places.items() if routes else ():
        for slot, way in enumerate(place.exits):
            taken = counts["exit", name, slot]
            verdict = _exit_verdict(story, forecast, name, slot)
            uses.append(Use(f"exit {slot + 1} of {name}, to {way.outcome.to}", taken, verdict))
            if way.barrier and way.barrier.around is not None:
                around, crossed = counts["around", name, slot], counts["cross", name, slot]
                uses.append(
                    Use(f"hunter goes around exit {slot + 1} of {name}", around, _verdict(around, around + crossed))
                )
    for name, item in numbers.items.items():
        if item.side == "quarry" and (item.is_trick if routes else item.droppable and numbers.rules == "quick"):
            times = counts["drop", name]
            # A chase can end before there is any chance to drop it.
            uses.append(Use(f"drop {name}", times, "nearly always right" if times > 0.9 else _verdict(times, 1)))
    tactics = {
        "quarry pushes": (("push", "quarry"), numbers.start.stamina > 0 or counts["push", "quarry"] > 0),
        "hunter pushes": (("push", "hunter"), numbers.start.hunter_stamina > 0),
        "hunter cuts": (("cut",), any(place.detour is not None for place in numbers.places.values())),
    }
    for what, (key, possible) in tactics.items():
        if routes and possible:
            uses.append(Use(what, counts[key], "never right" * (counts[key] < NEVER)))
    return uses
