"""The record against a simple model of it, through sittings that mix everything that a player can do."""

import errno
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from game.files import digest
from game.play.game import AtTable, Game, Options
from game.play.log import log_of
from game.scenario.load import parse
from game.session.playing import Playing
from game.session.recording import Recorder
from game.session.session import Session
from game.store import deck, record
from game.store.folder import open_save, save_files
from game.store.seen import note_dice
from tests.support.tools import NOW, SMALL, story

STORY = story(SMALL.replace("length = 3", "length = 2"))
MOVED = parse(STORY.source.text, "elsewhere/moved.toml")
SEATS = st.integers(0, 1)  # two sittings at once, which share only the folder, as two processes would


class Sittings(RuleBasedStateMachine):
    """The model: a seed counts as unaided once at most, and only if its one line of play was never helped or left."""

    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.folder, self.playing = Path(self.scratch.name), {}
        self.ended = {}  # by game and log: the seed, and whether it must be aided or unaided
        self.helped_games, self.hinted = set(), set()  # the second are the endings that came after help
        self.helped, self.lines = set(), {}  # by seed: every log that has been shown

    def teardown(self):
        self.scratch.cleanup()

    def open(self, seat, opening):
        session = Session(self.folder)
        self.playing[seat] = playing = Playing(session)
        session.begin(lambda: opening(playing))
        self.note(seat)

    def note(self, seat):
        game = self.playing[seat].game
        log, shown = tuple(log_of(game.steps)), self.lines.setdefault(game.seed, [])
        if (game.decisions() or game.waiting is None) or any(each[0] == game.id for each in shown):
            shown.append((game.id, log))
        is_straight = all(a[0] == b[0] and b[1][: len(a[1])] == a[1] for a, b in pairwise(shown))
        if game.waiting is None and (game.id, log) not in self.ended and game.id in self.helped_games:
            self.hinted.add((game.id, log))
        if game.waiting is None:
            self.ended.setdefault((game.id, log), (game.seed, is_straight and game.seed not in self.helped))

    def send(self, seat, line):
        if seat in self.playing and self.playing[seat].game.waiting is not None:
            self.playing[seat].session.send(line)
            self.note(seat)

    @rule(seat=SEATS, seed=st.integers(0, 2))
    def play(self, seat, seed):
        self.open(seat, lambda playing: playing.begin(Game(STORY, Options("quarry", seed))))

    @rule(seat=SEATS, lines=st.lists(st.sampled_from("12"), min_size=1, max_size=7))
    def move(self, seat, lines):
        for line in lines:
            self.send(seat, line)

    @rule(seat=SEATS, aid=st.sampled_from(["hint", "undo"]))
    def get_help(self, seat, aid):
        if seat in self.playing and (game := self.playing[seat].game).waiting and (aid == "hint" or game.decisions()):
            self.helped.add(game.seed)
            self.helped_games.add(game.id)
            self.send(seat, aid)

    @rule(seat=SEATS)
    def save(self, seat):
        self.send(seat, f"save s{len(save_files(self.folder))}")

    @rule(seat=SEATS)
    def quit(self, seat):
        if seat in self.playing:
            self.playing.pop(seat).session.send("quit")

    @rule(harm=st.sampled_from(["missing", "damaged"]))
    def harm_the_record(self, harm):
        if (path := self.folder / record.NAME).exists():
            path.unlink() if harm == "missing" else path.write_text("{")

    @rule(seat=SEATS)
    def move_with_a_full_disk(self, seat):
        with mock.patch("game.store.record.write_atomically", side_effect=OSError(errno.ENOSPC, "No space")):
            self.move(seat, "1111111")

    @precondition(lambda self: save_files(self.folder))
    @rule()
    def rename_an_autosave(self):
        path = min(save_files(self.folder), key=self.in_order)
        path.rename(path.with_stem(f"kept{len(self.ended)}{path.stem}"))

    @rule(seat=SEATS, seed=st.integers(0, 2))
    def play_the_story_from_elsewhere(self, seat, seed):
        self.open(seat, lambda playing: playing.begin(Game(MOVED, Options("quarry", seed))))

    @rule(seat=SEATS, ruling=st.sampled_from(["gap 3", "bonus hunter +2", "injure courier", "stealth"]))
    def referee(self, seat, ruling):
        self.helped.add(9)
        self.open(seat, lambda playing: playing.begin(Game(STORY, Options("quarry", 9, bare=True, table=AtTable()))))
        for line in (f"referee {ruling}", "referee end caught"):
            self.send(seat, line)

    @staticmethod
    def in_order(path):
        return len(text := path.read_text()), text.partition("log =")[2], path.stem[:1]

    @precondition(lambda self: save_files(self.folder))
    @rule(seat=SEATS, index=st.integers(0, 9), how=st.sampled_from(["resume", "retry", "replay"]))
    def reopen(self, seat, index, how):
        paths = sorted(save_files(self.folder), key=self.in_order)
        opened = open_save(self.folder, paths[index % len(paths)])
        if how == "resume":
            self.open(seat, lambda playing: playing.resume(opened))
        elif how == "replay":
            note_dice(self.folder, opened.game, only_looking=True)
        elif decisions := opened.game.decisions():
            self.helped.add(opened.game.seed)
            self.open(seat, lambda playing: playing.begin(opened.game.branch(decisions[-1]), in_the_middle=True))

    @invariant()
    def the_record_matches(self):
        kept = Recorder(self.folder, lambda message: None).current()
        assert len(kept.results_in(record.known_as(MOVED))) == len(kept.results)
        assert kept.results.keys() == {f"{game}/{digest(*log)}" for game, log in self.ended}
        unaided = Counter()
        for (game, log), (seed, is_clean) in self.ended.items():
            aids = kept.results[f"{game}/{digest(*log)}"].assisted
            unaided[seed] += not aids
            assert not (is_clean and aids), aids
            assert aids or (game, log) not in self.hinted
        assert max(unaided.values(), default=0) <= 1
        cards = [game.state._replace(turn=0) for _, game in deck.due(kept, NOW, None, None, None)]
        assert len(set(cards)) == len(cards)


TestSittings = Sittings.TestCase
TestSittings.settings = settings(max_examples=25, stateful_step_count=20)
