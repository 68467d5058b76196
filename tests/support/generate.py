"""Small random scenarios that between them use every key. The same seed gives the same one."""

from random import Random

import tomli_w

from game.scenario.load import parse

KINDS = ["run", "duck", "jump", "climb", "dodge", "swim", "squeeze", "balance", "fly"]
RULES = ["routes", "quick", "save"]


def _some(rng, chance, **keys):
    return {key: value for key, value in keys.items() if rng.random() < chance}


def _creature(rng):
    return _some(
        rng,
        0.6,
        count=rng.randint(1, 3),
        speed=rng.randint(8, 16),
        agility=rng.randint(-3, 6),
        stealth=rng.randint(-4, 4),
        knacks={kind: rng.randint(-8, 8) for kind in rng.sample(KINDS, 3)},
        notice=rng.randint(8, 22),
        tracking=rng.randint(-3, 8),
        morale=rng.randint(6, 14),
        wants=rng.sample(["food", "gold"], rng.randint(1, 2)),
        chase_bonus=rng.choice([rng.randint(-3, 4), "light", "heavy"]),
        shot_difficulty=rng.randint(5, 18),
        dex=rng.randint(1, 20),
    )


def _outcome(rng, to, items):
    changes = _some(rng, 0.35, gap_change=rng.randint(-6, 8), stamina_change=rng.randint(-1, 1))
    if items and rng.random() < 0.4:
        changes[rng.choice(["gains", "loses"])] = rng.choice(items)
    if rng.random() < 0.4:
        changes[rng.choice(["joins", "leaves"])] = rng.choice(["pony", "porter", "rider"])
    return {"to": to, **changes}


def _exit(rng, targets, items):
    way = _outcome(rng, rng.choice(targets), items)
    if rng.random() < 0.3:
        way["needs"] = rng.choice([*items, "pony", "porter"])
    if rng.random() < 0.4:
        way["check"] = {"kind": rng.choice(KINDS), "difficulty": rng.randint(5, 18)}
        way["fail"] = _outcome(rng, rng.choice([*targets, "caught"]), items)
    if rng.random() < 0.4:
        way["barrier"] = {"kind": rng.choice(KINDS), "difficulty": rng.randint(5, 18), "delay": rng.randint(0, 9)}
        way["barrier"] |= _some(rng, 0.6, around=rng.randint(0, 5))
    return way


def _places(rng, items):
    names, places = [f"place_{number}" for number in range(rng.randint(1, 3))], {}
    for index, name in enumerate(names):
        setting = rng.choice(["forest", "swamp", "town", "rocky", "sky", "sky", "open"])
        if setting != "open" and name == names[-1] and rng.random() < 0.3:
            places[name] = {"setting": setting}
            continue
        targets = [*names[index + 1 :] * 3, "home", "ship"]
        exits = [_exit(rng, targets, items) for _ in range(rng.randint(0, 2))]
        exits.append({"to": targets[0]})  # always on offer
        places[name] = {"setting": setting, "length": rng.choice([0, 1, 2, 2]), "exits": exits}
        places[name] |= _some(rng, 0.3, cover=False, outrun=False)
    return places


def scenario_data(seed, rules="routes"):
    rng = Random(seed)
    limit = rng.randint(6, 24)
    low = rng.randint(limit // 3, limit - 1)
    items = {
        name: _some(rng, 0.5, weight=rng.randint(0, 3), hinder=rng.randint(0, 6), lure=lure, worth=rng.random() * 0.4)
        | _some(rng, 0.15, held=False, droppable=False)
        for name, lure in rng.sample([("ham", "food"), ("purse", "gold")], rng.randint(0, 2))
    }
    edges = [0, *sorted(rng.sample(range(1, 20), 3)), 20]
    rows = [
        {"on": [start + 1, end], "kind": rng.choice(KINDS), "lead": rng.choice(["full", "half", "none"])}
        for start, end in zip(edges, edges[1:], strict=False)  # noqa: RUF007
    ]
    return {
        "title": f"Generated {seed}",
        "rules": rules,
        "chase": {"gap": [low, min(low + rng.randint(0, 4), limit - 1)], "outrun_at": limit, "start": "place_0"}
        | _some(rng, 0.6, detour=rng.randint(0, 4), head_start=True)
        | _some(rng, 0.3, opening=rng.choice(["spotted", "unseen"])),
        "quarry": {
            "stamina": rng.randint(0, 1),
            "items": items,
            "creatures": {
                "scout": _creature(rng),
                "porter": _creature(rng) | {"present": rng.random() < 0.4},
                "pony": _creature(rng) | {"present": rng.random() < 0.3, "carries": "scout"},
            },
        },
        "hunter": {
            "stamina": rng.randint(0, 1),
            "items": {name: {} for name in ["shield", "helm"][: rng.randint(0, 2)]},
            "creatures": {"wolf": _creature(rng), "rider": _creature(rng) | {"present": rng.random() < 0.4}},
        },
        "places": _places(rng, list(items)),
        "destinations": {"home": {}, "ship": {"score": rng.choice([1, 0.7, 0.3])}},
        "endings": {
            name: {"score": rng.choice([0.9, 0.5, 0.1, 0])}
            for name in ("outrun", "hidden", "gave_up", "evaded")
            if rng.random() < 0.5
        },
        "settings": {"sky": {"routes": rows}},
    }


def story_from(data, rules=None):
    return parse(tomli_w.dumps(data), "story.toml", rules)


def generated(seed, rules="routes"):
    return story_from(scenario_data(seed, rules))
