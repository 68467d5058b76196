"""A scenario's places, exits and destinations as a graph, and its Mermaid and Graphviz text."""

import re
from typing import NamedTuple

from game.rules.reach import places_in_order
from game.scenario.load import Story
from game.scenario.text import one_line
from game.solver.base import Forecast


class Edge(NamedTuple):
    to: str
    label: str
    is_fail: bool


class Node(NamedTuple):
    name: str
    label: str
    is_ending: bool
    edges: list[Edge]


def graph(story: Story, forecast: Forecast) -> list[Node]:
    """Each node before any that it leads to. Shares are of all chases, under perfect play."""
    scenario, file, nodes = story.scenario, story.file, []
    if scenario.rules != "routes":
        ends = [name for name, share in forecast.shares(scenario).items() if share or name in scenario.destinations]
        edges = [Edge(name, f"{forecast.endings[name]:.0%}", False) for name in ends]
        nodes.append(Node("", f"{story.title} ({scenario.rules} rules)", False, edges))
    for name in places_in_order(scenario) if scenario.rules == "routes" else ():
        place, table, edges = scenario.places[name], file.places[name], []
        for slot, (way, told) in enumerate(zip(place.exits, table.exits or (), strict=True)):
            notes = [f"{way.check.kind} {way.check.difficulty}"] if way.check else []
            notes += [f"needs {', '.join(sorted(way.needs))}"] * bool(way.needs) + ["barrier"] * bool(way.barrier)
            label = f"{forecast.counts['exit', name, slot]:.0%} {told.label or ''}" + f" ({'; '.join(notes)})" * bool(
                notes
            )
            edges.append(Edge(way.outcome.to, one_line(label), False))
            edges += [Edge(way.fail.to, "on a fail", True)] if way.fail and way.fail.to != way.outcome.to else []
        size = {0: "scene", None: f"{place.setting}, endless"}.get(
            place.length, f"{place.setting}, length {place.length}"
        )
        label = f"{table.name or name} ({size}) {forecast.counts['place', name]:.0%}"
        nodes.append(Node(name, one_line(label), False, edges))
    targets = {edge.to for node in nodes for edge in node.edges}
    for name, score in scenario.scores.items():
        if name in targets or name in scenario.destinations:
            ending = file.ending(name)
            label = f"{(ending and ending.name) or name} (score {score:g}) {forecast.endings[name]:.0%}"
            nodes.append(Node(name, one_line(label), True, []))
    return nodes


def _numbered(nodes: list[Node]) -> dict[str, str]:
    return {node.name: f"n{index}" for index, node in enumerate(nodes)}


def mermaid(nodes: list[Node]) -> str:
    def text(label: str) -> str:
        # Entity codes keep whatever Mermaid would read as HTML, Markdown, maths, an icon or a directive.
        return '"' + re.sub(r'["#&<>`$*_|\\]|%(?=%)|:(?=fa-)', lambda char: f"#{ord(char[0])};", label) + '"'

    ids, lines = _numbered(nodes), ["flowchart TD"]
    for node in nodes:
        lines.append(f"  {ids[node.name]}" + (f"([{text(node.label)}])" if node.is_ending else f"[{text(node.label)}]"))
        for edge in node.edges:
            lines.append(f"  {ids[node.name]} {'-.->' if edge.is_fail else '-->'}|{text(edge.label)}| {ids[edge.to]}")
    return "\n".join(lines)


def graphviz(nodes: list[Node]) -> str:
    def text(label: str) -> str:
        return '"' + label.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'

    ids, lines = _numbered(nodes), ["digraph chase {"]
    for node in nodes:
        lines.append(f"  {ids[node.name]} [label={text(node.label)}, shape={'ellipse' if node.is_ending else 'box'}];")
        for edge in node.edges:
            style = ", style=dashed" * edge.is_fail
            lines.append(f"  {ids[node.name]} -> {ids[edge.to]} [label={text(edge.label)}{style}];")
    return "\n".join([*lines, "}"])
