"""Keeping a game during play: the autosave, named saves, transcripts and the record."""

import os
from datetime import UTC, datetime
from pathlib import Path

from game.play import folder as saves
from game.play import savefile
from game.play.game import Game
from game.play.savefile import SaveError
from game.scenario.text import one_line, quoted
from game.solver import Solution
from game.story.blocks import Option
from game.story.narrator import Narrator
from game.ui.asking import pick
from game.ui.console import Console
from game.ui.transcript import transcript

MOST_OFFERED = 9


class Keeper:
    def __init__(self, console: Console, autosave: saves.Autosave) -> None:
        self.console, self.folder, self.autosave = console, autosave.folder, autosave
        self.is_saved = True
        self._warned: set[str] = set()
        self._kept: object = None

    def switch(self, autosave: saves.Autosave | None = None, game: Game | None = None) -> None:
        """Turn to another game. Pass `game` if it is already saved as it stands."""
        self.autosave, self._kept = autosave or saves.Autosave(self.folder), game and _moment(game)

    def keep(self, game: Game) -> None:
        if self._kept == _moment(game):
            return
        try:
            self.autosave.write(game)
            self._kept, self.is_saved = _moment(game), True
        except OSError as error:
            self.is_saved = False
            self._warn(
                "saving", f"The chase cannot be saved in {self.folder}: {error.strerror or error}. It goes on unsaved."
            )

    def _warn(self, about: str, message: str) -> None:
        """Once for each trouble. If saving has failed, the record's failing too is no news."""
        if not self._warned & {about, "saving"}:
            self.console.say(f"Warning: {message}")
        self._warned.add(about)

    def record(self, game: Game, solution: Solution) -> set[str]:
        """Add a finished game to the record, and return the story's endings found so far."""
        from game.coach import record  # not needed until a chase ends

        try:
            with record.changing(self.folder, self.console.say) as kept:
                kept.add(game, solution, datetime.now(UTC))
            return kept.endings_found(game.story.whereabouts)
        except record.RecordError as error:
            self._warn("record", str(error))
            return set()

    def save(self, game: Game, name: str) -> None:
        """Raises SaveError or OSError."""
        if not name:
            self.console.say("What shall the save be called?")
            name = self.console.ask()
        if not name:
            self.console.say("Not saved.")
            return
        path = saves.path_for(self.folder, name)
        if path.exists():
            savefile.about(path)  # a damaged or newer save is never overwritten
            if not self.console.confirm(f"There is already a save called {quoted(path.stem)}. Overwrite it?"):
                self.console.say("Not saved.")
                return
        saves.write_atomically(path, savefile.encode(game, autosave=False))
        self.console.say(f"Saved as {quoted(path.stem)}.")

    def to_restore(self, name: str) -> Path | None:
        """Raises SaveError."""
        from game.story.shelf import save_summary  # brings the record's models with it

        if name:
            return saves.find(self.folder, name)
        others = [save for save in saves.listed(self.folder) if save.about and save.path != self.autosave.path]
        if not others:
            raise SaveError("There is no other save to restore.")
        others = others[:MOST_OFFERED]
        options = [Option(save.path.stem, details=[save_summary(save)]) for save in others]
        index = pick(self.console, [*options, Option("None of these", words="cancel back")])
        return others[index].path if index < len(others) else None

    def transcript(self, narrator: Narrator, name: str) -> None:
        """Raises SaveError or OSError."""
        game, wants_markdown = narrator.game, name.casefold() in ("md", "markdown")
        if wants_markdown or name.casefold() in ("", "text", "txt"):
            path = self.folder / f"transcript-{game.seed}-{len(game.steps)}.{'md' if wants_markdown else 'txt'}"
        else:
            path = Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111 - Path.expanduser raises if there is no home
            if not path.parent.is_dir():
                raise SaveError(f"There is no folder called {quoted(str(path.parent))}.")
        if path.suffix.lower() not in (".txt", ".md", ".markdown"):
            path = Path(f"{path}.txt")
        if path.exists() and not self.console.confirm(f"{quoted(str(path))} exists. Overwrite it?"):
            self.console.say("Not written.")
            return
        saves.write_atomically(path, transcript(narrator, markdown=path.suffix.lower() != ".txt"))
        self.console.say(f"The story so far is in {one_line(str(path))}.")


def _moment(game: Game) -> object:
    return [step.answer for step in game.steps], set(game.assisted)
