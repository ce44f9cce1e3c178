"""Paths into a JSON answer, as in profiles.0.ops[name=gemm].count."""

import re
from collections.abc import Callable
from typing import Any

# A picked text may hold brackets and dots, so a bracket closes it only where a path could go on.
STEP = re.compile(r"\[(?P<key>\w+)(?P<test>[=~])(?P<text>.*?)\](?=\.[\w#*]|\[\w+[=~]|$)|(?P<name>[^.\[]+)", re.DOTALL)


class BadPath(AssertionError):
    """It leads nowhere, which is not the same as leading to an absent value."""


class Picked(list[Any]):
    """The rows that a selector left. A key reads the first of them."""


def look_up(answer: Any, path: str, is_known: Callable[[str], bool]) -> Any:
    """The value at `path`, or None if only its last step is absent.

    A misspelt word would be absent too, so one that finds nothing must be a word that `is_known`.
    """
    node = answer
    for step in STEP.finditer(path):
        name = step["name"]
        if name is None:
            node = pick(node, step["key"], step["test"], step["text"], is_known)
        elif name == "#":
            node = len(node or [])
        elif name == "*" and isinstance(node, list):
            return [look_up(row, path[step.end() :], is_known) for row in node]
        elif re.fullmatch(r"-?\d+", name) and isinstance(node, list):
            if not -len(node) <= int(name) < len(node):
                raise BadPath(f"there is no row {name} among {len(node)}")
            node = node[int(name)]
        else:
            row = first_if_picked(node)
            if not isinstance(row, dict):
                raise BadPath(f"there is nothing before {name} that has keys")
            if name not in row and not is_known(name):
                raise BadPath(f"{name} is none of {', '.join(row)}")
            node = row.get(name)
    return first_if_picked(node)


def first_if_picked(node: Any) -> Any:
    return next(iter(node), None) if isinstance(node, Picked) else node


def pick(rows: Any, key: str, test: str, text: str, is_known: Callable[[str], bool]) -> Picked:
    if not isinstance(rows, list | None):
        raise BadPath(f"there is no list before [{key}{test}{text}]")
    cells = [(str(row[key]), row) for row in rows or [] if row.get(key) is not None]
    picked = Picked(row for cell, row in cells if (cell == text if test == "=" else text in cell))
    if not cells and not is_known(key):
        raise BadPath(f"no row has the key {key}")
    if not picked and not is_known(text):
        raise BadPath(f"no row has the {key} {text}, and neither the manual nor the input speaks of it")
    return picked
