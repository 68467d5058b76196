"""Solving in the background, while the player reads."""

import sys
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from threading import Event, Thread

from game.rules import Rules
from game.solver import Progress, Solution
from game.store.solved import key_for, solution_for, stored_solution
from game.terminal.waiting import not_collecting


class CancelledError(Exception):
    pass


class Solving:
    def __init__(self, rules: Rules, may_run: Event, after: "Solving | None") -> None:
        self._future: Future[Solution] = Future()
        self._may_run, self._its_turn = may_run, Event()
        self._cancelled, self._done = Event(), (0, 1)
        if after:
            after._future.add_done_callback(lambda future: self._its_turn.set())
        else:
            self._its_turn.set()
        self._thread = Thread(target=self._run, args=(rules,))
        self._thread.start()

    def _run(self, rules: Rules) -> None:
        try:
            self._its_turn.wait()
            self._note(0, 1)
            with not_collecting():
                self._future.set_result(solution_for(rules, self._note))
        except BaseException as error:  # raised again by whoever waits
            self._future.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        self._may_run.wait()
        if self._cancelled.is_set():
            raise CancelledError
        self._done = (done, total)

    def ready(self) -> Solution | None:
        return self._future.result() if self._future.done() else None

    def wait(self, progress: Progress) -> Solution:
        self._may_run.set()
        self._its_turn.set()
        while not wait([self._future], timeout=0.1).done:
            progress(*self._done)
        return self._future.result()

    def cancel(self) -> None:
        self._cancelled.set()
        self._may_run.set()
        self._its_turn.set()
        self._thread.join()


class Background(AbstractContextManager["Background"]):
    """Whatever is still being solved when this closes is cancelled."""

    def __init__(self) -> None:
        self._solving: dict[str, Solving] = {}
        self.may_run = Event()  # cleared while a move is being made, which would otherwise share the interpreter
        sys.setswitchinterval(0.0005)

    def begin(self, rules: Rules, after: Solving | None = None) -> Solving:
        if (key := key_for(rules)) not in self._solving:
            self._solving[key] = Solving(rules, self.may_run, after)
        return self._solving[key]

    def begin_in_turn(self, wanted: Sequence[Rules]) -> None:
        """Each starts as the one before it is done."""
        self.may_run.set()
        last = None
        for rules in wanted:
            last = self.begin(rules, last)

    def ready(self, rules: Rules) -> Solution | None:
        """One that is stored is quicker to read than to wait for."""
        solving = self._solving.get(key_for(rules))
        return (solving and solving.ready()) or stored_solution(rules) or self.begin(rules).ready()

    def __exit__(self, *details: object) -> None:
        for solving in self._solving.values():
            solving.cancel()
