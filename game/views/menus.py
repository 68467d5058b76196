"""Each decision as a numbered list, with the figures needed to make it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import assert_never

from game.narration.blocks import Menu, Option
from game.narration.situation import Situation
from game.narration.voice import Voice
from game.play.game import Game
from game.rules.checks import INJURED, Check
from game.rules.choice import Choice
from game.rules.model import Route
from game.rules.previews import Contest, Crossing, Flight, Hiding, Move, Shot, Sprint, Way
from game.rules.stage import SIDES, Side, Stage
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.scenario.fields import Line
from game.text.figures import percent, points, signed
from game.text.words import capital
from game.views.stakes import UNKNOWN, Stakes, has_a_score

DIRECTIONS = ("left", "right", "north", "south", "east", "west")


class Menus:
    def __init__(self, voice: Voice, met: Callable[[], frozenset[str]]) -> None:
        """`met` gives the keys of the ways that are no secret to the player."""
        self.voice, self.met, self.cast, self.story = voice, met, voice.cast, voice.cast.story
        self.rules = self.story.rules

    @classmethod
    def at(cls, game: Game, steps: int | None = None) -> "Menus":
        """For the decision that is due after so many steps."""
        return cls(Voice(Situation.after(game, steps), game.options), lambda: game.met | game.ways_taken(steps))

    def is_secret(self, place: str, way: int | Route) -> bool:
        table = self.cast.file.exit(place, way) if isinstance(way, int) else self.story.row(place, way)
        return table.secret and self.story.way_key(place, way) not in self.met()

    def menu(self, state: State, decision: Decision) -> Menu:
        stakes = Stakes(self.cast, decision.side)
        plain = [
            choice
            for choice in decision.choices
            if not (choice.push or (choice.slot is not None and choice.item is not None))
        ]
        options = [self._option(state, decision, choice) for choice in plain]
        match preview := self.rules.preview(state, plain[0]):
            case Move():
                items = dict.fromkeys(choice.item for choice in decision.choices if choice.item is not None)
                effects = ((self.cast.item(name).bare, ", ".join(stakes.dropping(state.stage, name))) for name in items)
                return Menu(options, (), [f"drop {name}: {does or 'does nothing'}" for name, does in effects])
            case Attempt():
                options += [Option("Follow, and push", decision.choices[-1])] * (len(options) == 1)
                quarry = self.cast.side("quarry", state.stage.present)
                speed = f" Speed moves the gap {signed(preview.lead)}, whichever way you go." * bool(preview.lead)
                theirs = self._stakes(stakes, state, preview.route, ["quarry"])
                return Menu(
                    options, [f"{capital(quarry.does('pass'))} at {percent(preview.quarry.chance)}.{speed}", *theirs]
                )
            case Way():
                return Menu(self._with_directions(state, options), self.closed(state, stakes, options))
            case Flight():
                scores = {stakes.scores(choice.destination or "", state.stage) for choice in plain}
                alike = f", and each {scores.pop()}" if len(scores) == 1 and has_a_score(self.story.numbers) else ""
                return Menu(options, [f"The chance of getting to any of them is {percent(preview.chance)}{alike}."])
            case Sprint() | Hiding() | Crossing() | Contest() | Shot():
                return Menu(options)
            case _:
                assert_never(preview)

    def closed(self, state: State, stakes: Stakes, options: Sequence[Option] = ()) -> list[str]:
        place, told = state.stage.place, {}
        for closed in self.rules.closed(state):
            table, label = self.cast.file.exit(place, closed.slot), self.voice.exit_label(place, closed.slot)
            if not (table.secret or self.voice.silences(table.closed) or any(each.label == label for each in options)):
                own = self.voice.plain(self.voice.read(table.closed))
                told[label] = (
                    f"Closed: {label.rstrip('.')}. {own}"
                    if own
                    else f"Closed {stakes.why_closed(state.stage, closed)}: {label.rstrip('.')}."
                )
        return list(told.values())

    def describe(self, state: State, choice: Choice) -> str:
        """A choice in the words of its menu."""
        trick = ", and push" * choice.push
        match preview := self.rules.preview(state, choice):
            case Move():
                trick += "" if choice.item is None else f", and drop {self.cast.item(choice.item).name}"
                return self.voice.offers(state)[choice.slot or 0] + trick
            case Attempt():
                slot = state.move.slot if choice.slot is None else choice.slot
                return f"{capital(choice.verb)}: {self.voice.offers(state)[slot or 0]}{trick}"
            case Sprint() | Contest():
                return "Keep everything" if choice.item is None else f"Drop {self.cast.item(choice.item).name}"
            case Hiding():
                running = "Run" if preview.ending == "evaded" else "Keep going"
                return {"hide": "Try to hide", "lie low": "Lie low"}.get(choice.verb, running)
            case Way():
                return self.voice.exit_label(state.stage.place, preview.slot)
            case Crossing():
                table = self.cast.file.exit(state.stage.place, preview.slot).barrier
                return f"Try {self.cast.obstacle(table).name}" if preview.check and table else "Go around"
            case Shot():
                return "Shoot" if choice.verb == "shoot" else "Hold your fire"
            case Flight():
                return f"Run for {self.cast.place(preview.destination).name}"
            case _:
                assert_never(preview)

    def _option(self, state: State, decision: Decision, choice: Choice) -> Option:
        stage, stakes, option = (
            state.stage,
            Stakes(self.cast, decision.side),
            Option(self.describe(state, choice), choice),
        )
        can_push = choice._replace(push=True) in decision.choices
        match preview := self.rules.preview(state, choice):
            case Move():
                cells = _check_cells(preview.check, can_push) | {
                    self._them(stage): percent(preview.follow.hunter.chance)
                }
                cells |= {"cut": percent(max(cut.hunter.chance for cut in preview.cuts))} if preview.cuts else {}
                cells["speed"] = signed(preview.lead) if preview.lead else ""
                details = self._stakes(stakes, state, preview.route, SIDES)
                return self._by_route(replace(option, cells=cells, details=details), stage, preview.route)
            case Attempt():
                cells = _check_cells(preview.hunter, can_push)
                cells["detour"] = "" if preview.detour is None else signed(preview.detour)
                details = self._stakes(stakes, state, preview.their_route, ["hunter"])
                return self._by_route(replace(option, cells=cells, details=details), stage, preview.their_route)
            case Sprint() | Contest():
                cells = {"speed": signed(preview.lead)} if isinstance(preview, Sprint) else _contest_cells(preview)
                if choice.item is None:
                    return replace(option, cells=cells, words="run on nothing no")
                effects = ", ".join(stakes.dropping(stage, choice.item))
                return replace(option, cells=cells, details=[capital(effects) + "."] * bool(effects), words=choice.item)
            case Hiding() if choice.verb == "run":
                return replace(option, words="no run on flee")
            case Hiding():
                ends = (
                    f"shake {stakes.them(stage)} off for now"
                    if preview.instead
                    else "end the chase here"
                    + f", which {stakes.scores(preview.ending, stage)}" * has_a_score(self.story.numbers)
                )
                figures = f"{percent(preview.chance)} to {ends}. If it fails, the chase is no worse."
                return replace(option, details=[figures], words="yes hide crawl crouch cover")
            case Way():
                return self._way(option, stakes, state, preview)
            case Crossing():
                if (check := preview.check) is None:
                    return replace(option, details=[f"No roll, but {stakes.ground(preview.cost)}."], words="round long")
                details = [
                    f"You make it {percent(check.chance)} of the time. If you fail, {stakes.ground(preview.cost)}."
                ]
                barrier = self.cast.file.exit(stage.place, preview.slot).barrier
                prose = _words_in(barrier.crossed, barrier.delayed) if barrier else ""
                return replace(option, details=details, words=f"cross {check.kind}", prose=prose)
            case Shot() if choice.verb == "hold":
                return replace(option, words="no")
            case Shot():
                hit = f"{percent(preview.chance)} to hit, and slow them to {signed(INJURED)} for good."
                return replace(option, details=[hit], words="fire yes")
            case Flight():
                table, numbers = self.cast.file.destinations[preview.destination], self.story.numbers
                alike = len({numbers.scores[each] for each in numbers.destinations}) == 1
                details = [
                    self.voice.plain(self.voice.read(table.description)),
                    f"It scores {points(preview.score)}." * (not alike),
                ]
                words = " ".join([preview.destination, *table.aliases, *self._named_in(details[0], stage)])
                prose = _words_in(table.description, table.text)
                return replace(option, details=list(filter(None, details)), words=words, prose=prose)
            case _:
                assert_never(preview)

    def _them(self, stage: Stage) -> str:
        name = self.cast.label("hunter", stage.present)
        return name if len(name) <= 8 and name not in ("difficulty", "you", "push", "cut", "speed") else "them"

    def _stakes(self, stakes: Stakes, state: State, route: Route, sides: Collection[Side]) -> list[str]:
        told = UNKNOWN if self.is_secret(state.stage.place, route) else stakes.route(state.stage, route, sides)
        return [told] * bool(told)

    def _by_route(self, option: Option, stage: Stage, route: Route) -> Option:
        row = self.cast.row(stage.place, route)
        words = " ".join([row.kind, self.cast.obstacle(row).bare, row.obstacle or "", *row.aliases])
        return replace(option, words=words, prose=_words_in(row.offer, row.sight, row.description))

    def _named_in(self, passage: str, stage: Stage) -> list[str]:
        """Proper names, less those of the sides."""
        everyone = {word for name in stage.present for each in self.cast.names_of(name) for word in each.split()}
        return [name for name in re.findall(r"(?<=[a-z,] )[A-Z]\w{2,}", passage) if name not in everyone]

    def _way(self, option: Option, stakes: Stakes, state: State, way: Way) -> Option:
        place, cast = state.stage.place, self.cast
        table, told = cast.file.exit(place, way.slot), self.voice.read(cast.file.exit(place, way.slot).description)
        words = [*table.aliases, way.check.kind if way.check else ""]
        words += self._named_in(told, state.stage)
        if self.is_secret(place, way.slot):
            return replace(option, details=[self.voice.plain(told)] * bool(told), words=" ".join(words))
        is_fatal = stakes.side == "quarry" and all(
            outcome.is_capture(state.gap) for outcome in (way.passed, way.failed) if outcome
        )
        details = [
            "At this gap, that way is certain capture." * is_fatal,
            self.voice.plain(told),
            stakes.way(state.gap, way),
        ]
        effect, target = way.passed.effect, cast.file.places.get(table.to) or cast.file.ending(table.to)
        name = cast.place(table.to).bare
        if table.to in cast.file.destinations:  # "post office" is too loose a hold on "the post office counter"
            name = re.sub(r"^(?:[a-z]\w+ ){2,}(?=\w+$)", "", name)
        words += [table.to, name, *(target.aliases if target else ())] * (table.to != place)
        words += [cast.obstacle(table.barrier).bare] if table.barrier else []
        named = [
            *effect.joins,
            *effect.leaves,
            *(name for name in effect.gains | effect.loses if not cast.file.mark(name)),
        ]
        words += [word for name in sorted(named) for word in cast.names_of(name)]
        prose = _words_in(table.description, table.text)
        return replace(option, details=list(filter(None, details)), words=" ".join(words), prose=prose)

    def _with_directions(self, state: State, options: list[Option]) -> list[Option]:
        """After "To the right stands Raven Scar", `right` means the one choice that names Raven Scar."""
        passage = self.voice.read(self.cast.file.places[state.stage.place].fork).casefold()
        bags = [set(re.findall(r"\w{4,}", f"{each.label} {each.words}".casefold())) for each in options]
        shared = {word for word, count in Counter(word for bag in bags for word in bag).items() if count > 1}
        for clause in (set(re.findall(r"\w+", each)) for each in re.split(r"[.;!?]", passage)):
            named = [index for index, bag in enumerate(bags) if (bag - shared) & clause]
            if len(named) == 1 and len(pointing := clause.intersection(DIRECTIONS)) == 1:
                options[named[0]] = replace(options[named[0]], words=f"{options[named[0]].words} {pointing.pop()}")
        return options


def _words_in(*passages: Sequence[Line]) -> str:
    return " ".join(line.words for lines in passages for line in lines)


def _check_cells(check: Check, can_push: bool) -> dict[str, str]:
    cells = {"difficulty": f"{check.difficulty:>2} {check.kind}", "you": percent(check.chance)}
    return cells | ({"push": percent(check._replace(push=True).chance)} if can_push else {})


def _contest_cells(contest: Contest) -> dict[str, str]:
    higher, tie = contest.odds
    answered = {"win if they drop": percent(contest.answered[0])} if contest.answered else {}
    cells = {"you roll": f"d6{signed(contest.ours)}", "they roll": f"d6{signed(contest.theirs)}"}
    return cells | {"win": percent(higher), "tie": percent(tie), "lose": percent(1 - higher - tie)} | answered
