"""The line of play that a choice begins: what it does now and, on a trail, where perfect play then goes."""

from collections.abc import Callable
from functools import cached_property

from game.coach.judge import Appraisal
from game.rules.choice import Choice
from game.rules.previews import Contest, Move, Pushing, Resorting, Sprint, Way
from game.rules.stage import Side, Stage, apply
from game.rules.state import Decision, State
from game.rules.turn import Attempt, reply_for


class Line:
    def __init__(self, appraisal: Appraisal, choice: Choice) -> None:
        self.appraisal, self.choice, self.side, self.state = appraisal, choice, appraisal.side, appraisal.state
        self.solution, self.rules = appraisal.solution, appraisal.solution.rules
        self.seen = self.rules.preview(self.state, choice)

    @cached_property
    def attempt(self) -> Attempt | None:
        """The turn that it makes, against the reply that was shown or else the best."""
        if not isinstance(self.seen, Move):
            return self.seen if isinstance(self.seen, Attempt) else None
        state = self.rules.replying(self.state, self.choice)
        replies = self.rules.waits_for(state)
        assert isinstance(replies, Decision)
        attempt = self.rules.preview(
            state, self.appraisal.replies.get(self.choice) or self.solution.best(state, replies)
        )
        return attempt if isinstance(attempt, Attempt) else None

    @cached_property
    def results(self) -> list[tuple[float, int, Stage, bool]]:
        """Each thing that can come of it at once: its chance, the gap, the stage, and whether it is capture."""
        seen, gap = self.seen, self.state.gap
        if self.attempt:
            found = self.rules.results(self.attempt, gap).items()
            return [(chance, each.gap, each.after, each.ending == "caught") for each, chance in found]
        if isinstance(seen, Pushing):
            return [(1.0, seen.result.gap, seen.result.after, seen.result.ending == "caught")]
        if isinstance(seen, Way):
            chance = seen.check.chance if seen.check else 1.0
            delay = (
                round(seen.crossing.cost * (1 - seen.crossing.check.chance))
                if seen.crossing and seen.crossing.check
                else 0
            )
            ways = [(chance, seen.passed, delay), *([(1 - chance, seen.failed, 0)] if seen.failed else [])]
            held = self.rules.numbers.held
            return [
                (p, held(o.effect.moved(gap) + more), apply(o.before, o.effect), o.is_capture(gap))
                for p, o, more in ways
            ]
        if isinstance(seen, Resorting) and seen.outcome:
            return [(1.0, seen.outcome.effect.moved(gap), seen.outcome.beyond, False)]
        if isinstance(seen, Sprint):
            return [(1.0, self.rules.numbers.held(gap + seen.lead), seen.stage, gap + seen.lead <= 0)]
        return [(1.0, gap, seen.stage if isinstance(seen, Contest) else self.state.stage, isinstance(seen, Resorting))]

    def mean(self, of: Callable[[int, Stage], float]) -> float:
        return sum(chance * of(gap, stage) for chance, gap, stage, _ in self.results)

    @property
    def capture(self) -> float:
        return sum(chance * is_capture for chance, _, _, is_capture in self.results)

    def chance_of(self, side: Side) -> float | None:
        return self.attempt and (self.attempt.quarry if side == "quarry" else self.attempt.hunter).chance

    def has(self, name: str) -> float:
        """The chance of an item, a mark or a creature being there afterwards, or a counter's mean count."""
        counters = [each.name for each in self.rules.numbers.counters]
        return self.mean(lambda _, stage: stage.counters[counters.index(name)] if name in counters else stage.has(name))

    @property
    def is_cornering(self) -> bool:
        """Whether a closed gap would bring a last resort, and not the end."""
        results = self.rules.results(self.attempt, self.state.gap) if self.attempt else ()
        return any(each.has_resort for each in results) or (
            isinstance(self.seen, Pushing) and self.seen.result.has_resort
        )

    @cached_property
    def _on_the_trail(self) -> tuple[list[Attempt], State]:
        """This turn and the rest, if each roll goes the likelier way, and where they leave the chase."""
        rules, path, state = self.rules, list[Attempt](), self.state
        if state.stage.trail is None:
            return path, state
        if isinstance(self.seen, Move) and self.attempt:
            state = rules.choose(rules.replying(state, self.choice), reply_for(self.attempt), [])
        else:
            state = rules.choose(state, self.choice, [])
        while state.stage.trail is not None and state.stage.place == self.state.stage.place and state.phase != "exit":
            if (waiting := rules.waits_for(state)) is None or state.phase == "fork":
                break
            if isinstance(waiting, Decision):
                state = rules.choose(state, self.solution.best(state, waiting), [])
            elif state.phase == "checks":
                path.append(attempt := state.replies[0])
                state = rules.roll(state, tuple(20 if each.chance >= 0.5 else 1 for each in attempt[3:5]), [])
            else:
                state = rules.roll(state, max(rules.chances(state, waiting))[1], [])
        return path, state

    @property
    def path(self) -> list[Attempt]:
        return self._on_the_trail[0]

    @property
    def end(self) -> State:
        return self._on_the_trail[1]

    @property
    def later(self) -> list[Attempt]:
        return [each for each in self.path if each.stage.progress > self.state.stage.progress]

    def can_reach(self, attempt: Attempt) -> bool:
        lane = self.attempt.route.lane if self.attempt else self.state.stage.lane
        return abs((lane or 0) - (attempt.route.lane or 0)) <= attempt.stage.progress - self.state.stage.progress
