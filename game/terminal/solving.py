"""Solving in the background, while the player reads."""

import sys
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from threading import Event, Thread

from game.rules import Rules
from game.solver import Progress, Solution
from game.store.solved import key_for, solution_for, stored_solution


class CancelledError(Exception):
    pass


class Solving:
    def __init__(self, rules: Rules, may_run: Event) -> None:
        self._future: Future[Solution] = Future()
        self._may_run = may_run
        self._cancelled, self._done = Event(), (0, 1)
        self._thread = Thread(target=self._run, args=(rules,))
        self._thread.start()

    def _run(self, rules: Rules) -> None:
        try:
            self._future.set_result(solution_for(rules, self._note))
        except BaseException as error:  # raised again by whoever waits
            self._future.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        self._may_run.wait()
        if self._cancelled.is_set():
            raise CancelledError
        self._done = (done, total)

    @property
    def is_done(self) -> bool:
        return self._future.done()

    def ready(self) -> Solution | None:
        return self._future.result() if self._future.done() else None

    def wait(self, progress: Progress) -> Solution:
        self._may_run.set()
        while not wait([self._future], timeout=0.1).done:
            progress(*self._done)
        return self._future.result()

    def cancel(self) -> None:
        self._cancelled.set()
        self._may_run.set()
        self._thread.join()


class Background(AbstractContextManager["Background"]):
    """Whatever is still being solved when this closes is cancelled."""

    def __init__(self) -> None:
        self._solving: dict[str, Solving] = {}
        self.may_run = Event()  # cleared while a move is being made, which would otherwise share the interpreter
        sys.setswitchinterval(0.0005)

    def begin(self, rules: Rules) -> Solving:
        if (key := key_for(rules)) not in self._solving:
            self._solving[key] = Solving(rules, self.may_run)
        return self._solving[key]

    def begin_in_turn(self, wanted: Sequence[Rules]) -> None:
        """The first that is not done."""
        self.may_run.set()
        for rules in wanted:
            if not self.begin(rules).is_done:
                return

    def ready(self, rules: Rules) -> Solution | None:
        """One that is stored is quicker to read than to wait for."""
        return (key_for(rules) not in self._solving and stored_solution(rules)) or self.begin(rules).ready()

    def __exit__(self, *details: object) -> None:
        for solving in self._solving.values():
            solving.cancel()
