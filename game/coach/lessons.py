"""The principles of play: what a mistake's habit is called, what cures it, and where it can be practised."""

from itertools import product
from typing import NamedTuple

from game.coach.judge import DOUBTFUL, NOISE, Appraisal
from game.coach.reasons import Part
from game.rules.choice import Choice
from game.rules.stage import Side


class Lesson(NamedTuple):
    title: str
    habit: str  # the mistake that it cures
    principle: str
    nudge: str
    story: str = "forest_escape"
    side: Side = "quarry"


COURSE = {
    "chance": Lesson(
        "Reading a turn",
        "taking a route that you will probably fail",
        "Passing instead of failing is worth about 7 of gap, and makes progress too. So start with your own chance: "
        "every 15 in 100 is worth 1 of gap.",
        "Here your own chance of passing counts for most. Look at that first.",
    ),
    "reply": Lesson(
        "Their chance counts too",
        "looking only at your own chance",
        "Their fail is worth as much to you as your pass. Look for the route that is much harder for them than for "
        "you, and then at `cut`: they can go another way, for the price of the detour.",
        "Look at what each route leaves them: their best reply matters as much as your own roll.",
    ),
    "speed": Lesson(
        "Easy ground",
        "forgetting what speed does",
        "On the easiest routes speed counts, whoever passes. Against a faster hunter, 3 of gap lost to speed is as bad "
        "as 45 off your chance.",
        "Look at where speed counts, and whom it favours.",
    ),
    "push": Lesson(
        "Push an even chance",
        "saving stamina when it was needed",
        "A push turns 50% into 75%, but adds only 5 to 95%. Spend it on a middling chance with much hanging on it, and "
        "do not carry it to the end.",
        "Ask what a push would add here, and how much hangs on this one roll.",
    ),
    "stamina": Lesson(
        "Keep something back",
        "pushing when little hangs on it",
        "A push that adds little now would add a great deal later. Keep it while your chance is good already, or when "
        "a way ahead will need it.",
        "Ask whether stamina will be worth more later than it is now.",
    ),
    "prize": Lesson(
        "Buy prizes with spare ground",
        "running past a prize that you could afford",
        "Gap scores nothing. When it is wide, each 1 of it is worth under a point, and a prize is worth many.",
        "Look at what a pass would win, and ask whether you can spare the ground for it.",
    ),
    "price": Lesson(
        "Leave the prize when they are close",
        "paying ground that you could not spare",
        "When the gap is narrow, each 1 of it is worth several points, and a prize is worth nothing if you are caught.",
        "Look at what each route costs even when it works, and at how narrow the gap is.",
    ),
    "risk": Lesson(
        "Guard what you have",
        "risking what you came for",
        "Multiply what a fail would cost by the chance of it. When you are ahead, "
        "ground is cheap and a loss is for good.",
        "Look at what a fail would cost, and multiply by the chance of it.",
    ),
    "drop": Lesson(
        "What to let go",
        "misjudging what an item is worth",
        "An item costs score only if you get away, so it is cheap when you probably will not. Before that, keep it, "
        "and most of all if a way ahead needs it.",
        "Ask whether, at this gap, you need what a drop would buy, and what the item is worth if you keep it.",
    ),
    "hide": Lesson(
        "When to hide",
        "misjudging when to hide",
        "A try at hiding costs nothing, so its chance does not come into it. Hide when that ending is worth more than "
        "running on: when they are close, or the way is long.",
        "Compare what hiding would get you with what running on would probably bring.",
        story="night_fen",
    ),
    "fork": Lesson(
        "Choosing a road",
        "misjudging a fork",
        "Weigh a fork as you would a route: what it can lead to, what it costs in ground, and what a fail would cost. "
        "With a narrow gap take the way that widens it, and with a wide one the way that scores.",
        "Think about where each way can lead, and what it costs to get there.",
    ),
    "trap": Lesson(
        "Lead them into trouble",
        "overlooking what their fail would cost them",
        "Some routes hurt a hunter who fails there, for the rest of the chase. They must risk it or pay the detour, "
        "and either is your gain.",
        "Look at what the hunter stands to lose on each route.",
        story="the_hunt",
    ),
    "hunt": Lesson(
        "Follow or cut",
        "misjudging when to cut",
        "As the hunter, cut when 7 times your gain in chance is more than the detour, or when a fail behind them would "
        "cost you something that lasts.",
        "Compare your chance on each way. Each 1 of a cut's detour needs about 15% more to pay for it.",
        story="the_hunt",
        side="hunter",
    ),
    "gamble": Lesson(
        "Gamble when behind",
        "playing safe when you needed ground",
        "When they are close, the safe route only loses slowly. Take the big gain, even at the risk of what you carry: "
        "it is worth nothing if you are caught.",
        "Look at which route could win the most ground, and ask how much you need it.",
    ),
}
# The quick and save rules have no lessons, but their mistakes have names.
OTHERS = {
    "round": Lesson(
        "",
        "misjudging a drop",
        "A drop is +1 on one roll. It is worth most when the rolls are close, and the item cheap.",
        "Weigh +1 on this roll against having the item later.",
    ),
    "shot": Lesson(
        "",
        "misjudging a shot",
        "A hit slows them in every later round, and a miss costs nothing.",
        "Think about what a hit would do to every later round.",
    ),
    "flight": Lesson(
        "",
        "running for less",
        "The roll is the same wherever you run. The score is not.",
        "The roll is the same wherever you run. The score is not.",
    ),
    "barrier": Lesson(
        "",
        "misjudging a barrier",
        "Multiply the delay by the chance of failing, and compare that with going round.",
        "Weigh the chance of a long delay against a certain short one.",
    ),
}
LESSONS = COURSE | OTHERS
_BY_DECISION = {
    "exit": "fork", "hide": "hide", "opening": "hide", "barrier": "barrier", "flee": "flight", "drop": "round",
    "hunter_drop": "round", "shoot": "shot", "hunter_shoot": "shot", "open": "drop",
}  # fmt: skip


def lesson_of(appraisal: Appraisal, part: Part) -> str:
    """The principle behind the part that decides between two choices."""
    if appraisal.topic in _BY_DECISION:
        return _BY_DECISION[appraisal.topic]
    if part.topic == "stamina":
        return "stamina"
    if appraisal.side == "hunter":
        return "push" if part.topic == "reply" and part.better.hunter.push and not part.worse.hunter.push else "hunt"
    if part.topic == "check":
        return "push" if part.better.push and not part.worse.push else "chance"
    if part.topic in ("pass", "pass_gap"):
        return "price" if part.better is None else "prize" if part.topic == "pass" else "gamble"
    return {"reply": "reply", "lead": "speed", "fail": "risk", "fail_gap": "risk", "trap": "trap"}.get(
        part.topic, "drop"
    )


def at_stake(appraisal: Appraisal) -> tuple[Choice, Choice] | None:
    """The two choices that a position turns on: a right one, and the best of those that tempt and cost something."""
    loss, choices = appraisal.loss, list(appraisal.values)
    plain = [choice for choice in choices if not (choice.push or (choice.item is not None and choice.slot is not None))]
    as_good = (choice for choice in plain if choice.slot == appraisal.best.slot and loss(choice) < DOUBTFUL / 4)
    better = min(as_good, key=loss, default=appraisal.best)
    # A wrong route tempts more than a wrong trick, even where the trick would cost more.
    for among, least in product((plain, choices), (DOUBTFUL, DOUBTFUL / 4)):
        if worse := [choice for choice in among if loss(choice) >= max(least, loss(better) + NOISE)]:
            return better, min(worse, key=loss)
    return (appraisal.best, appraisal.runner_up) if appraisal.runner_up else None
