#!/usr/bin/env python3
"""Refuse an include that points from a layer to one above it.

layers.py [ROOT]
"""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include ["<](.+)[">]', re.MULTILINE)


def layers_of(root: Path) -> list[str]:
    """Each may use those before it. The model's are those that it is built from."""
    listed = re.findall(r"^set\(layers (.+)\)", (root / "model/CMakeLists.txt").read_text("utf-8"), re.MULTILINE)
    return ["proto/", *(f"model/{name}/" for name in listed[0].split()), "views/", "views/pages/", "app/"]


def height_of(path: str, layers: list[str]) -> int | None:
    return max((height for height, layer in enumerate(layers) if path.startswith(layer)), default=None)


def faults_in(path: str, text: str, layers: list[str]) -> list[str]:
    own = height_of(path, layers)
    if own is None:
        return [f"{path} is in no layer"]
    faults = []
    for name in INCLUDE.findall(text):
        if (height_of(name, layers) or 0) > own or name.startswith(("tests/", "../")):
            faults.append(f"{path} includes {name}, which is above it")
        if path.startswith("model/") and re.match("Q[A-Zt]", name):
            faults.append(f"{path} includes {name}, but the model has no Qt")
    return faults


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    layers = layers_of(root)
    files = [path for top in ("model", "views", "app") for path in (root / top).rglob("*")]
    sources = sorted(path for path in files if path.suffix in (".h", ".cpp"))
    faults = [
        fault
        for path in sources
        for fault in faults_in(path.relative_to(root).as_posix(), path.read_text("utf-8"), layers)
    ]
    print(*faults, f"layers: {len(faults)} faults in {len(sources)} files", sep="\n")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
