"""A game's events as a story. It depends only on the steps taken, so a resumed chase reads as it did before."""

from collections.abc import Callable, Sequence
from typing import Literal, assert_never

from game.narration import dice_rows
from game.narration.cast import ENDING_WORDS, Cast
from game.narration.motives import cut_motives, route_motives
from game.narration.openings import Openings
from game.narration.page import Page
from game.narration.rulings import ruling_words
from game.narration.situation import Situation
from game.narration.turns import TurnTeller
from game.narration.voice import ANYTHING, Subject, Voice
from game.play.game import Options
from game.rules import events as ev
from game.rules.checks import INJURED, Check
from game.rules.choice import Choice
from game.rules.previews import Pushing
from game.rules.stage import Side, Stage, other
from game.rules.state import Decision, State
from game.rules.tree import ByBarrier, ByChapter, ByClock, ByExit, ByPush, ByResort, ByRoute, BySpeed, Cause
from game.scenario.fields import Line
from game.scenario.schema import ExitTable
from game.scenario.story import Story
from game.screen.blocks import Block, Heading, Note, Roll
from game.text.figures import in_units, signed
from game.text.messages import _, clauses, labelled, sentence
from game.text.words import capital

_FAILURES = {("stealth", False): "hide_seen", ("tracking", True): "hide_tracked", ("lie low", False): "lie_low_fails"}


def _is_of_turn(cause: Cause) -> bool:
    return isinstance(cause, ByRoute) or cause == ByClock()


class Narrator:
    def __init__(self, story: Story, options: Options, aside: Callable[[str], Sequence[Block]]) -> None:
        """`aside` gives whatever the game has to say, outside the story, when a topic comes up."""
        self.rules, self.file, self.options, self.aside = story.rules, story.file, options, aside
        self.cast = Cast(story, None if options.both else options.side, names_members=options.table is not None)
        self.now = Situation(self.cast)
        self.voice = Voice(self.now, options)
        self.page = Page(self.now, self.voice.has_markup)
        self.turns, self.openings = TurnTeller(self.voice, self.page), Openings(self.voice, self.page)
        self._chapter: str | None = None
        self._was_told = False  # whether the latest outcome had words of its own
        self._distance, self._forks = 0, set[str]()
        self.page.add(Heading(story.title))
        self._passage(self.file.intro, "intro")

    def tell(self, events: list[ev.Event], before: State, after: State, topic: str, was_asked: bool) -> None:
        """`topic` is that of the roll or decision that led to these events."""
        self._before, self._after, self._topic, self._was_asked = before, after, topic, was_asked
        self.page.letters *= not was_asked
        moved: ev.GapMoved | None = None
        for event in events:
            # A turn's paragraph stays open for its routes' outcomes.
            if moved and not (isinstance(event, ev.Changed) and _is_of_turn(event.cause)):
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

    def before_asking(self, state: State, decision: Decision) -> None:
        if decision.topic == "hide":
            self.say("chance_to_hide")
        elif isinstance(pushing := self.rules.preview(state, decision.choices[0]), Pushing):
            self.turns.near_miss(decision.side, pushing.attempt)

    def _passage(self, own: Sequence[Line], moment: str, subject: Subject = ANYTHING) -> None:
        if not self.page.recite(self.voice.read(own, subject)) and not self.voice.silences(own):
            self.say(moment, subject)

    def _label(self, side: Side, about: Check | str | None = None) -> str:
        stage = self.now.stage
        return self.cast.label(side, stage.present) if about is None else self.cast.roller(side, stage, about)

    def _event(self, event: ev.Event) -> None:
        page = self.page
        match event:
            case ev.Began() | ev.GapMoved():
                pass
            case ev.Entered():
                self._enter(event.stage.place)
            case ev.TrailDrawn():
                self.openings.draw(event.stage)
            case ev.TurnBegan():
                self._begin_turn(event)
            case ev.Chose():
                self._chose(event.side, event.choice)
            case ev.Drew():
                page.dice.append(
                    dice_rows.plain_row(_("chance"), _("d{sides} {die}", sides=event.sides, die=event.die), False)
                )
            case ev.Checked():
                self._checked(event)
            case ev.MoraleRolled():
                self._morale(event)
            case ev.GapHeld():
                # Being still in sight at the gap's limit cannot be told in the same breath as being out of it.
                if self._after.phase != "hide":
                    self.say("no_outrun")
                page.dice.append(dice_rows.held_row(event.gap))
            case ev.ReachedExits():
                self._reach_exits(event.stage)
            case ev.Changed():
                self._changed(event)
            case ev.Carried():
                self._carried(event.distance)
            case ev.Contested():
                self.say("level" if not event.margin else "pulls_ahead" if event.margin > 0 else "overtaken")
                page.dice += dice_rows.contest_rows(
                    (self._label("quarry", "chase_bonus"), self._label("hunter", "chase_bonus")), event
                )
            case ev.Saved():
                self.say(
                    "save_passed" if event.passed else "save_failed", Subject(destination=self._before.move.destination)
                )
                page.dice.append(dice_rows.save_row(self._label("quarry", "dex"), event))
            case ev.Ruled():
                page.add(Note(_("The referee rules: {ruling}.", ruling=ruling_words(self.cast, event.ruling))))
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
        if place in self._forks:  # a hub's scene is described once
            self.page.add(Note(sentence(self.cast.place(place).name)))
        elif table.description or not (self.voice.has_markup and table.length == 0):
            self._passage(table.description, "arrive")

    def _begin_turn(self, event: ev.TurnBegan) -> None:
        page, stage = self.page, event.stage
        if not self.rules.uses("places"):
            page.add(Heading(_("Round {turn}", turn=event.turn), begins_turn=True))
            return
        place = capital(self.cast.place(stage.place).name)
        if stage.trail is None:
            heading = _("{place} · turn {turn}", place=place, turn=event.turn)
        else:
            length = self.file.places[stage.place].length
            heading = _("{place} · {stretch} of {length}", place=place, stretch=stage.progress + 1, length=length)
        page.add(Heading(heading, begins_turn=True))
        self.openings.turn(event)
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
                elif len(before.routes) == 1 and not self._was_asked:
                    self.page.add(*self.aside("lone route"))
                if choice.push:
                    self.say("push", subject)
            case "follow" | "cut":
                self.turns.cut_motives = cut_motives(self.rules, before, choice) if choice.verb == "cut" else []
                if watching_quarry:
                    self.page.add()  # the quarry's choice is a paragraph of its own, whether or not the player is asked
            case "run" | "hide":
                if not self._was_asked and (self._topic == "hide" or choice.verb == "hide"):
                    self.say("chance_to_hide")
                if choice.verb == "run":
                    self.say("break_cover" if self._topic == "opening" else "hide_declined")
                if choice.verb == "run" and self._topic == "hide" and not self._was_asked and self.cast.you != "hunter":
                    self.page.dice.append(dice_rows.plain_row(_("cover"), _("passed by (`hide` goes back to it)")))
            case "lie low":
                self.say("lie_low")
            case "hold":
                if self.rules.party(side, now.stage).shot_difficulty is not None:
                    self.say("hold_fire", Subject(side))
            case "flee":
                self.say("flee", Subject(destination=choice.destination))
            case "exit":
                self._take_exit(side, choice.slot or 0)
            case "keep" | "drop" | "cross" | "around" | "shoot" | "push" | "no push" | "resort" | "give in":
                pass
            case _:
                assert_never(choice.verb)
        if choice.item is not None:
            self._drop(side, choice.item)
        if self.voice.is_bare and not self._was_asked and (words := dice_rows.choice_words(self.cast, before, choice)):
            self.page.dice.append(dice_rows.plain_row(self._label(side), words))

    def _take_exit(self, side: Side, slot: int) -> None:
        place = self.now.stage.place
        table, waiting = self.file.exit(place, slot), self.rules.waits_for(self._before)
        if not isinstance(waiting, Decision) or self._was_asked:
            return
        if len(waiting.choices) > 1 and (self.voice.is_bare or (side == "hunter" and not table.text)):
            self.page.dice.append(
                dice_rows.plain_row(self._label(side), _("chose: {label}", label=self.voice.exit_label(place, slot)))
            )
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
        self.page.dice.append(dice_rows.check_row(self._label(check.side, check), roll))
        if check.purpose == "shot":
            self.say("hit" if roll.passed else "miss", Subject(check.side))
            if roll.passed:
                self.page.dice.append(
                    dice_rows.plain_row(
                        self._label(other(check.side)), _("injured: chase bonus {bonus} at best", bonus=signed(INJURED))
                    )
                )
        if moment := _FAILURES.get((check.purpose, roll.passed)):
            self.say(moment)

    def _morale(self, roll: ev.MoraleRolled) -> None:
        self.page.dice.append(dice_rows.morale_row(self._label("hunter", "morale"), roll))
        if not roll.gave_up:
            item = self._before.move.item
            self.say("search" if item is None else "lure_resisted", Subject(item=item))
            if item is not None:
                self.page.add()  # a lure is a scene of its own, which keeps the rest of the turn short

    def _carried(self, roll: int) -> None:
        self.say("distance")
        self._distance += roll
        words = _(dice_rows.DISTANCE_WORDS[roll - 1])
        if self.options.table:
            words = clauses([words, _("{distance} in all", distance=in_units(self._distance, self.options.table.unit))])
        self.page.dice.append(Roll((_("distance"), labelled(_("d{sides} {die}", sides=4, die=roll), words)), words))

    def _close_turn(self, moved: ev.GapMoved) -> None:
        self.turns.gap(moved)
        if isinstance(waiting := self.rules.waits_for(self._after), Decision) and waiting.topic == "resort":
            self.say("cornered")
        if moved.after < self.rules.numbers.outrun_at:
            self.page.add(*self.aside("break") if moved.checks.quarry_break or moved.checks.hunter_break else ())

    def _reach_exits(self, stage: Stage) -> None:
        self.page.add()
        table, comes_back = self.file.places[stage.place], stage.place in self._forks
        self._forks.add(stage.place)
        if comes_back or self.page.recite(self.voice.read(table.fork)) or self.voice.silences(table.fork):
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
                page.add(Heading(table.name or capital(_(ENDING_WORDS[cause.ending])), begins_turn=True))
                if not (told := page.recite(self.voice.read(table.text)) or self.voice.silences(table.text)):
                    page.recite(
                        ""
                        if self.voice.is_bare
                        else _("That might have been the end of it, but the chase is not over.")
                    )
            case ByRoute():
                row = self.cast.row(place, cause.route)
                outcome = {"pass": row.passed, "fail": row.fail, "hunter_fail": row.hunter_fail}[cause.outcome]
                told = bool(outcome and outcome.text)
            case ByResort():
                if not (told := page.recite(self.voice.read(self.file.quarry.last_resorts[cause.slot].text))):
                    self.say("last_resort")
            case ByClock(str(name)):
                counter = self.file.counter(name)
                self._passage(counter.run_out if counter else (), "run_out", Subject(item=name))
                return
            case ByBarrier() | BySpeed() | ByClock() | ByPush():
                return
            case _:
                assert_never(cause)
        self._was_told = told
        if not told:
            self._stock_changes(change.before, change.after)

    def _stock_exit(self, change: ev.Changed, way: ExitTable, failed: bool) -> None:
        table = self.file.places[change.before.place]
        on_offer = len(table.exits or ()) - len(self.rules.closed(State("exit", 0, change.gap_before, change.before)))
        is_plain = (
            table.quiet
            or table.chosen_by == "hunter"
            or change.effect.to in self.rules.numbers.hub_of(change.before.place)
        )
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
        is_news = not isinstance(cause, ByPush | ByClock) and not (self.voice.has_markup and self._was_told)
        page.dice += dice_rows.change_rows(self.cast, change, is_news)
        if isinstance(cause, ByRoute | ByPush | ByClock):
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
