"""The principles of play: what a mistake's habit is called, what cures it, and where it can be practised."""

from typing import Literal, NamedTuple

from game.coach.judge import Appraisal
from game.coach.lines import Line
from game.coach.motifs import motifs, prize
from game.rules.choice import Choice
from game.rules.stage import Side
from game.text.messages import N_

DEALT, TRAILS = ("rooftops", "high_pass", "night_fen"), ("forest_escape", "the_hunt", "cold_wake")
MIXED = ("forest_escape", "rooftops", "the_hunt")
Vary = Literal["gap", "lane", "stamina"]


class Lesson(NamedTuple):
    title: str
    habit: str  # the mistake that it cures
    principle: str
    motifs: tuple[str, ...]  # one of which favours the answer that it teaches
    topics: tuple[str, ...] = ("route",)
    stories: tuple[str, ...] = MIXED
    side: Side = "quarry"
    vary: tuple[Vary, ...] = ("gap", "stamina")  # what may differ in the other position of a pair
    is_behind: bool | None = None  # whether its own position has the narrower gap


COURSE = {
    "chance": Lesson(
        N_("Reading a turn"),
        N_("taking a route that you will probably fail"),
        N_(
            "Each route shows where a pass and a fail would leave the gap. "
            "Start with your own chance, and with where a fail would leave you."
        ),
        ("surer", "capture_now", "cornered_now"),
    ),
    "reply": Lesson(
        N_("Their chance counts too"),
        N_("looking only at your own chance"),
        N_("Their fail is worth as much to you as your pass. Look for the route that leaves them a hard roll."),
        ("harder",),
    ),
    "speed": Lesson(
        N_("What ground is worth"),
        N_("giving away ground"),
        N_(
            "With them close, 1 of gap is worth 2 to 4 points. "
            "With half the limit in hand it is worth about 1, and near the limit nothing. "
            "Guess it, and then type `worth`."
        ),
        ("ground",),
    ),
    "push": Lesson(
        N_("Push an even chance"),
        N_("saving stamina when it was needed"),
        N_(
            "Where the dice are dealt, a push turns 50% into 75%, but adds only 5 to 95%. "
            "Spend it on a middling chance with much hanging on it."
        ),
        ("surer",),
        stories=DEALT,
    ),
    "stamina": Lesson(
        N_("Keep something back"),
        N_("pushing when little hangs on it"),
        N_(
            "A point of stamina is worth about 3 of gap, and more if it is your last or a way ahead needs it. "
            "Keep it unless it buys more than that."
        ),
        ("stamina",),
        ("route", "push"),
    ),
    "prize": Lesson(
        N_("Buy prizes with spare ground"),
        N_("running past a prize that you could afford"),
        N_(
            "Gap scores nothing. A prize is worth its share of the score times your chance of getting away, so buy "
            "it when the gap is wide."
        ),
        ("prize",),
        is_behind=False,
    ),
    "price": Lesson(
        N_("Leave the prize when they are close"),
        N_("paying ground that you could not spare"),
        N_(
            "When the gap is narrow, each 1 of it is worth several points, and a prize is worth nothing if you are "
            "caught."
        ),
        ("ground", "capture_now", "cornered_now"),
        is_behind=True,
    ),
    "risk": Lesson(
        N_("Guard what you have"),
        N_("risking what you came for"),
        N_(
            "Multiply what a fail would cost by the chance of it. "
            "When you are ahead, ground is cheap and a loss is for good."
        ),
        ("keeps",),
        stories=DEALT,
        is_behind=False,
    ),
    "drop": Lesson(
        N_("What to let go"),
        N_("misjudging what an item is worth"),
        N_(
            "An item costs score only if you get away, so it is cheap when you probably will not. Before that, keep it."
        ),
        ("lure", "sheds", "harder"),
        stories=DEALT,
        is_behind=True,
    ),
    "hide": Lesson(
        N_("When to hide"),
        N_("misjudging when to hide"),
        N_(
            "A try at hiding costs nothing, so its chance does not come into it. "
            "Hide when that ending is worth more than running on."
        ),
        (),
        ("hide",),
        DEALT[::-1],
        is_behind=True,
    ),
    "fork": Lesson(
        N_("Choosing a road"),
        N_("misjudging a fork"),
        N_(
            "Weigh a fork as you would a route. With a narrow gap take the way that widens it, and with a wide one "
            "the way that scores."
        ),
        (),
        ("exit",),
    ),
    "trap": Lesson(
        N_("Lead them into trouble"),
        N_("overlooking what their fail would cost them"),
        N_(
            "Some routes hurt a hunter who fails there, for the rest of the chase. "
            "They must risk it or pay the detour, and either is your gain."
        ),
        ("trap", "hinders"),
        stories=("forest_escape", "moor_coach", "the_hunt"),
    ),
    "hunt": Lesson(
        N_("Follow or cut"),
        N_("misjudging when to cut"),
        N_(
            "As the hunter, cut when your better chance makes up for the detour, or when a fail behind them would "
            "cost you something that lasts."
        ),
        (),
        ("reply",),
        TRAILS[::-1],
        "hunter",
    ),
    "gamble": Lesson(
        N_("Gamble when behind"),
        N_("playing safe when you needed ground"),
        N_(
            "When they are close, the safe route only loses slowly. "
            "Take the big gain, even at the risk of what you carry."
        ),
        ("ground",),
        stories=DEALT,
        is_behind=True,
    ),
    "lanes": Lesson(
        N_("Steer for what is ahead"),
        N_("taking a lane that leads away from what you needed"),
        N_(
            "From a side lane you cannot reach the far one. "
            "Pick what you want from the trail first, and then the route that keeps it in reach."
        ),
        ("lane",),
        stories=TRAILS,
        vary=("gap", "lane", "stamina"),
    ),
    "habit": Lesson(
        N_("Use their habits"),
        N_("missing a chance to set a trap"),
        N_(
            "A hunter that must follow can be led anywhere. "
            "It can pay to let them close, if that brings them after you into a trap."
        ),
        ("trap_ahead", "trap"),
        stories=("forest_escape", "first_run"),  # a hunter whom the player plays has no habits
        vary=("gap", "lane"),
    ),
    "late_push": Lesson(
        N_("Push when it buys enough"),
        N_("misjudging a push after the roll"),
        N_(
            "On a trail you see both results before you pay. "
            "Push to escape capture or to win a prize, and not for ground that you can spare."
        ),
        (),
        ("push",),
        TRAILS,
        is_behind=True,
    ),
}
_BY_TOPIC = {"exit": "fork", "hide": "hide", "opening": "hide", "push": "late_push", "open": "drop", "reply": "hunt"}
_BY_MOTIF = {
    "surer": "chance", "harder": "reply", "ground": "speed", "stamina": "stamina", "prize": "prize", "keeps": "risk",
    "lure": "drop", "sheds": "drop", "trap": "trap", "hinders": "trap", "lane": "lanes", "trap_ahead": "habit",
    "capture_now": "chance", "cornered_now": "chance", "prize_ahead": "lanes", "ground_ahead": "lanes",
}  # fmt: skip


def lesson_of(appraisal: Appraisal, choice: Choice) -> str | None:
    """The principle that a mistake went against."""
    best, made = Line(appraisal, appraisal.best), Line(appraisal, choice)
    if appraisal.topic != "route":
        return _BY_TOPIC.get(appraisal.topic)
    if appraisal.best.push and appraisal.best.plain == choice.plain:
        return "push"
    key = next((_BY_MOTIF[each.name] for each in motifs(best, made) if each.name in _BY_MOTIF), None)
    return "price" if key in ("speed", "chance") and prize(made, best) else key
