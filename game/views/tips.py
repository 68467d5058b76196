"""Each part of the rules is explained in a line, the first time that it comes up."""

from game.rules import Routes, Rules
from game.rules.state import Decision, State
from game.story.blocks import Block, Note
from game.story.cast import Cast
from game.story.motives import prospects

TIPS = {
    "route": "Type a route's number, or a word from it. Pass, and you gain ground.",
    "reply": "Type a number or a word. Pass, and you gain ground; close the gap to win.",
    "push": "`1 push` spends 1 stamina to roll two d20s and keep the higher.",
    "drop": "`1 drop {item}` lets it go as you run.",
    "cut": "A cut takes another route than the quarry's, and adds {detour} to the gap.",
    "they cut": "`cut` is their chance if they take another route, for {detour} more gap.",
    "speed": "`speed` is what the difference in speed does to the gap there.",
    "twins": "Two routes may pass the same obstacle. They are still separate routes.",
    "quick drop": "Dropping something gives +1 on this round's roll. The higher roll wins.",
    "break": "A side's natural 20, or the other side's natural 1, is a break. With one, a quarry in cover may try to "
    "hide, and a hunter closes by 2d6 even if it failed.",
    "watch": "Under the save rule the hunter has nothing to decide, and can only watch the die.",
}


class Tips:
    def __init__(self, rules: Rules, cast: Cast) -> None:
        self.rules, self.cast = rules, cast
        self._given: set[str] = set()

    def about(self, *topics: str, item: str = "") -> list[Block]:
        new = [topic for topic in topics if topic not in self._given]
        self._given.update(new)
        lines = (TIPS[topic].format(item=item, detour=self.rules.scenario.detour) for topic in new)
        return [Note("\n".join(lines))] if new else []

    def for_decision(self, state: State, decision: Decision) -> list[Block]:
        choices, running = decision.choices, state.phase == "route"
        item = next((choice.item for choice in choices if choice.item is not None), None)
        ways = prospects(self.rules, state) if isinstance(self.rules, Routes) and state.routes else []
        cuts = any(choice.verb == "cut" for choice in choices)
        settled = bool(self._given)  # the first decision has enough to explain already
        rows = {id(self.cast.row(state.stage.place, die)) for die in state.routes}
        due = {
            "route": running,
            "reply": state.phase == "reply",
            "push": any(choice.push for choice in choices),
            "drop": running and item is not None,
            "cut": cuts,
            "they cut": running and self.rules.scenario.detour is not None,
            "speed": state.phase == "open" or (running and any(way.lead for way in ways)),
            "twins": settled and (running or cuts) and len(rows) < 3,
            "quick drop": state.phase in ("drop", "hunter_drop"),
        }
        word = "" if item is None else self.cast.item(item).bare.rpartition(" ")[2]
        return self.about(*(topic for topic, is_due in due.items() if is_due), item=word)
