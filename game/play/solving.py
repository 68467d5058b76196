"""Solving a chase in the background, while the player reads the opening."""

from concurrent.futures import Future, wait
from functools import lru_cache
from threading import Thread, main_thread

from game.rules import Rules
from game.solver import Progress, Solution, solve


class Solving:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._future: Future[Solution] = Future()
        self._done = (0, 1)
        self._thread = Thread(target=self._run)

    @property
    def ready(self) -> bool:
        return self._future.done()

    def _run(self) -> None:
        try:
            self._future.set_result(solve(self._rules, self._note))
        except Exception as error:  # raised again by whoever waits
            self._future.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        if not main_thread().is_alive():
            raise SystemExit  # the player has quit; this ends only the solver's thread
        self._done = (done, total)

    def begin(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def result(self, progress: Progress | None = None) -> Solution:
        self.begin()
        while progress and not wait([self._future], timeout=0.1).done:
            progress(*self._done)
        return self._future.result()


@lru_cache(maxsize=16)
def _slot(key: tuple[object, ...]) -> list[Solving]:
    return []


def solving_for(rules: Rules, source: str) -> Solving:
    """Shared between games of the same story, so that playing again or restoring does not solve it again."""
    slot = _slot((source, rules.scenario.rules, rules.scenario.start))
    if not slot:
        slot.append(Solving(rules))
    return slot[0]
