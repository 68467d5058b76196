"""A game as the player reads it: the narration, with menus, tips and the status bar where they belong."""

from collections.abc import Sequence
from dataclasses import replace

from game.narration.blocks import Bar, Block, Echo, Menu, Note, Pause, Status
from game.narration.narrator import Narrator
from game.play.game import Game
from game.play.run import Step
from game.rules.choice import Choice
from game.rules.previews import Dex
from game.rules.rulings import NO_EDGES
from game.rules.stage import SIDES
from game.rules.state import Decision, Roll, State
from game.text.figures import signed
from game.text.words import capital, listing
from game.views.menus import Menus
from game.views.position import bar_at, is_quiet, position_in_words
from game.views.tips import Tips


class Telling:
    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules
        self.narrator = Narrator(game.story, game.options, self._aside)
        self.cast, self.voice, self.page = self.narrator.cast, self.narrator.voice, self.narrator.page
        self.menus = Menus(self.voice, lambda: game.met | game.ways_taken(self._steps))
        self.tips = Tips(self.cast)
        self.menu: Menu | None = None  # of the decision that the player now faces
        self._steps, self._chapters = 0, 0
        self._step: Step | None = None
        self._bar, self._surveyed = Bar(), set[str]()
        self._drops: Sequence[str] = ()
        watches = isinstance(game.rules.standing(game.first), Dex) and game.sides == ("hunter",)
        self.page.add(*self.tips.about(*["watch"] * watches))
        if self.voice.is_bare and not game.options.bare:
            self.page.add(
                Note(f"This story is written for the {game.story.file.play_as} alone, so here it is told bare.")
            )
        self.narrator.tell(game.opening, game.first, "", False)
        self._reach(game.first)

    def catch_up(self, steps: int | None = None) -> list[Block]:
        """Tell the steps not yet told, or those up to a count, and return all that has been told."""
        for step in self.game.steps[self._steps : steps]:
            self._steps, self._step = self._steps + 1, step
            if self.menu and isinstance(step.answer, Choice):
                self.page.add(Echo(self.menus.describe(step.before, step.answer)))
            self.narrator.tell(step.events, step.before, step.waited_for.topic, was_asked=self.menu is not None)
            self._reach(step.after)
        return self.page.blocks

    def _reach(self, state: State) -> None:
        waiting, self.menu = self.rules.waits_for(state), None
        if isinstance(waiting, Roll) and self.game.options.manual:
            self.page.add()  # what has happened is told before more dice are asked for
        if not (self.page.sentences or self.page.dice):
            self._show_bar(state)
        if not (isinstance(waiting, Decision) and self.game.asks(state, waiting)):
            return
        if waiting.topic == "hide":
            self.narrator.chance_to_hide()
        self.menu = self.menus.menu(state, waiting)
        self.page.add()
        self._show_bar(state)
        if self.game.options.both:
            name, role = self.cast.side(waiting.side, state.stage.present).short, f"the {waiting.side}"
            self.page.add(Note(f"{capital(name)}{f', {role}' * (name != role)}: your choice."))
        status = [] if is_quiet(self.cast, state) else [Status(position_in_words(self.cast, state))]
        # What each item would do is said again only when it changes.
        shown = replace(self.menu, drops=[each for each in self.menu.drops if each not in self._drops])
        self._drops = self.menu.drops or self._drops
        shown = replace(shown, footers=[*shown.footers, *self._landmarks(state, waiting), *self._edges()])
        self.page.add(*status, shown, *self.tips.for_decision(state, waiting, self.menu))

    def _landmarks(self, state: State, decision: Decision) -> list[str]:
        """On the first turn in a place, those of its landmarks that are still to come."""
        place, stage = state.stage.place, state.stage
        if decision.topic != "route" or place in self._surveyed:
            return []
        self._surveyed.add(place)
        dealt = {self.cast.obstacle(self.cast.row(place, route)).name for route in state.routes}
        rows = (row for row in self.rules.numbers.places[place].rows if row.terms.hold(stage))
        tables = (self.cast.row(place, row.route) for row in rows)
        names = dict.fromkeys(self.cast.obstacle(table).name for table in tables if not table.secret)
        ahead = [name for name in names if name not in dealt]
        return [f"Still ahead here: {listing(ahead)}. `map` says more."] * bool(ahead)

    def _edges(self) -> list[str]:
        edges = zip(SIDES, self._step.edges if self._step else NO_EDGES, strict=True)
        return [f"These figures leave out the referee's {signed(edge)} for the {side}." for side, edge in edges if edge]

    def _show_bar(self, state: State) -> None:
        if (bar := bar_at(self.cast, state)) != self._bar:
            self._bar = bar
            self.page.add(bar)

    def _aside(self, topic: str) -> list[Block]:
        if topic == "chapter":
            self._chapters += 1
            return [
                Note(
                    f"End of chapter {self._chapters}. This is a good place to `quit`, or to `review {self._chapters}`."
                )
            ]
        if topic != "lone exit":
            return self.tips.about(topic)
        step = self._step
        assert step and isinstance(step.answer, Choice) and isinstance(step.waited_for, Decision)
        state, decision = step.before, step.waited_for
        if decision.side not in self.game.sides:
            return []
        menu = self.menus.menu(state, decision)
        if self.cast.file.exit(state.stage.place, step.answer.slot or 0).label:
            return [Pause(menu)]
        return [Note("\n".join(menu.footers))] * bool(menu.footers)
