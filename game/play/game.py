"""A run with a story, and a seat for each side."""

import secrets
from collections.abc import Callable
from typing import Literal, NamedTuple

from game.play.run import Run
from game.rules.events import Changed, Entered, GapMoved
from game.rules.rulings import Ruling
from game.rules.stage import SIDES, Side, for_side
from game.rules.state import Decision, State
from game.rules.tree import ByExit
from game.scenario.load import Start, starting_at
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


class AtTable(NamedTuple):
    """A chase with a referee."""

    unit: str = ""  # of distance under the quick rules, such as "100 feet"


class Game(Run):
    def __init__(self, story: Story, options: Options) -> None:
        self.whole_story = story
        self.story = story if options.start is None else starting_at(story, options.start)
        super().__init__(self.story.rules, options.seed)
        self.options = options
        self.sides: tuple[Side, ...] = SIDES if options.both else (options.side,)  # whose decisions are shown
        self.seats: dict[Side, Literal["person", "ai"]] = {
            side: "person" if side in self.sides and not options.auto else "ai" for side in SIDES
        }
        self.id = secrets.token_hex(4)
        aids = {
            "auto": options.auto,
            "tutor": options.tutor,
            "start": options.start,
            "both": options.both,
            "table": options.table,
        }
        self.assisted = {aid for aid, used in aids.items() if used}
        self.met: frozenset[str] = frozenset()  # the secrets that the player knew before this game

    @property
    def score(self) -> float:
        """For the player's side, once the chase has ended."""
        return for_side(self.options.side, self.rules.score(self.state))

    def asks(self, state: State, waiting: object) -> bool:
        """Whether this is a decision for a player's side that is worth asking about."""
        mine = isinstance(waiting, Decision) and waiting.side in self.sides and len(waiting.choices) > 1
        return mine and self.rules.cannot_be_wrong(state) is None

    def decisions(self) -> list[int]:
        """The steps at which a player's side decided something, or the referee spoke."""
        steps = enumerate(self.steps)
        return [n for n, step in steps if isinstance(step.answer, Ruling) or self.asks(step.before, step.waited_for)]

    def advance(self, solution: Callable[[], Solution]) -> None:
        """Play on until a person must decide or roll, or the chase ends."""
        while decision := self.settle(roll=not self.options.manual):
            if self.seats[decision.side] == "person" and self.asks(self.state, decision):
                return
            choice = self.rules.cannot_be_wrong(self.state) if decision.side in self.sides else None
            self.step(choice or self.ai_choice(solution(), self.options.ai, decision))

    def go_back(self, steps: int, aid: str) -> None:
        self.rewind(steps)
        self.assisted.add(aid)

    def undo(self, count: int = 1) -> int:
        """Take back the last decisions, and say how many there were."""
        undone = self.decisions()[-count:]
        if undone:
            self.go_back(undone[0], "undo")
        return len(undone)

    def branch(self, steps: int) -> "Game":
        """A game of its own for the player to play, which begins as this one did."""
        game = Game(self.whole_story, self.options._replace(auto=False, daily=None))
        game.steps, game.met = list(self.steps), self.met
        game.go_back(steps, "undo")
        return game

    def chapters(self) -> dict[str, int]:
        """Each heading reached so far, and how many steps it took to reach it."""
        reached: dict[str, int] = {}
        for count, events in enumerate([self.opening, *(step.events for step in self.steps)]):
            for event in events:
                if isinstance(event, Entered) and (name := self.story.heading_at(event.stage.place)):
                    reached.setdefault(name, count)
        return reached

    def ways_taken(self, steps: int | None = None) -> set[str]:
        """The keys of the exits, and of the routes with prose or stakes of their own, that have been tried."""
        taken = set()
        for event in self.events(steps):
            if isinstance(event, Changed) and isinstance(event.cause, ByExit):
                taken.add(self.story.way_key(event.before.place, event.cause.slot))
            elif isinstance(event, GapMoved):
                routes = {event.attempt.route, event.attempt.their_route}
                taken |= {self.story.way_key(event.attempt.stage.place, route) for route in routes}
        return taken
