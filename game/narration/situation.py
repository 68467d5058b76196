"""What has happened so far, as the conditions and nouns that a line of prose can use."""

from dataclasses import dataclass
from typing import assert_never

from game.narration.cast import Cast
from game.play.game import Game
from game.rules import events as ev
from game.rules.choice import Choice, spent
from game.rules.condition import within
from game.rules.model import Route
from game.rules.previews import Move
from game.rules.stage import LANES, SIDES, Names, Side, Stage, apply, other
from game.rules.state import State
from game.rules.tree import ByBarrier, ByClock, ByExit, ByPush, ByResort, ByRoute, BySpeed
from game.rules.turn import Attempt
from game.scenario.conditions import comparison, gaps_in
from game.text.grammar import Noun

NEAR, FAR, BIG_SWING, LONG_CHASE = 6, 25, 7, 10
DISTANCES = ("near", "far", "very_far", "distant")


@dataclass
class Effort:
    """One side's part in the latest turn."""

    pushed: bool = False
    hard: bool = False
    roll: ev.Checked | None = None
    passed_before: bool | None = None
    made_up: bool = False  # whether a push has turned the roll into a pass

    def facts(self) -> list[str]:
        holds = {"pushed": self.pushed, "hard": self.hard}
        if self.made_up:
            holds |= {"passed": True, "narrowly": True}
        elif roll := self.roll:
            margin = roll.die + roll.check.modifier - roll.check.difficulty
            holds |= {
                "passed" if roll.passed else "failed": True,
                "narrowly": 0 <= margin <= 1 if roll.passed else -2 <= margin < 0,
                "easily": roll.passed and margin >= 7,
                "badly": not roll.passed and margin <= -6,
                "natural": roll.die in (1, 20),
                "again": roll.passed == self.passed_before,
            }
        return [fact for fact, true in holds.items() if true]

    def next(self, pushed: bool = False, hard: bool = False) -> "Effort":
        return Effort(pushed, hard, None, self.roll.passed or self.made_up if self.roll else self.passed_before)


class Situation:
    def __init__(self, cast: Cast) -> None:
        self.rules, self.cast = cast.story.rules, cast
        self.stage: Stage = self.rules.numbers.start
        self.turn = self.gap = 0
        self.moved: int | None = None
        self.efforts = {side: Effort() for side in SIDES}
        self.has_pushed: set[Side] = set()
        self.dropped: dict[str, int] = {}  # by item: the turn
        self._notes: dict[str, str] = {}  # conditions that stand until replaced, by topic
        # Only the past that some line asks about is kept, or a long chase would slow with every place.
        self._asked = cast.story.conditions()
        self._gaps = {fact: gaps_in(fact) for fact in self._asked if fact.startswith("gap:")}
        at = {each.name: at for at, each in enumerate(self.rules.numbers.counters)}
        self._counts = {fact: (at[found[0]], found[1]) for fact in self._asked if (found := comparison(fact))}
        self._exits = {way.id for place in cast.file.places.values() for way in place.exits or ()}
        self._past: set[str] = set()
        self._dealt: tuple[Route, ...] = ()

    @classmethod
    def after(cls, game: Game, steps: int | None = None) -> "Situation":
        """Without any telling."""
        situation = cls(Cast(game.story, None if game.options.both else game.options.side))
        for event in game.opening:
            situation.note(event, game.first)
        for step in game.steps[:steps]:
            for event in step.events:
                situation.note(event, step.before)
        return situation

    def note(self, event: ev.Event, before: State) -> None:
        match event:
            case ev.Began() | ev.GapHeld():
                self.gap = event.gap
            case ev.Entered():
                self.stage = event.stage
                self._remember("visited", event.stage.place)
            case ev.TurnBegan():
                self.stage, self.turn, self._dealt = event.stage, event.turn, event.routes
            case ev.ReachedExits() | ev.TrailDrawn():
                self.stage = event.stage
            case ev.Chose():
                self._chose(event.side, event.choice, before)
            case ev.Checked() if event.check.purpose == "route":
                self.efforts[event.check.side].roll = event
            case ev.Checked() if event.check.purpose == "shot" and event.passed:
                self.stage = self.stage._replace(injured=self.stage.injured | {other(event.check.side)})
            case ev.MoraleRolled():
                self._notes["lured"] = "lured" if event.lured else ""
            case ev.GapMoved():
                self._gap_moved(event)
            case ev.Changed():
                self._changed(event)
            case ev.Carried():
                self._notes["distance"] = f"distance:{DISTANCES[event.distance - 1]}"
            case ev.Ruled() if event.ruling.what == "gap":
                self.gap = event.ruling.number
            case ev.Ruled():
                self.stage = event.stage
            case ev.Ended():
                self._notes["ending"] = f"ending:{event.ending}"
            case ev.Checked() | ev.Drew() | ev.Contested() | ev.Saved():
                pass
            case _:
                assert_never(event)

    def _remember(self, word: str, name: str | None) -> None:
        self._past |= {f"{word}:{name}"} & self._asked

    def _chose(self, side: Side, choice: Choice, before: State) -> None:
        self.stage = apply(self.stage, spent(choice))
        self.has_pushed |= {side} if choice.push else set()
        if choice.item is not None:
            self.dropped[choice.item] = self.turn
        if choice.destination is not None:
            self._notes["toward"] = f"toward:{choice.destination}"
        if choice.verb not in ("route", "follow", "cut"):
            return
        preview = self.rules.preview(before, choice._replace(push=False))
        assert isinstance(preview, Move | Attempt)
        if isinstance(preview, Move):
            self.efforts["hunter"], self.stage = self.efforts["hunter"].next(), preview.stage
            habit = None if preview.habit is None else self.cast.file.hunter.habits[preview.habit]
            self._notes |= {
                "habit": f"habit:{habit.id}" if habit else "",
                "means": f"means:{habit.does}" if habit else "",
            }
        self._notes["reply"] = {"cut": "cut", "follow": "followed"}.get(choice.verb, "")
        check = preview.check if isinstance(preview, Move) else preview.hunter
        self.efforts[side] = self.efforts[side].next(choice.push, hard=check.chance <= 0.5)

    def _gap_moved(self, moved: ev.GapMoved) -> None:
        self.gap, self.moved = moved.after, self.rules.numbers.held(moved.after) - moved.before
        names = {route: self.cast.story.row(self.stage.place, route).obstacle for route in self._dealt}
        # An author cannot know every built-in obstacle, so an exit's ID never means one of those.
        if self.rules.numbers.places[self.stage.place].setting not in self.cast.file.settings:
            names |= {route: None for route, name in names.items() if route.row is None and name in self._exits}
        if (cut := moved.attempt.their_route) not in names:
            names[cut] = self.cast.story.row(self.stage.place, cut).obstacle
        for name in (*names.values(), self._notes.get("habit", "").removeprefix("habit:")):
            self._remember("seen", name)
        for word in ("took", "passed" if moved.checks.quarry_passed else "failed"):
            self._remember(word, names[moved.attempt.route])
        self._remember("hunter_failed", None if moved.checks.hunter_passed else names[moved.attempt.their_route])

    def _changed(self, change: ev.Changed) -> None:
        self.stage, self.gap, cause = change.after, change.gap_after, change.cause
        if isinstance(cause, ByBarrier) and cause.way == "delayed":
            self._remember("hunter_failed", self.cast.file.exit(change.before.place, cause.slot).id)
        if isinstance(cause, ByPush):
            self.has_pushed.add(cause.side)
            self.efforts[cause.side].pushed = self.efforts[cause.side].made_up = True
        if isinstance(cause, ByResort):
            self._remember("took", self.cast.file.quarry.last_resorts[cause.slot].id)
        if isinstance(cause, ByRoute | ByBarrier | ByPush | ByClock):
            return
        self.moved = change.effect.gap_change if isinstance(cause, BySpeed) else None
        self.efforts, self._notes["reply"] = {side: Effort() for side in SIDES}, ""
        if isinstance(cause, BySpeed):
            self.stage = change.before  # its line is about the stretch that has just been run
        if isinstance(cause, ByExit):
            for word in ("seen", "took", "failed" if cause.failed else "passed"):
                self._remember(word, self.cast.file.exit(change.before.place, cause.slot).id)

    def dropped_earlier(self) -> str | None:
        gone = (name for name, turn in self.dropped.items() if turn <= self.turn - 2 and name not in self.stage.held)
        return next((name for name in gone if self.rules.numbers.items[name].side == "quarry"), None)

    def nouns(self, actor: Side | None = None) -> dict[str, Noun]:
        nouns: dict[str, Noun] = {side: self.cast.side(side, self.stage.present) for side in SIDES}
        nouns["place"] = self.cast.place(self.stage.place)
        if actor:
            nouns |= {"actor": nouns[actor], "other": nouns[other(actor)]}
        return nouns

    def facts(self, actor: Side | None = None, held: Names | None = None) -> set[str]:
        stage = self.stage if held is None else self.stage._replace(held=held)
        facts = {
            f"rules:{self.rules.numbers.rules}",
            f"turn:{self.turn}",
            f"world:{self.cast.world(stage.place)}",
            *self._notes.values(),
        }
        facts |= {f"{word}:{name}" for name in stage.held for word in ("holds", "mark")} | {
            f"with:{name}" for name in stage.present
        }
        facts |= {f"dropped:{name}" for name in self.dropped if name not in stage.held}
        facts |= self._past
        holds = {
            "first_turn": self.turn == 1,
            "long_chase": self.turn >= LONG_CHASE,
            "dropped_earlier": self.dropped_earlier() is not None,
        }
        holds |= {fact: within(stage.counters[at], span) for fact, (at, span) in self._counts.items()}
        if self.rules.uses("places"):
            holds |= self._ground(stage)
        for side in SIDES:
            roles = [side, *(["actor" if side == actor else "other"] if actor else [])]
            facts |= {f"{role}.{fact}" for fact in self._about(side) for role in roles}
        if actor:
            facts.add(f"actor.{actor}")
        return facts | {fact for fact, true in holds.items() if true}

    def _ground(self, stage: Stage) -> dict[str, bool]:
        gap, moved = self.gap, self.moved
        place, lead = self.rules.numbers.places[stage.place], self.rules.lead(stage)
        far = gap > NEAR and gap >= min(FAR, 0.75 * self.rules.numbers.outrun_at)
        holds = {
            f"at:{stage.place}": True,
            f"setting:{place.setting}": True,
            "near" if gap <= NEAR else "far" if far else "middling": True,
            f"setting:{self.cast.file.places[stage.place].setting}": True,
            f"chapter:{place.chapter}": True,
            f"progress:{stage.progress}": True,
            **{fact: within(gap, span) for fact, span in self._gaps.items()},
            "on_trail": bool(place.trails),
            f"lane:{LANES[stage.lane or 0]}": stage.lane is not None,
            "faster": lead > 0,
            "slower": lead < 0,
            "cover": place.cover,
            "last_stretch": stage.progress + 1 == place.length,
        }
        if moved is not None:
            holds["widened" if moved >= 2 else "narrowed" if moved <= -2 else "steady"] = True
            holds |= {"leapt": moved >= BIG_SWING, "collapsed": moved <= -BIG_SWING}
        return holds

    def _about(self, side: Side) -> list[str]:
        cast, stage = self.cast, self.stage
        holds = {
            "you": side == cast.you,
            "plural": cast.is_many(side, stage.present),
            **dict.fromkeys(
                {cast.creature(n).pronoun for n in cast.members(side, stage.present)[:1]} & {"he", "she"}, True
            ),
            "spent": side in self.has_pushed and stage.stamina_of(side) == 0,
            "has_pushed": side in self.has_pushed,
            "injured": side in stage.injured,
            cast.body(side, stage.present) or "": True,
        }
        return [fact for fact, true in holds.items() if fact and true] + self.efforts[side].facts()
