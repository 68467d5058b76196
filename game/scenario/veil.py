"""The rules without the secrets that a player has not met."""

from functools import lru_cache

from game.rules import Rules
from game.rules.model import Route
from game.rules.sets import rules_for
from game.rules.stage import NOTHING


@lru_cache(maxsize=32)
def veiled_rules(rules: Rules, hidden: tuple[tuple[str, int | Route], ...]) -> Rules:
    """A secret exit counts for nothing, and a secret route has no outcomes."""

    def bare(place: str, route: Route) -> Route:
        return (
            route._replace(passed=NOTHING, failed=NOTHING, hunter_failed=NOTHING) if (place, route) in hidden else route
        )

    numbers, places, settings = rules.numbers, dict(rules.numbers.places), dict(rules.numbers.settings)
    for name, place in ((name, numbers.places[name]) for name in dict(hidden)):
        exits = tuple(way._replace(veiled=(name, slot) in hidden) for slot, way in enumerate(place.exits))
        rows, setting = tuple(r._replace(route=bare(name, r.route)) for r in place.rows), place.setting
        if setting in settings and any((name, route) in hidden for route in settings[setting]):
            # A secret is met place by place, so the place needs a setting of its own.
            setting, shared = f"{setting}/{name}", settings[setting]
            settings[setting] = tuple(bare(name, route) for route in shared)
        places[name] = place._replace(exits=exits, rows=rows, setting=setting)
    return rules_for(numbers._replace(places=places, settings=settings))
