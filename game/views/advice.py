"""The coach's advice. A reason leads with the one thing that decides, and its sums are there on request."""

from functools import partial
from itertools import product

from game.coach.judge import DOUBTFUL, Appraisal
from game.coach.lessons import at_stake, lesson_of
from game.coach.reasons import Part, courts_capture, reasons
from game.narration.blocks import Block, Note, Table
from game.rules.choice import Choice
from game.rules.previews import Distance, Way
from game.solver import Solution
from game.text.figures import points
from game.views.causes import AT_HEELS, Causes
from game.views.menus import Menus
from game.views.nudges import Nudge, stays_put
from game.views.position import is_quiet

SMALL = 0.0005  # a part that would print as 0.0 points
DECIDES = "What decides it is"
OF_GROUND = ("check", "reply", "lead", "pass_gap", "gap", "barrier")
OF_SCORE = ("pass", "fail", "held", "kit")


def _merged(parts: list[Part]) -> list[Part]:
    """What one outcome does to the gap and to all else is one cause, where both pull the same way."""
    merged = list(parts)
    for rest, gap in product(parts, parts):
        is_one_outcome = gap.topic == f"{rest.topic}_gap" and (gap.better is None) == (rest.better is None)
        if is_one_outcome and gap.gain * rest.gain > 0:
            stake, moved = rest.better or rest.worse, gap.better or gap.worse
            whole = stake._replace(effect=stake.effect._replace(gap_change=moved.effect.gap_change))
            figures = (whole, None) if rest.better else (None, whole)
            merged = [Part(rest.topic, rest.gain + gap.gain, *figures), *(p for p in merged if p not in (rest, gap))]
    # A barrier, or speed, that only wins back what its way costs in gap is no reason for it.
    for topics in (("barrier", "gap"), ("lead", "pass_gap")):
        pair = sorted((part for part in merged if part.topic in topics), key=lambda part: -abs(part.gain))
        if len(pair) == 2 and pair[0].topic != pair[1].topic and pair[0].gain * pair[1].gain < 0:
            others = [part for part in merged if part not in pair]
            cancels = _are_equal_in_gap(pair) and any(part.gain > 0 for part in others)
            merged = others if cancels else [pair[0]._replace(gain=pair[0].gain + pair[1].gain), *others]
    return sorted(merged, key=lambda part: -part.gain)


def _are_equal_in_gap(pair: list[Part]) -> bool:
    """Whether they are speed and the price of a pass, and come to the same ground."""
    by_topic = {part.topic: part for part in pair}
    if "lead" not in by_topic:
        return False
    speed, price = by_topic["lead"], by_topic["pass_gap"]
    return bool(abs(speed.better - speed.worse) == abs((price.better or price.worse).effect.gap_change))


def _trick(choice: Choice) -> str:
    return "push" if choice.push else "drop"


class Adviser:
    def __init__(self, menus: Menus, solution: Solution, appraisal: Appraisal) -> None:
        self.menus, self.solution, self.appraisal = menus, solution, appraisal
        self.state, self.side, self.causes = appraisal.state, appraisal.side, Causes(menus, solution, appraisal)

    def name(self, choice: Choice) -> str:
        return self.menus.describe(self.state, choice)

    def parts(self, worse: Choice, better: Choice | None = None) -> list[Part]:
        return reasons(self.solution, self.state, self.side, better or self._onward(self.appraisal.best), worse)

    def _causes_of(self, better: Choice, worse: Choice) -> list[Part]:
        return _merged(self.parts(worse, better))

    def lesson(self, worse: Choice) -> str | None:
        return lesson_of(self.appraisal, parts[0]) if (parts := self.parts(worse)) else None

    def _pair(self, considered: Choice | None) -> tuple[Choice, Choice] | None:
        pair = (self.appraisal.best, considered) if considered else at_stake(self.appraisal)
        return pair and (self._onward(pair[0]), pair[1])

    def _onward(self, choice: Choice) -> Choice:
        """Talk that gains nothing is as good as the best way on, and that way is what there is to explain."""
        values, stays = self.appraisal.values, partial(stays_put, self.menus.rules, self.state)
        if not stays(choice):
            return choice
        ties = (each for each in values if values[choice] - values[each] < SMALL / 10)
        return min(ties, key=lambda each: (stays(each), self._is_talk(each)))

    def _is_talk(self, choice: Choice) -> bool:
        way = self.menus.rules.preview(self.state, choice)
        return isinstance(way, Way) and not self.causes.stakes.changes(way.passed.before, way.passed.beyond)

    def nudge(self, considered: Choice | None = None) -> str:
        if (pair := self._pair(considered)) is None or not (parts := self._causes_of(*pair)):
            return "These choices are all worth the same."
        return Nudge(self.solution, self.appraisal, self.causes.stakes, *pair).words(parts)

    def values(self) -> Table:
        appraisal = self.appraisal
        ranked = sorted(appraisal.values, key=lambda choice: (choice != appraisal.best, appraisal.loss(choice)))
        rows = [
            (
                self.name(c),
                points(appraisal.values[c], 1),
                points(appraisal.loss(c), 1) if appraisal.loss(c) else "best",
            )
            for c in ranked
        ]
        return Table(rows, ("choice", "value", "loses"))

    def every_choice(self, considered: Choice | None = None) -> list[Block]:
        """The reason is about the same two choices as the nudge."""
        pair = self._pair(considered)
        return [self.values(), *([Note(self.reason(pair[1], pair[0]))] if pair else [])]

    def reason(self, worse: Choice, better: Choice | None = None) -> str:
        """Why a choice, the best unless another is given, beats this one."""
        better = better or self._onward(self.appraisal.best)
        loss = self.appraisal.loss(worse) - self.appraisal.loss(better)
        margin = f"{points(loss, 1)} points" if loss >= SMALL else "a hair"
        verdict = f"“{self.name(better)}” beats “{self.name(worse)}” by {margin}."
        if loss < SMALL:
            return verdict
        if courts_capture(self.solution, self.state, better):
            verdict += " You will probably be caught, but here that does not end the story."
        return f"{verdict} {self._causes(better, worse, loss)}".strip().replace(") (", "; ")

    def _causes(self, better: Choice, worse: Choice, loss: float) -> str:
        """A trick and a route that both differ are two things, each with its own cause."""
        lost, values = self.appraisal.loss, self.appraisal.values
        ours, theirs = (each._replace(push=False, item=None) for each in (better, worse))
        if ours == theirs or better.slot is None or not {ours, theirs} <= values.keys():
            return self._cause(better, worse)
        if worse != theirs:
            by_route, trick = lost(theirs) - lost(better), _trick(worse)
            trick += " on the other way" * (better != ours)
            instead = "there you do better by" if better != ours else "you do better by"
            if by_route < loss / 4:
                return self._cause(theirs, worse, f"The {trick} is the main mistake: {instead}")
            if by_route < loss * 3 / 4:
                return self._in_two((better, theirs), (theirs, worse), trick, f": {instead}")
            if better != ours:
                return self._cause(better, worse)
            if by_route <= loss:
                lead_in = f"With no {trick} the margin would still be {points(by_route, 1)}. {DECIDES}"
                return self._cause(better, theirs, lead_in)
            needs_it = f"The route is the mistake: it needs the {trick}, and loses even with it."
            return f"{needs_it} {self._cause(better, worse, 'The difference lies in')}"
        by_route = lost(worse) - lost(ours)
        if better != ours and by_route <= SMALL:
            return f"It is the {_trick(better)} that makes it the better route. {self._cause(better, ours)}"
        if better.item and loss / 4 < by_route < loss * 3 / 4:
            return self._in_two((ours, worse), (better, ours), "drop", ", through")
        return self._cause(better, worse)

    def _in_two(self, routes: tuple[Choice, Choice], tricks: tuple[Choice, Choice], trick: str, link: str) -> str:
        """Each pair has the better first."""
        by_route, by_trick = (self.appraisal.loss(pair[1]) - self.appraisal.loss(pair[0]) for pair in (routes, tricks))
        route = self._cause(*routes, f"With no {trick} the margin would be {points(by_route, 1)}, through", True)
        return f"{route} {self._cause(*tricks, f'The other {points(by_trick, 1)} is for the {trick}{link}', True)}"

    def _cause(self, better: Choice, worse: Choice, lead_in: str = DECIDES, briefly: bool = False) -> str:
        if not (parts := self._causes_of(better, worse)):
            return ""
        # A fail that would lead to the better place is a true part of the sum, but reads as backwards.
        parts = [part for part in parts if not (part.topic == "risk" and part.gain < 0 and part.better is None)]
        parts.sort(key=lambda part: not self.causes.is_survival(part, better))
        main, against = parts[0], parts[-1]
        # Other parts are named too where they are nearly as large, or the first is not enough alone.
        also = [part for part in parts[1:3] if part.gain > main.gain / (4 if main.gain < -against.gain else 3)]
        if courts_capture(self.solution, self.state, better):
            also = [part for part in also if part.topic not in OF_GROUND]
        if briefly:
            return f"{lead_in} {', and '.join(self.causes.phrase(part, better, worse) for part in (main, *also))}."
        told = [f"{lead_in} {self.causes.phrase(main, better, worse)}."]
        for part, words in zip(also, ("Next comes", "Then comes"), strict=False):
            told.append(
                f"{'Nearly as important is' if part is also[0] and part.gain > main.gain * 3 / 4 else words} "
                f"{self.causes.phrase(part, better, worse)}."
            )
        # The stamina's own phrase says so where a push would add little.
        is_said = against.topic == "check" and self.causes.adds_little(worse) and main.topic == "stamina"
        # What a drop buys for the rest of the chase is netted against the item's worth, so it has no part of its own.
        lasting = self.causes.prospects.lasting(worse.item) if main.topic == "held" and worse.item else ""
        if lasting:
            now = [self.causes.phrase(against, better, worse)] if against.gain < -SMALL else []
            told.append(f"That outweighs {', and '.join([lasting, *now])}.")
        elif against.gain < -main.gain / 4 and not is_said:
            context = self._context(main, against)
            subject = f"{context[:-4]}{'All' if context == 'That' else 'all'} that" if also else context
            told.append(f"{subject} outweighs {self.causes.phrase(against, better, worse)}.")
        elif main.topic in ("held", "gap") and against.topic != "ground" and against.gain < -SMALL:
            told.append(f"That far outweighs {self.causes.phrase(against, better, worse)}.")
        elif main.topic == "check" and better.push and not worse.push:
            told.append("The stamina would do less for you later than it does here.")
        elif main.topic == "stamina" and not also and not self.causes.adds_little(worse) and better.slot == worse.slot:
            told.append(f"Little hangs on this roll: a push adds only {points(max(-against.gain, 0), 1)}.")
        elif main.topic == "barrier" and all(abs(part.gain) < DOUBTFUL / 2 for part in parts[1:]):
            told.append("All else about the two ways comes out nearly even.")
        if main.topic not in OF_GROUND and self._wastes_ground(worse):
            told.append(f"The gap is at its limit of {self.state.gap}, so there is no more ground to be won.")
        goes_on = main.topic == "stamina" and "caught" in self.menus.rules.numbers.instead(self.state.stage.place)
        if goes_on and self.side == "hunter" and self.state.gap <= AT_HEELS:
            told.append("A catch here does not end the story, so less hangs on this roll than it seems.")
        return " ".join(told)

    def _wastes_ground(self, choice: Choice) -> bool:
        """Whether it is an exit that would widen a gap that cannot be wider."""
        way, numbers = self.menus.rules.preview(self.state, choice), self.menus.rules.numbers
        if self.side == "hunter" or not isinstance(way, Way):
            return False
        widens = way.crossing is not None or way.passed.effect.gap_change > 0
        return widens and numbers.holds_back(way.passed.effect.to, self.state.gap + 1)

    def _context(self, main: Part, against: Part) -> str:
        standing = None if is_quiet(self.menus.cast, self.state) else self.menus.rules.standing(self.state)
        if isinstance(standing, Distance) and (main.topic, against.topic) == ("gap", "risk"):
            way = against.better
            is_gamble = way is not None and way.check.chance <= 0.6 and max(self.appraisal.values.values()) < 0.4
            return "When you are behind, a gamble can pay even at about level odds: that" if is_gamble else "That"
        if isinstance(standing, Distance) and self.side == "quarry":
            if standing.gap <= standing.limit / 3 and main.topic in OF_GROUND and against.topic in OF_SCORE:
                return f"With a gap of only {standing.gap}, that"
            if standing.gap >= standing.limit / 2 and main.topic in OF_SCORE and against.topic in OF_GROUND:
                return f"With a gap of {standing.gap} to spare, that"
        return "That"

    def explain(self, choice: Choice) -> str:
        """The player's own candidate, against the best or else the next best, with the sums."""
        is_best = not self.appraisal.loss(choice)
        others = [each for each in self.appraisal.values if self.appraisal.loss(each)]
        pair = at_stake(self.appraisal)
        if is_best and not (pair and others):
            return "These choices are all worth the same."
        better, worse = (choice, pair[1]) if is_best and pair else (self.appraisal.best, choice)
        shown = [part for part in self.parts(worse, better) if abs(part.gain) >= SMALL]
        sums = [
            f"{'+' * (part.gain > 0)}{points(part.gain, 1)} for {self.causes.phrase(part, better, worse)}."
            for part in shown
        ]
        lead_in = f"That is a best choice, worth {points(self.appraisal.values[choice], 1)}. " * is_best
        return "\n".join([lead_in + self.reason(worse, better), *sums * (len(sums) > 1)])
