"""A game's events as a story. It depends only on the steps taken, so a resumed chase reads as it did before."""

from game.play.chase import Step
from game.play.game import Game
from game.rules import Routes
from game.rules import events as ev
from game.rules.exits import offered
from game.rules.model import Side, other
from game.rules.state import Choice, Decision, State
from game.story import workings
from game.story.blocks import Block, Echo, Heading, Menu, Status
from game.story.cast import Cast
from game.story.figures import signed
from game.story.grammar import capital
from game.story.menus import Menus
from game.story.motives import motives
from game.story.position import position_in_words
from game.story.situation import Situation
from game.story.tips import Tips
from game.story.voice import Voice

MOST_SENTENCES = 4
DISTANCES = ("near", "far", "very_far", "distant")
SAME_AGAIN = ("", ", to the left", ", to the right")


class Narrator:
    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.file = game, game.rules, game.story.file
        self.cast = Cast(game.story, game.options.side)
        self.now = Situation(game.rules, self.cast)
        self.voice = Voice(self.now, game.seed)
        self.menus = Menus(game.rules, self.voice)
        self.tips = Tips(game.rules, self.cast)
        self.blocks = self.voice.blocks
        self.states: list[State] = []  # for each block, the state once it has been told
        self.menu: Menu | None = None  # of the decision that the player now faces
        self._steps = 0
        self._before = self._after = game.first

        self.voice.add(Heading(game.story.title))
        self._passage(self.voice.read(self.file.intro), "intro")
        watches = game.rules.scenario.rules == "save" and game.options.side == "hunter"
        self.voice.add(*self.tips.about(*["watch"] * watches))
        self._tell(game.opening, game.first, game.first)

    def catch_up(self, steps: int | None = None) -> list[Block]:
        """Tell the steps not yet told, or those up to a count, and return all that has been told."""
        for step in self.game.steps[self._steps : steps]:
            self._steps += 1
            self._step(step)
        return self.blocks

    def _step(self, step: Step) -> None:
        if self.menu and isinstance(step.answer, Choice):
            self.voice.add(Echo(self.menus.describe(step.before, step.answer)))
        self._tell(step.events, step.before, step.after)

    def _tell(self, events: list[ev.Event], before: State, after: State) -> None:
        self._before, self._after = before, after
        for event in events:
            self._event(event)
        waiting, self.menu = self.rules.waits_for(after), None
        if isinstance(waiting, Decision) and self.game.asks(after, waiting):
            self.now.stage = after.stage
            if after.phase == "hide":
                self.voice.say(self.voice.line("chance_to_hide"))
            self.menu = self.menus.menu(after, waiting)
            tips = self.tips.for_decision(after, waiting)
            self.voice.add(Status(position_in_words(self.rules, self.cast, after)), self.menu, *tips)
        self.states += [after] * (len(self.blocks) - len(self.states))

    def _passage(self, own: str, moment: str, destination: str | None = None) -> None:
        if not self.voice.recite(own):
            self.voice.say(self.voice.line(moment, destination=destination))

    def _label(self, side: Side) -> str:
        return self.cast.label(side, self.now.stage.present)

    def _event(self, event: ev.Event) -> None:
        voice, now = self.voice, self.now
        match event:
            case ev.Began():
                now.gap = event.gap
            case ev.Entered():
                self._enter(event.place)
            case ev.TurnBegan():
                self._begin_turn(event)
            case ev.Chose():
                self._chose(event.side, event.choice)
            case ev.Checked():
                self._checked(event)
            case ev.MoraleRolled():
                self._morale(event)
            case ev.GapMoved():
                self._gap_moved(event)
            case ev.GapHeld():
                now.gap = event.gap
                voice.say(voice.line("no_outrun"))
                voice.dice.append(("gap", f"held at {event.gap}: the hunter cannot be outrun here"))
            case ev.ReachedExits():
                now.stage = self._after.stage
                voice.add()
                has_choice = len(offered(self.rules.scenario, now.stage)) > 1
                if not voice.recite(voice.read(self.file.places[event.place].fork)) and has_choice:
                    voice.say(voice.line("fork") if now.stage.progress else "")
            case ev.OutcomeApplied():
                self._outcome(event)
            case ev.BarrierPassed():
                self._barrier(event)
            case ev.Carried():
                now.notes["distance"] = f"distance:{DISTANCES[event.distance - 1]}"
                voice.say(voice.line("distance"))
                voice.dice.append(
                    ("distance", f"d4 {event.distance}: {DISTANCES[event.distance - 1].replace('_', ' ')}")
                )
            case ev.Contested():
                voice.say(
                    voice.line("level" if not event.margin else "pulls_ahead" if event.margin > 0 else "overtaken")
                )
                voice.dice += workings.contest_rows((self._label("quarry"), self._label("hunter")), event)
            case ev.Saved():
                moment = "save_passed" if event.passed else "save_failed"
                voice.say(voice.line(moment, destination=self._before.move.destination))
                voice.dice.append(workings.save_row(self._label("quarry"), event))
            case ev.Ended():
                self._end(event.ending)

    def _enter(self, place: str) -> None:
        self.now.stage = self._after.stage
        self.now.visit(place)
        self.voice.add()
        self._passage(self.voice.read(self.file.places[place].description), "arrive")

    def _begin_turn(self, event: ev.TurnBegan) -> None:
        voice, now = self.voice, self.now
        now.stage, now.turn = self._after.stage, event.turn
        if not isinstance(self.rules, Routes):
            voice.add(Heading(f"Round {event.turn}", begins_turn=True))
            return
        place = now.stage.place
        voice.add(Heading(f"{capital(self.cast.place(place).name)} · turn {event.turn}", begins_turn=True))
        voice.say(voice.line("turn", self.file.places[place].ambience, item=now.dropped_earlier()))
        voice.add()
        labels: list[str] = []
        for row in (self.cast.row(place, die) for die in event.routes):
            labels.append(voice.line("offer", row.offer, alone=True, actor=self.cast.you, obstacle=row))
        self.menus.offers = [label + SAME_AGAIN[labels[:slot].count(label)] for slot, label in enumerate(labels)]

    def _chose(self, side: Side, choice: Choice) -> None:
        voice, now, rules = self.voice, self.now, self.rules
        if choice.verb in ("route", "follow", "cut") and isinstance(rules, Routes):
            self._take_route(rules, side, choice)
        if choice.item is not None:
            now.stage = now.stage.without(choice.item)
            now.dropped[choice.item] = now.turn
            voice.say(voice.line("drop", self.file.item(choice.item).dropped, alone=True, actor=side, item=choice.item))
            lure = rules.scenario.items[choice.item].lure
            if isinstance(rules, Routes) and lure is not None and not rules.wanted(now.stage, choice.item):
                voice.say(voice.line("lure_unwanted", item=choice.item))
        elif choice.verb == "run":
            voice.say(voice.line("chance_to_hide") if self._before.phase == "hide" and not self.menu else "")
            voice.say(voice.line("break_cover" if self._before.phase == "opening" else "hide_declined"))
        elif choice.verb == "lie low":
            voice.say(voice.line("lie_low"))
        elif choice.verb == "hide" and not self.menu:
            voice.say(voice.line("chance_to_hide"))
        elif choice.verb == "hold" and rules.party(side, now.stage.present).shot_difficulty is not None:
            voice.say(voice.line("hold_fire", actor=side))
        elif choice.verb == "flee":
            now.notes["toward"] = f"toward:{choice.destination}"
            voice.say(voice.line("flee", destination=choice.destination))

    def _take_route(self, rules: Routes, side: Side, choice: Choice) -> None:
        voice, now, before = self.voice, self.now, self._before
        route = rules.route_at(before, choice.slot)
        row = self.cast.row(before.stage.place, route.difficulty)
        now.stage = self._after.stage
        if side == "quarry":
            chance = rules.quarry_chance(now.stage, route)
            now.attempts["hunter"] = now.attempts["hunter"].take(None)
            now.notes.pop("reply", None)
        else:
            chance = rules.hunter_chance(now.stage, route, before.move.item if choice.slot is None else None)
            if self.cast.you == "hunter":
                voice.add()  # the quarry's choice is a paragraph of its own, whether or not the player is asked
            now.notes["reply"] = "cut" if choice.verb == "cut" else "followed"
        attempt = now.attempts[side].take(row, choice.push, hard=chance <= 0.5)
        if side == "hunter":
            attempt.passed_before = now.attempts[side].passed_before
        now.attempts[side] = attempt
        now.has_pushed |= {side} if choice.push else set()
        if side == "quarry":
            if self.cast.you == "hunter":
                voice.say(voice.line("quarry_choice", actor=side, obstacle=row, facts=motives(rules, before, choice)))
            if choice.push:
                voice.say(voice.line("push", actor=side, obstacle=row))

    def _checked(self, check: ev.Checked) -> None:
        voice = self.voice
        if check.purpose == "route":
            self.now.attempts[check.side].check = check
            return
        voice.dice.append(workings.check_row(self._label(check.side), check))
        if check.purpose == "shot":
            self.now.stage = self._after.stage
            voice.say(voice.line("hit" if check.passed else "miss", actor=check.side))
            if check.passed:
                voice.dice.append((self._label(other(check.side)), "injured: chase bonus −2 at best"))
        failures = {
            ("stealth", False): "hide_seen",
            ("tracking", True): "hide_tracked",
            ("lie low", False): "lie_low_fails",
        }
        if moment := failures.get((check.purpose, check.passed)):
            voice.say(voice.line(moment))

    def _morale(self, roll: ev.MoraleRolled) -> None:
        self.now.notes["lured"] = "lured" if roll.lured else ""
        self.voice.dice.append(workings.morale_row(self._label("hunter"), roll))
        if not roll.gave_up:
            item = self._before.move.item
            self.voice.say(self.voice.line("search" if item is None else "lure_resisted", item=item))
            if item is not None:
                self.voice.add()  # a lure is a scene of its own, which keeps the rest of the turn short

    def _gap_moved(self, moved: ev.GapMoved) -> None:
        voice, now, limit = self.voice, self.now, self.rules.scenario.outrun_at
        if moved.result is None:
            now.forget_attempts()
        else:
            self._attempt("quarry", moved.quarry)
            self._attempt("hunter", moved.hunter)
        now.gap, now.moved = moved.after, min(moved.after, limit - 1) - moved.before
        voice.dice.append(workings.gap_row(moved))
        if moved.result is None:
            now.moved = moved.lead
            voice.say(voice.line("open_run"))
        elif 0 < moved.after < limit:
            notable = now.facts() & {"leapt", "collapsed", "near", "cut"}
            if len(voice.sentences) < MOST_SENTENCES - (not notable):
                voice.say(voice.line("gap"))
        if moved.after < limit:
            has_break = moved.result is not None and (moved.result.quarry_break or moved.result.hunter_break)
            voice.add(*self.tips.about(*["break"] * has_break))

    def _attempt(self, side: Side, d6s: tuple[int, ...]) -> None:
        voice, attempt, before = self.voice, self.now.attempts[side], self._before
        row, check, item = attempt.row, attempt.check, before.move.item
        assert row is not None and check is not None and isinstance(self.rules, Routes)
        cut = side == "hunter" and before.reply.verb == "cut"
        if cut:
            moment = "cut_alongside" if row is self.now.attempts["quarry"].row else "cut"
            voice.say(voice.line(moment, actor=side, obstacle=row, facts=motives(self.rules, before, before.reply)))
        if side == "hunter" and attempt.pushed and len(voice.sentences) < MOST_SENTENCES - 1:
            voice.say(voice.line("push", actor=side, obstacle=row))
        hinders = item is not None and self.rules.scenario.items[item].hinder > 0
        if side == "hunter" and hinders and not cut and not check.passed:
            voice.say(voice.line("hindered", item=item))
        else:
            moment, own = ("cleared", row.cleared) if check.passed else ("fumbled", row.fumbled)
            voice.say(voice.line(moment, own, actor=side, obstacle=row))
        voice.dice.append(workings.check_row(self._label(side), check, d6s))

    def _outcome(self, event: ev.OutcomeApplied) -> None:
        voice, now, before, after = self.voice, self.now, event.before, event.after
        way = self.cast.exit(before.place, event.slot)
        told = voice.recite(voice.read((way.fail if event.failed and way.fail else way).text))
        if not told and (way.check or way.gap_change or len(offered(self.rules.scenario, before)) > 1):
            voice.say(voice.line("exit_failed") if event.failed else voice.line("exit", destination=way.to))
        scenario = self.rules.scenario
        for moment, names in (("gains", after.held - before.held), ("loses", before.held - after.held)):
            for name in (name for name in scenario.items if name in names):
                voice.say("" if told else voice.line(moment, item=name))
                voice.dice.append(("gained" if moment == "gains" else "lost", self.cast.item(name).name))
        for moment, names in (("joins", after.present - before.present), ("leaves", before.present - after.present)):
            for name in (name for name in scenario.creatures if name in names):
                side = scenario.creatures[name].side
                voice.say("" if told else voice.line(moment, creature=name, facts=[f"actor.{side}"]))
                voice.dice.append(("joined" if moment == "joins" else "left", self.cast.creature(name).name))
        if after.stamina != before.stamina:
            what = "stamina" if self.cast.you == "quarry" else "their stamina"
            voice.dice.append((what, f"{signed(after.stamina - before.stamina)}, now {after.stamina}"))
        if event.outcome.gap_change:
            voice.dice.append(workings.change_row("gap", event.gap_before, event.outcome.gap_change))
        now.stage = after._replace(place=before.place, progress=before.progress)
        now.gap, now.moved = event.gap_before + event.outcome.gap_change, None
        now.forget_attempts()
        voice.add()

    def _barrier(self, event: ev.BarrierPassed) -> None:
        voice = self.voice
        table = self.cast.exit(self._before.stage.place, self._before.move.slot or 0).barrier
        assert table is not None
        self.now.gap = event.gap_after
        if not voice.recite(voice.read(getattr(table, event.way), table)):
            voice.say(voice.line(f"barrier_{event.way}", obstacle=table))
        if event.gap_after != event.gap_before:
            voice.dice.append(workings.change_row("gap", event.gap_before, event.gap_after - event.gap_before))

    def _end(self, ending: str) -> None:
        self.now.stage = self._after.stage
        self.voice.add(Heading(self.cast.ending(ending), begins_turn=True))
        table = self.file.ending(ending)
        is_destination = ending in self.file.destinations
        own = self.voice.read(table.text if table else ())
        self._passage(own, "destination" if is_destination else ending, ending if is_destination else None)
        self.voice.add()
