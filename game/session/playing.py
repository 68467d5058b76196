"""A chase in play: tell what has happened, hear a line, take a step, save."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from game.coach.ledger import counting_captures
from game.narration.cast import SIDE_WORDS
from game.parser.commands import COMMANDS, Command, Refusal, command_in, typed_as
from game.parser.lines import understand
from game.parser.moves import Parser
from game.play.dice import rolled
from game.play.game import Game
from game.rules.base import Rules
from game.rules.choice import RUN, Choice
from game.rules.stage import other
from game.rules.state import Decision, Roll
from game.scenario.library import TUTORIAL
from game.scenario.load import has_changed
from game.screen.blocks import Bar, Block, Dice, Echo, Heading, Menu, Note, Option, Status, begins_turn
from game.session.asking import Action, completions, is_quit, numbered_buttons, read_dice
from game.session.controls import decision_controls
from game.session.going_back import GoingBack
from game.session.keeping import Keeper
from game.session.session import Controls, Dialogue, Session
from game.store.folder import Opened
from game.store.seen import note_dice
from game.store.settings import dice_are_folded, fold_dice, note_tips, tips_taught
from game.text.messages import N_, _, _p, speak
from game.views.play.chapters import chapter_steps, story_so_far
from game.views.play.position import bar_at
from game.views.play.rolls import before_rolling, roll_request
from game.views.play.summary import score_in_words
from game.views.play.telling import Telling

if TYPE_CHECKING:
    from game.session.coaching import Coach
    from game.session.looking import Looking
    from game.session.referee import Referee

CHANGED = N_("The story has been changed or moved since this was saved. The chase keeps to the old text.")


class Playing(Dialogue):
    def __init__(self, session: Session) -> None:
        self.session, self.keeper = session, Keeper(session)
        self.folded = dice_are_folded(session.folder)

    def begin(self, game: Game, in_the_middle: bool = False) -> None:
        self.keeper.switch()
        self.take_up(game, in_the_middle)

    def resume(self, opened: Opened) -> None:
        game, is_over = opened.game, opened.game.waiting is None
        if not opened.is_mine and not is_over:
            game.id = os.urandom(4).hex()
            game.assisted.add("borrowed")
        self.keeper.resume(opened)
        self.take_up(game, in_the_middle=True, recap=not is_over)
        self.session.show(Heading(game.story.title))
        if self.has_changed():
            self.session.say(_(CHANGED))
        self._own_from = len(game.steps) * ("borrowed" in game.assisted)
        self._counts = not is_over or opened.is_surely_mine
        if is_over:
            with suppress(OSError):
                note_dice(self.session.folder, game, only_looking=True)

    def has_changed(self) -> bool:
        return not (self.game.options.table or self.session.on_page) and has_changed(self.game.story)

    def take_up(self, game: Game, in_the_middle: bool = False, recap: bool = False) -> None:
        if game.story.has_secrets:
            from game.session.recording import recorder_of  # slow to import, and only a story with secrets needs it
            from game.store.record import known_as

            kept = recorder_of(self.session)._replace(tell=lambda message: None).so_far()
            game.met = frozenset(kept.found_in(known_as(game.whole_story)).ways)
        self.session.start(self)
        taught = () if game.story.identity == TUTORIAL else tips_taught(self.session.folder)
        self.game, self.telling = game, Telling(game, self.session.solution, taught)
        self.telling.menus.with_sums = not self.folded
        self._parser: Parser | None = None
        self._asked_at: object = None
        self._shown, self._own_from, self._counts = 0, 0, True
        self._skips, self._recaps = in_the_middle, recap
        self.__dict__.pop("coach", None)
        self.__dict__.pop("referee", None)

    @property
    def rules(self) -> Sequence[Rules]:  # type: ignore[override]
        known = self.game.known_rules()
        return [self.game.rules, known, *[counting_captures(known)] * self.session.attended]

    @cached_property
    def coach(self) -> "Coach":
        from game.session.coaching import Coach  # not needed before the first prompt

        return Coach(self.session, self.telling)

    @cached_property
    def referee(self) -> "Referee | None":
        if not self.game.options.table:
            return None
        from game.session.referee import Referee  # only a chase at the table needs it

        return Referee(self.session, self.game)

    def take_up_at(self, steps: int) -> None:
        """The same game, of which so many steps need not be told again."""
        self.take_up(self.game)
        self._shown = len(self.telling.catch_up(steps))

    def _skip_to_this_turn(self) -> None:
        """Leave out all but the current turn's heading and opening, and the decision or ending now due."""
        blocks, self._skips = self.telling.catch_up(), False
        self.session.show(*story_so_far(self.game) if self._recaps else ())
        self._shown = max((index for index, block in enumerate(blocks) if begins_turn(block)), default=1)
        answered = [index for index, block in enumerate(blocks) if isinstance(block, Echo) and index > self._shown]
        if answered:
            heading = blocks[self._shown]
            self.session.show(*[replace(heading, begins_turn=False)] if isinstance(heading, Heading) else ())
            self._shown = answered[-1] + 1
        self.session.show(next((each for each in reversed(blocks[: self._shown]) if isinstance(each, Bar)), Bar()))

    def go_on(self) -> None:
        game, session = self.game, self.session
        speak(game.story.language)
        if self._skips:
            self._skip_to_this_turn()
        try:
            (self.referee or game).advance(lambda: session.solution(game.rules))
        finally:
            self.keeper.keep(game, self._counts)
            self._tell()
        here = (len(game.steps), game.state, self.referee and self.referee.question)
        if self._asked_at == here:
            return
        if self.referee and (question := self.referee.question):
            session.say(_("{question} (yes or no)", question=question))
        elif isinstance(game.waiting, Roll):
            session.say(
                f"{before_rolling(self.telling.menus, game.state, game.waiting)}\n{roll_request(game.waiting)}".strip()
            )
        elif game.waiting is None:
            self._close()
        self._asked_at = here

    def _tell(self) -> None:
        try:
            self.telling.catch_up()
        finally:  # what comes before a menu can be read while its odds are worked out
            blocks = self.telling.page.blocks
            self.session.show(*filter(None, map(self.as_shown, blocks[self._shown :])))
            if tips := {each.tip for each in blocks[self._shown :] if isinstance(each, Note) and each.tip}:
                note_tips(self.session.folder, tips)
            self._shown = len(blocks)

    def as_shown(self, block: Block) -> Block | None:
        if isinstance(block, Dice):
            return replace(block, folded=self.folded and not self.telling.voice.is_bare)
        if self.game.options.auto:
            return Note(block.text) if isinstance(block, Status) else block
        return None if isinstance(block, Echo) else block

    def _afterwards(self) -> list[tuple[Option, Action]]:
        answers: list[tuple[Option, Action]] = [
            (Option(_("Play again")), GoingBack(self).again),
            (Option(_("Review"), words=_p("typed", "luck")), self._review),
        ]
        if not self.session.on_page:
            return [*answers, (Option(_("Quit")), self.session.end)]
        has_two_sides = not self.game.story.file.one_side and not self.game.rules.uses("dex")
        return (
            answers
            + [(Option(_("Play the other side")), partial(GoingBack(self).again, other(self.game.options.side)))]
            * has_two_sides
        )

    @property
    def _menu(self) -> Menu | None:
        return self.telling.menu if self.game.waiting else Menu([option for option, _action in self._afterwards()])

    def _close(self) -> None:
        """The game is recorded as it ends, whether or not its ending is then read."""
        from game.session.ending import close  # not needed until a chase ends

        close(self.session, self.keeper, self.telling, self._own_from if self._counts else None)
        if self.session.attended:
            self.session.show(*filter(None, [self._menu]))
        else:
            self.session.end()

    def leave(self) -> None:
        self.keeper.keep(self.game, self._counts)
        self.keeper.leave()
        if self.game.waiting is not None and self.keeper.is_saved:
            self.session.say(_("The chase is saved. `chase-game resume` takes it up again."))

    @property
    def commands(self) -> list[str]:
        return [*COMMANDS, *["referee"] * bool(self.game.options.table)]

    @property
    def prompt(self) -> str:  # type: ignore[override]
        waiting = self.game.waiting
        return f"{_(SIDE_WORDS[waiting.side])}> " if self.game.options.both and isinstance(waiting, Decision) else "> "

    @property
    def words(self) -> list[str]:  # type: ignore[override]
        waiting, menu, words = self.game.waiting, self.telling.menu, ["again"] * (self.game.waiting is None)
        if isinstance(waiting, Decision) and menu:
            words += completions(menu) + [_("push")] * any(choice.push for choice in waiting.choices)
            for item in dict.fromkeys(choice.item for choice in waiting.choices if choice.item is not None):
                words += [_("drop"), *self.telling.cast.item(item).bare.split()]
        return list(dict.fromkeys([*words, *map(typed_as, self.commands)]))

    def controls(self) -> Controls:
        game, menu, controls = self.game, self._menu, Controls()
        if isinstance(game.waiting, Decision) and menu:
            controls = decision_controls(self.telling.menus, game.state, game.waiting, menu)._replace(can_hint=True)
        elif menu:
            controls = numbered_buttons(menu.options)
        return controls._replace(bar=bar_at(self.telling.cast, game.state), can_undo=bool(game.decisions()))

    def press(self, key: str) -> None:
        choices = self.game.waiting.choices if isinstance(self.game.waiting, Decision) else ()
        if (choice := next((each for each in choices if each.id == key), None)) is None:
            self.hear(key)
            return
        self.session.show(Echo(self.telling.menus.describe(self.game.state, choice)))
        self.choose(choice)

    def _parser_for(self, decision: Decision) -> Parser:
        assert self.telling.menu is not None
        if self._parser is None or self._parser.state != self.game.state:
            self._parser = Parser(self.telling.cast, self.game.state, decision, self.telling.menu)
        return self._parser

    def hear(self, line: str) -> None:
        game = self.game
        if game.waiting and self.telling.menu is None and not is_quit(line):
            self._tell()  # a menu may still be waiting for its solution
        if self.referee and self.referee.question and not command_in(line, self.commands):
            self._asked_at = None
            if self.referee.answer(line) and line:
                self.session.then(self.go_on)
                self.session.then(lambda: self.hear(line) if game.waiting else None)
            return
        if GoingBack(self).to_cover(line):
            return
        match found := self._understood(line):
            case Refusal("unknown" | "unsure") | Command("back") if told := self._looking().no_choice(line):
                self._parser = None  # so that a yes takes no offer that was never shown
                self.session.show(*told)
            case Refusal():
                self.session.say(found.message)
            case Command():
                self.obey(found)
            case Choice():
                self.choose(found)
            case int():
                self.session.then(self._afterwards()[found][1])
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
            case Roll() if waiting.topic == "trail" and not line:
                return rolled(self.game.seed, self.game.state.turn, waiting)
            case Roll():
                return command_in(line, self.commands) or read_dice(line, waiting)
        return 0 if line.casefold() == "g" else understand(line, self._menu or Menu([]), self.commands)

    def obey(self, command: Command) -> None:
        game, session, argument = self.game, self.session, command.argument
        match command.name:
            case "quit":
                session.end()
            case "hint":
                self.coach.hint()
            case "worth":
                self.coach.worth()
            case "why":
                waiting = game.waiting
                asked = (
                    self._parser_for(waiting).read(argument.removeprefix("not "), ())
                    if isinstance(waiting, Decision)
                    else RUN
                )
                self.coach.why(asked)
            case "undo":
                GoingBack(self).undo(argument)
            case "restart":
                GoingBack(self).restart()
            case "chapter":
                GoingBack(self).chapter(argument)
            case "review":
                self._review(argument)
            case "dice":
                self._fold()
            case "reload":
                GoingBack(self).reload()
            case "referee" if self.referee:
                self.referee.rule(argument)
            case "save":
                self.keeper.save(game, argument)
            case "restore":
                self.keeper.restore(argument, GoingBack(self).restore)
            case "transcript":
                self.keeper.transcript(self.telling, argument)
            case "score" if game.waiting is None:
                session.say(score_in_words(game, self.telling.cast) or _("The chase is over."))
            case _:
                answer = self._looking().answer(command)
                assert answer is not None, command
                session.show(*answer)
                if command.name == "help" and self.referee:
                    self.referee.rule("")
                self._asked_at = None if isinstance(game.waiting, Roll) else self._asked_at

    def _looking(self) -> "Looking":
        from game.session.looking import Looking  # not needed before the first prompt

        return Looking(self.telling.menus, self.game.state, self.telling.menu)

    def _review(self, chapter: str = "") -> None:
        from game.session.reviewing import open_review  # not needed until a chase or a chapter ends

        if self.game.waiting is not None and not chapter:
            chapter = str(max((each.number for each in self.game.chapters()), default=0) - 1)
        if chapter and not chapter_steps(self.game, chapter):
            self.session.say(
                _("Only a finished chapter or chase can be reviewed. `hint` and `why` help with this choice.")
            )
            return
        steps, retry = chapter_steps(self.game, chapter) if chapter else None, partial(self.begin, in_the_middle=True)
        open_review(self.session, self.game, steps, retry, lambda: self.session.show(*filter(None, [self._menu])))

    def _fold(self) -> None:
        self.folded, telling, waiting = not self.folded, self.telling, self.game.waiting
        telling.menus.with_sums = not self.folded
        with suppress(OSError):
            fold_dice(self.session.folder, self.folded)
        self.session.say(
            _("The sums are folded away, until you type `dice` again.") if self.folded else _("The sums will be shown.")
        )
        latest = [each for each in telling.page.blocks if isinstance(each, Dice)][-1:]
        self.session.show(*latest * (not self.folded))
        if isinstance(waiting, Decision) and telling.menu:
            telling.menu = telling.menus.menu(self.game.state, waiting)
            self.session.show(replace(telling.menu, drops=()))
