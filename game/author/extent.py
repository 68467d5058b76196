"""Everything that can come up in a scenario."""

from game.rules.exits import after_outcome, offered
from game.rules.model import Scenario, Side
from game.rules.reach import Reach


class Extent:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.arrivals = [scenario.start]
        self.places: set[str] = set()
        self.exits: set[tuple[str, int]] = set()
        self.held, self.present = set(scenario.start.held), set(scenario.start.present)
        self.kinds: dict[Side, set[str]] = {"quarry": set(), "hunter": set()}
        self.endings = {"caught", *(scenario.destinations if scenario.rules == "save" else ("hidden", "gave_up"))}
        if scenario.rules == "routes":
            self._explore()

    def _explore(self) -> None:
        scenario, reach = self.scenario, Reach(self.scenario)
        self.arrivals = [stage for stages in reach.arrivals.values() for stage in stages]
        self.places = set(reach.arrivals)
        for stretch in reach.stretches:
            name = stretch.kits[0].place
            place = scenario.places[name]
            if place.length != 0:
                for kinds in self.kinds.values():
                    kinds.update(route.kind for route in scenario.settings.get(place.setting or "", ()))
            for kit in stretch.kits if place.length in stretch.progresses else ():
                for slot, way in offered(scenario, kit):
                    self.exits.add((name, slot))
                    self.kinds["quarry"].update([way.check.kind] if way.check else [])
                    self.kinds["hunter"].update([way.barrier.kind] if way.barrier else [])
                    for after in (after_outcome(kit, outcome) for outcome in way.outcomes):
                        self.held |= after.held
                        self.present |= after.present
                        self.endings.add(after.place)
        self._rule_out_endings()

    def _rule_out_endings(self) -> None:
        scenario = self.scenario
        places = [scenario.places[name] for name in self.places]
        wanted = {lure for name in self.present for lure in scenario.creatures[name].wants}
        possible = {
            "outrun": any(place.outrun for place in places),
            "hidden": any(place.cover and place.length != 0 for place in places),
            "gave_up": any(scenario.items[name].is_trick and scenario.items[name].lure in wanted for name in self.held),
            "evaded": scenario.opening != "running" and scenario.places[scenario.start.place].cover,
        }
        self.endings = {name for name in scenario.scores if possible.get(name, name in self.endings)}
