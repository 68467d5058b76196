"""The trees of the routes rules: the opening, a turn's end, open ground, exits and chapters."""

from functools import cache
from typing import Literal

from game.rules.base import Rules
from game.rules.checks import Check
from game.rules.choice import GIVE_IN, HIDE, KEEP, LIE_LOW, RUN, Choice, spent
from game.rules.condition import Span, within
from game.rules.model import Barrier, Exit
from game.rules.previews import Closed, Crossing, Hiding, Outcome, Resorting, Sprint, Way
from game.rules.stage import NOTHING, Effect, Stage, apply
from game.rules.tree import (
    Branch,
    ByBarrier,
    ByChapter,
    ByClock,
    ByExit,
    ByResort,
    BySpeed,
    Capture,
    Change,
    End,
    Fork,
    Limit,
    Morale,
    Node,
    Onward,
    Trial,
)

LIE_LOW_CHECK = Check("quarry", "lie low", 0, 2)


@cache
def _spanned(span: Span | None, gaps: range) -> frozenset[int]:
    return frozenset(gap for gap in gaps if within(gap, span))


class Forks:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.numbers = rules, rules.numbers

    def ending(self, name: str, stage: Stage) -> Node:
        """The end of the chase, or what the place's chapter has instead."""
        if (effect := self.numbers.instead(stage.place).get(name)) is None:
            return End(name, stage)
        after, to = apply(stage, effect), effect.to or ""
        then = Onward(after.entering(to), "enter") if to in self.numbers.places else End(to, after)
        return Change(ByChapter(name), effect, stage, after, then)

    def opening(self, stage: Stage) -> Node:
        run, opening = Onward(stage, "next"), self.numbers.opening
        if opening == "running" or not self.numbers.places[stage.place].cover:
            return run
        running, hide = self._hide_or_run(stage, "evaded", run)
        if opening == "unseen":
            unseen = LIE_LOW_CHECK.chance
            chance = unseen + (1 - unseen) * self.rules.hide_chance(stage)
            trial = Trial("lie_low", stage, LIE_LOW_CHECK, self.ending("evaded", stage), hide.then)
            hide = Branch(LIE_LOW, self._hiding(stage, "evaded", chance), trial)
        return Fork("opening", "quarry", stage, (running, hide))

    def landing(self, stage: Stage, progress: int, lets_hide: bool) -> Node:
        """The end of a turn, from the stage that its outcomes and the counters' `each_turn` have left."""
        caught = self.ending("caught", stage)
        resorts = [self._resort(stage, slot, progress) for slot in self.resorts(stage)]
        if resorts:
            giving_in = Resorting(None, self.numbers.instead(stage.place).get("caught"))
            caught = Fork("resort", "quarry", stage, (*resorts, Branch(GIVE_IN, giving_in, caught)))
        return Capture(caught, self._limit(stage, self._going_on(stage, progress, lets_hide)))

    def resorts(self, stage: Stage) -> list[int]:
        """Those on offer."""
        return [
            slot
            for slot, resort in enumerate(self.numbers.resorts if self.numbers.places[stage.place].trails else ())
            if resort.condition.holds(stage) and self.numbers.unpaid("quarry", stage, resort.outcome) == NOTHING
        ]

    def _resort(self, stage: Stage, slot: int, progress: int) -> Branch:
        after = apply(stage, effect := self.numbers.resorts[slot].outcome)
        then = Change(ByResort(slot), effect, stage, after, self._going_on(after, progress, False))
        return Branch(Choice("resort", slot), Resorting(Outcome(effect, stage, after)), then)

    def _going_on(self, stage: Stage, progress: int, lets_hide: bool) -> Node:
        if run_out := self.run_out(stage):
            return run_out
        then: Node = Onward(stage._replace(progress=stage.progress + progress) if progress else stage, "next")
        if lets_hide and self.numbers.places[stage.place].cover:
            then = Fork("hide", "quarry", stage, self._hide_or_run(stage, "hidden", then)[::-1])
        return then

    def run_out(self, stage: Stage) -> Node | None:
        if (counter := self.numbers.run_out(stage)) is None:
            return None
        return Change(ByClock(counter.name), NOTHING, stage, stage, self.ending(counter.at_zero or "", stage))

    def lure(self, stage: Stage, item: str | None, then: Node) -> Node:
        """Any morale roll for the item that has just been dropped."""
        if not self.rules.wanted(stage, item):
            return then
        return self.rules.morale(stage, True, self.ending("gave_up", stage), then)

    def open_turn(self, stage: Stage, droppable: tuple[str, ...]) -> Fork:
        branches = []
        for choice in (KEEP, *(Choice("drop", item=item) for item in droppable)):
            after = apply(stage, spent(choice))
            lead = self.rules.lead(after)
            moved = apply(after, effect := Effect(gap_change=lead, progress=1))
            ticked = apply(moved, tick := self.numbers.each_turn(moved))
            then = self.landing(ticked, 0, False)
            then = Change(ByClock(), tick, moved, ticked, then) if tick.add else then
            then = self.lure(after, choice.item, Change(BySpeed(), effect, after, moved, then))
            branches.append(Branch(choice, Sprint(after, lead, then.chance if isinstance(then, Morale) else 0.0), then))
        return Fork("open", "quarry", stage, tuple(branches))

    def exits(self, stage: Stage) -> Fork:
        place, first, branches = self.numbers.places[stage.place], self.numbers.exit_number(stage.place, 0), []
        for slot, way in enumerate(place.exits):
            is_paid = first + slot not in stage.taken and self._unpaid(stage, way) == NOTHING
            if is_paid and (gaps := self._gaps(stage, way)) != frozenset():
                branches.append(
                    Branch(Choice("exit", slot), *self._exit(stage, slot, way), gaps, way.weight, way.veiled)
                )
        return Fork("exit", place.chosen_by, stage, tuple(branches), len(stage.taken))

    def _gaps(self, stage: Stage, way: Exit) -> frozenset[int] | None:
        """At which an exit's conditions hold. None for all."""
        condition = way.condition
        if condition.reads_gap:
            return frozenset(gap for gap in _spanned(way.if_gap, self.numbers.gaps) if condition.holds(stage, gap))
        if not condition.holds(stage):
            return frozenset()
        return None if way.if_gap is None else _spanned(way.if_gap, self.numbers.gaps)

    def closed(self, stage: Stage, gap: int) -> list[Closed]:
        closed, first = [], self.numbers.exit_number(stage.place, 0)
        for slot, way in enumerate(self.numbers.places[stage.place].exits):
            needs, unless, when = way.condition
            unmet = [fact for facts in when if not any(each.holds(stage, gap) for each in facts) for fact in facts]
            reasons = Closed(
                slot,
                frozenset(name for name in needs if not stage.has(name)),
                frozenset(filter(stage.has, unless)),
                self._unpaid(stage, way),
                None if within(gap, way.if_gap) else way.if_gap,
                tuple(unmet),
            )
            if first + slot not in stage.taken and reasons != Closed(slot, frozenset(), frozenset(), NOTHING, None):
                closed.append(reasons)
        return closed

    def _unpaid(self, stage: Stage, way: Exit) -> Effect:
        side = self.numbers.places[stage.place].chosen_by
        return NOTHING if side == "dice" else self.numbers.unpaid(side, stage, way.outcome)

    def _hiding(self, stage: Stage, ending: str, chance: float) -> Hiding:
        return Hiding(chance, ending, self.numbers.instead(stage.place).get(ending))

    def _hide_or_run(self, stage: Stage, ending: str, run: Node) -> tuple[Branch, Branch]:
        tried = self.rules.hiding(stage, self.ending(ending, stage), run)
        hide = Branch(HIDE, self._hiding(stage, ending, self.rules.hide_chance(stage)), tried)
        return Branch(RUN, self._hiding(stage, ending, 0.0), run), hide

    def _limit(self, stage: Stage, then: Node) -> Limit:
        return Limit(self.ending("outrun", stage) if self.numbers.places[stage.place].outrun else None, then)

    def _exit(self, stage: Stage, slot: int, way: Exit) -> tuple[Way, Node]:
        then, passed, crossing = self._outcome(stage, slot, way, failed=False)
        stays = way.outcome.to in self.numbers.hub_of(stage.place)
        if way.check is None:
            return Way(slot, None, passed, None, crossing, stays), then
        side: Literal["quarry", "hunter"] = (
            "hunter" if self.numbers.places[stage.place].chosen_by == "hunter" else "quarry"
        )
        modifier = self.rules.party(side, stage).modifier(way.check.kind)
        check = Check(side, "exit", modifier, way.check.difficulty, way.check.kind)
        otherwise, failed, _ = self._outcome(stage, slot, way, failed=True)
        trial = Trial("exit_check", stage, check, then, otherwise, len(stage.taken))
        return Way(slot, check, passed, failed, crossing, stays), trial

    def _outcome(self, stage: Stage, slot: int, way: Exit, failed: bool) -> tuple[Node, Outcome, Crossing | None]:
        effect = way.outcomes[failed]
        after, to, crossing = apply(stage, effect), effect.to or "", None
        caught, is_back = self.ending("caught", after), to == stage.place
        beyond = after.entering(to)
        if to in self.numbers.hub_of(stage.place):
            used = () if way.repeats else (self.numbers.exit_number(stage.place, slot),)
            beyond = after._replace(place=to, taken=after.taken.union(used))
        then: Node = caught if to == "caught" else End(to, after)
        if to in self.numbers.places:
            then = self._limit(beyond, Onward(beyond, "next" if is_back else "enter"))
            if way.barrier and not failed:
                then, crossing = self._barrier(after, slot, way.barrier, beyond, then)
        return (
            Change(ByExit(slot, failed), effect, stage, after, Capture(caught, then)),
            Outcome(effect, stage, beyond),
            crossing,
        )

    def _barrier(self, stage: Stage, slot: int, barrier: Barrier, beyond: Stage, then: Node) -> tuple[Node, Crossing]:
        def passing(way: Literal["crossed", "delayed", "skirted"], cost: int) -> Change:
            return Change(ByBarrier(slot, way), Effect(gap_change=cost) if cost else NOTHING, stage, stage, then)

        modifier, repeat = self.rules.party("hunter", stage).modifier(barrier.kind), len(stage.taken)
        check = Check("hunter", "barrier", modifier, barrier.difficulty, barrier.kind)
        crossing = Crossing(slot, barrier, check, barrier.delay, beyond)
        trial = Trial("barrier_check", stage, check, passing("crossed", 0), passing("delayed", barrier.delay), repeat)
        if barrier.around is None:
            return trial, crossing
        around = Branch(
            Choice("around"), crossing._replace(check=None, cost=barrier.around), passing("skirted", barrier.around)
        )
        return Fork("barrier", "hunter", stage, (Branch(Choice("cross"), crossing, trial), around), repeat), crossing
