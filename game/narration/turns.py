"""Telling a turn's two checks, in the shape that they deserve."""

from collections.abc import Sequence
from dataclasses import replace

from game.narration import dice_rows
from game.narration.page import Page
from game.narration.situation import BIG_SWING
from game.narration.voice import ANYTHING, GAINS_ANYWAY, Subject, Voice
from game.play.dice import whim
from game.rules.events import GapMoved
from game.rules.stage import SIDES, Names, Side, apply
from game.rules.turn import Attempt
from game.scenario.fields import Line
from game.scenario.schema import OutcomeTable, RowTable
from game.text.template import included

MOST_SENTENCES = 4
SMALL_SWING = 3


def _is_overtaken_by_capture(moved: GapMoved) -> bool:
    """A hunter who catches up cannot be told as stuck, nor as beyond an obstacle that still holds the quarry."""
    checks = moved.checks
    is_stuck = not (checks.hunter_passed or checks.hunter_break)
    is_beyond = checks.hunter_passed and not checks.quarry_passed and moved.attempt.detour is None
    return moved.after <= 0 and (is_stuck or is_beyond)


class TurnTeller:
    def __init__(self, voice: Voice, page: Page) -> None:
        self.voice, self.page, self.now, self.cast = voice, page, voice.now, voice.cast
        self.cut_motives: list[str] = []
        self._was: set[str] = set()
        self._is_quiet = False
        self.is_rolled_out = False  # whether this turn's dice have been shown already, before a push

    def _say(self, moment: str, subject: Subject = ANYTHING, own: Sequence[Line] = ()) -> None:
        self.page.say(self.voice.line(moment, subject, own, after=self.page.last))

    def _sometimes(self, share: float, why: str) -> bool:
        return whim("shape", self.voice.book.seed, f"{self.now.turn}|{why}") < share

    def checks(self, moved: GapMoved, dropped: str | None) -> None:
        """Told before the situation takes in what they did."""
        attempt, checks, page, you = moved.attempt, moved.checks, self.page, self.cast.you
        ours, theirs = (self.cast.row(attempt.stage.place, route) for route in (attempt.route, attempt.their_route))
        outcome, hunter = ours.passed if checks.quarry_passed else ours.fail, Subject("hunter", theirs)
        # A pass that changes nothing much is no news, unless it is the player's own.
        is_usual = checks.hunter_passed and not (checks.hunter_break or attempt.hunter.push) and moved.after > 0
        is_usual = is_usual and not theirs.hunter_fail and not self.now.efforts["hunter"].made_up
        self._was = self.now.facts()
        is_level = checks.quarry_passed and attempt.detour is None and abs(moved.after - moved.before) <= SMALL_SWING
        self._is_quiet = is_usual and is_level and not (outcome or page.sentences)
        if not (self._is_quiet and you == "hunter" and not checks.quarry_break):
            self._result("quarry", ours, outcome)
        if attempt.detour is not None and (you != "hunter" or self._sometimes(0.5, "own cut")):
            self._say("cut_alongside" if theirs is ours else "cut", hunter._replace(facts=self.cut_motives))
        if attempt.hunter.push and len(page.sentences) < MOST_SENTENCES - 1:
            self._say("push", hunter)

        is_left_out = is_usual and you == "quarry" and (self._is_quiet or self._sometimes(0.5, "their pass"))
        mishap = None if checks.hunter_passed else theirs.hunter_fail
        is_left_out = is_left_out or (_is_overtaken_by_capture(moved) and not mishap)
        if attempt.hindered and not (checks.hunter_passed or checks.hunter_break or mishap or is_left_out):
            self._say("hindered", Subject(item=dropped))
        elif not is_left_out:
            # The quarry's outcome comes first, so what it loses cannot be lost again here.
            held = apply(self.now.stage, checks.outcomes(attempt.route, attempt.their_route)[0]).held
            self._result("hunter", theirs, mishap, held)
            if mishap and self._needs_squaring(moved, mishap):
                self._say("fumbled", hunter._replace(held=held))
        self.roll_out(attempt, (moved.quarry, moved.hunter))
        page.dice.append(dice_rows.gap_row(moved))

    def roll_out(self, attempt: Attempt, swings: Sequence[tuple[int, ...]] = ((), ())) -> None:
        for side, swing in zip(SIDES, swings, strict=True):
            effort, label = self.now.efforts[side], self.cast.roller(side, attempt.stage, attempt)
            assert effort.roll is not None
            row = dice_rows.check_row(label, effort.roll, swing, attempt.route.lane is not None, effort.made_up)
            is_known = self.is_rolled_out and not effort.made_up
            self.page.dice.append(replace(row, brief="") if is_known else row)
        self.is_rolled_out = not any(swings)

    def near_miss(self, side: Side, attempt: Attempt) -> None:
        """Before a person is asked whether to push."""
        row = self.cast.row(attempt.stage.place, attempt.route if side == "quarry" else attempt.their_route)
        self.page.say(self.voice.line("near_miss", Subject(side, row), row.near_miss, alone=True))
        self.roll_out(attempt)

    def _result(self, side: Side, row: RowTable, outcome: OutcomeTable | None, held: Names | None = None) -> None:
        roll, subject = self.now.efforts[side].roll, Subject(side, row, held=held)
        if self.now.efforts[side].made_up:
            self.page.say(self.voice.line("pushed", subject, row.pushed, alone=True))
            self.page.say(self.voice.read(outcome.text, subject, counted=True) if outcome else "")
        elif not (outcome and self.page.say(self.voice.read(outcome.text, subject, counted=True))):
            self._say(
                *(("cleared", subject, row.cleared) if roll and roll.passed else ("fumbled", subject, row.fumbled))
            )

    def _needs_squaring(self, moved: GapMoved, mishap: OutcomeTable) -> bool:
        """Whether the hunter closes on a break, after a mishap whose own words do not allow for that."""
        closes = (
            moved.attempt.route.lane is None
            and moved.after < moved.before
            and self.now.facts("hunter").issuperset(GAINS_ANYWAY)
        )
        return closes and bool(mishap.text) and not self._allows_for_a_break(mishap.text)

    def _allows_for_a_break(self, lines: Sequence[Line]) -> bool:
        parts = {part for line in lines for part in included(line.words)}
        return any(".natural" in when for line in lines for when in line.when) or any(
            self._allows_for_a_break(self.cast.file.parts[part]) for part in parts if self.voice.has_markup
        )

    def gap(self, moved: GapMoved) -> None:
        facts, said = self.now.facts(), len(self.page.sentences)
        is_news = facts & {"leapt", "collapsed"} or (facts - self._was) & {"near", "far"}
        is_told = said < MOST_SENTENCES if is_news else said < 3 and not self._is_quiet and self._sometimes(0.4, "gap")
        # An outcome that moves the gap has said so in its own words, unless the dice swung it far more.
        swing = moved.after - moved.before
        is_said = any(moved.outcomes) and (abs(swing) < BIG_SWING or sum(moved.outcomes) / swing > 1 / 4)
        if is_told and not is_said and 0 < moved.after < self.cast.story.numbers.outrun_at:
            self._say("gap")
