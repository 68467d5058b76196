"""Setting up a chase at the table."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.narration.cast import THE_SIDE
from game.play.game import Game, Options
from game.rules.model import Opening
from game.rules.stage import SIDES, Side
from game.scenario.table import ASKED, SetUp, SetUpError, read_gap, read_member, read_setting
from game.scenario.table_story import table_story
from game.screen.blocks import Heading, Note, Table
from game.session.asking import is_quit
from game.session.playing import Playing
from game.session.session import Dialogue, Session
from game.store.exports import write_out
from game.text.figures import points
from game.text.messages import N_, _, _n, all_of, clauses, labelled, one_of
from game.text.safe import one_line, quoted
from game.text.words import capital
from game.views.play.stakes import has_a_score

OPENINGS: dict[str, Opening] = {
    "running": "running",
    "yes": "spotted",
    "spotted": "spotted",
    "no": "unseen",
    "unseen": "unseen",
}
HOW = N_(
    "Add a member of the party, as in `Pip speed=12 stealth=-1 climb=2 armour=light holds=gold`, or a hunter, as in "
    "`hunter Orc speed=14 morale=8 wants=gold`. Type a row's number to change it, or `change` for all of them. "
    "Enter begins."
)


def _one_of(text: str, meanings: Mapping[str, Any]) -> Any:
    if len(found := {meaning for word, meaning in meanings.items() if word.startswith(text.casefold())}) != 1:
        raise SetUpError(_("Answer {words}.", words=one_of(map(quoted, meanings))))
    return found.pop()


class Query(NamedTuple):
    question: str
    now: str
    take: Callable[[str], object]


class SettingUp(Dialogue):
    def __init__(self, session: Session, setup: SetUp, options: Options, output: Path | None, ask: bool) -> None:
        self.session, self.setup, self.options, self.output = session, setup, options, output
        self.story = table_story(setup)
        self.index: int | None = None  # of the question that is being asked
        self.asks_all = False
        if not ask:
            self._begin()
            return
        session.open(self)
        session.show(Heading(_("At the table")), self._summary(), Note(_(HOW)))

    def _summary(self) -> Table:
        return Table([(str(number), each.question, each.now) for number, each in enumerate(self._queries(), 1)])

    def _set(self, setup: SetUp | None = None, **changes: Any) -> None:
        self.story, self.setup = table_story(setup := (setup or self.setup)._replace(**changes)), setup

    def _queries(self) -> list[Query]:
        setup, options, numbers, uses = self.setup, self.options, self.story.numbers, self.story.rules.uses
        rules = {each: each for each in ASKED}
        queries = [Query(_("Rules: routes, quick or save"), setup.rules, lambda t: self._set(rules=_one_of(t, rules)))]
        if uses("places"):
            setting = setup.setting or numbers.places[numbers.start.place].setting or ""
            queries.append(
                Query(
                    _("Setting: forest, swamp, town, rocky, open..."),
                    setting,
                    lambda t: self._set(setting=read_setting(t)),
                )
            )
        for side, keys in (each for each in ASKED[setup.rules].items() if each[1]):
            creatures = ((self.story.file.creature(n), n) for n, each in numbers.creatures.items() if each.side == side)
            now = clauses(
                " ".join([*[table.name or ""] * bool(table.name), *(str(getattr(table, key)) for key in keys)])
                for table, _name in creatures
            )
            question = labelled(capital(_(THE_SIDE[side])), all_of(key.replace("_", " ") for key in keys))
            queries.append(Query(question, now, partial(self._members, side)))
        if uses("gap"):
            seen = {"spotted": "yes", "unseen": "no"}.get(numbers.opening, "running")
            queries += [
                Query(
                    _("The gap, or a range"),
                    "-".join(map(str, dict.fromkeys(numbers.gap))),
                    lambda t: self._set(gap=read_gap(t)),
                ),
                Query(
                    _("The gap at which the hunters give up"),
                    str(numbers.outrun_at),
                    lambda t: self._set(outrun_at=read_gap(t)[1]),
                ),
                Query(
                    _("Seen yet: yes, no, or already running"), seen, lambda t: self._set(opening=_one_of(t, OPENINGS))
                ),
            ]
        if uses("head_start"):
            far = partial(_one_of, meanings={"yes": True, "no": False})
            queries.append(
                Query(
                    _("Does the quarry begin far off"),
                    "yes" if numbers.head_start else "no",
                    lambda t: self._set(head_start=far(t)),
                )
            )
        return [
            *queries,
            Query(_("You play: quarry, hunter or both"), "both" if options.both else options.side, self._seats),
            Query(_("Dice: mine or computer"), "mine" if options.manual else "computer", self._dice),
        ]

    def _members(self, side: Side, text: str) -> None:
        setup = self.setup
        for each in filter(str.strip, text.split(";")):
            setup = setup.with_member(side, read_member(each, setup.rules, side))
        self._set(setup)

    def _seats(self, text: str) -> None:
        side = _one_of(text, {each: each for each in (*SIDES, "both")})
        self.options = self.options._replace(side="quarry" if side == "both" else side, both=side == "both")

    def _dice(self, text: str) -> None:
        manual = _one_of(text, {"mine": True, "real": True, "manual": True, "computer": False, "seed": False})
        self.options = self.options._replace(manual=manual)

    def hear(self, line: str) -> None:
        if is_quit(line) and line.casefold() != "q":
            self.session.end()
            return
        try:
            is_ready = self._unasked(line) if self.index is None else self._answered(self.index, line)
        except SetUpError as error:
            self.session.say(str(error))
            return
        query = None if self.index is None or is_ready else self._queries()[self.index]
        self.prompt = f"{query.question} [{query.now}]: " if query else "> "
        if is_ready:
            self.session.close(self)
            self.session.then(self._begin)

    def _unasked(self, line: str) -> bool:
        first, _space, rest = line.partition(" ")
        side = next((each for each in SIDES if first.casefold().strip("s:") == each), None)
        if line.casefold() in ("change", "c", "no", "n"):
            self.index, self.asks_all = 0, True
        elif line in map(str, range(1, len(self._queries()) + 1)):
            self.index = int(line) - 1
        elif re.search(r"[=\d]", line):
            self._members(side or "quarry", rest if side else line)
            self.session.show(self._summary())
        elif line:
            self.session.say(_(HOW))
        return not line

    def _answered(self, index: int, line: str) -> bool:
        if line:
            self._queries()[index].take(line)
        self.index = index + 1 if self.asks_all else None
        if not self.asks_all:
            self.session.show(self._summary())
        return self.index == len(self._queries())

    def _begin(self) -> None:
        session, story = self.session, self.story
        if self.setup.is_open_ground:
            session.say(open_ground(story.rules.lead(story.numbers.start), story.numbers.gap, story.numbers.outrun_at))
            session.show(
                *[Note(_("Open ground alone is not a scenario, so `--output` has written nothing."))]
                * bool(self.output)
            )
            return
        value = session.solution(story.rules).start_value()
        if self.output:
            write_out(str(self.output), story.source.text)
            session.say(
                _("The set-up is in {file}. `chase-game table {file}` runs it again.", file=one_line(str(self.output)))
            )
        if not has_a_score(story.numbers):
            session.say(
                _("With perfect play the quarry gets away {chance} of the time.", chance=points(value, 1) + "%")
            )
        session.say(_("`referee` lists what the referee may rule."))
        Playing(session).begin(Game(story, self.options))


def open_ground(lead: int, gap: tuple[int, int], limit: int) -> str:
    if not lead:
        return _("On open ground only speed counts, and the two are as fast as each other. Nobody gains.")
    rounds = sorted({-(-(limit - each if lead > 0 else each) // abs(lead)) for each in gap})
    length = _n("{count} round", "{count} rounds", rounds[0])
    length = (
        length if len(rounds) == 1 else _("{low} to {high} rounds, by the starting gap", low=rounds[0], high=rounds[1])
    )
    if lead > 0:
        return _(
            "On open ground only speed counts. The quarry gains {lead} a round, and gets clear away in {rounds}.",
            lead=lead,
            rounds=length,
        )
    return _(
        "On open ground only speed counts. The hunter gains {lead} a round, and catches the quarry in {rounds}.",
        lead=-lead,
        rounds=length,
    )
