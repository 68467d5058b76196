"""Each part of a difference in value, as a phrase that can follow "What decides it is" or "That outweighs"."""

from typing import assert_never

from game.coach.judge import Appraisal
from game.coach.reasons import Gambit, Part, Stake
from game.rules.checks import INJURED, Check
from game.rules.choice import Choice
from game.rules.previews import Contest, Crossing, Hiding, Move, Sprint, Way
from game.rules.stage import Effect, apply
from game.rules.turn import Attempt
from game.solver import Solution
from game.solver.ties import SWING
from game.text.figures import percent, points, signed
from game.views.menus import Menus
from game.views.prospects import Prospects
from game.views.stakes import Stakes

AT_HEELS = 3


class Causes:
    def __init__(self, menus: Menus, solution: Solution, appraisal: Appraisal) -> None:
        self.cast, self.rules, self.solution, self.appraisal = menus.cast, menus.rules, solution, appraisal
        self.prospects = Prospects(menus, solution, appraisal)
        self.state, self.side, self.stakes = appraisal.state, appraisal.side, Stakes(menus.cast, appraisal.side)

    def phrase(self, part: Part, better: Choice, worse: Choice) -> str:
        """Of whichever choice the part favours. The two have just been named, the better first."""
        is_one_way = (better.verb, better.slot) == (worse.verb, worse.slot) or better.verb in ("keep", "drop")
        first, second = ("", "") if is_one_way else (" this way", " the other way")
        ahead, behind = (part.better, part.worse) if part.gain > 0 else (part.worse, part.better)
        its, theirs = (first, second) if part.gain > 0 else (second, first)
        favoured, unfavoured = (better, worse) if part.gain > 0 else (worse, better)
        if part.topic in ("check", "reply", "lead") and is_one_way and favoured.item and not unfavoured.item:
            its = " with the drop"
        match part.topic:
            case "capture":
                return self._capture(*(("this way", better) if part.better else ("the other way", worse)))
            case "check":
                danger = f", since at a gap of {self.state.gap} a fail may well mean capture" * self.is_survival(
                    part, better
                )
                return self._check(ahead, behind, its) + (danger or self._at_risk(favoured) * is_one_way)
            case "reply":
                return self._reply(ahead, behind, its, favoured, is_outweighed=part.gain < 0)
            case "gap" if part.gain < 0 and (ahead > behind) == (self.side == "quarry"):
                ours, others = map(self._gap_after, (behind, ahead))
                return f"the ground given up (a gap of {ours} instead of {others})"
            case "lead" | "gap":
                return self._gap(part.topic, ahead, behind, its, theirs, favoured)
            case "pass" | "pass_gap" | "fail" | "fail_gap" | "trap":
                stake, whose = (part.better, first) if part.better else (part.worse, second)
                avoiding = "avoiding " * (part.gain > 0 and not part.better)
                if part.topic == "pass_gap" and stake.effect.gap_change < 0 and self.side == "quarry":
                    return f"{avoiding}the {-stake.effect.gap_change} of gap that a pass costs{whose}"
                fails = f"{self.stakes.who('hunter', stake.stage).does('fail')}, so that " * (part.topic == "trap")
                return f"{avoiding}{_owner(whose)} {percent(stake.chance)} chance that {fails}{self._stake(stake)}"
            case "lure":
                return self._lure(ahead, behind)
            case "stamina":
                return self._stamina(unfavoured, part.gain) if ahead > behind else "spending the stamina"
            case "held":
                return self.prospects.kit(ahead, ahead._replace(held=behind.held))
            case "kit":
                return self.prospects.kit(ahead or self.state.stage, behind or self.state.stage)
            case "ground":
                return self.prospects.ground(ahead, behind, favoured, unfavoured)
            case "barrier":
                crossing, whose = (ahead, its) if (ahead if self.side == "quarry" else not behind) else (behind, theirs)
                return self._barrier(crossing or ahead or behind, whose)
            case "risk":
                way, whose = (behind, theirs) if behind else (ahead, its)
                failing = self._failing(way)
                avoiding = "avoiding " * (part.gain > 0 and way is part.worse)
                return f"{avoiding}{_owner(whose)} {percent(1 - way.check.chance)} chance of a fail: {failing}"
            case "crossing":
                (chance, delay), (_, around) = (ahead, behind) if ahead[0] else (behind, ahead)
                return _crossing(chance, delay, around, tries=bool(ahead[0]))
            case "hiding":
                _, hidden, running = max(ahead, behind)
                return (
                    f"that getting out of sight is worth {points(hidden)}{self._after_hiding()}, "
                    "while running on is worth "
                    f"{points(running)}. "
                    "A failed try costs nothing, so its chance has no bearing on which is better"
                )
            case "bonus":
                return self._bonus(favoured, unfavoured)
            case "shot":
                return (
                    f"that a miss costs nothing, while a hit ({percent(max(ahead, behind))}) leaves them at "
                    f"{signed(INJURED)} in every later round"
                )
            case "destination":
                return f"that it scores {points(ahead)} and the other {points(behind)}, on the same roll"
            case _:
                assert_never(part.topic)

    def is_survival(self, part: Part, better: Choice) -> bool:
        """Whether it is a much better chance of passing, with the hunter at the quarry's heels."""
        is_surer = part.topic == "check" and part.gain > 0 and part.better.chance - part.worse.chance >= 0.2
        return is_surer and self.state.gap <= AT_HEELS and self.state.routes[better.slot or 0].passed.gap_change >= 0

    def _capture(self, whose: str, choice: Choice) -> str:
        told, way, gap = f"that {whose} means certain capture", self.rules.preview(self.state, choice), self.state.gap
        if self.side == "hunter":
            return told
        if isinstance(way, Way) and (cost := -way.passed.effect.gap_change) >= gap:
            return f"{told}: it costs {cost} of gap, so it needs {cost + 1} or more, and you have {gap}"
        return f"{told} at a gap of {gap}"

    def _check(self, ahead: Check, behind: Check, its: str) -> str:
        chances = f"{percent(ahead.chance)} against {percent(behind.chance)}"
        if ahead.chance < behind.chance:
            return f"the better chance of staying where there is more to win (a pass would hurry you on: {chances})"
        if ahead.push and not behind.push:
            return f"your better chance of passing{its} with a push ({chances}{' without' * (not its)})"
        return f"your better chance of passing{its} ({chances}){self._hurry()}"

    def _hurry(self) -> str:
        """Where speed is against the quarry on every route, a fail costs another turn of it."""
        moves = [self.rules.preview(self.state, each) for each in self.appraisal.values if not each.item]
        is_outpaced = all(isinstance(move, Move) and move.lead < 0 for move in moves)
        is_counted = self.rules.numbers.places[self.state.stage.place].length is not None
        return ", where each fail means one more turn of losing ground to speed" * (is_outpaced and is_counted)

    def _failing(self, way: Way) -> str:
        """Without what happens on a pass too."""
        passed, failed, gap = way.passed, way.failed, self.state.gap
        assert failed is not None
        if failed.effect.to not in self.rules.numbers.places or failed.is_capture(gap):
            return "; ".join(self.stakes.failing(gap, way))
        anyway = self.stakes.changes(passed.before, passed.beyond)
        told = [each for each in self.stakes.changes(failed.before, failed.beyond) if each not in anyway]
        where = f" in {self.cast.place(failed.effect.to or '').name}" * (failed.effect.to != passed.effect.to)
        left = self.rules.numbers.held(failed.effect.moved(gap))
        if passed.effect.to not in self.rules.numbers.places:
            return "; ".join([*told, f"instead of ending there, the chase goes on{where}"])
        return "; ".join([*told, f"the gap is {'still' if left == gap else 'then'} {left}{where}"])

    def _bonus(self, *choices: Choice) -> str:
        ahead, behind = (self.rules.preview(self.state, choice) for choice in choices)
        assert isinstance(ahead, Contest) and isinstance(behind, Contest)
        now, before = (percent(1 - sum(each.odds)) for each in (ahead, behind))
        wins = f"winning from {percent(behind.odds[0])} to {percent(ahead.odds[0])}"
        change = wins if now == before else f"losing from {before} to {now}"
        return f"the {signed(ahead.ours - behind.ours)}, which takes this round's chance of {change}"

    def _after_hiding(self) -> str:
        hiding = self.rules.preview(self.state, next(iter(self.appraisal.values)))
        if not (isinstance(hiding, Hiding) and hiding.instead and hiding.instead.gap):
            return " (it ends the chase)"
        return (
            f" (the chase goes on from {self.cast.place(hiding.instead.to or '').name}, "
            f"at a gap of {hiding.instead.gap})"
        )

    def _at_risk(self, choice: Choice) -> str:
        if choice.slot is None or not choice.push:
            return ""
        route = self.state.routes[choice.slot]
        if lost := self.stakes.outcome(self.state.stage, route.failed):
            return f", where a fail would mean that {lost}"
        won = self.stakes.outcome(self.state.stage, route.passed._replace(gap_change=max(route.passed.gap_change, 0)))
        return f", where a pass means that {won}" if won else ""

    def _reply(self, ahead: Attempt, behind: Attempt, its: str, choice: Choice, is_outweighed: bool) -> str:
        def chance(attempt: Attempt) -> str:
            cuts = self.side == "quarry" and attempt.detour is not None
            pushes = attempt.hunter.push and ahead.hunter.push != behind.hunter.push
            return percent(attempt.hunter.chance) + " with a push" * pushes + " by a cut" * cuts

        def closing(attempt: Attempt) -> float:
            return SWING * attempt.hunter.chance - (attempt.detour or 0)

        chances, further = f"{chance(ahead)} against {chance(behind)}", (ahead.detour or 0) - (behind.detour or 0)
        chances += ", with a push on both" * (ahead.hunter.push and behind.hunter.push)
        surer = ahead.hunter.chance - behind.hunter.chance
        if self.side == "quarry":
            if ahead.hunter.push and not behind.hunter.push:
                unpushed = percent(ahead.hunter._replace(push=False).chance)
                return f"making {self.stakes.them(ahead.stage)} spend stamina, or else pass only {unpushed} of the time"
            if further > 0:
                told = f"forcing a detour of {ahead.detour} on {self.stakes.them(ahead.stage)}{its}"
                if feared := self.stakes.outcome(ahead.stage, ahead.route.hunter_failed):
                    return f"{told}, since following and failing would mean that {feared}"
                move = self.rules.preview(self.state, choice)
                assert isinstance(move, Move)
                told += f" (following would pass only {percent(move.follow.hunter.chance)} of the time)"
                return told + f", and a worse chance ({chances})" * (surer < 0)
            if surer < 0:
                return f"the harder roll for {self.stakes.them(ahead.stage)}{its} ({chances})"
        elif surer <= 0 and further < 0:
            if is_outweighed:
                return f"the detour of {behind.detour} that it costs"
            return f"saving the detour of {behind.detour}" + f", although your chance is less ({chances})" * (surer < 0)
        elif closing(ahead) >= closing(behind) - 1:
            told = f"your better chance of passing{its} ({chances})"
            saving = f"saving the detour of {behind.detour}, and " * (further < 0)
            feared = self.stakes.outcome(ahead.stage, behind.their_route.hunter_failed)
            if feared and ahead.their_route == behind.their_route:
                told += f", where a fail would mean that {feared}"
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
        if behind < 0 == ahead and choice.verb == "route":
            cost = -self.state.routes[choice.slot or 0].passed.gap_change
            against = f", against the {cost} that a pass costs{its}" * (cost > 0)
            return f"speed, which costs you {-behind} of gap{theirs or ' otherwise'}{against}"
        if behind < 0:
            return f"speed, which costs you {-behind} of gap{theirs or ' otherwise'}" + f" and only {-ahead}{its}" * (
                ahead < 0
            )
        return f"what speed does to the gap{its} ({signed(ahead)} against {signed(behind)})"

    def _capped(self, effect: Effect) -> str:
        numbers = self.rules.numbers
        is_wasted = numbers.holds_back(effect.to or self.state.stage.place, effect.moved(self.state.gap))
        return f" (but the gap can be no more than {numbers.outrun_at - 1})" * is_wasted

    def _gap_after(self, change: int) -> int:
        return self.rules.numbers.held(self.state.gap + change)

    def _stake(self, stake: Stake) -> str:
        after = apply(stake.stage, stake.effect)
        told = self.stakes.outcome(stake.stage, stake.effect) or "it changes what lies ahead"
        changed = sorted((after.held ^ stake.stage.held) | (after.present ^ stake.stage.present))
        told += " if the turn leaves you uncaught" * (
            stake.effect.hide and self.side == "quarry" and self.state.gap < 8
        )
        told += self._capped(stake.effect)
        notes = [self.prospects.use(name, stake.stage) for name in changed]
        notes += map(self.prospects.later, sorted(after.held - stake.stage.held))
        return told + "".join(f" ({note})" for note in notes if note)

    def _lure(self, ahead: Gambit | Sprint, behind: Gambit | Sprint) -> str:
        luring = max(ahead, behind, key=lambda each: each.lure)
        stage = luring.stage if isinstance(luring, Sprint) else luring.attempt.stage
        worth = points(
            self.solution.ending_if_known("gave_up", stage._replace(hunter_stamina=self.state.stage.hunter_stamina))
            or 0
        )
        if luring is ahead:
            who = self.stakes.who("hunter", stage)
            return f"the {percent(ahead.lure)} chance that {who.does('give')} up, which would score {worth}"
        return f"that their giving up is worth only {worth}, less than running on"

    def _stamina(self, spending: Choice, gain: float) -> str:
        told = f"keeping the stamina, which is worth {points(abs(gain), 1)} points later on{self._stamina_for()}"
        return told + self.adds_little(spending) * (gain > 0)

    def adds_little(self, choice: Choice) -> str:
        """A clause to say so, if the choice has a push that does."""
        seen = self.rules.preview(self.state, choice)
        check = seen.check if isinstance(seen, Move) else seen.hunter if isinstance(seen, Attempt) else None
        if check is None or not check.push or check.chance - (unpushed := check._replace(push=False).chance) > 0.1:
            return ""
        return f", while a push here only turns {percent(unpushed)} into {percent(check.chance)}"

    def _stamina_for(self) -> str:
        numbers = self.rules.numbers
        ways = ((name, way) for name in numbers.ahead_of(self.state.stage.place) for way in numbers.places[name].exits)
        costs = [
            way.outcome.to
            for name, way in ways
            if numbers.places[name].chosen_by == self.side and way.outcome.stamina_change_of(self.side) < 0
        ]
        is_last = costs and self.state.stage.stamina_of(self.side) == 1
        return f" (the way to {self.cast.place(costs[0] or '').name} costs stamina)" if is_last else ""

    def _barrier(self, crossing: Crossing, whose: str) -> str:
        stopped, around = percent(1 - crossing.check.chance) if crossing.check else "", crossing.barrier.around
        unless = "" if around is None else f", or {around} for going around it"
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
