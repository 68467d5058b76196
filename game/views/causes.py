"""Each part of a difference in value, as a phrase that can follow "What decides it is" or "That outweighs"."""

from typing import assert_never

from game.coach.judge import Appraisal
from game.coach.reasons import Gambit, Part, Stake
from game.rules.checks import INJURED, Check
from game.rules.choice import Choice
from game.rules.previews import Crossing, Hiding, Move, Sprint, Way
from game.rules.stage import SIDES, Effect, Stage, apply, for_side, other
from game.rules.turn import Attempt
from game.solver import Solution
from game.solver.ties import SWING
from game.text.figures import percent, points, signed
from game.text.words import listing
from game.views.menus import Menus
from game.views.stakes import Stakes

OPENS = "the ways that it keeps open ahead"


class Causes:
    def __init__(self, menus: Menus, solution: Solution, appraisal: Appraisal) -> None:
        self.cast, self.rules, self.solution, self.appraisal = menus.cast, menus.rules, solution, appraisal
        self.menus = menus
        self.state, self.side, self.stakes = appraisal.state, appraisal.side, Stakes(menus.cast, appraisal.side)

    def phrase(self, part: Part, better: Choice, worse: Choice) -> str:
        """Of whichever choice the part favours. The two have just been named, the better first."""
        is_one_way = (better.verb, better.slot) == (worse.verb, worse.slot) or better.verb in ("keep", "drop")
        first, second = ("", "") if is_one_way else (" this way", " the other way")
        ahead, behind = (part.better, part.worse) if part.gain > 0 else (part.worse, part.better)
        its, theirs = (first, second) if part.gain > 0 else (second, first)
        favoured, unfavoured = (better, worse) if part.gain > 0 else (worse, better)
        match part.topic:
            case "capture":
                return (
                    f"that {'this way' if part.better else 'the other way'} means certain capture"
                    + f" at a gap of {self.state.gap}" * (self.side == "quarry")
                )
            case "check":
                return self._check(ahead, behind, its, favoured)
            case "reply":
                return self._reply(ahead, behind, its, is_outweighed=part.gain < 0)
            case "gap" if part.gain < 0 and (ahead > behind) == (self.side == "quarry"):
                ours, others = map(self._gap_after, (behind, ahead))
                return f"the ground that it gives up (a gap of {ours} instead of {others})"
            case "lead" | "gap":
                return self._gap(part.topic, ahead, behind, its, theirs, favoured)
            case "pass" | "pass_gap" | "fail" | "fail_gap" | "trap":
                stake, whose = (part.better, first) if part.better else (part.worse, second)
                avoiding = "avoiding " * (part.gain > 0 and not part.better)
                return f"{avoiding}{_owner(whose)} {percent(stake.chance)} chance that {self._stake(stake)}"
            case "lure":
                return self._lure(ahead, behind)
            case "stamina":
                return self._stamina(unfavoured) if ahead > behind else "spending the stamina"
            case "held":
                return self._kit(ahead, ahead._replace(held=behind.held))
            case "kit":
                return self._kit(ahead or self.state.stage, behind or self.state.stage)
            case "ground":
                return self._ground(ahead, behind, favoured, unfavoured)
            case "barrier":
                crossing, whose = (ahead, its) if (ahead if self.side == "quarry" else not behind) else (behind, theirs)
                return self._barrier(crossing or ahead or behind, whose)
            case "risk":
                way, whose = (behind, theirs) if behind else (ahead, its)
                failing = "; ".join(self.stakes.failing(self.state.gap, way)) or "nothing is gained"
                if way.failed.effect.moved(self.state.gap) > (most := self.rules.numbers.outrun_at - 1):
                    failing += f", but the gap can be no more than {most}"
                avoiding = "avoiding " * (part.gain > 0 and way is part.worse)
                return f"{avoiding}{_owner(whose)} {percent(1 - way.check.chance)} chance of a fail ({failing})"
            case "crossing":
                (chance, delay), (_, around) = (ahead, behind) if ahead[0] else (behind, ahead)
                return _crossing(chance, delay, around, tries=bool(ahead[0]))
            case "hiding":
                _, hidden, running = max(ahead, behind)
                return (
                    f"that getting out of sight is worth {points(hidden)}{self._after_hiding()}, "
                    "while running on is worth "
                    f"{points(running)}. "
                    "A failed try costs nothing, so its chance does not come into it"
                )
            case "bonus":
                return f"rolling d6{signed(ahead)} this round instead of d6{signed(behind)}"
            case "shot":
                return (
                    f"the {percent(max(ahead, behind))} chance that a shot leaves them at {signed(INJURED)} "
                    "from then on"
                )
            case "destination":
                return f"that it scores {points(ahead)} and the other {points(behind)}, on the same roll"
            case _:
                assert_never(part.topic)

    def outruns(self, choice: Choice) -> bool:
        """Whether it is an exit that takes the gap to its limit, in a place where that ends the chase."""
        way, numbers = self.rules.preview(self.state, choice), self.rules.numbers
        place = numbers.places.get(way.passed.effect.to or "") if isinstance(way, Way) else None
        return bool(
            isinstance(way, Way)
            and place
            and place.outrun
            and way.passed.effect.moved(self.state.gap) >= numbers.outrun_at
        )

    def _check(self, ahead: Check, behind: Check, its: str, choice: Choice) -> str:
        chances = f"{percent(ahead.chance)} against {percent(behind.chance)}"
        if ahead.chance < behind.chance:
            return f"that a pass ({chances}) would hurry you on, while there is more to win by staying"
        if ahead.push and not behind.push:
            return f"your better chance of passing{its} with a push ({chances}){self._at_risk(choice)}"
        return f"your better chance of passing{its} ({chances})"

    def _after_hiding(self) -> str:
        hiding = self.rules.preview(self.state, next(iter(self.appraisal.values)))
        if not (isinstance(hiding, Hiding) and hiding.instead and hiding.instead.gap):
            return " (it ends the chase)"
        return (
            f" (the chase goes on from {self.cast.place(hiding.instead.to or '').name}, "
            f"at a gap of {hiding.instead.gap})"
        )

    def _at_risk(self, choice: Choice) -> str:
        if choice.slot is None:
            return ""
        lost = self.stakes.outcome(self.state.stage, self.state.routes[choice.slot].failed)
        return f", where a fail would mean that {lost}" if lost else ""

    def _reply(self, ahead: Attempt, behind: Attempt, its: str, is_outweighed: bool) -> str:
        def chance(attempt: Attempt) -> str:
            return percent(attempt.hunter.chance) + " with a push" * attempt.hunter.push

        def closing(attempt: Attempt) -> float:
            return SWING * attempt.hunter.chance - (attempt.detour or 0)

        chances, further = f"{chance(ahead)} against {chance(behind)}", (ahead.detour or 0) - (behind.detour or 0)
        surer = ahead.hunter.chance - behind.hunter.chance
        if self.side == "quarry":
            if ahead.hunter.push and not behind.hunter.push:
                unpushed = percent(ahead.hunter._replace(push=False).chance)
                return f"making {self.stakes.them(ahead.stage)} spend stamina, or else pass only {unpushed} of the time"
            if further > 0:
                told = f"forcing a detour of {ahead.detour} on {self.stakes.them(ahead.stage)}{its}"
                return told + f", and a worse chance ({chances})" * (surer < 0)
            if surer < 0:
                return f"{_owner(its)} harder roll for {self.stakes.them(ahead.stage)} ({chances})"
        elif surer <= 0 and further < 0:
            if is_outweighed:
                return f"the detour of {behind.detour} that it costs"
            return f"saving the detour of {behind.detour}" + f", although that roll is harder ({chances})" * (surer < 0)
        elif closing(ahead) >= closing(behind) - 1:
            told = f"your better chance of passing{its} ({chances})"
            saving = f"saving the detour of {behind.detour}, and " * (further < 0)
            return saving + told + ", even with the detour" * (further > 0)
        return "hanging back: as things stand, the gap is better left where it is"

    def _gap(self, topic: str, ahead: int, behind: int, its: str, theirs: str, choice: Choice) -> str:
        if (ahead < behind) == (self.side == "quarry"):
            change = "narrower" if ahead < behind else "wider"
            return f"the {change} gap{its}, which for once is a help: it leads to a better way on"
        if topic == "gap":
            most, way = self.rules.numbers.outrun_at - 1, self.rules.preview(self.state, choice)
            has_check = isinstance(way, Way) and way.check is not None
            ours, others = map(self._gap_after, (ahead, behind))
            if ours == others:
                return f"the ground gained{its}, which the limit of {most} mostly wastes"
            return (
                f"a gap of {ours}{its}"
                + " (the most there can be)" * (ours == most)
                + f"{' on a pass' * has_check}, instead of {others}"
            )
        if behind < 0:
            return f"speed, which costs you {-behind} of gap{theirs or ' otherwise'}" + f" and only {-ahead}{its}" * (
                ahead < 0
            )
        return f"what speed does to the gap{its} ({signed(ahead)} against {signed(behind)})"

    def _gap_after(self, change: int) -> int:
        return min(self.state.gap + change, self.rules.numbers.outrun_at - 1)

    def _stake(self, stake: Stake) -> str:
        after = apply(stake.stage, stake.effect)
        told = self.stakes.outcome(stake.stage, stake.effect) or "it changes what lies ahead"
        changed = sorted((after.held ^ stake.stage.held) | (after.present ^ stake.stage.present))
        told += " if the turn leaves you uncaught" * (
            stake.effect.hide and self.side == "quarry" and self.state.gap < 8
        )
        return told + "".join(f" ({use})" for name in changed if (use := self._use(name, stake.stage)))

    def _lure(self, ahead: Gambit | Sprint, behind: Gambit | Sprint) -> str:
        luring = max(ahead, behind, key=lambda each: each.lure)
        stage = luring.stage if isinstance(luring, Sprint) else luring.attempt.stage
        worth = points(
            self.solution.ending_if_known("gave_up", stage._replace(hunter_stamina=self.state.stage.hunter_stamina))
            or 0
        )
        if luring is ahead:
            return f"the {percent(ahead.lure)} chance that they give up, which would score {worth}"
        return f"that their giving up is worth only {worth}, less than running on"

    def _stamina(self, spending: Choice) -> str:
        told, seen = f"keeping the stamina for later{self._stamina_for()}", self.rules.preview(self.state, spending)
        check = seen.check if isinstance(seen, Move) else seen.hunter if isinstance(seen, Attempt) else None
        if check is None or not check.push or check.chance - (unpushed := check._replace(push=False).chance) > 0.1:
            return told
        return f"{told}, since a push here only turns {percent(unpushed)} into {percent(check.chance)}"

    def _stamina_for(self) -> str:
        numbers = self.rules.numbers
        ways = ((name, way) for name in numbers.ahead_of(self.state.stage.place) for way in numbers.places[name].exits)
        costs = [
            way.outcome.to
            for name, way in ways
            if numbers.places[name].chosen_by == self.side and way.outcome.stamina_change_of(self.side) < 0
        ]
        is_last = costs and self.state.stage.stamina_of(self.side) == 1
        return f" (the way to {self.cast.place(costs[0] or '').name} needs it)" if is_last else ""

    def _use(self, name: str, stage: Stage) -> str:
        """What something is for, besides the figures that go with its name."""
        numbers, noun = self.rules.numbers, self.cast.thing(name)
        if name in numbers.items and not self.cast.shows(stage, name):
            return ""
        if name in numbers.items and numbers.items[name].is_burden:
            return ""
        if needing := self.stakes.needing(stage, name):
            score = numbers.scores.get(needing[0])
            way = f"a way to {self.cast.place(needing[0]).name}"
            way = way if score is None else f"an ending worth {points(for_side(self.side, score))}"
            return f"{way} needs {'them' if noun.plural else 'it' if name in numbers.items else noun.short}"
        if name in numbers.creatures:
            with_it, without = (apply(stage, Effect(**{key: frozenset({name})})) for key in ("joins", "leaves"))  # type: ignore[arg-type]
            change = self.rules.lead(with_it) - self.rules.lead(without)
            runs = all(self.rules.party(side, without).runners for side in SIDES)
            return f"with {noun.short}, speed moves the gap by {signed(change)} more" if runs and change else ""
        if self.rules.wanted(stage, name) and self.rules.dropping(stage, name) and not numbers.items[name].worth:
            return f"{noun.short} can lure them"
        item = numbers.items[name]
        return f"{noun.short} can hinder them later" if item.hinder and not item.worth else ""

    def _kit(self, ahead: Stage, behind: Stage) -> str:
        numbers, now, parts = self.rules.numbers, self.state.stage, []
        for names, has_it in ((ahead.held - behind.held, True), (behind.held - ahead.held, False)):
            for name in (name for name in sorted(names) if self.cast.shows(now, name)):
                item = numbers.items[name]
                if (has_it != item.is_burden) != (item.side == self.side) and not (item.weight and not has_it):
                    continue  # this is the price of the rest
                own, use = numbers.items[name].side == self.side, self._use(name, now)
                verb = (
                    ("keeping" if name in now.held else "getting")
                    if has_it
                    else "being rid of"
                    if name in now.held
                    else "going without"
                )
                parts.append(
                    f"{'' if own else 'their '}{verb} {self.stakes.thing(name, briefly=has_it)}"
                    + f" ({use})" * bool(use and has_it)
                )
        for names, verb in ((ahead.present - behind.present, "having"), (behind.present - ahead.present, "not having")):
            for name in sorted(names):
                use = self._use(name, now)
                parts.append(f"{verb} {self.cast.creature(name).short} in the chase" + f" ({use})" * bool(use))
        for side in SIDES:
            if ahead.stamina_of(side) != behind.stamina_of(side):
                whose = "your" if side == self.side else "their"
                parts.append(f"leaving {whose} stamina at {ahead.stamina_of(side)}, not {behind.stamina_of(side)}")
        return listing(parts) or OPENS

    def _ground(self, ahead: Stage, behind: Stage, *choices: Choice) -> str:
        numbers = self.rules.numbers

        def best_end(stage: Stage) -> str | None:
            places = numbers.ahead_of(stage.place) if stage.place in numbers.places else []
            ways = (
                way
                for name in places
                for way in numbers.places[name].exits
                if way.terms.hold(stage) or way.terms.needs - set(numbers.start.held)
            )
            ends = [stage.place, *(way.outcome.to for way in ways)]
            return max(
                (end for end in ends if end in numbers.destinations and end is not None),
                key=numbers.scores.__getitem__,
                default=None,
            )

        ours, theirs = (for_side(self.side, numbers.scores.get(best_end(each) or "", 1)) for each in (ahead, behind))
        is_richer = ours > theirs
        # Two places' chances are no reason unless they clearly favour the better one.
        are_alike = all(
            each.place in numbers.places and numbers.places[each.place].has_routes for each in (ahead, behind)
        )
        are_alike = are_alike and self._edge(ahead) - self._edge(behind) < 0.04

        def road(stage: Stage) -> str:
            name, place = self.cast.place(stage.place).name, numbers.places.get(stage.place)
            if place is None:
                return f"ending the chase at {name}, which {self.stakes.scores(stage.place, stage)}"
            if self.outruns(choices[stage is behind]):
                return f"an end with the gap at its limit, which {self.stakes.scores('outrun', stage)}"
            facts = [self.stakes.terrain(stage.place)]
            if are_alike:
                worth = for_side(self.side, self.solution.arriving(stage, self.state.gap) or 0)
                facts.append(f"worth {points(worth)} to you from this gap")
            elif place.has_routes:
                chances = dict(zip(SIDES, map(percent, self.rules.mean_chances(stage)), strict=True))
                facts.append(
                    "with rolls that can go wrong: "
                    f"your chance is {chances[self.side]} and theirs {chances[other(self.side)]}"
                )
            elif place.length and (lead := self.rules.lead(stage)):
                back = max(each.outcome.gap_change for each in place.exits)
                facts.append(f"with no dice to roll, over which {self.stakes.ground(lead * place.length)}")
                facts += [f"but {self.stakes.ground(back)} on leaving it"] * (back * lead < 0)
            elif not place.length:
                facts.append(f"to play on from a gap of {self.state.gap}")
            if is_richer and (end := best_end(stage)):
                facts.append(
                    f"leading at best to {self.cast.place(end).name}, "
                    f"for {points(for_side(self.side, numbers.scores[end]))}"
                )
            told = ", ".join(filter(None, facts))
            return name + f" ({told})" * bool(told)

        if ahead.place == behind.place:
            return "what is still open afterwards"
        if ahead.place == self.state.stage.place:
            gained = self._kit(ahead, self.state.stage)
            exits, new = enumerate(numbers.places[ahead.place].exits), ahead.held - self.state.stage.held
            opened = [self.menus.voice.exit_label(ahead.place, slot) for slot, way in exits if way.terms.needs & new]
            if gained == OPENS:
                return f"that it opens “{opened[0]}”" if opened else "that it opens a way further on, and closes none"
            return f"{gained}, after which you can still go on"
        safer = ". The other could score more, but is much less likely to come off" * (
            ours < theirs and self.side == "quarry"
        )
        beyond = ", by its landmarks and ways on rather than by easier rolls" * are_alike
        return f"where it leads: {road(ahead)}, against {road(behind)}{safer or beyond}"

    def _edge(self, stage: Stage) -> float:
        """How much likelier this side is than the other to pass an average route."""
        chances = dict(zip(SIDES, self.rules.mean_chances(stage), strict=True))
        return chances[self.side] - chances[other(self.side)]

    def _barrier(self, crossing: Crossing, whose: str) -> str:
        stopped, around = percent(1 - crossing.check.chance) if crossing.check else "", crossing.barrier.around
        unless = "" if around is None else f", unless going around adds {around}"
        return f"{_owner(whose)} barrier, which adds {crossing.cost} to the gap {stopped} of the time{unless}"


def _owner(way: str) -> str:
    return f"{way.strip()}'s" if way else "the"


def _crossing(chance: float, delay: int, around: int, tries: bool) -> str:
    mean = (
        f"trying costs {(1 - chance) * delay:.1f} of gap on average (a {percent(1 - chance)} chance of {delay}), "
        f"and going around costs {around}"
    )
    if ((1 - chance) * delay < around) == tries:
        return f"that {mean}"
    why = "only a clean crossing is much use" if tries else "a long delay would cost more than its length"
    return f"that at this gap {why}, although {mean}"
