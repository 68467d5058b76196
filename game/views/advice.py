"""The coach's reasons and hints. A reason leads with the one thing that decides, and its sums are there on request."""

from itertools import product

from game.coach.judge import DOUBTFUL, Appraisal
from game.coach.lessons import LESSONS, at_stake, lesson_of
from game.coach.reasons import Part, ending_of, reasons
from game.narration.blocks import Block, Note, Table
from game.rules.choice import Choice
from game.rules.previews import Distance, Move, Way
from game.solver import Solution
from game.text.figures import points
from game.views.causes import Causes
from game.views.menus import Menus
from game.views.position import is_quiet

SMALL = 0.0005  # a part that would print as 0.0 points
OF_GROUND = ("check", "reply", "lead", "pass_gap", "gap", "barrier")
OF_SCORE = ("pass", "fail", "held", "kit")


AT_A_FORK = {
    "ground": "Look beyond the fork: at what each way can end in, and whether your gap is enough to get there.",
    "kit": "Look at who and what you would have with you after each, and what that is worth later.",
    "gap": "Look at the gap that each way would leave you with.",
    "barrier": "Look at what the hunter would have to get past.",
}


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
            merged = _joined(merged, pair)
    return sorted(merged, key=lambda part: -part.gain)


def _joined(parts: list[Part], pair: list[Part]) -> list[Part]:
    """The first of the pair stands for both."""
    return [pair[0]._replace(gain=pair[0].gain + pair[1].gain), *(part for part in parts if part not in pair)]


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

    def _surest_but(self, choice: Choice) -> float:
        """The best chance of passing, with no trick, on the routes that are really worse."""
        plain = (each for each in self.appraisal.values if not (each.push or each.item) and each.slot != choice.slot)
        worse = (each for each in plain if self.appraisal.loss(each) >= DOUBTFUL / 4)
        moves = (self.menus.rules.preview(self.state, each) for each in worse)
        return max((move.check.chance for move in moves if isinstance(move, Move)), default=0)

    def _buys_a_prize(self, choice: Choice) -> bool:
        move = self.menus.rules.preview(self.state, choice)
        return isinstance(move, Move) and bool(move.route.passed.gains) and move.route.passed.gap_change < 0

    def _stays(self, choice: Choice) -> bool:
        place = self.state.stage.place
        return choice.verb == "exit" and self.menus.story.file.exit(place, choice.slot or 0).to == place

    def _onward(self, choice: Choice) -> Choice:
        """Talk that gains nothing is as good as the best way on, and that way is what there is to explain."""
        values, stays = self.appraisal.values, self._stays
        ties = (each for each in values if not stays(each) and values[choice] - values[each] < SMALL / 10)
        return next(ties, choice) if stays(choice) else choice

    def nudge(self, considered: Choice | None = None) -> str:
        if (pair := self._pair(considered)) is None or not (parts := self._causes_of(*pair)):
            return "These choices are all worth the same."
        if self.appraisal.loss(pair[1]) < DOUBTFUL / 4:
            return "Nothing much hangs on this one: every choice is within half a point of the best."
        if parts[0].topic == "capture":
            return "Look at what each choice does to the gap, and at how small it is."
        lead_in = "This is a close one. " * (self.appraisal.loss(pair[1]) < DOUBTFUL)
        lost, plain = self.appraisal.loss, pair[0]._replace(push=False)
        if pair[0].push and not pair[1].push and lost(plain) >= lost(pair[1]):
            return lead_in + LESSONS["push"].nudge
        if parts[0].topic in ("check", "lead") and self._buys_a_prize(pair[0]):
            return lead_in + LESSONS["prize"].nudge
        if parts[0].topic == "check" and self._surest_but(pair[0]) > parts[0].better.chance:
            return lead_in + "The surest route is not the best. Look at what else each does to the gap, and risks."
        if parts[0].topic == "check" and self._surest_but(pair[0]) == parts[0].better.chance:
            return lead_in + "Start with your own chance of passing. Where two are alike, look at the hunter's."
        if parts[0].topic == "trap" and self.side == "hunter" and parts[0].better:
            return lead_in + "Look at what a fail would bring about on each way: it need not be bad for you."
        if parts[0].topic in ("risk", "trap") and (parts[0].topic == "risk" or self.side == "hunter"):
            return lead_in + LESSONS["risk"].nudge
        if pair[0].verb == "exit" and self._stays(pair[0]):
            return lead_in + "Look at what can be had here before you go on, and at whether you can afford it."
        if parts[0].topic == "ground" and all(ending_of(self.solution, self.state, each) for each in pair):
            return lead_in + "Look at what each way would end in, and what that would score."
        if self.appraisal.topic == "exit" and parts[0].topic in AT_A_FORK:
            return lead_in + AT_A_FORK[parts[0].topic]
        if (
            parts[0].topic == "pass"
            and parts[0].better
            and not any(part.topic == "pass_gap" and part.gain < 0 for part in parts)
        ):
            return lead_in + "Look at what a pass would win, besides ground."
        return lead_in + LESSONS[lesson_of(self.appraisal, parts[0])].nudge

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
        return f"{verdict} {self._causes(better, worse, loss)}".strip().replace(") (", "; ")

    def _causes(self, better: Choice, worse: Choice, loss: float) -> str:
        """A trick and a route that both differ are two things, each with its own cause."""
        lost, values = self.appraisal.loss, self.appraisal.values
        ours, theirs = (each._replace(push=False, item=None) for each in (better, worse))
        lead_in = "What decides it is"
        if ours == theirs or better.push == worse.push is True or not {ours, theirs} <= values.keys():
            return self._cause(better, worse, lead_in)
        if worse != theirs and better.slot is not None:
            by_route, trick = lost(theirs) - lost(better), "push" if worse.push else "drop"
            if by_route < loss / 4:
                return self._cause(theirs, worse, f"That {trick} is the mistake: you do better by")
            if by_route < loss * 3 / 4:
                route = self._cause(better, theirs, f"Of that, {points(by_route, 1)} is for the route, through", True)
                rest = f"The other {points(loss - by_route, 1)} is for the {trick}: you do better by"
                return f"{route} {self._cause(theirs, worse, rest, True)}"
            return self._cause(better, theirs, f"The mistake is the route, more than the {trick}. What decides it is")
        if better.push and lost(ours) >= lost(worse) - SMALL:
            return f"Without the push it would not. {self._cause(better, ours, 'What decides it is')}"
        return self._cause(better, worse, lead_in)

    def _cause(self, better: Choice, worse: Choice, lead_in: str, briefly: bool = False) -> str:
        if not (parts := self._causes_of(better, worse)):
            return ""
        # A fail that would lead to the better place is a true part of the sum, but reads as backwards.
        parts = [part for part in parts if not (part.topic == "risk" and part.gain < 0 and part.better is None)]
        main, against = parts[0], parts[-1]
        # Other parts are named too where they are nearly as large, or the first is not enough alone.
        also = [part for part in parts[1:3] if part.gain > main.gain / (4 if main.gain < -against.gain else 3)]
        told = [f"{lead_in} {self.causes.phrase(main, better, worse)}."]
        for part, words in zip(also, ("Next comes", "Then comes"), strict=False):
            told.append(
                f"{'Nearly as important is' if part is also[0] and part.gain > main.gain * 3 / 4 else words} "
                f"{self.causes.phrase(part, better, worse)}."
            )
        # The stamina's own phrase says so where a push would add little.
        is_said = against.topic == "check" and self.causes.adds_little(worse) and main.topic == "stamina"
        if against.gain < -main.gain / 4 and not briefly and not is_said:
            context = self._context(main, against)
            subject = f"{context[:-4]}{'All' if context == 'That' else 'all'} that" if also else context
            told.append(f"{subject} outweighs {self.causes.phrase(against, better, worse)}.")
        elif main.topic in ("held", "gap") and against.topic != "ground" and against.gain < -SMALL and not briefly:
            told.append(f"That far outweighs {self.causes.phrase(against, better, worse)}.")
        elif main.topic == "check" and better.push and not worse.push and not briefly:
            told.append("The stamina would be worth much less if you kept it.")
        elif main.topic == "barrier" and all(abs(part.gain) < DOUBTFUL / 2 for part in parts[1:]):
            told.append("All else about the two ways comes out nearly even.")
        if main.topic not in OF_GROUND and self._wastes_ground(worse) and not briefly:
            told.append(f"The gap is at its limit of {self.state.gap}, so there is no more ground to be won.")
        if against.topic == "pass_gap" and self._is_reprieved(against) and not briefly:
            told.append("Being caught here does not end the story.")
        return " ".join(told)

    def _wastes_ground(self, choice: Choice) -> bool:
        """Whether it is an exit that would widen a gap that cannot be wider."""
        way, limit = self.menus.rules.preview(self.state, choice), self.menus.rules.numbers.outrun_at - 1
        widens = isinstance(way, Way) and (way.crossing is not None or way.passed.effect.gap_change > 0)
        place = self.menus.rules.numbers.places.get(way.passed.effect.to or "") if isinstance(way, Way) else None
        return self.side == "quarry" and widens and self.state.gap == limit and place is not None and not place.outrun

    def _is_reprieved(self, part: Part) -> bool:
        """Whether a route costs all the gap that there is, in a place that gives a second chance."""
        is_fatal = part.better is not None and part.better.effect.moved(self.state.gap) <= 0
        return is_fatal and "caught" in self.menus.rules.numbers.instead(self.state.stage.place)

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
