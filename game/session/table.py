"""Setting up a chase at the table."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.narration.blocks import Heading, Note, Table
from game.play.game import Game, Options
from game.rules.model import Opening
from game.rules.stage import SIDES, Side
from game.scenario.table import ASKED, SetUp, SetUpError, outrun_at, read_gap, read_numbers, read_setting, table_story
from game.session.asking import is_quit
from game.session.keeping import writing
from game.session.playing import Playing
from game.session.session import Dialogue, Session
from game.store.solved import forecast_for
from game.text.safe import one_line, quoted
from game.text.words import counted, listing
from game.views.odds import endings_table, share

OPENINGS: dict[str, Opening] = {
    "running": "running",
    "yes": "spotted",
    "spotted": "spotted",
    "no": "unseen",
    "unseen": "unseen",
}


def _one_of(text: str, meanings: Mapping[str, Any]) -> Any:
    if len(found := {meaning for word, meaning in meanings.items() if word.startswith(text.casefold())}) != 1:
        raise SetUpError(f"Answer {listing(map(quoted, meanings), 'or')}.")
    return found.pop()


class Query(NamedTuple):
    question: str
    now: str
    take: Callable[[str], object]


class SettingUp(Dialogue):
    def __init__(self, session: Session, setup: SetUp, options: Options, output: Path | None, ask: bool) -> None:
        self.session, self.setup, self.options, self.output = session, setup, options, output
        self.index: int | None = None
        if not ask:
            self._begin()
            return
        session.open(self)
        session.show(Heading("At the table"), Table([(each.question, each.now) for each in self._queries()]))
        session.say("Press Enter to begin with these, or type `change` to answer each question.")

    def _set(self, **changes: Any) -> None:
        table_story(setup := self.setup._replace(**changes))
        self.setup = setup

    def _queries(self) -> list[Query]:
        setup, options = self.setup, self.options
        queries = [
            Query(
                "Rules: routes, quick or save",
                setup.rules,
                lambda t: self._set(rules=_one_of(t, {r: r for r in ASKED})),
            )
        ]
        if setup.rules == "routes":
            queries.append(
                Query(
                    "Setting: forest, swamp, town, rocky, open...",
                    setup.setting,
                    lambda t: self._set(setting=read_setting(t)),
                )
            )
        for side, keys in ASKED[setup.rules].items():
            others = [f"{key}={value}" for key, value in getattr(setup, side).items() if key not in keys]
            now = " ".join([*(str(setup.number(side, key)) for key in keys), *others])
            queries += [
                Query(
                    f"The {side}'s {listing(key.replace('_', ' ') for key in keys)}", now, partial(self._numbers, side)
                )
            ] * bool(keys)
        if setup.rules == "routes":
            queries.append(
                Query(
                    "The gap, or a range",
                    "-".join(map(str, dict.fromkeys(setup.gap))),
                    lambda t: self._set(gap=read_gap(t)),
                )
            )
            seen = {"spotted": "yes", "unseen": "no"}.get(setup.opening, "running")
            queries.append(
                Query("Seen yet: yes, no, or already running", seen, lambda t: self._set(opening=_one_of(t, OPENINGS)))
            )
        elif setup.rules == "quick":
            far = partial(_one_of, meanings={"yes": True, "no": False})
            queries.append(
                Query(
                    "Does the quarry begin far off",
                    "yes" if setup.head_start else "no",
                    lambda t: self._set(head_start=far(t)),
                )
            )
        seats, dice = "both" if options.both else options.side, "mine" if options.manual else "computer"
        return [
            *queries,
            Query("You play: quarry, hunter or both", seats, self._seats),
            Query("Dice: mine or computer", dice, self._dice),
        ]

    def _numbers(self, side: Side, text: str) -> None:
        self._set(**{side: {**getattr(self.setup, side), **read_numbers(text, self.setup.rules, side)}})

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
        if self.index is None and line and line.casefold() not in ("change", "c", "no", "n"):
            self.session.say("Press Enter to begin, or type `change` to go through the questions.")
            return
        try:
            if self.index is not None and line:
                self._queries()[self.index].take(line)
            self.index = (
                len(self._queries()) if self.index is None and not line else 0 if self.index is None else self.index + 1
            )
        except SetUpError as error:
            self.session.say(str(error))
        if self.index is not None and self.index < len(queries := self._queries()):
            self.prompt = f"{queries[self.index].question} [{queries[self.index].now}]: "
        else:
            self.session.close(self)
            self.session.then(self._begin)

    def _begin(self) -> None:
        session, story = self.session, table_story(self.setup)
        if self.setup.is_open_ground:
            session.say(open_ground(story.rules.lead(story.numbers.start), self.setup.gap, outrun_at(self.setup)))
            session.show(
                *[Note("Open ground alone is not a scenario, so `--output` has written nothing.")] * bool(self.output)
            )
            return
        solution = session.solution(story.rules)
        if self.output:
            with writing(), self.output.open("x", encoding="utf-8") as stream:
                stream.write(story.source)
            session.say(f"The set-up is in {one_line(str(self.output))}.")
        forecast = forecast_for(solution)
        odds = (
            f"With perfect play the quarry gets away {share(solution.start_value())} of the time, "
            f"in {forecast.turns:.1f} turns on average."
        )
        session.show(Heading("The odds"), Note(odds), endings_table(story, forecast.shares(story.numbers)))
        session.say("`referee` lists what the referee may rule.")
        Playing(session).begin(Game(story, self.options))


def open_ground(lead: int, gap: tuple[int, int], limit: int) -> str:
    if not lead:
        return "On open ground only speed counts, and the two are as fast as each other. Nobody gains."
    rounds = sorted({-(-(limit - each if lead > 0 else each) // abs(lead)) for each in gap})
    who, result = ("quarry", "gets clear away") if lead > 0 else ("hunter", "catches the quarry")
    length = (
        counted(rounds[0], "round") if len(rounds) == 1 else f"{rounds[0]} to {rounds[1]} rounds, by the starting gap"
    )
    return f"On open ground only speed counts. The {who} gains {abs(lead)} a round, and {result} in {length}."
