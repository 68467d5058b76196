"""A bot that knows only the principles of `chase-game learn`, and what the screen shows.

    python benchmarks/course_bot.py [GAMES]

It plays forest_escape against the perfect hunter. It reads to the end of the trail, and guesses what the position
would then be worth. The solver marks its choices afterwards, and never helps with them. The constants put numbers to
what the course says in words. They were chosen on other seeds than those it plays.
"""

import sys
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

from game.api import Chase, Scenario
from game.scenario.load import load
from game.solver.policies import Policies
from game.store.solved import forecast_for, solution_for

STORY = "forest_escape"
NUMBERS = load(STORY).numbers  # for what the menus and the map say of each item, mark and ending
LANES = ("left", "middle", "right")
DETOUR = 1
IN_SIGHT = 9  # at this gap or less, `x habits` says that Split-Ear must follow

KEPT = 0.92  # of the danger, with each 1 of gap
PUSHED = 0.2  # what each stamina adds to a chance
# What each of these is worth, in gap.
STAMINA = 3
RESORT = 5
PLUS_ONE = 1.5  # to every check
WOLVES = 3  # a part of the pack left behind
GATE = 6  # the porter awake
ROADS = {"meadows": 3, "osiers": 15}  # the two last roads: the fork warns of the one, and calls the other kinder


class Kit(NamedTuple):
    gap: int
    stamina: int
    has: frozenset[str]  # items, marks and creatures

    def after(self, *effects, ground=0):
        gap, stamina, has = self.gap + ground, self.stamina, self.has
        for effect in effects:
            gap = effect.get("gap", gap) + effect.get("gap_change", 0)
            stamina = max(stamina + effect.get("stamina_change", 0), 0)
            has = has.union(effect.get("gains", ())).difference(effect.get("loses", ()), effect.get("leaves", ()))
        return Kit(min(max(gap, 0), NUMBERS.widest), stamina, has)


@cache
def share(has):
    return 1 - sum(item.worth for name, item in NUMBERS.items.items() if name not in has)


@cache
def edge(has):
    """What the kit is worth, in gap."""
    bonuses = (
        item.bonus.agility * (1 if item.side == "quarry" else -1) for n, item in NUMBERS.items.items() if n in has
    )
    pack = WOLVES * len(has & {"sisters", "yearlings", "split_ear"})
    return PLUS_ONE * sum(bonuses) + RESORT * ("ringed" not in has) + GATE * ("porter_awake" in has) - pack


def guess(kit, place):
    """In points: the score in hand, times the chance of keeping it, by the better of the roads that are left."""
    lead = kit.gap + STAMINA * kit.stamina + edge(kit.has)
    roads = [place] if place in ROADS else ["meadows", *["osiers"] * ("lantern" in kit.has)]
    endings = {"meadows": "quits" if "pelt" in kit.has else "muster", "osiers": "ferry"}
    return max(
        100 * NUMBERS.scores[endings[road]] * share(kit.has) * (1 - KEPT ** max(lead + ROADS[road], 1))
        for road in roads
    )


def or_cornered(kit, value):
    """The lantern, the pelt or 2 stamina buys a way out, once."""
    if kit.gap or "ringed" in kit.has:
        return value(kit) if kit.gap else 0
    ways = [Kit(gap, kit.stamina, kit.has - {name}) for name, gap in (("lantern", 5), ("pelt", 11)) if name in kit.has]
    ways += [Kit(4, kit.stamina - 2, kit.has)] * (kit.stamina >= 2)
    return max((value(each._replace(has=each.has | {"ringed"})) for each in ways), default=0)


class Plan:
    """For one position."""

    def __init__(self, at):
        self.at, self.kit = at, Kit(at.gap, at.quarry_stamina, at.held | at.marks | at.present)
        self.onward = cache(self.onward)

    def onward(self, stretch, lane, kit):
        """The best of the lanes that can be reached, against the worst of the hunter's answers."""
        if stretch >= len(self.at.trail):
            return guess(kit, self.at.place)
        ways = {at: way for at, way in enumerate(self.at.trail[stretch]) if not way["blocked"]}
        must_follow = ("split_ear" in kit.has and kit.gap <= IN_SIGHT) or "trailed" in kit.has
        return max(
            min(
                self.turn(stretch, kit, way, theirs, DETOUR * (by != at))
                for by, theirs in ways.items()
                if abs(by - at) <= (not must_follow)
            )
            for at, way in ways.items()
            if abs(at - lane) <= 1
        )

    def turn(self, stretch, kit, way, theirs, detour):
        """Both sides' chances, the swings, and what hangs on each result."""
        knacks = (dict(NUMBERS.items[name].bonus.knacks) for name in kit.has - self.kit.has)
        ours = min(way["quarry"]["chance"] + sum(each.get(way["quarry"]["kind"], 0) for each in knacks) / 20, 0.95)
        its = min(theirs["hunter"]["chance"] + PUSHED * self.at.hunter_stamina, 0.95)
        near_miss, lane, total = min(PUSHED * bool(kit.stamina), 0.95 - ours), LANES.index(way["lane"]), 0
        for chance, sign, mishap in ((its, -1, {}), (1 - its, 1, theirs["hunter_fail"])):
            ground = way["lead"] + detour + sign * theirs["hunter_swing"]
            passed = kit.after(way["pass"], mishap, ground=ground + way["swing"])
            failed = self.settled(stretch + 1, lane, kit.after(way["fail"], mishap, ground=ground - way["swing"]))
            to = stretch + way["pass"].get("progress", 1)
            pushed = near_miss and self.settled(to, lane, passed._replace(stamina=passed.stamina - 1))
            total += chance * (
                ours * self.settled(to, lane, passed)
                + near_miss * max(pushed, failed)
                + (1 - ours - near_miss) * failed
            )
        return total

    def settled(self, stretch, lane, kit):
        return or_cornered(kit, lambda kit: self.onward(stretch, lane, kit))

    def arriving(self, effect):
        kit, to = self.kit.after(effect), effect["to"]
        if to in NUMBERS.scores:
            return 100 * NUMBERS.scores[to] * share(kit.has) * bool(kit.gap)
        return kit.gap and guess(kit, to)

    def worth(self, choice, seen):
        lane = LANES.index(self.at.lane or "middle")
        if "drop" in choice:
            return 0  # a last resort can give the pelt up later, if it comes to that
        match seen["type"]:
            case "route":
                return self.turn(0, self.kit, seen["reply"], seen["reply"], seen["reply"]["detour"])
            case "push":
                kit = self.kit.after(seen["outcome"], seen["hunter_outcome"], {"stamina_change": -seen["cost"]})
                return self.settled(seen["outcome"].get("progress", 1), lane, kit._replace(gap=seen["gap"]))
            case "resort":
                return self.onward(0, lane, self.kit.after(seen["outcome"])) if seen["outcome"] else 0
            case "exit":
                chance = seen["check"]["chance"] if seen["check"] else 1
                return chance * self.arriving(seen["pass"]) + (1 - chance) * self.arriving(seen["fail"] or seen["pass"])
        return self.arriving({"to": seen["ending"]}) if choice == "hide" else guess(self.kit, self.at.place)


def given_away(scenario, seed):
    """The points that its choices lose in one game."""
    chase, lost = Chase(scenario, seed, hunter="perfect"), 0
    while chase.side:
        plan, values = Plan(chase.position), chase.values()
        choice = max(chase.choices, key=lambda each: plan.worth(each, chase.preview(each)))
        lost += 100 * (max(values.values()) - values[choice])
        chase.choose(choice)
    return lost


if __name__ == "__main__":
    games, solution = int(sys.argv[1]) if sys.argv[1:] else 1000, solution_for(load(STORY).rules)
    scenario = Scenario(STORY)
    losses = [given_away(scenario, seed) for seed in range(games)]
    print(f"The bot loses {fmean(losses):.1f} points a game (± {stdev(losses) / games**0.5:.1f}).")
    widest = solution.start_value() - forecast_for(solution, Policies("widest")).score
    print(f"`widest` loses {100 * widest:.1f}.")
