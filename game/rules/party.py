"""A side as it is now made up and equipped: the numbers that it rolls with."""

from dataclasses import dataclass
from functools import cached_property

from game.rules.model import Bonus, Creature, Numbers
from game.rules.stage import Amended, Names, Side, Stage


@dataclass(frozen=True)
class Party:
    runners: tuple[str, ...]
    speed: int  # this and the modifiers are after weight and bonuses
    agility: int  # the modifier for a kind with no knack
    knacks: tuple[tuple[str, int], ...]  # the modifier for each other kind
    chase_bonus: int
    dex: int
    stealth: int
    shot_difficulty: int | None
    notice: int
    tracking: int | None
    morale: int
    wants: Names

    @cached_property
    def _by_kind(self) -> dict[str, int]:
        return dict(self.knacks)

    def modifier(self, kind: str) -> int:
        return self._by_kind.get(kind, self.agility)


def _scaled(bonus: Bonus, count: int) -> Bonus:
    knacks = tuple((kind, knack * count) for kind, knack in bonus.knacks)
    return Bonus(bonus.speed * count, bonus.agility * count, bonus.stealth * count, knacks)


def members_of(numbers: Numbers, side: Side, present: Names, amended: Amended) -> dict[str, Creature]:
    members = {name: c for name, c in numbers.creatures.items() if c.side == side and name in present}
    for name, key, number in (each for each in amended if each[0] in members):
        members[name] = members[name].amended(key, number)
    return members


def whose(numbers: Numbers, side: Side, stage: Stage, key: str) -> str | None:
    """The one of several members whose number the side uses for a key, or for a kind of route."""
    members = members_of(numbers, side, stage.present, stage.amended)

    def number(name: str) -> object:
        alone = muster(numbers, side, frozenset({name}), stage.held, (), stage.amended)
        return getattr(alone, key) if key in Creature._fields else alone.modifier(key)

    party = muster(numbers, side, stage.present, stage.held, (), stage.amended)
    used = getattr(party, key) if key in Creature._fields else party.modifier(key)
    in_turn = (
        sorted(members, key=lambda name: name not in party.runners) if len(members) > 1 and key != "lie low" else []
    )
    return next((name for name in in_turn if number(name) == used), None)


def muster(
    numbers: Numbers,
    side: Side,
    present: Names,
    held: Names,
    counts: tuple[int, ...],
    amended: Amended,
) -> Party:
    """A side with nobody on it has zeros: such a scenario is refused, but only once that has been found."""
    members = members_of(numbers, side, present, amended)
    everyone = members.values()
    carried = frozenset[str]().union(*(c.carries for c in everyone))
    runners = {name: c for name, c in members.items() if name not in carried}
    running = runners.values()
    things = [item for name in held if (item := numbers.items[name]).side == side]
    bonuses, weight = [item.bonus for item in things], sum(item.weight for item in things)
    bonuses += [_scaled(each.bonus, n) for each, n in zip(numbers.counters, counts, strict=False) if each.side == side]
    pace = min if side == "quarry" else max

    def modifier(kind: str | None) -> int:
        own = pace((c.agility + (0 if kind is None else c.knacks.get(kind, 0)) for c in running), default=0)
        return own - weight + sum(b.agility + sum(knack for each, knack in b.knacks if each == kind) for b in bonuses)

    kinds = {kind for c in running for kind in c.knacks} | {kind for b in bonuses for kind, _ in b.knacks}
    return Party(
        runners=tuple(runners),
        speed=pace((c.speed for c in running), default=0) - weight + sum(b.speed for b in bonuses),
        agility=modifier(None),
        knacks=tuple((kind, modifier(kind)) for kind in sorted(kinds)),
        chase_bonus=min((c.chase_bonus for c in running), default=0),
        dex=min((c.dex for c in running), default=0),
        stealth=min((c.stealth for c in everyone), default=0) + sum(b.stealth for b in bonuses),
        shot_difficulty=min((c.shot_difficulty for c in everyone if c.shot_difficulty is not None), default=None),
        notice=max((c.notice for c in everyone), default=0),
        tracking=max((c.tracking for c in everyone if c.tracking is not None), default=None),
        morale=max((c.morale for c in everyone), default=0),
        wants=frozenset[str]().union(*(c.wants for c in everyone)),
    )


def lead_of(quarry: Party, hunter: Party) -> int:
    return quarry.speed - hunter.speed
