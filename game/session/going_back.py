"""The commands that leave the chase as it stands for another: undo, restart, restore, reload and play again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.play.dice import new_seed
from game.play.game import Game
from game.rules.choice import HIDE, RUN
from game.rules.stage import Side
from game.scenario.library import bundled_paths
from game.scenario.load import is_there, load
from game.scenario.start import start_problem
from game.screen.blocks import Table
from game.session.asking import Confirm, with_aid
from game.session.reloading import reloaded
from game.store.folder import open_save
from game.store.savefile import SaveError
from game.text.messages import _, _n
from game.text.safe import one_line
from game.views.play.chapters import story_so_far

if TYPE_CHECKING:
    from game.session.playing import Playing


class GoingBack:
    """For one command."""

    def __init__(self, playing: "Playing") -> None:
        self.playing, self.session, self.game = playing, playing.session, playing.game

    def again(self, side: Side | None = None) -> None:
        story, options = self.game.whole_story, self.game.options
        if self.playing.has_changed() and (story.origin in bundled_paths() or is_there(story.origin)):
            story = load(story.origin, story.numbers.rules)
            self.session.say(_("The story has been edited, and this is the new text."))
        start = options.start if options.start is None or start_problem(story, options.start) is None else None
        self.playing.begin(
            Game(story, options._replace(side=side or options.side, seed=new_seed(), daily=None, start=start))
        )

    def undo(self, argument: str) -> None:
        if argument and not (argument.isdecimal() and len(argument) < 10 and int(argument)):
            self.session.say(_("Type `undo`, or `undo 3` for three decisions."))
        elif self.game.options.auto or not self.game.undoable():
            self.session.say(_("There is no decision of yours to take back."))
        else:
            self._leave_any_ending_saved()
            self.session.say(
                _n("{count} decision taken back.", "{count} decisions taken back.", self.game.undo(int(argument or 1)))
            )
            self.playing.take_up(self.game, in_the_middle=True)

    def _confirm_going_back(self, question: str, action: Callable[[], None]) -> None:
        if self.game.waiting is None:
            action()
        else:
            Confirm(self.session, question, action, _("The chase goes on."))

    def restart(self) -> None:
        def from_the_start() -> None:
            self._leave_any_ending_saved()
            self.game.go_back(0, "restart")
            self.playing.take_up(self.game)

        self._confirm_going_back(_("Give up this run and start again, with the same dice?"), from_the_start)

    def _leave_any_ending_saved(self) -> None:
        if self.game.waiting is None:
            self.playing.keeper.switch()

    def chapter(self, argument: str) -> None:
        reached = self.game.chapters()
        if wanted := next((each for each in reached if str(each.number) == argument), None):
            question = _(
                "Play again from the start of “{chapter}”, with the same dice? This run stays saved.",
                chapter=one_line(wanted.name),
            )
            self._confirm_going_back(
                question, lambda: self.playing.begin(self.game.branch(wanted.steps), in_the_middle=bool(wanted.steps))
            )
        elif reached:
            self.session.show(*story_so_far(self.game), Table([(str(each.number), each.name) for each in reached]))
            self.session.say(
                _(
                    "`chapter {n}` plays again from one of these, and `review {n}` reviews one that is finished.",
                    n=reached[0].number,
                )
            )
        else:
            self.session.say(_("This story is not in chapters."))

    def to_cover(self, line: str) -> bool:
        """Cover that was passed without asking can still be taken, until the next decision is made."""
        game = self.game
        since = (
            range(max(game.decisions(), default=-1) + 1, len(game.steps))
            if line.casefold() in ("hide", _("hide"))
            else ()
        )
        at = next((n for n in since if game.steps[n].answer == RUN and game.steps[n].before.phase == "hide"), None)
        if at is None or "quarry" not in game.sides or game.state.phase == "hide":
            return False

        def hide() -> None:
            self._leave_any_ending_saved()
            game.go_back(at, "undo")
            game.step(HIDE)
            self.playing.take_up_at(at)

        self.session.then(partial(with_aid, self.session, game, "hide", hide))
        return True

    def reload(self) -> None:
        old = self.game
        if not self.playing.has_changed():
            self.session.say(_("The story has not changed."))
            return
        story = load(old.story.origin, old.story.numbers.rules)
        if old.options.start and (problem := start_problem(story, old.options.start)):
            raise SaveError(_("The story cannot be reloaded with this `--start`: {problem}", problem=problem))
        game, is_whole = reloaded(old, story)
        in_part = _(
            "Reloaded. The chase so far fits only as far as turn {turn}, and goes on from there.", turn=game.state.turn
        )
        is_same = game.state.stage.place == old.state.stage.place
        self.session.say(
            in_part
            if not is_whole
            else _("Reloaded, in the same place.")
            if is_same
            else _("Reloaded. The same choices now lead here.")
        )
        self.playing.begin(game, in_the_middle=bool(game.decisions()))

    def restore(self, path: Path) -> None:
        opened = open_save(self.session.folder, path, self.session.stand_in)
        if opened.game.id == self.game.id:
            # Hints once given, and dice once seen, are not forgotten by going back.
            opened.game.assisted |= self.game.assisted | (
                {"restore"} if opened.game.steps != self.game.steps else set()
            )
        self.playing.resume(opened)
