"""The moments that narration has lines for, and the placeholders that each adds to the usual three."""

from game.scenario.problems import KeyPath

ALWAYS = ("quarry", "hunter", "place")
NOUNS = (*ALWAYS, "actor", "other", "obstacle", "item", "creature", "destination", "hand")
NARRATION = ("narration", "extra_narration")
_ACTOR = ("actor", "other")
_ROUTE = (*_ACTOR, "obstacle")

MOMENTS: dict[str, tuple[str, ...]] = {
    "intro": (),
    "arrive": (),
    "break_cover": (),
    "lie_low": (),
    "lie_low_fails": (),
    "turn": ("item",),
    "offer": _ROUTE,
    "quarry_choice": _ROUTE,
    "ahead": (*_ROUTE, "hand"),
    "habit": (),
    "near_miss": _ROUTE,
    "pushed": _ROUTE,
    "cornered": (),
    "last_resort": (),
    "run_out": ("item",),
    "push": _ROUTE,
    "cut": _ROUTE,
    "cut_alongside": _ROUTE,
    "cleared": _ROUTE,
    "fumbled": _ROUTE,
    "drop": (*_ACTOR, "item"),
    "lure_resisted": ("item",),
    "lure_unwanted": ("item",),
    "hindered": ("item",),
    "gap": (),
    "open_run": (),
    "no_outrun": (),
    "chance_to_hide": (),
    "hide_declined": (),
    "hide_seen": (),
    "hide_tracked": (),
    "fork": (),
    "exit": ("destination",),
    "exit_failed": (),
    "gains": ("item",),
    "loses": ("item",),
    "joins": ("creature",),
    "leaves": ("creature",),
    "barrier_crossed": ("obstacle",),
    "barrier_delayed": ("obstacle",),
    "barrier_skirted": ("obstacle",),
    "distance": (),
    "pulls_ahead": (),
    "level": (),
    "overtaken": (),
    "search": (),
    "hit": _ACTOR,
    "miss": _ACTOR,
    "hold_fire": _ACTOR,
    "flee": ("destination",),
    "save_passed": ("destination",),
    "save_failed": ("destination",),
    "caught": (),
    "outrun": (),
    "hidden": (),
    "gave_up": (),
    "evaded": (),
    "destination": ("destination",),
}

# Prose keys elsewhere in a file that stand in for a moment, and so have its placeholders.
STANDS_FOR = {
    "sight": "ahead",
    "ahead": "ahead",
    "near_miss": "near_miss",
    "pushed": "pushed",
    "offer": "offer",
    "cleared": "cleared",
    "fumbled": "fumbled",
    "dropped": "drop",
    "crossed": "barrier_crossed",
    "delayed": "barrier_delayed",
    "skirted": "barrier_skirted",
}


def nouns_at(path: KeyPath) -> tuple[str, ...]:
    """The placeholders that the line at this path may use."""
    key = str(path[-2])
    if path[0] in ("places", "settings") and path[2] == "routes" and key in ("text", "stakes"):
        key = "cleared"
    return ALWAYS + MOMENTS.get(
        key if path[0] in NARRATION else "" if path[0] == "parts" else STANDS_FOR.get(key, ""), ()
    )
