"""A line in, a screen out. The session never asks: a question is one of its states."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game.rules import Rules
from game.scenario.problems import FileError
from game.screen.blocks import Bar, Block, Note, Option, Trail
from game.solver import Solution
from game.store.savefile import StandIn
from game.store.solved import solution_for

Ready = Callable[[Rules], Solution | None]  # None if it is not ready


class Button(NamedTuple):
    option: Option
    key: str  # for `Session.press`


class Trick(NamedTuple):
    """A push or a drop, as a switch that gives other buttons."""

    label: str
    does: str
    buttons: Sequence[Button]


class Controls(NamedTuple):
    buttons: Sequence[Button] = ()
    tricks: Sequence[Trick] = ()
    notes: Sequence[str] = ()
    trail: Trail | None = None
    bar: Bar | None = None  # None leaves it to the dialogue underneath
    can_undo: bool = False
    can_hint: bool = False


class Screen(NamedTuple):
    blocks: list[Block]
    prompt: str = "> "
    words: Sequence[str] = ()  # that are worth completing
    rules: Sequence[Rules] = ()  # that are worth solving in the background, in order
    unsolved: Rules | None = None  # nothing can be typed yet: solve these, and call `carry_on`
    is_over: bool = False
    arrows: Mapping[str, str] = {}  # the line that each arrow key stands for
    controls: Controls = Controls()  # only on a page


class NotSolvedError(Exception):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules


class Dialogue(ABC):
    """Something that listens for lines. Only the latest to be opened hears them."""

    prompt = "> "
    words: Sequence[str] = ()
    rules: Sequence[Rules] = ()
    arrows: Mapping[str, str] = {}

    def controls(self) -> Controls:
        return Controls()

    def press(self, key: str) -> None:
        self.hear(key)

    def go_on(self) -> None:  # noqa: B027 - most have nothing to do
        """Do all that can be done without another line. It is called again if a solution was not ready."""

    @abstractmethod
    def hear(self, line: str) -> None:
        """It must change nothing before it asks for any solution, since it may then hear the line again."""

    def leave(self) -> None:  # noqa: B027
        """The player has quit."""


class Session:
    def __init__(
        self, folder: Path, solutions: Ready = solution_for, attended: bool = True, stand_in: StandIn | None = None
    ) -> None:
        """An `attended` session has a person at it. A page gives `stand_in`, since it can check no story itself."""
        self.folder, self.attended, self._solutions, self.stand_in = folder, attended, solutions, stand_in
        self.on_page = stand_in is not None
        self._opening: object = None
        self._blocks: list[Block] = []
        self._dialogues: list[Dialogue] = []
        self._actions: deque[Callable[[], object]] = deque()

    def begin(self, opening: Callable[[], object]) -> Screen:
        """Whatever goes wrong in `opening` is the caller's to report. Later, the session says so and goes on."""
        self._opening = opening
        self.then(opening)
        return self.carry_on()

    def send(self, line: str) -> Screen:
        self.then(lambda: self._dialogues[-1].hear(line.strip()) if self._dialogues else None)
        return self.carry_on()

    def press(self, key: str) -> Screen:
        self.then(lambda: self._dialogues[-1].press(key) if self._dialogues else None)
        return self.carry_on()

    def carry_on(self) -> Screen:
        try:
            self._settle()
        except NotSolvedError as waiting:
            return Screen(self._taken(), unsolved=waiting.rules)
        if not self._dialogues:
            return Screen(self._taken(), is_over=True)
        top, rules = self._dialogues[-1], next((each.rules for each in reversed(self._dialogues) if each.rules), ())
        return Screen(self._taken(), top.prompt, top.words, rules, arrows=top.arrows, controls=self._controls())

    def _controls(self) -> Controls:
        if not self.on_page:
            return Controls()
        controls = self._dialogues[-1].controls()
        below = (each.controls().bar for each in self._dialogues[-2::-1])
        return controls if controls.bar else controls._replace(bar=next(filter(None, below), None))

    def quit(self) -> Screen:
        self._actions.clear()
        self.end()
        return self.carry_on()

    # For dialogues.

    def show(self, *blocks: Block) -> None:
        self._blocks += blocks

    def say(self, text: str) -> None:
        self.show(Note(text))

    def open(self, dialogue: Dialogue) -> None:
        self._dialogues.append(dialogue)

    def close(self, dialogue: Dialogue) -> None:
        self._dialogues.remove(dialogue)

    def start(self, dialogue: Dialogue) -> None:
        """Open a dialogue in place of all the others."""
        self._dialogues = [dialogue]

    def end(self) -> None:
        leaving, self._dialogues = self._dialogues, []
        for dialogue in reversed(leaving):
            dialogue.leave()
        self._dialogues = []

    def then(self, action: Callable[[], object]) -> None:
        """Do this next, and again from its start if a solution was not ready."""
        self._actions.append(action)

    def solution(self, rules: Rules) -> Solution:
        if (solution := self._solutions(rules)) is None:
            raise NotSolvedError(rules)
        return solution

    def _settle(self) -> None:
        while True:
            while self._actions:
                try:
                    self._actions[0]()
                except FileError as error:
                    if self._actions[0] is self._opening:
                        raise
                    self.say(str(error))
                self._actions.popleft()
            if not self._dialogues:
                return
            (top := self._dialogues[-1]).go_on()
            if not self._actions and self._dialogues[-1:] == [top]:
                return

    def _taken(self) -> list[Block]:
        blocks, self._blocks = self._blocks, []
        return blocks
