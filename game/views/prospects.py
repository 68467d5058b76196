"""For the coach's reasons: what a thing is for later on, and where a way leads."""

from game.coach.judge import Appraisal
from game.coach.reasons import ending_of
from game.rules.checks import LURE_BONUS
from game.rules.choice import Choice
from game.rules.previews import Dropping, Way
from game.rules.stage import SIDES, Effect, Stage, apply, for_side, other
from game.solver import Solution
from game.text.figures import percent, points, signed
from game.text.words import listing
from game.views.menus import Menus
from game.views.stakes import Stakes

OPENS = "the ways that it keeps open ahead"


class Prospects:
    def __init__(self, menus: Menus, solution: Solution, appraisal: Appraisal) -> None:
        self.menus, self.cast, self.rules, self.solution = menus, menus.cast, menus.rules, solution
        self.state, self.side, self.stakes = appraisal.state, appraisal.side, Stakes(menus.cast, appraisal.side)
        self.is_at_exits = appraisal.topic == "exit"

    def use(self, name: str, stage: Stage, between: tuple[Stage, Stage] | None = None) -> str:
        """What something is for, besides the figures that go with its name. `between` is with it, and without."""
        numbers, noun = self.rules.numbers, self.cast.thing(name)
        if name in numbers.items and not self.cast.shows(stage, name):
            return ""
        if name in numbers.items and numbers.items[name].is_burden:
            return ""
        is_leaving = self.is_at_exits and name in stage.held
        if needing := self.stakes.needing(stage, name, stage.place if is_leaving else None):
            score, whose = numbers.scores.get(needing[0]), f" to {self.stakes.them(stage)}" * (self.side == "hunter")
            way = f"a way to {self.cast.place(needing[0]).name}"
            way = way if score is None else f"an ending worth {points(score)}{whose}"
            return f"{way} needs {'them' if noun.plural else 'it' if name in numbers.items else noun.short}"
        if name in numbers.creatures:
            one = frozenset({name})
            with_it, without = between or (apply(stage, Effect(joins=one)), apply(stage, Effect(leaves=one)))
            gain = self._speed_gained(with_it, without)
            return f"with {noun.short}, speed is {abs(gain)} {'better' if gain > 0 else 'worse'} for you" * bool(gain)
        if self.rules.wanted(stage, name) and self.rules.dropping(stage, name) and not numbers.items[name].worth:
            return f"{noun.short} can lure them"
        item = numbers.items[name]
        return f"{noun.short} can hinder them later" if item.hinder and not item.worth else ""

    def lasting(self, name: str) -> str:
        """What dropping an item does beyond this turn."""
        dropping = self.rules.dropping(self.state.stage, name) or Dropping()
        lighter = [f"being {dropping.weight} lighter from here on"] * bool(dropping.weight)
        return listing(lighter + [f"the lure ({signed(LURE_BONUS)} on every later morale roll)"] * dropping.lures)

    def later(self, name: str) -> str:
        """What it would cost to get a prize at an exit instead."""
        numbers = self.rules.numbers
        ways = (
            way.outcome
            for place in numbers.ahead_of(self.state.stage.place)
            for slot, way in enumerate(numbers.places[place].exits)
            if name in way.outcome.gains and not self.cast.file.exit(place, slot).secret
        )
        cost = min((-way.gap_change for way in ways), default=0)
        return f"going back for it later would cost {cost} of gap" * (cost > 0 and self.side == "quarry")

    def kit(self, ahead: Stage, behind: Stage) -> str:
        numbers, now, parts = self.rules.numbers, self.state.stage, []
        prices = []
        for names, has_it in ((ahead.held - behind.held, True), (behind.held - ahead.held, False)):
            for name in (name for name in sorted(names) if self.cast.shows(now, name)):
                item = numbers.items[name]
                if (has_it != item.is_burden) != (item.side == self.side) and not (item.weight and not has_it):
                    price = f"{'with' if has_it else 'without'} {self.stakes.thing(name, briefly=True)}"
                    prices += [price] * (item.side == self.side)
                    continue
                own, use = numbers.items[name].side == self.side, self.use(name, now)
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
        # Where some take the place of others, it is those who would be there that matter.
        joined, left = ahead.present - behind.present, behind.present - ahead.present
        if those := sorted(joined or left):
            ours, theirs = (now._replace(present=each.present) for each in (ahead, behind))
            between = (ours, theirs) if joined else (theirs, ours)
            use = next(filter(None, (self.use(name, now, between) for name in those)), "")
            who = listing(self.cast.creature(name).short for name in those)
            if parts and self._speed_gained(ours, theirs) < 0:
                prices.append(f"{'with' if joined else 'without'} {who} in the chase, at a cost in speed")
            else:
                parts.append(f"{'having' if joined else 'not having'} {who} in the chase" + f" ({use})" * bool(use))
        for side in SIDES:
            if ahead.stamina_of(side) != behind.stamina_of(side):
                whose = "your" if side == self.side else "their"
                parts.append(f"leaving {whose} stamina at {ahead.stamina_of(side)}, not {behind.stamina_of(side)}")
        return listing(parts) + f", even {listing(prices)}" * bool(prices) if parts else OPENS

    def _speed_gained(self, one: Stage, another: Stage) -> int:
        """By this side, in the first stage over the second. Nothing, if either leaves a side with no runner."""
        if not all(self.rules.party(side, each).runners for side in SIDES for each in (one, another)):
            return 0
        change = self.rules.lead(one) - self.rules.lead(another)
        return change if self.side == "quarry" else -change

    def _gap_beyond(self, choice: Choice) -> int:
        way = self.rules.preview(self.state, choice)
        assert isinstance(way, Way)
        return self.rules.numbers.held(way.passed.effect.moved(self.state.gap))

    def ground(self, ahead: Stage, behind: Stage, *choices: Choice) -> str:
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

        endings = [ending_of(self.solution, self.state, choice) for choice in choices]

        def road(stage: Stage) -> str:
            name, place = self.cast.place(stage.place).name, numbers.places.get(stage.place)
            if place is None:
                return f"ending the chase at {name}, which {self.stakes.scores(stage.place, stage)}"
            if endings[stage is behind]:
                whose = "getting" if self.side == "quarry" else "letting the quarry get"
                return f"{whose} clear away, which {self.stakes.scores('outrun', stage)}"
            gap = self._gap_beyond(choices[stage is behind]) if any(endings) else self.state.gap
            worth = points(for_side(self.side, self.solution.arriving(stage, gap) or 0))
            if any(endings):
                told = f" ({self._open_ground(stage)})" if place.length and not place.has_routes else ""
                return f"playing on from {name} at a gap of {gap}{told}, which is worth {worth}"
            facts = [self.stakes.terrain(stage.place)]
            if are_alike:
                facts.append(f"worth {worth} to you from this gap")
            elif place.has_routes:
                chances = dict(zip(SIDES, map(percent, self.rules.mean_chances(stage)), strict=True))
                they = self.stakes.who(other(self.side), stage).name
                facts.append(f"where you pass {chances[self.side]} of rolls and {they} {chances[other(self.side)]}")
            elif place.length:
                facts.append(self._open_ground(stage))
            else:
                facts.append(f"to play on from a gap of {self.state.gap}, which is worth {worth}")
            if is_richer and (end := best_end(stage)):
                facts.append(
                    f"leading at best to {self.cast.place(end).name}, "
                    f"for {points(for_side(self.side, numbers.scores[end]))}"
                )
            told = ", ".join(filter(None, facts))
            return name + f" ({told})" * bool(told)

        if self.cast.place(ahead.place).name == self.cast.place(behind.place).name:
            kit = self.kit(ahead, behind)
            return "what is still open afterwards" if kit == OPENS else kit
        if ahead.place == self.state.stage.place:
            gained = self.kit(ahead, self.state.stage)
            exits, new = enumerate(numbers.places[ahead.place].exits), ahead.held - self.state.stage.held
            opened = [self.menus.voice.exit_label(ahead.place, slot) for slot, way in exits if way.terms.needs & new]
            if gained == OPENS:
                return f"that it opens “{opened[0]}”" if opened else "that it opens a way further on, and closes none"
            return f"{gained}, after which you can still go on"
        safer = ". The other could score more, but is much less likely to come off" * (
            ours < theirs and self.side == "quarry"
        )
        beyond = ". The rolls are no easier there: the gain is in what you meet on the way, and after" * are_alike
        dice = self._dice(ahead, behind) * (ours == theirs)
        return f"where it leads: {road(ahead)}, against {road(behind)}{safer or beyond or dice}"

    def _open_ground(self, stage: Stage) -> str:
        place, lead = self.rules.numbers.places[stage.place], self.rules.lead(stage)
        back = max((each.outcome.gap_change for each in place.exits), default=0)
        change = self.stakes.ground(lead * (place.length or 0)) if lead else "the gap stays as it is"
        leaving = f", but {self.stakes.ground(back)} on leaving it" * (back * lead < 0)
        return f"with no dice to roll: {change}{leaving}"

    def _dice(self, ahead: Stage, behind: Stage) -> str:
        """Open ground against routes is a sure result against a gamble."""
        has_dice = [self.rules.numbers.has_dice(each.place) for each in (ahead, behind)]
        if has_dice == [True, False]:
            is_behind = for_side(self.side, self.solution.value(self.state)) < 0.5
            return ". Things look bad, and open ground gives luck no chance to change that" * is_behind
        return ". Open ground is a sure thing, and dice could go wrong" * (has_dice == [False, True])

    def _edge(self, stage: Stage) -> float:
        """How much likelier this side is than the other to pass an average route."""
        chances = dict(zip(SIDES, self.rules.mean_chances(stage), strict=True))
        return chances[self.side] - chances[other(self.side)]
