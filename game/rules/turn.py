"""The arithmetic of a turn under the routes rules. The engine, previews and the solver's tables all come from it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.checks import Check, push_chances
from game.rules.choice import FOLLOW, Choice
from game.rules.model import Deal, Route
from game.rules.party import Party, lead_of
from game.rules.stage import NOTHING, Effect, Side, Stage

CHOSE_THE_GROUND = 2


def stands(deal: Deal, kind: str, dealt: Sequence[str], kinds: frozenset[str]) -> bool:
    """Whether a die of this kind is kept, after those already dealt, where the faces have these kinds."""
    return deal == "plain" or kind not in dealt or kinds.issubset(dealt)


class Checks(NamedTuple):
    """What a turn's two route checks came to."""

    quarry_passed: bool
    hunter_passed: bool
    quarry_break: bool
    hunter_break: bool

    @property
    def signs(self) -> tuple[int, ...]:
        """Which way each d6 moves the gap: the quarry's, then the hunter's one or two."""
        quarry = 1 if self.quarry_passed else -1
        if self.hunter_break:
            return quarry, -1, -1
        return quarry, -1 if self.hunter_passed else 1

    def outcomes(self, route: Route, their_route: Route) -> tuple[Effect, Effect]:
        """The quarry's, which applies first, and the hunter's."""
        ours = route.passed if self.quarry_passed else route.failed
        return ours, NOTHING if self.hunter_passed else their_route.hunter_failed

    def lets_hide(self, route: Route) -> bool:
        return self.quarry_break or (self.quarry_passed and route.passed.hide)


def checks_of(quarry_die: int, quarry_passed: bool, hunter_die: int, hunter_passed: bool) -> Checks:
    return Checks(
        quarry_passed,
        hunter_passed,
        quarry_break=quarry_die == 20 or hunter_die == 1,
        hunter_break=hunter_die == 20 or quarry_die == 1,
    )


class Attempt(NamedTuple):
    """A turn once both sides have chosen and paid, and before its checks are rolled."""

    stage: Stage
    route: Route
    their_route: Route
    quarry: Check
    hunter: Check
    lead: int
    detour: int | None  # if the hunter cuts
    hindered: bool = False

    def with_stamina(self, side: Side) -> float:
        """The chance of passing, for a side that pushes after the roll whenever it can."""
        check = self.quarry if side == "quarry" else self.hunter
        stamina = 0 if self.route.lane is None else self.stage.stamina_of(side)
        fails = push_chances(check.modifier, check.difficulty, stamina)[None]
        return round(1 - fails, 2) if stamina else check.chance

    def signed_swings(self, checks: Checks) -> tuple[int, ...]:
        """On a trail: what each side's lane does to the gap."""
        return checks.signs[0] * self.route.swing, checks.signs[1] * self.their_route.swing

    def change(self, checks: Checks, swings: Sequence[int]) -> int:
        """All that the turn adds to the gap."""
        ours, theirs = checks.outcomes(self.route, self.their_route)
        return self.lead + (self.detour or 0) + sum(swings) + ours.gap_change + theirs.gap_change


def reply_for(attempt: Attempt) -> Choice:
    """On a trail."""
    return FOLLOW if attempt.detour is None else Choice("cut", lane=attempt.their_route.lane)


class Footing(NamedTuple):
    """All that the two checks and the lead depend on, once the quarry has played its trick."""

    quarry: Party
    hunter: Party
    push: bool
    hinder: int
    detour: int | None

    def quarry_check(self, route: Route) -> Check:
        modifier = self.quarry.modifier(route.kind) + CHOSE_THE_GROUND
        return Check("quarry", "route", modifier, route.difficulty, route.kind, self.push)

    def hunter_check(self, route: Route, follows: bool, push: bool) -> Check:
        modifier = self.hunter.modifier(route.kind) - self.hinder * follows
        return Check("hunter", "route", modifier, route.difficulty, route.kind, push)

    def lead_on(self, route: Route) -> int:
        lead = lead_of(self.quarry, self.hunter)
        return lead if route.lead == "full" else int(lead / 2) if route.lead == "half" else 0

    def attempt(self, stage: Stage, route: Route, cut: Route | None, push: bool) -> Attempt:
        theirs = self.hunter_check(cut or route, cut is None, push)
        detour, hindered = None if cut is None else self.detour, cut is None and self.hinder > 0
        return Attempt(
            stage, route, cut or route, self.quarry_check(route), theirs, self.lead_on(route), detour, hindered
        )
