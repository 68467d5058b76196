"""Each decision as a numbered list, with the figures needed to make it."""

from game.rules import Quick, Routes, Rules, Save
from game.rules.checks import pass_chance
from game.rules.exits import on_offer
from game.rules.model import Side, other
from game.rules.quick import contest_chances
from game.rules.state import Choice, Decision, State
from game.story import stakes
from game.story.blocks import Menu, Option
from game.story.figures import percent, signed
from game.story.grammar import capital
from game.story.motives import prospects
from game.story.voice import Voice


class Menus:
    def __init__(self, rules: Rules, voice: Voice) -> None:
        self.rules, self.voice, self.cast = rules, voice, voice.cast
        self.offers: list[str] = []  # this turn's routes, as the narrator has worded them

    def menu(self, state: State, decision: Decision) -> Menu:
        rules = self.rules
        if isinstance(rules, Routes) and state.phase == "route":
            return self._routes(rules, state)
        if isinstance(rules, Routes) and state.phase == "reply":
            return self._replies(rules, state)
        options = [self._option(state, choice) for choice in decision.choices]
        if isinstance(rules, Routes) and state.phase == "exit":
            barred = [
                f"Closed without {stakes.exit_needs(self.cast, state.stage, way)}: "
                f"{self.cast.exit_label(state.stage.place, slot)}."
                for slot, way in enumerate(rules.scenario.places[state.stage.place].exits)
                if not on_offer(way, state.stage)
            ]
            return Menu(options, barred)
        if isinstance(rules, Save):
            scores = {stakes.scores(rules, name, state.stage) for name in rules.scenario.destinations}
            alike = f", and each {scores.pop()}" if len(scores) == 1 else ""
            return Menu(options, [f"The chance of getting to any of them is {percent(rules.chance)}{alike}."])
        return Menu(options)

    def in_play(self, state: State) -> str:
        """What the hunter has chosen, for someone about to roll for it."""
        return f"The hunter's choice is “{self.describe(state, state.reply)}”." if state.phase == "checks" else ""

    def describe(self, state: State, choice: Choice) -> str:
        """A choice in the words of its menu."""
        if choice.verb not in ("route", "follow", "cut"):
            return self._option(state, choice).label
        slot = (state.move.slot if choice.slot is None else choice.slot) or 0
        label = self.offers[slot] if choice.verb == "route" else f"{capital(choice.verb)}: {self.offers[slot]}"
        drop = "" if choice.item is None else f", and drop {self.cast.item(choice.item).name}"
        return label + ", and push" * choice.push + drop

    def _route_words(self, state: State, slot: int) -> str:
        row = self.cast.row(state.stage.place, state.routes[slot])
        return f"{row.kind} {self.cast.obstacle(row).bare} {row.obstacle or ''}"

    def _routes(self, rules: Routes, state: State) -> Menu:
        stage, ways, options = state.stage, prospects(rules, state), []
        name = self.cast.label("hunter", stage.present)
        them = name if len(name) <= 8 and name not in ("difficulty", "you", "push", "cut", "speed") else "them"
        for slot, way in enumerate(ways):
            route = way.route
            cells = {"difficulty": f"{route.difficulty:>2} {route.kind}", "you": percent(way.quarry)}
            if stage.stamina:
                cells["push"] = percent(rules.quarry_chance(stage, route, True))
            cells[them] = percent(way.follow)
            if rules.scenario.detour is not None:
                cells["cut"] = percent(max(ways[slot - 1].cut, ways[slot - 2].cut))
            cells["speed"] = signed(way.lead) if way.lead else ""
            options.append(Option(self.offers[slot], Choice("route", slot), cells, (), self._route_words(state, slot)))
        drops = [
            f"drop {self.cast.item(name).bare}: {', '.join(stakes.drop_effects(rules, stage, name)) or 'does nothing'}"
            for name in rules.droppable(stage.held)
        ]
        return Menu(options, drops)

    def _replies(self, rules: Routes, state: State) -> Menu:
        stage, ways, taken, options = state.stage, prospects(rules, state), state.move.slot or 0, []
        for slot in (taken, *(slot for slot in range(3) if slot != taken and rules.scenario.detour is not None)):
            route, follows = ways[slot].route, slot == taken
            hindered_by = state.move.item if follows else None
            cells = {"difficulty": f"{route.difficulty:>2} {route.kind}"}
            cells["you"] = percent(rules.hunter_chance(stage, route, hindered_by))
            if stage.hunter_stamina:
                cells["push"] = percent(rules.hunter_chance(stage, route, hindered_by, True))
            cells["detour"] = "" if follows else signed(rules.scenario.detour or 0)
            choice = Choice("follow") if follows else Choice("cut", slot)
            options.append(Option(self.describe(state, choice), choice, cells, (), self._route_words(state, slot)))
        if len(options) == 1:
            options.append(Option("Follow, and push", Choice("follow", push=True)))
        quarry, way = self.cast.side("quarry", stage.present), ways[taken]
        speed = f" Speed moves the gap {signed(way.lead)}, whichever way you go." if way.lead else ""
        return Menu(options, [f"{capital(quarry.does('pass'))} at {percent(way.quarry)}.{speed}"])

    def _option(self, state: State, choice: Choice) -> Option:
        rules, stage = self.rules, state.stage
        if choice.item is not None:
            effects = stakes.drop_effects(rules, stage, choice.item)
            cells = self._running(state, choice)
            return Option(f"Drop {self.cast.item(choice.item).name}", choice, cells, _sentence(effects), choice.item)
        if choice.verb == "keep":
            return Option("Keep everything", choice, self._running(state, choice), words="run on nothing no")
        if isinstance(rules, Routes):
            return self._routes_option(rules, state, choice)
        if isinstance(rules, Save) and choice.destination is not None:
            name = choice.destination
            told = self.voice.read(self.cast.file.destinations[name].description)
            alike = len({rules.scenario.scores[each] for each in rules.scenario.destinations}) == 1
            figures = "" if alike else f"It {stakes.scores(rules, name, stage)}."
            return Option(f"Run for {self.cast.place(name).name}", choice, {}, [*filter(None, [told, figures])], name)
        if choice.verb == "hold":
            return Option("Hold your fire", choice, words="no")
        assert self.cast.you is not None
        chance = pass_chance(0, rules.party(self.cast.you, stage.present).shot_difficulty or 0)
        return Option("Shoot", choice, {}, [f"{percent(chance)} to hit, and slow them to −2 for good."], "fire yes")

    def _running(self, state: State, choice: Choice) -> dict[str, str]:
        rules = self.rules
        if isinstance(rules, Quick):
            side: Side = "quarry" if state.phase == "drop" else "hunter"
            ours = rules.bonus(side, state.stage, choice.item is not None)
            theirs = rules.bonus(other(side), state.stage, state.move.item is not None)
            higher, tie = contest_chances(ours - theirs)
            chances = {"win": percent(higher), "tie": percent(tie), "lose": percent(1 - higher - tie)}
            return {"you roll": f"d6{signed(ours)}", "they roll": f"d6{signed(theirs)}", **chances}
        assert isinstance(rules, Routes)
        lead = rules.lead(state.stage if choice.item is None else state.stage.without(choice.item))
        return {"speed": signed(lead)}

    def _routes_option(self, rules: Routes, state: State, choice: Choice) -> Option:
        stage, cast = state.stage, self.cast
        if choice.verb == "run":
            return Option("Run" if state.phase == "opening" else "Keep going", choice, words="no run on flee")
        if choice.verb in ("hide", "lie low"):
            chance = rules.hide_chance(stage) if choice.verb == "hide" else rules.lie_low_chance(stage)
            scores = stakes.scores(rules, rules.hiding_ends_as(state), stage)
            figures = f"{percent(chance)} to end the chase here, which {scores}."
            label = "Try to hide" if choice.verb == "hide" else "Lie low"
            return Option(label, choice, {}, [f"{figures} If it fails, the chase is no worse."], "yes hide")
        if choice.verb == "exit":
            slot = choice.slot or 0
            way, table = rules.scenario.places[stage.place].exits[slot], cast.exit(stage.place, slot)
            fatal = "At this gap, that way is certain capture." * stakes.is_fatal(state, way)
            details = [*filter(None, [fatal, self.voice.read(table.description)])]
            details.append(stakes.exit_effects(rules, cast, state, slot, way))
            words = f"{table.to} {cast.place(table.to).bare} {way.check.kind if way.check else ''}"
            return Option(cast.exit_label(stage.place, slot), choice, {}, details, words)
        barrier, _ = rules.beyond_barrier(state)
        table_of_barrier = cast.exit(stage.place, state.move.slot or 0).barrier
        assert table_of_barrier is not None
        if choice.verb == "around":
            return Option("Go around", choice, {}, [f"No roll; gap {signed(barrier.around or 0)}."], "round")
        test = f"{capital(barrier.kind)} {barrier.difficulty}, {percent(rules.barrier_chance(stage, barrier))}"
        details = [f"{test}: the gap stays as it is. On a fail: gap {signed(barrier.delay)}."]
        return Option(f"Try {cast.obstacle(table_of_barrier).name}", choice, {}, details, f"cross {barrier.kind}")


def _sentence(effects: list[str]) -> list[str]:
    return [capital(", ".join(effects)) + "."] if effects else []
