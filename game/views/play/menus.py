"""Each decision as a numbered list, with what is needed to make it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import assert_never

from game.coach.judge import Appraisal, Replies
from game.narration.motives import moves_at
from game.narration.situation import NEAR, Situation
from game.narration.voice import Voice
from game.play.game import Game
from game.rules.checks import INJURED
from game.rules.choice import Choice
from game.rules.model import Route
from game.rules.previews import Contest, Crossing, Flight, Hiding, Move, Preview, Pushing, Resorting, Shot, Sprint, Way
from game.rules.stage import Side, Stage
from game.rules.state import Decision, State
from game.rules.turn import Attempt
from game.screen.blocks import Menu, Option
from game.text.figures import percent, points, signed
from game.text.messages import _, _n, all_of, clauses, sentence, sentences, series
from game.views.play.known import Knowledge, knowledge
from game.views.play.routes import RouteOptions
from game.views.play.stakes import Stakes, has_a_score
from game.views.play.typed import Typed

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
                return self.of_routes(state, decision, options)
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
                options = Typed(self.voice, state.stage).with_directions(options)
                return Menu(options, list(self.closed(state, stakes, options).values()))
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

    def of_routes(self, state: State, decision: Decision, options: Sequence[Option]) -> Menu:
        """The options may be in any order."""
        stakes, drops = self.stakes("quarry"), []

        def replies(push: bool = False, item: str | None = None) -> list[str]:
            """Where the trick would bring another reply than the one shown."""
            who, changed = stakes.who("hunter", state.stage), self.other_replies(state, options, push, item).items()
            return [
                _("{who} will {reply} on {ways}", who=who, reply=reply, ways=all_of(ways)) for reply, ways in changed
            ]

        for name in dict.fromkeys(choice.item for choice in decision.choices if choice.item is not None):
            does = clauses([series(stakes.dropping(state.stage, name)) or _("does nothing"), *replies(item=name)])
            drops.append(_("drop {item}: {does}", item=self.cast.item(name).bare, does=does))
        pushed = all_of(replies(push=True))
        footers = [self._common_habit(state), pushed and _("Push, and {replies}.", replies=pushed)]
        return Menu(options, list(filter(None, footers)), drops)

    def other_replies(
        self, state: State, options: Sequence[Option], push: bool, item: str | None
    ) -> dict[str, list[int]]:
        """The numbers of the options whose reply a trick would change, by what it would then be."""
        found, routes = defaultdict[str, list[int]](list), self.routes(state, "quarry")
        for number, choice in enumerate((each.choice for each in options if each.choice), 1):
            plain, tricked = (self.foretold(state, each) for each in (choice, choice._replace(push=push, item=item)))
            if plain and tricked and plain.their_route != tricked.their_route:
                found[routes.intent(tricked)].append(number)
        return found

    def is_in_danger(self, state: State) -> bool:
        """By what the player can see, and never by the solver, which would be a free hint."""
        if state.gap <= max(NEAR, self.story.numbers.outrun_at // 4):
            return True
        routes = self.routes(state, "quarry")
        found = (routes.outlook(move.replies) for move in moves_at(self.rules, state))
        return all(each is not None and each.capture >= WORRYING for each in found)

    def closed(self, state: State, stakes: Stakes, options: Sequence[Option] = ()) -> dict[str, str]:
        """Why each way is shut, by its label."""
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
        return found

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
        preview, routes = self.rules.preview(state, choice), self.routes(state, decision.side, in_full)
        cells, details = self._facts(routes, decision, choice, preview)
        route = (
            preview.route
            if isinstance(preview, Move)
            else preview.their_route
            if isinstance(preview, Attempt)
            else None
        )
        option = Option(
            self.describe(state, choice), choice, cells, list(filter(None, details)), lane=route and route.lane
        )
        is_secret = isinstance(preview, Way) and self.is_secret(state.stage.place, preview.slot)
        return Typed(self.voice, state.stage).with_words(option, choice, preview, is_secret)

    def _facts(
        self, routes: RouteOptions, decision: Decision, choice: Choice, preview: Preview
    ) -> tuple[dict[str, str], list[str]]:
        """An option's cells and details."""
        state, stage, stakes = routes.state, routes.stage, routes.stakes
        can_push = choice._replace(push=True) in decision.choices
        match preview:
            case Move():
                return routes.route(preview, self.foretold(state, choice), can_push, not self._common_habit(state))
            case Attempt():
                return routes.reply(preview, can_push)
            case Pushing():
                return {}, routes.push(preview)
            case Resorting():
                return {}, [self._resort(stakes, choice, preview)]
            case Sprint() | Contest():
                if isinstance(preview, Contest):
                    cells = _contest_cells(preview)
                elif stakes.in_full:
                    cells = {_("speed"): signed(preview.lead)}
                else:
                    gap = self.rules.standing(stage, state.gap + preview.lead).gap
                    cells = {_("gap after"): routes.gap_word(gap or 0)}
                return cells, [sentence(series(stakes.dropping(stage, choice.item)))] if choice.item else []
            case Hiding():
                return {}, [] if choice.verb == "run" else [self._hiding(stakes, stage, preview)]
            case Way():
                return {}, self._way(stakes, state, preview)
            case Crossing():
                ground = stakes.ground(preview.cost)
                if preview.check is None:
                    return {}, [_("No roll, but {ground}.", ground=ground)]
                chance = percent(preview.check.chance)
                return {}, [_("You make it {chance} of the time. If you fail, {ground}.", chance=chance, ground=ground)]
            case Shot():
                chance, bonus = percent(preview.chance), signed(INJURED)
                hit = _("{chance} to hit, and slow them to {bonus} for good.", chance=chance, bonus=bonus)
                return {}, [hit] * (choice.verb == "shoot")
            case Flight():
                table, numbers = self.cast.file.destinations[preview.destination], self.story.numbers
                differ = len({numbers.scores[each] for each in numbers.destinations}) > 1
                scores = _("It scores {score}.", score=points(preview.score)) * differ
                return {}, [self.voice.plain(self.voice.read(table.description)), scores]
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

    def _resort(self, stakes: Stakes, choice: Choice, resorting: Resorting) -> str:
        if (outcome := resorting.outcome) is None:
            if resorting.instead:
                return _("You are taken, but the story goes on.")
            return _("You are caught, and that is the end.")
        table = self.cast.file.quarry.last_resorts[choice.slot or 0]
        own, described = stakes.own_words(table), self.voice.plain(self.voice.read(table.description))
        costs = sentence(clauses(stakes.changes(outcome.before, outcome.beyond))) if own is None else own
        return sentences([described, costs, _("The gap will be {gap}.", gap=table.gap)])

    def _way(self, stakes: Stakes, state: State, way: Way) -> list[str]:
        place, file = state.stage.place, self.cast.file
        described = self.voice.plain(self.voice.read(file.exit(place, way.slot).description))
        if self.is_secret(place, way.slot):
            return [described]
        is_capture = all(each.is_capture(state.gap) for each in (way.passed, way.failed) if each)
        is_fatal = is_capture and stakes.side == "quarry" and not file.places[place].conscience
        return [_("At this gap, that way is certain capture.") * is_fatal, described, stakes.way(state.gap, way)]


def _contest_cells(contest: Contest) -> dict[str, str]:
    higher, tie = contest.odds
    cells = {
        _("you roll"): _("d6{bonus}", bonus=signed(contest.ours)),
        _("they roll"): _("d6{bonus}", bonus=signed(contest.theirs)),
    }
    cells |= {_("win"): percent(higher), _("tie"): percent(tie), _("lose"): percent(1 - higher - tie)}
    return cells | ({_("win if they drop"): percent(contest.answered[0])} if contest.answered else {})
