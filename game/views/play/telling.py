"""A game as the player reads it: the narration, with menus, tips and the status bar where they belong."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from game.coach.judge import Replies
from game.narration.cast import THE_SIDE
from game.narration.narrator import Narrator
from game.play.game import Game, Solutions
from game.play.run import Step
from game.rules.choice import Choice
from game.rules.rulings import NO_EDGES
from game.rules.stage import SIDES
from game.rules.state import Decision, Roll, State
from game.screen.blocks import Bar, Block, Echo, Menu, Note, Pause, Status
from game.text.figures import signed
from game.text.messages import _, all_of, sentence, series, speak
from game.text.words import capital
from game.views.play.menus import Menus
from game.views.play.position import bar_at, counts_in_words, is_quiet, position_in_words
from game.views.play.tips import Tips
from game.views.play.trail import trail_at


class Telling:
    def __init__(self, game: Game, solutions: Solutions | None, taught: Collection[str] = ()) -> None:
        """With no `solutions`, the hunter's replies are not foretold. `taught` are the tips to leave out."""
        self.game, self.rules, self.solutions = game, game.rules, solutions
        speak(game.story.language)
        self.narrator = Narrator(game.story, game.options, self._aside)
        self.cast, self.voice, self.page = self.narrator.cast, self.narrator.voice, self.narrator.page
        self.menus = Menus(self.voice, lambda: game.met | game.ways_taken(self._steps), lru_cache(2)(self._replies))
        self.tips = Tips(self.menus)
        self.tips.given.update(taught)
        self.menu: Menu | None = None  # of the decision that the player now faces
        self._steps = self._chapters = 0
        self._step: Step | None = None
        self._bar, self._surveyed = Bar(), set[str]()
        self._drops: Sequence[str] = ()
        self._read: set[object] = set()  # all that this scene's or hub's menus have shown
        self.page.add(*self.tips.about(*["watch"] * (self.rules.uses("dex") and game.sides == ("hunter",))))
        if self.voice.is_bare and not game.options.bare:
            side = _(THE_SIDE[game.story.file.play_as])
            self.page.add(Note(_("This story is written for {side} alone, so here it is told bare.", side=side)))
        self.narrator.tell(game.opening, game.first, game.first, "", False)
        self._due: State | None = game.first

    def _replies(self, state: State) -> Replies:
        is_shown = self.solutions and not (self.voice.is_bare and state.stage.trail is None)
        return self.game.replies(state, self._steps, self.solutions) if is_shown and self.solutions else {}

    def catch_up(self, steps: int | None = None) -> list[Block]:
        """Tell the steps not yet told, or those up to a count, and return all that has been told.

        If a solution is not ready, it can be called again.
        """
        self._reach()
        for step in self.game.steps[self._steps : steps]:
            self._steps, self._step = self._steps + 1, step
            if self.menu and isinstance(step.answer, Choice):
                self.page.add(Echo(self.menus.describe(step.before, step.answer)))
            self.narrator.tell(
                step.events, step.before, step.after, step.waited_for.topic, was_asked=self.menu is not None
            )
            self._due = step.after
            self._reach()
        return self.page.blocks

    def _reach(self) -> None:
        if (state := self._due) is None:
            return
        waiting, self.menu = self.rules.waits_for(state), None
        is_asked = isinstance(waiting, Decision) and self.game.asks(state, waiting)
        if is_asked:
            self.menus.replies(state)  # before anything is added, since it may have to wait
        self._due = None
        is_latest = self._steps == len(self.game.steps)
        if isinstance(waiting, Roll) and (
            self.game.options.manual or (is_latest and self.game.is_referees_call(waiting))
        ):
            self.page.add()  # what has happened is told before anything more is asked
        if not (self.page.sentences or self.page.dice):
            self._show_bar(state)
        if is_asked and isinstance(waiting, Decision):
            self._ask(state, waiting)

    def _ask(self, state: State, decision: Decision) -> None:
        self.narrator.before_asking(state, decision)
        self.menu = self.menus.menu(state, decision)
        self.page.add()
        self._show_bar(state)
        if self.game.options.both:
            name, role = self.cast.side(decision.side, state.stage.present).short, _(THE_SIDE[decision.side])
            self.page.add(Note(_("{who}: your choice.", who=capital(series(dict.fromkeys([name, role]))))))
        words = (
            position_in_words(self.cast, state)
            if not is_quiet(self.cast, state)
            else sentence(series(counts_in_words(self.cast, state.stage)))
        )
        shown = (
            self._unread(state, self.menu)
            if decision.topic == "exit"
            else replace(self.menu, drops=self._drops_due(state))
        )
        shown = replace(shown, footers=[*shown.footers, *self._landmarks(state, decision), *self._edges()])
        trail = trail_at(self.cast, state)
        self.page.add(
            *[Status(words)] * bool(words),
            *filter(None, [trail]),
            shown,
            *self.tips.for_decision(state, decision, shown),
        )

    def _drops_due(self, state: State) -> Sequence[str]:
        """In a story, when the hunter is close. In a bare chase, when what they would do has changed."""
        drops = self.menu.drops if self.menu else ()
        if not self.voice.is_bare:
            return drops if drops and self.menus.is_in_danger(state) else ()
        due, self._drops = [each for each in drops if each not in self._drops], drops or self._drops
        return due

    def _unread(self, state: State, menu: Menu) -> Menu:
        """After an exchange, the choices stand without what has been said of them already."""
        place, read = state.stage.place, set(self._read)
        self._read |= {(place, each.label, *each.details) for each in menu.options} | {
            (place, each) for each in menu.footers
        }
        options = [
            replace(each, details=()) if (place, each.label, *each.details) in read else each for each in menu.options
        ]
        return Menu(options, [each for each in menu.footers if (place, each) not in read])

    def _landmarks(self, state: State, decision: Decision) -> list[str]:
        """On the first turn in a dealt place, those of its landmarks that are still to come."""
        place, stage = state.stage.place, state.stage
        if decision.topic != "route" or place in self._surveyed or stage.trail is not None:
            return []
        self._surveyed.add(place)
        dealt = {self.cast.obstacle(self.cast.row(place, route)).name for route in state.routes}
        rows = (row for row in self.rules.numbers.places[place].rows if row.condition.holds(stage))
        tables = (self.cast.row(place, row.route) for row in rows)
        names = dict.fromkeys(self.cast.obstacle(table).name for table in tables if not table.secret)
        ahead = [name for name in names if name not in dealt]
        return [_("Still ahead here: {landmarks}. `map` says more.", landmarks=all_of(ahead))] * bool(ahead)

    def _edges(self) -> list[str]:
        edges = zip(SIDES, self._step.edges if self._step else NO_EDGES, strict=True)
        return [
            _("These figures leave out the referee's {bonus} for {side}.", bonus=signed(edge), side=_(THE_SIDE[side]))
            for side, edge in edges
            if edge
        ]

    def _show_bar(self, state: State) -> None:
        if (bar := bar_at(self.cast, state)) != self._bar:
            self._bar = bar
            self.page.add(bar)

    def _aside(self, topic: str) -> list[Block]:
        if topic == "chapter":
            number, self._chapters = self.game.chapters()[0].number + self._chapters, self._chapters + 1
            words = _("End of chapter {n}. This is a good place to `quit`, or to `review {n}`.", n=number)
            return [Note(words, _("End of chapter {n}.", n=number))]
        if topic not in ("lone exit", "lone route"):
            return self.tips.about(topic)
        step = self._step
        assert step and isinstance(step.answer, Choice) and isinstance(step.waited_for, Decision)
        state, decision = step.before, step.waited_for
        if decision.side not in self.game.sides:
            return []
        if topic == "lone route":
            return [Note(_("There is only one way on: {route}.", route=self.menus.describe(state, step.answer)))]
        menu = self.menus.menu(state, decision)
        if self.cast.file.exit(state.stage.place, step.answer.slot or 0).label:
            return [Pause(menu)]
        return [Note("\n".join(menu.footers))] * bool(menu.footers)
