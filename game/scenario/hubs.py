"""Hubs: quiet scenes among which the quarry can wander for nothing, so that no number depends on which it is in."""

from collections.abc import Mapping
from typing import Any

_ONLY_PROSE = frozenset({"to", "id", "label", "aliases", "description", "closed", "text", "stakes", "repeat"})
_CONDITIONS = frozenset({"needs", "unless", "when"})


def is_door(way: Mapping[str, Any], may_be_shut: bool = False) -> bool:
    """Whether an exit, as the file has it, does nothing but lead somewhere."""
    return way.keys() <= (_ONLY_PROSE | _CONDITIONS if may_be_shut else _ONLY_PROSE)


def _reached(start: str, doors: Mapping[str, list[str]], seen: set[str]) -> list[str]:
    """Depth first, with each scene after all that it leads on to."""
    order, path = [], [(start, iter(doors[start]))]
    seen.add(start)
    while path:
        if (to := next((each for each in path[-1][1] if each not in seen), None)) is None:
            order.append(path.pop()[0])
        else:
            seen.add(to)
            path.append((to, iter(doors[to])))
    return order


def hubs_in(places: Mapping[str, Mapping[str, Any]]) -> dict[str, tuple[str, ...]]:
    """By scene: its hub, in the file's order."""
    rooms = {
        name: place
        for name, place in places.items()
        if place.get("length") == 0 and place.get("quiet") and str(place.get("chosen_by", "quarry")).lower() == "quarry"
    }
    doors, back = ({name: list[str]() for name in rooms} for _ in range(2))
    for name, place in rooms.items():
        for way in ways if isinstance(ways := place.get("exits"), list) else ():
            to = str(way.get("to")) if isinstance(way, dict) and is_door(way) else None
            if to in rooms and to is not None and rooms[to].get("chapter") == place.get("chapter"):
                doors[name].append(to)
                back[to].append(name)
    seen, joined, hubs, number = set[str](), set[str](), {}, {name: at for at, name in enumerate(rooms)}
    order = [each for name in rooms if name not in seen for each in _reached(name, doors, seen)]
    for name in (name for name in reversed(order) if name not in joined):
        if len(hub := tuple(sorted(_reached(name, back, joined), key=number.__getitem__))) > 1:
            hubs.update(dict.fromkeys(hub, hub))
    return hubs
