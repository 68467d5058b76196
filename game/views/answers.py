"""Answers to `look`, `status`, `inventory`, `examine`, `help` and `rules`. None of them changes the story."""

from game.rules import Quick, Routes, Save
from game.rules.model import SIDES, other
from game.scenario.text import listing, nearest, quoted
from game.story import stakes
from game.story.blocks import Block, Note, Passage, Table
from game.story.commands import COMMANDS, FILLER, Command, matching, option_bags, words_of
from game.story.figures import percent, signed
from game.story.grammar import capital
from game.story.motives import prospects
from game.story.narrator import Narrator
from game.story.position import held_in_words, position_in_words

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
HOW = (
    "Answer with a number or a word from the list: `2`, `climb`, `2 push`, `drop the rope and swim`. The start of a "
    "word is enough."
)


QUESTIONS = ("look", "status", "inventory", "examine", "rules", "help")


def answer(narrator: Narrator, command: Command) -> list[Block]:
    if command.name == "examine" or (command.name == "look" and command.argument.casefold() not in ("", "around")):
        return examine(narrator, command.argument)
    asked = {"look": look, "status": status, "inventory": inventory, "rules": rules_text}.get(command.name)
    return asked(narrator) if asked else help_text()


def help_text() -> list[Block]:
    return [Note(HOW), Table(list(COMMANDS.items()))]


def rules_text(narrator: Narrator) -> list[Block]:
    scenario = narrator.rules.scenario
    cut = "" if scenario.detour is None else f", or cuts by another, which adds {scenario.detour} to the gap"
    return [Note(RULES[scenario.rules].format(outrun_at=scenario.outrun_at, cut=cut)), Note(SCORE)]


def look(narrator: Narrator) -> list[Block]:
    state, file = narrator.game.state, narrator.file
    place = file.places[state.stage.place] if isinstance(narrator.rules, Routes) else None
    told = narrator.voice.read(place.description if place else file.intro)
    blocks: list[Block] = [Passage(told)] if told else []
    blocks.append(Note(position_in_words(narrator.rules, narrator.cast, state)))
    return [*blocks, narrator.menu] if narrator.menu else blocks


def status(narrator: Narrator) -> list[Block]:
    rules, cast, state = narrator.rules, narrator.cast, narrator.game.state
    parts = [position_in_words(rules, cast, state), *held_in_words(rules, cast, state)]
    if isinstance(rules, Routes):
        parts.append(f"Where speed counts, it moves the gap by {signed(rules.lead(state.stage))} a turn.")
    return [Note(" ".join(parts))]


def inventory(narrator: Narrator) -> list[Block]:
    held = narrator.rules.scenario.items_of(narrator.game.options.side, narrator.game.state.stage.held)
    return [Note("\n".join(_item(narrator, name) for name in held) or "You hold nothing.")]


def examine(narrator: Narrator, what: str) -> list[Block]:
    cast, state, scenario, menu = narrator.cast, narrator.game.state, narrator.rules.scenario, narrator.menu
    things: list[tuple[str, str, str]] = []  # what it is, which one, and the words for it
    for side in SIDES:
        aliases = f"{side} {cast.file.side(side).name or ''} " + ("me myself self" if side == cast.you else "them")
        here = [name for name in cast.file.side(side).creatures if name in state.stage.present]
        things += [("creature", name, f"{name} {cast.creature(name).name} {aliases}") for name in here]
    things += [("item", name, f"{name} {cast.item(name).name}") for name in scenario.items if name in state.stage.held]
    bags = [set(words_of(words)) for _, _, words in things] + option_bags(menu.options if menu else ())
    things += [("option", str(index), "") for index in range(len(bags) - len(things))]
    words = [word for word in words_of(what) if word not in FILLER]
    found = [things[index] for index in matching(words, bags)] if words else []
    if not found:
        names = [cast.thing(name).bare for kind, name, _ in things if kind != "option"]
        lead_in = f"Nothing here is called {quoted(what)}." if words else "Examine what?"
        if words and (close := nearest(words[0], sorted(set().union(*bags)))):
            return [Note(f"{lead_in} Did you mean {quoted(close)}?")]
        return [Note(f"{lead_in} Try {listing([*names, *['the number of a choice'] * bool(menu)], 'or')}.")]
    blocks: list[Block] = []
    for kind, name, _ in [each for each in found if each[0] != "option"] or found:
        if kind == "option":
            blocks.append(Note(_option(narrator, int(name))))
            continue
        told = narrator.voice.read((cast.file.item(name) if kind == "item" else cast.file.creature(name)).description)
        blocks += [*[Passage(told)] * bool(told), Note((_item if kind == "item" else _creature)(narrator, name))]
    return blocks


def _item(narrator: Narrator, name: str) -> str:
    rules, item = narrator.rules, narrator.rules.scenario.items[name]
    facts = []
    if item.weight and isinstance(rules, Routes):
        facts.append(f"{signed(-item.weight)} to speed and checks while held")
    quick = isinstance(rules, Quick) and item.droppable
    if quick or (isinstance(rules, Routes) and item.is_trick and item.side == "quarry"):
        effects = ["+1 on the round's roll"] * quick + stakes.drop_effects(rules, narrator.game.state.stage, name)
        facts.append(f"if dropped, {', '.join(effects)}")
    else:
        facts += [*[f"worth {percent(item.worth)} of the score"] * bool(item.worth), "not for dropping"]
    return f"{capital(narrator.cast.item(name).name)}: {'; '.join(facts)}."


def _creature(narrator: Narrator, name: str) -> str:
    rules, cast, present = narrator.rules, narrator.cast, narrator.game.state.stage.present
    creature = rules.scenario.creatures[name]
    facts = []
    if name not in rules.party(creature.side, present).runners:
        facts.append("carried, so the mount does the running")
    elif isinstance(rules, Routes):
        facts.append(f"speed {creature.speed}, agility {signed(creature.agility)}")
        for word, sign in (("good at", 1), ("bad at", -1)):
            if knacks := [f"{kind} {signed(knack)}" for kind, knack in creature.knacks.items() if knack * sign > 0]:
                facts.append(f"{word} {listing(knacks)}")
    else:
        facts.append(
            f"dex {creature.dex}" if isinstance(rules, Save) else f"chase bonus {signed(creature.chase_bonus)}"
        )
    if isinstance(rules, Quick) and creature.shot_difficulty is not None:
        facts.append(f"shots hit on {creature.shot_difficulty} or more")
    if not isinstance(rules, Save) and creature.side == "quarry":
        facts.append(f"stealth {signed(creature.stealth)}")
    elif not isinstance(rules, Save):
        facts.append(f"notice {creature.notice}, morale {creature.morale}")
        facts += [f"tracking {signed(creature.tracking)}"] if creature.tracking is not None else []
        lures = [cast.item(item).name for item, each in rules.scenario.items.items() if each.lure in creature.wants]
        facts += [f"can be lured with {listing(lures, 'or')}"] if lures else []
    return f"{capital(cast.creature(name).name)}: {'; '.join(facts)}."


def _option(narrator: Narrator, index: int) -> str:
    assert narrator.menu is not None
    rules, state, option = narrator.rules, narrator.game.state, narrator.menu.options[index]
    if not isinstance(rules, Routes) or state.phase not in ("route", "reply") or option.choice is None:
        return " ".join([f"{option.label}.", *option.details])
    choice = option.choice
    way = prospects(rules, state)[(state.move.slot if choice.slot is None else choice.slot) or 0]
    route, you = way.route, narrator.game.options.side
    hinder = state.move.item if choice.verb == "follow" else None
    modifiers = {
        "quarry": (rules.quarry_modifier(state.stage, route.kind), way.quarry),
        "hunter": (rules.hunter_modifier(state.stage, route.kind, hinder), way.cut if hinder is None else way.follow),
    }
    rolls = (
        f"{narrator.cast.side(side, state.stage.present).does('roll')} d20 {signed(modifiers[side][0])} "
        f"({percent(modifiers[side][1])})"
        for side in ((you,) if choice.verb == "cut" else (you, other(you)))
    )
    speed = f"Speed moves the gap by {signed(way.lead)}." if way.lead else "Speed makes no difference here."
    speed = "" if choice.verb == "cut" else speed
    return f"{option.label}: a {route.kind} check of difficulty {route.difficulty}. {capital(listing(rolls))}. {speed}"
