"""The loop of play: show, ask, step, save."""

from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from game.play.dice import new_seed
from game.play.folder import Autosave, open_save
from game.play.game import Game
from game.play.savefile import SaveError
from game.rules.state import Choice, Decision, Roll
from game.scenario.text import counted, one_line
from game.solver import Solution
from game.story.account import account
from game.story.blocks import Heading, Menu, Option
from game.story.commands import COMMANDS, Command, Refusal, command_in, parse
from game.story.moves import Parser
from game.story.narrator import Narrator
from game.story.stock import obstacles
from game.ui.asking import completions, read_dice, roll_request
from game.ui.console import Console, QuitError
from game.ui.keeping import Keeper
from game.ui.reader import Reader
from game.ui.statusbar import status_bar
from game.ui.waiting import progress_bar

if TYPE_CHECKING:
    from game.ui.coaching import Coach

AFTERWARDS = Menu([Option("Play again"), Option("Review", words="luck"), Option("Quit")])
CHANGED = "The story has been changed or moved since this was saved. The chase keeps to the old text."


def _get_ready(game: Game) -> None:
    """While the player reads: solve the chase, and load what later moves would otherwise wait for."""

    def load() -> None:
        for setting in game.story.rows.keys() - game.story.file.settings.keys():
            obstacles(setting)
        for module in ("filelock", "game.coach.record", "game.ui.coaching", "game.story.answers"):
            import_module(module)

    Thread(target=load).start()
    game.solving.begin()


class Session:
    def __init__(self, console: Console, folder: Path) -> None:
        self.console, self.keeper = console, Keeper(console, Autosave(folder))
        self._coach: Coach | None = None
        self._parser: Parser | None = None
        self._closed_at: object = None

    def begin(self, game: Game, in_the_middle: bool = False) -> None:
        self.keeper.switch()
        self._take_up(game, in_the_middle)

    def resume(self, game: Game, autosave: Autosave) -> None:
        # An unfinished game is saved again at once, so that it is the latest.
        self.keeper.switch(autosave, game if game.waiting is None else None)
        self.console.show(Heading(game.story.title))
        if game.story.has_changed():
            self.console.say(CHANGED)
        self._take_up(game, in_the_middle=True)

    def _take_up(self, game: Game, in_the_middle: bool = False) -> None:
        self.game, self.narrator = game, Narrator(game)
        self.reader = Reader(self.console, self.narrator, watching=game.options.auto)
        self._coach = self._parser = self._closed_at = None
        self.console.when_idle = cache(lambda: _get_ready(game))
        self.console.status_bar = lambda width: status_bar(game.rules, self.narrator.cast, self.reader.state, width)
        if in_the_middle:
            self.reader.skip_to_this_turn()

    def run(self) -> None:
        with suppress(QuitError):
            while True:
                self._go_on()
        self.keeper.keep(self.game)
        if self.game.waiting is not None and self.keeper.is_saved:
            self.console.say("The chase is saved. `chase-game resume` takes it up again.")

    def _go_on(self) -> None:
        game = self.game
        game.advance(self.solution)
        self.keeper.keep(game)
        self.reader.show_new()
        if isinstance(game.waiting, Decision):
            self._decide(game.waiting)
        elif isinstance(game.waiting, Roll):
            self._roll(game.waiting)
        else:
            self._afterwards()

    def solution(self) -> Solution:
        solving = self.game.solving
        if solving.ready:
            return solving.result()
        solving.begin()
        self.keeper.keep(self.game)
        self.reader.show_new()
        try:
            with progress_bar("Working out the odds", self.console.plain) as progress:
                return solving.result(progress)
        except KeyboardInterrupt:
            raise QuitError from None

    def _ask(self, words: list[str]) -> str:
        typed, self.console.typed_ahead = self.console.typed_ahead, ""
        self.reader.answered()
        return typed or self.console.ask(words=[*words, *COMMANDS])

    def _decide(self, decision: Decision) -> None:
        game, narrator, menu = self.game, self.narrator, self.narrator.menu
        assert menu is not None
        words = completions(menu) + ["push"] * any(choice.push for choice in decision.choices)
        for item in dict.fromkeys(choice.item for choice in decision.choices if choice.item is not None):
            words += ["drop", *narrator.cast.item(item).bare.split()]
        if self._parser is None or self._parser.state != game.state:
            self._parser = Parser(game.rules, narrator.cast, game.state, decision, menu)
        found = self._parser.read(self._ask(list(dict.fromkeys(words))))
        if not isinstance(found, Choice):
            self._obey(found)
        elif not game.options.tutor or self.coach.allows(found):
            game.step(found)

    def _roll(self, roll: Roll) -> None:
        self.console.say(f"{self.narrator.menus.in_play(self.game.state)}\n{roll_request(roll)}".strip())
        typed = self._ask([])
        while isinstance(found := command_in(typed) or read_dice(typed, roll), Refusal):
            self.console.say(found.message)
            typed = self._ask([])
        if isinstance(found, Command):
            self._obey(found)
        else:
            self.game.step(found)

    def _afterwards(self) -> None:
        game, console = self.game, self.console
        if self._closed_at != game.state:
            self._closed_at = game.state
            console.page(account(game))
            found, file = self.keeper.record(game, self.solution()), game.story.file
            if len(written := {*file.destinations, *file.endings}) > 1 and written & found:
                console.say(f"You have found {len(written & found)} of this story's {counted(len(written), 'ending')}.")
            if not console.typed_at:
                raise QuitError
            console.page([AFTERWARDS])
        answer = parse(self._ask(["again", "review"]), AFTERWARDS)
        if not isinstance(answer, Option):
            self._obey(answer)
        elif answer.label == "Play again":
            self.begin(Game(game.whole_story, game.options._replace(seed=new_seed())))
        elif answer.label == "Quit":
            raise QuitError
        elif retry := self.coach.review():
            self.begin(retry, in_the_middle=True)
        else:
            console.page([AFTERWARDS])

    @property
    def coach(self) -> "Coach":
        from game.ui.coaching import Coach  # not needed before the first prompt

        self._coach = self._coach or Coach(self.console, self.narrator, self.solution)
        return self._coach

    def _obey(self, command: Command | Refusal) -> None:
        console, narrator = self.console, self.narrator
        if isinstance(command, Refusal):
            console.say(command.message)
            return
        try:
            match command.name:
                case "quit":
                    raise QuitError
                case "hint":
                    self.coach.hint()
                case "undo":
                    self._undo(command.argument)
                case "restart":
                    self._restart()
                case "save":
                    self.keeper.save(self.game, command.argument)
                case "restore":
                    self._restore(command.argument)
                case "transcript":
                    self.keeper.transcript(narrator, command.argument)
                case _:
                    from game.story.answers import answer  # not needed before the first prompt

                    console.page(answer(narrator, command))
        except SaveError as error:
            console.say(str(error))
        except (OSError, ValueError) as error:  # the second is for a name that no file can have
            console.say(f"That could not be written: {one_line(getattr(error, 'strerror', None) or str(error))}.")

    def _undo(self, argument: str) -> None:
        if argument and not (argument.isdecimal() and len(argument) < 10 and int(argument)):
            self.console.say("Type `undo`, or `undo 3` for three decisions.")
        elif self.game.options.auto or not self.game.decisions():
            self.console.say("There is no decision of yours to take back.")
        else:
            self._leave_any_ending_saved()
            self.console.say(f"{counted(self.game.undo(int(argument or 1)), 'decision')} taken back.")
            self._take_up(self.game, in_the_middle=True)

    def _restart(self) -> None:
        if self.game.waiting is None or self.console.confirm("Give up this run and start again, with the same dice?"):
            self._leave_any_ending_saved()
            self.game.go_back(0, "restart")
            self._take_up(self.game)
        else:
            self.console.say("The chase goes on.")

    def _leave_any_ending_saved(self) -> None:
        if self.game.waiting is None:
            self.keeper.switch()

    def _restore(self, name: str) -> None:
        if path := self.keeper.to_restore(name):
            game, autosave = open_save(self.keeper.folder, path)
            if game.id == self.game.id:
                # Hints once given, and dice once seen, are not forgotten by going back.
                game.assisted |= self.game.assisted | ({"restore"} if game.steps != self.game.steps else set())
            self.resume(game, autosave)
