"""A route, a reply or a push as an option in a menu: by its results, or in a bare chase by its sums."""

from collections.abc import Callable, Collection, Sequence

from game.narration.cast import kind_word
from game.narration.voice import Subject
from game.rules.checks import Check
from game.rules.model import Route
from game.rules.previews import Move, Pushing, TurnResult
from game.rules.stage import SIDES, Side, other
from game.rules.state import State
from game.rules.turn import Attempt
from game.text.figures import percent, signed
from game.text.grammar import told
from game.text.messages import _, _n, _p, aside, labelled, one_of, sentence, sentences
from game.views.play.outlook import Outlook, outlook
from game.views.play.stakes import Stakes


class RouteOptions:
    def __init__(self, stakes: Stakes, state: State, is_secret: Callable[[Route], bool]) -> None:
        self.stakes, self.state, self.stage, self.is_secret = stakes, state, state.stage, is_secret
        self.voice, self.cast, self.rules, self.side = stakes.voice, stakes.cast, stakes.rules, stakes.side
        self.they = stakes.who(other(self.side), self.stage)

    def hanging_on(self, route: Route, sides: Collection[Side], with_gap: bool) -> str:
        if self.is_secret(route):
            return _("There is no telling what will come of it.")
        return self.stakes.route(self.stage, route, sides, with_gap)

    def gap_word(self, gap: int, has_resort: bool = False) -> str:
        if not gap:
            return _("cornered") if has_resort else _("caught") if self.side == "quarry" else _("a catch")
        return _p("got clear", "away") if self.rules.numbers.outruns(self.stage.place, gap) else str(gap)

    def _gaps(self, gaps: Sequence[int], unlikely: frozenset[int], found: Outlook) -> str:
        words = [self.gap_word(gap, found.has_resort) for gap in dict.fromkeys(gaps)]
        if len(words) == 2 and found.is_exact and unlikely:
            usual, rare = reversed(words) if gaps[0] in unlikely else words
            return aside(usual, rare)
        if len(words) == 1 or (len(words) == 2 and found.is_exact):
            return one_of(words)
        return _("{low} to {high}", low=words[0], high=words[-1])

    def outlook(self, attempts: Sequence[Attempt]) -> Outlook | None:
        if any(self.is_secret(route) for each in attempts for route in (each.route, each.their_route)):
            return None
        return outlook(self.rules, attempts, self.state.gap, self.side)

    def _results(self, found: Outlook | None) -> dict[str, str]:
        both = zip((found.if_pass, found.if_fail), found.unlikely, strict=True) if found else ()
        gaps = [self._gaps(*each, found) for each in both] if found else ["?", "?"]
        return dict(zip((_("gap if pass"), _("if fail")), gaps, strict=True))

    def danger(self, found: Outlook | None) -> str:
        if found is None:
            return ""
        they, chance = self.they, percent(found.capture)
        if found.danger == "none" or found.has_resort:
            words = ""  # "cornered" says it, and is explained when it first comes up
        elif self.side == "hunter":
            words = (
                _("This is a catch, whatever the dice.")
                if found.danger == "certain"
                else _("A catch is possible: {chance}.", chance=chance)
            )
        elif found.danger == "possible":
            words = (
                _("You may well be caught: {chance}.", chance=chance)
                if found.capture >= 0.15
                else _("Risk of capture: {chance}.", chance=chance)
            )
        elif found.danger == "if both":
            words = _n(
                "Fail while {who} passes, and you are caught.",
                "Fail while {who} pass, and you are caught.",
                1 + they.plural,
                who=they,
            )
        elif found.danger == "even if pass":
            words = _("Even if you pass, you may be caught.")
        else:
            words = (
                _("Fail, and you are caught.") if found.danger == "if fail" else _("You are caught, whatever the dice.")
            )
        if counter := found.runs_out:
            warning = told(
                self.stakes.who(counter.side, self.stage),
                "you may run out of {things}",
                "{who} may run out of {things}",
                "{who} may run out of {things}",
                things=self.cast.item(counter.name).bare,
            )
            words = sentences([words, sentence(warning)])
        return words

    def intent(self, attempt: Attempt) -> str:
        """What the hunter will do, in a few letters."""
        if attempt.detour is None:
            return _("follow")
        if (lane := attempt.their_route.lane) is not None:
            return _("cut left") if lane < (attempt.route.lane or 0) else _("cut right")
        return _("cut")

    def why(self, move: Move) -> str:
        """The habit that binds the reply."""
        if move.habit is None:
            return ""
        habit = self.cast.file.hunter.habits[move.habit]
        why = self.voice.plain(self.voice.read(habit.why)).rstrip(".")
        if habit.does == "follow":
            must = _n("{who} must follow", "{who} must follow", 1 + self.they.plural, who=self.they)
        else:
            must = _n("{who} must cut", "{who} must cut", 1 + self.they.plural, who=self.they)
        return sentence(labelled(must, why))

    def route(
        self, move: Move, reply: Attempt | None, can_push: bool, with_why: bool
    ) -> tuple[dict[str, str], list[str]]:
        """The cells and the details. `reply` is the one that is foretold."""
        attempts = [reply] if reply else move.replies
        found, cells = self.outlook(attempts), {_("you"): percent(move.check.chance)}
        if self.stakes.in_full:
            cells = self._sums(move.check, can_push) | {self._them(): percent(move.follow.hunter.chance)}
            cells |= {_("cut"): percent(max(cut.hunter.chance for cut in move.cuts))} if move.cuts else {}
            cells[_("speed")] = signed(move.lead) if move.lead else ""
            if move.route.lane is None:
                return cells, [each for each in [self.hanging_on(move.route, SIDES, True)] if each]
            cells[_("swing")] = str(move.route.swing)
        is_known = len(attempts) == 1
        if is_known or not self.stakes.in_full:
            intent = self.intent(attempts[0]) if is_known else _("follow?")
            cells[self._them()] = percent((attempts[0] if is_known else move.follow).hunter.chance)
            cells[_p("heading for what the hunter will do", "will")] = intent
        theirs = attempts[0].their_route if is_known else move.route
        with_gap = self.stakes.in_full
        hanging = [self.hanging_on(move.route, ["quarry"], with_gap)]
        hanging.append("" if self.is_secret(theirs) else self.hanging_on(theirs, ["hunter"], with_gap))
        if hanging[-1] and is_known and (pushed := attempts[0].with_stamina("hunter")) > attempts[0].hunter.chance:
            hanging.append(
                _("Stamina could lift {who.their} chance to {chance}.", who=self.they, chance=percent(pushed))
            )
        details = sentences([*hanging, self.why(move) * with_why, self.danger(found)])
        return cells | self._results(found), [details] * bool(details)

    def reply(self, attempt: Attempt, can_push: bool) -> tuple[dict[str, str], list[str]]:
        found, cells = self.outlook([attempt]), {_("you"): percent(attempt.hunter.chance)}
        hanging = self.hanging_on(attempt.their_route, ["hunter"], self.stakes.in_full)
        if self.stakes.in_full:
            cells = self._sums(attempt.hunter, can_push) | {
                _("detour"): "" if attempt.detour is None else signed(attempt.detour)
            }
            if attempt.route.lane is None:
                return cells, [hanging] * bool(hanging)
        details = sentences([hanging, self.danger(found)])
        return cells | self._results(found), [details] * bool(details)

    def push(self, pushing: Pushing) -> list[str]:
        """What it comes to, with any prize at stake."""
        attempt, result, answered = pushing.attempt, pushing.result, pushing.answered
        route = attempt.route if self.side == "quarry" else attempt.their_route
        if self.is_secret(attempt.route) or self.is_secret(attempt.their_route):
            return [_("There is no telling what will come of it.")]
        row, passed = self.cast.row(self.stage.place, route), result.checks[self.side == "hunter"]
        effect = result.checks.outcomes(attempt.route, attempt.their_route)[self.side == "hunter"]
        table = (row.passed if passed else row.fail) if self.side == "quarry" else None if passed else row.hunter_fail
        own = self.stakes.own_words(table, Subject(self.side, row))
        found = [
            self._comes_to(result),
            sentence(self.stakes.outcome(self.stage, effect, False)) if own is None else own,
        ]
        if answered:
            gap = self.gap_word(answered.gap, answered.has_resort)
            found.append(
                _n(
                    "If {who} pushes too: {gap}.",
                    "If {who} push too: {gap}.",
                    1 + self.they.plural,
                    who=self.they,
                    gap=gap,
                )
            )
        return [sentences(found)]

    def _comes_to(self, result: TurnResult) -> str:
        if not result.gap and result.has_resort:
            return _("The gap closes, and only a last resort is left.")
        if not result.gap:
            return sentence(self.stakes.capture(self.stage))
        if result.ending == "outrun":
            return sentence(self.stakes.getting_clear(self.stage))
        if counter := self.rules.numbers.run_out(result.after):
            words = told(
                self.stakes.who(counter.side, self.stage),
                "you run out of {things}",
                "{who} runs out of {things}",
                "{who} run out of {things}",
                things=self.cast.item(counter.name).bare,
            )
            return sentence(words)
        return _("The gap will be {gap}.", gap=result.gap)

    def _them(self) -> str:
        name = self.cast.label("hunter", self.stage.present)
        taken = (_("difficulty"), _("you"), _("push"), _("cut"), _("speed"), _("swing"))
        return name if len(name) <= 6 and name not in taken else _p("heading for the hunter's column", "them")

    @staticmethod
    def _sums(check: Check, can_push: bool) -> dict[str, str]:
        cells = {_("difficulty"): f"{check.difficulty:>2} {kind_word(check.kind)}", _("you"): percent(check.chance)}
        return cells | ({_("push"): percent(check._replace(push=True).chance)} if can_push else {})
