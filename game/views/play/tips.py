"""Each part of the rules is explained in a line, when it first matters, and one at a time."""

from game.narration.motives import moves_at
from game.rules.choice import PUSH
from game.rules.state import Decision, State
from game.scenario.library import TUTORIAL
from game.screen.blocks import Block, Menu, Note
from game.text.messages import N_, _
from game.views.play.menus import Menus

# In the order that they are taught. The second of a pair is for where there are buttons.
TIPS: dict[str, tuple[str, ...]] = {
    "route": (
        N_("Type a number or a word. Each way shows the likely gap, but a 1 or a 20 can do more. At 0 you are caught."),
        N_("Each way shows the likely gap, but a 1 or a 20 can do more. At 0 you are caught."),
    ),
    "reply": (
        N_("Type a number or a word. Each way shows the likely gap, but a 1 or a 20 can do more. Close it to win."),
        N_("Each way shows the likely gap, but a 1 or a 20 can do more. Close it to win."),
    ),
    "trail": (
        N_(
            "Type a number or a word. Each way shows the gap that your roll would leave. "
            "Their roll decides between two figures, and one in brackets is unlikely."
        ),
        N_(
            "Each way shows the gap that your roll would leave. "
            "Their roll decides between two figures, and one in brackets is unlikely."
        ),
    ),
    "bare": (N_("Type a number or a word. At a gap of 0 the quarry is caught."),),
    "their results": (N_("Of two gaps, the wider is if the quarry passes. Close it to win."),),
    "late push": (N_("A push buys the pass: 1 stamina for each 4 that you missed by. A roll of 1 cannot be bought."),),
    "lanes": (
        N_("Each turn you can move one lane over. Steer for a LANDMARK that you want."),
        N_("Each turn you can move one lane over. Tap anything ahead to see what hangs on it."),
    ),
    "results": (N_("Of two gaps, the narrower is if the hunter passes too. At 0 you are caught."),),
    "cornered": (N_("Cornered is a gap of 0 with a last resort left: give something up, or give in."),),
    "their cornered": (N_("Cornered is a gap of 0, but with a last resort by which the quarry may escape."),),
    "away": (N_("Away is a gap so wide that the quarry gets clear, which ends the story."),),
    "away for now": (N_("Away is a gap so wide that the quarry gets clear for now. The story goes on."),),
    "quarry's lane": (N_("The quarry picks the lane, marked ●. You can follow, or cut by one beside it."),),
    "habit": (N_("A habit binds them, so you can count on it. `x habits` lists theirs."),),
    "signs": (N_("In the lanes, × is blocked, ? may yet change, and (brackets) are out of reach."), ""),
    "push": (
        N_("`1 push` spends 1 stamina to roll two d20s and keep the higher."),
        N_("A push spends 1 stamina to roll two d20s and keep the higher."),
    ),
    "drop": (N_("`1 drop {item}` lets it go as you run."), N_("You can drop something as you run.")),
    "cut": (N_("A cut takes another route than the quarry's, and adds {detour} to the gap."),),
    "quick drop": (N_("Dropping something gives +1 on this round's roll. The higher roll wins."),),
    "sums": (N_("`x 2` says more about a route, and `dice` shows all the sums."),),
    "bar": (
        N_("In the bar at the foot, ▶ is the hunter and ● the quarry. Then come your progress and stamina."),
        N_("The track at the top shows the gap, your progress through this place, and your stamina."),
    ),
    "break": (
        N_(
            "A natural 20, or the other side's natural 1, is a break: a hunter closes by 2d6, and a quarry in cover "
            "may hide."
        ),
    ),
    "watch": (N_("Under the save rule the hunter has nothing to decide, and can only watch the die."),),
}


class Tips:
    def __init__(self, menus: Menus) -> None:
        self.menus, self.rules, self.cast = menus, menus.rules, menus.cast
        self.given: set[str] = set()

    def about(self, *topics: str, item: str = "", detour: int | None = None) -> list[Block]:
        """The first that is new."""
        if (topic := next((each for each in topics if each not in self.given), None)) is None:
            return []
        self.given.add(topic)
        words = [each and _(each, item=item, detour=detour) for each in TIPS[topic]]
        return [Note(words[0], words[-1], topic)]

    def for_decision(self, state: State, decision: Decision, menu: Menu) -> list[Block]:
        choices, running, on_trail = decision.choices, decision.topic == "route", state.stage.trail is not None
        item = next((choice.item for choice in choices if choice.item is not None), None)
        moves = moves_at(self.rules, state) if running else []
        replies = filter(None, (self.menus.foretold(state, each) for each in choices[: len(moves)]))
        ahead = self.rules.ahead(state.stage) if decision.topic in ("route", "reply") else []
        # Only on a trail does a menu show every result.
        attempts = [reply for move in moves for reply in move.replies] or state.replies if ahead else []
        results = [each for attempt in attempts for each in self.rules.results(attempt, state.gap)]
        goes_on = bool(ahead) and "outrun" in self.rules.numbers.instead(state.stage.place)
        due = {
            "bare": self.menus.voice.is_bare and decision.topic in ("route", "reply"),
            "trail": bool(ahead) and not self.menus.voice.is_bare,
            "route": running and not (on_trail or self.menus.voice.is_bare),
            "reply": decision.topic == "reply" and not (on_trail or self.menus.voice.is_bare),
            "late push": PUSH in choices,
            "their cornered" if decision.side == "hunter" else "cornered": any(each.has_resort for each in results),
            "away for now" if goes_on else "away": any(each.ending == "outrun" for each in results),
            "lanes": running and on_trail and len(ahead) > 1,
            "quarry's lane": on_trail and decision.topic == "reply",
            "results": on_trail and running,
            "their results": on_trail and decision.topic == "reply",
            "habit": any(move.habit is not None for move in moves),
            "signs": on_trail and any(lane.can_change or lane.route.blocked for each in ahead for lane in each),
            "push": any(choice.push for choice in choices),
            "drop": running and bool(menu.drops),
            "cut": any(choice.verb == "cut" for choice in choices) or any(each.detour is not None for each in replies),
            "quick drop": decision.topic in ("drop", "hunter_drop"),
            "sums": running and not self.menus.voice.is_bare,
            "bar": running and self.cast.story.identity == TUTORIAL,
        }
        word = "" if item is None else self.cast.item(item).bare.rpartition(" ")[2]
        place = self.cast.story.numbers.places.get(state.stage.place)
        return self.about(*(topic for topic, is_due in due.items() if is_due), item=word, detour=place and place.detour)
