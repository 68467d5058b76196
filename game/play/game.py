"""A run with a story, and a seat for each side."""

import os
from collections.abc import Callable
from typing import Literal, NamedTuple

from game.play.run import Run
from game.rules.base import Rules
from game.rules.choice import RUN, Choice
from game.rules.events import Changed, Chose, Entered, GapMoved
from game.rules.rulings import Ruling
from game.rules.stage import SIDES, Side, for_side
from game.rules.state import Decision, Roll, State
from game.rules.tree import ByExit
from game.scenario.start import Start, starting_at
from game.scenario.story import Story
from game.solver import Solution


class Options(NamedTuple):
    side: Side
    seed: int
    ai: str = "normal"
    manual: bool = False
    auto: bool = False
    tutor: bool = False
    start: Start | None = None
    both: bool = False  # a person in each seat
    bare: bool = False  # told with no prose
    table: "AtTable | None" = None
    daily: str | None = None  # the date, if it is a daily chase
    language: str | None = None  # of a translation


class AtTable(NamedTuple):
    """A chase with a referee."""

    unit: str = ""  # of distance under the quick rules, such as "100 feet"


class Chapter(NamedTuple):
    number: int
    name: str
    steps: int  # that it took to reach it


Solutions = Callable[[Rules], Solution]


class Game(Run):
    def __init__(self, story: Story, options: Options) -> None:
        self.whole_story = story
        story = story.translated(options.language)
        self.story = story if options.start is None else starting_at(story, options.start)
        super().__init__(self.story.rules, options.seed)
        self.options = options
        self.sides: tuple[Side, ...] = SIDES if options.both else (options.side,)  # whose decisions are shown
        self.seats: dict[Side, Literal["person", "ai"]] = {
            side: "person" if side in self.sides and not options.auto else "ai" for side in SIDES
        }
        self.id = os.urandom(4).hex()
        aids = {
            "auto": options.auto,
            "tutor": options.tutor,
            "start": options.start,
            "both": options.both,
            "table": options.table,
        }
        self.assisted = {aid for aid, used in aids.items() if used}
        self.met: frozenset[str] = frozenset()  # the secrets that the player knew before this game
        self.foretold_from = 0  # in a chase from before 3.0, the hunter's replies were not shown until this step
        self.allowed: State | None = None  # where the referee has let a roll go ahead

    def retold(self, language: str | None) -> None:
        self.options = self.options._replace(language=language)
        self.story = self.whole_story.translated(language)._replace(rules=self.rules)

    def is_referees_call(self, roll: Roll) -> bool:
        """Whether the tabletop rules leave it to the referee whether this is rolled at all."""
        is_search = roll.topic == "stealth" and bool(self.steps) and self.steps[-1].waited_for.topic == "morale"
        is_called = isinstance(self.steps[-1].answer, Ruling) and self.state.paused is not None if self.steps else False
        is_open = self.options.table is not None and self.state != self.allowed
        return is_open and (roll.topic == "tracking" or is_search) and not is_called

    def may_roll(self, roll: Roll) -> bool:
        return not self.is_referees_call(roll)

    def replies(self, state: State, steps: int, solutions: Solutions) -> dict[Choice, Choice]:
        """By the quarry's choice: what the AI will do if its morale holds. Nothing, where that is not shown."""
        decision, found = self.rules.waits_for(state), {}
        if not isinstance(decision, Decision) or decision.topic != "route" or "hunter" in self.sides:
            return {}
        for choice in decision.choices if steps >= self.foretold_from else ():
            replies = self.rules.waits_for(after := self.rules.replying(state, choice))
            assert isinstance(replies, Decision)
            has_say = len(replies.choices) > 1
            found[choice] = (
                self.ai_choice(solutions(self.rules), self.options.ai, replies, after)
                if has_say
                else replies.choices[0]
            )
        return found

    def known_rules(self, steps: int | None = None) -> Rules:
        """Without the secrets that the player had not met after so many steps."""
        return self.story.veiled(self.met | self.ways_taken(steps)) if self.story.has_secrets else self.rules

    @property
    def score(self) -> float:
        """For the player's side, once the chase has ended."""
        return for_side(self.options.side, self.rules.score(self.state))

    def asks(self, state: State, waiting: object) -> bool:
        """Whether this is a decision for a player's side that is worth asking about."""
        mine = isinstance(waiting, Decision) and waiting.side in self.sides and len(waiting.choices) > 1
        return mine and self._goes_without_saying(state) is None

    def _goes_without_saying(self, state: State) -> Choice | None:
        is_old = self.foretold_from and state.turn <= self.steps[self.foretold_from - 1].after.turn
        in_story = not (is_old or self.options.bare or self.options.table or self.options.auto)
        if state.phase == "hide" and in_story and self.story.veiled(()).is_not_worth_asking(state):
            return RUN
        return self.rules.cannot_be_wrong(state)

    def decisions(self) -> list[int]:
        """The steps at which a player's side decided something, or the referee spoke."""
        steps = enumerate(self.steps)
        return [n for n, step in steps if isinstance(step.answer, Ruling) or self.asks(step.before, step.waited_for)]

    def advance(self, solution: Callable[[], Solution]) -> None:
        """Play on until a person must decide or roll, or the chase ends."""
        while decision := self.settle(roll=not self.options.manual):
            if self.seats[decision.side] == "person" and self.asks(self.state, decision):
                return
            choice = self._goes_without_saying(self.state) if decision.side in self.sides else None
            self.step(choice or self.ai_choice(solution(), self.options.ai, decision))

    def go_back(self, steps: int, aid: str) -> None:
        self.rewind(steps)
        self.foretold_from, self.allowed = min(self.foretold_from, steps), None
        self.assisted.add(aid)

    def undoable(self) -> list[int]:
        """At the table that includes dice, which can be mistyped."""
        is_typed = self.options.manual and self.options.table
        return sorted(
            {
                *self.decisions(),
                *(n for n, step in enumerate(self.steps) if is_typed and isinstance(step.waited_for, Roll)),
            }
        )

    def undo(self, count: int = 1) -> int:
        """Take back the last decisions, and say how many there were."""
        undone = self.undoable()[-count:]
        if undone:
            self.go_back(undone[0], "undo")
        return len(undone)

    def branch(self, steps: int) -> "Game":
        """A game of its own for the player to play, which begins as this one did."""
        game = Game(self.whole_story, self.options._replace(auto=False, daily=None))
        game.steps, game.met, game.foretold_from = list(self.steps), self.met, self.foretold_from
        game.go_back(steps, "undo")
        return game

    def chapters(self) -> list[Chapter]:
        """Those reached so far. After `--start` they have the numbers that they have in the whole story."""
        reached: dict[str, int] = {}
        for count, events in enumerate([self.opening, *(step.events for step in self.steps)]):
            for event in events:
                if isinstance(event, Entered) and (name := self.story.heading_at(event.stage.place)):
                    reached.setdefault(name, count)
        first = (
            self.whole_story.translated(self.options.language).chapters.index(next(iter(reached)))
            if reached and self.options.start
            else 0
        )
        return [Chapter(number, *each) for number, each in enumerate(reached.items(), first + 1)]

    def ways_taken(self, steps: int | None = None) -> set[str]:
        """The keys of the exits, and of the routes with prose or stakes of their own, that have been tried."""
        taken, place = set(), ""
        for event in self.events(steps):
            if isinstance(event, Entered):
                place = event.stage.place
            elif isinstance(event, Chose) and event.choice.verb == "exit":
                taken.add(self.story.way_key(place, event.choice.slot or 0))
            elif isinstance(event, Changed) and isinstance(event.cause, ByExit):
                taken.add(self.story.way_key(event.before.place, event.cause.slot))
            elif isinstance(event, GapMoved):
                routes = {event.attempt.route, event.attempt.their_route}
                taken |= {self.story.way_key(event.attempt.stage.place, route) for route in routes}
        return taken
