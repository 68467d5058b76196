"""Where a route can leave the chase, as data. On a trail that is exact, and in a dealt place it is what is likely."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from game.rules.base import Rules
from game.rules.model import CounterRule
from game.rules.previews import TurnResult
from game.rules.stage import Side
from game.rules.turn import Attempt

LIKELY = 0.04  # a dealt turn's range leaves out this share at each end
UNLIKELY = 0.255  # of a result on a trail, given one's own roll
WORTH_SAYING = 0.005  # chance of capture
Danger = Literal["none", "possible", "if both", "if fail", "even if pass", "certain"]


class Outlook(NamedTuple):
    """For the side that is choosing. Each gap is within its limits, so 0 is capture."""

    if_pass: tuple[int, ...]
    if_fail: tuple[int, ...]
    is_exact: bool  # those are every gap that there can be, and not the two ends of a range
    unlikely: tuple[frozenset[int], frozenset[int]]  # of each of those
    capture: float  # its chance, against the worst of the replies
    danger: Danger  # by the quarry's check
    has_resort: bool  # wherever the gap closes
    runs_out: CounterRule | None  # the counter that may end the chase


def _likely(chances: Mapping[int, float]) -> tuple[int, ...]:
    gaps, total = sorted(chances), sum(chances.values())
    below = list(accumulate(chances[gap] / total for gap in gaps))
    return gaps[bisect_left(below, LIKELY)], gaps[min(bisect_left(below, 1 - LIKELY), len(gaps) - 1)]


def _unlikely(chances: Mapping[int, float]) -> frozenset[int]:
    return frozenset(gap for gap, chance in chances.items() if chance < UNLIKELY * sum(chances.values()))


def _danger(results: Collection[TurnResult]) -> Danger:
    passed, failed = (
        [not each.gap for each in results if each.checks.quarry_passed == is_pass] for is_pass in (True, False)
    )
    if all(passed + failed):
        return "certain"
    return "even if pass" if any(passed) else "if fail" if all(failed) else "if both" if any(failed) else "none"


def outlook(rules: Rules, attempts: Sequence[Attempt], gap: int, side: Side) -> Outlook:
    """`attempts` are the replies that may be made."""
    by_reply = [rules.results(attempt, gap) for attempt in attempts]
    results, is_exact = [each for found in by_reply for each in found], attempts[0].route.lane is not None
    gaps: dict[bool, dict[int, float]] = {True: defaultdict(float), False: defaultdict(float)}
    for result, chance in (each for found in by_reply for each in found.items()):
        gaps[result.checks[side == "hunter"]][result.gap] += chance
    capture = max(sum(chance for each, chance in found.items() if not each.gap) for found in by_reply)
    clocks = (rules.numbers.run_out(each.after) for each in results if each.ending not in (None, "outrun") and each.gap)
    if_pass, if_fail = (tuple(sorted(gaps[key])) if is_exact else _likely(gaps[key]) for key in (True, False))
    return Outlook(
        if_pass,
        if_fail,
        is_exact,
        (_unlikely(gaps[True]), _unlikely(gaps[False])),
        capture,
        _danger(results) if is_exact else "possible" if capture >= WORTH_SAYING else "none",
        {each.has_resort for each in results if not each.gap} == {True},
        next(filter(None, clocks), None),
    )
