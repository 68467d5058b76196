"""The trees of the routes rules: the opening, a turn's end, open ground, exits and chapters."""

from typing import Literal

from game.rules.base import Rules
from game.rules.checks import Check
from game.rules.choice import HIDE, KEEP, LIE_LOW, RUN, Choice, spent
from game.rules.model import Barrier, Exit, within
from game.rules.previews import Closed, Crossing, Hiding, Outcome, Sprint, Way
from game.rules.stage import NOTHING, Effect, Stage, apply
from game.rules.tree import (
    Branch,
    ByBarrier,
    ByChapter,
    ByExit,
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
        """Step 7 of a turn, from the stage that its outcomes have left."""
        then: Node = Onward(stage._replace(progress=stage.progress + progress), "next")
        if lets_hide and self.numbers.places[stage.place].cover:
            then = Fork("hide", "quarry", stage, self._hide_or_run(stage, "hidden", then)[::-1])
        return Capture(self.ending("caught", stage), self._limit(stage, then))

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
            then = self.lure(after, choice.item, Change(BySpeed(), effect, after, moved, self.landing(moved, 0, False)))
            branches.append(Branch(choice, Sprint(after, lead, then.chance if isinstance(then, Morale) else 0.0), then))
        return Fork("open", "quarry", stage, tuple(branches))

    def exits(self, stage: Stage) -> Fork:
        place = self.numbers.places[stage.place]
        branches = (
            self._exit(stage, slot, way)
            for slot, way in enumerate(place.exits)
            if slot not in stage.taken and way.terms.hold(stage) and not self._unpaid(stage, way)
        )
        return Fork("exit", place.chosen_by, stage, tuple(branches), len(stage.taken))

    def closed(self, stage: Stage, gap: int) -> list[Closed]:
        barred = (
            Closed(
                slot,
                frozenset(name for name in way.terms.needs if not stage.has(name)),
                frozenset(filter(stage.has, way.terms.unless)),
                self._unpaid(stage, way),
                None if within(gap, way.if_gap) else way.if_gap,
            )
            for slot, way in enumerate(self.numbers.places[stage.place].exits)
            if slot not in stage.taken
        )
        return [each for each in barred if each.lacks or each.has or each.stamina or each.if_gap]

    def _unpaid(self, stage: Stage, way: Exit) -> int:
        """The stamina that an exit costs its chooser, if that is more than it has."""
        if (side := self.numbers.places[stage.place].chosen_by) == "dice":
            return 0
        cost = -way.outcome.stamina_change_of(side)
        return cost if cost > stage.stamina_of(side) else 0

    def _hiding(self, stage: Stage, ending: str, chance: float) -> Hiding:
        return Hiding(chance, ending, self.numbers.instead(stage.place).get(ending))

    def _hide_or_run(self, stage: Stage, ending: str, run: Node) -> tuple[Branch, Branch]:
        tried = self.rules.hiding(stage, self.ending(ending, stage), run)
        hide = Branch(HIDE, self._hiding(stage, ending, self.rules.hide_chance(stage)), tried)
        return Branch(RUN, self._hiding(stage, ending, 0.0), run), hide

    def _limit(self, stage: Stage, then: Node) -> Limit:
        return Limit(self.ending("outrun", stage) if self.numbers.places[stage.place].outrun else None, then)

    def _exit(self, stage: Stage, slot: int, way: Exit) -> Branch:
        then, passed, crossing = self._outcome(stage, slot, way, failed=False)
        if way.check is None:
            return Branch(Choice("exit", slot), Way(slot, None, passed, None, crossing), then, way.if_gap)
        side: Literal["quarry", "hunter"] = (
            "hunter" if self.numbers.places[stage.place].chosen_by == "hunter" else "quarry"
        )
        modifier = self.rules.party(side, stage).modifier(way.check.kind)
        check = Check(side, "exit", modifier, way.check.difficulty, way.check.kind)
        otherwise, failed, _ = self._outcome(stage, slot, way, failed=True)
        trial = Trial("exit_check", stage, check, then, otherwise, len(stage.taken))
        return Branch(Choice("exit", slot), Way(slot, check, passed, failed, crossing), trial, way.if_gap)

    def _outcome(self, stage: Stage, slot: int, way: Exit, failed: bool) -> tuple[Node, Outcome, Crossing | None]:
        effect = way.outcomes[failed]
        after, to, crossing = apply(stage, effect), effect.to or "", None
        caught, is_back = self.ending("caught", after), to == stage.place
        beyond = after._replace(taken=after.taken | {slot}) if is_back else after.entering(to)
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
