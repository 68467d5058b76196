"""Keeping a game during play: the autosave, named saves, transcripts and the record."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.narration.blocks import Option
from game.play.game import Game
from game.session.asking import Ask, Confirm, Pick
from game.session.session import Session
from game.store import folder as saves
from game.store import savefile
from game.store.files import expanded, write_atomically
from game.store.savefile import SaveError
from game.store.seen import note_dice
from game.text.safe import one_line, printable, quoted
from game.views.lists import save_summary
from game.views.telling import Telling

if TYPE_CHECKING:
    from game.store.record import Record

MOST_OFFERED = 9


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"That could not be written: {one_line(error.strerror or str(error))}.") from None
    except UnicodeEncodeError:
        raise SaveError("This system's file names cannot hold those characters. Choose another name.") from None


class Keeper:
    def __init__(self, session: Session) -> None:
        self.session, self.folder, self.autosave = session, session.folder, saves.Autosave(session.folder)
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
            note_dice(self.folder, game)
            self.autosave.write(game)
            self._kept, self.is_saved = _moment(game), True
        except OSError as error:
            self.is_saved = False
            cause = error.strerror or error
            self._warn("saving", f"The chase cannot be saved in {self.folder}: {cause}. It goes on unsaved.")

    def _warn(self, about: str, message: str) -> None:
        """Once for each trouble. If saving has failed, the record's failing too is no news."""
        if not self._warned & {about, "saving"}:
            self.session.say(f"Warning: {message}")
        self._warned.add(about)

    def change_record(self, change: Callable[["Record"], object]) -> "Record | None":
        from game.store import record  # not needed until a chase ends

        try:
            with record.changing(self.folder, self.session.say) as kept:
                change(kept)
        except record.RecordError as error:
            self._warn("record", str(error))
            return None
        return kept

    def save(self, game: Game, name: str) -> None:
        if not name:
            Ask(
                self.session,
                "What shall the save be called?",
                lambda said: self.save(game, said) if said else self.session.say("Not saved."),
            )
            return
        path = saves.path_for(self.folder, name)

        def write() -> None:
            with writing():
                write_atomically(path, savefile.encode(game, autosave=False, player=saves.new_player_in(self.folder)))
            self.session.say(f"Saved as {quoted(path.stem)}.")

        with writing():
            is_taken = path.exists()
        if not is_taken:
            write()
            return
        savefile.about(path)  # a damaged or newer save is never overwritten
        Confirm(self.session, f"There is already a save called {quoted(path.stem)}. Overwrite it?", write, "Not saved.")

    def restore(self, name: str, opened: Callable[[Path], object]) -> None:
        if name:
            opened(saves.find(self.folder, name))
            return
        others = [save for save in saves.listed(self.folder) if save.about and save.path != self.autosave.path]
        if not others:
            raise SaveError("There is no other save to restore.")
        answers = [
            (Option(s.path.stem, details=[save_summary(s)]), partial(opened, s.path)) for s in others[:MOST_OFFERED]
        ]
        Pick(self.session, [*answers, (Option("None of these", words="cancel back"), lambda: None)])

    def transcript(self, telling: Telling, name: str) -> None:
        from game.views.transcript import transcript  # a web page can start without wcwidth

        game, wants_markdown = telling.game, name.casefold() in ("md", "markdown")
        if printable(name) != name:
            raise SaveError(f"{quoted(name)} cannot be a file's name.")
        if wants_markdown or name.casefold() in ("", "text", "txt"):
            path = self.folder / f"transcript-{game.seed}-{len(game.steps)}.{'md' if wants_markdown else 'txt'}"
        else:
            with writing():
                if not (path := expanded(name.strip("\"'"))).parent.is_dir():
                    raise SaveError(f"There is no folder called {quoted(str(path.parent))}.")
        if path.suffix.lower() not in (".txt", ".md", ".markdown"):
            path = Path(f"{path}.txt")

        def write() -> None:
            with writing():
                write_atomically(path, transcript(telling, markdown=path.suffix.lower() != ".txt"))
            self.session.say(f"The story so far is in {one_line(str(path))}.")

        with writing():
            is_taken = path.exists()
        if is_taken:
            Confirm(self.session, f"{quoted(str(path))} exists. Overwrite it?", write, "Not written.")
        else:
            write()


def _moment(game: Game) -> object:
    return [step.answer for step in game.steps], set(game.assisted)
