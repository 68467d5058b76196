"""Answers to `look`, `status`, `inventory`, `rules` and `about`. None of them changes the story."""

from game import __version__
from game.narration.blocks import Block, Note, Option, Passage
from game.narration.cast import Cast
from game.rules.model import NO_BONUS
from game.rules.previews import Bonuses, Dex, Distance, Move
from game.rules.stage import SIDES, Stage
from game.rules.state import State
from game.rules.turn import Attempt
from game.text.figures import percent, points, signed
from game.text.safe import one_line
from game.text.words import capital, listing
from game.views.menus import Menus
from game.views.position import held_in_words, is_quiet, position_in_words
from game.views.stakes import Stakes, bonus_words, has_a_score

RULES = {
    "routes": (
        "The gap is the distance between the sides. At 0 the quarry is caught; at {outrun_at} it has usually outrun "
        "the hunter.\n\nEach turn three d20s give three routes, and the number is the difficulty. The quarry picks one "
        "and the hunter follows{cut}. Each rolls d20 + modifier, and the quarry adds 2 for choosing the ground. The "
        "quarry's pass adds a d6 to the gap and its fail takes one away; the hunter's do the opposite. On the easiest "
        "routes, and on open ground, the difference in speed counts too.\n\nA natural 20, or the other side's natural "
        "1, is a break: the quarry may try to hide, and the hunter closes by 2d6. Each pass of the quarry's is 1 "
        "progress towards the place's exits."
    ),
    "quick": (
        "Each round both sides may drop something for +1, then roll d6 + chase bonus. If the hunter is higher, the "
        "quarry is caught. If the quarry is higher, the hunter rolls morale and may give up; if it does not, the "
        "quarry tries to hide. On a tie, either side may shoot, and a hit leaves a chase bonus of −2 at best."
    ),
    "save": (
        "The quarry chooses somewhere to run to and rolls one d20. On its dex or under it arrives; otherwise it is "
        "caught."
    ),
}
SCORE = (
    "The quarry scores 0 if caught, and otherwise what the ending is worth, less a share for each item of worth that "
    "it lacks. The hunter scores the rest of 100."
)


def rules_text(menus: Menus, state: State) -> list[Block]:
    numbers = menus.story.numbers
    detour = numbers.places[state.stage.place].detour if state.stage.place in numbers.places else None
    cut = "" if detour is None else f", or cuts by another, which adds {detour} to the gap"
    return [Note(RULES[numbers.rules].format(outrun_at=numbers.outrun_at, cut=cut)), Note(SCORE)]


def look(menus: Menus, state: State) -> list[Block]:
    voice, file = menus.voice, menus.cast.file
    has_places = isinstance(menus.rules.standing(state), Distance)
    told = voice.read(file.places[state.stage.place].description if has_places else file.intro)
    return [*[Passage(told, marked=voice.marked)] * bool(told), Note(position_in_words(menus.cast, state))]


def status(menus: Menus, state: State) -> list[Block]:
    cast, standing = menus.cast, menus.rules.standing(state)
    parts = [position_in_words(cast, state), *held_in_words(cast, state)]
    if isinstance(standing, Distance) and not is_quiet(cast, state):
        parts.append(f"Where speed counts, it moves the gap by {signed(standing.lead)} a turn.")
    return [Note(" ".join(parts))]


def inventory(menus: Menus, state: State) -> list[Block]:
    cast, stage, sides = menus.cast, state.stage, [menus.cast.you] if menus.cast.you else SIDES
    held = [
        name for side in sides for name in (*cast.story.numbers.items_of(side, stage.held), *cast.marks(side, stage))
    ]
    return [Note("\n".join(item_facts(cast, stage, name) for name in held) or "You hold nothing.")]


def score(menus: Menus, state: State) -> list[Block]:
    numbers = menus.story.numbers
    if not has_a_score(numbers):
        return [Note("There is no score to keep in this story: the quarry gets away, or is caught.")]
    lacking = [n for n, item in numbers.items.items() if item.worth and n not in state.stage.held]
    kept = points(1 - sum(numbers.items[name].worth for name in lacking))
    return [
        Note(
            "The score is settled at the end. With what the quarry now has, "
            f"it would get {kept}% of what its ending is worth."
        )
    ]


def about(menus: Menus, state: State) -> list[Block]:
    file = menus.story.file
    facts = [
        f"by {file.author}" * bool(file.author),
        f"version {file.version}" * bool(file.version),
        f"licence: {file.licence}" * bool(file.licence),
    ]
    lines = [
        ", ".join(filter(None, [menus.story.title, *facts])) + ".",
        file.blurb,
        f"Played in chase-game {__version__}.",
    ]
    return [Note("\n".join(one_line(line) for line in lines if line))]


def item_facts(cast: Cast, stage: Stage, name: str) -> str:
    rules, item, stakes = cast.story.rules, cast.story.numbers.items[name], Stakes(cast, cast.you or "quarry")
    on_routes = isinstance(rules.standing(State("ended", 0, 0, stage)), Distance)
    facts = [f"{signed(-item.weight)} to speed and checks while held"] * bool(item.weight and on_routes)
    facts += [listing(bonus_words(item))] * (item.bonus != NO_BONUS)
    if dropping := rules.dropping(stage, name):
        effects = [f"{signed(dropping.bonus)} on the round's roll"] * bool(dropping.bonus) + stakes.dropping(
            stage, name
        )
        facts.append(f"if dropped, {', '.join(effects)}")
    else:
        facts += [f"worth {percent(item.worth)} of the score"] * bool(item.worth)
        facts += ["not for dropping"] * (not item.is_mark)
    return f"{capital(cast.item(name).name)}: {'; '.join(facts) or 'it bears on which ways are open'}."


def creature_facts(cast: Cast, state: State, name: str) -> str:
    rules, numbers, standing = cast.story.rules, cast.story.numbers, cast.story.rules.standing(state)
    creature, facts = numbers.creatures[name], []
    if name not in rules.party(creature.side, state.stage).runners:
        facts.append("carried, so the mount does the running")
    elif isinstance(standing, Distance):
        facts.append(f"speed {creature.speed}, agility {signed(creature.agility)}")
        for word, sign in (("good at", 1), ("bad at", -1)):
            if knacks := [f"{kind} {signed(knack)}" for kind, knack in creature.knacks.items() if knack * sign > 0]:
                facts.append(f"{word} {listing(knacks)}")
    else:
        facts.append(
            f"dex {creature.dex}" if isinstance(standing, Dex) else f"chase bonus {signed(creature.chase_bonus)}"
        )
    if isinstance(standing, Bonuses) and creature.shot_difficulty is not None:
        facts.append(f"shots hit on {creature.shot_difficulty} or more")
    if not isinstance(standing, Dex) and creature.side == "quarry":
        facts.append(f"stealth {signed(creature.stealth)}")
    elif not isinstance(standing, Dex):
        facts.append(f"notice {creature.notice}, morale {creature.morale}")
        facts += [f"tracking {signed(creature.tracking)}"] if creature.tracking is not None else []
        lures = [cast.item(item).name for item, each in numbers.items.items() if each.lure in creature.wants]
        facts += [f"can be lured with {listing(lures, 'or')}"] if lures else []
    return f"{capital(cast.creature(name).name)}: {'; '.join(facts)}."


def option_facts(menus: Menus, state: State, option: Option) -> list[Block]:
    preview = option.choice and menus.rules.preview(state, option.choice)
    attempt = preview.follow if isinstance(preview, Move) else preview
    if not isinstance(attempt, Attempt):
        return [Note(" ".join([f"{option.label.rstrip('.')}.", *option.details]))]
    cast, route = menus.cast, attempt.their_route
    checks = [attempt.quarry, attempt.hunter] if isinstance(preview, Move) else [attempt.hunter, attempt.quarry]
    rolls = (
        (
            f"{cast.side(check.side, state.stage.present).does('roll')} d20 {signed(check.modifier)} "
            f"({percent(check.chance)})"
        )
        for check in checks[: 1 + (attempt.detour is None)]
    )
    speed = f"Speed moves the gap by {signed(attempt.lead)}." if attempt.lead else "Speed makes no difference here."
    facts = f"{option.label}: a {route.kind} check of difficulty {route.difficulty}. {capital(listing(rolls))}."
    told = menus.voice.read(cast.row(state.stage.place, route).description)
    note = Note(" ".join([facts, speed * (attempt.detour is None), *option.details]))
    return [*[Passage(told, marked=menus.voice.marked)] * bool(told), note]
