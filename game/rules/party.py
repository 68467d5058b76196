"""A side as it is now made up: the numbers that it rolls with."""

from typing import NamedTuple

from game.rules.model import Creature, Scenario, Side


class Party(NamedTuple):
    side: Side
    runners: dict[str, Creature]
    speed: int
    chase_bonus: int
    dex: int
    stealth: int
    shot_difficulty: int | None
    notice: int
    tracking: int | None
    morale: int
    wants: frozenset[str]
    modifiers: dict[str, int]  # by kind, as they are asked for

    def modifier(self, kind: str) -> int:
        if kind not in self.modifiers:
            each = (runner.agility + runner.knacks.get(kind, 0) for runner in self.runners.values())
            self.modifiers[kind] = min(each) if self.side == "quarry" else max(each)
        return self.modifiers[kind]


def muster(scenario: Scenario, side: Side, present: frozenset[str]) -> Party:
    members = {name: c for name, c in scenario.creatures.items() if c.side == side and name in present}
    everyone = members.values()
    carried = frozenset[str]().union(*(c.carries for c in everyone))
    runners = {name: c for name, c in members.items() if name not in carried}
    running = runners.values()
    pace = min if side == "quarry" else max
    return Party(
        side=side,
        runners=runners,
        speed=pace(c.speed for c in running),
        chase_bonus=min(c.chase_bonus for c in running),
        dex=min(c.dex for c in running),
        stealth=min(c.stealth for c in everyone),
        shot_difficulty=min((c.shot_difficulty for c in everyone if c.shot_difficulty is not None), default=None),
        notice=max(c.notice for c in everyone),
        tracking=max((c.tracking for c in everyone if c.tracking is not None), default=None),
        morale=max(c.morale for c in everyone),
        wants=frozenset[str]().union(*(c.wants for c in everyone)),
        modifiers={},
    )
