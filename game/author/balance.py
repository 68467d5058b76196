"""How a scenario plays: its odds, how much skill matters, and what perfect play makes use of."""

from functools import partial
from math import ceil
from typing import NamedTuple

from game.author.dilemmas import RouteStudy, routes_studied
from game.author.graph import only_talk
from game.author.sampling import random_play
from game.rules.state import State
from game.scenario.story import Story
from game.solver import Progress, Solution, quietly
from game.solver.forecast import Forecast
from game.solver.policies import PERFECT, Policies
from game.store.solved import forecast_for
from game.text.safe import quoted

NEVER = 1e-7  # a smaller share of games than this is rounding
POLICIES = {
    "quarry lowest": Policies(quarry="lowest"),
    "quarry highest": Policies(quarry="highest"),
    "hunter follow": Policies(hunter="follow"),
}


class Use(NamedTuple):
    """Of an exit, an item or a tactic, under perfect play."""

    what: str
    times: float  # in an average chase
    verdict: str = ""


class OnTrails(NamedTuple):
    """Shares of the trail turns of perfect play, or of the quarry's chances to push. None with nothing to count."""

    turns_by_plan: float | None
    slack_turns: float | None
    pushes_declined: float | None
    pushes_taken: float | None
    turns_at_limit: float | None
    follow_right: float | None  # by a point or more, over the best cut
    cut_right: float | None


def on_trails(study: Forecast) -> OnTrails:
    def share(what: str, of: str) -> float | None:
        part, whole = (sum(count for key, count in study.counts.items() if key[0] == each) for each in (what, of))
        return part / whole if whole > 0 else None

    turns = partial(share, of="trail turns")
    pushes = (share(each, "push chances") for each in ("pushes declined", "pushes taken"))
    return OnTrails(turns("by plan"), turns("slack"), *pushes, *map(turns, ("at limit", "follow right", "cut right")))


class Advice(NamedTuple):
    """For an exit that is never best: the least that would make it so, in the position where it comes nearest."""

    exit: str
    short_by: float
    change: str


def advice_for(story: Story, study: Forecast, name: str, slot: int) -> Advice | None:
    if (short := study.counts.get(("short by", name, slot))) is None:
        return None
    table, gap, value = (
        story.file.exit(name, slot),
        int(study.counts["needs gap", name, slot]),
        study.counts["at value", name, slot],
    )
    change = "no change of gap is enough: give it something to win, or take away a cost"
    if gap and table.gap is None and table.to in story.file.places:
        change = f"gap_change = {table.gap_change + gap} would do it"
    elif table.to in story.file.destinations and story.file.places[name].chosen_by == "quarry" and value:
        score = ceil(100 * story.numbers.scores[table.to] * (value + short) / value + 1e-9) / 100
        change = f"a score of {score:g} for {quoted(table.to)} would do it" if score <= 1 else change
    return Advice(f"exit {slot + 1} of {name}", short, change)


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
    advice: list[Advice]


class Balance(NamedTuple):
    value: float
    forecast: Forecast
    skill: dict[str, float]  # the quarry's mean score when one side plays so, and the other perfectly
    uses: list[Use]
    by_gap: list[float]  # the value from each starting gap, from 1
    standards: Standards | None
    on_trails: OnTrails | None


def standards(story: Story, solution: Solution, progress: Progress = quietly) -> Standards:
    study, value, numbers = forecast_for(solution, PERFECT, progress, study=True), solution.start_value(), story.numbers
    counts, routes = study.counts, routes_studied(story, study)
    never_best = [
        f"{each.route} in {each.place}"
        for each in routes
        if each.is_landmark and not each.secret and each.offers * each.best < NEVER
    ]
    advice = []
    for name, place in numbers.places.items():
        is_chosen = place.chosen_by != "dice" and not story.file.places[name].conscience
        for slot in range(len(place.exits)) if is_chosen else ():
            is_graded = not (story.file.exit(name, slot).secret or only_talk(story, name, slot))
            if (
                is_graded
                and counts["best", name, slot]
                < NEVER
                <= counts["place", numbers.hub_of(name)[0]] + counts["place", name]
            ):
                never_best.append(f"exit {slot + 1} of {name}")
                advice.append(advice_for(story, study, name, slot))
    last = story.chapters[-1:]
    in_last = (
        {ahead for name in numbers.places if story.heading_at(name) in last for ahead in numbers.ahead_of(name)}
        if story.chapters
        else numbers.places
    )
    return Standards(
        over_widest=value - forecast_for(solution, Policies(quarry="widest"), progress).score,
        over_narrowest=forecast_for(solution, Policies(hunter="narrowest"), progress).score - value,
        turns_by_gap=counts["turns by gap",] / (counts["route turns",] or 1),
        routes=[each for each in routes if each.kind or each.is_landmark],
        dilemma_kinds=sorted({each.kind for each in routes if each.is_true}),
        never_taken=[
            f"{each.route} in {each.place}" for each in routes if each.offers * each.taken < NEVER <= each.offers
        ],
        never_best=never_best,
        advice=list(filter(None, advice)),
        ends_early=sum(counts["end", name] for name in numbers.places if name not in in_last),
    )


def balance(story: Story, solution: Solution, progress: Progress) -> Balance:
    rules, value, by_gap = story.rules, solution.start_value(), []
    with random_play(solution, progress) as sampled:
        forecast = forecast_for(solution, PERFECT, progress, study=True)
        skill = {name: forecast_for(solution, each, progress).score for name, each in POLICIES.items()}
        found = standards(story, solution, progress) if rules.uses("places") else None
        skill |= sampled()
    if found:
        skill |= {"quarry widest": value - found.over_widest, "hunter narrowest": value + found.over_narrowest}
        gaps = rules.numbers.gaps
        by_gap = [solution.value(rules.roll(State("gap", 0, gap, rules.numbers.start), (gap,), [])) for gap in gaps]
    has_trails = found and any(place.trails for place in rules.numbers.places.values())
    return Balance(
        value, forecast, skill, uses_in(story, forecast), by_gap, found, on_trails(forecast) if has_trails else None
    )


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
    hub = story.numbers.hub_of(name)
    ways_on = [
        (room, at)
        for room in hub
        for at, way in enumerate(story.numbers.places[room].exits)
        if way.outcome.to not in hub
    ]
    if ways_on == [(name, slot)]:
        return "the only way on"
    if place.chosen_by == "dice":
        return "left to the dice"
    taken, alone = counts["exit", name, slot], counts["alone", name, slot]
    chances = counts["offered", name, slot] - alone
    if chances < NEVER <= alone:
        return "the only way on offer"
    verdict = _verdict(taken - alone, chances)
    if verdict == "never right" and counts["best", name, slot] - alone >= NEVER:
        return "as good as another"
    return "taken only when forced" if verdict == "never right" and alone >= NEVER else verdict


def uses_in(story: Story, forecast: Forecast) -> list[Use]:
    numbers, counts, uses = story.numbers, forecast.counts, []
    routes = story.rules.uses("places")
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
        if item.side == "quarry" and story.rules.dropping(numbers.start, name):
            times = counts["drop", name]
            # A chase can end before there is any chance to drop it.
            uses.append(Use(f"drop {name}", times, "nearly always right" if times > 0.9 else _verdict(times, 1)))
    for slot, table in enumerate(story.file.quarry.last_resorts if routes else ()):
        times = counts["resort", slot]
        uses.append(Use(f"last resort {table.id or slot + 1}", times, "never right" * (times < NEVER)))
    tactics = {
        "quarry pushes": (("push", "quarry"), numbers.start.stamina > 0 or counts["push", "quarry"] > 0),
        "hunter pushes": (("push", "hunter"), numbers.start.hunter_stamina > 0),
        "hunter cuts": (("cut",), any(place.detour is not None for place in numbers.places.values())),
    }
    for what, (key, possible) in tactics.items():
        if routes and possible:
            uses.append(Use(what, counts[key], "never right" * (counts[key] < NEVER)))
    return uses
