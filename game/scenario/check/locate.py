"""Finding a key's line and column. tomli keeps no positions, so tree-sitter reads the file again."""

from collections import Counter
from collections.abc import Iterable

import tomli
import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from game.scenario.problems import KeyPath, Problem

_KEYS = ("bare_key", "quoted_key", "dotted_key")
Points = dict[KeyPath, tuple[int, int]]


def located(problems: Iterable[Problem], source: str, file: str) -> list[Problem]:
    """The problems in the file's order, each at its key or else at the nearest table that holds it."""
    problems = list(problems)
    wanted = {problem.path[:end] for problem in problems for end in range(len(problem.path) + 1)}
    points, lines = _points(source, wanted), source.split("\n")
    placed = []
    for problem in dict.fromkeys(problems):
        path = problem.path
        while path and path not in points:
            path = path[:-1]
        row, byte = points.get(path, (0, 0))
        column = len(lines[row][:byte].encode()[:byte].decode(errors="ignore")) + 1
        placed.append(problem._replace(file=file, line=row + 1, column=column, source_line=lines[row] if path else ""))
    return sorted(placed, key=lambda problem: (problem.line, problem.column))


def _names(key: Node) -> list[str]:
    text = (key.text or b"").decode()
    if key.type == "bare_key":
        return [text]
    try:
        names, table = [], tomli.loads(f"{text} = 0")
    except tomli.TOMLDecodeError:  # tree-sitter reads TOML 1.0, and may have lost its way in 1.1
        return [text]
    while isinstance(table, dict):
        name, table = table.popitem()
        names.append(name)
    return names


def _mark(points: Points, path: KeyPath, node: Node) -> None:
    row, byte = node.start_point
    points[path] = (row, byte)
    for end in range(1, len(path)):
        points.setdefault(path[:end], (row, byte))


def _points(source: str, wanted: set[KeyPath]) -> Points:
    """Looks only inside the keys that are wanted."""
    points: Points = {}
    rows: Counter[KeyPath] = Counter()  # how many of each [[array]] have been opened
    root = Parser(Language(tree_sitter_toml.language())).parse(source.encode()).root_node
    pending: list[tuple[KeyPath, Node]] = [((), root)]
    while pending:
        path, node = pending.pop()
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type in ("table", "table_array_element", "pair") and children and children[0].type in _KEYS:
            names = _names(children.pop(0))
            for depth, name in enumerate(names, 1):
                path += (name,)
                if node.type == "table_array_element" and depth == len(names):
                    rows[path] += 1
                if rows[path]:
                    path += (rows[path] - 1,)
            _mark(points, path, node)
        if path not in wanted:
            continue
        if node.type == "array":
            for index, child in enumerate(children):
                _mark(points, (*path, index), child)
                pending.append(((*path, index), child))
        else:
            pending += [(path, child) for child in reversed(children)]
    return points
