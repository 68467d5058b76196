"""The lines that open a turn: what is in sight, what lies ahead, and what the hunter means to do."""

from game.narration.motives import moves_at
from game.narration.page import Page
from game.narration.voice import Subject, Voice
from game.rules.events import TurnBegan
from game.rules.stage import Stage
from game.rules.state import State
from game.scenario.schema import RowTable

MOST_SIGHTS = 2  # in a dealt turn, but a landmark is always shown the first time
MOST_ON_TRAIL, MOST_LETTERS = 3, 190  # after so many letters, only a landmark on offer is still told
LONG_TURN = 300  # letters, with the last turn's. After so many, what lies ahead can wait.
FORESIGHT = 2  # stretches


def hand_of(stage: Stage, lane: int) -> int:
    here = 1 if stage.lane is None else stage.lane
    return 1 + (lane > here) - (lane < here)


class Openings:
    def __init__(self, voice: Voice, page: Page) -> None:
        self.voice, self.page, self.now, self.cast = voice, page, voice.now, voice.cast
        self._told: set[tuple[str, object]] = set()  # on this trail
        self._habits: set[int] = set()  # that bound a route in the last turn

    def draw(self, stage: Stage) -> None:
        self._told.clear()
        self.page.recite(self.voice.read(self.cast.file.places[stage.place].trails[stage.trail or 0].text))
        self.page.letters = 0  # a new place is a fresh page

    def turn(self, event: TurnBegan) -> None:
        place = self.cast.file.places[event.stage.place]
        if event.stage.trail is None:
            self._sights(event)
        else:
            self.page.say(self.voice.read(place.trails[event.stage.trail].ambience))
            self._on_trail(event)
        if not self.page.sentences and (event.stage.trail is None or self._has_room()):
            self.page.say(self.voice.line("turn", Subject(item=self.now.dropped_earlier()), place.ambience))

    def _sights(self, event: TurnBegan) -> None:
        page, voice = self.page, self.voice
        rows = {
            id(row): row for row in (self.cast.row(event.stage.place, route) for route in event.routes) if row.sight
        }

        def times_seen(row: RowTable) -> int:
            return sum(voice.book.told[line.words] for line in row.sight)

        for row in sorted(rows.values(), key=times_seen):
            subject, is_new = Subject(self.cast.you or "quarry", row), not times_seen(row)
            if (is_new or len(page.sentences) < MOST_SIGHTS) and voice.has_untold(row.sight, subject):
                page.say(voice.read(row.sight, subject, counted=True))

    def _has_room(self) -> bool:
        said = self.page.sentences
        return len(said) < MOST_ON_TRAIL and sum(map(len, said)) < MOST_LETTERS and self.page.letters < LONG_TURN

    def _on_trail(self, event: TurnBegan) -> None:
        stage, voice, rules = event.stage, self.voice, self.now.rules
        state = State("route", event.turn, self.now.gap, stage, event.routes)
        habits = {move.habit for move in moves_at(rules, state) if move.habit is not None}
        for table in (self.cast.file.hunter.habits[each] for each in sorted(habits - self._habits)[:1]):
            subject = Subject(facts=[f"habit:{table.id}", f"means:{table.does}"])
            if voice.has_untold(table.text, subject) if table.text else len(habits) == 1 and self._binds_all(state):
                self.page.say(voice.read(table.text, subject, counted=True) or voice.line("habit", subject))
        self._habits = habits
        for distance, stretch in enumerate(rules.ahead(stage)[: FORESIGHT + 1]):
            for lane, (route, can_be_reached, _) in enumerate(stretch):
                row = self.cast.row(stage.place, route)
                key = ("ahead" if distance else "sight", id(row))
                is_due = (can_be_reached or route.blocked) and key not in self._told
                if not is_due or not (self._has_room() or (not distance and len(self.page.sentences) < MOST_ON_TRAIL)):
                    continue
                facts = [*["next"] * (distance == 1), *["out_of_reach"] * (not can_be_reached)]
                # A hunter sees the trail only once the quarry has changed lanes, so is told the lane itself.
                hand = lane if self.cast.you == "hunter" else hand_of(stage, lane)
                subject = Subject(self.cast.you or "quarry", row, facts=facts, hand=hand)
                lines = row.ahead if distance else row.sight
                if (
                    lines
                    and voice.has_untold(lines, subject)
                    and self.page.say(voice.read(lines, subject, counted=True))
                ):
                    self._told.add(key)
                elif distance and route.row is not None and not (lines or row.sight or self.page.sentences):
                    self.page.say(voice.line("ahead", subject))
                    self._told.add(key)

    def _binds_all(self, state: State) -> bool:
        return all(move.habit is not None for move in moves_at(self.now.rules, state))
