"""Telling a turn's two checks, in the shape that they deserve."""

from collections.abc import Sequence

from game.narration import dice_rows
from game.narration.page import Page
from game.narration.voice import ANYTHING, Subject, Voice
from game.rules.events import GapMoved
from game.rules.stage import SIDES, Side
from game.scenario.fields import Line
from game.scenario.schema import OutcomeTable, RowTable

MOST_SENTENCES = 4


class TurnTeller:
    def __init__(self, voice: Voice, page: Page) -> None:
        self.voice, self.page, self.now, self.cast = voice, page, voice.now, voice.cast
        self.cut_motives: list[str] = []

    def _say(self, moment: str, subject: Subject = ANYTHING, own: Sequence[Line] = ()) -> None:
        self.page.say(self.voice.line(moment, subject, own, after=self.page.last))

    def checks(self, moved: GapMoved, dropped: str | None) -> None:
        """Told before the situation takes in what they did."""
        attempt, page = moved.attempt, self.page
        ours, theirs = (self.cast.row(attempt.stage.place, route) for route in (attempt.route, attempt.their_route))
        self._result("quarry", ours, ours.passed if moved.checks.quarry_passed else ours.fail)
        hunter = Subject("hunter", theirs)
        if attempt.detour is not None:
            self._say("cut_alongside" if theirs is ours else "cut", hunter._replace(facts=self.cut_motives))
        if attempt.hunter.push and len(page.sentences) < MOST_SENTENCES - 1:
            self._say("push", hunter)
        hinders = dropped is not None and self.cast.story.numbers.items[dropped].hinder > 0 and attempt.detour is None
        if hinders and not moved.checks.hunter_passed and not theirs.hunter_fail:
            self._say("hindered", Subject(item=dropped))
        else:
            self._result("hunter", theirs, None if moved.checks.hunter_passed else theirs.hunter_fail)
        for side, d6s in zip(SIDES, (moved.quarry, moved.hunter), strict=True):
            roll = self.now.efforts[side].roll
            assert roll is not None
            page.dice.append(dice_rows.check_row(self.cast.label(side, attempt.stage.present), roll, d6s))
        page.dice.append(dice_rows.gap_row(moved))

    def _result(self, side: Side, row: RowTable, outcome: OutcomeTable | None) -> None:
        roll, subject = self.now.efforts[side].roll, Subject(side, row)
        if not (outcome and self.page.say(self.voice.read(outcome.text, subject, counted=True))):
            self._say(
                *(("cleared", subject, row.cleared) if roll and roll.passed else ("fumbled", subject, row.fumbled))
            )

    def gap(self, moved: GapMoved) -> None:
        notable = self.now.facts() & {"leapt", "collapsed", "near", "cut"}
        has_room = len(self.page.sentences) < MOST_SENTENCES - (not notable)
        if has_room and 0 < moved.after < self.cast.story.numbers.outrun_at:
            self._say("gap")
