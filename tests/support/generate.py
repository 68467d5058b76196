"""Small random scenarios that between them use every key. The same seed gives the same one."""

from random import Random

import tomli_w

from game.rules.model import ENDINGS
from game.scenario.load import parse

KINDS = ["run", "duck", "jump", "climb", "dodge", "swim", "squeeze", "balance", "fly"]
FORMAT_3 = 100_000  # the first seed that gives one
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


def _with_format_2(data, rng):
    """Adds marks, landmarks, forks of every kind and chapters, in ways that always leave a way on."""
    places, limit, items = data["places"], data["chase"]["outrun_at"], list(data["quarry"]["items"])
    marks = ["limp", "soaked", "vow", "tale"]

    def bonus():
        return _some(rng, 0.5, speed=rng.randint(-2, 2), agility=rng.randint(-3, 3), knacks={rng.choice(KINDS): 4})

    def terms():
        return _some(rng, 0.25, needs=rng.choice([*marks[:3], *items, "porter"]), unless=rng.choice(marks[:3]))

    def failure():
        effect = _some(rng, 0.3, gap_change=rng.randint(-4, 4), gains=rng.choice(marks))
        effect |= _some(rng, 0.15, stamina_change=-1, hunter_stamina_change=-1, leaves=rng.choice(["porter", "rider"]))
        return effect | (_some(rng, 0.2, loses=rng.choice(items)) if items else {})

    def row():
        low, passing = rng.randint(1, 18), _some(rng, 0.3, gap_change=rng.randint(-4, 6), progress=2, hide=True)
        passing |= _some(
            rng, 0.2, stamina_change=1, joins="porter", **{rng.choice(["gains", "loses"]): rng.choice(marks)}
        )
        outcomes = _some(rng, 0.6, **{"pass": passing, "fail": failure(), "hunter_fail": failure()})
        return (
            {"on": [low, min(low + rng.randint(0, 6), 20)], "kind": rng.choice(KINDS)}
            | outcomes
            | terms()
            | _some(rng, 0.2, at=0)
        )

    data |= {"format": 2, "chapters": {}}
    data["chase"] |= _some(rng, 0.6, deal="distinct")
    data["quarry"]["marks"] = {
        "limp": bonus() | _some(rng, 0.5, stealth=-3, worth=0.1, held=True),
        "vow": {},
        "tale": {},
    }
    data["hunter"]["marks"] = {"soaked": bonus()}
    for item in data["quarry"]["items"].values():
        item |= bonus() | _some(rng, 0.3, stealth=2)
    for index, (name, place) in enumerate(places.items()):
        place |= _some(rng, 0.3, detour=rng.randint(0, 5))
        if "length" not in place:
            continue
        place["chosen_by"] = rng.choice(["quarry", "quarry", "hunter", "dice"])
        if place["length"] and place["setting"] != "open":
            place["routes"] = [row() for _ in range(rng.randint(1, 2))]
        for way in place["exits"][:-1]:
            way |= terms() | _some(
                rng, 0.3, if_gap=[rng.randint(1, 4), rng.randint(4, 30)], hunter_stamina_change=rng.choice([-1, 1])
            )
            way |= {} if "gap_change" in way else _some(rng, 0.3, gap=rng.randint(1, limit - 1))
        if place["length"] == 0:
            place["exits"][:0] = [_exit(rng, [name], items), {"to": name, "gains": rng.choice(marks)}]
        onward = [*list(places)[index + 1 :], "ship"]
        endings = {
            end: {"to": rng.choice(onward), "gap": rng.randint(1, limit - 1)} | _some(rng, 0.3, gains="limp")
            for end in ENDINGS
        }
        data["chapters"][name], place["chapter"] = _some(rng, 0.4, **endings), name
    return data


def _with_format_3(data, rng):
    """Adds trails, habits, last resorts, counters and conditions. Face 20 is kept for a blocked row."""
    places, limit = data["places"], data["chase"]["outrun_at"]

    def when(*more):
        return rng.choice(
            ["coins >= 1", "not mark:vow", "clock < 3 or with:porter", ["with:scout", "coins <= 1"], *more]
        )

    data["format"] = 3
    data["quarry"]["stamina"] = rng.randint(0, 2)
    data["quarry"]["counters"] = {"coins": {"max": 2, "start": 1} | _some(rng, 0.5, worth=0.04, speed=-1, stealth=1)}
    clock = {"max": 4, "start": 4, "each_turn": -1} | _some(rng, 0.4, at_zero=rng.choice(["ship", "caught"]), agility=1)
    data["hunter"]["counters"] = {"clock": clock | _some(rng, 0.3, when="not mark:vow", knacks={"swim": 1})}
    data["hunter"]["habits"] = [
        {"does": rng.choice(["follow", "cut"]), "when": when("gap:1-5", "kind:swim")} for _ in range(rng.randint(0, 2))
    ]
    resort = {"gap": rng.randint(1, limit - 1), "add": {"coins": -1}} | _some(rng, 0.4, when=when(), gains="limp")
    data["quarry"]["last_resorts"] = [resort] * (rng.random() < 0.7)
    for name, place in places.items():
        for way in place.get("exits", [])[:-1]:
            if way["to"] != name:
                way |= _some(rng, 0.3, when=when("gap:4+"), add={"coins": rng.choice([-1, 1])})
            way |= _some(rng, 0.5, weight=3) if place["chosen_by"] == "dice" else {}
        if place.get("length") == 0 and place["chosen_by"] == "quarry":
            place["exits"].insert(0, {"to": name, "repeat": True})
        if not place.get("length") or place["setting"] == "open" or rng.random() < 0.15:
            continue
        place["length"] = length = rng.randint(2, 3)
        for row in place["routes"]:
            row["on"] = [row["on"][0], min(row["on"][1], 19)]
            row |= _some(rng, 0.3, when=when(), fail={"add": {"coins": 1}, "stamina_change": 1})
        place["routes"].insert(0, {"on": 20, "kind": "run", "blocked": True})
        place["trails"] = [
            {
                "routes": [
                    [rng.choice([20, *range(1, 20, 4)]), rng.randint(1, 19), rng.randint(1, 19)] for _ in range(length)
                ]
            }
            | _some(rng, 0.7, swings=[[rng.randint(1, 6) for _ in range(3)] for _ in range(length)])
            for _ in range(rng.randint(1, 2))
        ]
    return data


def story_from(data, rules=None):
    return parse(tomli_w.dumps(data), "story.toml", rules)


def generated_data(seed, rules="routes"):
    """Of format 1 for an even seed, and format 2 for an odd one, below FORMAT_3."""
    data = scenario_data(seed, rules)
    if seed >= FORMAT_3:
        return _with_format_3(_with_format_2(data, rng := Random(-seed)), rng)
    return _with_format_2(data, Random(-seed)) if seed % 2 else data


def generated(seed, rules="routes"):
    return story_from(generated_data(seed, rules))
