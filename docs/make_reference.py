"""Rewrites the tables of keys in format.md from the loader's own models: `python docs/make_reference.py`."""

import json
from pathlib import Path

from game.author.json_schema import json_schema

PAGE = Path(__file__).with_name("format.md")
MARK = "<!-- The rest is written by make_reference.py. -->\n"
TABLES = (
    "ChaseTable", "QuarryTable", "HunterTable", "CreatureTable", "ItemTable", "HunterItemTable", "PlaceTable",
    "ExitTable", "CheckTable", "FailTable", "BarrierTable", "EndingTable", "SettingTable", "RowTable", "LandmarkTable",
    "PassTable", "RouteFailTable", "MarkTable", "HunterMarkTable", "ChapterTable", "InsteadTable", "ThingTable",
    "ChallengeTable", "TrailTable", "HabitTable", "ResortTable", "CounterTable", "HunterCounterTable",
)  # fmt: skip
NAMES, NAME_KEYS = "Names", ("name", "plural", "aliases", "forms")  # all that `[you]` has
TYPES = {"string": "text", "boolean": "true or false", "object": "table", "array": "list of tables"}


def kind(key):
    if words := next((each["enum"] for each in (key, *key.get("anyOf", ())[:1]) if "enum" in each), None):
        return ", ".join(f"`{word}`" for word in words)
    if "minimum" in key and key["minimum"] == key.get("maximum"):
        return str(key["minimum"])
    if "minimum" in key:
        return f"{key['minimum']:g} to {key['maximum']:g}" if "maximum" in key else f"{key['minimum']} or more"
    first, *others = key.get("anyOf", [key])
    if first.get("type") == "array" and not others and "$ref" not in first.get("items", {"$ref": ""}):
        return "list of [left, middle, right]"
    if not others:
        return TYPES[first.get("type", "object")]
    if first["type"] == "string":
        return "prose" if "Line" in json.dumps(key) else "one name or a list"
    return f"{kind(first)}, or {'[low, high]' if others[0].get('type') == 'array' else kind(others[0])}"


def section(heading, table):
    lines = [f"### {heading}", "", "| key | takes | default | meaning |", "|---|---|---|---|"]
    keys = table["properties"]
    is_named = "forms" in keys and heading != NAMES
    lines[1:1] = ["", "It takes [the keys of a name](#names), and these."] * is_named
    for name, key in keys.items():
        if is_named and name in NAME_KEYS:
            continue
        default = key.get("default")
        shown = "" if default in (None, [], "") else f"`{json.dumps(default)}`"
        required = name in table.get("required", ())
        cells = (
            f"`{name}`" + {2: " ²", 3: " ³"}.get(key.get("x-format"), ""),
            kind(key),
            "required" if required else shown,
        )
        lines.append(f"| {' | '.join(cells)} | {key['description']} |")
    return "\n".join(lines) + "\n"


def page():
    schema = json_schema()
    tables = [schema["$defs"][name] for name in TABLES]
    rows, landmarks = (schema["$defs"][name] for name in ("RowTable", "LandmarkTable"))
    landmarks["properties"] = {k: v for k, v in landmarks["properties"].items() if k not in rows["properties"]}
    landmarks["description"] += ": a setting's keys, and these"
    sections = [section("The top of the file", schema), section(NAMES, schema["$defs"]["YouTable"])]
    sections += [section(table["description"], table) for table in tables]
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + "\n".join([MARK, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
