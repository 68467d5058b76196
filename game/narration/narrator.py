"""A game's events as a story. It depends only on the steps taken, so a resumed chase reads as it did before."""

from collections.abc import Callable, Sequence
from typing import Literal, assert_never

from game.narration import dice_rows
from game.narration.blocks import Block, Heading, Note
from game.narration.cast import ENDING_WORDS, Cast
from game.narration.motives import cut_motives, route_motives
from game.narration.page import Page
from game.narration.situation import DISTANCES, Situation
from game.narration.turns import TurnTeller
from game.narration.voice import ANYTHING, Subject, Voice
from game.play.game import Options
from game.rules import events as ev
from game.rules.checks import INJURED
from game.rules.choice import KEEP, Choice
from game.rules.previews import Distance
from game.rules.stage import Side, Stage, other
from game.rules.state import Decision, State
from game.rules.tree import ByBarrier, ByChapter, ByExit, ByRoute, BySpeed
from game.scenario.fields import Line
from game.scenario.schema import ExitTable, RowTable
from game.scenario.story import Story
from game.text.figures import in_units, signed
from game.text.words import capital

MOST_SIGHTS = 2  # in a turn, but a landmark is always shown the first time
_FAILURES = {("stealth", False): "hide_seen", ("tracking", True): "hide_tracked", ("lie low", False): "lie_low_fails"}


class Narrator:
    def __init__(self, story: Story, options: Options, aside: Callable[[str], Sequence[Block]]) -> None:
        """`aside` gives whatever the game has to say, outside the story, when a topic comes up."""
        self.rules, self.file, self.options, self.aside = story.rules, story.file, options, aside
        self.cast = Cast(story, None if options.both else options.side)
        self.now = Situation(self.cast)
        self.voice = Voice(self.now, options)
        self.page = Page(self.now, self.voice.marked)
        self.turns = TurnTeller(self.voice, self.page)
        self._chapter: str | None = None
        self._distance = 0
        self.page.add(Heading(story.title))
        self._passage(self.file.intro, "intro")
        self._still_followed: list[str] = []

    def tell(self, events: list[ev.Event], before: State, topic: str, was_asked: bool) -> None:
        """`topic` is that of the roll or decision that led to these events."""
        self._before, self._topic, self._was_asked = before, topic, was_asked
        moved: ev.GapMoved | None = None
        for event in events:
            # A turn's paragraph stays open for its routes' outcomes.
            if moved and not (isinstance(event, ev.Changed) and isinstance(event.cause, ByRoute)):
                self._close_turn(moved)
                moved = None
            if isinstance(event, ev.GapMoved):
                self.turns.checks(moved := event, before.move.item)
            elif isinstance(event, ev.Changed):
                self._changing(event)
            elif isinstance(event, ev.Entered):
                self._close_chapter(event.stage.place)
            self.now.note(event, before)
            self._event(event)
        if moved:
            self._close_turn(moved)

    def say(self, moment: str, subject: Subject = ANYTHING) -> None:
        self.page.say(self.voice.line(moment, subject, after=self.page.last))

    def chance_to_hide(self) -> None:
        # Being still in sight at the gap's limit cannot be told in the same breath as being out of it.
        if [self.page.last] == self._still_followed:
            self.page.sentences.pop()
        self.say("chance_to_hide")

    def _passage(self, own: Sequence[Line], moment: str, subject: Subject = ANYTHING) -> None:
        if not self.page.recite(self.voice.read(own, subject)) and not self.voice.silences(own):
            self.say(moment, subject)

    def _label(self, side: Side) -> str:
        return self.cast.label(side, self.now.stage.present)

    def _event(self, event: ev.Event) -> None:
        page = self.page
        match event:
            case ev.Began() | ev.GapMoved():
                pass
            case ev.Entered():
                self._enter(event.stage.place)
            case ev.TurnBegan():
                self._begin_turn(event)
            case ev.Chose():
                self._chose(event.side, event.choice)
            case ev.Drew():
                page.dice.append(("chance", f"d{event.sides} {event.die}"))
            case ev.Checked():
                self._checked(event)
            case ev.MoraleRolled():
                self._morale(event)
            case ev.GapHeld():
                said = len(page.sentences)
                self.say("no_outrun")
                self._still_followed = page.sentences[said:]
                page.dice.append(("gap", f"held at {event.gap}: nobody gets clear away here"))
            case ev.ReachedExits():
                self._reach_exits(event.stage)
            case ev.Changed():
                self._changed(event)
            case ev.Carried():
                self._carried(event.distance)
            case ev.Contested():
                self.say("level" if not event.margin else "pulls_ahead" if event.margin > 0 else "overtaken")
                page.dice += dice_rows.contest_rows((self._label("quarry"), self._label("hunter")), event)
            case ev.Saved():
                self.say(
                    "save_passed" if event.passed else "save_failed", Subject(destination=self._before.move.destination)
                )
                page.dice.append(dice_rows.save_row(self._label("quarry"), event))
            case ev.Ruled():
                page.add(Note(f"The referee rules: {dice_rows.ruling_words(event.ruling)}."))
            case ev.Ended():
                self._end(event.ending)
            case _:
                assert_never(event)

    def _of_chapter(self, key: Literal["text", "close"]) -> None:
        tables = (table for table in self.file.chapters.values() if table.name == self._chapter)
        self.page.recite(next(filter(None, (self.voice.read(getattr(table, key)) for table in tables)), ""))

    def _close_chapter(self, place: str) -> None:
        if self._chapter and self.cast.story.heading_at(place) not in (None, self._chapter):
            self._of_chapter("close")
            self.page.add(*self.aside("chapter"))

    def _enter(self, place: str) -> None:
        self.page.add()
        if (heading := self.cast.story.heading_at(place)) not in (None, self._chapter):
            self.page.add(Heading(heading or "", begins_turn=self._chapter is not None))
            self._chapter = heading
            self._of_chapter("text")
        table = self.file.places[place]
        if table.description or not (self.voice.marked and table.length == 0):
            self._passage(table.description, "arrive")

    def _begin_turn(self, event: ev.TurnBegan) -> None:
        page, voice, place = self.page, self.voice, event.stage.place
        if not isinstance(self.rules.standing(self._before), Distance):
            page.add(Heading(f"Round {event.turn}", begins_turn=True))
            return
        page.add(Heading(f"{capital(self.cast.place(place).name)} · turn {event.turn}", begins_turn=True))
        rows = {id(row): row for row in (self.cast.row(place, route) for route in event.routes) if row.sight}

        def times_seen(row: RowTable) -> int:
            return sum(voice.book.told[line.words] for line in row.sight)

        for row in sorted(rows.values(), key=times_seen):
            subject, is_new = Subject(self.cast.you or "quarry", row), not times_seen(row)
            if (is_new or len(page.sentences) < MOST_SIGHTS) and voice.has_untold(row.sight, subject):
                page.say(voice.read(row.sight, subject, counted=True))
        if not page.sentences:
            page.say(voice.line("turn", Subject(item=self.now.dropped_earlier()), self.file.places[place].ambience))
        if self.cast.you != "hunter" or not event.routes:
            page.add()  # a hunter reads on, to what the quarry makes of it

    def _chose(self, side: Side, choice: Choice) -> None:
        now, before, watching_quarry = self.now, self._before, self.cast.you != "quarry"
        match choice.verb:
            case "route":
                subject = Subject(side, self.cast.row(now.stage.place, before.routes[choice.slot or 0]))
                if watching_quarry:
                    self.say(
                        "quarry_choice", subject._replace(facts=route_motives(self.rules, before, choice.slot or 0))
                    )
                if choice.push:
                    self.say("push", subject)
            case "follow" | "cut":
                self.turns.cut_motives = [] if choice.slot is None else cut_motives(self.rules, before, choice.slot)
                if watching_quarry:
                    self.page.add()  # the quarry's choice is a paragraph of its own, whether or not the player is asked
            case "run" | "hide":
                if not self._was_asked and (self._topic == "hide" or choice.verb == "hide"):
                    self.chance_to_hide()
                if choice.verb == "run":
                    self.say("break_cover" if self._topic == "opening" else "hide_declined")
            case "lie low":
                self.say("lie_low")
            case "hold":
                if self.rules.party(side, now.stage).shot_difficulty is not None:
                    self.say("hold_fire", Subject(side))
            case "flee":
                self.say("flee", Subject(destination=choice.destination))
            case "exit":
                self._take_exit(side, choice.slot or 0)
            case "keep" | "drop" | "cross" | "around" | "shoot":
                pass
            case _:
                assert_never(choice.verb)
        if choice.item is not None:
            self._drop(side, choice.item)
        if (
            self.voice.is_bare
            and not self._was_asked
            and choice not in (KEEP, Choice("hold"))
            and choice.verb != "exit"
        ):
            self.page.dice.append((self._label(side), dice_rows.choice_words(self.cast, before, choice)))

    def _take_exit(self, side: Side, slot: int) -> None:
        place = self.now.stage.place
        table, waiting = self.file.exit(place, slot), self.rules.waits_for(self._before)
        if not isinstance(waiting, Decision) or self._was_asked:
            return
        if len(waiting.choices) > 1 and (self.voice.is_bare or (side == "hunter" and not table.text)):
            self.page.dice.append((self._label(side), f"chose: {self.voice.exit_label(place, slot)}"))
        elif len(waiting.choices) == 1:
            self.page.add(*self.aside("lone exit"))

    def _drop(self, side: Side, item: str) -> None:
        own = getattr(self.file.item(item), "dropped", ())
        self.page.say(self.voice.line("drop", Subject(side, item=item), own, alone=True))
        if (
            (dropping := self.rules.dropping(self.now.stage, item))
            and dropping.gives_up is not None
            and not self.rules.wanted(self.now.stage, item)
        ):
            self.say("lure_unwanted", Subject(item=item))

    def _checked(self, roll: ev.Checked) -> None:
        check = roll.check
        if check.purpose == "route":
            return
        self.page.dice.append(dice_rows.check_row(self._label(check.side), roll))
        if check.purpose == "shot":
            self.say("hit" if roll.passed else "miss", Subject(check.side))
            if roll.passed:
                self.page.dice.append(
                    (self._label(other(check.side)), f"injured: chase bonus {signed(INJURED)} at best")
                )
        if moment := _FAILURES.get((check.purpose, roll.passed)):
            self.say(moment)

    def _morale(self, roll: ev.MoraleRolled) -> None:
        self.page.dice.append(dice_rows.morale_row(self._label("hunter"), roll))
        if not roll.gave_up:
            item = self._before.move.item
            self.say("search" if item is None else "lure_resisted", Subject(item=item))
            if item is not None:
                self.page.add()  # a lure is a scene of its own, which keeps the rest of the turn short

    def _carried(self, roll: int) -> None:
        self.say("distance")
        self._distance += roll
        words = DISTANCES[roll - 1].replace("_", " ")
        if self.options.table:
            words += f"; {in_units(self._distance, self.options.table.unit)} in all"
        self.page.dice.append(("distance", f"d4 {roll}: {words}"))

    def _close_turn(self, moved: ev.GapMoved) -> None:
        self.turns.gap(moved)
        if moved.after < self.rules.numbers.outrun_at:
            self.page.add(*self.aside("break") if moved.checks.quarry_break or moved.checks.hunter_break else ())

    def _reach_exits(self, stage: Stage) -> None:
        self.page.add()
        table = self.file.places[stage.place]
        if stage.taken or self.page.recite(self.voice.read(table.fork)) or self.voice.silences(table.fork):
            return
        on_offer = len(table.exits or ()) - len(self.rules.closed(State("exit", 0, self.now.gap, stage)))
        if on_offer > 1 and stage.progress and table.chosen_by == "quarry":
            self.say("fork")

    def _changing(self, change: ev.Changed) -> None:
        """An outcome is told from where things stood before it."""
        cause, place, page = change.cause, change.before.place, self.page
        match cause:
            case ByExit():
                way = self.file.exit(place, cause.slot)
                text = (way.fail if cause.failed and way.fail else way).text
                if not (told := page.recite(self.voice.read(text)) or self.voice.silences(text)):
                    self._stock_exit(change, way, cause.failed)
            case ByChapter():
                table = getattr(self.file.chapters[self.file.places[place].chapter or ""], cause.ending)
                page.add(Heading(table.name or ENDING_WORDS[cause.ending].capitalize(), begins_turn=True))
                if not (told := page.recite(self.voice.read(table.text)) or self.voice.silences(table.text)):
                    page.recite(
                        "" if self.voice.is_bare else "That might have been the end of it, but the chase is not over."
                    )
            case ByRoute():
                row = self.cast.row(place, cause.route)
                outcome = {"pass": row.passed, "fail": row.fail, "hunter_fail": row.hunter_fail}[cause.outcome]
                told = bool(outcome and outcome.text)
            case ByBarrier() | BySpeed():
                return
            case _:
                assert_never(cause)
        if not told:
            self._stock_changes(change.before, change.after)

    def _stock_exit(self, change: ev.Changed, way: ExitTable, failed: bool) -> None:
        table = self.file.places[change.before.place]
        on_offer = len(table.exits or ()) - len(self.rules.closed(State("exit", 0, change.gap_before, change.before)))
        is_plain = table.quiet or table.chosen_by == "hunter" or change.effect.to == change.before.place
        if not is_plain and (way.check or way.gap_change or on_offer > 1):
            self.say("exit_failed" if failed else "exit", Subject(destination=way.to))

    def _stock_changes(self, before: Stage, after: Stage) -> None:
        numbers = self.rules.numbers
        for moment, names in (("gains", after.held - before.held), ("loses", before.held - after.held)):
            for name in numbers.items_of("quarry", names):
                self.say(moment, Subject(item=name))
        for moment, names in (("joins", after.present - before.present), ("leaves", before.present - after.present)):
            for name in (name for name in numbers.creatures if name in names):
                self.say(moment, Subject(creature=name, facts=[f"actor.{numbers.creatures[name].side}"]))

    def _changed(self, change: ev.Changed) -> None:
        cause, page, places = change.cause, self.page, self.file.places
        if isinstance(cause, ByBarrier):
            barrier = self.file.exit(change.before.place, cause.slot).barrier
            self._passage(getattr(barrier, cause.way), f"barrier_{cause.way}", Subject(obstacle=barrier))
        page.dice += dice_rows.change_rows(self.cast, change)
        if isinstance(cause, ByRoute):
            return
        moves = change.effect.gap is not None or change.effect.gap_change or isinstance(cause, BySpeed)
        to = places.get(change.effect.to or change.before.place)
        if moves and not (to.quiet if to else change.effect.gap is not None):
            page.dice.append(dice_rows.shift_row(change))
        if isinstance(cause, BySpeed):
            self.say("open_run")
        if not isinstance(cause, ByBarrier) and (
            change.gap_after < self.rules.numbers.outrun_at or not isinstance(cause, BySpeed)
        ):
            page.add()

    def _end(self, ending: str) -> None:
        self.page.add(Heading(self.cast.ending(ending), begins_turn=True))
        table, is_destination = self.file.ending(ending), ending in self.file.destinations
        subject = Subject(destination=ending if is_destination else None)
        self._passage(table.text if table else (), "destination" if is_destination else ending, subject)
        self.page.add()
