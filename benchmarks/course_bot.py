"""A bot that knows only the principles of `chase-game learn`, and what the screen shows.

    python benchmarks/course_bot.py [GAMES]

It plays forest_escape against the perfect hunter. The solver marks its choices afterwards, and never helps with them.
The constants put numbers to what the course says in words. They were chosen on other seeds than those it plays.
"""

import sys
from itertools import product
from statistics import fmean, stdev

from game.api import Chase, Scenario
from game.scenario.load import load
from game.solver.policies import Policies
from game.store.solved import forecast_for, solution_for

STORY = "forest_escape"
NUMBERS = load(STORY).numbers  # for what the menus and the map say of each item, mark and ending
LANES = ("left", "middle", "right")
KEPT = 0.88  # of the danger, with each 1 of gap
STAMINA = 3  # of gap
PLUS_ONE = 3  # of gap: +1 to every check
WOLF = 5  # of gap: part of the pack left behind
CORNERED = 0.75  # of the score, with the one last resort taken. After that the screen says "caught"
SPARE = 6  # of gap: what last resorts and later turns are good for
MEADOW = 14  # of gap: the last fork warns that each stretch of it can cost 7
AHEAD = 1  # how much the next stretch counts


def outlook(at, gap, *effects):
    """In points: the score in hand, times the chance of keeping it."""
    before = held = at.held | at.marks
    scale, lead = 1, 0
    for effect in effects:
        held = held.union(effect.get("gains", ())).difference(effect.get("loses", ()))
        gap = effect.get("gap", gap) + effect.get("gap_change", 0)
        lead += STAMINA * (effect.get("stamina_change", 0) - effect.get("hunter_stamina_change", 0) / 2)
        lead += WOLF * len(at.present.intersection(effect.get("leaves", ())))
        if (to := effect.get("to")) in NUMBERS.scores:
            return 100 * NUMBERS.scores[to] * share(held) * (gap > 0)
        scale = best_ending(to) if to else 1
        lead -= MEADOW * (to == "meadows")
    lead += sum(edge(name) for name in held - before) - sum(edge(name) for name in before - held)
    safety = 1 - KEPT ** max(min(max(gap, 0), NUMBERS.widest) + lead + SPARE, 1)
    return 100 * scale * share(held) * safety * (1 if gap > 0 else 0 if "ringed" in before else CORNERED)


def share(held):
    return 1 - sum(item.worth for name, item in NUMBERS.items.items() if name not in held)


def edge(name):
    """In gap, for the quarry."""
    item = NUMBERS.items[name]
    bonus = item.bonus.agility + 2 * item.bonus.speed + sum(amount for _, amount in item.bonus.knacks) / 4
    return PLUS_ONE * bonus * (1 if item.side == "quarry" else -1)


def best_ending(place):
    return max(NUMBERS.scores.get(way.to, 0) for ahead in NUMBERS.ahead_of(place) for way in NUMBERS.ways_on(ahead))


def attempt(at, way):
    """Both sides' chances, the swings, and what hangs on each result."""
    ours, theirs, gap = way["quarry"]["chance"], way["hunter"]["chance"], at.gap + way["lead"] + way["detour"]
    swing, their_swing = way["swing"], way["hunter_swing"]
    results = product(
        ((ours, swing, way["pass"]), (1 - ours, -swing, way["fail"])),
        ((theirs, -their_swing, {}), (1 - theirs, their_swing, way["hunter_fail"])),
    )
    return sum(p * q * outlook(at, gap + a + b, mine, its) for (p, a, mine), (q, b, its) in results)


def in_reach(at, seen):
    """What the best of the next stretch's lanes that can still be reached would add."""
    if not (ahead := at.trail[seen["pass"].get("progress", 1) :]):
        return 0
    lane = LANES.index(seen["lane"])
    ways = [way for way in ahead[0][max(lane - 1, 0) : lane + 2] if not way["blocked"]]
    return AHEAD * (max(attempt(at, way) for way in ways) - outlook(at, at.gap))


def worth(at, choice, seen):
    if "drop" in choice:
        return 0  # a last resort can give the pelt up later, if it comes to that
    match seen["type"]:
        case "route":
            return attempt(at, seen["reply"]) + in_reach(at, seen)
        case "push":
            effects = ({**seen[key], "gap_change": 0} for key in ("outcome", "hunter_outcome"))
            return outlook(at, seen["gap"], {"stamina_change": -seen["cost"]}, *effects)
        case "resort":
            return outlook(at, at.gap, seen["outcome"]) if seen["outcome"] else 0
        case "exit":
            chance = seen["check"]["chance"] if seen["check"] else 1
            failing = outlook(at, at.gap, seen["fail"]) if seen["fail"] else 0
            return chance * outlook(at, at.gap, seen["pass"]) + (1 - chance) * failing
    if choice == "hide":
        return outlook(at, at.gap, seen["instead"] or {"to": seen["ending"]})
    return outlook(at, at.gap)


def given_away(scenario, seed):
    """The points that its choices lose in one game: in all, and in picking routes."""
    chase, lost = Chase(scenario, seed, hunter="perfect"), {True: 0, False: 0}
    while chase.side:
        at = chase.position
        choice = max((worth(at, each, chase.preview(each)), each) for each in chase.choices)[1]
        values = chase.values()
        lost[choice.startswith("route")] += 100 * (max(values.values()) - values[choice])
        chase.choose(choice)
    return sum(lost.values()), lost[True]


if __name__ == "__main__":
    games, solution = int(sys.argv[1]) if sys.argv[1:] else 1000, solution_for(load(STORY).rules)
    scenario = Scenario(STORY)
    in_all, on_routes = zip(*(given_away(scenario, seed) for seed in range(games)), strict=True)
    for what, losses in (("in all", in_all), ("in picking routes", on_routes)):
        print(f"The bot loses {fmean(losses):.1f} points a game {what} (± {stdev(losses) / games**0.5:.1f}).")
    widest = solution.start_value() - forecast_for(solution, Policies("widest")).score
    print(f"`widest` loses {100 * widest:.1f}, all of it in picking routes.")
