"""The first hint, which points at what is at stake without giving the answer."""

from game.coach.judge import DOUBTFUL, Appraisal
from game.coach.lessons import LESSONS, lesson_of
from game.coach.reasons import Part, courts_capture, ending_of
from game.rules.base import Rules
from game.rules.choice import Choice
from game.rules.previews import Move, Way
from game.rules.stage import apply
from game.rules.state import State
from game.solver import Solution
from game.views.stakes import Stakes

AT_A_FORK = {
    "ground": "Look beyond the fork: at what each way can end in, and whether your gap is enough to get there.",
    "kit": "Look at what each side would have after each way, and what that is worth later.",
    "gap": "Look at the gap that each way would leave you with.",
    "barrier": "Look at what each way would cost the hunter, and what it would cost you.",
    "risk": LESSONS["risk"].nudge,
}


def stays_put(rules: Rules, state: State, choice: Choice) -> bool:
    """Whether it is an exit that leads back to its own place."""
    way = rules.preview(state, choice)
    return isinstance(way, Way) and way.stays


class Nudge:
    def __init__(self, solution: Solution, appraisal: Appraisal, stakes: Stakes, better: Choice, worse: Choice) -> None:
        self.solution, self.rules, self.appraisal, self.stakes = solution, solution.rules, appraisal, stakes
        self.state, self.better, self.worse = appraisal.state, better, worse

    def words(self, parts: list[Part]) -> str:
        """`parts` are the causes of the difference, the greatest first."""
        loss, main = self.appraisal.loss(self.worse), parts[0]
        if loss < DOUBTFUL / 4:
            return "Nothing much hangs on this one: every choice is within half a point of the best."
        if main.topic == "capture":
            return "Look at what each choice does to the gap, and at how small it is."
        particular = self._at_a_fork(main) if self.appraisal.topic == "exit" else self._on_a_route(parts)
        words = particular or LESSONS[lesson_of(self.appraisal, main)].nudge
        return "This is a close one. " * (loss < DOUBTFUL) + words

    def _at_a_fork(self, main: Part) -> str | None:
        if main.topic != "risk" and stays_put(self.rules, self.state, self.better):
            return "Look at what can be had here before you go on, and at whether you can afford it."
        has_dice = self.rules.numbers.has_dice
        both_end = all(ending_of(self.solution, self.state, each) for each in (self.better, self.worse))
        if main.topic == "ground" and both_end:
            return "Look at what each way would end in, and what that would score."
        if main.topic == "ground" and {has_dice(each.place) for each in (main.better, main.worse)} == {True, False}:
            return "Ask which way leaves more to the dice, and whether your gap can do without them."
        return AT_A_FORK.get(main.topic)

    def _on_a_route(self, parts: list[Part]) -> str | None:
        main, lost, better = parts[0], self.appraisal.loss, self.better
        if courts_capture(self.solution, self.state, better):
            return "Look at what a pass would win, and at what being caught here would really cost."
        if better.push and not self.worse.push and lost(better._replace(push=False)) >= lost(self.worse):
            return LESSONS["push"].nudge
        if main.topic in ("check", "lead") and self._buys_a_prize():
            return LESSONS["prize"].nudge
        if main.topic == "check" and self._surest_other() > main.better.chance:
            return "The surest route is not the best. Look at what else each does to the gap, and at what it risks."
        if main.topic == "check" and self._surest_other() >= main.better.chance - 0.1:
            return "Your chance of passing does not settle it. Look at what each route wins and risks, for both sides."
        if main.topic == "trap" and self.appraisal.side == "hunter":
            helps = "Look at what a fail would bring about on each way: it need not be bad for you."
            return helps if main.better else LESSONS["risk"].nudge
        if self.appraisal.side == "hunter" and any(part.topic == "trap" and part.gain > 0 for part in parts):
            return "Weigh a cut's detour against your chances, and against what a fail would bring about."
        has_a_price = any(part.topic == "pass_gap" and part.gain < 0 for part in parts)
        if main.topic == "pass" and main.better and not has_a_price:
            stage, effect = self.state.stage, main.better.effect
            if effect.hide or self.stakes.changes(stage, apply(stage, effect)):
                return "Look at what a pass would win, besides ground."
            return "Look at how far a pass would take you on each route, and what a fail would lose."
        return None

    def _surest_other(self) -> float:
        """The best chance of passing, with no trick, on the routes that are really worse."""
        plain = (each for each in self.appraisal.values if not (each.push or each.item))
        worse = (each for each in plain if each.slot != self.better.slot and self.appraisal.loss(each) >= DOUBTFUL / 4)
        moves = (self.rules.preview(self.state, each) for each in worse)
        return max((move.check.chance for move in moves if isinstance(move, Move)), default=0)

    def _buys_a_prize(self) -> bool:
        move = self.rules.preview(self.state, self.better)
        return isinstance(move, Move) and bool(move.route.passed.gains) and move.route.passed.gap_change < 0
