"""What has happened so far, as the conditions and nouns that a line of prose can use."""

from dataclasses import dataclass

from game.rules import Routes, Rules
from game.rules.events import Checked
from game.rules.model import SIDES, Side, Stage, other
from game.scenario.lines import lines_of
from game.scenario.schema import RowTable
from game.story.cast import Cast
from game.story.grammar import Noun

NEAR, FAR, BIG_SWING, LONG_CHASE = 6, 25, 7, 10


@dataclass
class Attempt:
    """One side's part in the latest turn."""

    row: RowTable | None = None
    pushed: bool = False
    hard: bool = False
    check: Checked | None = None
    passed_before: bool | None = None

    def facts(self) -> list[str]:
        holds = {"pushed": self.pushed, "hard": self.hard}
        if check := self.check:
            margin = check.die + check.modifier - check.difficulty
            holds |= {
                "passed" if check.passed else "failed": True,
                "narrowly": 0 <= margin <= 1 if check.passed else -2 <= margin < 0,
                "easily": check.passed and margin >= 7,
                "badly": not check.passed and margin <= -6,
                "natural": check.die in (1, 20),
                "again": check.passed == self.passed_before,
            }
        return [fact for fact, true in holds.items() if true]

    def take(self, row: RowTable | None, pushed: bool = False, hard: bool = False) -> "Attempt":
        return Attempt(row, pushed, hard, None, self.check.passed if self.check else None)


class Situation:
    def __init__(self, rules: Rules, cast: Cast) -> None:
        self.rules, self.cast = rules, cast
        self.stage: Stage = rules.scenario.start
        self.turn = self.gap = 0
        self.moved: int | None = None
        self.attempts = {side: Attempt() for side in SIDES}
        self.has_pushed: set[Side] = set()
        self.dropped: dict[str, int] = {}  # by item: the turn
        self.visited: set[str] = set()  # as conditions
        self._asked = {when.removeprefix("not ") for _, line in lines_of(cast.file) for when in line.when}
        self.notes: dict[str, str] = {}  # conditions that stand until replaced, by topic

    def visit(self, place: str) -> None:
        # Only the visits that some line asks about are kept, or a long chase would slow with every place.
        self.visited |= {f"visited:{place}"} & self._asked

    def forget_attempts(self) -> None:
        self.attempts = {side: Attempt() for side in SIDES}
        self.notes.pop("reply", None)

    def dropped_earlier(self) -> str | None:
        gone = (name for name, turn in self.dropped.items() if turn <= self.turn - 2 and name not in self.stage.held)
        return next((name for name in gone if self.rules.scenario.items[name].side == "quarry"), None)

    def nouns(self, actor: Side | None = None) -> dict[str, Noun]:
        nouns: dict[str, Noun] = {side: self.cast.side(side, self.stage.present) for side in SIDES}
        nouns["place"] = self.cast.place(self.stage.place)
        if actor:
            nouns |= {"actor": nouns[actor], "other": nouns[other(actor)]}
        return nouns

    def facts(self, actor: Side | None = None) -> set[str]:
        stage = self.stage
        facts = {f"rules:{self.rules.scenario.rules}", f"turn:{self.turn}", *self.notes.values()}
        facts |= {f"holds:{name}" for name in stage.held} | {f"with:{name}" for name in stage.present}
        facts |= {f"dropped:{name}" for name in self.dropped if name not in stage.held}
        facts |= self.visited
        holds = {
            "first_turn": self.turn == 1,
            "long_chase": self.turn >= LONG_CHASE,
            "dropped_earlier": self.dropped_earlier() is not None,
        }
        if isinstance(self.rules, Routes):
            holds |= self._ground(self.rules)
        for side in SIDES:
            roles = [side, *(["actor" if side == actor else "other"] if actor else [])]
            facts |= {f"{role}.{fact}" for fact in self._about(side) for role in roles}
        if actor:
            facts.add(f"actor.{actor}")
        return facts | {fact for fact, true in holds.items() if true}

    def _ground(self, rules: Routes) -> dict[str, bool]:
        stage, gap, moved = self.stage, self.gap, self.moved
        place, lead = rules.scenario.places[stage.place], rules.lead(stage)
        far = gap > NEAR and gap >= min(FAR, 0.75 * rules.scenario.outrun_at)
        holds = {
            f"at:{stage.place}": True,
            f"setting:{place.setting}": True,
            "near" if gap <= NEAR else "far" if far else "middling": True,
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
            "spent": side in self.has_pushed and stage.stamina_of(side) == 0,
            "injured": side in stage.injured,
            cast.body(side, stage.present) or "": True,
        }
        return [fact for fact, true in holds.items() if fact and true] + self.attempts[side].facts()
