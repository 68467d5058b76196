"""The coach's reasons and hints, in words. Every figure comes from a part of the real difference."""

from game.coach.judge import DOUBTFUL, Appraisal
from game.coach.reasons import Checking, Part, reasons
from game.narration.blocks import Block, Note, Table
from game.rules.choice import Choice
from game.rules.model import OPEN
from game.rules.previews import Crossing
from game.rules.stage import Side, Stage, for_side
from game.solver import Solution
from game.text.figures import percent, points, signed
from game.text.grammar import Noun
from game.text.words import listing
from game.views.menus import Menus

SMALL = 0.0005  # a part that would print as 0.0 points
NUDGES = {
    "own_check": "Look first at your own chance of passing.",
    "their_check": "Look at what each choice leaves them: their best reply matters more than your own roll.",
    "lead": "Think about where speed counts, and whom it favours.",
    "detour": "Think about what going another way round costs in gap.",
    "lure": "Think about what would make them give up.",
    "stamina": "Ask whether stamina will be worth more later than it is now.",
    "hunter_stamina": "Think about the hunter's stamina, and what it is worth later.",
    "held": "Ask what each item is worth for the rest of the chase, and not only now.",
    "ground": "Think about the ground ahead, and whom it suits.",
    "kit": "Think about what each way gains or costs, besides the gap.",
    "gap": "Think about what each way does to the gap.",
    "barrier": "Think about what will hold the hunter up.",
    "risk": "Weigh the chance of failing against what failing costs.",
    "crossing": "Weigh the chance of a long delay against a certain short one.",
    "hiding": "Compare what hiding would score with what running on is likely to.",
    "bonus": "Think about what +1 does to this round's roll.",
    "shot": "Think about what a hit would do to every later round.",
    "destination": "The roll is the same wherever you run. The score is not.",
}


class Adviser:
    """Speaks of the decision that the narrator has reached."""

    def __init__(self, menus: Menus, solution: Solution, appraisal: Appraisal) -> None:
        self.menus, self.rules, self.solution, self.appraisal = menus, menus.rules, solution, appraisal
        self.cast, self.state, self.side = menus.cast, appraisal.state, appraisal.side

    def name(self, choice: Choice) -> str:
        return self.menus.describe(self.state, choice)

    def parts(self, worse: Choice) -> list[Part]:
        return reasons(self.solution, self.state, self.side, self.appraisal.best, worse)

    def nudge(self, considered: Choice | None = None) -> str:
        appraisal = self.appraisal
        # Unless the player has one in mind, the choice that tempts is the best of those that really cost something.
        costly = [choice for choice in appraisal.values if appraisal.loss(choice) >= DOUBTFUL]
        worse = considered or min(costly, key=appraisal.loss, default=appraisal.runner_up)
        if worse is None or not (parts := self.parts(worse)):
            return "These choices are all worth the same."
        topic = parts[0].topic
        if topic.endswith("_check"):
            topic = "own_check" if topic == f"{self.side}_check" else "their_check"
            if topic == "own_check" and appraisal.best.push:
                return "This may be a moment to spend something on your own chance of passing."
        return ("" if costly else "Little hangs on this one. ") + NUDGES[topic]

    def explain(self, choice: Choice) -> str:
        return self.reason(choice)

    def values(self) -> Table:
        appraisal = self.appraisal
        ranked = sorted(appraisal.values, key=lambda choice: (choice != appraisal.best, appraisal.loss(choice)))
        rows = [
            (
                self.name(c),
                points(appraisal.values[c], 1),
                points(appraisal.loss(c), 1) if appraisal.loss(c) else "best",
            )
            for c in ranked
        ]
        return Table(rows, ("choice", "value", "loses"))

    def every_choice(self, considered: Choice | None = None) -> list[Block]:
        table, worse = self.values(), considered or self.appraisal.runner_up
        return [table] if worse is None else [table, Note(self.reason(worse))]

    def reason(self, worse: Choice) -> str:
        """Why the best choice beats this one."""
        loss = self.appraisal.loss(worse)
        margin = f"{points(loss, 1)} points" if loss >= SMALL else "a hair"
        verdict = f"“{self.name(self.appraisal.best)}” beats “{self.name(worse)}” by {margin}"
        parts = self.parts(worse)
        if len(parts) == 1:
            return f"{verdict}, because {self.clause(parts[0])}."
        shown = [part for part in parts if abs(part.gain) >= max(SMALL, loss / 10)]
        lines = [(part.gain, f"as {self.clause(part)}") for part in shown]
        if shown and abs(rest := loss - sum(part.gain for part in shown)) >= SMALL:
            lines.append((rest, "from smaller differences"))
        listed = (f"{'+' * (gain > 0)}{points(gain, 1)} {words}." for gain, words in lines)
        return "\n".join([verdict + (":" if shown else "."), *listed])

    def clause(self, part: Part) -> str:
        """How the better choice differs from the worse on one topic."""
        better, worse = part.better, part.worse
        quarry, hunter = (self.cast.side(side, self.state.stage.present) for side in ("quarry", "hunter"))
        match part.topic:
            case "quarry_check" | "hunter_check":
                return self._checks("quarry" if part.topic == "quarry_check" else "hunter", better, worse)
            case "lead" | "gap":
                what = "speed moves the gap" if part.topic == "lead" else "it moves the gap"
                return f"{what} by {signed(better) if better else 0}, not {signed(worse) if worse else 0}"
            case "detour":
                return self._detour(hunter, better, worse)
            case "lure":
                return f"{hunter.does('give')} up {percent(better)} of the time, not {percent(worse)}"
            case "stamina" | "hunter_stamina":
                who = quarry if part.topic == "stamina" else hunter
                return f"{who.does('have')} {better} stamina left for later, not {worse}"
            case "held":
                return self._items(better, worse)
            case "ground":
                return f"from this gap {self._ground(*better)}, and {self._ground(*worse)}"
            case "kit":
                return _either(
                    better and f"it {self._changes(better)}", worse and f"the other way {self._changes(worse)}"
                )
            case "barrier":
                return _either(better and self._barrier("it", better), worse and self._barrier("the other way", worse))
            case "risk":
                return _either(better and self._risk("it", *better), worse and self._risk("the other way", *worse))
            case "crossing":
                return f"it {_crossing(*better)}, where the other way {_crossing(*worse)}"
            case "hiding":
                chance, score, running = max(better, worse)
                hiding, going = f"hiding scores {points(score)}", f"running on is worth {points(running, 1)}"
                if better[0]:
                    return f"{hiding} and works {percent(chance)} of the time, while {going}"
                return f"{going}, while {hiding}, even when it works ({percent(chance)} of the time)"
            case "bonus":
                return f"you roll d6 {signed(better)} this round, not {signed(worse)}"
            case "shot":
                return f"a shot hits {percent(max(better, worse))} of the time, and leaves them at −2 from then on"
        return f"the roll is the same, and it scores {points(better)}, not {points(worse)}"

    def _detour(self, hunter: Noun, better: tuple[int, float], worse: tuple[int, float]) -> str:
        detour, follow = max(better, worse)
        if self.side == "hunter":
            return f"the detour adds {detour} to the gap" if better[0] else f"following saves the detour of {detour}"
        cuts = f"{hunter.name} would follow at {percent(follow)}, and {hunter.verb('do')} best to cut"
        return (
            f"{cuts}, which adds {detour} to the gap" if better[0] else f"on the other way {cuts}, which adds {detour}"
        )

    def _checks(self, side: Side, better: Checking, worse: Checking) -> str:
        def attempt(check: Checking) -> str:
            how = (
                "cutting to a " * (check.cuts and side != self.side) + check.check.kind + ", pushed" * check.check.push
            )
            return f"{percent(check.check.chance)} ({how})"

        stage = self.state.stage
        noun = self.cast.side(side, stage.present)
        subject = noun.does("pass") if side == self.side else f"{noun.owner} best reply passes"
        naturals = ", and a push makes a natural 20 likelier and a 1 rarer" * (
            better.check.chance == worse.check.chance
        )
        last = side == "quarry" and stage.progress + 1 == self.rules.numbers.places[stage.place].length
        return (
            f"{subject} at {attempt(better)}, not {attempt(worse)}{naturals}" + ", and a pass reaches the exits" * last
        )

    def _items(self, better: frozenset[str], worse: frozenset[str]) -> str:
        def named(name: str) -> str:
            item, routes = self.rules.numbers.items[name], self.rules.numbers.rules == "routes"
            facts = [f"{percent(item.worth)} of the score"] * bool(item.worth)
            facts += [f"weight {item.weight}"] * bool(item.weight and routes)
            facts += ["a lure"] * self.rules.wanted(self.state.stage, name)
            return self.cast.item(name).name + (f" ({', '.join(facts)})" if facts else "")

        kept, gone = ([named(name) for name in sorted(names)] for names in (better - worse, worse - better))
        return listing([*(f"you still have {name}" for name in kept), *(f"you go on without {name}" for name in gone)])

    def _ground(self, stage: Stage, value: float) -> str:
        rules = self.rules
        place, facts = rules.numbers.places.get(stage.place), []
        if place is None:
            facts.append("the end of the chase")
        elif place.length != 0 and place.setting == OPEN:
            facts.append(f"{place.length} turns of open ground at {signed(rules.lead(stage))} each")
        elif place.length != 0:
            ours, theirs = map(percent, rules.mean_chances(stage))
            size = "endless" if place.length is None else f"length {place.length}"
            facts.append(f"{size}, where you pass {ours} of routes to their {theirs}")
        facts += [f"it {changes}"] if (changes := self._changes(stage)) else []
        about = f" ({'; '.join(facts)})" if facts else ""
        return f"reaching {self.cast.place(stage.place).name}{about} is worth {points(value, 1)}"

    def _changes(self, after: Stage) -> str:
        before, name = self.state.stage, self.cast.thing
        changes = [f"leaves your stamina at {after.stamina}"] * (after.stamina != before.stamina)
        for verb, names in (
            ("gains", after.held - before.held),
            ("loses", before.held - after.held),
            ("brings in", after.present - before.present),
            ("leaves behind", before.present - after.present),
        ):
            changes += [f"{verb} {listing(name(each).name for each in sorted(names))}"] * bool(names)
        return listing(changes)

    def _barrier(self, way: str, crossing: Crossing) -> str:
        stopped, delay, around = 1 - crossing.check.chance, crossing.cost, crossing.barrier.around
        unless = "" if around is None else f", unless they go round for {around}"
        return f"{way} has a barrier that adds {delay} to the gap {percent(stopped)} of the time{unless}"

    def _risk(self, way: str, failing: float, value: float) -> str:
        return f"{way} fails {percent(failing)} of the time, leaving {points(for_side(self.side, value), 1)} points"


def _either(one: str | None, another: str | None) -> str:
    return ", and ".join(filter(None, (one, another)))


def _crossing(chance: float, cost: int, clean: float, delayed: float) -> str:
    """The values are the hunter's."""
    if not chance:
        return f"adds {cost} to the gap for certain (leaving {points(delayed, 1)} points)"
    passing = f"adds nothing {percent(chance)} of the time (leaving {points(clean, 1)} points)"
    return f"{passing} and {cost} otherwise (leaving {points(delayed, 1)})"
