"""A bot that knows only the principles of `chase-game learn`, and what the menus show.

    python benchmarks/course_bot.py [GAMES]

It plays forest_escape against the perfect hunter. The solver marks its choices afterwards, and never helps with them.
KEPT and STAMINA put numbers to what the course says in words. They were chosen on other seeds than those it plays.
"""

import sys
from statistics import fmean, stdev

from game.api import Chase, Scenario
from game.scenario.load import load
from game.solver.policies import Policies
from game.store.solved import forecast_for, solution_for

STORY = "forest_escape"
NUMBERS = load(STORY).numbers  # for what the menus and the map say of each item, mark and ending
SWING = 7  # of gap, between a pass and a fail
PLUS_ONE = 2  # of gap: what +1 to every check comes to over the rest of a chase
KEPT = 0.9  # of the danger, with each 1 of gap
STAMINA = 6  # points: what a push is likely to be worth later


def ground(gap):
    """What a gap is worth, as a share of the score: several points each when narrow, and under one when wide."""
    return 1 - KEPT ** max(gap, 0)


def things(names):
    """The score and the ground that these items and marks give the quarry."""
    items = [NUMBERS.items[name] for name in names]
    lead = sum(PLUS_ONE * item.bonus.agility * (1 if item.side == "quarry" else -1) for item in items)
    return sum(item.worth for item in items), lead


def outlook(at, gap, *effects):
    """In points: the score in hand, times the chance of keeping it."""
    held, scale = at.held | at.marks, 1
    for effect in effects:
        held = held.union(effect.get("gains", ())).difference(effect.get("loses", ()))
        gap += effect.get("gap_change", 0)
        to = effect.get("to")
        if to in NUMBERS.scores:
            return 100 * NUMBERS.score(to, held) * (gap > 0)
        scale = best_ending(to) if to else 1
    lead = things(held)[1] - things(at.held | at.marks)[1]
    missing = things(NUMBERS.items.keys() - held)[0]
    return 100 * scale * (1 - missing) * ground(min(gap, NUMBERS.outrun_at) + lead) * (gap > 0)


def best_ending(place):
    return max(NUMBERS.scores.get(way.to, 0) for ahead in NUMBERS.ahead_of(place) for way in NUMBERS.ways_on(ahead))


def attempt(at, way, dropped):
    """Both sides' chances, what speed and the detour do, and what hangs on each result."""
    ours, theirs, gap = way["quarry"]["chance"], way["hunter"]["chance"], at.gap + way["lead"] + way["detour"]
    return sum(
        p * q * outlook(at, gap + our_change + their_change, dropped, our_effect, their_effect)
        for p, our_change, our_effect in ((ours, SWING / 2, way["pass"]), (1 - ours, -SWING / 2, way["fail"]))
        for q, their_change, their_effect in ((theirs, -SWING / 2, {}), (1 - theirs, SWING / 2, way["hunter_fail"]))
    )


def worth(at, choice, seen):
    words = choice.split()
    dropped = {"loses": words[-1:]} if "drop" in words else {}
    if seen["type"] == "route":
        running = min(attempt(at, way, dropped) for way in (seen, *seen["cuts"]))
        given_up = outlook(at, 1, dropped, {"to": "gave_up"})
        return running + seen["gives_up"] * (given_up - running) - STAMINA * ("push" in words)
    if seen["type"] == "exit":
        chance, barrier = seen["check"]["chance"] if seen["check"] else 1, seen["barrier"]
        delay = min((1 - barrier["check"]["chance"]) * barrier["delay"], barrier["around"] or 99) if barrier else 0
        stamina = STAMINA * (seen["pass"].get("stamina_change", 0) - seen["pass"].get("hunter_stamina_change", 0))
        failing = outlook(at, at.gap, seen["fail"]) if seen["fail"] else 0
        return chance * (outlook(at, at.gap + delay, seen["pass"]) + stamina) + (1 - chance) * failing
    if choice == "hide" and (instead := seen["instead"]):
        return outlook(at, instead.get("gap", at.gap), instead)
    return outlook(at, at.gap, {"to": seen["ending"]} if choice == "hide" else {})


def given_away(scenario, seed):
    """The points that its choices lose in one game. On average, that is how far it falls short of perfect play."""
    chase, lost = Chase(scenario, seed, hunter="perfect"), 0
    while chase.side:
        choice = max(chase.choices, key=lambda each: worth(chase.position, each, chase.preview(each)))
        values = chase.values()
        lost += max(values.values()) - values[choice]
        chase.choose(choice)
    return 100 * lost


def measured(games):
    """The points that it loses in a game, their standard error, and the points that `widest` loses."""
    scenario, solution = Scenario(STORY), solution_for(load(STORY).rules)
    losses = [given_away(scenario, seed) for seed in range(games)]
    widest = solution.start_value() - forecast_for(solution, Policies("widest")).score
    return fmean(losses), stdev(losses) / games**0.5, 100 * widest


if __name__ == "__main__":
    lost, error, widest = measured(int(sys.argv[1]) if sys.argv[1:] else 1000)
    print(f"The bot loses {lost:.1f} points a game (± {error:.1f}), and `widest` {widest:.1f}.")
    print(f"It closes {1 - lost / widest:.0%} of the distance to perfect play.")
