"""Answers to `look`, `status`, `inventory`, `rules` and `about`. None of them changes the story."""

from game import __version__
from game.narration.cast import kind_word
from game.rules.model import CounterRule, Route
from game.rules.party import members_of
from game.rules.previews import Move
from game.rules.stage import SIDES, Stage
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.screen.blocks import Block, Note, Option, Passage
from game.text.figures import percent, signed
from game.text.grammar import told
from game.text.messages import N_, _, all_of, clauses, labelled, one_of, sentence, sentences, series
from game.text.safe import one_line
from game.text.words import capital
from game.views.play.menus import Menus
from game.views.play.position import held_in_words, is_quiet, position_in_words
from game.views.play.stakes import Stakes, bonus_words, has_a_score
from game.views.play.trail import trail_at

# Each is told where the rules in play use its key.
RULES = {
    "gap": N_(
        "The gap is the distance between the sides. At 0 the quarry is caught; at {outrun_at} it has usually outrun "
        "the "
        "hunter. The quarry picks a route, and the hunter follows. Each rolls d20 + modifier against the route's "
        "difficulty, and the quarry adds 2 for choosing the ground. On the easiest routes, and on open ground, the "
        "difference in speed counts too."
    ),
    "chase_bonus": N_(
        "Each round both sides may drop something for +1, then roll d6 + chase bonus. If the hunter is higher, the "
        "quarry is caught. If the quarry is higher, the hunter rolls morale and may give up; if it does not, the "
        "quarry tries to hide. On a tie, either side may shoot, and a hit leaves a chase bonus of −2 at best."
    ),
    "dex": N_(
        "The quarry chooses somewhere to run to and rolls one d20. "
        "On its dex or under it arrives; otherwise it is caught."
    ),
}
DEALT = N_(
    "Here the routes are dealt afresh each turn. The quarry's pass adds a d6 to the gap and its fail takes one away; "
    "the "
    "hunter's do the opposite. A natural 20, or the other side's natural 1, is a break: the quarry may try to hide, "
    "and "
    "the hunter closes by 2d6. Each pass of the quarry's is 1 progress towards the place's exits."
)
ON_TRAILS = N_(
    "On a trail the ground is laid out ahead in three lanes. "
    "Each turn the quarry goes one stretch on, pass or fail, in "
    "its own lane or the next. A route's swing is won by a pass and lost by a fail. After the roll, a side that fell "
    "short may push: 1 stamina for each 4 that it missed by."
)
SCORE = N_(
    "The quarry scores 0 if caught, and otherwise what the ending is worth, less a share for each item of worth that "
    "it "
    "lacks. The hunter scores the rest of 100."
)


def detour_in_words(menus: Menus, state: State) -> str:
    place = menus.story.numbers.places.get(state.stage.place)
    if place is None or not (place.has_routes and menus.rules.uses("detour")):
        return ""
    if place.detour is None:
        return _("Here the hunter can only follow.")
    return _("Here the hunter may cut by another route, which adds {detour} to the gap.", detour=place.detour)


def rules_text(menus: Menus, state: State) -> list[Block]:
    numbers = menus.story.numbers
    found = [_(words, outrun_at=numbers.outrun_at) for key, words in RULES.items() if menus.rules.uses(key)]
    if menus.rules.uses("places"):
        places = map(numbers.places.__getitem__, numbers.ahead_of(state.stage.place))
        next_run = next((each for each in places if each.has_routes), None)
        found += [_(ON_TRAILS if next_run and next_run.trails else DEALT), detour_in_words(menus, state)]
    return [Note(each) for each in (*found, _(SCORE)) if each]


def look(menus: Menus, state: State) -> list[Block]:
    voice, file = menus.voice, menus.cast.file
    words = voice.read(file.places[state.stage.place].description if menus.rules.uses("places") else file.intro)
    passage = [Passage(words, has_markup=voice.has_markup)] * bool(words)
    return [*passage, Note(position_in_words(menus.cast, state)), *filter(None, [trail_at(menus.cast, state)])]


def status(menus: Menus, state: State) -> list[Block]:
    cast, lead = menus.cast, menus.rules.standing(state.stage, state.gap).lead
    parts = [position_in_words(cast, state), *held_in_words(menus.stakes(), state)]
    if lead is not None and not is_quiet(cast, state):
        parts += (
            _("Where speed counts, it moves the gap by {change} a turn.", change=signed(lead)),
            detour_in_words(menus, state),
        )
    return [Note(sentences(parts))]


def inventory(menus: Menus, state: State) -> list[Block]:
    cast, stage, sides = menus.cast, state.stage, [menus.cast.you] if menus.cast.you else SIDES
    held = [
        name for side in sides for name in (*cast.story.numbers.items_of(side, stage.held), *cast.marks(side, stage))
    ]
    lines = [
        *(item_facts(menus, stage, name) for name in held),
        *(counter_facts(menus, *each) for each in cast.counts(stage) if each[0].side in sides),
    ]
    return [Note("\n".join(lines) or _("You hold nothing."))]


def score(menus: Menus, state: State) -> list[Block]:
    numbers = menus.story.numbers
    if not has_a_score(numbers):
        return [Note(_("There is no score to keep in this story: the quarry gets away, or is caught."))]
    kept = percent(1 - numbers.lost(state.stage))
    if menus.cast.you == "hunter":
        return [
            Note(
                _(
                    "A catch scores 100. Otherwise you score what the quarry does not, and it now stands to get "
                    "{share} of what its ending is worth.",
                    share=kept,
                )
            )
        ]
    return [
        Note(
            _(
                "The score is settled at the end. With what the quarry now has, it would get {share} of what its "
                "ending is worth.",
                share=kept,
            )
        )
    ]


def about(menus: Menus, state: State) -> list[Block]:
    file = menus.story.file
    facts = [
        menus.story.title,
        file.author and _("by {author}", author=file.author),
        file.version and _("version {version}", version=file.version),
        file.licence and _("licence: {licence}", licence=file.licence),
    ]
    lines = [sentence(series(facts)), file.blurb, _("Played in chase-game {version}.", version=__version__)]
    return [Note("\n".join(one_line(line) for line in lines if line))]


def item_facts(menus: Menus, stage: Stage, name: str) -> str:
    rules, item = menus.rules, menus.story.numbers.items[name]
    facts = [all_of(bonus_words(item.bonus))]
    if item.weight and rules.uses("weight"):
        facts.insert(0, _("{change} to speed and checks while held", change=signed(-item.weight)))
    if dropping := rules.dropping(stage, name):
        effects = [_("{bonus} on the round's roll", bonus=signed(dropping.bonus))] * bool(dropping.bonus)
        facts.append(_("if dropped, {effects}", effects=series([*effects, *menus.stakes().dropping(stage, name)])))
    else:
        facts += [_("worth {share} of the score", share=percent(item.worth))] * bool(item.worth)
        facts += [_("not for dropping")] * (not item.is_mark)
    return sentence(labelled(menus.cast.item(name).name, clauses(facts) or _("it bears on which ways are open")))


def counter_facts(menus: Menus, counter: CounterRule, count: int) -> str:
    facts = [_("at most {most}", most=counter.most)]
    if each := series(
        [*bonus_words(counter.bonus), _("{share} of the score", share=percent(counter.worth)) * bool(counter.worth)]
    ):
        facts.append(_("each is {effects}", effects=each))
    if counter.each_turn:
        facts.append(_("{change} a turn, while it runs", change=signed(counter.each_turn)))
    if counter.at_zero:
        facts.append(_("at 0 the chase ends as {ending}", ending=menus.cast.ending(counter.at_zero)))
    return sentence(labelled(menus.cast.count(counter.name, count), clauses(facts)))


def habits(menus: Menus, state: State) -> list[Block]:
    """Those that can bind here."""
    stakes, stage, numbers, voice, lines = menus.stakes(), state.stage, menus.story.numbers, menus.voice, []
    for habit, table in zip(numbers.habits, menus.cast.file.hunter.habits, strict=True):
        can_hold = all(
            any(f.word in ("gap", "kind", "obstacle") or f.holds(stage) for f in facts)
            for facts in habit.condition.when
        )
        if habit in numbers.habits_in(stage.place) and can_hold:
            routes = [
                kind_word(fact.names[0])
                for fact in habit.condition.facts
                if fact.word in ("kind", "obstacle") and fact.wanted
            ]
            when = [stakes.fact(stage, fact) for fact in habit.condition.facts if fact.word == "gap"]
            when += [_("the route is {kinds}", kinds=one_of(routes))] * bool(routes)
            does = _("The hunter must follow") if habit.does == "follow" else _("The hunter must cut")
            rule = (
                _("{does} when {condition}.", does=does, condition=all_of(filter(None, when)))
                if any(when)
                else sentence(does)
            )
            lines.append(sentences([voice.plain(voice.read(table.description)), rule]))
    return [Note("\n".join(lines) or _("No habit binds the hunter here."))]


def creature_facts(menus: Menus, state: State, name: str) -> str:
    cast, rules, numbers, stage = menus.cast, menus.rules, menus.story.numbers, state.stage
    side = numbers.creatures[name].side
    creature, facts = members_of(numbers, side, stage.present, stage.amended)[name], []
    if name not in rules.party(side, stage).runners:
        facts.append(_("carried, so the mount does the running"))
    elif rules.uses("speed"):
        facts.append(_("speed {speed}, agility {agility}", speed=creature.speed, agility=signed(creature.agility)))
        good, bad = (
            all_of(f"{kind_word(k)} {signed(n)}" for k, n in creature.knacks.items() if n * sign > 0)
            for sign in (1, -1)
        )
        facts += good and _("good at {knacks}", knacks=good), bad and _("bad at {knacks}", knacks=bad)
    elif rules.uses("dex"):
        facts.append(_("dex {dex}", dex=creature.dex))
    else:
        facts.append(_("chase bonus {bonus}", bonus=signed(creature.chase_bonus)))
    if rules.uses("shot_difficulty") and creature.shot_difficulty is not None:
        facts.append(_("shots hit on {die} or more", die=creature.shot_difficulty))
    if rules.uses("stealth") and side == "quarry":
        facts.append(_("stealth {bonus}", bonus=signed(creature.stealth)))
    elif rules.uses("notice"):
        facts.append(_("notice {notice}, morale {morale}", notice=creature.notice, morale=creature.morale))
        facts += [] if creature.tracking is None else [_("tracking {bonus}", bonus=signed(creature.tracking))]
        lures = [
            cast.item(n).name
            for n, each in numbers.items.items()
            if each.lure in creature.wants and n in menus.known.things
        ]
        facts += [_("can be lured with {things}", things=one_of(lures))] * bool(lures)
    return sentence(labelled(cast.creature(name).name, clauses(facts)))


def route_facts(menus: Menus, stage: Stage, route: Route) -> list[Block]:
    """For anything on a trail, as it would be if it were taken now."""
    row, stakes = menus.cast.row(stage.place, route), menus.stakes(in_full=True)
    words = "" if menus.is_secret(stage.place, route) else menus.voice.read(row.description)
    return [
        *[Passage(words, has_markup=menus.voice.has_markup)] * bool(words),
        Note(spot_facts(menus, stakes, stage, route)),
    ]


def spot_facts(menus: Menus, stakes: Stakes, stage: Stage, route: Route) -> str:
    name, attempt = (
        capital(menus.cast.obstacle(menus.cast.row(stage.place, route)).name),
        menus.rules.following(stage, route),
    )
    if route.blocked:
        return sentence(labelled(name, _("blocked")))
    ours, theirs = (
        percent(check.chance) for check in (attempt.quarry, attempt.hunter)[:: 1 if stakes.side == "quarry" else -1]
    )
    odds = _("you {ours}, the other side {theirs}, swing {swing}", ours=ours, theirs=theirs, swing=route.swing)
    speed = _("speed {change}", change=signed(attempt.lead)) * bool(attempt.lead)
    hanging = (
        _("There is no telling what will come of it.")
        if menus.is_secret(stage.place, route)
        else stakes.route(stage, route)
    )
    return sentences([sentence(labelled(name, series([odds, speed]))), hanging])


def option_facts(menus: Menus, state: State, option: Option) -> list[Block]:
    choice, decision = option.choice, menus.rules.waits_for(state)
    if choice is None or not isinstance(decision, Decision):
        return [Note(option.label)]
    preview, full = menus.rules.preview(state, choice), menus.option(state, decision, choice, in_full=True)
    attempt = preview.follow if isinstance(preview, Move) else preview
    if not isinstance(attempt, Attempt):
        return [
            Note(sentences([sentence(option.label.rstrip(".")), *dict.fromkeys([*option.details[:1], *full.details])]))
        ]
    cast, route, stage = menus.cast, attempt.their_route, state.stage
    checks = [attempt.quarry, attempt.hunter] if isinstance(preview, Move) else [attempt.hunter, attempt.quarry]
    rolls = (
        told(
            cast.side(check.side, stage.present),
            "you roll {roll}",
            "{who} rolls {roll}",
            "{who} roll {roll}",
            roll=f"d20 {signed(check.modifier)} ({percent(check.chance)})",
        )
        for check in checks[: 1 + (attempt.detour is None)]
    )
    facts = [
        _(
            "{route}: {kind}, at difficulty {difficulty}.",
            route=option.label,
            kind=kind_word(route.kind),
            difficulty=route.difficulty,
        ),
        sentence(all_of(rolls)),
    ]
    if isinstance(preview, Move) and (reply := menus.foretold(state, choice)) and reply.detour is not None:
        way, chance = cast.obstacle(cast.row(stage.place, reply.their_route)), percent(reply.hunter.chance)
        facts.append(_("That is for following. The cut will be by {way.name}, at {chance}.", way=way, chance=chance))
    if choice._replace(push=True) in decision.choices:
        facts.append(_("With a push, your chance is {chance}.", chance=percent(checks[0]._replace(push=True).chance)))
    if route.lane is not None:
        facts.append(_("A pass is worth {swing} of gap, and a fail costs as much.", swing=route.swing))
    facts.append(
        _("Speed moves the gap by {change}.", change=signed(attempt.lead))
        if attempt.lead
        else _("Speed makes no difference here.")
    )
    facts += [detour_in_words(menus, state), *full.details]
    described = (
        "" if menus.is_secret(stage.place, route) else menus.voice.read(cast.row(stage.place, route).description)
    )
    tricks = [menus.option(state, decision, each) for each in decision.choices if each.plain == choice != each]
    lines = (
        sentence(labelled(each.label, series(f"{name} {cell}" for name, cell in each.cells.items() if cell)))
        for each in tricks
    )
    return [
        *[Passage(described, has_markup=menus.voice.has_markup)] * bool(described),
        Note("\n".join([sentences(facts), *lines])),
    ]
