"""Keeping a game during play: the autosave, named saves, transcripts and the record."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files import expanded, write_atomically
from game.play.game import Game
from game.screen.blocks import Download, Option
from game.session.asking import Ask, Confirm, Pick
from game.session.session import Session
from game.store import folder as saves
from game.store import savefile
from game.store.savefile import SaveError
from game.store.seen import check_dice, note_dice
from game.text.messages import _, _p
from game.text.safe import one_line, printable, quoted
from game.views.play.telling import Telling
from game.views.shelf.lists import save_summary

if TYPE_CHECKING:
    from game.store.record import Record

MOST_OFFERED = 9


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(
            _("That could not be written: {cause}.", cause=one_line(error.strerror or str(error)))
        ) from None
    except UnicodeEncodeError:
        raise SaveError(_("This system's file names cannot hold those characters. Choose another name.")) from None


class Keeper:
    def __init__(self, session: Session) -> None:
        self.session, self.folder, self.autosave = session, session.folder, saves.Autosave(session.folder)
        self.is_saved = True
        self._warned: set[str] = set()
        self._kept: object = None
        self._unrecorded: list[Callable[[Record], object]] = []  # changes to try again

    def switch(self) -> None:
        """Turn to a game that has no file yet."""
        self.autosave, self._kept = saves.Autosave(self.folder), None

    def resume(self, opened: saves.Opened) -> None:
        """An unfinished game is saved again at once, to make it the latest, unless it is that already."""
        game, path = opened.game, opened.autosave.path
        is_saved = game.waiting is None or (path is not None and path == saves.latest_in(self.folder))
        self.autosave, self._kept = opened.autosave, _moment(game) if is_saved else None
        if game.waiting is not None:
            check_dice(self.folder, game)

    def keep(self, game: Game, counts: bool = True) -> None:
        """A game that `counts` is owed to the record once it has ended."""
        if self._kept == _moment(game):
            return
        check_dice(self.folder, game)
        try:
            if game.waiting is None and counts:
                from game.session.recording import owe  # not needed until a chase ends

                owe(self.folder, game)
            self.autosave.write(game)
            self._kept, self.is_saved = _moment(game), True
        except OSError as error:
            self.is_saved = False
            values = {"folder": str(self.folder), "cause": str(error.strerror or error)}
            self._warn("saving", _("The chase cannot be saved in {folder}: {cause}. It goes on unsaved.", **values))
        with suppress(OSError):
            note_dice(self.folder, game) if self.is_saved else None

    def leave(self) -> None:
        if self._unrecorded or "record" in self._warned:
            self.change_record(lambda record: None)

    def _warn(self, about: str, message: str) -> None:
        """Once for each trouble. If saving has failed, the record's failing too is no news."""
        if not self._warned & {about, "saving"}:
            self.session.say(_("Warning: {message}", message=message))
        self._warned.add(about)

    def change_record(self, change: Callable[["Record"], object], entering: Game | None = None) -> "Record | None":
        from game.session.recording import recorder_of  # not needed until a chase ends
        from game.store.record import RecordError

        # A finished game that misses the record is brought in from its save, since play may change it here.
        changes = [*self._unrecorded, change]
        self._unrecorded = self._unrecorded if entering else changes
        try:
            with recorder_of(self.session).changing(entering) as kept:
                for each in changes:
                    each(kept)
        except RecordError as error:
            self._warn("record", str(error))
            return None
        self._unrecorded.clear()
        return kept

    def save(self, game: Game, name: str) -> None:
        if not name:
            Ask(
                self.session,
                _("What shall the save be called?"),
                lambda said: self.save(game, said) if said else self.session.say(_("Not saved.")),
            )
            return
        path = saves.path_for(self.folder, name)

        def write() -> None:
            with writing():
                write_atomically(path, savefile.encode(game, player=saves.new_player_in(self.folder)))
            self.session.say(_("The game is saved as {name}.", name=quoted(path.stem)))

        with writing():
            is_taken = path.exists()
        if not is_taken:
            write()
            return
        savefile.about(path)  # a damaged or newer save is never overwritten
        Confirm(
            self.session,
            _("There is already a save called {name}. Overwrite it?", name=quoted(path.stem)),
            write,
            _("Not saved."),
        )

    def restore(self, name: str, opened: Callable[[Path], object]) -> None:
        if name:
            opened(saves.find(self.folder, name))
            return
        others = [save for save in saves.listed(self.folder) if save.about and save.path != self.autosave.path]
        if not others:
            raise SaveError(_("There is no other save to restore."))
        offered = others if self.session.on_page else others[:MOST_OFFERED]  # on a page there is no other list
        answers = [(Option(s.path.stem, details=[save_summary(s)]), partial(opened, s.path)) for s in offered]
        Pick(self.session, [*answers, (Option(_("None of these"), words=_p("typed", "cancel back")), lambda: None)])

    def transcript(self, telling: Telling, name: str) -> None:
        from game.views.play.transcript import transcript  # a web page can start without wcwidth

        game, wants_markdown = telling.game, name.casefold() in ("md", "markdown")
        if printable(name) != name:
            raise SaveError(_("{name} cannot be a file's name.", name=quoted(name)))
        if self.session.on_page:
            path = Path(game.story.name if wants_markdown or not Path(name).stem else Path(name).stem)
            is_markdown = wants_markdown or name.casefold().endswith((".md", ".markdown"))
            self.session.show(Download(f"{path}.{'md' if is_markdown else 'txt'}", transcript(telling, is_markdown)))
            return
        if wants_markdown or name.casefold() in ("", "text", "txt"):
            path = self.folder / f"transcript-{game.seed}-{len(game.steps)}.{'md' if wants_markdown else 'txt'}"
        else:
            with writing():
                if not (path := expanded(name.strip("\"'"))).parent.is_dir():
                    raise SaveError(_("There is no folder called {name}.", name=quoted(str(path.parent))))
        if path.suffix.lower() not in (".txt", ".md", ".markdown"):
            path = Path(f"{path}.txt")

        def write() -> None:
            with writing():
                write_atomically(path, transcript(telling, markdown=path.suffix.lower() != ".txt"))
            self.session.say(_("The story so far is in {file}.", file=one_line(str(path))))

        with writing():
            is_taken = path.exists()
        if is_taken:
            Confirm(self.session, _("{file} exists. Overwrite it?", file=quoted(str(path))), write, _("Not written."))
        else:
            write()


def _moment(game: Game) -> object:
    return [step.answer for step in game.steps], set(game.assisted)
