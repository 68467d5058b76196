"""A scenario's places, exits and destinations as a graph, and its Mermaid and Graphviz text."""

import re
from typing import NamedTuple

from game.author.proof import sample_label
from game.rules.routes import Routes
from game.scenario.story import Story
from game.solver.forecast import Forecast
from game.text.figures import percent
from game.text.safe import one_line
from game.text.words import counted


class Edge(NamedTuple):
    to: str
    label: str
    is_fail: bool


class Node(NamedTuple):
    name: str
    label: str
    is_ending: bool
    edges: list[Edge]


def only_talk(story: Story, place: str, slot: int) -> bool:
    return isinstance(story.rules, Routes) and story.rules.memory.is_idle(place, slot)


def graph(story: Story, forecast: Forecast) -> list[Node]:
    """Each node before any that it leads to. Shares are of all chases, under perfect play."""
    numbers, file, nodes = story.numbers, story.file, []
    if not story.rules.uses("places"):
        ends = [name for name, share in forecast.shares(numbers).items() if share or name in numbers.destinations]
        edges = [Edge(name, percent(forecast.endings[name]), False) for name in ends]
        nodes.append(Node("", f"{story.title} ({numbers.rules} rules)", False, edges))
    for name in numbers.places_in_order() if story.rules.uses("places") else ():
        place, table, edges = numbers.places[name], file.places[name], []
        for slot, way in enumerate(place.exits):
            notes = [f"{way.check.kind} {way.check.difficulty}"] if way.check else []
            for word, names in zip(("needs", "unless"), way.condition[:2], strict=True):
                notes += [f"{word} {', '.join(sorted(names))}"] * bool(names)
            notes += [f"gap {way.if_gap[0]} to {way.if_gap[1]}"] if way.if_gap else []
            notes += [*file.exit(name, slot).when, *(f"{each.name} {each.amount:+}" for each in way.outcome.add)]
            notes += [f"weight {way.weight}"] * (way.weight != 1)
            notes += ["barrier"] * bool(way.barrier) + ["secret"] * file.exit(name, slot).secret
            share = percent(forecast.counts["exit", name, slot]) * (not only_talk(story, name, slot))
            told = sample_label(story, name, slot)
            label = f"{share} {told}" + f" ({'; '.join(notes)})" * bool(notes)
            edges.append(Edge(way.outcome.to or "", one_line(label), False))
            edges += [Edge(way.fail.to or "", "on a fail", True)] if way.fail and way.fail.to != way.outcome.to else []
        edges += [
            Edge(effect.to or "", f"if {ending.replace('_', ' ')}", True)
            for ending, effect in numbers.instead(name).items()
        ]
        edges += [
            Edge(each.at_zero, f"if {each.name} runs out", True) for each in numbers.clocks_in(name) if each.at_zero
        ]
        size = {0: "scene", None: f"{place.setting}, endless"}.get(
            place.length, f"{place.setting}, length {place.length}"
        )
        size += f", {counted(len(place.trails), 'trail')}" * bool(place.trails)
        marks = [row.name or row.obstacle or row.kind for row in table.routes]
        size += f"; chosen by the {place.chosen_by}" * (place.chosen_by != "quarry") + f"; {', '.join(marks)}" * bool(
            marks
        )
        reached = max(forecast.counts["place", room] for room in numbers.hub_of(name))
        label = f"{table.name or name} ({size}) {percent(reached)}"
        nodes.append(Node(name, one_line(label), False, edges))
    targets = {edge.to for node in nodes for edge in node.edges}
    for name, score in numbers.scores.items():
        if name in targets or name in numbers.destinations:
            ending = file.ending(name)
            label = f"{(ending and ending.name) or name} (score {score:g}) {percent(forecast.endings[name])}"
            nodes.append(Node(name, one_line(label), True, []))
    return nodes


def _numbered(nodes: list[Node]) -> dict[str, str]:
    return {node.name: f"n{index}" for index, node in enumerate(nodes)}


def mermaid(nodes: list[Node]) -> str:
    def text(label: str) -> str:
        # Entity codes keep whatever Mermaid would read as HTML, Markdown, maths, an icon, a style or a directive.
        return '"' + re.sub(r'["#&<>`$*_|\\]|%(?=%)|:|(?<=direction)\s', lambda char: f"#{ord(char[0])};", label) + '"'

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
