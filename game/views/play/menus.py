"""Each decision as a numbered list, with what is needed to make it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import assert_never

from game.coach.judge import Appraisal, Replies
from game.narration.cast import LANE_WORDS, kind_word
from game.narration.motives import moves_at
from game.narration.situation import NEAR, Situation
from game.narration.voice import Voice
from game.play.game import Game
from game.rules.checks import INJURED
from game.rules.choice import Choice
from game.rules.model import Route
from game.rules.previews import Contest, Crossing, Flight, Hiding, Lane, Move, Pushing, Resorting, Shot, Sprint, Way
from game.rules.stage import Effect, Side, Stage
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.scenario.fields import Line
from game.screen.blocks import Menu, Option, Spot, Trail
from game.text.figures import percent, points, signed
from game.text.messages import _, _n, _p, all_of, aside, clauses, labelled, sentence, sentences, series
from game.views.play.known import Knowledge, knowledge
from game.views.play.routes import RouteOptions
from game.views.play.stakes import Stakes, has_a_score

DIRECTIONS = ("left", "right", "north", "south", "east", "west")
WORRYING = 0.03  # a chance of capture on the safest route


class Menus:
    def __init__(self, voice: Voice, met: Callable[[], frozenset[str]], replies: Callable[[State], Replies]) -> None:
        """`met` gives the keys of the ways that are no secret to the player, and `replies` those that are foretold."""
        self.voice, self.met, self.replies, self.cast, self.story = voice, met, replies, voice.cast, voice.cast.story
        self.rules, self.with_sums = self.story.rules, False
        self._known = lru_cache(2)(partial(knowledge, self.story))
        self._has_secrets = self.story.has_secrets

    @classmethod
    def at(cls, game: Game, steps: int | None = None, appraisal: Appraisal | None = None) -> "Menus":
        """For the decision that is due after so many steps, as it was appraised."""
        situation = Situation.after(game, steps)
        if appraisal:
            situation.gap, situation.stage = appraisal.state.gap, appraisal.state.stage
        replies = appraisal.replies if appraisal else {}
        return cls(Voice(situation, game.options), lambda: game.met | game.ways_taken(steps), lambda state: replies)

    @property
    def known(self) -> Knowledge:
        return self._known(self.met() if self._has_secrets else frozenset())

    def stakes(self, side: Side | None = None, in_full: bool = False) -> Stakes:
        return Stakes(self.voice, side or self.cast.you or "quarry", self.known, in_full or self.with_sums)

    def routes(self, state: State, side: Side, in_full: bool = False) -> RouteOptions:
        return RouteOptions(self.stakes(side, in_full), state, partial(self.is_secret, state.stage.place))

    def is_secret(self, place: str, way: int | Route) -> bool:
        table = self.cast.file.exit(place, way) if isinstance(way, int) else self.story.row(place, way)
        return table.secret and self.story.way_key(place, way) not in self.met()

    def foretold(self, state: State, choice: Choice) -> Attempt | None:
        """The turn that a route would make, if the reply to it is shown."""
        if (reply := self.replies(state).get(choice)) is None:
            return None
        attempt = self.rules.preview(self.rules.replying(state, choice), reply)
        return attempt if isinstance(attempt, Attempt) else None

    def menu(self, state: State, decision: Decision) -> Menu:
        stakes, plain = self.stakes(decision.side), [choice for choice in decision.choices if choice == choice.plain]
        options = [self.option(state, decision, choice) for choice in plain]
        match preview := self.rules.preview(state, plain[0]):
            case Move():
                why = self._common_habit(state)
                return Menu(options, [why] * bool(why), self.drops(state, decision))
            case Attempt():
                if len(options) == 1 and decision.choices[-1].push:
                    options.append(Option(_("Follow, and push"), decision.choices[-1]))
                quarry, chance = self.cast.side("quarry", state.stage.present), percent(preview.quarry.chance)
                odds = [
                    sentence(
                        _n(
                            "{who} passes at {chance}",
                            "{who} pass at {chance}",
                            1 + quarry.plural,
                            who=quarry,
                            chance=chance,
                        )
                    )
                ]
                if preview.lead and stakes.in_full:
                    odds.append(_("Speed moves the gap {change}, whichever way you go.", change=signed(preview.lead)))
                theirs = self.routes(state, "hunter").hanging_on(preview.route, ["quarry"], stakes.in_full)
                return Menu(
                    options,
                    [*filter(None, [sentences(odds), theirs] if stakes.in_full else [sentences([*odds, theirs])])],
                )
            case Way():
                return Menu(self._with_directions(state, options), self.closed(state, stakes, options))
            case Flight():
                scores, chance = (
                    {stakes.scores(each.destination or "", state.stage) for each in plain},
                    percent(preview.chance),
                )
                if len(scores) > 1 or not has_a_score(self.story.numbers):
                    return Menu(options, [_("The chance of getting to any of them is {chance}.", chance=chance)])
                odds = [
                    _(
                        "The chance of getting to any of them is {chance}, and each scores {score}.",
                        chance=chance,
                        score=scores.pop(),
                    )
                ]
                return Menu(options, odds)
        return Menu(options)

    def _common_habit(self, state: State) -> str:
        moves = moves_at(self.rules, state)
        return self.routes(state, "quarry").why(moves[0]) if len({move.habit for move in moves}) == 1 else ""

    def drops(self, state: State, decision: Decision) -> list[str]:
        stakes, routes, found = self.stakes("quarry"), self.routes(state, "quarry"), []
        for name in dict.fromkeys(choice.item for choice in decision.choices if choice.item is not None):
            does = series(stakes.dropping(state.stage, name)) or _("does nothing")
            changed = defaultdict[str, list[int]](list)
            for choice in (each for each in decision.choices if each.item == name and not stakes.in_full):
                plain, attempt = self.foretold(state, choice.plain), self.foretold(state, choice)
                if plain and attempt and plain.their_route != attempt.their_route:
                    changed[routes.intent(attempt)].append((choice.slot or 0) + 1)
            replies = (
                _("{who} will then {reply} on {numbers}", who=routes.they, reply=reply, numbers=all_of(numbers))
                for reply, numbers in changed.items()
            )
            found.append(_("drop {item}: {does}", item=self.cast.item(name).bare, does=clauses([does, *replies])))
        return found

    def is_in_danger(self, state: State) -> bool:
        """By what the player can see, and never by the solver, which would be a free hint."""
        if state.gap <= max(NEAR, self.story.numbers.outrun_at // 4):
            return True
        routes = self.routes(state, "quarry")
        found = (routes.outlook(move.replies) for move in moves_at(self.rules, state))
        return all(each is not None and each.capture >= WORRYING for each in found)

    def trail(self, state: State) -> Trail | None:
        stage = state.stage
        if not (ahead := self.rules.ahead(stage)) or state.phase not in ("route", "reply"):
            return None
        numbers = {route.lane: at for at, route in enumerate(state.routes, 1)}
        if state.phase == "reply":
            numbers = {each.their_route.lane: at for at, each in enumerate(state.replies, 1)}
            ahead[0] = tuple(lane._replace(can_be_reached=at in numbers) for at, lane in enumerate(ahead[0]))
            ahead[1:] = self.rules.ahead(stage._replace(progress=stage.progress + 1))

        def spot(distance: int, lane: Lane) -> Spot:
            route, number = lane.route, None if distance else numbers.get(lane.route.lane)
            name = self.cast.obstacle(self.cast.row(stage.place, route)).bare
            return Spot(name, route.row is not None, lane.can_be_reached, lane.can_change, route.blocked, number)

        stretches = [[spot(distance, lane) for lane in stretch] for distance, stretch in enumerate(ahead)]
        lanes = [_(each) for each in LANE_WORDS]
        return Trail(
            lanes,
            stretches,
            stage.lane,
            [_lane_in_words(name, at, stretches, stage.lane) for at, name in enumerate(lanes)],
        )

    def closed(self, state: State, stakes: Stakes, options: Sequence[Option] = ()) -> list[str]:
        place, found = state.stage.place, {}
        for closed in self.rules.closed(state):
            table, label = self.cast.file.exit(place, closed.slot), self.voice.exit_label(place, closed.slot)
            if table.secret or self.voice.silences(table.closed) or any(each.label == label for each in options):
                continue
            if own := self.voice.plain(self.voice.read(table.closed)):
                found[label] = _("Closed: {label}. {why}", label=label.rstrip("."), why=own)
            else:
                found[label] = _(
                    "Closed {why}: {label}.", why=stakes.conditions(state.stage, closed), label=label.rstrip(".")
                )
        return list(found.values())

    def describe(self, state: State, choice: Choice) -> str:
        """A choice in the words of its menu."""
        place, item = state.stage.place, choice.item and self.cast.item(choice.item).name
        match preview := self.rules.preview(state, choice):
            case Move() | Attempt():
                if isinstance(preview, Move):
                    label = self.voice.offers(place, state.turn, state.routes)[choice.slot or 0]
                else:
                    routes = [
                        lane.route for stretch in self.rules.ahead(state.stage)[:1] for lane in stretch
                    ] or state.routes
                    at = (
                        preview.their_route.lane
                        if state.replies
                        else state.move.slot
                        if choice.slot is None
                        else choice.slot
                    )
                    label = self.voice.offers(place, state.turn, routes)[at or 0]
                    label = (
                        _("Follow: {route}", route=label) if choice.verb == "follow" else _("Cut: {route}", route=label)
                    )
                if item:
                    return _("{route}, and drop {item}", route=label, item=item)
                return _("{route}, and push", route=label) if choice.push else label
            case Pushing():
                return _("Push, for {cost} stamina", cost=preview.cost) if preview.cost else _("Let it stand")
            case Resorting():
                return _("Give in") if choice.slot is None else self.voice.resort_label(choice.slot)
            case Sprint() | Contest():
                return _("Drop {item}", item=item) if item else _("Keep everything")
            case Hiding() if choice.verb == "run":
                return _("Run") if preview.ending == "evaded" else _("Keep going")
            case Hiding():
                return _("Try to hide") if choice.verb == "hide" else _("Lie low")
            case Way():
                return self.voice.exit_label(place, preview.slot)
            case Crossing():
                table = self.cast.file.exit(place, preview.slot).barrier
                return (
                    _("Try {barrier.name}", barrier=self.cast.obstacle(table))
                    if preview.check and table
                    else _("Go around")
                )
            case Shot():
                return _("Shoot") if choice.verb == "shoot" else _("Hold your fire")
            case Flight():
                return _("Run for {place.name}", place=self.cast.place(preview.destination))
            case _:
                assert_never(preview)

    def option(self, state: State, decision: Decision, choice: Choice, in_full: bool = False) -> Option:
        stage, stakes, routes = (
            state.stage,
            self.stakes(decision.side, in_full),
            self.routes(state, decision.side, in_full),
        )
        option, can_push = Option(self.describe(state, choice), choice), choice._replace(push=True) in decision.choices
        match preview := self.rules.preview(state, choice):
            case Move():
                cells, details = routes.route(
                    preview, self.foretold(state, choice), can_push, not self._common_habit(state)
                )
                return self._by_route(replace(option, cells=cells, details=details), stage, preview.route)
            case Attempt():
                cells, details = routes.reply(preview, can_push)
                option = self._by_route(replace(option, cells=cells, details=details), stage, preview.their_route)
                words = _p("typed", "chase pursue") if choice.verb == "follow" else _p("typed", "intercept shortcut")
                return replace(option, words=f"{option.words} {words}")
            case Pushing():
                words = (
                    _p("typed", "yes spend effort")
                    if preview.cost
                    else _p("typed", "no keep save accept fail decline leave roll")
                )
                return replace(option, details=routes.push(preview), words=words)
            case Resorting():
                return self._resort(option, stakes, choice, preview)
            case Sprint() | Contest():
                cells = _contest_cells(preview) if isinstance(preview, Contest) else {_("speed"): signed(preview.lead)}
                if isinstance(preview, Sprint) and not stakes.in_full:
                    cells = {
                        _("gap after"): routes.gap_word(self.rules.standing(stage, state.gap + preview.lead).gap or 0)
                    }
                if choice.item is None:
                    return replace(option, cells=cells, words=_p("typed", "run on nothing no"))
                effects = sentence(series(stakes.dropping(stage, choice.item)))
                return replace(option, cells=cells, details=[effects] * bool(effects), words=choice.item)
            case Hiding() if choice.verb == "run":
                return replace(option, words=_p("typed", "no run on flee"))
            case Hiding():
                return replace(
                    option,
                    details=[self._hiding(stakes, stage, preview)],
                    words=_p("typed", "yes hide crawl crouch cover"),
                )
            case Way():
                return self._way(option, stakes, state, preview)
            case Crossing():
                ground = stakes.ground(preview.cost)
                if (check := preview.check) is None:
                    return replace(
                        option, details=[_("No roll, but {ground}.", ground=ground)], words=_p("typed", "round long")
                    )
                details = [
                    _(
                        "You make it {chance} of the time. If you fail, {ground}.",
                        chance=percent(check.chance),
                        ground=ground,
                    )
                ]
                barrier = self.cast.file.exit(stage.place, preview.slot).barrier
                fork = self.cast.file.places[stage.place].fork
                prose = _words_in(fork, barrier.crossed, barrier.delayed) if barrier else ""
                return replace(option, details=details, words=f"{_('cross')} {kind_word(check.kind)}", prose=prose)
            case Shot() if choice.verb == "hold":
                return replace(option, words=_("no"))
            case Shot():
                hit = _(
                    "{chance} to hit, and slow them to {bonus} for good.",
                    chance=percent(preview.chance),
                    bonus=signed(INJURED),
                )
                return replace(option, details=[hit], words=_p("typed", "fire yes"))
            case Flight():
                table, numbers = self.cast.file.destinations[preview.destination], self.story.numbers
                alike = len({numbers.scores[each] for each in numbers.destinations}) == 1
                details = [self.voice.plain(self.voice.read(table.description))]
                details += [] if alike else [_("It scores {score}.", score=points(preview.score))]
                words = " ".join([preview.destination, *table.aliases, *self._named_in(details[0], stage)])
                prose = _words_in(table.description, table.text)
                return replace(option, details=list(filter(None, details)), words=words, prose=prose)
            case _:
                assert_never(preview)

    def _hiding(self, stakes: Stakes, stage: Stage, hiding: Hiding) -> str:
        chance = percent(hiding.chance)
        if hiding.instead:
            odds = _("{chance} to shake {who.them} off for now.", chance=chance, who=stakes.who("hunter", stage))
        elif has_a_score(self.story.numbers):
            odds = _(
                "{chance} to end the chase here, which scores {score}.",
                chance=chance,
                score=stakes.scores(hiding.ending, stage),
            )
        else:
            odds = _("{chance} to end the chase here.", chance=chance)
        return sentences([odds, _("If it fails, the chase is no worse.")])

    def _resort(self, option: Option, stakes: Stakes, choice: Choice, resorting: Resorting) -> Option:
        if (outcome := resorting.outcome) is None:
            does = (
                _("You are taken, but the story goes on.")
                if resorting.instead
                else _("You are caught, and that is the end.")
            )
            return replace(option, details=[does], words=_p("typed", "surrender yield no nothing"))
        table = self.cast.file.quarry.last_resorts[choice.slot or 0]
        own = stakes.own_words(table)
        costs = sentence(clauses(stakes.changes(outcome.before, outcome.beyond))) if own is None else own
        details = sentences(
            [self.voice.plain(self.voice.read(table.description)), costs, _("The gap will be {gap}.", gap=table.gap)]
        )
        words = [*table.aliases, *self._named_by(outcome.effect)]
        return replace(option, details=[details], words=" ".join(words), prose=_words_in(table.description, table.text))

    def _by_route(self, option: Option, stage: Stage, route: Route) -> Option:
        row = self.cast.row(stage.place, route)
        words = " ".join([kind_word(row.kind), self.cast.obstacle(row).bare, row.obstacle or "", *row.aliases])
        words += f" {_('hide')}" * route.passed.hide
        return replace(option, words=words, lane=route.lane, prose=_words_in(row.offer, row.sight, row.description))

    def _named_in(self, passage: str, stage: Stage) -> list[str]:
        """Proper names, less those of the sides."""
        everyone = {word for name in stage.present for each in self.cast.names_of(name) for word in each.split()}
        return [name for name in re.findall(r"(?<=[a-z,] )[A-Z]\w{2,}", passage) if name not in everyone]

    def _named_by(self, effect: Effect) -> list[str]:
        named = [*effect.joins, *effect.leaves, *(n for n in effect.gains | effect.loses if not self.cast.file.mark(n))]
        return [word for name in sorted(named) for word in self.cast.names_of(name)]

    def _way(self, option: Option, stakes: Stakes, state: State, way: Way) -> Option:
        place, cast = state.stage.place, self.cast
        table, described = cast.file.exit(place, way.slot), self.voice.read(cast.file.exit(place, way.slot).description)
        words = [
            *table.aliases,
            kind_word(way.check.kind) if way.check else "",
            *self._named_in(described, state.stage),
        ]
        if self.is_secret(place, way.slot):
            return replace(option, details=[self.voice.plain(described)] * bool(described), words=" ".join(words))
        is_fatal = stakes.side == "quarry" and all(
            each.is_capture(state.gap) for each in (way.passed, way.failed) if each
        )
        is_fatal = is_fatal and not cast.file.places[place].conscience
        details = [
            _("At this gap, that way is certain capture.") * is_fatal,
            self.voice.plain(described),
            stakes.way(state.gap, way),
        ]
        target, name = cast.file.places.get(table.to) or cast.file.ending(table.to), cast.place(table.to).bare
        if table.to in cast.file.destinations:  # "post office" is too loose a hold on "the post office counter"
            name = re.sub(r"^(?:[a-z]\w+ ){2,}(?=\w+$)", "", name)
        words += [table.to, name, *(target.aliases if target else ())] * (table.to != place)
        words += [*([cast.obstacle(table.barrier).bare] if table.barrier else []), *self._named_by(way.passed.effect)]
        prose = _words_in(table.description, table.text)
        return replace(option, details=list(filter(None, details)), words=" ".join(words), prose=prose)

    def _with_directions(self, state: State, options: list[Option]) -> list[Option]:
        """After "To the right stands Raven Scar", `right` means the one choice that names Raven Scar."""
        passage = self.voice.read(self.cast.file.places[state.stage.place].fork).casefold()
        bags = [set(re.findall(r"\w{4,}", f"{each.label} {each.words}".casefold())) for each in options]
        shared = {word for word, count in Counter(word for bag in bags for word in bag).items() if count > 1}
        for clause in (set(re.findall(r"\w+", each)) for each in re.split(r"[.;!?]", passage)):
            named = [index for index, bag in enumerate(bags) if (bag - shared) & clause]
            if len(named) == 1 and len(pointing := clause.intersection(DIRECTIONS)) == 1:
                options[named[0]] = replace(options[named[0]], words=f"{options[named[0]].words} {pointing.pop()}")
        return options


def _lane_in_words(name: str, lane: int, stretches: Sequence[Sequence[Spot]], current: int | None) -> str:
    def spot(each: Spot) -> str:
        notes = [_("landmark")] * each.is_landmark + [_("may change")] * each.can_change
        notes += [_("blocked")] if each.is_blocked else [] if each.can_be_reached else [_("out of reach")]
        return aside(each.name, series(notes))

    spots = _p("between the stretches of a lane", ", then ").join(spot(stretch[lane]) for stretch in stretches)
    return sentence(labelled(aside(name, _("the last taken") * (lane == current)), spots))


def _words_in(*passages: Sequence[Line]) -> str:
    return " ".join(line.words for lines in passages for line in lines)


def _contest_cells(contest: Contest) -> dict[str, str]:
    higher, tie = contest.odds
    cells = {
        _("you roll"): _("d6{bonus}", bonus=signed(contest.ours)),
        _("they roll"): _("d6{bonus}", bonus=signed(contest.theirs)),
    }
    cells |= {_("win"): percent(higher), _("tie"): percent(tie), _("lose"): percent(1 - higher - tie)}
    return cells | ({_("win if they drop"): percent(contest.answered[0])} if contest.answered else {})
