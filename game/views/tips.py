"""Each part of the rules is explained in a line, the first time that it comes up."""

from game.narration.blocks import Block, Menu, Note
from game.narration.cast import Cast
from game.narration.motives import moves_at
from game.rules.state import Decision, State
from game.scenario.library import TUTORIAL

TIPS = {
    "route": "Type a route's number, or a word from it. Pass, and you gain ground.",
    "reply": "Type a number or a word. Pass, and you gain ground; close the gap to win.",
    "push": "`1 push` spends 1 stamina to roll two d20s and keep the higher.",
    "drop": "`1 drop {item}` lets it go as you run.",
    "cut": "A cut takes another route than the quarry's, and adds {detour} to the gap.",
    "they cut": "`cut` is the hunter's chance by another route, which costs it {detour} of gap.",
    "speed": "`speed` is what the difference in speed does to the gap there.",
    "twins": "Two routes may pass the same obstacle. They are still separate routes.",
    "quick drop": "Dropping something gives +1 on this round's roll. The higher roll wins.",
    "stakes": "The line under a route says what else it wins or risks. Pay gap for a prize only if you can spare it.",
    "bar": "In a terminal, the bar at the foot shows the gap (▶ is the hunter, ● the quarry, │ clear away), the place "
    "with a ■ for each progress made, a ● for each stamina left, and what you hold.",
    "break": "A side's natural 20, or the other side's natural 1, is a break. With one, a hunter closes by 2d6 even "
    "if it failed{hiding}.",
    "watch": "Under the save rule the hunter has nothing to decide, and can only watch the die.",
}


class Tips:
    def __init__(self, cast: Cast) -> None:
        self.rules, self.cast = cast.story.rules, cast
        has_cover = any(place.cover and place.has_routes for place in self.rules.numbers.places.values())
        self._hiding = ", and a quarry in cover may try to hide" * has_cover
        self._given: set[str] = set()

    def about(self, *topics: str, item: str = "", detour: int | None = None) -> list[Block]:
        new = [topic for topic in topics if topic not in self._given]
        self._given.update(new)
        return (
            [Note("\n".join(TIPS[topic].format(item=item, detour=detour, hiding=self._hiding) for topic in new))]
            if new
            else []
        )

    def for_decision(self, state: State, decision: Decision, menu: Menu) -> list[Block]:
        choices, running = decision.choices, decision.topic == "route"
        item = next((choice.item for choice in choices if choice.item is not None), None)
        moves = moves_at(self.rules, state) if running else []
        cuts = any(choice.verb == "cut" for choice in choices)
        settled = bool(self._given)  # the first decision has enough to explain already
        rows = {id(self.cast.row(state.stage.place, route)) for route in state.routes}
        due = {
            "route": running,
            "reply": decision.topic == "reply",
            "push": any(choice.push for choice in choices),
            "drop": running and item is not None,
            "cut": cuts,
            "they cut": any(move.cuts for move in moves),
            "speed": decision.topic == "open" or any(move.lead for move in moves),
            "twins": settled and (running or cuts) and len(rows) < 3,
            "quick drop": decision.topic in ("drop", "hunter_drop"),
            "bar": settled and running and self.cast.story.origin == TUTORIAL,
            "stakes": running and any(option.details for option in menu.options),
        }
        word = "" if item is None else self.cast.item(item).bare.rpartition(" ")[2]
        place = self.cast.story.numbers.places.get(state.stage.place)
        return self.about(*(topic for topic, is_due in due.items() if is_due), item=word, detour=place and place.detour)
