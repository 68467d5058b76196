"""The session, as the page drives it. Every call takes and gives JSON."""

import json
from array import array
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from game.narration.blocks import Bar, Block, Echo, Menu, Note
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.rules.stage import SIDES
from game.rules.state import Decision
from game.scenario.load import load
from game.scenario.problems import FileError
from game.session.asking import is_quit
from game.session.commands import Command, command_in
from game.session.playing import Playing
from game.session.session import Screen, Session
from game.solver import Solution, solution_from
from game.store import folder as saves
from game.store import record, savefile
from game.store.files import write_atomically
from game.store.solved import key_for
from game.text.safe import one_line
from game.views.telling import Telling
from game.web.controls import controls
from game.web.mirror import Mirror
from game.web.shown import Data, shown, track_data

AUTOSAVES = 3  # kept, since a browser's storage is small
KEPT = Note("Your place is kept in this browser. Close the page whenever you like.")


class Host:
    def __init__(self, folder: str, name: str, tables: bytes, published: str) -> None:
        """`published` gives the page of each story on the site, by the key of its numbers."""
        self.folder, self.story, self._tables, self._pages = Path(folder), load(name), tables, json.loads(published)
        self.mirror, self.session = Mirror(self.folder), Session(self.folder, lambda rules: self.solution)
        self._telling: Telling | None = None
        self._menu: Menu | None = None
        self._bar = Bar()

    @cached_property
    def solution(self) -> Solution:
        solution = solution_from(self.story.rules, array("d", self._tables))
        assert solution is not None, "the tables were published with the story"
        return solution

    def call(self, name: str, arguments: str) -> str:
        action: Callable[..., Data] = getattr(self, name)
        try:
            answer = action(*json.loads(arguments))
        except FileError as error:
            answer = self._page(self.session.carry_on(), Note(str(error)))
        return json.dumps(answer | {"store": self.mirror.changes()})

    def take(self, entries: dict[str, str]) -> Data:
        """What the browser has stored: as the page opens, and whenever another tab changes it."""
        self.mirror.take(entries)
        return {}

    def open(self, link: dict[str, str]) -> Data:
        """Carry on, unless the link asks for another chase."""
        if not (path := self.folder / record.NAME).exists():  # or it would be rebuilt, which takes the solver
            write_atomically(path, record.empty().model_dump_json(), durable=False)
        try:
            latest = saves.latest_in(self.folder)
            opened = latest and saves.open_save(self.folder, latest)
        except FileError as error:
            return self.begin(link, Note(f"{error} Here is a new chase."))
        if not opened or any(str(getattr(opened.game.options, key)) != value for key, value in link.items()):
            return self.begin(link)
        if key_for(opened.game.rules) != key_for(self.story.rules):
            changed = "The story's numbers have changed since you last played, so this is a new chase."
            old = {"name": f"{self.story.name}-earlier.toml", "text": savefile.encode(opened.game, autosave=False)}
            return self.begin(link, Note(f"{changed} The old one still opens in chase-game itself.")) | {"offer": old}
        return self._start(lambda playing: playing.resume(opened))

    def begin(self, link: dict[str, str], *notes: Note) -> Data:
        seed, side, ai = link.get("seed", ""), link.get("side"), link.get("ai")
        is_seed = seed.removeprefix("-").isdecimal() and len(seed) < 21 and -(2**63) <= int(seed) < 2**63
        notes += (Note("The link's seed is not a whole number, so these are new dice."),) * bool(seed and not is_seed)
        side = next((each for each in SIDES if each == side), self.story.file.play_as)
        options = Options(side, int(seed) if is_seed else new_seed(), ai if ai in ("easy", "perfect") else "normal")
        return self._start(lambda playing: playing.begin(Game(self.story, options)), *notes)

    def upload(self, name: str, text: str) -> Data:
        (path := self.folder.with_name("upload.toml")).write_text(text, encoding="utf-8", errors="replace")
        shown_as = Path(one_line(name))
        try:
            game, about, played = savefile.decode(savefile.text_of(path), shown_as)
        except ImportError:  # placing a scenario's errors needs a package that the page does without
            raise FileError(f"{shown_as}: The scenario in this save is damaged.") from None
        if (key := key_for(game.rules)) != key_for(self.story.rules):
            if key in self._pages:
                return {"elsewhere": self._pages[key]}
            raise FileError(
                f"{shown_as} is a save of “{game.story.title}”, and its numbers match no story that is published here. "
                "It may be of another version, or have other rules or another start. `chase-game resume` opens it."
            )
        game = savefile.replayed(played.model_copy(update={"story": self.story.origin}), game.story.source)
        is_mine = played.player is not None and played.player == saves.player_in(self.folder)
        opened = saves.Opened(game, saves.Autosave(self.folder), about, is_mine, is_mine)

        def resume(playing: Playing) -> None:
            playing.resume(opened)
            playing.keeper.switch()  # so that even a finished chase is there after a reload

        return self._start(resume)

    def send(self, line: str, echo: bool = True) -> Data:
        if is_quit(line):
            return self._page(self.session.carry_on(), KEPT)
        if (command := command_in(line)) and command.name == "transcript" and not command.argument:
            return self.transcript()
        screen = self.session.send(line)
        return self.open({}) if screen.is_over else self._page(screen, first=[Echo(line)] * echo)

    def choose(self, name: str) -> Data:
        game = self._playing.game
        choices = game.waiting.choices if isinstance(game.waiting, Decision) else ()
        choice = next(each for each in choices if each.id == name)
        echo = Echo(self._playing.telling.menus.describe(game.state, choice))
        self.session.then(partial(self._playing.choose, choice))
        return self._page(self.session.carry_on(), first=[echo])

    def look(self, what: str) -> Data:
        """Something to show beside the story, which changes nothing."""
        from game.session.looking import Looking  # these are not needed before the first choice
        from game.views.gallery import ending_again, gallery

        telling, blocks = self._playing.telling, list[Block]()
        if what != "gallery":
            blocks += Looking(telling.menus, telling.game.state, telling.menu).answer(Command(what)) or ()
            return {"aside": shown(blocks)}
        kept = record.so_far(self.folder, lambda message: blocks.append(Note(message)))
        blocks += gallery(self.story, kept)[1:]
        for number, name in enumerate(self.story.file.destinations | self.story.file.endings, 1):
            blocks += ending_again(self.story, kept, number) if name in kept.endings_found(self.story.origin) else ()
        return {"aside": shown(blocks)}

    def save(self) -> Data:
        game = self._playing.game
        text = savefile.encode(game, autosave=False, player=saves.new_player_in(self.folder))
        return {"download": {"name": f"{self.story.name}-turn-{game.state.turn}.toml", "text": text}}

    def transcript(self) -> Data:
        from game.views.transcript import transcript  # wcwidth is slow to import

        return {"download": {"name": f"{self.story.name}.txt", "text": transcript(self._playing.telling, False)}}

    def warm_up(self) -> Data:
        """What the first move would otherwise wait for."""
        self.solution.value(self._playing.game.state)
        return {}

    def _start(self, opening: Callable[[Playing], object], *notes: Note) -> Data:
        self._playing = Playing(self.session)
        self.session.then(partial(opening, self._playing))
        return self._page(self.session.carry_on(), *notes)

    def _page(self, screen: Screen, *notes: Block, first: Sequence[Block] = ()) -> Data:
        playing, blocks = self._playing, [*first, *screen.blocks, *notes]
        if is_afresh := playing.telling is not self._telling:
            # A page can take back what it has shown, so it always has the whole chase as it now stands.
            self._telling, whole = playing.telling, playing.telling.catch_up()
            told = set(map(id, whole))
            blocks = [*whole, *(each for each in blocks if isinstance(each, Note) and id(each) not in told)]
            for old in saves.old_autosaves(self.folder, AUTOSAVES):
                old.path.unlink()
        self._menu = next((each for each in reversed(blocks) if isinstance(each, Menu)), self._menu)
        self._bar = next((each for each in reversed(blocks) if isinstance(each, Bar)), self._bar)
        options, is_playing = playing.game.options, self.session.listening is playing
        return {
            "afresh": is_afresh,
            "blocks": shown(blocks),
            "controls": controls(self.session.listening, self._menu),
            "track": track_data(self._bar),
            "can": {
                "undo": is_playing and bool(playing.game.decisions()),
                "hint": is_playing and isinstance(playing.game.waiting, Decision),
            },
            "link": {"seed": str(options.seed), "as": options.side, "ai": options.ai},
            "is_under_way": bool(playing.game.decisions()),
        }
