"""The session, as the page drives it. Every call takes and gives JSON."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.names import LEVELS
from game.parser.commands import Command
from game.play.dice import new_seed
from game.play.game import Game, Options
from game.rules.stage import SIDES
from game.scenario.problems import FileError
from game.scenario.source import Source
from game.scenario.story import Compiled, story_from
from game.screen.blocks import Block, Download, Echo, Note
from game.session.asking import Confirm, is_quit
from game.session.playing import Playing
from game.session.session import Screen, Session
from game.store import folder as saves
from game.store import savefile
from game.text.messages import _, sentences, speak
from game.text.safe import one_line
from game.views.play.telling import Telling
from game.web.chases import Chases
from game.web.mirror import Mirror
from game.web.shown import Data, controls_data, shown
from game.web.solutions import Published
from game.web.standing_in import OtherStoryError, StandingIn


class Host:
    def __init__(self, folder: str, published: str, fetch: Callable[[str], bytes]) -> None:
        data, self.folder = json.loads(published), Path(folder)
        self.story = story_from(Compiled(*data["compiled"]), Source(*data["source"]), data["origin"], None)
        self.language, self._pages = data["language"], data["pages"]
        speak(self.story.translated(self.language).language)
        self.solutions, self.stand_in = Published(self.story, data["solutions"], fetch), StandingIn(self.story)
        self.mirror, self.session = Mirror(self.folder), Session(self.folder, self.solutions, stand_in=self.stand_in)
        self.chases = Chases(self.folder, self.stand_in, self.solutions, self.language)
        self._is_behind = False  # whether a move was made that the page has not been able to show
        self._telling: Telling | None = None
        self._playing: Playing | None = None
        self._seen = ""  # the latest save, as this tab last left it

    @property
    def playing(self) -> Playing:
        assert self._playing is not None
        return self._playing

    def call(self, name: str, arguments: str) -> str:
        action: Callable[..., Data] = getattr(self, name)
        try:
            answer = action(*json.loads(arguments))
        except FileError as error:
            answer = {"warning": one_line(str(error))}
        self._seen = self.chases.stamp()
        return json.dumps(answer | {"store": self.mirror.changes()})

    def take(self, entries: dict[str, str]) -> Data:
        """What the browser has stored: as the page opens, and whenever something else has changed it."""
        self.mirror.take(entries)
        if self._playing is None or self.chases.stamp() == self._seen:
            return {}
        return self.open({}, Note(_("You have played on in another tab, so this is where the chase now stands."))) | {
            "moved": True
        }

    def adopt(self, stores: list[dict[str, str]]) -> Data:
        """Progress from elsewhere: an earlier version's, another upload's, or a reader's own copy."""
        count = sum(map(self.chases.adopt, stores))
        return {"adopted": count} | (self.open({}) if self._playing and count else {})

    def open(self, link: dict[str, str], *notes: Note) -> Data:
        """Carry on. A link to another chase replaces one that is under way only if the reader agrees."""
        try:
            latest = saves.latest_in(self.folder)
            opened = latest and self.chases.opened(latest)
        except FileError as error:
            return self._begin(link, Note(sentences([str(error), _("Here is a new chase.")])))
        if not opened:
            return self._begin(link, *notes)
        options, wrong = self._options(link)
        is_other = any(getattr(opened.game.options, key) != getattr(options, key) for key in link) or wrong
        if is_other and not _is_under_way(opened.game):
            return self._begin(link)
        answer = self._start(lambda playing: playing.resume(opened), *notes)
        return self._joined(answer, self.begin(link)) if is_other else answer

    @staticmethod
    def _joined(first: Data, second: Data) -> Data:
        return second | {"afresh": True, "blocks": first["blocks"] + second["blocks"]}

    def _options(self, link: dict[str, str]) -> tuple[Options, list[Note]]:
        seed, side, ai = (link.get(key, "").strip().casefold() for key in ("seed", "side", "ai"))
        is_seed = bool(re.fullmatch(r"-?[0-9]{1,19}", seed)) and -(2**63) <= int(seed) < 2**63
        wrong = [_("The link's seed is not a whole number, so these are new dice.")] * bool(seed and not is_seed)
        wrong += [_("The link names no side that this story has, so you play its usual one.")] * (
            side not in ("", *SIDES)
        )
        wrong += [_("The link names no level that the opponent has, so it plays at the usual one.")] * (
            ai not in ("", *LEVELS)
        )
        own = next((each for each in SIDES if each == side), self.story.file.play_as)
        options = Options(
            own, int(seed) if is_seed else new_seed(), ai if ai in LEVELS else "normal", language=self.language
        )
        return options, list(map(Note, wrong))

    def begin(self, link: dict[str, str]) -> Data:
        if not _is_under_way(self.playing.game):
            return self._begin(link)
        options, wrong = self._options(link)

        def replace_it() -> None:
            self.playing.begin(Game(self.story, options))
            self.session.show(*wrong)

        question = _("Leave this chase for a new one? It will be kept, under “Go back to a save”.")
        self.session.then(lambda: Confirm(self.session, question, replace_it, _("The chase goes on.")))
        return self._page(self.session.carry_on())

    def _begin(self, link: dict[str, str], *notes: Note) -> Data:
        options, wrong = self._options(link)
        return self._start(lambda playing: playing.begin(Game(self.story, options)), *notes, *wrong)

    def upload(self, name: str, text: str) -> Data:
        (path := self.folder.with_name("upload.toml")).write_text(text, encoding="utf-8", errors="replace")
        try:
            game, about, played = savefile.decode(savefile.text_of(path), Path(one_line(name)), self.stand_in)
        except ImportError:  # placing a scenario's errors needs a package that the page does without
            raise FileError(_("The scenario in this save is damaged. {cause}", cause="")) from None
        except OtherStoryError as error:
            if error.identity in self._pages:
                return {"elsewhere": self._pages[error.identity]}
            raise
        game.retold(self.language)
        is_mine = played.player is not None and played.player == saves.player_in(self.folder)

        def resume(playing: Playing) -> None:
            # An ending that was reached elsewhere is the reader's too.
            playing.resume(saves.Opened(game, saves.Autosave(self.folder), about, is_mine, True))
            playing.keeper.switch()  # so that even a finished chase is there after a reload

        return self._start(resume)

    def send(self, line: str, echo: bool = True, is_stored: bool = True) -> Data:
        if is_quit(line):
            kept = _("Your place is kept in this browser. Close the page whenever you like.")
            lost = _("This browser is not keeping your place. Download a save from the menu before you go.")
            return self._page(self.session.carry_on(), Note(kept if is_stored else lost))
        return self._answering(partial(self.session.send, line), [Echo(line)] * echo)

    def press(self, key: str) -> Data:
        return self._answering(partial(self.session.press, key))

    def _answering(self, answer: Callable[[], Screen], first: Sequence[Block] = ()) -> Data:
        """After a download has failed, the page still shows the old choices. A second try then only catches it up."""
        was_behind, self._is_behind = self._is_behind, True
        page = self._page(self.session.carry_on()) if was_behind else self._page(answer(), first=first)
        self._is_behind = False
        return page

    def obey(self, name: str) -> Data:
        """A button of the menu, which an open question must not take for its answer."""
        self.session.then(partial(self.playing.obey, Command(name)))
        return self._page(self.session.carry_on())

    def look(self, what: str, about: str = "") -> Data:
        """Something to show beside the story, which changes nothing."""
        from game.session.looking import Looking  # these are not needed before the first choice
        from game.session.recording import recorder_of
        from game.store.record import known_as
        from game.views.shelf.gallery import ending_again, gallery, written_endings

        telling, blocks = self.playing.telling, list[Block]()
        story, state = telling.game.story, telling.game.state
        if what == "spot":
            from game.views.play.answers import route_facts

            stretch, lane = map(int, about.split())
            blocks += route_facts(telling.menus, state.stage, story.rules.ahead(state.stage)[stretch][lane].route)
        elif what == "gallery":
            kept = recorder_of(self.session)._replace(tell=lambda message: blocks.append(Note(message))).so_far()
            blocks += gallery(story, kept)[1:]
            for name in filter(kept.endings_found(known_as(story)).__contains__, written_endings(story)):
                blocks += ending_again(story, kept, name)
        else:
            blocks += Looking(telling.menus, state, telling.menu).answer(Command(what)) or ()
        return {"aside": shown(blocks)}

    def save(self) -> Data:
        game = self.playing.game
        text = savefile.encode(game, player=saves.new_player_in(self.folder))
        return {"downloads": [{"name": f"{self.story.name}-turn-{game.state.turn}.toml", "text": text}]}

    def earlier(self) -> Data:
        found = [
            {"name": path.name, "text": path.read_text(encoding="utf-8", errors="replace")}
            for path in self.chases.stranded()
        ]
        return (
            {"downloads": found} if found else {"warning": _("Every chase that is kept here can still be played here.")}
        )

    def _start(self, opening: Callable[[Playing], object], *notes: Note) -> Data:
        self._playing = Playing(self.session)
        self.session.then(partial(opening, self._playing))
        return self._page(self.session.carry_on(), *notes)

    def _page(self, screen: Screen, *notes: Block, first: Sequence[Block] = ()) -> Data:
        playing, blocks = self.playing, [*first, *screen.blocks, *notes]
        if is_afresh := playing.telling is not self._telling:
            # A page can take back what it has shown, so it always has the whole chase as it now stands.
            self._telling, whole = playing.telling, playing.telling.catch_up()
            told = set(map(id, whole))
            blocks = [
                *(playing.as_shown(each) or each for each in whole),
                *(b for b in blocks if isinstance(b, Note) and id(b) not in told),
            ]
            self.chases.tidy()
        game, options = playing.game, playing.game.options
        return {
            "afresh": is_afresh,
            "blocks": shown(blocks),
            "downloads": [{"name": each.name, "text": each.text} for each in blocks if isinstance(each, Download)],
            "controls": controls_data(screen.controls)
            | {"at": f"{game.id} {len(game.steps)}", "is_over": game.waiting is None},
            "link": {"seed": str(options.seed), "as": options.side, "ai": options.ai},
            "is_under_way": bool(game.decisions()),
            "wanted": self.solutions.wanted(screen.rules[:2], game.state.stage),
        }


def _is_under_way(game: Game) -> bool:
    return bool(game.decisions()) and game.waiting is not None
