"""A chase in play: tell what has happened, hear a line, take a step, save."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.narration.blocks import Bar, Echo, Heading, Menu, Note, Option, Status, Table, begins_turn
from game.narration.dice_rows import folded
from game.play.dice import new_seed
from game.play.game import Game
from game.play.run import IllegalMoveError
from game.rules.choice import RUN, Choice
from game.rules.state import Decision, Roll
from game.scenario.load import has_changed, is_there, load, start_problem
from game.session.asking import Confirm, completions, read_dice
from game.session.commands import COMMANDS, Command, Refusal, command_in, understand
from game.session.keeping import Keeper
from game.session.moves import Parser
from game.session.referee import REFEREE_HELP, WHEN, read_ruling
from game.session.reloading import reloaded
from game.session.session import Dialogue, Session
from game.store.folder import Opened, open_save
from game.store.savefile import SaveError
from game.store.seen import note_dice
from game.store.settings import dice_are_folded, fold_dice
from game.store.shelf import ways_met
from game.text.safe import one_line
from game.text.words import counted
from game.views.chapters import chapter_steps, story_so_far
from game.views.rolls import before_rolling, roll_request
from game.views.telling import Telling

if TYPE_CHECKING:
    from game.session.coaching import Coach

CHANGED = "The story has been changed or moved since this was saved. The chase keeps to the old text."
AFTERWARDS = Menu([Option("Play again"), Option("Review", words="luck"), Option("Quit")])


class Playing(Dialogue):
    def __init__(self, session: Session) -> None:
        self.session, self.keeper = session, Keeper(session)
        self.folded = dice_are_folded(session.folder)
        session.start(self)

    def begin(self, game: Game, in_the_middle: bool = False) -> None:
        self.keeper.switch()
        self._take_up(game, in_the_middle)

    def resume(self, opened: Opened) -> None:
        game, is_over = opened.game, opened.game.waiting is None
        if not opened.is_mine and not is_over:
            game.id = secrets.token_hex(4)
            game.assisted.add("borrowed")
        # An unfinished game is saved again at once, so that it is the latest.
        self.keeper.switch(opened.autosave, game if is_over else None)
        self.session.show(Heading(game.story.title))
        if has_changed(game.story) and not game.options.table:
            self.session.say(CHANGED)
        self._take_up(game, in_the_middle=True, recap=not is_over)
        self._own_from = len(game.steps) * ("borrowed" in game.assisted)
        self._counts = not is_over or opened.is_surely_mine
        if is_over:
            with suppress(OSError):
                note_dice(self.session.folder, game, only_looking=True)

    def _take_up(self, game: Game, in_the_middle: bool = False, recap: bool = False) -> None:
        if game.story.has_secrets:
            game.met = ways_met(self.session.folder, game.story)
        self.game, self.rules, self.telling = game, game.rules, Telling(game)
        self._parser: Parser | None = None
        self._asked_at: object = None
        self._shown, self._own_from, self._counts = 0, 0, True
        self.__dict__.pop("coach", None)
        if in_the_middle:
            self._skip_to_this_turn(recap)

    @cached_property
    def coach(self) -> "Coach":
        from game.session.coaching import Coach  # not needed before the first prompt

        return Coach(self.session, self.telling)

    def _skip_to_this_turn(self, recap: bool) -> None:
        """Leave out all but the current turn's heading and opening, and the decision or ending now due."""
        blocks = self.telling.catch_up()
        self.session.show(*story_so_far(self.game) if recap else ())
        self._shown = max((index for index, block in enumerate(blocks) if begins_turn(block)), default=1)
        answered = [index for index, block in enumerate(blocks) if isinstance(block, Echo) and index > self._shown]
        if answered:
            heading = blocks[self._shown]
            self.session.show(*[replace(heading, begins_turn=False)] if isinstance(heading, Heading) else ())
            self._shown = answered[-1] + 1
        self.session.show(next((each for each in reversed(blocks[: self._shown]) if isinstance(each, Bar)), Bar()))

    def go_on(self) -> None:
        game, session = self.game, self.session
        try:
            game.advance(lambda: session.solution(game.rules))
        finally:
            self.keeper.keep(game)
            self._tell()
        here = (len(game.steps), game.state)
        if isinstance(game.waiting, Roll) and self._asked_at != here:
            session.say(
                f"{before_rolling(self.telling.menus, game.state, game.waiting)}\n{roll_request(game.waiting)}".strip()
            )
        elif game.waiting is None and self._asked_at != here:
            self._close()
        self._asked_at = here

    def _tell(self) -> None:
        blocks, watching = self.telling.catch_up(), self.game.options.auto
        for block in blocks[self._shown :]:
            if isinstance(block, Table) and block.is_dice and self.folded:
                self.session.show(*folded(block))
            elif isinstance(block, Status) and watching:
                self.session.show(Note(block.text))
            elif watching or not isinstance(block, Echo):
                self.session.show(block)
        self._shown = len(blocks)

    def _close(self) -> None:
        """The game is recorded as it ends, whether or not its ending is then read."""
        from game.session.ending import close  # not needed until a chase ends

        close(self.session, self.keeper, self.telling, self._own_from if self._counts else None)
        if self.session.attended:
            self.session.show(AFTERWARDS)
        else:
            self.session.end()

    def leave(self) -> None:
        self.keeper.keep(self.game)
        if self.game.waiting is not None and self.keeper.is_saved:
            self.session.say("The chase is saved. `chase-game resume` takes it up again.")

    @property
    def commands(self) -> list[str]:
        return [*COMMANDS, *["referee"] * bool(self.game.options.table)]

    @property
    def prompt(self) -> str:  # type: ignore[override]
        waiting = self.game.waiting
        return f"{waiting.side}> " if self.game.options.both and isinstance(waiting, Decision) else "> "

    @property
    def words(self) -> list[str]:  # type: ignore[override]
        waiting, menu, words = self.game.waiting, self.telling.menu, ["again"] * (self.game.waiting is None)
        if isinstance(waiting, Decision) and menu:
            words += completions(menu) + ["push"] * any(choice.push for choice in waiting.choices)
            for item in dict.fromkeys(choice.item for choice in waiting.choices if choice.item is not None):
                words += ["drop", *self.telling.cast.item(item).bare.split()]
        return list(dict.fromkeys([*words, *self.commands]))

    def _parser_for(self, decision: Decision) -> Parser:
        assert self.telling.menu is not None
        if self._parser is None or self._parser.state != self.game.state:
            self._parser = Parser(self.telling.cast, self.game.state, decision, self.telling.menu)
        return self._parser

    def hear(self, line: str) -> None:
        game, found = self.game, self._understood(line)
        match found:
            case Refusal():
                self.session.say(found.message)
            case Command():
                self._obey(found)
            case Choice():
                self.choose(found)
            case int():
                self.session.then((self._again, self._review, self.session.end)[found])
            case _:
                game.step(found)

    def choose(self, choice: Choice) -> None:
        if self.game.options.tutor:
            self.session.then(partial(self.coach.tutor, choice))
        else:
            self.game.step(choice)

    def _understood(self, line: str) -> Command | Refusal | Choice | int | tuple[int, ...]:
        match waiting := self.game.waiting:
            case Decision():
                return self._parser_for(waiting).read(line, self.commands)
            case Roll():
                return command_in(line, self.commands) or read_dice(line, waiting)
            case None:
                return 0 if line.casefold() == "g" else understand(line, AFTERWARDS, self.commands)

    def _obey(self, command: Command) -> None:
        game, session, argument = self.game, self.session, command.argument
        match command.name:
            case "quit":
                session.end()
            case "hint":
                self.coach.hint()
            case "why":
                waiting = game.waiting
                self.coach.why(
                    self._parser_for(waiting).read(argument.removeprefix("not "), ())
                    if isinstance(waiting, Decision)
                    else RUN
                )
            case "undo":
                self._undo(argument)
            case "restart":
                self._confirm_going_back("Give up this run and start again, with the same dice?", self._restart)
            case "chapter":
                self._chapter(argument)
            case "review":
                self._review(argument)
            case "dice":
                self._fold()
            case "reload":
                self._reload()
            case "referee":
                self._rule(argument)
            case "save":
                self.keeper.save(game, argument)
            case "restore":
                self.keeper.restore(argument, self._restore)
            case "transcript":
                self.keeper.transcript(self.telling, argument)
            case _:
                from game.session.looking import Looking  # not needed before the first prompt

                told = Looking(self.telling.menus, game.state, self.telling.menu).answer(command)
                assert told is not None, command
                session.show(*told, *[Note(REFEREE_HELP)] * (command.name == "help" and bool(game.options.table)))
                self._asked_at = None if isinstance(game.waiting, Roll) else self._asked_at

    def _again(self) -> None:
        story = self.game.whole_story
        if has_changed(story) and is_there(story.origin) and not self.game.options.table:
            story = load(story.origin, story.numbers.rules)
            self.session.say("The story has been edited, and this is the new text.")
        start = self.game.options.start
        start = start if start is None or start_problem(story, start) is None else None
        self.begin(Game(story, self.game.options._replace(seed=new_seed(), daily=None, start=start)))

    def _review(self, chapter: str = "") -> None:
        from game.session.reviewing import open_review  # not needed until a chase or a chapter ends

        def retry(game: Game) -> None:
            self.session.start(self)
            self.begin(game, in_the_middle=True)

        if self.game.waiting is not None and not chapter:
            chapter = str(len(self.game.chapters()) - 1)
        if chapter and not chapter_steps(self.game, chapter):
            self.session.say(
                "Only a finished chapter or chase can be reviewed. `hint` and `why` help with this choice."
            )
            return
        afterwards = (
            partial(self.session.show, self.telling.menu or AFTERWARDS)
            if not isinstance(self.game.waiting, Roll)
            else lambda: None
        )
        open_review(self.session, self.game, chapter_steps(self.game, chapter) if chapter else None, retry, afterwards)

    def _undo(self, argument: str) -> None:
        if argument and not (argument.isdecimal() and len(argument) < 10 and int(argument)):
            self.session.say("Type `undo`, or `undo 3` for three decisions.")
        elif self.game.options.auto or not self.game.decisions():
            self.session.say("There is no decision of yours to take back.")
        else:
            self._leave_any_ending_saved()
            self.session.say(f"{counted(self.game.undo(int(argument or 1)), 'decision')} taken back.")
            self._take_up(self.game, in_the_middle=True)

    def _confirm_going_back(self, question: str, action: Callable[[], None]) -> None:
        if self.game.waiting is None:
            action()
        else:
            Confirm(self.session, question, action, "The chase goes on.")

    def _restart(self) -> None:
        self._leave_any_ending_saved()
        self.game.go_back(0, "restart")
        self._take_up(self.game)

    def _leave_any_ending_saved(self) -> None:
        if self.game.waiting is None:
            self.keeper.switch()

    def _chapter(self, argument: str) -> None:
        reached = list(self.game.chapters().items())
        if argument.isdecimal() and len(argument) < 5 and 1 <= int(argument) <= len(reached):
            name, steps = reached[int(argument) - 1]
            question = f"Play again from the start of “{one_line(name)}”, with the same dice? This run stays saved."
            self._confirm_going_back(question, lambda: self.begin(self.game.branch(steps), in_the_middle=bool(steps)))
        elif reached:
            self.session.show(
                *story_so_far(self.game), Table([(str(n), name) for n, (name, _) in enumerate(reached, 1)])
            )
            self.session.say("`chapter 1` plays again from one of these, and `review 1` reviews one that is finished.")
        else:
            self.session.say("This story is not in chapters.")

    def _fold(self) -> None:
        self.folded = not self.folded
        with suppress(OSError):
            fold_dice(self.session.folder, self.folded)
        self.session.say(
            "The dice are folded away, until you type `dice` again." if self.folded else "The dice will be shown."
        )

    def _reload(self) -> None:
        old = self.game
        if old.options.table or not has_changed(old.story):
            self.session.say("The story has not changed.")
            return
        story = load(old.story.origin, old.story.numbers.rules)
        if old.options.start and (problem := start_problem(story, old.options.start)):
            raise SaveError(f"The story cannot be reloaded with this `--start`: {problem}")
        game, is_whole = reloaded(old, story)
        in_part = f"Reloaded. The chase so far fits only as far as turn {game.state.turn}, and goes on from there."
        self.session.say("Reloaded, in the same place." if is_whole else in_part)
        self.begin(game, in_the_middle=bool(game.decisions()))

    def _rule(self, argument: str) -> None:
        ruling = read_ruling(argument, self.game)
        if isinstance(ruling, Refusal):
            self.session.say(ruling.message)
            return
        try:
            self.game.step(ruling)
        except IllegalMoveError:
            self.session.say(f"That ruling cannot be made just now. {WHEN}")

    def _restore(self, path: Path) -> None:
        opened = open_save(self.session.folder, path)
        if opened.game.id == self.game.id:
            # Hints once given, and dice once seen, are not forgotten by going back.
            opened.game.assisted |= self.game.assisted | (
                {"restore"} if opened.game.steps != self.game.steps else set()
            )
        self.resume(opened)
